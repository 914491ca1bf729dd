import type { RecordBatch } from '@x/protocol/records';

export interface AcquireLimits {
  readonly maxRecords: number;
  /** Whether `maxRecords` holds even where that splits a batch (KIP-1206). Otherwise a batch is acquired whole. */
  readonly exact: boolean;
  readonly maxBytes: number;
  /** Takes the first batch even when it is too large, so that a member always gets on. */
  readonly atLeastOne: boolean;
}

/** What one ShareFetch acquires in one partition, in ascending order: the offsets, and the batches that hold them. */
export class Acquisition {
  readonly batches: RecordBatch[] = [];
  readonly ranges: { firstOffset: number; lastOffset: number; deliveryCount: number }[] = [];
  count = 0;
  bytes = 0;
  readonly #limits: AcquireLimits;

  constructor(limits: AcquireLimits) {
    this.#limits = limits;
  }

  /** Whether there is room for another record of this batch. */
  admits(batch: RecordBatch): boolean {
    const { maxRecords, exact, maxBytes, atLeastOne } = this.#limits;
    if (this.batches.at(-1) === batch) return !exact || this.count < maxRecords;
    const fits = this.bytes + batch.bytes.length <= maxBytes || (atLeastOne && this.count === 0);
    return fits && this.count < maxRecords;
  }

  add(batch: RecordBatch, offset: number, deliveryCount: number): void {
    if (this.batches.at(-1) !== batch) {
      this.batches.push(batch);
      this.bytes += batch.bytes.length;
    }
    const last = this.ranges.at(-1);
    if (last?.lastOffset === offset - 1 && last.deliveryCount === deliveryCount) last.lastOffset = offset;
    else this.ranges.push({ firstOffset: offset, lastOffset: offset, deliveryCount });
    this.count++;
  }
}
