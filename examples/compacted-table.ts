// Prints the latest value of each key of a compacted topic, and then each change until SIGTERM.
// Usage: compacted-table.ts TOPIC
import { once } from 'node:events';
import { Cluster, serde, topic } from 'xkafka';
import { Table } from 'xkafka/table';

const [name = 'settings'] = process.argv.slice(2);
const settings = topic(name, { key: serde.string, value: serde.string });

await using cluster = new Cluster({ brokers: (process.env.KAFKA_BROKERS ?? 'localhost:9092').split(',') });
await using table = await Table.open({ cluster, topic: settings });

console.log(JSON.stringify({ name: 'loaded', settings: Object.fromEntries(table) }));
table.onChange((change) => console.log(JSON.stringify({ name: 'changed', ...change })));
await once(process, 'SIGTERM');
