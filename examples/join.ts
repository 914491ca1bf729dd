// Joins a stream of Avro orders to a table of users, each order exactly once, however often an instance is killed.
// It reads the topics SHOP.orders and SHOP.users. It writes SHOP.invoices, and SHOP.unmatched for orders with no user.
// Usage: join.ts SHOP INSTANCE [REGISTRY_URL], where each running instance has a name of its own.
import { Cluster, Consumer, ConsumerGroup, KafkaError, Producer, serde, topic } from 'xkafka';
import { SchemaRegistry } from 'xkafka/schema-registry';
import { Table } from 'xkafka/table';

interface Order {
  id: bigint;
  user: string;
  cents: number;
}

const [shop = 'shop', instance = '1', url = 'http://localhost:8081'] = process.argv.slice(2);
const name = `${shop}-join-${instance}`;

await using registry = new SchemaRegistry({ url });
const order = registry.avro<Order>(undefined, { longs: 'bigint' });
const orders = topic(`${shop}.orders`, { key: serde.string, value: order });
const unmatched = topic(`${shop}.unmatched`, { key: serde.string, value: order });
const users = topic(`${shop}.users`, { key: serde.string, value: serde.json<{ email: string }>() });
const invoices = topic(`${shop}.invoices`, {
  key: serde.string,
  value: serde.json<Order & { email: string }>(),
});

await using cluster = new Cluster({ brokers: (process.env.KAFKA_BROKERS ?? 'localhost:9092').split(',') });
await using table = await Table.open({ cluster, topic: users });
await using producer = new Producer({ cluster, transactionalId: name });
// Aborts what this instance left open when it died. Until then the group would not say where to resume.
await producer.ready();
await using consumer = new Consumer({
  cluster,
  // A restart under the same instance id gets its partitions back without waiting for its old session to end.
  group: new ConsumerGroup({ id: `${shop}-join`, instanceId: name }),
  topics: [orders],
  autoCommit: false,
});

let running = true;
process.once('SIGTERM', () => {
  running = false;
});

while (running) {
  const records = await consumer.poll({ maxRecords: 200, timeoutMs: 500 });
  if (records.length === 0) continue;
  // A user who signed up just before ordering may not have reached the table yet.
  if (records.some(({ value }) => value && !table.has(value.user))) await table.caughtUp();
  try {
    await producer.transaction(
      (tx) => {
        for (const { key, value } of records) {
          if (value === null) continue;
          const user = table.get(value.user);
          if (user) tx.send({ topic: invoices, key, value: { ...value, email: user.email } });
          else tx.send({ topic: unmatched, key, value });
        }
      },
      { consumer },
    );
    console.log(JSON.stringify({ name: 'committed', records: records.length }));
  } catch (error) {
    // After an abort the consumer has gone back, and after an unknown outcome it asks the group where it is.
    if (!(error instanceof KafkaError && (error.retriable || error.code === 'COMMIT_OUTCOME_UNKNOWN')))
      throw error;
    console.error(error.message);
  }
}
