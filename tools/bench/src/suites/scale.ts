import { randomUUID } from 'node:crypto';
import { fileURLToPath } from 'node:url';
import { Admin } from '@x/admin';
import { Cluster } from '@x/net';
import { runChild } from '../child.ts';
import type { Contender, Kafka, Suite } from '../suite.ts';
import { type Entrants, empty, reading, storedIn, temporaryTopic, writing } from '../workloads.ts';

const CLIENT = fileURLToPath(new URL('../../clients/scale.js', import.meta.url));
/** A broker takes minutes to make this many logs, and to write to each for the first time. */
const PATIENCE_MS = 900_000;
const SIZES = [1000, 10_000];
/** A controller writes at most 10,000 records for one request, and the topic itself takes one. */
const MOST_AT_ONCE = 5000;
/** What the default buffer has for each of 1,000 partitions. */
const BYTES_PER_PARTITION = 2 ** 25 / 1000;
/** Either warm-up has as many bytes as the largest buffer that it meets, whose memory is made on first use. */
const DEFAULT_BUFFER = { count: 2_000_000, warmUpCount: 400_000, inProportion: false };
const BUFFER_IN_PROPORTION = { count: 8_000_000, warmUpCount: 4_000_000, inProportion: true };
/** Unless records come in long stretches, the partitions share the buffer evenly, and its size bounds their batches. */
const LOADS = [
  { ...DEFAULT_BUFFER, stretch: 1 },
  { ...DEFAULT_BUFFER, stretch: 200 },
  { ...BUFFER_IN_PROPORTION, stretch: 1 },
  { ...BUFFER_IN_PROPORTION, keys: 100_000 },
];
const SENDERS: Entrants = [
  ['xkafka', 'sendMany'],
  ['java', 'send'],
  ['franz-go', 'Produce'],
];
const POLLERS: Entrants = [
  ['xkafka', 'runBatches'],
  ['xkafka', 'poll'],
  ['java', 'poll'],
  ['franz-go', 'PollFetches'],
];

interface Job {
  work: 'produce' | 'consume';
  topic: string;
  partitions: number;
  /** How many records in a row go to one partition, unless `keys` places them. */
  stretch?: number;
  keys?: number;
  count: number;
  warmUpCount: number;
  bufferBytes: number | undefined;
}

interface Result {
  total: number;
  cpuUs: number;
  perSecond: number;
  heapBytes: number;
  bufferBytes: number;
}

function contender(kafka: Kafka, job: Job): Contender {
  const { work, topic, partitions } = job;
  return {
    name: partitions.toLocaleString('en-US'),
    async run() {
      const before = await storedIn(kafka, topic);
      const count = work === 'produce' ? job.count : before;
      const { output, peakRssMb } = await runChild<Result>(
        [process.execPath, CLIENT],
        { ...job, count, brokers: kafka.brokers, group: `bench-${randomUUID()}` },
        { deadlineMs: PATIENCE_MS },
      );
      const expected = work === 'produce' ? (await storedIn(kafka, topic)) - before : before;
      if (output.total !== expected)
        throw new Error(`It counted ${output.total} records, and there were ${expected}.`);
      return {
        'CPU µs/record': output.cpuUs,
        'records/s': output.perSecond,
        'heap MB': output.heapBytes / 1e6,
        'heap kB/partition': output.heapBytes / 1e3 / partitions,
        'buffers MB': output.bufferBytes / 1e6,
        ...(peakRssMb !== undefined && { 'peak RSS MB': peakRssMb }),
      };
    },
  };
}

export const suite: Suite = {
  about:
    'CPU and memory at 1,000 and 10,000 partitions, beside Java and franz-go; the broker needs 15,000 open files and 10 GB a round',
  onlyByName: true,
  async *cases(bench) {
    const { brokers } = await bench.kafka();
    await using cluster = new Cluster({ brokers });
    const admin = new Admin({ cluster, timeoutMs: PATIENCE_MS });
    const kafka = { brokers, admin };
    await using owned = new AsyncDisposableStack();
    const topics: { topic: string; partitions: number }[] = [];
    for (const partitions of SIZES) {
      const { name } = owned.use(await temporaryTopic(kafka, Math.min(partitions, MOST_AT_ONCE)));
      if (partitions > MOST_AT_ONCE) await admin.createPartitions([{ name, partitions }]);
      topics.push({ topic: name, partitions });
    }
    for (const { inProportion, count, warmUpCount, ...spread } of LOADS) {
      const load = { ...spread, count: bench.scaled(count), warmUpCount: bench.scaled(warmUpCount) };
      const each = (work: Job['work']) =>
        topics.map((topic) => {
          const bufferBytes = inProportion ? Math.round(BYTES_PER_PARTITION * topic.partitions) : undefined;
          return contender(kafka, { ...topic, ...load, work, bufferBytes });
        });
      const how =
        'keys' in spread
          ? `with ${spread.keys.toLocaleString('en-US')} keys`
          : `${spread.stretch} to a partition at a time`;
      const what = `100 B records, ${how}${inProportion ? ', written with bufferBytes in proportion' : ''}, by the topic's partitions`;
      yield { title: `Produce ${what}`, contenders: each('produce') };
      yield { title: `Consume ${what}`, contenders: each('consume') };
      for (const { topic } of topics) await empty(kafka, topic);
    }
    for (const topic of topics) {
      const what = `100 B with keys, ${topic.partitions.toLocaleString('en-US')} partitions`;
      const workload = { ...topic, count: 2_000_000, fullWarmUp: true };
      yield await writing(bench, `Produce ${what}`, workload, SENDERS);
      yield* reading(bench, `Consume ${what}`, workload, POLLERS);
    }
  },
};
