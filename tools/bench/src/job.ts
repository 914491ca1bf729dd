import type { Compression } from '@x/protocol';
import { centsIn } from './samples.ts';
import { quantile } from './statistics.ts';
import type { Figures } from './suite.ts';

/** What a program in `clients/` is asked to do. All write with `acks=all` and read in a group. */
export interface Job {
  readonly work:
    | 'produce'
    | 'consume'
    | 'serial'
    | 'end-to-end'
    | 'trickle-produce'
    | 'trickle-consume'
    // These two print the line `first` as soon as they have done it.
    | 'first-send'
    | 'first-record'
    // It obeys the lines `start MEMBER`, `stop MEMBER` and `end`, and prints `MEMBER KEY` and `stopped`.
    | 'members';
  /** Which of the client's ways to do it. */
  readonly api: string;
  readonly brokers: readonly string[];
  readonly caFile: string | undefined;
  readonly topic: string;
  readonly partitions: number;
  readonly group: string;
  /** The records to measure, after a warm-up. A slow producer may measure fewer. */
  readonly count: number;
  /** Has a Node client warm up on the whole count and then measure all of it, as Java and franz-go always do. */
  readonly fullWarmUp: boolean;
  /** Otherwise, the longest that a Node client warms up. A slow producer is then measured for about twice as long. */
  readonly warmUpMs: number;
  /** In work that is paced: the records that come before the measured ones. */
  readonly warmUpCount: number;
  /** Whether the program's values are objects, which travel as JSON. */
  readonly json: boolean;
  /** Default: classic, with the client's default assignor. */
  readonly protocol?: 'classic' | 'consumer';
  /** A file of keys and values, back to back, to be sent in a circle. */
  readonly samples: string;
  readonly keyBytes: number;
  readonly valueBytes: number;
  readonly headers: Readonly<Record<string, string>> | undefined;
  readonly compression: Compression;
  /** For the peers that linger. xkafka keeps its default. */
  readonly lingerMs: number;
}

/** What it prints. */
export interface JobResult {
  readonly records: number;
  /** Of all its threads. A consumer's CPU and time include connecting and joining. */
  readonly cpuUs?: number;
  readonly seconds?: number;
  /** All that the broker acknowledged, warm-up included. */
  readonly written?: number;
  /** Of the keys and values that it consumed. */
  readonly bytes?: number;
  /** In place of `bytes`, the sum of `cents` in the JSON values that it consumed. */
  readonly cents?: number;
  /** What the program spent on reading its job, where that is more than a moment. */
  readonly setUpMs?: number;
  readonly latenciesMs?: readonly number[];
  /** The longest that the event loop was held up. */
  readonly stallMs?: number;
}

const READING: readonly Job['work'][] = ['consume', 'trickle-consume', 'first-record'];

/** Throws unless the client did all of its job. `stored` is how many records the topic holds. */
export function verify(job: Job, result: JobResult, stored: number): void {
  const expect = (what: string, actual: number | undefined, expected: number) => {
    if (actual !== expected) throw new Error(`It counted ${actual} ${what}, and there were ${expected}.`);
  };
  if (job.work !== 'produce') expect('records', result.records, job.count);
  if (!READING.includes(job.work)) expect('records written', result.written, stored);
  else if (job.json) expect('cents', result.cents, centsIn(stored));
  else expect('bytes', result.bytes, stored * (job.keyBytes + job.valueBytes));
}

export function figuresOf(result: JobResult, peakRssMb: number | undefined): Figures {
  const { records, cpuUs, seconds, latenciesMs, stallMs } = result;
  return {
    ...(latenciesMs && { 'p50 ms': quantile(latenciesMs, 0.5), 'p99 ms': quantile(latenciesMs, 0.99) }),
    ...(cpuUs !== undefined && { 'CPU µs/record': cpuUs / records }),
    ...(seconds !== undefined && { 'records/s': records / seconds }),
    ...(peakRssMb !== undefined && { 'peak RSS MB': peakRssMb }),
    ...(stallMs !== undefined && { 'longest stall ms': stallMs }),
  };
}
