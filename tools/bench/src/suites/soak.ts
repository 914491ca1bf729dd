import { fileURLToPath } from 'node:url';
import { runChild } from '../child.ts';
import { quantile } from '../statistics.ts';
import type { Case, Figures, Kafka, Suite } from '../suite.ts';
import { storedIn, temporaryTopic } from '../workloads.ts';

const SCRIPT = fileURLToPath(new URL('../../clients/soak.js', import.meta.url));
const [SECONDS, RATE, PARTITIONS] = [600, 2000, 24];
const GAUGES = {
  'heap MB': ({ heapUsed }: Sample) => heapUsed / 1e6,
  'buffers MB': ({ arrayBuffers }: Sample) => arrayBuffers / 1e6,
  handles: ({ handles }: Sample) => handles,
  timers: ({ timers }: Sample) => timers,
};
const PARTS = ['first', 'second', 'third', 'fourth', 'last'];

type Sample = Record<'heapUsed' | 'arrayBuffers' | 'handles' | 'timers', number>;

interface Result {
  written: number;
  rebalances: number;
  samples: Sample[];
}

async function soak(kafka: Kafka, seconds: number): Promise<Result> {
  await using topic = await temporaryTopic(kafka, PARTITIONS);
  const job = { brokers: kafka.brokers, topic: topic.name, partitions: PARTITIONS, seconds, rate: RATE };
  const { output } = await runChild<Result>([process.execPath, SCRIPT], job, {
    deadlineMs: (seconds + 180) * 1000,
  });
  const stored = await storedIn(kafka, topic.name);
  if (output.written !== stored)
    throw new Error(`It wrote ${output.written} records, and there were ${stored}.`);
  return output;
}

function medians(samples: readonly Sample[]): Figures {
  if (samples.length === 0) throw new Error('The run was too short to have a sample here.');
  return Object.fromEntries(
    Object.entries(GAUGES).map(([name, of]) => [name, quantile(samples.map(of), 0.5)]),
  );
}

export const suite: Suite = {
  about: 'Heap, handles and timers over ten minutes of load with rebalances; it runs once',
  onlyByName: true,
  async *cases(bench): AsyncGenerator<Case> {
    const seconds = bench.scaled(SECONDS);
    const { written, rebalances, samples } = await soak(await bench.kafka(), seconds);
    const edge = (part: number) => Math.round((part * samples.length) / PARTS.length);
    yield {
      title: `Soak: ${seconds} s, ${written.toLocaleString('en-US')} records, ${rebalances} assignments`,
      contenders: PARTS.map((name, part) => ({
        name: `${name} fifth`,
        run: async () => medians(samples.slice(edge(part), edge(part + 1))),
      })),
    };
  },
};
