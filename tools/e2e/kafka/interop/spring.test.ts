import { Consumer } from '@x/consumer';
import { ConsumerGroup } from '@x/group-coordinator';
import { Producer } from '@x/producer';
import { DeadLetters, readDeadLetter } from '@x/retry';
import { expect, test } from '@x/testkit/fixtures';
import { Program } from '@x/testkit/fixtures/program';
import { QUICK_JVM, springClasspath } from '@x/tool-kafka';

test('Spring Kafka reads the origin of our dead letter, and we read that of its own', {
  timeout: 300_000,
}, async ({ brokers, cluster, createTopic, groupId, java, own }) => {
  const [topic, to] = await Promise.all([createTopic({ partitions: 3 }), createTopic()]);
  const from = `${topic}.${groupId}.dlt`;
  const producer = own(new Producer({ cluster }));
  await producer.sendMany(
    ['good', 'bad'].map((value) => ({ topic, toPartition: 2, value, timestamp: 1e12 })),
  );
  const group = new ConsumerGroup({ id: groupId });
  const consumer = own(
    new Consumer({ cluster, group, recovery: new DeadLetters({ producer }), stopAt: 'end' }),
  );
  consumer.subscribe([topic]);
  const handler = ({ offset }) => offset === 1 && Promise.reject(new RangeError('No funds.'));
  await consumer.run(handler, { retry: { attempts: 2 } });

  const settings = Object.entries({ brokers, from, to }).map(([name, value]) => `-D${name}=${value}`);
  const spring = own(
    new Program('java', [...QUICK_JVM, ...settings, '-cp', await springClasspath(), 'SpringDeadLetters']),
  );
  const [line] = await spring.succeeded();
  expect(line).toBe(`${topic} 2 1 1000000000000 ${groupId} RangeError "No funds." 2 bad`);

  const [[ours], [theirs]] = await Promise.all([java.dump(from), java.dump(to)]);
  expect(readDeadLetter(theirs)).toMatchObject({
    record: { topic: from, partition: 2, offset: 0, timestamp: ours.timestamp, value: Buffer.from('bad') },
    error: {
      name: 'java.lang.IllegalStateException',
      message: expect.stringContaining('Spring failed too.'),
    },
  });
});
