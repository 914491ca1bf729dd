import { randomBytes } from 'node:crypto';
import { Producer } from '@x/producer';
import { serde } from '@x/protocol';
import { Produce } from '@x/protocol/messages';
import { describe, eventually, expect, range, rejection, test, uniqueName, until } from '@x/testkit/fixtures';
import { readBack, valuesIn } from '@x/testkit/fixtures/read-back';

describe.concurrent('a producer', () => {
  test('reports where each record is, and keeps what was given', async ({ cluster, createTopic, own }) => {
    const topic = await createTopic({ partitions: 3 });
    const producer = own(new Producer({ cluster, key: serde.string, value: serde.json<{ id: number }>() }));
    const timestamp = Date.now() - 1_000;
    const headers = { trace: 'abc', none: null, skipped: undefined };
    const results = await Promise.all(
      range(30).map((id) =>
        producer.send({ topic, key: `k${id}`, value: { id }, headers, timestamp: timestamp - id }),
      ),
    );
    const stored = await readBack(cluster, topic);
    expect(stored).toHaveLength(30);
    for (const [id, { partition, offset }] of results.entries())
      expect(stored).toContainEqual({
        topic,
        partition,
        offset,
        timestamp: timestamp - id,
        key: Buffer.from(`k${id}`),
        value: Buffer.from(`{"id":${id}}`),
        headers: [
          ['trace', Buffer.from('abc')],
          ['none', null],
        ],
        leaderEpoch: 0,
      });
  });

  test('lets the caller reuse its buffers at once, before and after it has metadata', async ({
    cluster,
    createTopic,
    own,
  }) => {
    const topic = await createTopic();
    const producer = own(new Producer({ cluster }));
    const reused = Buffer.alloc(1);
    const send = (byte: number) =>
      producer.send({ topic, key: reused.fill(byte), value: reused, headers: [['h', reused]] });
    await Promise.all([1, 2].map(send));
    await Promise.all([3, 4].map(send));
    const stored = await readBack(cluster, topic);
    expect(
      stored.map(({ key, value, headers }) => `${key?.[0]}${value?.[0]}${headers[0]?.[1]?.[0]}`),
    ).toEqual(['111', '222', '333', '444']);
  });

  test('forwards a consumed record, ignoring its old place', async ({ cluster, createTopic, own }) => {
    const [from, topic] = await Promise.all([createTopic({ partitions: 2 }), createTopic()]);
    const producer = own(new Producer({ cluster }));
    await producer.send({
      topic: from,
      toPartition: 1,
      key: 'k',
      value: null,
      headers: [
        ['a', '1'],
        ['a', ''],
      ],
    });
    const [record] = await readBack(cluster, from);
    await producer.send({ ...record, topic });
    expect(await readBack(cluster, topic)).toEqual([{ ...record, topic, partition: 0 }]);
  });

  test.for([0, 1] as const)('writes in order under acks %i', async (acks, { cluster, createTopic, own }) => {
    const topic = await createTopic();
    const producer = own(new Producer({ cluster, acks, batchBytes: 200 }));
    const results = await Promise.all(range(200).map((index) => producer.send({ topic, value: `${index}` })));
    expect(results.map(({ offset }) => offset)).toEqual(range(200).map((index) => (acks === 0 ? -1 : index)));
    await eventually(async () => expect(await valuesIn(cluster, topic)).toEqual(range(200).map(String)));
  });

  test.for(['gzip', 'snappy', 'lz4', 'zstd'] as const)(
    'keeps large %s batches in order',
    async (compression, { cluster, createTopic, own }) => {
      const topic = await createTopic();
      const values = range(3_000).map((index) => `${index}`.padEnd(400, '.'));
      const { partitions } = await own(new Producer({ cluster, compression })).sendMany(
        values.map((value) => ({ topic, value })),
      );
      expect(partitions).toMatchObject([{ baseOffset: 0, lastOffset: 2_999, logStartOffset: 0 }]);
      expect(await valuesIn(cluster, topic)).toEqual(values);
    },
  );

  test("reports the broker's time for a topic that uses it", async ({ cluster, createTopic, own }) => {
    const topic = await createTopic({ configs: { 'message.timestamp.type': 'LogAppendTime' } });
    const { logAppendTime } = await own(new Producer({ cluster })).send({ topic, value: 'a', timestamp: 5 });
    expect(logAppendTime).toBeGreaterThan(5);
    expect(await readBack(cluster, topic)).toMatchObject([{ timestamp: logAppendTime }]);
  });

  test("takes the user's partitioner, and tells of a topic's partitions", async ({
    cluster,
    createTopic,
    own,
  }) => {
    const topic = await createTopic({ partitions: 4 });
    const producer = own(
      new Producer({ cluster, partitioner: ({ key, partitions }) => Number(key) % partitions.length }),
    );
    expect((await producer.partitionsFor(topic)).map(({ partition }) => partition)).toEqual(range(4));
    const results = await Promise.all(['1', '6', '7'].map((key) => producer.send({ topic, key, value: '' })));
    expect(results.map(({ partition }) => partition)).toEqual([1, 2, 3]);
  });

  test('fails the records of a missing topic, and holds up no other', async ({
    cluster,
    createTopic,
    own,
  }) => {
    const [topic, missing] = [await createTopic(), uniqueName('missing')];
    const producer = own(new Producer({ cluster, missingTopicWaitMs: 200 }));
    const [error, lookUp, written] = await Promise.all([
      rejection(producer.send({ topic: missing, value: 'a' })),
      rejection(producer.partitionsFor(missing)),
      producer.send({ topic, value: 'b' }),
    ]);
    expect(error).toMatchObject({
      code: 'UNKNOWN_TOPIC_OR_PARTITION',
      outcome: 'not-written',
      message: expect.stringContaining(missing),
    });
    expect([lookUp.code, written.offset]).toEqual(['UNKNOWN_TOPIC_OR_PARTITION', 0]);
  });

  test('waits for a topic and for partitions that are being created', async ({
    cluster,
    admin,
    createTopic,
    own,
  }) => {
    const topic = uniqueName('late');
    const producer = own(new Producer({ cluster, missingTopicWaitMs: 60_000 }));
    const sends = [
      producer.send({ topic, value: 'a', toPartition: 0 }),
      producer.send({ topic, value: 'b', toPartition: 2 }),
    ];
    await createTopic({ name: topic });
    await sends[0];
    await admin.createPartitions([{ name: topic, partitions: 3 }]);
    expect(await sends[1]).toMatchObject({ partition: 2, offset: 0 });
  });

  test('goes on when its topic is deleted and made again', async ({
    cluster,
    connect,
    admin,
    createTopic,
    own,
  }) => {
    const topic = await createTopic();
    const producer = own(new Producer({ cluster, batchBytes: 100 }));
    await producer.sendMany(range(20).map(() => ({ topic, value: 'old' })));
    await admin.deleteTopics([topic]);
    await until(() => admin.createTopics([{ name: topic, partitions: 1, replicationFactor: 1 }]));
    await producer.sendMany(range(50).map((index) => ({ topic, value: `${index}` })));
    expect(await valuesIn(connect(), topic)).toEqual(range(50).map(String));
  });

  test('fails its records when the topic is deleted', async ({ cluster, admin, createTopic, own }) => {
    const topic = await createTopic();
    const producer = own(new Producer({ cluster, missingTopicWaitMs: 200 }));
    await producer.send({ topic, value: 'a' });
    await admin.deleteTopics([topic]);
    expect(await rejection(producer.send({ topic, value: 'b' }))).toMatchObject({
      code: 'UNKNOWN_TOPIC_OR_PARTITION',
    });
  });

  test('splits batches that are too large, and fails only the record that is', async ({
    cluster,
    createTopic,
    own,
  }) => {
    const topic = await createTopic({ configs: { 'max.message.bytes': '2000' } });
    const producer = own(new Producer({ cluster }));
    const values = range(100).map((index) => randomBytes(index === 37 ? 1_500 : 50).toString('hex'));
    const results = await Promise.allSettled(values.map((value) => producer.send({ topic, value })));
    expect(results.filter(({ status }) => status === 'rejected')).toEqual([results[37]]);
    expect(results[37]).toMatchObject({
      reason: { code: 'MESSAGE_TOO_LARGE', outcome: 'not-written', topic, partition: 0 },
    });
    expect(await valuesIn(cluster, topic)).toEqual(values.toSpliced(37, 1));
  });

  test('addresses a topic by its id where the broker can', async ({
    connect,
    createTopic,
    own,
    proxy,
    requires,
  }) => {
    await requires(Produce, 13);
    const topic = await createTopic();
    const seen = proxy.watch(Produce);
    await own(new Producer({ cluster: connect({ dial: proxy.dial }) })).send({ topic, value: 'a' });
    expect(seen.requests[0]?.version).toBe(13);
  });
});

test('a record dated before 1970, in ms or in ns, can be forwarded', async ({
  cluster,
  createTopic,
  own,
}) => {
  const configs = { 'retention.ms': '-1' };
  const [source, copy] = [await createTopic({ configs }), await createTopic({ configs })];
  const producer = own(new Producer({ cluster }));
  const timestamps = [-157_766_400_000, 1_700_000_000_001, -1.7e18, -1];
  await producer.sendMany(timestamps.map((timestamp) => ({ topic: source, value: '', timestamp })));
  await producer.sendMany((await readBack(cluster, source)).map((record) => ({ ...record, topic: copy })));
  expect((await readBack(cluster, copy)).map(({ timestamp }) => timestamp)).toEqual(timestamps);
});

test('keys are placed again when their topic is made again with fewer partitions', async ({
  admin,
  cluster,
  createTopic,
  own,
}) => {
  const topic = await createTopic({ partitions: 6 });
  const producer = own(new Producer({ cluster }));
  const records = range(60).map((index) => ({ topic, key: `k${index}`, value: `${index}` }));
  await producer.sendMany(records);
  await admin.deleteTopics([topic]);
  await admin.createTopics([{ name: topic, partitions: 2 }]);
  await Promise.all(records.map((record) => producer.send(record)));
  expect((await valuesIn(cluster, topic)).map(Number).sort((a, b) => a - b)).toEqual(range(60));
});
