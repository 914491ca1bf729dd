import type { Clock } from '@x/protocol';
import type { PartitionState } from '../positions/partition-state.ts';
import type { BufferBudget } from './buffer-budget.ts';

/** Programs pause briefly for back-pressure. Discarding what such a partition has buffered would fetch it all again. */
const GRACE_MS = 500;

/** The partitions that are paused or delayed while they have records buffered, and whose memory others may need. */
export class PausedBuffers {
  readonly #budget: BufferBudget;
  readonly #clock: Clock;
  /** Until when each may keep its buffer. One that waits for a serde or a due time may do so for long, and gets no grace. */
  readonly #keptUntil = new Map<PartitionState, number>();

  constructor(budget: BufferBudget, clock: Clock) {
    this.#budget = budget;
    this.#clock = clock;
  }

  /** Whether there would be room to fetch, but for these. */
  get fillBudget(): boolean {
    let bytes = 0;
    for (const { buffer } of this.#keptUntil.keys()) bytes += buffer.fetchedBytes;
    return bytes > 0 && this.#budget.hasRoomWithout(bytes);
  }

  note(partition: PartitionState): void {
    if (!partition.isHeldBack || !partition.buffer.batch) this.#keptUntil.delete(partition);
    else if (!this.#keptUntil.has(partition))
      this.#keptUntil.set(partition, partition.paused ? this.#clock.now() + GRACE_MS : 0);
  }

  /** Discards the buffers of long pauses, while others need the memory. Returns when to call it again, or `Infinity`. */
  evict(): number {
    const now = this.#clock.now();
    let againAt = Number.POSITIVE_INFINITY;
    for (const [partition, until] of this.#keptUntil) {
      if (this.#budget.hasRoomToFetch && this.#budget.hasRoomToDecompress) return Number.POSITIVE_INFINITY;
      if (now < until) againAt = Math.min(againAt, until);
      else partition.discardBuffer();
    }
    return againAt;
  }
}
