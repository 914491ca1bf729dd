import { ShareGroup } from '@x/group-coordinator';
import { serde } from '@x/protocol';
import { DeadLetters, readDeadLetter } from '@x/retry';
import { ShareConsumer } from '@x/share-consumer';
import { range, until } from '@x/testkit';
import { describe, expect } from 'vitest';
import { test as base, fail } from './support.ts';

const test = base.extend({
  worker: async ({ connect, own, groupId, topic, requires }, use) => {
    await requires('share-groups');
    await use((options) => {
      const group = new ShareGroup({ id: groupId });
      const consumer = own(new ShareConsumer({ cluster: connect(), group, fetchMaxWaitMs: 50, ...options }));
      consumer.subscribe([topic]);
      return consumer;
    });
  },
});

describe.concurrent('a share consumer', () => {
  test('retries within one delivery, waits out a serde, and dead-letters what fails', async ({
    topic,
    groupId,
    producer,
    worker,
    read,
  }) => {
    await producer.sendMany(
      ['"flaky"', '"poison"', '{', '"away"'].map((value) => ({ topic, toPartition: 0, value })),
    );
    let outages = 2;
    const deserialize = (bytes, context) => {
      if (bytes.includes('away') && outages-- > 0)
        throw Object.assign(new Error('Away.'), { retriable: true });
      return serde.json().deserialize(bytes, context);
    };
    const told = [];
    const onError = (_error, { offset }, context) => told.push({ offset, ...context });
    const consumer = worker({ recovery: new DeadLetters({ producer }), value: { deserialize }, onError });
    const handled = [];
    const handler = ({ value, deliveryCount }, _signal, { attempt }) =>
      value === 'poison' || (value === 'flaky' && attempt < 3)
        ? fail()
        : handled.push(`${value} ${deliveryCount} ${attempt}`);
    const run = consumer.run(handler, { retry: { attempts: 3, minDelayMs: 10 } });
    await until(() => handled.length === 2 && consumer.health().failures.deadLettered === 2);
    expect(consumer.health()).toMatchObject({ ready: true, retrying: 0, failures: { retried: 4 } });
    await Promise.all([consumer.close(), run]);

    expect(handled.toSorted()).toEqual(['away 1 1', 'flaky 1 3']);
    expect(told.toSorted((a, b) => a.offset - b.offset)).toEqual([
      { offset: 1, phase: 'handle', attempts: 3 },
      { offset: 2, phase: 'deserialize', attempts: 1 },
    ]);
    const letters = (await read(`${topic}.${groupId}.dlt`)).map(readDeadLetter);
    expect(letters.map(({ record }) => `${record.offset} ${record.value}`).toSorted()).toEqual([
      '1 "poison"',
      '2 {',
    ]);
  });

  test('dead-letters a record that is released on its last delivery', async ({
    topic,
    groupId,
    producer,
    worker,
    read,
  }) => {
    await producer.send({ topic, value: 'v' });
    const consumer = worker({ recovery: new DeadLetters({ producer }), maxReleaseDelayMs: 0 });
    const run = consumer.run((record) => consumer.release(record));
    await until(() => consumer.health().failures.deadLettered === 1);
    await Promise.all([consumer.close(), run]);
    expect((await read(`${topic}.${groupId}.dlt`)).map(readDeadLetter)).toMatchObject([
      {
        record: { topic, value: Buffer.from('v') },
        error: { message: expect.stringContaining('drops these records') },
      },
    ]);
  });

  test('closes at once while a retry is pending, and the record comes again', async ({
    topic,
    producer,
    worker,
  }) => {
    await producer.sendMany(['waits', 'stops'].map((value) => ({ topic, toPartition: 0, value })));
    const first = worker({ onError: () => expect.unreachable() });
    let isAtWork = false;
    const handler = ({ offset }, _signal, { stopping }) => {
      isAtWork ||= offset === 1;
      return offset === 0 ? fail() : new Promise((_, reject) => stopping.addEventListener('abort', reject));
    };
    const run = first.run(handler, { retry: { minDelayMs: 600_000 } });
    await until(() => first.health().retrying === 1 && isAtWork);
    await Promise.all([first.close(), run]);

    const second = worker();
    const again = [];
    const rerun = second.run(({ offset }) => again.push(offset));
    await until(() => again.length === 2);
    await Promise.all([second.close(), rerun]);
    expect(again.toSorted()).toEqual([0, 1]);
  });

  test('keeps to its rate limit', async ({ topic, producer, worker }) => {
    await producer.sendMany(range(11).map(() => ({ topic, value: 'v' })));
    const consumer = worker();
    const times = [];
    const run = consumer.run(() => times.push(performance.now()), {
      concurrency: 8,
      rateLimit: { perSecond: 20 },
    });
    await until(() => times.length === 11);
    await Promise.all([consumer.close(), run]);
    expect(times[10] - times[0]).toBeGreaterThan(400);
  });
});
