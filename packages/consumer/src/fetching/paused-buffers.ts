import type { Clock } from '@x/protocol';
import type { PartitionState } from '../positions/partition-state.ts';
import type { BufferBudget } from './buffer-budget.ts';

/** Programs pause briefly for back-pressure. Discarding what such a partition has buffered would fetch it all again. */
const GRACE_MS = 500;

/** The partitions that are paused or delayed while they have records buffered, and whose memory others may need. */
export class PausedBuffers {
  readonly #budget: BufferBudget;
  readonly #clock: Clock;
  /** When each was paused, earliest first. */
  readonly #since = new Map<PartitionState, number>();

  constructor(budget: BufferBudget, clock: Clock) {
    this.#budget = budget;
    this.#clock = clock;
  }

  /** Whether there would be room to fetch, but for these. */
  get fillBudget(): boolean {
    let bytes = 0;
    for (const { buffer } of this.#since.keys()) bytes += buffer.fetchedBytes;
    return bytes > 0 && this.#budget.hasRoomWithout(bytes);
  }

  note(partition: PartitionState): void {
    if (!partition.isHeldBack || !partition.buffer.batch) this.#since.delete(partition);
    else if (!this.#since.has(partition)) this.#since.set(partition, this.#clock.now());
  }

  /** Discards the buffers of long pauses, while others need the memory. Returns when to call it again, or `Infinity`. */
  evict(): number {
    for (const [partition, since] of this.#since) {
      if (this.#budget.hasRoomToFetch && this.#budget.hasRoomToDecompress) break;
      if (this.#clock.now() < since + GRACE_MS) return since + GRACE_MS;
      partition.discardBuffer();
    }
    return Number.POSITIVE_INFINITY;
  }
}
