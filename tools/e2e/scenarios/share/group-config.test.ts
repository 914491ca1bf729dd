import { Producer } from '@x/producer';
import { serde } from '@x/protocol';
import { DescribeConfigs, ErrorCode, Fetch, IncrementalAlterConfigs } from '@x/protocol/messages';
import { expect, rejection, uniqueName, until, waitTogether } from '@x/testkit/fixtures';
import { test as base, gate, take } from './support.ts';

waitTogether();

const test = base.extend({
  /** The configs that are set on the test's group. */
  configs: ({ admin, groupId }, use) =>
    use(async () => {
      const [{ configs }] = await admin.describeConfigs([{ type: 'group', name: groupId }]);
      const set = Object.entries(configs).filter(([, { source }]) => source === 'group');
      return Object.fromEntries(set.map(([name, { value }]) => [name, value]));
    }),

  /** Writes each value in a transaction of its own, which aborts if the value says so. It ends after `before`. */
  transact: ({ cluster, own }, use) =>
    use(async (topic, values, before = () => {}) => {
      const producer = own(new Producer({ cluster, transactionalId: uniqueName('share') }));
      for (const value of values) {
        const transaction = producer.transaction(async (tx) => {
          await tx.send({ topic, value, toPartition: 0 });
          await before();
          if (value === 'aborted') throw new Error(value);
        });
        await (value === 'aborted' ? rejection(transaction) : transaction);
      }
    }),
});

const value = serde.string;
const values = async (consumer, count) => (await take(consumer, count)).map((record) => record.value);
const deny = (proxy, api, list) =>
  proxy.answer(api, () => ({ [list]: [{ errorCode: ErrorCode.GROUP_AUTHORIZATION_FAILED }] }), {
    times: Infinity,
  });

test.concurrent('a new group reads from the beginning, and the broker hides aborted records', async ({
  configs,
  member,
  proxy,
  requires,
  topicOf,
  transact,
  warnings,
}) => {
  await requires('share-groups');
  const topic = await topicOf(1);
  await transact(topic, ['a', 'aborted', 'b']);
  const checks = proxy.watch(Fetch);
  expect(await values(member(topic, { value, dial: proxy.dial }), 3)).toEqual(['0', 'a', 'b']);
  expect(await configs()).toEqual({
    'share.auto.offset.reset': 'earliest',
    'share.isolation.level': 'read_committed',
  });
  expect([checks.hits, warnings]).toEqual([0, []]);
});

test.concurrent.for(['options', 'an operator'])(
  '%s can ask for the end, and for aborted records',
  async (who, { admin, configs, groupId, member, requires, topicOf, transact }) => {
    await requires('share-groups');
    const topic = await topicOf(1);
    const set = { 'share.auto.offset.reset': 'latest', 'share.isolation.level': 'read_uncommitted' };
    if (who !== 'options') {
      await admin.alterConfigs([{ type: 'group', name: groupId, set }]);
      await until(async () => 'share.isolation.level' in (await configs()));
    }
    const options = who === 'options' ? { startFrom: 'latest', isolation: 'read-uncommitted' } : {};
    const consumer = member(topic, { value, ...options });
    const first = await until(async () => {
      await transact(topic, ['aborted']);
      return (await consumer.poll({ timeoutMs: 300 }))[0];
    });
    expect([first.value, await configs()]).toEqual(['aborted', set]);
  },
);

test.concurrent('a group that exists is left as it is, and still gets no aborted record', async ({
  configs,
  fill,
  member,
  proxy,
  requires,
  topicOf,
  transact,
  warnings,
}) => {
  await requires('share-groups');
  const topic = await topicOf(1, { text: () => 'old' });
  deny(proxy, IncrementalAlterConfigs, 'responses');
  const founder = member(topic, { value, dial: proxy.dial });
  await until(() => founder.assignment().length > 0);
  await founder.close();
  expect(warnings.splice(0)).toEqual([
    expect.stringMatching(/starts at the end.*GROUP_AUTHORIZATION_FAILED/),
  ]);

  const consumer = member(topic, { value });
  const seen = [];
  const running = consumer.run((record) => seen.push(record.value));
  await until(async () => (await fill(topic, 1, { text: () => 'new' })) || seen.length > 0);
  await transact(topic, ['a', 'aborted', 'b']);
  await until(() => seen.includes('b'));
  await Promise.all([consumer.close(), running]);
  expect([seen.filter((text) => text !== 'new'), await configs()]).toEqual([['a', 'b'], {}]);
  expect(warnings).toEqual([expect.stringContaining('only on a new group')]);
});

test.concurrent.for(['aborted', 'committed'])(
  'without access to the configs, an open transaction that is then %s holds up only its partition',
  async (outcome, { admin, cluster, groupId, member, own, proxy, queue, transact, warnings }) => {
    const topic = await queue(0, { partitions: 2 });
    deny(proxy, DescribeConfigs, 'results');
    const checks = proxy.watch(Fetch);
    const consumer = member(topic, { value, dial: proxy.dial });
    const seen = [];
    const running = consumer.run((record) => seen.push(record.value));
    const producer = own(new Producer({ cluster }));
    const end = gate();
    const transaction = transact(topic, [outcome], () => end.opened);
    await until(() => checks.hits > 1);
    await producer.send({ topic, toPartition: 1, value: 'beside' });
    await until(() => seen.length > 0);
    end.open();
    await transaction;
    await producer.send({ topic, toPartition: 0, value: 'after' });
    await until(() => seen.includes('after'));
    expect(seen).toEqual(outcome === 'aborted' ? ['beside', 'after'] : ['beside', 'committed', 'after']);
    await until(async () => (await admin.listGroupLag(groupId)).every(({ lag }) => lag === 0));
    await Promise.all([consumer.close(), running]);
    expect(warnings).toEqual([expect.stringContaining('its configs cannot be read')]);
  },
);

test.concurrent("where a group has no delivery limit of its own, as in Kafka 4.2, the broker's counts", async ({
  member,
  proxy,
  queue,
  warnings,
}) => {
  const as42 = ({ name, ...config }) => {
    if (name === 'share.delivery.count.limit') return [];
    return { ...config, name, value: name === 'group.share.delivery.count.limit' ? '2' : config.value };
  };
  const rewrite = (reply) => ({
    ...reply,
    results: reply.results.map((result) => ({ ...result, configs: result.configs.flatMap(as42) })),
  });
  proxy.rewrite(DescribeConfigs, rewrite, { times: Infinity });
  const topic = await queue(1, { configs: { 'share.delivery.count.limit': 2 } });
  const consumer = member(topic, { dial: proxy.dial, maxReleaseDelayMs: 0, onDrop: () => consumer.close() });
  await consumer.run((record) => consumer.release(record));
  expect(warnings.at(-1)).toContain('at its limit of 2 deliveries');
});

test.concurrent('a limit that is raised while the consumer runs is noticed', async ({
  admin,
  groupId,
  member,
  queue,
  warnings,
}) => {
  const consumer = member(await queue(1), { maxReleaseDelayMs: 0 });
  const [record] = await take(consumer, 1);
  const staleAt = performance.now() + 5000;
  await admin.alterConfigs([{ type: 'group', name: groupId, set: { 'share.delivery.count.limit': 7 } }]);
  await until(() => performance.now() > staleAt);
  await consumer.release(record);
  await consumer.run((again) =>
    consumer.release(again).then(() => again.deliveryCount === 7 && consumer.close()),
  );
  expect(warnings.filter((text) => text.includes('drops'))).toEqual([expect.stringContaining('limit of 7')]);
});
