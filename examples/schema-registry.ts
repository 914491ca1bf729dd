// Writes orders as Avro under the latest schema of the subject TOPIC-value in a schema registry, and reads them back.
// The orders come from standard input, as one JSON array.
// Usage: schema-registry.ts TOPIC [REGISTRY_URL]
import { json } from 'node:stream/consumers';
import { Cluster, Consumer, Producer, topic } from 'xkafka';
import { SchemaRegistry } from 'xkafka/schema-registry';

interface Order {
  id: number;
  item: string;
}

const [name = 'orders', url = 'http://localhost:8081'] = process.argv.slice(2);
await using registry = new SchemaRegistry({ url });
const orders = topic(name, { value: registry.avro<Order>() });
const input = (await json(process.stdin)) as Order[];

await using cluster = new Cluster({ brokers: (process.env.KAFKA_BROKERS ?? 'localhost:9092').split(',') });
await using producer = new Producer({ cluster });
const sends = input.map((order) => producer.send({ topic: orders, key: `${order.id}`, value: order }));
for (const send of await Promise.allSettled(sends))
  if (send.status === 'rejected') console.log(JSON.stringify({ name: 'refused', why: send.reason.message }));

await using consumer = new Consumer({ cluster, topics: [orders], stopAt: 'end' });
for await (const record of consumer) console.log(JSON.stringify({ name: 'read', ...record.value }));
