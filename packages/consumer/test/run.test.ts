import { AsyncLocalStorage } from 'node:async_hooks';
import { onEvent } from '@x/net';
import { expect, test } from 'vitest';
import { WINDOW_RECORDS } from '../src/handling/work-queue.ts';
import { Consumer } from '../src/index.ts';
import { Model, range, TOPIC } from './support/model.ts';

const never = new Promise(() => {});
const first = { topic: TOPIC, partition: 0 };
const sleep = (model, ms) => new Promise((resolve) => model.clock.setTimer(ms, resolve));

function filled(partitions, count, keyOf = () => null, options = {}) {
  const model = new Model(partitions);
  for (const log of model.logs) {
    for (let at = 0; at < count; at += 100) {
      log.append(
        range(Math.min(100, count - at)).map((index) => keyOf(at + index)),
        options,
      );
    }
  }
  return model;
}

test('work behind a stuck key is bounded in records', async () => {
  const model = filled(1, 3 * WINDOW_RECORDS, (index) => `k${index}`);
  const consumer = model.consumer();
  let count = 0;
  void consumer.run(async ({ offset }) => (offset === 5 ? never : count++), {
    concurrency: 4,
    orderBy: 'key',
  });
  await model.clock.advance(2_000);
  expect(count).toBe(WINDOW_RECORDS + 4);
  expect(consumer.position(first).done).toBe(5);
});

test('records that wait for a stuck key are bounded in bytes', async () => {
  const model = filled(1, 1_000, () => 'k', { size: 1_000 });
  const consumer = model.consumer({ prefetchBytes: 500_000 });
  void consumer.run(() => never, { concurrency: 4, orderBy: 'key' });
  await model.clock.advance(2_000);
  // Half of the budget holds 250 of them, less what their objects and the last copy of bytes take.
  expect(consumer.position(first).delivered).toBeGreaterThan(100);
  expect(consumer.position(first).delivered).toBeLessThan(250);
});

test.for(['partition', 'key', 'none'])(
  'a stuck partition starves no other, ordered by %s',
  async (orderBy) => {
    const model = filled(2, 2_000, (index) => `k${index}`, { size: 100 });
    const consumer = model.consumer({ prefetchBytes: 8_192 });
    let count = 0;
    const handler = async ({ partition }) => (partition === 0 ? never : count++);
    void consumer.run(handler, { concurrency: 8, orderBy });
    await model.until(() => count === 2_000);
    expect(consumer.position(first).done).toBe(0);
  },
);

test('one partition gets every handler when no other has records', async () => {
  const model = new Model(3);
  model.logs[1].append(range(100).map(() => null));
  let running = 0;
  void model.consumer().run(() => never.then(running++), { concurrency: 8, orderBy: 'none' });
  await model.clock.advance(1_000);
  expect(running).toBe(8);
});

test('partitions take turns at one handler', async () => {
  const model = filled(3, 100);
  const order = [];
  void model.consumer().run(({ partition }) => sleep(model, 10).then(() => order.push(partition)));
  await model.until(() => order.length >= 9);
  expect(order.slice(0, 9).sort()).toEqual([0, 0, 0, 1, 1, 1, 2, 2, 2]);
});

test('a seek from a handler ignores its completion, and does not overlap it', async () => {
  const model = filled(1, 10);
  const consumer = model.consumer({ offsets: model.offsets, stopAt: 'end' });
  const story = [];
  const handler = async ({ offset }) => {
    if (offset === 3 && !story.includes(3)) {
      consumer.seek({ ...first, offset: 1 });
      await sleep(model, 1_000);
      expect(consumer.position(first).done).toBe(1);
    }
    story.push(offset);
  };
  await model.settle(consumer.run(handler));
  expect(story).toEqual([0, 1, 2, 3, ...range(10).slice(1)]);
});

test('after a failure, earlier records that waited for their key still run', async () => {
  const model = filled(1, 6, (index) => (index < 3 ? 'slow' : 'fast'));
  const consumer = model.consumer({ offsets: model.offsets });
  const done = [];
  const handler = async ({ offset }) => {
    if (offset === 4) throw new Error('boom');
    if (offset < 3) await sleep(model, 100);
    done.push(offset);
  };
  const running = consumer.run(handler, { concurrency: 2, orderBy: 'key' });
  await expect(model.settle(running)).rejects.toMatchObject({ offset: 4 });
  expect([done, model.committed.get(0).offset]).toEqual([[3, 0, 1, 2], 4]);
});

test('a close gives a long queue behind a key only a while to catch up', async () => {
  const model = filled(1, 100, (index) => (index < 99 ? 'slow' : 'fast'));
  const consumer = model.consumer({ offsets: model.offsets });
  const running = consumer.run(() => sleep(model, 1_000), { concurrency: 2, orderBy: 'key' });
  await model.clock.advance(500);
  await model.settle(Promise.all([consumer.close(), running]));
  expect(model.committed.get(0).offset).toBe(6);
});

test('a pause holds back records that wait for their key', async () => {
  const model = filled(1, 5, () => 'k');
  const consumer = model.consumer({ stopAt: 'end' });
  const seen = [];
  const handler = async ({ offset }) => {
    await sleep(model, 10);
    if (seen.push(offset) === 2) consumer.pause();
  };
  const running = consumer.run(handler, { concurrency: 4, orderBy: 'key' });
  await model.until(() => seen.length > 0);
  await model.clock.advance(1_000);
  expect(seen).toEqual([0, 1]);
  consumer.resume();
  await model.settle(running);
  expect(seen).toEqual(range(5));
});

test('the signal ends a run, and the next one goes on from there', async () => {
  const model = filled(1, 10);
  const consumer = model.consumer({ offsets: model.offsets, stopAt: 'end' });
  const controller = new AbortController();
  const seen = [];
  const handler = ({ offset }) => seen.push(offset) === 4 && controller.abort();
  await model.settle(consumer.run(handler, { signal: controller.signal }));
  expect(model.committed.get(0).offset).toBe(4);
  await model.settle(consumer.run(handler));
  expect(seen).toEqual(range(10));
});

test.for(['run', 'loop', 'poll'])('a backlog does not hold the event loop under %s', async (mode) => {
  const model = filled(1, 200);
  const consumer = model.consumer({ stopAt: 'end' });
  await model.until(() => consumer.health().bufferedBytes > 0);
  let sinceTurn = 0;
  let longest = 0;
  const handle = () => {
    model.clock.block(1);
    longest = Math.max(longest, ++sinceTurn);
    setImmediate(() => {
      sinceTurn = 0;
    });
  };
  if (mode === 'run') await consumer.run(handle);
  else if (mode === 'loop') for await (const _ of consumer) handle();
  else while (!consumer.ended) (await consumer.poll({ maxRecords: 2 })).forEach(handle);
  expect(longest).toBeGreaterThan(0);
  expect(longest).toBeLessThan(20);
});

test('async context follows each handler into the scope that a subscriber gives it', async () => {
  const model = filled(1, 20);
  const storage = new AsyncLocalStorage();
  using _subscription = onEvent('xkafka:consumer:handle', ({ record, within }) =>
    within((start) => storage.run(record.offset, start)),
  );
  const pairs = [];
  const handler = ({ offset }) =>
    sleep(model, 20 - offset).then(() => pairs.push([offset, storage.getStore()]));
  await model.settle(model.consumer({ stopAt: 'end' }).run(handler, { concurrency: 5, orderBy: 'none' }));
  expect(pairs.sort(([a], [b]) => a - b)).toEqual(range(20).map((offset) => [offset, offset]));
});

test('bad input is refused by name', async () => {
  const cluster = new Model();
  expect(() => new Consumer({ cluster, startfrom: 'latest' })).toThrow('Did you mean "startFrom"');
  expect(() => new Consumer({ cluster, startFrom: new Date('never') })).toThrow('"startFrom" must be');
  const consumer = new Consumer({ cluster });
  expect(() => consumer.subscribe('orders')).toThrow('"topics" must be an array');
  expect(() => consumer.assign([{ ...first, offset: '5' }])).toThrow('"offset" must be');
  expect(() => consumer.assign([{ ...first, ofset: 5 }])).toThrow('Did you mean "offset"');
  expect(() => consumer.seek({ ...first, offset: 2 ** 53 })).toThrow('"offset" must be');
  expect(() => consumer.seek({ ...first, offset: 5n })).toThrow('not the bigint 5n');
  expect(() => consumer.pause('orders')).toThrow('must be an array');
  await expect(consumer.run(() => {}, { concurrency: 0 })).rejects.toThrow('"concurrency" must be');
  expect(() => consumer.position()).toThrow('Consumer.position');
  expect(() => consumer.position({ ...first, partition: '0' })).toThrow('"partition" must be');
  await expect(consumer.close({ timeoutMs: 5 })).rejects.toThrow('unknown option');
  await expect(consumer.commit()).rejects.toThrow('nowhere to commit');
  expect(() => cluster.consumer().seek({ topic: 'typo', partition: 0, offset: 5 })).toThrow('seek typo-0');
  consumer.assign([first]);
  expect(() => consumer.subscribe([TOPIC])).toThrow('has used assign');
});

test('all that came before a record that cannot be decoded is handled first', async () => {
  const model = filled(1, 6, (index) => (index < 5 ? 'k' : 'bad'));
  const deserialize = (bytes) => (String(bytes) === 'bad' ? JSON.parse('{') : bytes);
  const consumer = model.consumer({ offsets: model.offsets, key: { deserialize } });
  const running = consumer.run(() => sleep(model, 10), { concurrency: 2, orderBy: 'key' });
  await expect(model.settle(running)).rejects.toMatchObject({ code: 'DESERIALIZATION_FAILED', offset: 5 });
  expect(model.committed.get(0).offset).toBe(5);
});

test('records that wait for a stuck key count their headers too', async () => {
  const model = filled(1, 1_000, () => 'k', { headers: [['h', 'x'.repeat(999)]], size: 0 });
  const consumer = model.consumer({ prefetchBytes: 500_000 });
  void consumer.run(() => never, { concurrency: 4, orderBy: 'key' });
  await model.clock.advance(2_000);
  // Half of the budget holds 250 of them, less what their objects and the last copy of bytes take.
  expect(consumer.position(first).delivered).toBeGreaterThan(100);
  expect(consumer.position(first).delivered).toBeLessThan(250);
});

test.for([0, 5])('nothing passes a record while onError has it, with a serde of %i turns', async (turns) => {
  // The second partition keeps the reader awake while the serde works on the first.
  const model = filled(2, 100, (index) => String(index));
  model.logs[1] = filled(1, 100).logs[0];
  const deserialize = async (bytes) => {
    for (const _ of range(turns)) await null;
    if (String(bytes) === '2') throw new Error('No such schema.');
  };
  const consumer = model.consumer({ key: { deserialize }, onError: () => never });
  void consumer.run(async () => {}, { concurrency: 2 });
  await model.clock.advance(100);
  expect(consumer.position(first).delivered).toBe(2);
});

test.for([undefined, 'text', Object.create(null), new Error('A sentence.')])(
  'whatever a handler throws is the cause of its failure: %o',
  async (cause) => {
    const model = filled(1, 1);
    const error = await model
      .settle(model.consumer().run(() => Promise.reject(cause)))
      .catch((error) => error);
    expect([error.code, error.cause]).toEqual(['HANDLER_FAILED', cause]);
    expect(error.message).not.toContain('..');
  },
);
