import type { Entry } from '../history.ts';
import type { Log } from '../log.ts';
import { checkDeadLetters } from './dead-letters.ts';
import { checkOwners } from './owners.ts';
import { checkReads } from './reads.ts';
import { checkSilences } from './silences.ts';
import { checkTransactions } from './transactions.ts';
import type { Violation } from './violation.ts';
import { checkWrites } from './writes.ts';

export { VIOLATIONS, type Violation } from './violation.ts';

export function check(history: readonly Entry[], log: Log): Violation[] {
  const failures = history.flatMap((entry): Violation[] =>
    entry.type === 'stalled' || entry.type === 'crashed' ? [[entry.type, entry.text]] : [],
  );
  return [
    ...failures,
    ...checkWrites(history, log),
    ...checkReads(history, log),
    ...checkDeadLetters(history, log),
    ...checkOwners(history),
    ...checkTransactions(history, log),
    ...checkSilences(history),
  ];
}
