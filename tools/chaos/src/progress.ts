import { setTimeout as sleep } from 'node:timers/promises';
import { type History, type Place, seatOf } from './history.ts';
import { originalOf } from './payload.ts';
import { DRAFTS } from './plan.ts';
import { Ranges } from './ranges.ts';
import type { Seat } from './seat.ts';
import { Skips } from './skips.ts';
import { TopicNames } from './topic-names.ts';

/** Far longer than any timeout of the clients, so that a busy machine is not taken for a stall. */
const PATIENCE_MS = 180_000;
/** Once a commit has passed a record that nobody has read, the run has failed, and the record may never come. */
const PATIENCE_AFTER_LOSS_MS = 5000;

/** What is still awaited, under a heading for each kind. */
type Lacks = Record<string, readonly string[]>;

type Written = Place & { readonly id: string };

/** Follows the history while it grows, and waits for the clients to get their work done. */
export class Progress {
  readonly #history: History;
  readonly #seats: readonly Seat[];
  readonly #partitions: number;
  #seen = 0;
  /** The records of `events` whose `send` was acknowledged. */
  readonly #written: Written[] = [];
  /** The same of the latest `drafts`. */
  #drafts: Written[] = [];
  #latestTopic = '';
  readonly #topics = new TopicNames();
  readonly #skips = new Skips();
  readonly #read = new Set<string>();
  readonly #copyRead = new Set<string>();
  /** The signs of life that are still awaited. */
  readonly #silent = new Set<string>();
  /** The offsets that the readers have committed or acknowledged. */
  readonly #committed = new Ranges();
  #patienceMs = PATIENCE_MS;
  #crashed = false;

  constructor(history: History, seats: readonly Seat[], partitions: number) {
    this.#history = history;
    this.#seats = seats;
    this.#partitions = partitions;
  }

  /** Waits until all that is acknowledged by now has been read and copied, and every client works again. */
  recovered(): Promise<boolean> {
    this.#follow();
    for (const { name, role } of this.#seats) {
      if (role !== 'writer') this.#silent.add(name);
      else
        for (let partition = 0; partition < this.#partitions; partition++)
          this.#silent.add(`${name} on ${partition}`);
    }
    return this.drained([...this.#written, ...this.#drafts]);
  }

  /** Waits until these records have been read or skipped, and the copies of those of `events` have been read. */
  drained(records: readonly Written[]): Promise<boolean> {
    let unread = records;
    let uncopied = records.flatMap(({ topic, id }) => (topic === 'events' ? id : []));
    return this.until(() => {
      unread = unread.filter((record) => !this.#read.has(record.id) && !this.#skips.covers(record));
      if (unread.some((record) => this.#committed.covers(record))) this.#patienceMs = PATIENCE_AFTER_LOSS_MS;
      uncopied = uncopied.filter((id) => !this.#copyRead.has(id));
      return {
        unread: unread.map(({ id }) => id),
        'no copy read': uncopied,
        'no work from': [...this.#silent],
      };
    });
  }

  /** Waits until nothing is lacking. False, with the stall noted, once the lack has stopped shrinking. */
  async until(lacking: () => Lacks | Promise<Lacks>): Promise<boolean> {
    for (let least = Infinity, shrankAt = 0; ; await sleep(100)) {
      this.#follow();
      const lacks = Object.entries(await lacking()).filter(([, items]) => items.length > 0);
      const left = lacks.reduce((sum, [, items]) => sum + items.length, 0);
      if (left === 0) return true;
      if (this.#crashed) return false;
      if (left < least) [least, shrankAt] = [left, performance.now()];
      if (performance.now() < shrankAt + this.#patienceMs) continue;
      const parts = lacks.map(
        ([what, items]) => `${what}: ${items.slice(0, 6).join(', ')} (${items.length})`,
      );
      this.#history.add({
        type: 'stalled',
        text: `nothing for ${this.#patienceMs / 1000} s; ${parts.join('; ')}`,
      });
      return false;
    }
  }

  #follow(): void {
    const entries = this.#history.read();
    for (const noted of entries.slice(this.#seen)) {
      const entry = this.#topics.resolve(noted);
      this.#skips.follow(entry);
      if (entry.type === 'commit') this.#committed.add(entry);
      if (entry.type === 'created' && entry.topic.startsWith(DRAFTS))
        [this.#latestTopic, this.#drafts] = [entry.topic, []];
      else if (entry.type === 'acknowledged' && entry.topic === this.#latestTopic) this.#drafts.push(entry);
      else if (entry.type === 'acknowledged' && entry.topic === 'events') {
        this.#written.push(entry);
        this.#silent.delete(`${seatOf(entry)} on ${entry.partition}`);
      } else if (entry.type === 'done' || (entry.type === 'forwarded' && entry.to === 'dead-letter')) {
        if (entry.topic === 'copies') this.#copyRead.add(originalOf(entry.id));
        else this.#read.add(entry.id);
        this.#silent.delete(seatOf(entry));
      } else if (entry.type === 'ended' && entry.outcome === 'committed') this.#silent.delete(seatOf(entry));
      else if (entry.type === 'crashed') this.#crashed = true;
    }
    this.#seen = entries.length;
  }
}
