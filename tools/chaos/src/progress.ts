import { setTimeout as sleep } from 'node:timers/promises';
import { type History, seatOf } from './history.ts';
import { originalOf } from './payload.ts';
import type { Seat } from './seat.ts';

/** Far longer than any timeout of the clients, so that a busy machine is not taken for a stall. */
const PATIENCE_MS = 180_000;

/** What is still awaited, under a heading for each kind. */
type Lacks = Record<string, readonly string[]>;

/** Follows the history while it grows, and waits for the clients to get their work done. */
export class Progress {
  readonly #history: History;
  readonly #seats: readonly Seat[];
  readonly #partitions: number;
  #seen = 0;
  /** The records of `events` that were acknowledged. */
  readonly #written: string[] = [];
  readonly #read = new Set<string>();
  readonly #copyRead = new Set<string>();
  /** The signs of life that are still awaited. */
  readonly #silent = new Set<string>();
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
    return this.drained([...this.#written]);
  }

  /** Waits until these records and their copies have been read. */
  drained(ids: readonly string[]): Promise<boolean> {
    let [unread, uncopied] = [ids, ids];
    return this.until(() => {
      unread = unread.filter((id) => !this.#read.has(id));
      uncopied = uncopied.filter((id) => !this.#copyRead.has(id));
      return { unread, 'no copy read': uncopied, 'no work from': [...this.#silent] };
    });
  }

  /** Waits until nothing is lacking. False, with the stall noted, once the lack has stopped shrinking. */
  async until(lacking: () => Lacks | Promise<Lacks>): Promise<boolean> {
    for (let least = Infinity, deadline = 0; ; await sleep(100)) {
      this.#follow();
      const lacks = Object.entries(await lacking()).filter(([, items]) => items.length > 0);
      const left = lacks.reduce((sum, [, items]) => sum + items.length, 0);
      if (left === 0) return true;
      if (this.#crashed) return false;
      if (left < least) [least, deadline] = [left, performance.now() + PATIENCE_MS];
      if (performance.now() < deadline) continue;
      const parts = lacks.map(
        ([what, items]) => `${what}: ${items.slice(0, 6).join(', ')} (${items.length})`,
      );
      this.#history.add({
        type: 'stalled',
        text: `nothing for ${PATIENCE_MS / 1000} s; ${parts.join('; ')}`,
      });
      return false;
    }
  }

  #follow(): void {
    const entries = this.#history.read();
    for (const entry of entries.slice(this.#seen)) {
      if (entry.type === 'acknowledged' && entry.topic === 'events') {
        this.#written.push(entry.id);
        this.#silent.delete(`${seatOf(entry)} on ${entry.partition}`);
      } else if (entry.type === 'done') {
        if (entry.topic === 'events') this.#read.add(entry.id);
        else this.#copyRead.add(originalOf(entry.id));
        this.#silent.delete(seatOf(entry));
      } else if (entry.type === 'ended' && entry.outcome === 'committed') this.#silent.delete(seatOf(entry));
      else if (entry.type === 'crashed') this.#crashed = true;
    }
    this.#seen = entries.length;
  }
}
