import { CreateTopics, ErrorCode, FindCoordinator, Metadata } from '@x/protocol/messages';
import { test as base, expect, rejection, until } from '@x/testkit/fixtures';

// Other tests trust the proxy to do what it says. Whether a topic exists shows whether its request got through.
const test = base.extend({
  rig: async ({ connect, proxy, cluster }, use) => {
    const proxied = connect({ dial: proxy.dial });
    await use({
      proxied,
      create: async (name) => {
        const topics = [{ name, numPartitions: 1, replicationFactor: 1 }];
        return (await proxied.send({ broker: 1 }, CreateTopics, { topics, timeoutMs: 5000 })).body.topics[0]
          .errorCode;
      },
      topics: async () =>
        (await cluster.send('any', Metadata, { topics: null })).body.topics
          .filter((topic) => !topic.isInternal)
          .map((topic) => topic.name)
          .sort(),
    });
  },
});

test('a dropped request has no effect, and a dropped reply has', async ({ proxy, rig }) => {
  proxy.dropRequest(CreateTopics);
  proxy.dropReply(CreateTopics);
  await rejection(rig.create('a'));
  await rejection(rig.create('b'));
  expect(await rig.topics()).toEqual(['b']);
});

test('a held request arrives on release, even after its client has gone', async ({ proxy, rig }) => {
  const held = proxy.holdRequest(CreateTopics);
  const failed = rejection(rig.create('late'));
  await held.done;
  await rig.proxied.close({ signal: AbortSignal.abort() });
  await failed;
  expect(await rig.topics()).toEqual([]);
  held.clear();
  await until(async () => (await rig.topics()).includes('late'));
});

test('an answer of its own never reaches the broker, and keeps its place behind a held reply', async ({
  proxy,
  rig,
}) => {
  const held = proxy.holdReply(CreateTopics);
  const answered = proxy.answer(CreateTopics, ({ topics }) => ({
    topics: [{ name: topics[0].name, errorCode: ErrorCode.POLICY_VIOLATION }],
  }));
  const codes = Promise.all([rig.create('a'), rig.create('b'), rig.create('c')]);
  await Promise.all([held.done, answered.done]);
  held.clear();
  expect(await codes).toEqual([0, ErrorCode.POLICY_VIOLATION, 0]);
  expect(await rig.topics()).toEqual(['a', 'c']);
});

test('a fault takes only the requests that it matches', async ({ proxy, rig }) => {
  const all = proxy.watch(CreateTopics);
  proxy.failReply(CreateTopics, ErrorCode.REQUEST_TIMED_OUT, {
    skip: 1,
    when: ({ body }) => body.topics[0].name !== 'a',
  });
  expect(await Promise.all(['a', 'b', 'c', 'd'].map(rig.create))).toEqual([
    0,
    0,
    ErrorCode.REQUEST_TIMED_OUT,
    0,
  ]);
  expect(all.hits).toBe(4);
});

test('a reply fails in the fields that its version has', async ({ proxy, rig }) => {
  const errorCode = ErrorCode.COORDINATOR_NOT_AVAILABLE;
  proxy.failReply(FindCoordinator, errorCode);
  const { body } = await rig.proxied.send({ broker: 1 }, FindCoordinator, { coordinatorKeys: ['g'] });
  expect(body).toMatchObject({ errorCode: 0, coordinators: [{ key: 'g', errorCode }] });
});

test('a half-open link swallows requests until the client gives up', async ({ connect, proxy, rig }) => {
  const impatient = connect({ dial: proxy.dial, requestTimeoutMs: 1000 });
  await until(() => impatient.send({ broker: 1 }, Metadata, { topics: [] }));
  proxy.halfOpen();
  const topics = [{ name: 'a', numPartitions: 1, replicationFactor: 1 }];
  expect((await rejection(impatient.send({ broker: 1 }, CreateTopics, { topics }))).message).toMatch(
    '1000 ms',
  );
  expect(await rig.topics()).toEqual([]);
});
