// Copies a topic to another in upper case, each record exactly once, however often an instance is killed.
// Usage: exactly-once.ts INPUT OUTPUT GROUP INSTANCE, where each running instance has a name of its own.
import { Cluster, Consumer, ConsumerGroup, KafkaError, Producer, serde } from 'xkafka';

const [input = 'words', output = 'shouts', group = 'shouter', instance = '1'] = process.argv.slice(2);
const name = `${group}-${instance}`;

await using cluster = new Cluster({ brokers: (process.env.KAFKA_BROKERS ?? 'localhost:9092').split(',') });
await using producer = new Producer({ cluster, transactionalId: name });
await using consumer = new Consumer({
  cluster,
  // A restart under the same instance id gets its partitions back without waiting for its old session to end.
  group: new ConsumerGroup({ id: group, instanceId: name }),
  value: serde.string,
  autoCommit: false,
});

// Aborts what this instance left open when it died. Until then the group would not say where to resume.
await producer.ready();
consumer.subscribe([input]);

let running = true;
process.once('SIGTERM', () => {
  running = false;
});

while (running) {
  const records = await consumer.poll({ maxRecords: 500, timeoutMs: 500 });
  if (records.length === 0) continue;
  const shouts = records.map(({ key, value }) => ({
    topic: output,
    key,
    value: value?.toUpperCase() ?? null,
  }));
  try {
    await producer.transaction((tx) => tx.sendMany(shouts), { consumer });
    console.log(JSON.stringify({ name: 'committed', records: records.length }));
  } catch (error) {
    // After an abort the consumer has gone back, and after an unknown outcome it asks the group where it is.
    if (!(error instanceof KafkaError && (error.retriable || error.code === 'COMMIT_OUTCOME_UNKNOWN')))
      throw error;
    console.error(error.message);
  }
}
