// Copies a topic through stream.pipeline, in capitals, and commits only what has been written.
// Usage: pipeline.ts FROM TO GROUP
import { Writable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { Cluster, Consumer, ConsumerGroup, type ConsumerRecord, Producer, serde } from 'xkafka';

type Line = ConsumerRecord<Buffer, string>;

const [from = 'lines', to = 'capitals', id = 'capitalizer'] = process.argv.slice(2);

await using cluster = new Cluster({ brokers: (process.env.KAFKA_BROKERS ?? 'localhost:9092').split(',') });
await using producer = new Producer({ cluster });
await using consumer = new Consumer({ cluster, group: new ConsumerGroup({ id }), value: serde.string });

async function* capitalize(lines: AsyncIterable<Line>): AsyncIterable<Line> {
  for await (const line of lines) yield { ...line, value: line.value?.toUpperCase() ?? null };
}

async function store(lines: Line[]): Promise<void> {
  await producer.sendMany(lines.map((line) => ({ ...line, topic: to })));
  for (const line of lines) consumer.done(line);
}

// What arrives during one write makes up the next.
const sink = new Writable({
  objectMode: true,
  highWaterMark: 5_000,
  writev: (chunks, done) => void store(chunks.map(({ chunk }) => chunk)).then(() => done(), done),
});

consumer.subscribe([from]);
// The close ends the stream, and waits for what is on its way to be written.
process.once('SIGTERM', () => consumer.close());
await pipeline(consumer.stream(), capitalize, sink);
