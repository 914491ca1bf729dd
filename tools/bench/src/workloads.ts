import { randomUUID } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { Consumer } from '@x/consumer';
import { Cluster } from '@x/net';
import { Producer } from '@x/producer';
import type { Compression } from '@x/protocol';
import { type ChildOptions, runChild } from './child.ts';
import { figuresOf, type Job, type JobResult, verify } from './job.ts';
import { type Client, commandFor } from './peers.ts';
import { jsonValue, KEY_BYTES, writeSamples } from './samples.ts';
import type { Bench, Case, Figures, Kafka, Route } from './suite.ts';

export type Entrants = readonly (readonly [client: Client, api: string])[];

export interface Workload {
  readonly count: number;
  /** In a brief run, the records that Confluent's client reads. It takes 9 µs for each, and next to no CPU to join. */
  readonly countForConfluent?: number;
  /** Default: 100. */
  readonly valueBytes?: number;
  /** Default: 6. */
  readonly partitions?: number;
  readonly compression?: Compression;
  readonly headers?: Readonly<Record<string, string>>;
  readonly json?: boolean;
  readonly route?: Route;
  readonly fullWarmUp?: boolean;
  /** An existing topic with that many partitions, to be emptied and used where a new one would take too long. */
  readonly topic?: string;
}

type Template = Omit<Job, 'api' | 'topic' | 'group'>;

/** The work in which peers that linger do so. In the rest, the wait would be most of the figure. */
const LINGERING: readonly Job['work'][] = ['produce', 'consume', 'trickle-produce'];

/** Each client's call that gives a promise, or a future, for one record. */
export const SINGLE_SENDERS: Entrants = [
  ['xkafka', 'send'],
  ['kafkajs', 'send'],
  ['platformatic', 'send'],
  ['confluent', 'send'],
];

export const BEST_BULK_SENDERS: Entrants = [
  ['xkafka', 'sendMany'],
  ['kafkajs', 'arrays'],
  ['platformatic', 'arrays'],
  ['confluent', 'callback'],
  ['java', 'send'],
  ['franz-go', 'Produce'],
];
const BULK_SENDERS = BEST_BULK_SENDERS.toSpliced(3, 0, ['platformatic', 'stream']);

export const XKAFKA_READERS: Entrants = ['runBatches', 'run', 'poll', 'for await'].map((api) => [
  'xkafka',
  api,
]);
/** Each peer's cheapest way to read a backlog. */
export const PEER_READERS: Entrants = [
  ['kafkajs', 'eachBatch'],
  ['platformatic', 'stream'],
  ['confluent', 'callback'],
  ['java', 'poll'],
  ['franz-go', 'PollFetches'],
];
export const BEST_READERS: Entrants = [['xkafka', 'runBatches'], ...PEER_READERS];
export const READERS: Entrants = [...XKAFKA_READERS, ['kafkajs', 'eachMessage'], ...PEER_READERS];

/** For records that come one at a time. Confluent's `callback` would then pay a trip to the thread pool for each. */
export function promptReaders({ brief }: Bench): Entrants {
  const best: Entrants = BEST_READERS.map(([client, api]) => [
    client,
    client === 'confluent' ? 'flowing' : api,
  ]);
  return brief ? best : [['xkafka', 'run'], ...best, ['confluent', 'callback']];
}

/** A case in which every run writes to an empty topic. */
export async function writing(
  bench: Bench,
  title: string,
  workload: Workload,
  entrants = bench.brief ? BEST_BULK_SENDERS : BULK_SENDERS,
  work: Exclude<Job['work'], 'consume'> = 'produce',
): Promise<Case> {
  const kafka = await bench.kafka(workload.route);
  const template = await templateFor(bench, kafka, work, workload);
  return caseOf(title, entrants, async (client, api) => {
    await using topic = await topicFor(kafka, template.partitions, workload);
    const job = { ...template, api, topic: topic.name, group: uniqueName() };
    const { output, peakRssMb } = await runJob(kafka, client, job);
    if (job.json) await verifyJson(job);
    return figuresOf(output, peakRssMb);
  });
}

/** A case in which every run reads the same topic. */
export async function* reading(
  bench: Bench,
  title: string,
  workload: Workload,
  entrants = bench.brief ? BEST_READERS : READERS,
): AsyncGenerator<Case> {
  const kafka = await bench.kafka(workload.route);
  const template = await templateFor(bench, kafka, 'consume', workload);
  await using topic = await topicFor(kafka, template.partitions, workload);
  await fill(topic.name, template);
  const count = bench.scaled(workload.countForConfluent ?? 100_000);
  const shorten =
    bench.brief && count < template.count && entrants.some(([client]) => client === 'confluent');
  await using shorter = shorten ? await temporaryTopic(kafka, template.partitions) : undefined;
  if (shorter) await fill(shorter.name, { ...template, count });
  yield caseOf(title, entrants, async (client, api) => {
    const source = shorter && client === 'confluent' ? { topic: shorter.name, count } : { topic: topic.name };
    const { output, peakRssMb } = await runJob(kafka, client, {
      ...template,
      ...source,
      api,
      group: uniqueName(),
    });
    return figuresOf(output, peakRssMb);
  });
}

/** Runs one contender unmeasured, or the first ones would pay for the broker's compiler. */
export async function warmed(work: Case, runs = 1): Promise<Case> {
  for (let run = 0; run < runs; run++) await work.contenders[0]?.run();
  return work;
}

export async function* writingAndReading(
  bench: Bench,
  what: string,
  workload: Workload,
): AsyncGenerator<Case> {
  yield await writing(bench, `Produce ${what}`, workload);
  yield* reading(bench, `Consume ${what}`, workload);
}

/** A new topic, which is deleted at the end of an `await using`. */
export async function temporaryTopic(
  { admin }: Kafka,
  partitions: number,
): Promise<AsyncDisposable & { name: string }> {
  const name = uniqueName();
  await admin.createTopics([{ name, partitions }]);
  // A broker makes the logs after it has answered, and no client should be charged for that wait.
  await storedIn({ admin }, name);
  return { name, [Symbol.asyncDispose]: async () => void (await admin.deleteTopics([name])) };
}

async function topicFor(kafka: Kafka, partitions: number, { topic }: Workload) {
  if (topic === undefined) return await temporaryTopic(kafka, partitions);
  await empty(kafka, topic);
  return { name: topic, async [Symbol.asyncDispose]() {} };
}

export async function empty({ admin }: Kafka, topic: string): Promise<void> {
  await admin.deleteRecords(await admin.listOffsets([{ topic, at: 'latest' }]));
}

export function caseOf(
  title: string,
  entrants: Entrants,
  run: (client: Client, api: string) => Promise<Figures>,
): Case {
  return {
    title,
    contenders: entrants.map(([client, api]) => ({
      name: `${client} ${api}`,
      client,
      run: () => run(client, api),
    })),
  };
}

export async function templateFor(
  bench: Bench,
  kafka: Kafka,
  work: Job['work'],
  workload: Workload,
): Promise<Template> {
  const { valueBytes = 100, partitions = 6, compression = 'none', headers } = workload;
  const { fullWarmUp = false, json = false } = workload;
  return {
    work,
    brokers: kafka.brokers,
    caFile: kafka.caFile,
    partitions,
    count: bench.scaled(workload.count),
    fullWarmUp,
    warmUpMs: bench.brief ? 500 : 1000,
    warmUpCount: bench.scaled(bench.brief ? 2500 : 5000),
    json,
    samples: await writeSamples(bench.folder, valueBytes, json),
    keyBytes: KEY_BYTES,
    valueBytes,
    headers,
    compression,
    lingerMs: LINGERING.includes(work) ? 5 : 0,
  };
}

/** Throws unless the client did all of the job. */
export async function runJob(kafka: Kafka, client: Client, job: Job, options?: ChildOptions) {
  const outcome = await runChild<JobResult>(await commandFor(client), job, options);
  verify(job, outcome.output, await storedIn(kafka, job.topic));
  return outcome;
}

/** Throws unless the first records of the topic hold the JSON that belongs to their keys. */
async function verifyJson({ brokers, topic, valueBytes }: Job): Promise<void> {
  await using cluster = new Cluster({ brokers });
  await using consumer = new Consumer({ cluster });
  consumer.subscribe([topic]);
  const records = await consumer.poll({ maxRecords: 100 });
  if (records.length === 0) throw new Error('Its records could not be read back.');
  for (const { key, value } of records) {
    const expected = jsonValue(Number(String(key).slice(1)), valueBytes);
    if (String(value) !== expected) throw new Error(`It wrote ${value} in place of ${expected}.`);
  }
}

export async function storedIn({ admin }: Pick<Kafka, 'admin'>, topic: string): Promise<number> {
  const sumAt = async (at: 'earliest' | 'latest') =>
    (await admin.listOffsets([{ topic, at }])).reduce((sum, { offset }) => sum + offset, 0);
  return (await sumAt('latest')) - (await sumAt('earliest'));
}

export async function fill(topic: string, job: Template): Promise<void> {
  const { brokers, caFile, compression, headers, keyBytes, valueBytes } = job;
  const samples = await readFile(job.samples);
  function* records() {
    for (let index = 0; index < job.count; index++) {
      const key = (index * (keyBytes + valueBytes)) % samples.length;
      const value = key + keyBytes;
      yield {
        topic,
        key: samples.subarray(key, value),
        value: samples.subarray(value, value + valueBytes),
        headers,
      };
    }
  }
  await using cluster = new Cluster({ brokers, tls: caFile ? { ca: await readFile(caFile) } : undefined });
  await using producer = new Producer({ cluster, compression });
  await producer.sendMany(records());
}

export function uniqueName(): string {
  return `bench-${randomUUID()}`;
}
