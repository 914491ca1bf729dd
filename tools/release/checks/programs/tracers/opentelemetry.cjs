const { KafkaJsInstrumentation } = require('@opentelemetry/instrumentation-kafkajs');
const {
  InMemorySpanExporter,
  NodeTracerProvider,
  SimpleSpanProcessor,
} = require('@opentelemetry/sdk-trace-node');

// A provider that is made by hand detects no resources and exports nowhere.
const exporter = new InMemorySpanExporter();
const provider = new NodeTracerProvider({ spanProcessors: [new SimpleSpanProcessor(exporter)] });
provider.register();
new KafkaJsInstrumentation().setTracerProvider(provider);

const within = (name, work) =>
  provider.getTracer('shop').startActiveSpan(name, (span) => work().finally(() => span.end()));

require('./traffic.cjs')(require('kafkajs'), within).then(async () => {
  await provider.forceFlush();
  const spans = exporter.getFinishedSpans().map((span) => ({
    id: span.spanContext().spanId,
    parent: span.parentSpanContext?.spanId,
    links: span.links.map(({ context }) => context.spanId),
    name: span.name,
    facts: { ...span.attributes, kind: span.kind, status: span.status.code },
  }));
  await fetch(`${process.env.COLLECTOR}/spans`, { method: 'POST', body: JSON.stringify(spans) });
});
