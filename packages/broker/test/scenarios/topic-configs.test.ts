import { Consumer } from '@x/consumer';
import { Producer } from '@x/producer';
import { BatchReader } from '@x/protocol/records';
import { expect, rejection, uniqueName, until } from '@x/testkit/fixtures';
import { readAll } from '@x/testkit/fixtures/consumers';
import { batchOf } from '@x/testkit/fixtures/wire';
import { test } from './fixtures.ts';

const TAKEN: Record<string, string>[] = [
  { 'cleanup.policy': 'delete, compact' },
  { 'cleanup.policy': 'delete,delete' },
  { 'compression.gzip.level': '9', 'compression.lz4.level': '17', 'compression.zstd.level': '22' },
  { 'follower.replication.throttled.replicas': '0:1,1:2', 'leader.replication.throttled.replicas': '*' },
  { 'max.message.bytes': '2147483647', 'retention.ms': '9223372036854775807' },
  { 'min.cleanable.dirty.ratio': '1e-1' },
  { 'min.compaction.lag.ms': '5', 'max.compaction.lag.ms': '5' },
  { preallocate: 'False', 'remote.storage.enable': 'FALSE' },
  { 'remote.log.copy.disable': 'false', 'remote.log.delete.on.disable': 'true' },
  { 'retention.bytes': '-5', 'segment.ms': '+5' },
];

const REFUSED: Record<string, string>[] = [
  { 'cleanup.policy': ',delete' },
  { 'compression.gzip.level': '0' },
  { 'compression.gzip.level': '10' },
  { 'compression.lz4.level': '18' },
  { 'compression.zstd.level': '23' },
  { 'leader.replication.throttled.replicas': 'all' },
  { 'max.message.bytes': '2147483648' },
  { 'min.cleanable.dirty.ratio': '0x0' },
  { 'min.compaction.lag.ms': '6', 'max.compaction.lag.ms': '5' },
  { 'remote.storage.enable': 'true' },
  { 'retention.ms': '9223372036854775808' },
];

test.concurrent('topic configs are checked to the edges of their types and ranges', async ({
  admin,
  requires,
}) => {
  await requires('transactions-v2');
  const outcomes = [];
  for (const configs of [...TAKEN, ...REFUSED]) {
    const topic = { name: uniqueName('topic'), partitions: 1, replicationFactor: 1, configs };
    const outcome = await admin.createTopics([topic], { validateOnly: true }).then(
      () => 'taken',
      (error) => error.code,
    );
    outcomes.push([configs, outcome]);
  }
  expect(outcomes).toEqual([
    ...TAKEN.map((configs) => [configs, 'taken']),
    ...REFUSED.map((configs) => [configs, 'INVALID_CONFIG']),
  ]);
});

test.concurrent("a batch is stored in its topic's compression, and must fit in that form", async ({
  partition,
}) => {
  const plain = await partition({ 'compression.type': 'uncompressed', 'max.message.bytes': '1000' });
  const gzipped = (length: number) => batchOf(['x'.repeat(length)], { compression: 'gzip' });
  expect((await plain.produce(gzipped(2000))).error).toBe('MESSAGE_TOO_LARGE');
  const stored = [];
  for (const { produce, fetch, topic } of [plain, await partition({ 'compression.type': 'lz4' })]) {
    await produce(gzipped(3));
    const { records, values } = await fetch();
    stored.push([new BatchReader(records as Buffer, { topic, partition: 0 }).next()?.compression, values]);
  }
  expect(stored).toEqual([
    ['none', ['xxx']],
    ['lz4', ['xxx']],
  ]);
});

test.concurrent('compaction leaves the latest committed record of each key, at its offset', async ({
  partition,
  cluster,
  own,
}) => {
  const { topic } = await partition({
    'cleanup.policy': 'compact',
    'delete.retention.ms': '0',
    'min.cleanable.dirty.ratio': '0',
    'segment.ms': '50',
  });
  const producer = own(new Producer({ cluster, transactionalId: uniqueName('compaction') }));
  const commit = (...pairs: [string, string | null][]) =>
    producer.transaction(async (tx) => {
      await tx.sendMany(pairs.map(([key, value]) => ({ topic, key, value })));
      if (pairs[0]?.[1] === 'aborted') throw new Error('aborted');
    });
  await commit(['a', '1'], ['b', '1'], ['c', '1']);
  await rejection(commit(['b', 'aborted']));
  await commit(['a', '2'], ['c', null]);
  const left = await until(async () => {
    // Kafka closes a segment only when more is written.
    await commit(['filler', '']);
    await using consumer = new Consumer({ cluster, stopAt: 'end', isolation: 'read-uncommitted' });
    consumer.subscribe([topic]);
    const records = (await readAll(consumer)).filter(({ key }) => `${key}` !== 'filler');
    return records.length <= 2 && records.map(({ offset, key, value }) => `${offset}:${key}=${value}`);
  });
  expect(left).toEqual(['1:b=1', '6:a=2']);
});
