import { Admin } from '@x/admin';
import { Consumer } from '@x/consumer';
import { Kafka, logLevel } from '@x/kafkajs';
import { Cluster } from '@x/net';
import { Producer } from '@x/producer';
import { serde } from '@x/protocol';
import { range } from '@x/testkit/fixtures';
import { type KafkaCluster, startKafka } from '@x/tool-kafka';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';

const FORMATS = { v0: '0.9.0', v1: '0.10.2' };
let kafka: KafkaCluster;
let cluster: Cluster;

beforeAll(async () => {
  // From protocol version 3.0 on, a broker ignores message.format.version.
  kafka = await startKafka({ zookeeper: true, properties: { 'inter.broker.protocol.version': '2.8' } });
  cluster = new Cluster({ brokers: kafka.brokers });
  const topics = Object.entries(FORMATS).flatMap(([name, version]) =>
    ['native', 'adapter'].map((user) => ({
      name: `${name}-${user}`,
      configs: { 'message.format.version': version },
    })),
  );
  await new Admin({ cluster }).createTopics([...topics, { name: 'v2' }]);
});

afterAll(async () => {
  await cluster?.close();
  await kafka?.close();
});

async function readAll(topic, from = 0) {
  await using consumer = new Consumer({ cluster, stopAt: 'end', value: serde.string });
  consumer.assign([{ topic, partition: 0 }]);
  consumer.seek({ topic, partition: 0, offset: from });
  return await Array.fromAsync(consumer);
}

describe.each(Object.keys(FORMATS))('a topic in format %s', (format) => {
  test('tells an idempotent producer which option to change', async () => {
    await using producer = new Producer({ cluster });
    await expect(producer.send({ topic: `${format}-native`, value: 'refused' })).rejects.toMatchObject({
      code: 'UNSUPPORTED_FOR_MESSAGE_FORMAT',
      outcome: 'not-written',
      message: expect.stringContaining('idempotent: false'),
    });
  });

  test('is read under every compression, also from the middle of a wrapper', async () => {
    const topic = `${format}-native`;
    for (const [round, compression] of ['none', 'gzip', 'snappy', 'lz4'].entries()) {
      await using producer = new Producer({
        cluster,
        compression,
        idempotent: 'where-supported',
        batchBytes: 300,
      });
      await producer.sendMany(range(50).map((n) => ({ topic, value: `${round * 50 + n}`, timestamp: 1000 })));
    }
    const timestamp = format === 'v0' ? -1 : 1000;
    const expected = range(200).map((offset) => ({ offset, value: `${offset}`, timestamp }));
    expect(await readAll(topic)).toMatchObject(expected);
    expect(await readAll(topic, 153)).toMatchObject(expected.slice(153));
  });

  test("takes the adapter's sends by default, once and in order, beside a newer topic", async () => {
    const topic = `${format}-adapter`;
    const before = (await readAll('v2')).length;
    const producer = new Kafka({ brokers: kafka.brokers, logLevel: logLevel.NOTHING }).producer();
    await producer.connect();
    const send = (n) =>
      producer.sendBatch({
        topicMessages: [topic, 'v2'].map((topic) => ({ topic, messages: [{ value: `${n}` }] })),
      });
    await Promise.all(range(20).map(send));
    await send(20);
    await producer.disconnect();
    const expected = range(21).map((n) => ({ value: `${n}` }));
    expect(await readAll(topic)).toMatchObject(expected);
    expect(await readAll('v2', before)).toMatchObject(expected);
  });
});
