import type { EmbeddedBroker } from '@x/broker';
import { expect, range, until } from '@x/testkit/fixtures';
import { T0, test } from '@x/testkit/fixtures/own-broker';

const compacted = (configs = {}) => [{ name: 't', configs: { 'cleanup.policy': 'compact', ...configs } }];
const shown = (broker: EmbeddedBroker) =>
  broker.records('t').map(({ offset, key, value }) => `${offset}:${key}=${value}`);
const write = (broker: EmbeddedBroker, key: string, ...values: (string | null)[]) =>
  broker.write(
    't',
    values.map((value) => ({ key, value })),
  );

test('compact acts at once, and every replica agrees, one that was stopped too', async ({ start }) => {
  const { broker } = await start({ nodes: 3, topics: compacted({ 'delete.retention.ms': '0' }) });
  await write(broker, 'gone', '1');
  await broker.stopNode(3);
  await write(broker, 'gone', null);
  await write(broker, 'a', '1', '2');
  expect(shown(broker)).toHaveLength(4);
  broker.compact();
  expect(shown(broker)).toEqual(['1:gone=null', '3:a=2']);
  await broker.startNode(3);
  await broker.inSync();
  broker.compact('t');
  for (const node of [2, 3, 1]) {
    await broker.moveLeader(T0, node);
    expect(shown(broker)).toEqual(['3:a=2']);
  }
});

test('compact refuses a topic that is not compacted, and passes it over when none is named', async ({
  start,
}) => {
  const { broker } = await start();
  await write(broker, 'a', '1', '2');
  expect(() => broker.compact('t')).toThrow('cleanup.policy');
  broker.compact();
  expect(shown(broker)).toHaveLength(2);
});

test.for(['segment.ms', 'max.compaction.lag.ms'])(
  '%s brings compaction on by itself',
  async (name, { start }) => {
    const { broker } = await start({ topics: compacted({ [name]: '1', 'delete.retention.ms': '50' }) });
    await write(broker, 'a', '1', '2');
    await write(broker, 'b', '1', null);
    await until(() => shown(broker).join() === '1:a=2');
  },
);

test("a log is compacted before the cluster's byte limit costs it a key", async ({ start }) => {
  const { broker } = await start({ retentionBytes: 10_000, topics: compacted() });
  await write(broker, 'first', '1');
  for (const _ of range(10)) {
    await write(broker, 'a', ...Array(30).fill('x'.repeat(100)));
    await until(() => shown(broker).length === 2);
  }
  expect(shown(broker)[0]).toBe('0:first=1');
});
