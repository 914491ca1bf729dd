import { Admin } from '@x/admin';
import {
  CreateTopics,
  DeleteGroups,
  DescribeConfigs,
  ErrorCode,
  FindCoordinator,
  ListOffsets,
  Metadata,
  OffsetCommit,
} from '@x/protocol/messages';
import { test as base, expect, rejection, uniqueName, until } from '@x/testkit/fixtures';

const test = base.extend({
  /** An Admin behind the proxy. */
  shaky: ({ connect, own, proxy }, use) => use(own(new Admin({ cluster: connect({ dial: proxy.dial }) }))),
  /** A topic to create, which is deleted afterwards. */
  spec: async ({ admin }, use) => {
    const name = uniqueName('topic');
    await use({ name, partitions: 1, replicationFactor: 1 });
    await admin.deleteTopics([name], { ifExists: true });
  },
});

const refuse = (errorCode) => (body) => ({ topics: body.topics.map(({ name }) => ({ name, errorCode })) });

test('a moved controller is followed', async ({ shaky, proxy, spec }) => {
  const moved = proxy.answer(CreateTopics, refuse(ErrorCode.NOT_CONTROLLER), { times: 2 });
  expect(await shaky.createTopics([spec])).toEqual([{ name: spec.name, created: true }]);
  expect(moved.hits).toBe(2);
});

test('a change of configs resolves only when a broker that is behind shows it', async ({
  shaky,
  proxy,
  createTopic,
}) => {
  const resource = { type: 'topic', name: await createTopic({ configs: { 'retention.ms': '1000000' } }) };
  const asBefore = (reply) => {
    for (const config of reply.results[0].configs)
      if (config.name === 'retention.ms') config.value = '1000000';
    return reply;
  };
  const behind = proxy.rewrite(DescribeConfigs, asBefore, { times: 3 });
  await shaky.replaceConfigs([{ ...resource, configs: { 'retention.ms': 2_000_000 } }]);
  const [{ configs }] = await shaky.describeConfigs([resource]);
  expect([configs['retention.ms'].value, behind.hits]).toEqual(['2000000', 3]);
});

test('a moved coordinator is looked up again', async ({ shaky, proxy, createTopic, groupId }) => {
  const topic = await createTopic();
  await shaky.listGroupOffsets(groupId);
  const lookups = proxy.watch(FindCoordinator);
  proxy.failReply(OffsetCommit, ErrorCode.NOT_COORDINATOR);
  expect(await shaky.setGroupOffsets(groupId, [{ topic, partition: 0, offset: 0 }])).toEqual([
    { topic, partition: 0 },
  ]);
  expect(lookups.hits).toBe(1);
});

test('only the items that failed are sent again', async ({ shaky, proxy, createTopic }) => {
  const topic = await createTopic({ partitions: 3 });
  const codeOf = ({ partitionIndex }) => (partitionIndex === 1 ? ErrorCode.UNKNOWN_TOPIC_OR_PARTITION : 0);
  const asked = [];
  const failFirstTry = (reply) => {
    const partitions = reply.topics[0].partitions.map((each) => ({
      ...each,
      errorCode: asked.includes(1) ? 0 : codeOf(each),
    }));
    asked.push(...partitions.map((each) => each.partitionIndex));
    return { topics: [{ name: topic, partitions }] };
  };
  proxy.rewrite(ListOffsets, failFirstTry, { times: Infinity });
  expect(await shaky.listOffsets([{ topic, at: 'latest' }])).toMatchObject(
    [0, 1, 2].map((partition) => ({ partition, offset: 0 })),
  );
  expect(asked.sort()).toEqual([0, 1, 1, 2]);
});

test('creation resolves only when brokers list the topic and its leader serves it', async ({
  shaky,
  proxy,
  spec,
}) => {
  const unlisted = proxy.rewrite(
    Metadata,
    (reply) => ({ ...reply, topics: [{ name: spec.name, errorCode: ErrorCode.UNKNOWN_TOPIC_OR_PARTITION }] }),
    { times: 2, when: ({ body }) => body.topics?.[0]?.name === spec.name },
  );
  const unserved = proxy.failReply(ListOffsets, ErrorCode.NOT_LEADER_OR_FOLLOWER, { times: 2 });
  await shaky.createTopics([spec]);
  expect([unlisted.hits, unserved.hits]).toEqual([2, 2]);
});

test.for([false, true])(
  'a name that a topic in deletion still holds is waited for (ifNotExists: %s)',
  async (ifNotExists, { shaky, proxy, spec }) => {
    // As brokers in ZooKeeper mode answer.
    const dying = proxy.answer(CreateTopics, refuse(ErrorCode.TOPIC_ALREADY_EXISTS), { times: 2 });
    expect(await shaky.createTopics([spec], { ifNotExists })).toEqual([{ name: spec.name, created: true }]);
    expect(dying.hits).toBe(2);
  },
);

test('after a lost reply, a refusal says that the change may be our own', async ({ shaky, proxy, spec }) => {
  proxy.dropReply(CreateTopics);
  const error = await rejection(shaky.createTopics([spec]));
  expect(error).toMatchObject({ code: 'TOPIC_ALREADY_EXISTS', outcome: 'unknown' });
  expect(error.message).toContain('may have been made');
});

test('the deadline ends the retries, and names the last failure', async ({ shaky, proxy, spec }) => {
  await shaky.describeCluster();
  proxy.answer(CreateTopics, refuse(ErrorCode.NOT_CONTROLLER), { times: Infinity });
  const error = await rejection(shaky.createTopics([spec], { timeoutMs: 2000 }));
  expect(error).toMatchObject({ code: 'TIMED_OUT', topic: spec.name });
  expect(error.message).toMatch(/2000 ms.*NOT_CONTROLLER/);
});

test('an abort ends the wait and keeps the results so far', async ({ admin, shaky, proxy, createTopic }) => {
  const [topic, done, stuck] = [await createTopic(), uniqueName('group'), uniqueName('group')];
  await admin.setGroupOffsets(done, [{ topic, partition: 0, offset: 0 }]);
  const isStuck = ({ body }) => body.groupsNames[0] === stuck;
  const loading = () => ({
    results: [{ groupId: stuck, errorCode: ErrorCode.COORDINATOR_LOAD_IN_PROGRESS }],
  });
  // A second try shows that the first round, and with it the other group, is over.
  const tries = proxy.answer(DeleteGroups, loading, { times: Infinity, when: isStuck });
  const controller = new AbortController();
  const failure = rejection(shaky.deleteGroups([done, stuck], { signal: controller.signal }));
  await until(() => tries.hits >= 2);
  controller.abort();
  expect((await failure).results).toMatchObject([{ value: { id: done } }, { reason: { code: 'ABORTED' } }]);
});

test('close waits for running calls, refuses new ones, and can be repeated', async ({
  shaky,
  proxy,
  spec,
}) => {
  const held = proxy.holdReply(CreateTopics);
  const creating = shaky.createTopics([spec]);
  await held.done;
  const closing = shaky.close();
  await expect(shaky.listTopics()).rejects.toMatchObject({ code: 'CLOSED' });
  held.clear();
  await Promise.all([closing, shaky.close()]);
  expect(await creating).toEqual([{ name: spec.name, created: true }]);
});

test('an aborted close rejects what is running, with its outcome unknown', async ({ shaky, proxy, spec }) => {
  const held = proxy.holdReply(CreateTopics);
  const failure = rejection(shaky.createTopics([spec]));
  await held.done;
  await shaky.close({ signal: AbortSignal.abort() });
  expect(await failure).toMatchObject({ code: 'ABORTED', outcome: 'unknown' });
});
