// Publishes the events that outbox.shop.ts saves, each at least once and with an id by which readers can tell a repeat.
// A failure ends the program and leaves the rows in the outbox, so it is always safe to start it again.
// Usage: outbox.ts TOPIC FILE
import { setTimeout } from 'node:timers/promises';
import { Cluster, Producer } from 'xkafka';
import { openShop } from './outbox.shop.ts';

type Row = { id: number; key: string; value: string };

const [topic = 'orders', file = 'shop.db'] = process.argv.slice(2);

using database = openShop(file);
const oldest = database.prepare('SELECT id, key, value FROM outbox ORDER BY id LIMIT 500');
const remove = database.prepare('DELETE FROM outbox WHERE id IN (SELECT value FROM json_each(?))');

await using cluster = new Cluster({ brokers: (process.env.KAFKA_BROKERS ?? 'localhost:9092').split(',') });
// If several databases publish to one topic, give each relay a transactionalId of its own.
await using producer = new Producer({ cluster, transactionalId: `outbox-${topic}` });

// This shuts out any earlier relay, and aborts the transaction that it left open.
await producer.ready();

let running = true;
process.once('SIGTERM', () => {
  running = false;
});

while (running) {
  const rows = oldest.all() as Row[];
  if (rows.length === 0) {
    await setTimeout(100);
    continue;
  }
  const records = rows.map(({ id, key, value }) => ({ topic, key, value, headers: { 'event-id': `${id}` } }));
  // A transaction writes all or none, so an event that fails is never overtaken by a later one.
  await producer.transaction((tx) => tx.sendMany(records));
  remove.run(JSON.stringify(rows.map(({ id }) => id)));
  console.log(JSON.stringify({ name: 'published', events: rows.length }));
}
