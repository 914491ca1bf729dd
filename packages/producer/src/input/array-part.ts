import type { AnyRecord } from '../records.ts';
import { Caller } from './caller.ts';
import { nameOf } from './serialize.ts';

/** The records for one topic that `sendMany` has yet to take from an array, by their indices. */
export class ArrayPart {
  readonly topic: string;
  readonly caller = new Caller('array');
  /** The index of its next record, or the array's length when it has no more. */
  next: number;
  /** The start and the end of each run of consecutive indices. */
  readonly #bounds: number[] = [];
  readonly #length: number;
  #run = 0;

  private constructor(topic: string, first: number, length: number) {
    this.topic = topic;
    this.next = first;
    this.#length = length;
  }

  /** Divides the records from `start` on by topic. Those that name none, and will be refused, form one part. */
  static split(records: readonly AnyRecord[], start: number): ArrayPart[] {
    const parts = new Map<string, ArrayPart>();
    for (let first = start, end = start; first < records.length; first = end) {
      const given = records[first]?.topic;
      end++;
      while (end < records.length && records[end]?.topic === given) end++;
      const topic = nameOf(given);
      let part = parts.get(topic);
      if (!part) {
        part = new ArrayPart(topic, first, records.length);
        parts.set(topic, part);
      }
      part.#bounds.push(first, end);
    }
    return [...parts.values()];
  }

  /** Returns `next`, and moves on. */
  take(): number {
    const index = this.next++;
    if (this.next === this.#bounds[this.#run + 1]) {
      this.#run += 2;
      this.next = this.#run < this.#bounds.length ? (this.#bounds[this.#run] ?? 0) : this.#length;
    }
    return index;
  }
}
