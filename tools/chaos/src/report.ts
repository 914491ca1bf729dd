import { groupBy } from '@x/shared';
import { VIOLATIONS, type Violation } from './checks/index.ts';
import { FAULT_KINDS } from './faults.ts';
import type { Entry } from './history.ts';
import { type Log, nameOf } from './log.ts';
import type { Plan } from './plan.ts';

const EXAMPLES = 3;
const SLOWEST = 'slowest recovery, ms';

/** What happened in a run, by heading and label. */
export type Counts = Record<string, Record<string, number>>;

export function describePlan({
  seed,
  seconds,
  embedded,
  timing,
  partitions,
  protocol,
  assignor,
  transactionVersion,
  programs,
  failures,
  wide,
  sabotage,
}: Plan): string {
  return [
    `Seed ${seed}: ${seconds} s on ${embedded ? 'the embedded cluster' : 'real Kafka'}`,
    ...(timing === 'kafka' ? ["Kafka's own timings"] : []),
    `${partitions} partitions`,
    `${protocol} group${protocol === 'classic' ? ` (${assignor})` : ''}`,
    `transaction version ${transactionVersion}`,
    ...(programs ? ['misbehaving programs'] : []),
    ...(failures ? [`failing records with ${failures}`] : []),
    ...(wide ? ['wide'] : []),
    ...(sabotage ? [`sabotaged by ${sabotage}`] : []),
  ].join(', ');
}

/** The first few of each kind. */
export function describeViolations(violations: readonly Violation[]): string[] {
  return [...groupBy(violations, ([kind]) => kind)].flatMap(([kind, all]) =>
    all.slice(0, EXAMPLES).map(([, text]) => `  ${kind}: ${text}`),
  );
}

export function countRun(
  plan: Plan,
  history: readonly Entry[],
  log: Log,
  violations: readonly Violation[],
): Counts {
  const ofType = <Type extends Entry['type']>(type: Type) =>
    history.filter((entry): entry is Entry & { type: Type } => entry.type === type);
  const tally = (labels: readonly string[], found: readonly (string | undefined)[]) =>
    Object.fromEntries(labels.map((label) => [label, found.filter((each) => each === label).length]));
  const written = (entry: Entry) => entry.by.startsWith('writer');
  const done = ofType('done');
  const byMany = ofType('written').flatMap(({ ids }) => ids).length;
  const recoveries = ofType('recovered').map(({ ms }) => ms);
  return {
    Runs: {
      seeds: 1,
      'seconds of faults': plan.seconds,
      recoveries: recoveries.length,
      [SLOWEST]: Math.max(0, ...recoveries),
    },
    Faults: tally(
      FAULT_KINDS,
      ofType('fault').map(({ kind }) => kind),
    ),
    Writes: {
      sent: ofType('sending')
        .filter(written)
        .flatMap(({ ids }) => ids).length,
      acknowledged: ofType('acknowledged').filter(written).length + byMany,
      'of them by sendMany': byMany,
      ...tally(
        ['not-written', 'unknown'],
        ofType('failed')
          .filter(written)
          .map(({ outcome }) => outcome),
      ),
      'in the log': log.events.length,
    },
    Transactions: {
      ...tally(
        ['committed', 'aborted', 'unknown'],
        ofType('ended').map(({ outcome }) => outcome),
      ),
      fenced: ofType('ended').filter(({ why }) => why?.startsWith('PRODUCER_FENCED')).length,
      'records committed': log.copies.length,
      'records aborted': log.aborted.length,
    },
    Reads: {
      handled: done.length,
      repeats: done.length - new Set(done.map(nameOf)).size,
      commits: ofType('commit').length,
    },
    ...(plan.programs && {
      Programs: {
        ...tally(
          plan.programs,
          ofType('misbehaved').map(({ how }) => how),
        ),
        skips: ofType('skip').length,
        refusals: ofType('refused').length,
      },
    }),
    ...(plan.failures && {
      Failures: {
        ...tally(
          ['retry-topic', 'dead-letter'],
          ofType('forwarded').map(({ to }) => to),
        ),
        'dead letters in the log': log.deadLetters?.length ?? 0,
      },
    }),
    Violations: {
      total: violations.length,
      ...tally(
        VIOLATIONS,
        violations.map(([kind]) => kind),
      ),
    },
  };
}

export function addCounts(total: Counts, more: Counts): void {
  for (const [heading, counts] of Object.entries(more)) {
    total[heading] ??= {};
    const sums = total[heading];
    for (const [label, count] of Object.entries(counts))
      sums[label] = label === SLOWEST ? Math.max(sums[label] ?? 0, count) : (sums[label] ?? 0) + count;
  }
}

export function formatCounts(counts: Counts): string {
  const lines = Object.entries(counts).map(([heading, figures]) => {
    const pairs = Object.entries(figures).map(([label, count]) => `${label} ${count}`);
    return `${`${heading}:`.padEnd(14)}${pairs.join('; ')}`;
  });
  return lines.join('\n');
}

/** One run among several, on a line. */
export function summarize({ Faults = {}, Writes, Transactions, Violations }: Counts): string {
  const faults = Object.values(Faults).reduce((sum, count) => sum + count, 0);
  return `${faults} faults, ${Writes?.acknowledged} records acknowledged, ${Transactions?.committed} transactions committed, ${Violations?.total} violations`;
}
