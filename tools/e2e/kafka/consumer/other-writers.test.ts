import { Producer } from '@x/producer';
import { expect, range, until } from '@x/testkit/fixtures';
import { readAll, test, textsOf } from '@x/testkit/fixtures/consumers';

const MIB = 1024 * 1024;

/** Java's dump has no leader epochs, and on one broker the leader never changes. */
const withFirstEpoch = (record) => ({ ...record, leaderEpoch: 0 });

test("reads exactly the committed records of a log that Java's copier wrote with random aborts", async ({
  java,
  createTopic,
  fill,
  groupId,
  consumerWith,
}) => {
  const [input, output] = await Promise.all([createTopic(), createTopic({ partitions: 3 })]);
  const count = 600;
  await fill(input, count, { keyOf: String });
  const copier = await java.transactionalMessageCopier({
    'input-topic': input,
    'input-partition': 0,
    'output-topic': output,
    'consumer-group': groupId,
    'transactional-id': groupId,
    'transaction-size': 20,
    'enable-random-aborts': true,
  });
  await copier.succeeded();
  // Markers are written after the commit is answered.
  const expected = await until(async () => {
    const records = await java.dump(output, { isolation: 'read-committed' });
    return records.length === count && records.map(withFirstEpoch);
  });
  const read = async (options: Parameters<typeof consumerWith<Buffer, Buffer>>[0]) => {
    const consumer = consumerWith({ stopAt: 'end', ...options });
    consumer.subscribe([output]);
    return (await readAll(consumer)).sort((a, b) => a.partition - b.partition || a.offset - b.offset);
  };
  expect(
    textsOf(expected)
      .map(Number)
      .sort((a, b) => a - b),
  ).toEqual(range(count));
  expect(await read({})).toEqual(expected);
  expect(await read({ partitionFetchBytes: 1, prefetchBytes: 1024 })).toEqual(expected);
  expect((await read({ isolation: 'read-uncommitted' })).length).toBeGreaterThan(count);
});

test('reads a compacted topic as Java does', async ({ java, createTopic, fill, consumerWith }) => {
  const configs = { 'cleanup.policy': 'compact', 'segment.ms': '50', 'min.cleanable.dirty.ratio': '0.01' };
  const topic = await createTopic({ configs });
  await fill(topic, 1_000, { keyOf: (index) => String(index % 20 < 10 ? index : 0), batchBytes: 1_024 });
  const original = ({ value }: { value: unknown }) => String(value) !== 'roll';
  const expected = await until(async () => {
    await fill(topic, 1, { keyOf: () => 'roll', text: () => 'roll' });
    const records = (await java.dump(topic)).filter(original);
    return records.length === 500 && records.map(withFirstEpoch);
  }, 80_000);
  const consumer = consumerWith({ stopAt: 'end', partitionFetchBytes: 300 });
  consumer.subscribe([topic]);
  expect((await readAll(consumer)).filter(original)).toEqual(expected);
});

test('a 1 GB compressed backlog goes through a slow handler within the budget', async ({
  cluster,
  createTopic,
  runNode,
}) => {
  const topic = await createTopic({ partitions: 40 });
  const value = Buffer.alloc(100_000, 'backlog');
  await using producer = new Producer({ cluster, compression: 'zstd', batchBytes: 1_000_000 });
  await producer.sendMany(
    range(10_000).map((index) => ({ topic, value, toPartition: Math.floor(index / 250) })),
  );
  const nodeFlags = ['--expose-gc', '--max-old-space-size=128'];
  const reader = runNode(new URL('./backlog-reader.ts', import.meta.url), { args: [topic], nodeFlags });
  await reader.succeeded();
  const [report] = reader.named('report');
  expect(report?.bytes).toBe(1e9);
  expect(report?.bufferedBytes).toBeLessThan(16 * MIB);
  expect(report?.retainedBytes).toBeLessThan(32 * MIB);
});
