import { onEvent } from '@x/net';
import { expect, test } from 'vitest';
import { Log, Model, range } from './support/model.ts';
import { first, joined, keys, sleep } from './support/reading.ts';

const TEN_MINUTES = { attempts: 3, minDelayMs: 600_000 };
const fail = (message = 'No.') => Promise.reject(new Error(message));

test('delays double within their bounds, and onError comes after the last attempt', async () => {
  const told = [];
  const { model, consumer } = await joined(1, { stopAt: 'end', onError: (...args) => told.push(args) });
  const calls = [];
  const handler = (_record, _signal, { attempt }) => fail(`${calls.push([attempt, model.clock.now()])}`);
  await model.settle(consumer.run(handler, { retry: { attempts: 5, minDelayMs: 100, maxDelayMs: 500 } }));

  expect(calls.map(([attempt]) => attempt)).toEqual([1, 2, 3, 4, 5]);
  const bounds = [
    [100, 120],
    [160, 240],
    [320, 480],
    [400, 500],
  ];
  for (const [index, [least, most]] of bounds.entries()) {
    expect(calls[index + 1][1] - calls[index][1]).toBeGreaterThanOrEqual(least);
    expect(calls[index + 1][1] - calls[index][1]).toBeLessThanOrEqual(most + 5);
  }
  expect(told).toMatchObject([[{ message: '5' }, { offset: 0 }, { phase: 'handle', attempts: 5 }]]);
  expect(consumer.health().failures).toEqual({ retried: 4, postponed: 0, deadLettered: 0, skipped: 1 });
  expect(model.committed.get(0).offset).toBe(1);
});

test.for([() => false, async () => false])(
  'an error that `when` refuses is not retried: %s',
  async (when) => {
    const { model, consumer } = await joined(2);
    let calls = 0;
    const run = consumer.run(() => fail(`${++calls}`), { retry: { when } });
    await expect(model.settle(run)).rejects.toMatchObject({ code: 'HANDLER_FAILED', offset: 0 });
    expect(calls).toBe(1);
  },
);

test('a `when` that throws stops the run, and skips nothing', async () => {
  const { model, consumer } = await joined(1, { onError() {} });
  const run = consumer.run(() => fail(), { retry: { when: (error) => error.response.status > 499 } });
  await expect(model.settle(run)).rejects.toMatchObject({
    code: 'HANDLER_FAILED',
    message: expect.stringMatching(/"when" threw.*status.*No\./),
  });
  expect(consumer.position(first).done).toBe(0);
});

test.for([
  ['partition', []],
  ['key', [1, 3]],
  ['none', [1, 2, 3]],
])('a record that waits holds no handler, and keeps its order by %s', async ([orderBy, overtakers]) => {
  const model = new Model(2);
  model.logs[0].append(['a', 'b', 'a', 'c']);
  model.logs[1].append(['a']);
  const consumer = model.consumer();
  const handled = [[], []];
  const handler = async ({ partition, offset }, _signal, { attempt }) =>
    partition === 0 && offset === 0 && attempt === 1 ? fail() : handled[partition].push(offset);
  consumer.run(handler, { orderBy, retry: { minDelayMs: 5_000 } });

  await model.clock.advance(4_000);
  expect(handled).toEqual([overtakers, [0]]);
  expect(consumer.health()).toMatchObject({ ready: true, retrying: 1 });
  expect(consumer.position(first).done).toBe(0);
  await model.until(() => consumer.position(first).done === 4);
  expect(handled[0].indexOf(0)).toBe(overtakers.length);
  expect(consumer.health()).toMatchObject({ retrying: 0, bufferedBytes: 0 });
});

test('each attempt gets the record as it was fetched', async () => {
  const value = { deserialize: (bytes) => [String(bytes)] };
  const { model, consumer } = await joined(1, { stopAt: 'end', value });
  const seen = [];
  const handler = (record, _signal, { attempt }) => {
    seen.push([record.topic, record.value.pop(), record.headers.length]);
    record.topic = 'elsewhere';
    record.headers.push(['added', null]);
    return attempt < 3 && fail();
  };
  await model.settle(consumer.run(handler, { retry: {} }));
  expect(seen).toEqual(range(3).map(() => ['topic', '0', 0]));
});

describeWaits('run', (consumer, handler, options) => consumer.run(handler, options));
describeWaits('runBatches', (consumer, handler, options) =>
  consumer.runBatches(({ records }, ...rest) => handler(records[0], ...rest), { ...options, maxRecords: 1 }),
);

function describeWaits(way, read) {
  async function waiting(options) {
    const { model, consumer } = await joined(3, options);
    const offsets = [];
    const run = read(consumer, ({ offset }) => offsets.push(offset) === 2 && fail(), { retry: TEN_MINUTES });
    await model.until(() => consumer.health().retrying === 1);
    return { model, consumer, run, offsets, since: model.clock.now() };
  }

  test(`${way}: a close ends the wait at once, with the record not done`, async () => {
    const { model, consumer, run, since } = await waiting({ onError: () => expect.unreachable() });
    await model.settle(Promise.all([consumer.close(), run]));
    expect(model.clock.now() - since).toBeLessThan(100);
    expect(model.committed.get(0).offset).toBe(1);
    await model.clock.advance(1_000);
    expect(model.clock.pendingTimers).toBe(0);
  });

  test.for(['revoked', 'lost'])(`${way}: so does a partition that is %s`, async (change) => {
    const { model, consumer, offsets, since } = await waiting();
    await model.settle(Promise.resolve(model.listener[change]([first])));
    expect(model.clock.now() - since).toBeLessThan(100);
    expect(consumer.health()).toMatchObject({ retrying: 0, bufferedBytes: 0 });
    await model.listener.assigned([first]);
    await model.until(() => offsets.at(-1) === 2);
    expect(offsets.slice(-2)).toEqual([1, 2]);
  });

  test(`${way}: and a seek past the record`, async () => {
    const { model, consumer, offsets } = await waiting();
    model.logs[0].append(keys(2));
    consumer.seek({ ...first, offset: 4 });
    await model.until(() => offsets.length === 3, 2_000);
    expect(offsets).toEqual([0, 1, 4]);
  });

  test(`${way}: waiting does not count against maxProcessingMs`, async () => {
    const { model, consumer } = await waiting({ maxProcessingMs: 1_000 });
    await model.clock.advance(5_000);
    expect(consumer.health()).toMatchObject({ state: 'reading', retrying: 1 });
  });

  test(`${way}: a handler that \`stopping\` interrupts is neither skipped nor a failure`, async () => {
    const { model, consumer } = await joined(2, { onError: () => expect.unreachable() });
    let signals = null;
    const run = read(consumer, ({ offset }, signal, { stopping }) => {
      if (offset === 0) return;
      signals = { signal, stopping };
      return new Promise((_, reject) =>
        stopping.addEventListener('abort', () => reject(new Error('Cancelled.'))),
      );
    });
    await model.until(() => signals);
    await model.settle(Promise.all([consumer.close(), run]));
    expect(signals.signal.aborted).toBe(false);
    expect(model.committed.get(0).offset).toBe(1);
  });

  test(`${way}: a record that fails during a close is not given up`, async () => {
    const { model, consumer } = await joined(1, { onError() {} });
    let calls = 0;
    const run = read(consumer, () => sleep(model, 100 * ++calls).then(() => fail('The pool is closed.')));
    await model.until(() => calls === 1);
    await model.settle(Promise.all([consumer.close(), run]));
    expect(model.committed.get(0).offset).toBe(0);
  });

  test(`${way}: a close does not wait for a retry that the rate limit holds back`, async () => {
    const { model, consumer } = await joined(1);
    const run = read(consumer, () => fail(), { rateLimit: { perSecond: 0.01 }, retry: { minDelayMs: 10 } });
    await model.until(() => consumer.health().rateLimited && consumer.health().retrying === 0);
    const since = model.clock.now();
    await model.settle(Promise.all([consumer.close(), run]));
    expect(model.clock.now() - since).toBeLessThan(100);
  });

  test(`${way}: a serde's outage between attempts uses none up`, async () => {
    let calls = 0;
    const away = Object.assign(new Error('Away.'), { retriable: true });
    const value = { deserialize: (bytes) => ([2, 3].includes(++calls) ? Promise.reject(away) : bytes) };
    const { model, consumer } = await joined(1, { stopAt: 'end', value });
    const seen = [];
    const handler = (record, _signal, { attempt }) => seen.push([attempt, record.value[0]++]) === 1 && fail();
    await model.settle(read(consumer, handler, { retry: { attempts: 2 } }));
    expect(seen).toEqual([
      [1, 48],
      [2, 48],
    ]);
  });

  test.for(['returns', 'resolves to'])(
    `${way}: a handler that %s an array of promises is waited for`,
    async (how) => {
      const { model, consumer } = await joined(1);
      const work = () => [sleep(model, 1_000)];
      read(consumer, how === 'returns' ? work : async () => work());
      await model.clock.advance(900);
      expect(consumer.position(first)).toMatchObject({ delivered: 1, done: 0 });
      await model.until(() => consumer.position(first).done === 1);
    },
  );

  test(`${way}: the rate limit spaces records evenly, and saves nothing up`, async () => {
    const { model, consumer } = await joined(0);
    const times = [];
    const reasons = new Set();
    using _waits = onEvent('xkafka:consumer:wait', ({ reason }) => reasons.add(reason));
    read(consumer, () => times.push(model.clock.now()), { concurrency: 8, rateLimit: { perSecond: 10 } });
    await model.clock.advance(5_000);
    model.logs[0].append(keys(21));
    model.appended();
    await model.until(() => times.length === 10);
    expect(consumer.health().rateLimited).toBe(true);
    await model.until(() => times.length === 21);
    expect(times[20] - times[0]).toBeGreaterThanOrEqual(2_000);
    expect(times[20] - times[0]).toBeLessThan(2_020);
    expect([...reasons]).toEqual(['rate-limit']);
  });

  test.for(['sync', 'async'])(
    `${way}: a %s serde's outage is waited out, and holds up no other partition`,
    async (kind) => {
      const model = new Model(2);
      model.logs[0].append(['a', 'down', 'b']);
      model.logs[1].append(['c']);
      let isDown = true;
      const deserialize = (bytes) => {
        if (isDown && String(bytes) === 'down')
          throw Object.assign(new Error('No registry.'), { retriable: true });
        return String(bytes);
      };
      const key = { deserialize: kind === 'sync' ? deserialize : async (bytes) => deserialize(bytes) };
      const consumer = model.consumer({ key, stopAt: 'end', onError: () => expect.unreachable() });
      const seen = [];
      const run = read(consumer, (record) => seen.push(record.key));

      await model.clock.advance(20_000);
      expect(seen.toSorted()).toEqual(['a', 'c']);
      expect(consumer.health()).toMatchObject({
        state: 'degraded',
        delayed: [{ ...first, reason: 'serde' }],
        error: { code: 'DESERIALIZATION_FAILED', retriable: true, offset: 1 },
      });
      expect(model.warnings).toEqual([expect.stringContaining('No registry.')]);
      isDown = false;
      await model.settle(run);
      expect(seen.slice(2)).toEqual(['down', 'b']);
      expect(consumer.health()).toMatchObject({ state: 'reading', delayed: [] });
    },
  );

  test.for([
    [{ retry: { attempts: 0 } }, '"attempts" must be'],
    [{ retry: { retries: 3 } }, 'unknown option "retries"'],
    [{ retry: { minDelayMs: 2, maxDelayMs: 1 } }, 'is above maxDelayMs'],
    [{ retry: 3 }, '"retry" must be an object'],
    [{ rateLimit: { perSecond: Number.NaN } }, '"perSecond" must be'],
    [{ rateLimit: {} }, '"perSecond" is required'],
  ])(`${way} refuses %j`, async ([options, message]) => {
    await expect(read(new Model().consumer(), () => {}, options)).rejects.toThrow(message);
  });
}

test('records that wait for a retry count against the memory budget, and stop the intake', async () => {
  const model = new Model();
  for (const _ of range(100)) model.logs[0].append(keys(10), { size: 1_000 });
  const consumer = model.consumer({ prefetchBytes: 200_000 });
  consumer.run(() => fail(), { orderBy: 'none', concurrency: 4, retry: TEN_MINUTES });
  await model.clock.advance(5_000);
  const { retrying, bufferedBytes } = consumer.health();
  expect(retrying).toBeGreaterThan(10);
  expect(retrying).toBeLessThan(100);
  expect(bufferedBytes).toBeGreaterThan(retrying * 1_000);
  expect(bufferedBytes).toBeLessThan(260_000);
});

test('a handler that fails during a close is given no retry, and its record comes again', async () => {
  const { model, consumer } = await joined(1);
  let calls = 0;
  const run = consumer.run(() => sleep(model, 100 * ++calls).then(fail), { retry: {} });
  await model.until(() => calls === 1);
  await model.settle(Promise.all([consumer.close(), run]));
  expect([calls, model.committed.get(0).offset]).toEqual([1, 0]);
});

test('a seek to an offset of a deleted topic is ignored, though a rewind has taken the record away', async () => {
  const model = new Model();
  model.topic.id = `${'B'.repeat(21)}A`;
  await model.settle(model.refreshMetadata());
  const { consumer } = await joined(30, {}, model);
  const seen = [];
  const run = consumer.run(async (record) => {
    if (seen.push(record.offset) !== 21) return;
    consumer.rewind();
    model.topic.id = `${'C'.repeat(21)}A`;
    model.committed.clear();
    model.logs[0] = new Log();
    model.logs[0].append(keys(25));
    await model.refreshMetadata();
    await sleep(model, 5_000);
    consumer.seek(record);
  });
  await model.until(() => seen.at(-1) === 24);
  expect(seen.slice(21)).toEqual(range(25));
  await model.settle(Promise.all([consumer.close(), run]));
});

test('the first dead letter is logged, and then every power of ten', async () => {
  const recoverer = {
    copiesAmong: () => new Set(),
    prepare: async () => {},
    retryTopicsOf: () => [],
    recover: async () => ({ topic: 'dead', isDeadLetter: true }),
  };
  const { model, consumer } = await joined(120, { stopAt: 'end', recovery: { open: () => recoverer } });
  await model.settle(consumer.run(() => fail()));
  const logged = model.warnings.map((text) => /^Offset (\d+) .*dead-letters list dead"/.exec(text)[1]);
  expect(logged).toEqual(['0', '9', '99']);
});
