// Counts a topic's records by key and serves the counts, with a readiness probe and a clean stop on SIGTERM.
// Usage: http-service.ts TOPIC GROUP PORT
import { once } from 'node:events';
import { createServer } from 'node:http';
import { Cluster, Consumer, ConsumerGroup, serde } from 'xkafka';

const [topic = 'visits', id = 'counter', port = '8080'] = process.argv.slice(2);
const counts = new Map<string | null, number>();

await using cluster = new Cluster({ brokers: (process.env.KAFKA_BROKERS ?? 'localhost:9092').split(',') });
await using consumer = new Consumer({ cluster, group: new ConsumerGroup({ id }), key: serde.string });
await using server = createServer((request, response) => {
  const { ready, state } = consumer.health();
  if (request.url === '/ready') response.writeHead(ready ? 200 : 503).end(state);
  else response.end(JSON.stringify(Object.fromEntries(counts)));
});

// The close lets the handler finish, commits and leaves the group; after 20 s it stops waiting.
process.once('SIGTERM', () => consumer.close({ signal: AbortSignal.timeout(20_000) }));

await once(server.listen(Number(port), '127.0.0.1'), 'listening');
console.log(JSON.stringify({ name: 'listening', address: server.address() }));

consumer.subscribe([topic]);
await consumer.run(({ key }) => counts.set(key, (counts.get(key) ?? 0) + 1));
