import type { Entry } from '../history.ts';
import { type Log, nameOf } from '../log.ts';
import { natureOf } from '../natures.ts';
import type { Violation } from './violation.ts';

/** Each record that was given up is in the dead letters, under its own origin, and no other is. */
export function* checkDeadLetters(history: readonly Entry[], log: Log): Generator<Violation> {
  const { deadLetters = [] } = log;
  const stored = new Map([...log.events, ...log.copies].map((record) => [nameOf(record), record.id]));
  const ended = new Set(deadLetters.map(nameOf));
  for (const letter of deadLetters) {
    const { id } = letter;
    const place = nameOf(letter);
    if (stored.get(place) !== id) yield ['wrong-dead-letter', `${id} is said to be from ${place}`];
    else if (natureOf(id) === 'healthy' || natureOf(id) === 'flaky')
      yield ['wrong-dead-letter', `${id} at ${place} would have been handled on a later attempt`];
  }
  for (const entry of history) if (entry.type === 'done') ended.add(nameOf(entry));
  for (const entry of history) {
    if (entry.type === 'forwarded' && !ended.has(nameOf(entry)))
      yield [
        'skipped',
        `${entry.id} at ${nameOf(entry)} was forwarded, and is neither handled nor a dead letter`,
      ];
  }
}
