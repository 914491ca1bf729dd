import type { Client } from './peers.ts';
import { type Summary, summarize } from './statistics.ts';
import type { Case, Contender, Figures } from './suite.ts';

export interface Row {
  readonly name: string;
  readonly client: Client;
  /** Empty when there is a problem. */
  readonly figures: Readonly<Record<string, Summary>>;
  readonly problem?: Problem | undefined;
}

export interface Problem {
  readonly kind: 'missing' | 'failed';
  readonly reason: string;
}

export interface Table {
  readonly title: string;
  readonly rows: readonly Row[];
}

export interface Plan {
  readonly rounds: number;
  readonly clients: readonly Client[];
  install(client: Client): Promise<unknown>;
  onProgress(text: string): void;
}

interface Entry {
  readonly contender: Contender;
  readonly client: Client;
  readonly runs: Figures[];
  problem?: Problem;
}

/** Runs the contenders in turn, each round starting one further on, so that drift falls on all alike. */
export async function measure({ title, contenders, together }: Case, plan: Plan): Promise<Table> {
  const entries = contenders
    .map((contender): Entry => ({ contender, client: contender.client ?? 'xkafka', runs: [] }))
    .filter(({ client }) => plan.clients.includes(client));

  for (const entry of entries) {
    plan.onProgress(`Installing ${entry.client}`);
    await attempt(entry, 'missing', () => plan.install(entry.client));
  }
  for (let round = 0; round < plan.rounds; round++) {
    const first = round % entries.length;
    const run = async (entry: Entry) => {
      if (entry.problem) return;
      plan.onProgress(`${title}: round ${round + 1} of ${plan.rounds}, ${entry.contender.name}`);
      await attempt(entry, 'failed', async () => entry.runs.push(await entry.contender.run()));
    };
    const order = [...entries.slice(first), ...entries.slice(0, first)];
    if (together) await Promise.all(order.map(run));
    else for (const entry of order) await run(entry);
  }
  return { title, rows: entries.map(rowOf) };
}

async function attempt(entry: Entry, kind: Problem['kind'], action: () => Promise<unknown>): Promise<void> {
  try {
    await action();
  } catch (error) {
    entry.problem = { kind, reason: error instanceof Error ? error.message : String(error) };
  }
}

function rowOf({ contender, client, runs, problem }: Entry): Row {
  const columns = problem ? [] : Object.keys(runs[0] ?? {});
  const figures = columns.map((column) => [column, summarize(runs.flatMap((run) => run[column] ?? []))]);
  return { name: contender.name, client, figures: Object.fromEntries(figures), problem };
}
