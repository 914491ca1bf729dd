import { ErrorCode, ShareAcknowledge } from '@x/protocol/messages';
import { expect, range, rejection, until, waitTogether } from '@x/testkit/fixtures';
import { gate, take, test } from './support.ts';

waitTogether();

const LIMIT = 'share.delivery.count.limit';
const NO_RENEWALS = { 'share.renew.acknowledge.enable': false };
const drops = (warnings) => warnings.filter((text) => text.includes('drops these records'));

// The delays are a sixteenth of the defaults, as is the outage of a minute.
test.concurrent.for([
  ['release', {}],
  ['onError', {}],
  ['release', { 'share.partition.max.record.locks': 100 }],
  ['release', { ...NO_RENEWALS, 'share.record.lock.duration.ms': 1875 }],
])(
  'an outage drops nothing when %s releases, with the configs %j',
  async ([via, configs], { queue, member, warnings }) => {
    const topic = await queue(300, { configs });
    const consumer = member(topic, {
      maxReleaseDelayMs: 4000,
      onError: (_error, raw) => consumer.release(raw),
    });
    const served = new Set();
    let upAt: number;
    await consumer.run(
      async (record) => {
        upAt ??= performance.now() + 3750;
        if (performance.now() < upAt) {
          if (via === 'onError') throw new Error('503');
          await consumer.release(record);
        } else if (served.add(record.offset).size === 300) await consumer.close();
      },
      { concurrency: 32 },
    );
    expect([served.size, drops(warnings)]).toEqual([300, []]);
  },
);

test.concurrent('a program that exits on a failure and is restarted at once outlasts an outage', async ({
  queue,
  member,
}) => {
  const topic = await queue(1, { configs: { [LIMIT]: 2 } });
  const times = [];
  const failing = member(topic, { maxReleaseDelayMs: 3000 });
  const error = await rejection(
    failing.run(() => times.push(performance.now()) && Promise.reject(new Error('503'))),
  );
  expect(error.message).toContain('It will be delivered again');
  await failing.close();
  expect(await take(member(topic), 1)).toMatchObject([{ deliveryCount: 2 }]);
  expect(performance.now() - times[0]).toBeGreaterThan(2900);
});

test.concurrent('no more than about a thousand released records are held', async ({
  queue,
  member,
  fill,
}) => {
  const topic = await queue(1500);
  const consumer = member(topic, { maxReleaseDelayMs: 64 * 60_000 });
  for (const record of await take(consumer, 1000)) await consumer.release(record);
  await fill(topic, 1);
  expect(await consumer.poll({ timeoutMs: 500 })).toEqual([]);
  expect(await take(member(topic), 1)).toMatchObject([{ offset: 1000 }]);
});

test.concurrent('a record that is always released goes to onDrop at the limit', async ({
  queue,
  member,
  remaining,
  warnings,
}) => {
  const topic = await queue(1);
  const dropped = [];
  const onDrop = (...report) => dropped.push(report) && consumer.close();
  const consumer = member(topic, { maxReleaseDelayMs: 0, onDrop });
  const counts = [];
  await consumer.run((record) => counts.push(record.deliveryCount) && consumer.release(record));
  expect(counts).toEqual([1, 2, 3, 4, 5]);
  expect(dropped).toMatchObject([
    [{ code: 'DELIVERY_LIMIT_REACHED', topic, offset: 0 }, [{ value: Buffer.from('0') }]],
  ]);
  expect(warnings.join()).toMatch(/for the last time \(delivery 5\).*drops these records at its limit of 5/);
  expect(await remaining(topic)).toEqual([]);
});

test.concurrent.for([
  [
    'a handler that throws',
    async (consumer) => {
      const { message } = await rejection(consumer.run(() => Promise.reject(new Error('no ink'))));
      expect(message).toMatch(/no ink\. This was the last of its 2 deliveries, so the group drops it\.$/);
    },
  ],
  ['a close', (consumer) => take(consumer, 1)],
  ['maxProcessingMs', (consumer) => consumer.run(() => gate().opened)],
  [
    'a broken connection',
    async (consumer, proxy) => {
      await take(consumer, 1);
      proxy.cut();
      await until(() => consumer.dropped);
    },
  ],
])(
  'a last delivery that ends in %s is reported, and not as coming again',
  async ([how, end], { queue, member, proxy, remaining, warnings }) => {
    const topic = await queue(1, { lockMs: 6000, configs: { [LIMIT]: 2 } });
    const first = member(topic);
    await take(first, 1);
    await first.close();
    const onDrop = async (_error, records) => {
      // The close has to wait for this.
      await new Promise(setImmediate);
      consumer.dropped = records;
      await consumer.close();
    };
    const maxProcessingMs = how === 'maxProcessingMs' ? 1000 : undefined;
    const consumer = member(topic, { dial: proxy.dial, onDrop, maxProcessingMs });
    await end(consumer, proxy);
    await consumer.close();
    expect(consumer.dropped).toMatchObject([{ offset: 0, deliveryCount: 2 }]);
    expect(drops(warnings)).toHaveLength(1);
    expect(warnings.join()).not.toMatch(/(records|delivered) again/);
    expect(await remaining(topic)).toEqual([]);
  },
);

test.concurrent('prefetched records spend no deliveries on runs that end, or on a long wait', async ({
  queue,
  member,
}) => {
  const topic = await queue(20);
  const consumer = member(topic, { prefetchRecords: 20, maxProcessingMs: 2000, maxReleaseDelayMs: 640_000 });
  const seen = [];
  while (seen.length < 20) {
    const stop = new AbortController();
    const handler = async ({ offset, deliveryCount }) => {
      const end = performance.now() + 150;
      await until(() => performance.now() > end);
      if (seen.push([offset, deliveryCount]) % 2 === 0) stop.abort();
    };
    await consumer.run(handler, { signal: stop.signal });
  }
  expect(seen).toEqual(range(20).map((offset) => [offset, 1]));
});

test.concurrent('a record that always fails takes no prefetched record with it', async ({
  queue,
  member,
  remaining,
}) => {
  const topic = await queue(4, { configs: { [LIMIT]: 3 } });
  const fail = async () => {
    const end = performance.now() + 300;
    await until(() => performance.now() > end);
    throw new Error('no ink');
  };
  for (const _ of range(3)) {
    await using consumer = member(topic, { prefetchRecords: 10, maxReleaseDelayMs: 0 });
    expect(await rejection(consumer.run(fail))).toMatchObject({ offset: 0 });
  }
  expect((await remaining(topic)).map(([offset]) => offset)).toEqual([1, 2, 3]);
});

test.concurrent('what was prefetched for a run that has ended goes to other members', async ({
  queue,
  member,
}) => {
  const topic = await queue(3);
  const stop = new AbortController();
  await member(topic, { prefetchRecords: 5 }).run(() => stop.abort(), { signal: stop.signal });
  expect(await take(member(topic), 2)).toMatchObject([{ offset: 1 }, { offset: 2 }]);
});

test.concurrent('with renewals off, a lock is used to its end, and no verdict is lost with a renewal', async ({
  queue,
  member,
  proxy,
  remaining,
  warnings,
}) => {
  const topic = await queue(3, { lockMs: 9000, configs: NO_RENEWALS });
  const renewals = proxy.watch(ShareAcknowledge, { when: ({ body }) => body.isRenewAck });
  const consumer = member(topic, { dial: proxy.dial });
  const [released, accepted, slow] = await take(consumer, 3);
  const end = performance.now() + 4500;
  // A first release is renewed at once, in the same request as the accept.
  await Promise.all([consumer.release(released), consumer.accept(accepted)]);
  expect(renewals.hits).toBe(1);
  await until(() => performance.now() > end);
  await consumer.accept(slow);
  await consumer.close();
  expect([warnings, await remaining(topic)]).toEqual([[], [[0, 2]]]);
});

test.concurrent('with renewals off, a handler is aborted only at the end of its lock, and told why', async ({
  queue,
  member,
}) => {
  const consumer = member(await queue(1, { lockMs: 3000, configs: NO_RENEWALS }));
  const aborted = Promise.withResolvers();
  const running = consumer.run((_record, signal) => {
    const start = performance.now();
    signal.onabort = () => aborted.resolve([performance.now() - start, signal.reason]);
    return aborted.promise;
  });
  const [elapsedMs, reason] = await aborted.promise;
  expect(elapsedMs).toBeGreaterThan(2500);
  expect(reason.cause).toMatchObject({
    code: 'LOCK_EXPIRED',
    message: expect.stringContaining('share.renew.acknowledge.enable'),
  });
  await consumer.close();
  await running;
});

test.concurrent('a close that nobody awaits is no unhandled rejection', async ({
  queue,
  member,
  proxy,
  warnings,
}) => {
  const consumer = member(await queue(1), { dial: proxy.dial });
  proxy.answer(ShareAcknowledge, () => ({ errorCode: ErrorCode.SHARE_SESSION_NOT_FOUND }));
  const [started, finish] = [gate(), gate()];
  const running = consumer.run(() => started.open() ?? finish.opened);
  await started.opened;
  // vitest fails the run on an unhandled rejection.
  void consumer.close();
  finish.open();
  await running;
  expect(warnings.join()).toContain('may deliver these records again');
  expect(await rejection(consumer.close())).toMatchObject({ code: 'ACKNOWLEDGEMENT_FAILED' });
  // Or the end of an `await using` block would hide that error in a SuppressedError.
  await expect(consumer[Symbol.asyncDispose]()).resolves.toBeUndefined();
});
