import { AsyncLocalStorage } from 'node:async_hooks';
import { Readable, Transform, Writable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { Producer } from '@x/producer';
import { ErrorCode, ShareAcknowledge } from '@x/protocol/messages';
import { expect, range, rejection, until, waitTogether } from '@x/testkit/fixtures';
import { gate, offsetsOf, take, test } from './support.ts';

waitTogether();

const patiently = { timeoutMs: 45_000 };
const counted = (records) => records.map(({ offset, deliveryCount }) => [offset, deliveryCount]);
const sink = (write) => new Writable({ objectMode: true, write: (record, _, next) => write(record, next) });

/** Reads by `for await`, and throws at this offset. */
async function failAt(consumer, failing) {
  for await (const { offset } of consumer) if (offset === failing) throw new Error('no ink');
}

/** Closes as a listener for SIGTERM would. */
function closeFromListener(consumer) {
  const event = Symbol();
  let closed: Promise<void>;
  process.once(event, () => {
    closed = consumer.close();
  });
  process.emit(event);
  return closed;
}

/** Resolves if the promise settles well within the 4 s for which a close waits on a program that shows no progress. */
async function promptly(promise) {
  const start = performance.now();
  await promise;
  expect(performance.now() - start).toBeLessThan(3500);
}

test.concurrent.for([
  ['poll', (consumer) => consumer.poll(patiently).then((records) => records[0])],
  [
    'for await',
    (consumer) =>
      consumer[Symbol.asyncIterator]()
        .next()
        .then(({ value }) => value),
  ],
  [
    'stream',
    (consumer) =>
      consumer
        .stream()
        [Symbol.asyncIterator]()
        .next()
        .then(({ value }) => value),
  ],
  ['run', (consumer) => new Promise((resolve) => consumer.run(resolve))],
])(
  'after a loop has thrown, %s gets its record again, however often',
  async ([, first], { queue, member }) => {
    const consumer = member(await queue(4), { prefetchRecords: 4 });
    for (const _ of range(8)) await rejection(failAt(consumer, 1));
    expect(await first(consumer)).toMatchObject({ offset: 1, deliveryCount: 1 });
  },
);

test.concurrent.for(['commit', 'done'])(
  '%s after a break accepts the record in hand',
  async (call, { queue, member, remaining }) => {
    const topic = await queue(2);
    const consumer = member(topic);
    let last: unknown;
    for await (last of consumer) break;
    await (call === 'commit' ? consumer.commit() : consumer.done(last));
    await promptly(consumer.close());
    expect(await remaining(topic)).toEqual([[1, 1]]);
  },
);

test.concurrent('after a throw, reading on accepts none of the 97 records that the loop never reached', async ({
  queue,
  member,
  remaining,
}) => {
  const topic = await queue(100);
  const consumer = member(topic);
  const records = await consumer.poll(patiently);
  expect(() => {
    for (const { offset } of records) if (offset === 2) throw new Error('no ink');
  }).toThrow();
  expect(counted(await consumer.poll())).toEqual(range(97).map((index) => [index + 3, 1]));
  await consumer[Symbol.asyncDispose]();
  expect(await remaining(topic)).toHaveLength(97);
});

test.concurrent('taking the first record of each poll handles all 300, each on its first delivery', async ({
  queue,
  member,
  remaining,
}) => {
  const topic = await queue(300);
  const consumer = member(topic);
  const handled = [];
  while (handled.length < 300) {
    const [first] = await consumer.poll(patiently);
    handled.push(first);
  }
  await consumer.commit();
  await consumer.close();
  expect(counted(handled)).toEqual(range(300).map((offset) => [offset, 1]));
  expect(await remaining(topic)).toEqual([]);
});

test.concurrent('a program that spins on a record keeps its lock renewed', async ({
  queue,
  member,
  proxy,
  warnings,
}) => {
  const consumer = member(await queue(1, { lockMs: 6000 }), { dial: proxy.dial });
  const renewals = proxy.watch(ShareAcknowledge, { when: ({ body }) => body.isRenewAck });
  const end = performance.now() + 30_000;
  while (renewals.hits === 0 && performance.now() < end) await rejection(failAt(consumer, 0));
  expect([renewals.hits, warnings]).toEqual([1, []]);
});

test.concurrent('rewind releases what was reached and is not done, and hands out the rest again', async ({
  queue,
  member,
}) => {
  const consumer = member(await queue(5));
  for (const record of await consumer.poll(patiently)) {
    if (record.offset === 1) consumer.done(record);
    if (record.offset === 2) break;
  }
  consumer.rewind();
  expect(counted(await take(consumer, 4))).toEqual([
    [3, 1],
    [4, 1],
    [0, 2],
    [2, 2],
  ]);
});

test.concurrent.for(['poll', 'run'])(
  'rewind under %s never drops a record',
  async (via, { queue, member, remaining, warnings }) => {
    const topic = await queue(1, { configs: { 'share.delivery.count.limit': 2 } });
    const consumer = member(topic, { maxReleaseDelayMs: 0 });
    const counts = [];
    const handle = ({ deliveryCount }) =>
      counts.push(deliveryCount) < 4 ? consumer.rewind() : consumer.commit().then(() => consumer.close());
    if (via === 'run') await consumer.run(handle);
    while (!consumer.ended) for (const record of await consumer.poll()) await handle(record);
    expect([counts, await remaining(topic)]).toEqual([[1, 2, 2, 2], []]);
    expect(warnings.join()).not.toContain('drops');
  },
);

test.concurrent("a stream's records are accepted by done alone, which takes a copy", async ({
  queue,
  member,
  remaining,
}) => {
  const topic = await queue(6);
  const consumer = member(topic);
  const copy = new Transform({ objectMode: true, transform: (record, _, next) => next(null, { ...record }) });
  const writer = sink((record, next) => {
    if (record.offset === 5) return next(new Error('disk full'));
    if (record.offset % 2 === 0) consumer.done(record);
    next();
  });
  await rejection(pipeline(consumer.stream(), copy, writer));
  expect(() => consumer.done({ topic: 'other', partition: 0, offset: 1, timestamp: 0 })).toThrow(
    /no record of topic "other"/,
  );
  expect(() => consumer.done(undefined)).toThrow(/pass a record/);
  await consumer.commit();
  await promptly(consumer.close());
  expect(await remaining(topic)).toEqual([
    [1, 2],
    [3, 2],
    [5, 2],
  ]);
});

test.concurrent('commit accepts what a stream has written, and nothing in its buffers', async ({
  queue,
  member,
  remaining,
}) => {
  const topic = await queue(5);
  const consumer = member(topic);
  const writer = sink((record, next) => {
    if (record.offset === 0) void consumer.reject(record);
    if (record.offset < 2) next();
  });
  consumer.stream().pipe(writer);
  await until(() => writer.writableLength === 3);
  await consumer.commit();
  await promptly(consumer.close());
  expect((await remaining(topic)).map(([offset]) => offset)).toEqual([2, 3, 4]);
});

test.concurrent.for([
  ['Readable.from', (consumer) => Readable.from(consumer).toArray()],
  [
    'a Writable',
    (consumer) =>
      pipeline(
        consumer,
        sink(() => {}),
      ),
  ],
  ['sendMany', (consumer, producer) => producer.sendMany(consumer)],
])('%s is refused before it reads', async ([, read], { cluster, own, queue, member }) => {
  const consumer = member(await queue(3));
  const error = await rejection(read(consumer, own(new Producer({ cluster }))));
  expect(error.message).toContain('consumer.stream()');
  expect(counted(await take(consumer, 3))).toEqual([
    [0, 1],
    [1, 1],
    [2, 1],
  ]);
});

test.concurrent('a pipeline of generators accepts what its last stage has finished', async ({
  queue,
  member,
  remaining,
}) => {
  const topic = await queue(3);
  const consumer = member(topic);
  const offsets = async function* (records) {
    for await (const { offset } of records) yield offset;
  };
  const write = async (source) => {
    for await (const offset of source) if (offset === 2) throw new Error('disk full');
  };
  expect(await rejection(pipeline(consumer, offsets, write))).toMatchObject({ message: 'disk full' });
  await consumer.close();
  expect(await remaining(topic)).toEqual([[2, 2]]);
});

test.concurrent('commit in a hook accepts no record in hand', async ({ queue, member, remaining }) => {
  const topic = await queue(3);
  const value = {
    deserialize: (bytes) => (`${bytes}` === '2' ? Promise.reject(new Error('no schema')) : bytes),
  };
  const committed = gate();
  const consumer = member(topic, { value, onError: () => consumer.commit().then(committed.open) });
  const records = [];
  consumer.stream().on('data', (record) => records.push(record));
  await committed.opened;
  expect(offsetsOf(records)).toEqual([0, 1]);
  await consumer[Symbol.asyncDispose]();
  expect((await remaining(topic)).slice(0, 2)).toEqual([
    [0, 2],
    [1, 2],
  ]);
});

test.concurrent.for(['poll', 'stream', 'run'])(
  'commit under %s rejects when a record in hand was lost',
  async (via, { queue, member, proxy, warnings }) => {
    const consumer = member(await queue(1, { lockMs: 3000 }), { dial: proxy.dial });
    proxy.answer(ShareAcknowledge, () => ({ errorCode: ErrorCode.SHARE_SESSION_NOT_FOUND }));
    const commit = () => until(() => warnings.length > 0).then(() => rejection(consumer.commit()));
    if (via === 'poll') await take(consumer, 1);
    if (via === 'stream') await consumer.stream()[Symbol.asyncIterator]().next();
    const error = await (via === 'run'
      ? new Promise((resolve) => consumer.run(() => commit().then(resolve)))
      : commit());
    expect(error).toMatchObject({ code: 'ACKNOWLEDGEMENT_FAILED', offset: 0 });
  },
);

test.concurrent.for([
  [
    'poll',
    async (consumer, work) => {
      while (!consumer.ended) for (const record of await consumer.poll({ maxRecords: 1 })) await work(record);
    },
  ],
  [
    'for await',
    async (consumer, work) => {
      for await (const record of consumer) await work(record);
    },
  ],
  [
    'a stream',
    async (consumer, work) => {
      const writer = new Writable({
        objectMode: true,
        highWaterMark: 1,
        write: (record, _, next) => work(record).then(() => next()),
      });
      await pipeline(consumer.stream(), writer);
      await consumer.commit();
    },
  ],
])(
  'a close on a signal keeps the record that %s works on, and accepts it',
  async ([, read], { queue, member, remaining }) => {
    const topic = await queue(1);
    const consumer = member(topic);
    const [started, finish] = [gate(), gate()];
    const reading = read(consumer, () => started.open() ?? finish.opened);
    await started.opened;
    const closed = closeFromListener(consumer);
    // That is longer than a close waits when it cannot tell who called it.
    const other = member(topic);
    expect(await other.poll({ timeoutMs: 5000 })).toEqual([]);
    finish.open();
    await Promise.all([reading, closed, other.close()]);
    expect(await remaining(topic)).toEqual([]);
  },
);

test.concurrent('a loop that awaits its own close is not waited for long, and its record comes again', async ({
  queue,
  member,
  remaining,
}) => {
  const topic = await queue(1);
  const consumer = member(topic);
  for await (const _ of consumer) await consumer.close();
  expect(await remaining(topic)).toEqual([[0, 2]]);
});

test.concurrent.for([
  ['the end of a block', (consumer) => consumer[Symbol.asyncDispose](), [0, 1, 2]],
  ['a close after commit', (consumer) => consumer.commit().then(() => consumer.close()), [1, 2]],
])('%s does not wait for a loop', async ([, close, left], { queue, member, remaining }) => {
  const topic = await queue(3);
  const consumer = member(topic);
  for (const _ of await consumer.poll(patiently)) {
    await promptly(close(consumer));
    break;
  }
  expect((await remaining(topic)).map(([offset]) => offset)).toEqual(left);
});

test.concurrent('each handler starts in the async context of the call of run', async ({ queue, member }) => {
  const storage = new AsyncLocalStorage();
  const deserialize = () => storage.enterWith('serde');
  const consumer = member(await queue(6), { value: { deserialize } });
  const seen = [];
  const handler = ({ offset }) => {
    seen.push(storage.getStore());
    storage.enterWith(offset);
    return seen.length === 6 && consumer.close();
  };
  await storage.run('run', () => consumer.run(handler, { concurrency: 2 }));
  expect(seen).toEqual(Array(6).fill('run'));
});
