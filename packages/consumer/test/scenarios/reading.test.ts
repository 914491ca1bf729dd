import { Writable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { ConsumerGroup } from '@x/group-coordinator';
import { Producer } from '@x/producer';
import { serde } from '@x/protocol';
import { describe, expect, range, rejection, uniqueName, until } from '@x/testkit/fixtures';
import { offsetsOf, readAll, ready, take, test, textsOf } from '@x/testkit/fixtures/consumers';

describe.concurrent('reading', () => {
  test('gives plain records, and keeps null and empty apart', async ({
    cluster,
    createTopic,
    consumerWith,
  }) => {
    const topic = await createTopic();
    await using producer = new Producer({ cluster });
    const timestamp = Date.now();
    const headers = [
      ['a', Buffer.from('1')],
      ['a', null],
    ] as const;
    await producer.sendMany([
      { topic, key: 'k', value: '', timestamp, headers },
      { topic, key: null, value: null, timestamp },
    ]);
    const consumer = consumerWith({ stopAt: 'end', value: serde.string });
    consumer.subscribe([topic]);
    expect(await readAll(consumer)).toStrictEqual([
      {
        topic,
        partition: 0,
        offset: 0,
        timestamp,
        key: Buffer.from('k'),
        value: '',
        headers,
        leaderEpoch: 0,
      },
      { topic, partition: 0, offset: 1, timestamp, key: null, value: null, headers: [], leaderEpoch: 0 },
    ]);
  });

  test.for(['none', 'gzip', 'snappy', 'lz4', 'zstd'] as const)(
    'reads every partition in order through a small budget, with compression %s',
    async (compression, { topicOf, consumerWith }) => {
      const topic = await topicOf(20_000, {
        partitions: 5,
        compression,
        text: (index) => String(index).padEnd(100),
      });
      const consumer = consumerWith({ stopAt: 'end', prefetchBytes: 64 * 1024 });
      consumer.subscribe([topic]);
      const records = await readAll(consumer);
      for (const partition of range(5)) {
        const numbers = textsOf(records.filter((record) => record.partition === partition)).map(Number);
        expect(numbers).toEqual(range(4_000).map((index) => index * 5 + partition));
      }
    },
  );

  test('starts within a batch, at either end, or at a time', async ({
    cluster,
    createTopic,
    consumerWith,
  }) => {
    const topic = await createTopic();
    await using producer = new Producer({ cluster });
    const base = Date.now() - 60_000;
    await producer.sendMany(
      range(10).map((index) => ({ topic, value: 'v', timestamp: base + index * 1_000 })),
    );
    const firstFrom = async (offset: number | 'earliest' | 'latest' | Date) => {
      const consumer = consumerWith({ stopAt: 'end' });
      consumer.assign([{ topic, partition: 0, offset }]);
      return (await readAll(consumer))[0]?.offset;
    };
    const starts = [7, 'earliest', 'latest', new Date(base + 3_500), new Date(base + 50_000)] as const;
    expect(await Promise.all(starts.map(firstFrom))).toEqual([7, 0, undefined, 4, undefined]);
  });

  test('stopAt ends at the offsets that it noted at the start', async ({
    createTopic,
    fill,
    consumerWith,
  }) => {
    const topic = await createTopic({ partitions: 3 });
    await fill(topic, 10, { partitions: 2 });
    const consumer = consumerWith({ stopAt: 'end' });
    consumer.pause();
    consumer.subscribe([topic]);
    await ready(consumer);
    await fill(topic, 9, { partitions: 3 });
    consumer.resume();
    expect(await readAll(consumer)).toHaveLength(10);
    expect(consumer.ended).toBe(true);
    expect(await consumer.poll()).toEqual([]);
  });

  test.for([undefined, 'classic', 'consumer'] as const)(
    'stopAt reads a second subscription to its end too (protocol: %s)',
    async (protocol, { requires, topicOf, consumerWith, groupId: id }) => {
      if (protocol === 'consumer') await requires('consumer-protocol');
      const topics = await Promise.all([topicOf(2), topicOf(3)]);
      const consumer = consumerWith({
        stopAt: 'end',
        group: protocol && new ConsumerGroup({ id, protocol }),
      });
      const counts: number[] = [];
      for (const subscription of [topics.slice(0, 1), topics, topics]) {
        consumer.subscribe(subscription);
        counts.push((await readAll(consumer)).length);
      }
      expect(counts).toEqual([2, 3, 0]);
    },
  );

  test('a seek drops what was prefetched', async ({ topicOf, consumerWith }) => {
    const topic = await topicOf(100);
    const consumer = consumerWith();
    consumer.subscribe([topic]);
    consumer.seek({ topic, partition: 0, offset: 40 });
    expect(offsetsOf(await take(consumer, 2))).toEqual([40, 41]);
    consumer.seek({ topic, partition: 0, offset: 90 });
    expect(offsetsOf(await take(consumer, 2))).toEqual([90, 91]);
    consumer.seek({ topic, partition: 0, offset: 'earliest' });
    expect(offsetsOf(await take(consumer, 100))).toEqual(range(100));
    expect(() => consumer.seek({ topic, partition: 1, offset: 0 })).toThrow(/does not own/);
  });

  test('a pause loses none of the prefetched records', async ({ topicOf, consumerWith }) => {
    const topic = await topicOf(500);
    const consumer = consumerWith();
    consumer.subscribe([topic]);
    const first = await take(consumer, 20);
    consumer.pause([topic]);
    expect(await consumer.poll({ timeoutMs: 50 })).toEqual([]);
    expect(await consumer.lag()).toEqual([{ topic, partition: 0, offset: 20, endOffset: 500, lag: 480 }]);
    consumer.resume([{ topic, partition: 0 }]);
    expect(offsetsOf([...first, ...(await take(consumer, 480))])).toEqual(range(500));
  });

  test('assign replaces the partitions, also with ones that are leaving', async ({
    topicOf,
    consumerWith,
  }) => {
    const topic = await topicOf(20, { partitions: 2 });
    const consumer = consumerWith();
    consumer.assign([{ topic, partition: 0 }]);
    await take(consumer, 3);
    consumer.assign([{ topic, partition: 1 }]);
    expect(textsOf(await take(consumer, 2))).toEqual(['1', '3']);
    consumer.assign([]);
    consumer.assign([{ topic, partition: 1, offset: 9 }]);
    expect(textsOf(await take(consumer, 1))).toEqual(['19']);
    expect(consumer.assignment()).toEqual([{ topic, partition: 1 }]);
  });

  test.for([false, true])(
    'partitions and topics that appear later start at their beginning, even from latest (group: %s)',
    async (inGroup, { admin, createTopic, fill, consumerWith, group }) => {
      const prefix = uniqueName('late');
      const topic = await createTopic({ name: `${prefix}-a`, partitions: 2 });
      await fill(topic, 2, { partitions: 2, text: () => 'old' });
      const consumer = consumerWith({ startFrom: 'latest', group: inGroup ? group() : undefined });
      consumer.subscribe([new RegExp(`^${prefix}`, 'g')]);
      await ready(consumer);
      await admin.createPartitions([{ name: topic, partitions: 4 }]);
      const other = await createTopic({ name: `${prefix}-b` });
      await Promise.all([fill(topic, 4, { partitions: 4 }), fill(other, 1, { text: () => 'other' })]);
      expect(textsOf(await take(consumer, 5)).sort()).toEqual(['0', '1', '2', '3', 'other']);
    },
  );

  test('a subscription waits for its topic, with a warning', async ({
    createTopic,
    fill,
    consumerWith,
    warnings,
  }) => {
    const name = uniqueName('later');
    const consumer = consumerWith({ startFrom: 'latest' });
    consumer.subscribe([name]);
    await until(() => warnings.some((text) => text.includes(`"${name}" does not exist`)));
    await fill(await createTopic({ name }), 3);
    expect(offsetsOf(await take(consumer, 3))).toEqual([0, 1, 2]);
  });

  test('a missing topic or partition, or an illegal name, is an error', async ({
    createTopic,
    consumerWith,
  }) => {
    const topic = await createTopic();
    const [assigned, finite, illegal] = [consumerWith(), consumerWith({ stopAt: 'end' }), consumerWith()];
    assigned.assign([{ topic, partition: 3 }]);
    finite.subscribe([`${topic}-misspelt`]);
    illegal.subscribe(['no spaces']);
    const errors = await Promise.all([assigned, finite, illegal].map((each) => rejection(readAll(each))));
    expect(errors).toMatchObject([
      { code: 'UNKNOWN_TOPIC_OR_PARTITION', message: expect.stringContaining('no partition 3') },
      { code: 'UNKNOWN_TOPIC_OR_PARTITION', message: expect.stringContaining('-misspelt" does not exist') },
      { code: 'INVALID_TOPIC_EXCEPTION', topic: 'no spaces' },
    ]);
  });

  test('a closed port is an error that names the address', async ({ connect, consumerWith }) => {
    const consumer = consumerWith({ cluster: connect({ brokers: ['127.0.0.1:1'] }) });
    consumer.subscribe(['any']);
    const error = await rejection(consumer.run(() => {}));
    expect(error).toMatchObject({
      code: 'CLUSTER_UNREACHABLE',
      message: expect.stringContaining('127.0.0.1:1'),
    });
  });

  test('feeds a pipeline, and stops when that fails', async ({ topicOf, consumerWith }) => {
    const topic = await topicOf(100);
    const consumer = consumerWith({ stopAt: 'end' });
    consumer.subscribe([topic]);
    const seen: number[] = [];
    const sink = (failAt: number) =>
      new Writable({
        objectMode: true,
        write({ offset }, _, done) {
          if (offset !== failAt) seen.push(offset);
          setImmediate(done, offset === failAt ? new Error('disk full') : null);
        },
      });
    await expect(pipeline(consumer, sink(50))).rejects.toThrow('disk full');
    consumer.seek({ topic, partition: 0, offset: 50 });
    await pipeline(consumer, sink(-1));
    expect(seen).toEqual(range(100));
  });

  test('refuses a second reader, and an aborted poll takes nothing', async ({
    createTopic,
    fill,
    consumerWith,
  }) => {
    const topic = await createTopic();
    const consumer = consumerWith();
    await expect(consumer.poll()).rejects.toThrow(/subscribe or assign/);
    consumer.subscribe([topic]);
    const controller = new AbortController();
    const polling = rejection(consumer.poll({ signal: controller.signal, timeoutMs: 60_000 }));
    await expect(consumer.poll()).rejects.toMatchObject({ code: 'INVALID_STATE' });
    await expect(consumer.run(() => {})).rejects.toMatchObject({ code: 'INVALID_STATE' });
    controller.abort();
    expect(await polling).toMatchObject({ code: 'ABORTED' });
    await fill(topic, 1);
    expect(offsetsOf(await take(consumer, 1))).toEqual([0]);
  });
});
