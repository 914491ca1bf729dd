import { once } from 'node:events';
import { Cluster } from '@x/net';
import { Producer } from '@x/producer';
import { paced } from '../../clients/pace.js';
import type { Conversation } from '../child.ts';
import { figuresOf, type Job } from '../job.ts';
import type { Suite } from '../suite.ts';
import {
  caseOf,
  type Entrants,
  promptReaders,
  runJob,
  templateFor,
  temporaryTopic,
  uniqueName,
  warmed,
  writing,
} from '../workloads.ts';

// Java takes no part: at this rate, a run of seconds would mostly measure its compiler.
const SENDERS: Entrants = [
  ['xkafka', 'send'],
  ['kafkajs', 'send'],
  ['platformatic', 'send'],
  ['confluent', 'callback'],
  ['franz-go', 'Produce'],
];

/** Sends one record, and once the consumer has it, the rest of the warm-up and then a record every millisecond. */
async function feed(producer: Producer, job: Job, { lines, signal }: Conversation): Promise<void> {
  const value = Buffer.alloc(job.valueBytes, 'x');
  let sent = 0;
  const send = () =>
    producer.send({ topic: job.topic, key: String(sent++).padStart(job.keyBytes, '0'), value });
  await Promise.all([once(lines, 'line', { signal }), send()]);
  while (sent < job.warmUpCount) await send();
  await paced(job.count, send);
}

export const suite: Suite = {
  about: 'The CPU of a service that writes or reads 1,000 records a second',
  async *cases(bench) {
    const workload = { count: bench.brief ? 1000 : 5000 };
    const senders = bench.brief ? SENDERS : SENDERS.toSpliced(1, 0, ['xkafka', 'send, lingerMs 5']);
    yield await writing(bench, 'Produce 1,000 records/s', workload, senders, 'trickle-produce');

    const kafka = await bench.kafka();
    const template = await templateFor(bench, kafka, 'trickle-consume', workload);
    await using cluster = new Cluster({ brokers: kafka.brokers });
    await using producer = new Producer({ cluster });
    const readers = promptReaders(bench).filter(([client]) => client !== 'java');
    yield warmed(
      caseOf('Consume 1,000 records/s', readers, async (client, api) => {
        await using topic = await temporaryTopic(kafka, template.partitions);
        const job = { ...template, api, topic: topic.name, group: uniqueName() };
        const { output, peakRssMb } = await runJob(kafka, client, job, {
          converse: (child) => feed(producer, job, child),
        });
        return figuresOf(output, peakRssMb);
      }),
    );
  },
};
