// Prints a topic's records, and serves the client's metrics for Prometheus to scrape.
// Usage: prometheus.ts TOPIC GROUP [PORT] [HOST]
import { once } from 'node:events';
import { createServer } from 'node:http';
import { PrometheusExporter } from '@opentelemetry/exporter-prometheus';
import { MeterProvider } from '@opentelemetry/sdk-metrics';
import { Cluster, Consumer, ConsumerGroup, serde } from 'xkafka';
import { instrument } from 'xkafka/otel';

const [topic = 'orders', id = 'printer', port = '9464', host = '127.0.0.1'] = process.argv.slice(2);

// The exporter answers through the program's own server, which can then serve probes and other routes too.
const exporter = new PrometheusExporter({ preventServerStart: true });
instrument({ meterProvider: new MeterProvider({ readers: [exporter] }) });

await using cluster = new Cluster({ brokers: (process.env.KAFKA_BROKERS ?? 'localhost:9092').split(',') });
await using consumer = new Consumer({
  cluster,
  group: new ConsumerGroup({ id }),
  topics: [topic],
  value: serde.string,
});
await using server = createServer((request, response) => {
  if (request.url === '/metrics') exporter.getMetricsRequestHandler(request, response);
  else response.writeHead(404).end();
});
process.once('SIGTERM', () => consumer.close());

await once(server.listen(Number(port), host), 'listening');
console.log(JSON.stringify({ name: 'listening', address: server.address() }));

await consumer.run(({ value }) => console.log(JSON.stringify({ name: 'record', value })));
