import type { Highlight, Suite } from '../suite.ts';
import { reading } from '../workloads.ts';
import { suite as avro } from './avro.ts';
import { suite as consume } from './consume.ts';
import { suite as importing } from './import.ts';
import { suite as json } from './json.ts';
import { suite as kafkajs } from './kafkajs.ts';
import { suite as latency } from './latency.ts';
import { suite as produce } from './produce.ts';
import { suite as restart } from './restart.ts';
import { suite as start } from './start.ts';
import { suite as trickle } from './trickle.ts';
import { suite as workers } from './workers.ts';

const CHARTED = { charted: true };

function row(label: string, title: string, column: string, more?: Partial<Highlight>): Highlight {
  return { label, title, column, ...more };
}

function cpu(title: string, more?: Partial<Highlight>, what = title): Highlight {
  return row(`${what}, CPU µs a record`, title, 'CPU µs/record', more);
}

const SUMMARY = [
  cpu('Produce 100 B in bulk', CHARTED),
  cpu('A promise per 100 B record, 10,000 outstanding', {}, 'Produce 100 B with a promise each'),
  ...['runBatches', 'run', 'poll', 'for await'].map((api) =>
    cpu('Consume 100 B', { ours: `xkafka ${api}`, charted: api === 'runBatches' }, `Consume 100 B by ${api}`),
  ),
  cpu('Consume 1 KiB', CHARTED),
  cpu('Consume 300 B with lz4', CHARTED),
  cpu('Consume 300 B with snappy'),
  cpu('Produce JSON', CHARTED),
  cpu('Consume JSON', CHARTED),
  cpu('Decode Avro'),
  cpu('Produce 1,000 records/s', CHARTED),
  cpu('Consume 1,000 records/s', CHARTED),
  cpu('KafkaJS API: send, 1,000 a call'),
  cpu('KafkaJS API: eachMessage'),
  row('Produce 100 B in bulk, peak RSS in MB', 'Produce 100 B in bulk', 'peak RSS MB'),
  row('Consume 100 B in bulk, peak RSS in MB', 'Consume 100 B', 'peak RSS MB', {
    ours: 'xkafka runBatches',
    ...CHARTED,
  }),
  row('One awaited send, median ms', 'One awaited send at a time', 'p50 ms'),
  row('From send to handler, median ms', 'End to end at 1,000 records/s', 'p50 ms', CHARTED),
  row('From send to handler, 99th percentile ms', 'End to end at 1,000 records/s', 'p99 ms'),
  row('Import, ms', 'Import', 'ms'),
  row('From start to first send, ms', 'Start to first send', 'ms'),
  row('From start to first record, ms', 'Start to first record', 'ms'),
  row('Rolling restart, classic, longest pause in ms', 'Rolling restart', 'pause ms, classic'),
  row('Rolling restart, KIP-848, longest pause in ms', 'Rolling restart', 'pause ms, KIP-848'),
  ...['main thread', 'worker threads'].map((ours) =>
    row(`A CPU-heavy handler on the ${ours}, µs a record`, 'A CPU-heavy handler', 'wall µs a record', {
      ours,
    }),
  ),
];

export const suite: Suite = {
  about: 'The figures of docs/performance.md: the main suites in brief, and one table of them',
  onlyByName: true,
  summary: SUMMARY,
  async *cases(full) {
    const bench = { ...full, brief: true };
    for (const each of [produce, consume]) yield* each.cases(bench);
    yield* reading(bench, 'Consume 1 KiB', { count: 300_000, valueBytes: 1024 });
    for (const compression of ['lz4', 'snappy'] as const)
      yield* reading(bench, `Consume 300 B with ${compression}`, {
        count: 500_000,
        valueBytes: 300,
        compression,
      });
    for (const each of [json, kafkajs, latency, trickle, start, restart, avro, importing, workers])
      yield* each.cases(bench);
  },
};
