import { expect, test } from 'vitest';
import { Model, range, TOPIC } from './support/model.ts';
import { first, joined, keys, offsets, sleep } from './support/reading.ts';

const offsetsOf = ({ records }) => records.map(({ offset }) => offset);

test.for([
  [{ [TOPIC]: 'latest' }, 3],
  [{ another: 'latest' }, 0],
])('startFrom %j starts at %i', async ([startFrom, start]) => {
  const { model, consumer } = await joined(3, { startFrom });
  await model.settle(consumer.ready());
  expect(consumer.position(first).delivered).toBe(start);
});

test('a wrong value for one topic fails at construction', () => {
  for (const options of [
    { startFrom: { a: 'first' } },
    { onOutOfRange: { a: 1 } },
    { startFrom: ['latest'] },
  ])
    expect(() => new Model().consumer(options)).toThrow(/one of those for each topic/);
});

test.for([true, false])('a start at the end is stored only if storeStarts is %s', async (storeStarts) => {
  const { model, consumer } = await joined(3, { startFrom: 'latest', autoCommit: false, storeStarts });
  await model.settle(consumer.ready());
  expect([consumer.position(first).delivered, model.committed.size]).toEqual([3, Number(storeStarts)]);
});

test.for([
  [2, 5],
  [99, 10],
])("onOutOfRange 'nearest' goes from %i to %i in a log of 5 to 9", async ([offset, resumed]) => {
  const model = new Model();
  for (const _ of range(2)) model.logs[0].append(keys(5));
  model.logs[0].start = 5;
  const consumer = model.consumer({ onOutOfRange: { [TOPIC]: 'nearest' } });
  consumer.seek({ ...first, offset });
  await model.until(() => model.warnings.length > 0);
  expect(consumer.position(first).delivered).toBe(resumed);
  expect(model.warnings).toEqual([expect.stringContaining(`goes on at ${resumed}`)]);
});

test('ready waits for the assignment, and ends at its timeout, its signal and a close', async () => {
  const model = new Model();
  const consumer = model.consumer({ group: model.group });
  await expect(model.settle(consumer.ready({ timeoutMs: 300 }))).rejects.toMatchObject({
    code: 'TIMED_OUT',
    message: expect.stringContaining("'starting'"),
  });
  await expect(consumer.ready({ signal: AbortSignal.abort() })).rejects.toMatchObject({ code: 'ABORTED' });
  const ready = consumer.ready();
  const assignedAt = model.clock.now();
  await model.listener.assigned([first]);
  await model.settle(ready);
  expect(model.clock.now() - assignedAt).toBeLessThan(200);
  await model.settle(model.listener.revoked([first]));
  const pending = consumer.ready().catch((error) => error);
  await model.settle(consumer.close());
  expect(await model.settle(pending)).toMatchObject({ code: 'CLOSED' });
});

test('a handler finishes part of its batch, and the rest comes after the delay while others flow', async () => {
  const model = new Model(2);
  for (const log of model.logs) log.append(keys(4));
  const consumer = model.consumer({ stopAt: 'end' });
  const batches = [];
  let delayed: unknown;
  const handler = (batch) => {
    if (batches.push({ seen: offsetsOf(batch), at: model.clock.now() }) > 1) return;
    consumer.done(batch.records[0]);
    consumer.rewind({ partitions: [batch], delayMs: 900 });
    ({ delayed } = consumer.health());
  };
  await model.settle(consumer.runBatches(handler));
  expect(batches.map(({ seen }) => seen)).toEqual([range(4), range(4), [1, 2, 3]]);
  expect(batches.map(({ at }) => at - batches[0].at >= 900)).toEqual([false, false, true]);
  expect(delayed).toMatchObject([{ reason: 'rewind' }]);
});

test('after a poll, rewinding one partition leaves the records of the other done', async () => {
  const model = new Model(2);
  for (const log of model.logs) log.append(keys(2));
  const consumer = model.consumer();
  await model.until(() =>
    range(2).every((partition) => consumer.position({ topic: TOPIC, partition })?.highWatermark),
  );
  expect([...(await model.settle(consumer.poll()))]).toHaveLength(4);
  consumer.rewind({ partitions: [first, { topic: TOPIC, partition: 7 }] });
  expect([...(await model.settle(consumer.poll()))]).toMatchObject([
    { partition: 0, offset: 0 },
    { partition: 0, offset: 1 },
  ]);
  expect(consumer.position({ topic: TOPIC, partition: 1 }).done).toBe(2);
});

test.for([
  [false, 0],
  [true, 3],
])('after a rewind, a seek with skipUnfinished %s goes on at %i', async ([skipUnfinished, next]) => {
  const { model, consumer } = await joined(5);
  await offsets(model, consumer, 5);
  consumer.rewind();
  consumer.seek({ ...first, offset: 3, skipUnfinished });
  expect(await offsets(model, consumer, 1)).toEqual([next]);
});

test('a batch is stuck only while its handler gives no sign of life', async () => {
  const { model, consumer } = await joined(1, { maxProcessingMs: 1_000 });
  const states = [];
  consumer.runBatches(async ({ keepAlive }) => {
    for (const ms of [900, 900, 900, 1_300, 200]) {
      await sleep(model, ms);
      states.push(consumer.health().state);
      keepAlive();
    }
  });
  await model.until(() => states.length === 5);
  expect(states).toEqual(['reading', 'reading', 'reading', 'stuck', 'reading']);
});
