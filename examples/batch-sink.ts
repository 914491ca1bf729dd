// Copies a topic into SQLite. A row's key is its record's place, so a batch that comes again after a crash adds nothing.
// Run as many copies as you like, and watch them with `xkafka groups lag GROUP`.
// Usage: batch-sink.ts TOPIC GROUP FILE
import { DatabaseSync } from 'node:sqlite';
import { Cluster, Consumer, ConsumerGroup, serde } from 'xkafka';

const [topic = 'events', id = 'sink', file = 'events.db'] = process.argv.slice(2);

using database = new DatabaseSync(file, { timeout: 10_000 });
database.exec('CREATE TABLE IF NOT EXISTS events (part, offset, time, value, UNIQUE (part, offset, time))');
const insert = database.prepare('INSERT OR IGNORE INTO events VALUES (?, ?, ?, ?)');

await using cluster = new Cluster({ brokers: (process.env.KAFKA_BROKERS ?? 'localhost:9092').split(',') });
const group = new ConsumerGroup({ id, sessionTimeoutMs: 6_000 });
await using consumer = new Consumer({ cluster, group, value: serde.string });
consumer.subscribe([topic]);
process.once('SIGTERM', () => consumer.close());

await consumer.runBatches(
  ({ partition, records }) => {
    database.exec('BEGIN IMMEDIATE');
    for (const { offset, timestamp, value } of records) insert.run(partition, offset, timestamp, value);
    database.exec('COMMIT');
    console.log(JSON.stringify({ name: 'stored', partition, records: records.length }));
  },
  { maxRecords: 1_000, maxWaitMs: 200 },
);
