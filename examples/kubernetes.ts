// Posts each record to a URL at least once, with Kubernetes' liveness and readiness probes and a clean stop on SIGTERM.
// Usage: kubernetes.ts TOPIC GROUP URL [PORT] [MAX_PROCESSING_MS]
import { once } from 'node:events';
import { createServer } from 'node:http';
import { Cluster, Consumer, ConsumerGroup, serde } from 'xkafka';

const [topic = 'orders', id = 'notifier', url = 'http://localhost:3000', port = '8080', limit = '60000'] =
  process.argv.slice(2);

await using cluster = new Cluster({ brokers: (process.env.KAFKA_BROKERS ?? 'localhost:9092').split(',') });
await using consumer = new Consumer({
  cluster,
  group: new ConsumerGroup({ id }),
  topics: [topic],
  value: serde.string,
  maxProcessingMs: Number(limit),
});

await using probes = createServer((request, response) => {
  const { ready, state } = consumer.health();
  if (request.url === '/ready') response.statusCode = ready ? 200 : 503;
  // An outage of Kafka must not fail this probe, or Kubernetes would restart every pod for nothing.
  else if (request.url === '/live') response.statusCode = state === 'stuck' ? 503 : 200;
  else response.statusCode = 404;
  response.end(state);
});

// By default Kubernetes kills the pod 30 s after SIGTERM, so the close stops waiting for handlers before then.
process.once('SIGTERM', () => consumer.close({ signal: AbortSignal.timeout(25_000) }));

await once(probes.listen(Number(port), process.env.POD_IP ?? '127.0.0.1'), 'listening');
console.log(JSON.stringify({ name: 'listening', address: probes.address() }));

// If a record fails five times, the program exits without committing it, and Kubernetes starts it again.
await consumer.run(
  async ({ value }) => {
    const response = await fetch(url, { method: 'POST', body: value });
    await response.body?.cancel();
    if (!response.ok) throw new Error(`The POST was answered with status ${response.status}.`);
  },
  { retry: { attempts: 5 } },
);
