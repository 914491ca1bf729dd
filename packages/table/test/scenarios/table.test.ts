import { Producer } from '@x/producer';
import { KafkaError, serde, topic } from '@x/protocol';
import { Table } from '@x/table';
import { test as base, expect, range, until } from '@x/testkit/fixtures';

const configs = { 'cleanup.policy': 'compact' };
const contents = (table) => Object.fromEntries(table);

const test = base.extend({
  users: async ({ createTopic }, use) =>
    use(topic(await createTopic({ partitions: 2, configs }), { key: serde.string, value: serde.json() })),
  producer: ({ cluster, own }, use) => use(own(new Producer({ cluster }))),
  put: ({ producer, users }, use) =>
    use((changes, more = {}) =>
      producer.sendMany(
        Object.entries(changes).map(([key, value]) => ({ topic: users, key, value, ...more })),
      ),
    ),
  // biome-ignore lint/correctness/noEmptyPattern: vitest reads a fixture's dependencies from this pattern
  logged: ({}, use) => use([]),
  open: ({ connect, own, users, logged }, use) => {
    const log = (text) => logged.push(text);
    const cluster = connect({ logger: { debug() {}, info() {}, warn: log, error: log } });
    return use(async (options) => own(await Table.open({ cluster, topic: users, ...options })));
  },
});

test.concurrent('it opens with the latest value of each key, and follows', async ({
  open,
  put,
  kcat,
  users,
  logged,
}) => {
  await kcat(
    ['-P', '-t', users.name, '-K:', '-Z', '-X', 'partitioner=murmur2'],
    'ann:1\nbob:2\nann:3\nbob:\ncy:null\n',
  );
  const table = await open();
  expect(contents(table)).toEqual({ ann: 3, cy: null });
  expect([table.size, table.get('ann'), table.has('bob'), table.has('cy')]).toEqual([2, 3, false, true]);
  expect([[...table.keys()].sort(), [...table.values()].sort()]).toEqual([
    ['ann', 'cy'],
    [3, null],
  ]);

  const changes = [];
  table.onChange(() => Promise.reject(new Error('my fault')));
  const stop = table.onChange((change) => changes.push({ ...change, now: table.get(change.key) }));
  await put({ ann: 4, nobody: null });
  await put({ ann: null });
  await until(() => changes.length === 2);
  stop();
  await put({ dee: 5 });
  await table.caughtUp();
  expect(contents(table)).toEqual({ cy: null, dee: 5 });
  expect(changes).toEqual([
    { key: 'ann', value: 4, previous: 3, now: 4 },
    { key: 'ann', value: undefined, previous: 4, now: undefined },
  ]);
  expect(logged).toContainEqual(expect.stringContaining('my fault'));

  await table.close();
  expect(() => table.get('dee')).toThrow(expect.objectContaining({ code: 'CLOSED' }));
  await expect(table.caughtUp()).rejects.toMatchObject({ code: 'CLOSED' });
});

test.concurrent('it shows a transaction as soon as its commit has resolved, and no other', async ({
  open,
  users,
  cluster,
  own,
}) => {
  const writer = own(new Producer({ cluster, transactionalId: users.name }));
  const table = await open({ transactionWaitMs: 20_000 });
  for (const value of range(3)) {
    await writer.transaction((tx) => tx.send({ topic: users, key: 'ann', value }));
    await table.caughtUp();
    expect(table.get('ann')).toBe(value);
  }
  const aborted = writer.transaction(async (tx) => {
    await tx.send({ topic: users, key: 'ann', value: 'open' });
    expect(contents(await open({ transactionWaitMs: 0 }))).toEqual({ ann: 2 });
    throw new Error('changed my mind');
  });
  await expect(aborted).rejects.toThrow('changed my mind');
  await table.caughtUp();
  expect(contents(table)).toEqual({ ann: 2 });
});

test.concurrent('it reads added partitions, and a key that moved keeps its later value', async ({
  open,
  put,
  users,
  admin,
}) => {
  const timestamp = Date.now();
  await put({ ann: 'old', bob: 'old' }, { toPartition: 1, timestamp });
  const following = await open();
  await admin.createPartitions([{ name: users.name, partitions: 3 }]);
  await put({ ann: 'new', bob: null }, { toPartition: 2, timestamp: timestamp + 1 });
  await following.caughtUp();
  expect([contents(following), contents(await open())]).toEqual([{ ann: 'new' }, { ann: 'new' }]);
});

test.concurrent('a topic that is made again replaces the rows in one step', async ({
  requires,
  open,
  put,
  users,
  admin,
  connect,
  own,
}) => {
  await requires('topic-ids');
  await put({ ann: 1, bob: 2, cy: 3 });
  const table = await open();
  const changes = [];
  table.onChange(({ key, value }) => changes.push([key, value, contents(table)]));
  await admin.deleteTopics([users.name]);
  expect(table.size).toBe(3);
  await admin.createTopics([{ name: users.name, partitions: 1, replicationFactor: 1, configs }]);
  const producer = own(new Producer({ cluster: connect() }));
  await producer.send({ topic: users, key: 'cy', value: 4 });
  await table.caughtUp();
  expect(contents(table)).toEqual({ cy: 4 });
  expect(
    changes
      .filter(([key]) => key !== 'cy')
      .map(([key, value]) => [key, value])
      .sort(),
  ).toEqual([
    ['ann', undefined],
    ['bob', undefined],
  ]);
  expect(changes.filter(([, , seen]) => 'ann' in seen || 'bob' in seen)).toEqual([]);
});

test.concurrent('records that are deleted before it has read them make it start again', async ({
  open,
  createTopic,
  producer,
  admin,
  logged,
}) => {
  const name = await createTopic();
  const send = (key, value) => producer.send({ topic: name, key, value });
  await send('ann', 'old');
  const { promise: released, resolve: release } = Promise.withResolvers();
  let isHeld = false;
  const deserialize = (bytes) => {
    if (String(bytes) !== 'hold') return bytes.length;
    isHeld = true;
    return released;
  };
  const table = await open({
    topic: topic(name, { key: serde.string, value: { ...serde.string, deserialize } }),
  });
  await send('bob', 'hold');
  await until(() => isHeld);
  // More than the table fetches ahead, so that it never sees the tombstone behind them.
  await producer.sendMany(
    range(40).map(() => ({ topic: name, key: 'filler', value: Buffer.alloc(900_000) })),
  );
  await send('ann', null);
  const { offset } = await send('cy', 'new');
  await admin.deleteRecords([{ topic: name, partition: 0, offset }]);
  release(0);
  await table.caughtUp();
  expect(contents(table)).toEqual({ cy: 3 });
  expect(logged).toContainEqual(expect.stringContaining('has lost records'));
});

test.concurrent('past maxBytes it stops, and says so in place of an old answer', async ({
  open,
  put,
  logged,
}) => {
  await put({ ann: 1 });
  const table = await open({ maxBytes: 2_000 });
  await put({ bob: 'x'.repeat(2_000) });
  const full = { code: 'TABLE_FULL', message: expect.stringContaining('maxBytes (2000)') };
  await expect(table.caughtUp()).rejects.toMatchObject(full);
  await until(() => logged.length > 0);
  expect(() => table.get('ann')).toThrow(expect.objectContaining(full));
  await expect(open({ maxBytes: 2_000 })).rejects.toMatchObject(full);
});

test.concurrent("a record that cannot be read stops it, unless onError leaves the record's key out", async ({
  open,
  put,
  producer,
  users,
}) => {
  await put({ ann: 1, bob: 2 });
  const { partition, offset } = await producer.send({ topic: users.name, key: 'ann', value: '{' });
  await expect(open()).rejects.toMatchObject({ code: 'DESERIALIZATION_FAILED', partition, offset });
  const skipped = [];
  const table = await open({ onError: (_, record) => skipped.push(String(record.value)) });
  expect([contents(table), skipped]).toEqual([{ bob: 2 }, ['{']]);
});

test.concurrent("a serde's outage is waited out, and never reaches onError", async ({
  open,
  put,
  users,
  logged,
}) => {
  await put({ ann: 1 });
  let failures = 2;
  const deserialize = async (bytes) => {
    if (failures-- > 0)
      throw new KafkaError('SCHEMA_REGISTRY_UNAVAILABLE', 'It is away.', { retriable: true });
    return { name: String(bytes) };
  };
  const flaky = topic(users.name, { key: { ...serde.string, deserialize }, value: serde.json() });
  const table = await open({ topic: flaky, onError: () => expect.unreachable() });
  expect(table.get({ name: 'ann' })).toBe(1);
  expect(logged).toEqual([expect.stringContaining('It is away.')]);
});

test.concurrent('a name gives a table of bytes, and what cannot be opened says why', async ({
  open,
  put,
  users,
}) => {
  await put({ ann: 1 });
  const table = await open({ topic: users.name });
  expect([table.get('ann'), table.get(Buffer.from('ann'))]).toEqual([Buffer.from('1'), Buffer.from('1')]);
  await expect(open({ signal: AbortSignal.abort() })).rejects.toMatchObject({ code: 'ABORTED' });
  await expect(open({ topic: { name: 'users' } })).rejects.toMatchObject({ code: 'INVALID_OPTION' });
  await expect(open({ topic: `${users.name}-misspelt` })).rejects.toMatchObject({
    code: 'UNKNOWN_TOPIC_OR_PARTITION',
    message: expect.stringContaining('does not exist'),
  });
});
