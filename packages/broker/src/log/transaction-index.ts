import { controlType, type RecordBatch } from '@x/protocol/records';
import { firstIndex } from './search.ts';

export interface EndedTransaction {
  readonly producerId: bigint;
  readonly firstOffset: number;
  readonly markerOffset: number;
}

/** The open and the aborted transactions of one partition. Derived from the log alone. */
export class TransactionIndex {
  /** First offsets by producer, oldest first. */
  readonly #open = new Map<bigint, number>();
  /** Ended by a marker that an election could still take away. */
  #unreplicated: EndedTransaction[] = [];
  /** In the order of their markers. */
  readonly #aborted: EndedTransaction[] = [];

  isOpen(producerId: bigint): boolean {
    return this.#open.has(producerId);
  }

  /** Whether the batch belongs to a transaction that has no marker yet. */
  isUndecided({ transactional, producerId, baseOffset }: RecordBatch): boolean {
    return transactional && baseOffset >= (this.#open.get(producerId) ?? Infinity);
  }

  apply(batch: RecordBatch): void {
    if (!batch.transactional) return;
    const { producerId, baseOffset } = batch;
    const firstOffset = this.#open.get(producerId);
    if (!batch.control) {
      if (firstOffset === undefined) this.#open.set(producerId, baseOffset);
    } else if (firstOffset !== undefined) {
      const ended = { producerId, firstOffset, markerOffset: baseOffset };
      this.#open.delete(producerId);
      this.#unreplicated.push(ended);
      if (controlType(batch) === 'abort') this.#aborted.push(ended);
    }
  }

  replicatedTo(highWatermark: number): void {
    if (this.#unreplicated.length === 0) return;
    this.#unreplicated = this.#unreplicated.filter(({ markerOffset }) => markerOffset >= highWatermark);
  }

  /** Where the oldest transaction begins whose outcome is not certain, or `Infinity`. */
  get firstUnstableOffset(): number {
    const [oldestOpen = Infinity] = this.#open.values();
    return this.#unreplicated.reduce((first, { firstOffset }) => Math.min(first, firstOffset), oldestOpen);
  }

  /** The aborted transactions that overlap the offsets from `start` up to `end`. */
  abortedBetween(start: number, end: number): EndedTransaction[] {
    return this.#aborted.slice(this.#firstEndingFrom(start)).filter(({ firstOffset }) => firstOffset < end);
  }

  dropBefore(offset: number): void {
    this.#aborted.splice(0, this.#firstEndingFrom(offset));
  }

  #firstEndingFrom(offset: number): number {
    return firstIndex(this.#aborted, ({ markerOffset }) => markerOffset >= offset);
  }
}
