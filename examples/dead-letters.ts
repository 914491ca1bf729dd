// Works through jobs in parallel and tries each three times. Those that fail, or are not JSON, become dead letters.
// Usage: dead-letters.ts TOPIC DEAD_LETTER_TOPIC GROUP
import { Cluster, Consumer, ConsumerGroup, Producer, serde } from 'xkafka';
import { DeadLetters } from 'xkafka/retry';

const [topic = 'jobs', deadLetters = 'jobs.dead', id = 'worker'] = process.argv.slice(2);

await using cluster = new Cluster({ brokers: (process.env.KAFKA_BROKERS ?? 'localhost:9092').split(',') });
await using producer = new Producer({ cluster });
await using consumer = new Consumer({
  cluster,
  group: new ConsumerGroup({ id }),
  // `failures` is how many attempts fail. It stands for a service that is sometimes down.
  value: serde.json<{ id: number; failures: number }>(),
  recovery: new DeadLetters({ producer, deadLetterTopic: () => deadLetters }),
});
consumer.subscribe([topic]);
process.once('SIGTERM', () => consumer.close());

await consumer.run(
  ({ value: job }, _signal, { attempt }) => {
    if (job && attempt <= job.failures) throw new Error(`Job ${job.id} failed.`);
    console.log(JSON.stringify({ name: 'done', id: job?.id, attempt }));
  },
  { concurrency: 16, orderBy: 'key', retry: { attempts: 3 } },
);
