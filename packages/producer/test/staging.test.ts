import { subscribe, unsubscribe } from 'node:diagnostics_channel';
import { expect, onTestFinished, test, vi } from 'vitest';
import { Producer, type ProducerOptions } from '../src/index.ts';
import { Stage } from '../src/stage.ts';
import { CROWD, gatherCrowd } from './support/crowd.ts';
import { ModelCluster, POISON } from './support/model-cluster.ts';

const MIB = 1024 * 1024;
const range = (length: number) => Array.from({ length }, (_, index) => index);
const numbered = (index: number, partitions: number, length = 100) => ({
  topic: 't',
  toPartition: index % partitions,
  value: String(index).padEnd(length),
});

/** A producer that knows its topics, and stages whatever it can. */
async function crowded(partitions: number, options: Partial<ProducerOptions> = {}) {
  const model = new ModelCluster(1, { t: partitions, crowd: CROWD });
  const producer = new Producer({ cluster: model.transport, ...options });
  const disperse = gatherCrowd(model, producer);
  await model.until(producer.partitionsFor('t'));
  await model.clock.advance(100);

  const gather = vi.spyOn(Stage.prototype, 'gather');
  const usage: number[] = [];
  const listener = (event) => usage.push(event.usedBytes);
  subscribe('xkafka:producer:buffer', listener);
  onTestFinished(() => {
    gather.mockRestore();
    unsubscribe('xkafka:producer:buffer', listener);
  });
  const staged = () => gather.mock.calls.filter(([{ queue }]) => queue.topic.name === 't').length;
  return { model, producer, disperse, usage, staged };
}

test('staged records of every shape are stored as they were sent, where the results say', async () => {
  const partitions = 50;
  const { model, producer, staged } = await crowded(partitions, { bufferBytes: 2 * MIB, batchBytes: 30_000 });
  const pick = (choices) => choices[Math.floor(model.random() * choices.length)];
  const records = range(12_000).map((index) => ({
    topic: 't',
    key: model.random() < 0.002 ? null : pick([`k${index}`, Buffer.from(`b${index}`), 'é€😀']),
    value:
      model.random() < 0.002
        ? 'L'.repeat(pick([400, 20_000, 140_000]))
        : pick([null, '', 'ü'.repeat(index % 70)]),
    headers: pick([[], [], [['h', `${index}`]], [['none', null]]]),
    timestamp: pick([0, 1_700_000_000_000 - index, 2 ** 52 + index]),
  }));
  const results = await model.until(Promise.all(records.map((record) => producer.send(record))));

  const text = ({ key, value, headers, timestamp }) =>
    JSON.stringify([key?.toString(), value?.toString(), headers.map(String), timestamp]);
  const stored = results.map(({ partition, offset }) => model.log('t', partition).records[offset]);
  expect(stored.map(text)).toEqual(records.map(text));
  for (const partition of range(partitions)) {
    const log = model.log('t', partition);
    const offsets = results.filter((result) => result.partition === partition).map(({ offset }) => offset);
    expect(offsets).toEqual(range(log.records.length));
    const timestamps = log.records.map(({ timestamp }) => timestamp);
    for (const { count, maxTimestamp } of log.batches)
      expect(maxTimestamp).toBe(Math.max(...timestamps.splice(0, count)));
  }
  expect(staged()).toBeGreaterThanOrEqual(partitions);
});

test.for([0, 100])(
  'a flood of %i-byte values stays in order through faults, and gives all back',
  async (length) => {
    const [partitions, count, bufferBytes] = [600, 60_000, MIB];
    const { model, producer, disperse, usage, staged } = await crowded(partitions, { bufferBytes });
    model.faults = { loseReply: 0.05, errorBeforeAppend: 0.01 };
    await model.until(producer.sendMany(range(count).map((index) => numbered(index, partitions, length))));
    for (const partition of range(partitions)) {
      const expected = range(count / partitions).map((turn) => turn * partitions + partition);
      expect(model.values('t', partition).map(Number)).toEqual(expected);
    }
    disperse();
    await model.until(producer.flush());
    await model.clock.advance(20);
    expect(staged()).toBeGreaterThan(partitions);
    expect(Math.max(...usage)).toBeLessThanOrEqual(1.75 * bufferBytes);
    expect(usage.at(-1)).toBe(0);
    expect(model.violations).toEqual([]);
  },
);

test('a staged batch does not outgrow batchBytes', async () => {
  const { model, producer, staged } = await crowded(1, { batchBytes: 1_000 });
  await model.until(producer.sendMany(range(100).map((index) => numbered(index, 1))));
  const sizes = model.requests.map(({ body }) => body.topicData[0].partitionData[0].records.length);
  expect(Math.max(...sizes)).toBeLessThanOrEqual(1_000);
  expect(sizes[0]).toBeGreaterThan(850);
  expect(staged()).toBeGreaterThan(0);
});

test('a partition without a leader, with a record in every page, does not stop the others', async () => {
  const [partitions, count] = [100, 40_000];
  const { model, producer } = await crowded(partitions, { bufferBytes: MIB });
  model.moveLeader(model.log('t', 0), -1);
  await model.until(model.transport.refreshMetadata({ topics: ['t'] }));
  const sending = producer.sendMany(range(count).map((index) => numbered(index, partitions)));
  await model.clock.advance(5_000);
  expect([0, 1].map((partition) => model.values('t', partition).length)).toEqual([0, count / partitions]);
  model.moveLeader(model.log('t', 0), 1);
  expect(await model.until(sending)).toMatchObject({ count });
});

test('sendMany names the very record that was refused, though another call shared its pages', async () => {
  const { model, producer, staged } = await crowded(10);
  const records = range(500).map((index) => numbered(index, 10));
  async function* slowly(poisoned: number) {
    for (const [index, record] of records.entries())
      yield index === poisoned ? { ...record, value: POISON } : record;
  }
  const [bad, good] = await model.until(
    Promise.allSettled([producer.sendMany(slowly(337)), producer.sendMany(slowly(-1))]),
  );
  expect(bad).toMatchObject({ reason: { code: 'INVALID_RECORD', index: 337, written: 499 } });
  expect(good).toMatchObject({ value: { count: 500 } });
  expect(staged()).toBe(10);
});

test('a close that is cut short fails staged records as not written', async () => {
  const { model, producer, disperse, usage, staged } = await crowded(10);
  disperse();
  const sends = Promise.allSettled(range(100).map((index) => producer.send(numbered(index, 10))));
  await model.until(Promise.allSettled([producer.close({ signal: AbortSignal.abort() })]));
  expect((await sends).map(({ reason }) => reason?.outcome)).toEqual(range(100).map(() => 'not-written'));
  expect([staged(), model.requests.length, usage.at(-1)]).toEqual([10, 0, 0]);
});
