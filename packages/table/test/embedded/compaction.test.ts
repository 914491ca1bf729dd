import { Admin } from '@x/admin';
import { startBroker } from '@x/broker';
import { Cluster } from '@x/net';
import { KafkaError, serde, topic } from '@x/protocol';
import { Table } from '@x/table';
import { range, until } from '@x/testkit';
import { expect, test } from 'vitest';

const users = topic('users', { key: serde.string, value: serde.json() });

async function start(stack: AsyncDisposableStack, configs: Record<string, string>) {
  const broker = stack.use(await startBroker());
  const logger = { debug() {}, info() {}, warn() {}, error() {} };
  const cluster = stack.use(new Cluster({ brokers: broker.brokers, logger }));
  const admin = new Admin({ cluster });
  await admin.createTopics([{ name: users.name, partitions: 3, replicationFactor: 1, configs }]);
  return { broker, cluster, admin };
}

test('a table is the same before and after compaction', async () => {
  await using stack = new AsyncDisposableStack();
  const { broker, cluster } = await start(stack, { 'cleanup.policy': 'compact', 'delete.retention.ms': '0' });
  const records = range(3_000).map((index) => ({ key: `k${index % 100}`, value: index % 7 ? index : null }));
  await broker.write(users, records);
  await using before = await Table.open({ cluster, topic: users });
  await broker.compact();
  await broker.compact();
  expect((await broker.records(users)).length).toBeLessThanOrEqual(100);
  await using after = await Table.open({ cluster, topic: users });
  const expected = new Map(
    records.slice(-100).flatMap(({ key, value }) => (value === null ? [] : [[key, value]])),
  );
  expect([new Map(before), new Map(after)]).toEqual([expected, expected]);
});

test('a table finds a topic that was made again by itself, and reads it whole', {
  timeout: 20_000,
}, async () => {
  await using stack = new AsyncDisposableStack();
  const { broker, cluster, admin } = await start(stack, { 'cleanup.policy': 'compact' });
  await broker.write(users, [{ key: 'ann', value: 1 }]);
  await using table = await Table.open({ cluster, topic: users });
  await admin.deleteTopics([users.name]);
  await broker.write(users, [{ key: 'bob', value: 2 }]);
  await until(() => table.has('bob'));
  expect([...table]).toEqual([['bob', 2]]);
});

test('closing ends the wait for a serde, and a closed cluster stops the table', async () => {
  await using stack = new AsyncDisposableStack();
  const { broker, cluster } = await start(stack, {});
  let calls = 0;
  const deserialize = () => {
    calls++;
    throw new KafkaError('TIMED_OUT', 'It is away.', { retriable: true });
  };
  const stuck = await Table.open({
    cluster,
    topic: topic(users.name, { value: { ...serde.string, deserialize } }),
  });
  await using table = await Table.open({ cluster, topic: users });
  await broker.write(users, [{ value: 'no key' }, { key: 'ann', value: 1 }]);
  await until(() => calls > 0);
  const waiting = expect(stuck.caughtUp()).rejects.toMatchObject({ code: 'CLOSED' });
  await stuck.close();
  await waiting;

  await table.caughtUp();
  expect([...table]).toEqual([['ann', 1]]);
  await cluster.close();
  await expect.poll(() => Promise.try(() => table.size).catch(({ code }) => code)).toBe('CLOSED');
});
