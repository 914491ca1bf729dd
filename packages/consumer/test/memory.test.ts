import { onEvent } from '@x/net';
import { expect, test } from 'vitest';
import { Model, range } from './support/model.ts';
import { first, joined, keys, sleep } from './support/reading.ts';

const KIB = 1024;
const MIB = KIB * KIB;
const never = new Promise(() => {});

/** Each partition gets `batches` batches of 100 records. */
function filled(partitions, batches, options, keyOf = (index) => `k${index}`) {
  const model = new Model(partitions);
  for (const log of model.logs)
    for (const batch of range(batches))
      log.append(
        range(100).map((index) => keyOf(batch * 100 + index)),
        options,
      );
  return model;
}

test.for(['none', 'lz4', 'snappy', 'gzip'])(
  'records that are kept never change, and each keeps at most 64 KiB alive: %s',
  async (compression) => {
    const model = filled(3, 12, { size: 1_000, compression, headers: [['h', 'header']] });
    const kept = [];
    const consumer = model.consumer({ stopAt: 'end', prefetchBytes: MIB });
    await model.settle(consumer.run((record) => kept.push(record)));
    expect(kept).toHaveLength(3_600);
    const isWhole = ({ offset, key, value, headers }) =>
      `${key}${headers}` === `k${offset}h,header` && value.equals(Buffer.alloc(1_000, '0'));
    expect(kept.filter((record) => !isWhole(record))).toEqual([]);
    expect(Math.max(...kept.map(({ key }) => key.buffer.byteLength))).toBeLessThanOrEqual(64 * KIB);
  },
);

test("a transfer of a record's buffer is refused with its cause, and costs no other record", async () => {
  const model = filled(1, 1, { size: 1_000 });
  const consumer = model.consumer({ stopAt: 'end' });
  const run = consumer.run(({ value }) => structuredClone(value, { transfer: [value.buffer] }));
  await expect(model.settle(run)).rejects.toThrow(/must not be transferred or detached.*Transfer a copy/);
  const lengths = [];
  await model.settle(consumer.run(({ value }) => lengths.push(value.length)));
  expect(lengths).toEqual(range(100).map(() => 1_000));
});

test('a rewind whose memory has been reused fetches its records again', async () => {
  const model = filled(2, 6, { size: 100 });
  const consumer = model.consumer({ prefetchBytes: 64 * KIB });
  const seen = [new Set(), new Set()];
  while (seen[0].size + seen[1].size < 1_200) {
    const records = await model.settle(consumer.poll({ maxRecords: 250 }));
    await model.clock.advance(50);
    for (const record of records.slice(0, 60)) {
      expect(String(record.key)).toBe(`k${record.offset}`);
      seen[record.partition].add(record.offset);
      consumer.done(record);
    }
    consumer.rewind();
  }
  expect(seen.map((offsets) => [...offsets])).toEqual([range(600), range(600)]);
});

test('the budget counts all the memory that the records behind one slow key keep alive', async () => {
  const model = filled(1, 100, { size: 1_000 }, (index) => (index % 100 === 0 ? 'slow' : `k${index}`));
  const consumer = model.consumer({ prefetchBytes: 2 * MIB });
  consumer.run(({ key }) => String(key) === 'slow' && never, { orderBy: 'key', concurrency: 8 });
  await model.clock.advance(2_000);
  // Each of the waiting records lies in a piece of its own.
  const waiting = Math.floor(consumer.position(first).delivered / 100);
  expect(waiting * 64 * KIB).toBeGreaterThan(MIB / 2);
  expect(waiting * 64 * KIB).toBeLessThan(1.1 * MIB);
  expect(consumer.health().bufferedBytes).toBeGreaterThan(waiting * 60_000);
  expect(consumer.health().bufferedBytes).toBeLessThan(2.5 * MIB);
});

test.for(['lz4', 'gzip'])(
  'large %s batches on many partitions are held in parts, and all handlers work',
  async (compression) => {
    const model = filled(12, 1, { size: 40_000, compression });
    const consumer = model.consumer({ stopAt: 'end' });
    const seen = range(12).map(() => []);
    const most = { bytes: 0, running: 0 };
    let running = 0;
    const handler = async ({ partition, offset, value }) => {
      most.running = Math.max(most.running, ++running);
      most.bytes = Math.max(most.bytes, consumer.health().bufferedBytes);
      await sleep(model, 100);
      running--;
      if (value.length === 40_000 && value.at(-1) === 48) seen[partition].push(offset);
    };
    await model.settle(consumer.run(handler, { concurrency: 12 }));
    expect(seen).toEqual(range(12).map(() => range(100)));
    expect(most.running).toBe(12);
    expect(most.bytes).toBeLessThan(12 * MIB);
  },
);

test('partitions whose serde is slow hold up no other', async () => {
  const model = filled(9, 1, {}, () => 'slow');
  model.logs[8].batches.length = model.logs[8].end = 0;
  const key = { deserialize: (bytes) => (String(bytes) === 'slow' ? never : Promise.resolve(bytes)) };
  let count = 0;
  model.consumer({ key }).run(() => count++);
  await model.clock.advance(1_000);
  model.logs[8].append(['quick', 'quick']);
  model.appended();
  await model.until(() => count > 1, 100);
  expect(count).toBe(2);
});

test("a quiet partition's record waits for about one round of handlers, however large the others' backlog", async () => {
  const model = filled(10, 10, { size: 100 });
  model.logs.push(new Model().logs[0]);
  const consumer = model.consumer({ prefetchBytes: 200_000 });
  const order = [];
  consumer.run(({ partition }) => sleep(model, 10).then(() => order.push(partition)));
  await model.clock.advance(2_000);
  const [before, fetches] = [order.length, model.fetches.length];
  model.logs[10].append(keys(1));
  model.appended();
  await model.until(() => order.includes(10));
  expect(order.indexOf(10) - before).toBeLessThan(15);
  await model.clock.advance(3_000);
  expect(model.fetches.length - fetches).toBeLessThan(30);
});

test('short pauses have next to nothing fetched twice', async () => {
  const model = filled(12, 10, { size: 100 });
  const consumer = model.consumer({ prefetchBytes: 200_000 });
  let fetched = 0;
  using _fetches = onEvent('xkafka:consumer:fetch', ({ partitions }) => {
    for (const { bytes } of partitions) fetched += bytes;
  });
  const read = async () => {
    for (let count = 0; count < 12_000; ) {
      const records = await consumer.poll({ maxRecords: 50 });
      count += records.length;
      consumer.pause(records);
      sleep(model, 20).then(() => consumer.resume(records));
    }
  };
  await model.settle(read());
  const stored = model.logs
    .flatMap(({ batches }) => batches)
    .reduce((sum, { bytes }) => sum + bytes.length, 0);
  expect(fetched / stored).toBeLessThan(1.3);
});

test('by default a consumer commits once it has gone idle, and otherwise at the interval that it was given', async () => {
  const [usual, patient] = [await joined(3), await joined(3, { autoCommitIntervalMs: 5_000 })];
  for (const { model, consumer } of [usual, patient]) {
    consumer.run(() => {});
    await model.clock.advance(1_000);
  }
  expect([usual, patient].map(({ model }) => model.committed.get(0)?.offset)).toEqual([3, undefined]);
});
