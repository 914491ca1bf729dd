import { groupBy } from '@x/shared';
import type { Entry } from '../history.ts';
import { type Log, nameOf, partitionOf, type Stored } from '../log.ts';
import { Skips } from '../skips.ts';
import { TopicNames } from '../topic-names.ts';
import type { Violation } from './violation.ts';

/** Records in the order of their offsets, which knows the first that no reader has done or chosen to skip. */
class Lane {
  readonly #records: readonly Stored[];
  readonly #isDone: (record: Stored) => boolean;
  #next = 0;

  constructor(records: readonly Stored[], isDone: (record: Stored) => boolean) {
    this.#records = records;
    this.#isDone = isDone;
  }

  undoneBefore(offset: number): Stored | undefined {
    let first = this.#records[this.#next];
    while (first && this.#isDone(first)) first = this.#records[++this.#next];
    return first && first.offset < offset ? first : undefined;
  }
}

const keyOf = (record: Stored) => `${partitionOf(record)} ${record.key}`;

/** Replays the readers' history over the log, so each commit is judged by what was done when it was sent. */
export function* checkReads(history: readonly Entry[], log: Log): Generator<Violation> {
  const remaining = [...log.events, ...log.copies, ...log.drafts];
  const readable = [...remaining, ...log.deleted];
  const stored = new Map(readable.map((record) => [nameOf(record), record]));
  const aborted = new Set(log.aborted.map(nameOf));
  const done = new Set<Stored>();
  const skips = new Skips();
  const isDone = (record: Stored) => done.has(record) || skips.covers(record);
  const lanes = (records: Stored[], by: (record: Stored) => string) =>
    new Map([...groupBy(records, by)].map(([name, members]) => [name, new Lane(members, isDone)]));
  const partitions = lanes(readable, partitionOf);
  const keys = lanes(
    readable.filter(({ key }) => key !== null),
    keyOf,
  );
  const handled = new Set<string>();
  const topics = new TopicNames();

  function firstUndone({ topic, partition, from, to }: Entry & { type: 'commit' }): Stored | undefined {
    if (from === 0) return partitions.get(partitionOf({ topic, partition }))?.undoneBefore(to);
    for (let offset = from; offset < to; offset++) {
      const record = stored.get(nameOf({ topic, partition, offset }));
      if (record && !isDone(record)) return record;
    }
    return undefined;
  }

  for (const noted of history) {
    const entry = topics.resolve(noted);
    skips.follow(entry);
    if (entry.type === 'commit') {
      const passed = firstUndone(entry);
      if (passed)
        yield ['early-commit', `${entry.by} committed up to ${entry.to} before ${nameOf(passed)} was done`];
    }
    const forwarded = entry.type === 'forwarded' && stored.get(nameOf(entry));
    if (forwarded) done.add(forwarded);
    if (entry.type !== 'done') continue;
    const place = nameOf(entry);
    const record = stored.get(place);
    const deed = `${entry.by} handled ${entry.id} at ${place}`;
    if (record?.id !== entry.id) {
      if (aborted.has(place)) yield ['aborted-read', deed];
      else yield ['misread', `${deed}, where the log has ${record?.id ?? 'nothing'}`];
      continue;
    }
    const lane = {
      partition: partitions.get(partitionOf(record)),
      key: keys.get(keyOf(record)),
      none: undefined,
    };
    const overtaken = lane[entry.order]?.undoneBefore(record.offset);
    if (overtaken)
      yield ['handled-out-of-order', `${deed} before ${nameOf(overtaken)}, in order of ${entry.order}`];
    done.add(record);
    if (entry.tenure === undefined || entry.mayRepeat) continue;
    const handling = `${entry.by} ${entry.tenure} ${place}`;
    if (handled.has(handling)) yield ['handled-twice', `${deed} again, with no new assignment between`];
    handled.add(handling);
  }

  for (const record of remaining)
    if (!isDone(record)) yield ['skipped', `nobody handled ${record.id} at ${nameOf(record)}`];
}
