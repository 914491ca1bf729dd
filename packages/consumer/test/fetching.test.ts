import { subscribe, unsubscribe } from 'node:diagnostics_channel';
import { expect, onTestFinished, test, vi } from 'vitest';
import { Model, range } from './support/model.ts';
import { first, keys, offsets } from './support/reading.ts';

test('passes a compacted tail, an empty batch and a lone marker, a batch per fetch', async () => {
  const model = new Model();
  const [log] = model.logs;
  log.append(['k', undefined, undefined]);
  log.append([undefined, undefined]);
  log.mark('commit');
  log.append(['k']);
  log.mark('abort');
  const consumer = model.consumer({ partitionFetchBytes: 1, prefetchBytes: 1024, offsets: model.offsets });
  expect(await offsets(model, consumer, 2)).toEqual([0, 6]);
  await model.settle(consumer.poll({ timeoutMs: 100 }));
  expect(await model.settle(consumer.lag())).toEqual([{ ...first, offset: 8, endOffset: 8, lag: 0 }]);
});

test("a fetch brings many batches when each is larger than a partition's share", async () => {
  const model = new Model(200);
  for (const log of model.logs) log.append(keys(1), { size: 50_000 });
  const consumer = model.consumer({ prefetchBytes: 16 * 1024 * 1024 });
  expect(await offsets(model, consumer, 200)).toHaveLength(200);
  expect(model.fetches.length).toBeLessThan(20);
});

test.for([11_500, 20_000])('a backlog in batches of %i bytes is not fetched twice over', async (size) => {
  const model = new Model(200);
  for (const log of model.logs)
    for (const _ of range(20)) log.append(keys(1), { size: size + Math.floor(model.random() * 100) });
  let fetchedBytes = 0;
  const note = ({ partitions }) => {
    for (const { bytes } of partitions) fetchedBytes += bytes;
  };
  subscribe('xkafka:consumer:fetch', note);
  onTestFinished(() => unsubscribe('xkafka:consumer:fetch', note));
  const consumer = model.consumer({ prefetchBytes: 16 * 1024 * 1024 });
  expect(await offsets(model, consumer, 4_000)).toHaveLength(4_000);
  expect(fetchedBytes).toBeGreaterThan(4_000 * size);
  expect(fetchedBytes).toBeLessThan(4_000 * size * 1.1);
});

test('a backlog is asked for at least fetchMinBytes, so that the broker answers at once', async () => {
  const model = new Model();
  for (const _ of range(10)) model.logs[0].append(keys(1), { size: 60_000 });
  const consumer = model.consumer({ partitionFetchBytes: 100_000, fetchMinBytes: 90_000 });
  expect(await offsets(model, consumer, 10)).toHaveLength(10);
  const asked = model.fetches.flatMap(({ topics }) => topics[0]?.partitions[0].partitionMaxBytes ?? []);
  expect(Math.min(...asked)).toBe(90_000);
});

test('a record that arrives at any moment around the timers is delivered within one fetch wait', async () => {
  const model = new Model();
  const options = {
    offsets: model.offsets,
    fetchMaxWaitMs: 20,
    autoCommitIntervalMs: 30,
    maxProcessingMs: 250,
  };
  const consumer = model.consumer(options);
  let count = 0;
  const running = consumer.run(() => count++);
  await model.until(() => consumer.health().ready);
  for (const gapMs of range(70)) {
    await model.clock.advance(gapMs);
    model.logs[0].append(keys(1));
    model.appended();
    await model.until(() => count === gapMs + 1, 20);
  }
  await model.settle(Promise.all([consumer.close(), running]));
  expect(count).toBe(70);
});

test('among 2,000 partitions a fetch names only the one that moved, and an idle consumer only long-polls', async () => {
  const model = new Model(2_000);
  const consumer = model.consumer();
  await model.until(() => model.fetches.length === 2);
  model.logs[1_234].append(keys(1));
  model.appended();
  await offsets(model, consumer, 1);
  await model.clock.advance(5_000);
  const named = model.fetches
    .slice(1)
    .flatMap(({ topics }) => topics.flatMap(({ partitions }) => partitions));
  expect(named).toMatchObject([{ partition: 1_234, fetchOffset: 1 }]);
  expect(model.fetches.length).toBeLessThan(15);
});

test('a busy partition is not held up by a long poll on a quiet one', async () => {
  const model = new Model(2);
  for (const _ of range(50)) model.logs[0].append(keys(10), { size: 100 });
  const consumer = model.consumer({ partitionFetchBytes: 1_200, fetchMaxWaitMs: 5_000 });
  let count = 0;
  void consumer.run(() => new Promise((resolve) => model.clock.setTimer(2, resolve)).then(() => count++));
  await model.until(() => count === 500, 2_000);
  expect(model.fetches.length).toBeLessThan(300);
});

test('the budget bounds fetched and decompressed bytes over many partitions', async () => {
  const model = new Model(50);
  for (const log of model.logs)
    for (const _ of range(4)) log.append(keys(10), { compression: 'gzip', size: 1_000 });
  const consumer = model.consumer({ prefetchBytes: 40_000, stopAt: 'end' });
  const sizes = [];
  const handler = async () => sizes.push(consumer.health().bufferedBytes);
  await model.settle(consumer.run(handler));
  expect(sizes).toHaveLength(2_000);
  expect(Math.max(...sizes)).toBeLessThan(40_000 + 10_200);
});

test('paused partitions give their memory up to the others', async () => {
  const model = new Model(2);
  for (const _ of range(20)) model.logs[0].append(keys(10), { size: 500 });
  const consumer = model.consumer({ prefetchBytes: 4_096 });
  await offsets(model, consumer, 1);
  consumer.pause([first]);
  model.logs[1].append(keys(3));
  model.appended();
  expect(await offsets(model, consumer, 3)).toEqual([0, 1, 2]);
  expect(consumer.health().bufferedBytes).toBeLessThan(4_096);
  consumer.resume();
  expect(await offsets(model, consumer, 199)).toEqual(range(200).slice(1));
});

test('reports partitions whose requests keep failing, and recovers', async () => {
  const model = new Model();
  const consumer = model.consumer();
  await model.until(() => consumer.health().ready);
  model.faultRate = 1;
  await model.clock.advance(12_000);
  expect(consumer.health()).toMatchObject({ ready: false, state: 'degraded', unreachable: [first] });
  expect(model.warnings).toEqual([expect.stringContaining('cannot read topic-0')]);
  model.faultRate = 0;
  await model.until(() => consumer.health().ready);
});

test('rejects within 10 s when no leader has ever answered', async () => {
  const model = new Model();
  model.faultRate = 1;
  await expect(model.settle(model.consumer().run(() => {}))).rejects.toMatchObject({
    code: 'CONNECTION_LOST',
  });
  expect(model.clock.now()).toBeLessThan(10_000);
});

test.for([2_000, 6_000, 16_000])(
  'a partition whose batches are always cut short gets its turn (budget %i)',
  async (prefetchBytes) => {
    const model = new Model(4);
    for (const log of model.logs) for (const _ of range(100)) log.append(keys(1), { size: 1_100 });
    const partitions = [];
    void model
      .consumer({ prefetchBytes, partitionFetchBytes: 500 })
      .run(({ partition }) => partitions.push(partition));
    await model.until(() => partitions.length >= 80);
    const counts = range(4).map((each) => partitions.filter((partition) => partition === each).length);
    expect(Math.min(...counts)).toBeGreaterThan(10);
  },
);

test('a loop of polls until `ended` commits its last records', async () => {
  const model = new Model();
  model.logs[0].append(keys(5));
  const consumer = model.consumer({ offsets: model.offsets, stopAt: 'end' });
  while (!consumer.ended) await model.settle(consumer.poll());
  expect(model.committed.get(0).offset).toBe(5);
});

test('a loss during onAssign is not taken for the end', async () => {
  const model = new Model();
  const consumer = model.consumer({
    group: model.group,
    stopAt: 'end',
    onAssign: () => model.listener.lost([first]),
  });
  await model.until(() => model.listener);
  await model.listener.assigned([first]);
  expect(consumer.ended).toBe(false);
});

test('a minute of idling costs only long polls and a few timers a second', async () => {
  const model = new Model(3);
  const consumer = model.consumer({ offsets: model.offsets });
  void consumer.run(() => {});
  await model.clock.advance(6_000);
  const timers = vi.spyOn(model.clock, 'setTimer');
  const reads = vi.spyOn(model.clock, 'now');
  model.fetches.length = 0;
  await model.clock.advance(60_000);
  expect(model.fetches.length).toBeGreaterThan(100);
  expect(model.fetches.length).toBeLessThanOrEqual(120);
  // The model sets three timers for each fetch.
  expect(timers.mock.calls.length - 3 * model.fetches.length).toBeLessThan(100);
  expect(reads.mock.calls.length).toBeLessThan(1_000);
});

test('a topic that the subscription drops delivers nothing more, before its revocation too', async () => {
  const model = new Model();
  model.logs[0].append(keys(5));
  const consumer = model.consumer({ group: model.group });
  await model.until(() => model.listener);
  await model.listener.assigned([first]);
  await offsets(model, consumer, 2);
  consumer.subscribe([/^other/]);
  expect(await model.settle(consumer.poll({ timeoutMs: 100 }))).toEqual([]);
  consumer.subscribe([first.topic]);
  expect(await offsets(model, consumer, 3)).toEqual([2, 3, 4]);
});

test('the error of a missing topic does not outlast its subscription', async () => {
  const model = new Model();
  model.logs[0].append(keys(2));
  const consumer = model.consumer({ stopAt: 'end' });
  consumer.subscribe(['typo']);
  await expect(model.settle(consumer.poll())).rejects.toThrow('"typo" does not exist');
  await model.settle(model.refreshMetadata());
  consumer.subscribe([first.topic]);
  expect(await offsets(model, consumer, 2)).toEqual([0, 1]);
});
