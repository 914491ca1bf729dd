import { randomUUID } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { Cluster } from '@x/net';
import { Producer } from '@x/producer';
import type { Compression } from '@x/protocol';
import { runChild } from './child.ts';
import { figuresOf, type Job, type JobResult, verify } from './job.ts';
import { type Client, commandFor } from './peers.ts';
import { KEY_BYTES, writeSamples } from './samples.ts';
import type { Bench, Case, Figures, Kafka, Route } from './suite.ts';

export type Entrants = readonly (readonly [client: Client, api: string])[];

export interface Workload {
  readonly count: number;
  /** Default: 100. */
  readonly valueBytes?: number;
  /** Default: 6. */
  readonly partitions?: number;
  readonly compression?: Compression;
  readonly headers?: Readonly<Record<string, string>>;
  readonly route?: Route;
  readonly fullWarmUp?: boolean;
  /** An existing topic with that many partitions, to be emptied and used where a new one would take too long. */
  readonly topic?: string;
}

type Template = Omit<Job, 'api' | 'topic' | 'group'>;

/** Each client's call that gives a promise, or a future, for one record. */
export const SINGLE_SENDERS: Entrants = [
  ['xkafka', 'send'],
  ['kafkajs', 'send'],
  ['platformatic', 'send'],
  ['confluent', 'send'],
];

const BULK_SENDERS: Entrants = [
  ['xkafka', 'sendMany'],
  ['kafkajs', 'arrays'],
  ['platformatic', 'arrays'],
  ['platformatic', 'stream'],
  ['confluent', 'callback'],
  ['java', 'send'],
  ['franz-go', 'Produce'],
];

export const READERS: Entrants = [
  ['xkafka', 'poll'],
  ['xkafka', 'run'],
  ['xkafka', 'for await'],
  ['kafkajs', 'eachBatch'],
  ['kafkajs', 'eachMessage'],
  ['platformatic', 'stream'],
  ['confluent', 'callback'],
  ['java', 'poll'],
  ['franz-go', 'PollFetches'],
];

/** A case in which every run writes to an empty topic. */
export async function writing(
  bench: Bench,
  title: string,
  workload: Workload,
  entrants = BULK_SENDERS,
  work: Exclude<Job['work'], 'consume'> = 'produce',
): Promise<Case> {
  const kafka = await bench.kafka(workload.route);
  const template = await templateFor(bench, kafka, work, workload);
  return caseOf(title, entrants, async (client, api) => {
    await using topic = await topicFor(kafka, template.partitions, workload);
    return await runJob(kafka, client, { ...template, api, topic: topic.name, group: uniqueName() });
  });
}

/** A case in which every run reads the same topic. */
export async function* reading(
  bench: Bench,
  title: string,
  workload: Workload,
  entrants = READERS,
): AsyncGenerator<Case> {
  const kafka = await bench.kafka(workload.route);
  const template = await templateFor(bench, kafka, 'consume', workload);
  await using topic = await topicFor(kafka, template.partitions, workload);
  await fill(topic.name, template);
  yield caseOf(title, entrants, (client, api) =>
    runJob(kafka, client, { ...template, api, topic: topic.name, group: uniqueName() }),
  );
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

function caseOf(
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

async function templateFor(
  bench: Bench,
  kafka: Kafka,
  work: Job['work'],
  workload: Workload,
): Promise<Template> {
  const { valueBytes = 100, partitions = 6, compression = 'none', headers, fullWarmUp = false } = workload;
  return {
    work,
    brokers: kafka.brokers,
    caFile: kafka.caFile,
    partitions,
    count: bench.scaled(workload.count),
    fullWarmUp,
    samples: await writeSamples(bench.folder, valueBytes),
    keyBytes: KEY_BYTES,
    valueBytes,
    headers,
    compression,
    lingerMs: work === 'serial' || work === 'end-to-end' ? 0 : 5,
  };
}

async function runJob(kafka: Kafka, client: Client, job: Job): Promise<Figures> {
  const { output, peakRssMb } = await runChild<JobResult>(await commandFor(client), job);
  verify(job, output, await storedIn(kafka, job.topic));
  return figuresOf(output, peakRssMb);
}

export async function storedIn({ admin }: Pick<Kafka, 'admin'>, topic: string): Promise<number> {
  const sumAt = async (at: 'earliest' | 'latest') =>
    (await admin.listOffsets([{ topic, at }])).reduce((sum, { offset }) => sum + offset, 0);
  return (await sumAt('latest')) - (await sumAt('earliest'));
}

async function fill(topic: string, job: Template): Promise<void> {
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

function uniqueName(): string {
  return `bench-${randomUUID()}`;
}
