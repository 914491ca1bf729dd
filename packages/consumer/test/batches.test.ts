import { expect, test } from 'vitest';
import { Model, range, TOPIC } from './support/model.ts';
import { first, joined, keys, offsets, sleep } from './support/reading.ts';

const offsetsOf = ({ records }) => records.map(({ offset }) => offset);

async function batchesOf(model, options, consumerOptions) {
  const batches = [];
  const consumer = model.consumer({ stopAt: 'end', ...consumerOptions });
  await model.settle(consumer.runBatches((batch) => batches.push(offsetsOf(batch)), options));
  return batches;
}

test.for([undefined, { deserialize: String }, { deserialize: async (bytes) => String(bytes) }])(
  'batches fill across those of the log, and the last does not wait at the end, with serde %j',
  async (value) => {
    const model = new Model();
    model.logs[0].append(keys(3), { compression: 'lz4' });
    model.logs[0].append(keys(2), { transaction: 'abort' });
    model.logs[0].append([null, undefined, null, null, null], { transaction: 'commit' });
    expect(await batchesOf(model, { maxRecords: 4, maxWaitMs: 600_000 }, { value })).toEqual([
      [0, 1, 2, 6],
      [8, 9, 10],
    ]);
  },
);

test('maxBytes is passed only by a record that stands alone', async () => {
  const model = new Model();
  for (const size of [40, 40, 40, 500, 10, 90, 1]) model.logs[0].append(keys(1), { size });
  expect(await batchesOf(model, { maxBytes: 100 })).toEqual([[0, 1], [2], [3], [4, 5], [6]]);
});

test('a batch that is not full is handed over maxWaitMs after its first record', async () => {
  const { model, consumer } = await joined(1);
  const batches = [];
  consumer.runBatches((batch) => batches.push({ ...batch, at: model.clock.now() }), { maxWaitMs: 400 });
  await model.until(() => consumer.position(first).delivered === 1);
  const since = model.clock.now();
  await model.clock.advance(200);
  model.logs[0].append(keys(1));
  model.appended();
  await model.until(() => batches.length > 0);
  expect(batches).toMatchObject([{ topic: TOPIC, partition: 0, records: [{ offset: 0 }, { offset: 1 }] }]);
  expect(Math.abs(batches[0].at - since - 400)).toBeLessThanOrEqual(10);
});

test('partitions run in parallel, each with one batch at a time', async () => {
  const model = new Model(5);
  for (const log of model.logs) log.append(keys(30));
  const running = new Set();
  const seen = range(5).map(() => []);
  let most = 0;
  const handler = async (batch) => {
    expect(running.has(batch.partition)).toBe(false);
    most = Math.max(most, running.add(batch.partition).size);
    await sleep(model, 50);
    seen[batch.partition].push(...offsetsOf(batch));
    running.delete(batch.partition);
  };
  await model.settle(
    model.consumer({ stopAt: 'end' }).runBatches(handler, { maxRecords: 7, concurrency: 3 }),
  );
  expect(most).toBe(3);
  expect(seen).toEqual(range(5).map(() => range(30)));
});

test('a batch that fails for good is split until the records at fault stand alone', async () => {
  const skipped = [];
  const onError = (error, { offset }, context) => skipped.push([offset, error.message, context]);
  const { model, consumer } = await joined(16, { stopAt: 'end', onError });
  const stored = [];
  const sizes = [];
  const handler = (batch, _signal, { attempt }) => {
    sizes.push(batch.records.length);
    const taken = offsetsOf({ records: batch.records.splice(0) });
    const poison = taken.find((offset) => offset === 3 || offset === 12);
    if (poison !== undefined) throw new Error(`Not ${poison}.`);
    // One that is merely flaky gets its retries once it stands alone.
    if (taken.includes(9) && (taken.length > 1 || attempt === 1)) throw new Error('A blip.');
    stored.push(...taken);
  };
  await model.settle(consumer.runBatches(handler, { retry: { attempts: 2 } }));
  expect(sizes.slice(0, 4)).toEqual([16, 16, 8, 4]);
  expect(stored).toEqual(range(16).filter((offset) => offset !== 3 && offset !== 12));
  expect(skipped).toEqual(
    [3, 12].map((offset) => [offset, `Not ${offset}.`, { phase: 'handle', attempts: 2 }]),
  );
  expect(model.committed.get(0).offset).toBe(16);
});

test('with no onError a failed batch stops the run, and comes again whole', async () => {
  const { model, consumer } = await joined(10);
  const run = consumer.runBatches((batch) => offsetsOf(batch).includes(6) && JSON.parse('{'), {
    maxRecords: 4,
  });
  await expect(model.settle(run)).rejects.toMatchObject({
    code: 'HANDLER_FAILED',
    offset: 4,
    message: expect.stringContaining('first of a batch of 4'),
  });
  expect(model.committed.get(0).offset).toBe(4);
  expect(await offsets(model, consumer, 6)).toEqual([4, 5, 6, 7, 8, 9]);
});

test('the records before one that cannot be decoded are handled first, without waiting', async () => {
  const model = new Model();
  model.logs[0].append(['1', '2', '{', '4']);
  const consumer = model.consumer({ key: { deserialize: JSON.parse }, offsets: model.offsets });
  const batches = [];
  const run = consumer.runBatches((batch) => batches.push(offsetsOf(batch)), { maxWaitMs: 600_000 });
  await expect(model.settle(run)).rejects.toMatchObject({ code: 'DESERIALIZATION_FAILED', offset: 2 });
  expect([batches, model.committed.get(0).offset]).toEqual([[[0, 1]], 2]);
});

test('a batch that is still filling is not committed by a close', async () => {
  const { model, consumer } = await joined(3);
  const run = consumer.runBatches(() => expect.unreachable(), { maxWaitMs: 600_000 });
  await model.until(() => consumer.position(first).delivered === 3);
  await model.settle(Promise.all([consumer.close(), run]));
  expect(model.committed.get(0).offset).toBe(0);
  await model.clock.advance(1_000);
  expect(model.clock.pendingTimers).toBe(0);
});

test('a pause holds back a batch that has begun to fill', async () => {
  const { model, consumer } = await joined(3);
  const batches = [];
  consumer.runBatches((batch) => batches.push(offsetsOf(batch)), { maxWaitMs: 100 });
  await model.until(() => consumer.position(first).delivered === 3);
  consumer.pause();
  await model.clock.advance(1_000);
  expect(batches).toEqual([]);
  consumer.resume();
  await model.until(() => batches.length > 0);
  expect(batches).toEqual([[0, 1, 2]]);
});

test('done() covers one record of a batch, and rewind() brings the others again with no fetch', async () => {
  const { model, consumer } = await joined(5, { stopAt: 'end' });
  const batches = [];
  const handler = (batch) => {
    batches.push(offsetsOf(batch));
    consumer.done(batch.records[0]);
    expect(consumer.position(first).done).toBe(batches.length);
    consumer.rewind();
  };
  await model.settle(consumer.runBatches(handler));
  expect(batches).toEqual(range(5).map((start) => range(5).slice(start)));
  expect(model.fetches).toHaveLength(1);
});

test('batches that wait to fill are handed over early, rather than pass the memory budget', async () => {
  const model = new Model(20);
  for (const log of model.logs) for (const _ of range(10)) log.append(keys(10), { size: 1_000 });
  const consumer = model.consumer({ prefetchBytes: 400_000 });
  let count = 0;
  let most = 0;
  const handler = ({ records }) => {
    count += records.length;
    most = Math.max(most, consumer.health().bufferedBytes);
  };
  consumer.runBatches(handler, { maxRecords: 10_000, maxWaitMs: 600_000 });
  await model.clock.advance(5_000);
  expect(count).toBeGreaterThan(1_700);
  expect(most).toBeLessThan(500_000);
});

test('the rate limit counts records, and no batch is larger than a second allows', async () => {
  const model = new Model();
  model.logs[0].append(keys(30));
  const batches = await batchesOf(model, { rateLimit: { perSecond: 10 } });
  expect(batches.map(({ length }) => length)).toEqual([10, 10, 10]);
  expect(model.clock.now()).toBeGreaterThanOrEqual(2_000);
});
