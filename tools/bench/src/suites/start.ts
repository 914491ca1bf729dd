import { once } from 'node:events';
import type { Job } from '../job.ts';
import type { Bench, Case, Suite } from '../suite.ts';
import {
  caseOf,
  type Entrants,
  fill,
  promptReaders,
  runJob,
  SINGLE_SENDERS,
  templateFor,
  temporaryTopic,
  uniqueName,
  warmed,
} from '../workloads.ts';

const SENDERS: Entrants = [...SINGLE_SENDERS, ['java', 'send'], ['franz-go', 'ProduceSync']];

/** The runner keeps the time, so that the start of Node or of the JVM counts too. */
async function timed(bench: Bench, title: string, work: Job['work'], entrants: Entrants): Promise<Case> {
  const kafka = await bench.kafka();
  const template = { ...(await templateFor(bench, kafka, work, { count: 1 })), count: 1 };
  return caseOf(title, entrants, async (client, api) => {
    await using topic = await temporaryTopic(kafka, template.partitions);
    if (work === 'first-record') await fill(topic.name, template);
    const job = { ...template, api, topic: topic.name, group: uniqueName() };
    let ms = Number.NaN;
    const start = performance.now();
    const { output } = await runJob(kafka, client, job, {
      async converse({ lines, signal }) {
        const [line] = await once(lines, 'line', { signal });
        if (line !== 'first') throw new Error(`It printed "${line}" before its first record.`);
        ms = performance.now() - start;
      },
    });
    return { ms: ms - (output.setUpMs ?? 0) };
  });
}

export const suite: Suite = {
  about: "From a process's start to its first acknowledged send, and to its first record in a group",
  async *cases(bench) {
    yield warmed(await timed(bench, 'Start to first send', 'first-send', SENDERS));
    yield warmed(await timed(bench, 'Start to first record', 'first-record', promptReaders(bench)));
  },
};
