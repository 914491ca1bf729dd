import type { Budget } from '../partitions/budget.ts';

const LEAST_SAMPLE_MS = 100;
/** How long a partition may be made to wait for the others' turns. */
const ROUND_MS = 10_000;
/** Larger turns save little more. */
const MOST_TURN_BYTES = 128 * 1024;

/**
 * Follows how fast the application reads. Each turn of a partition costs the broker and us the same whatever it brings,
 * so a fast reader should get long ones. With a slow reader those would leave most partitions waiting.
 */
export class Appetite {
  readonly #budget: Budget;
  #sampledAt = Number.NEGATIVE_INFINITY;
  #delivered = 0;
  #bytesPerMs = 0;

  constructor(budget: Budget) {
    this.#budget = budget;
  }

  /** What each of so many partitions can get, if all are to have a turn soon. */
  turnBytes(partitions: number, now: number): number {
    if (now - this.#sampledAt >= LEAST_SAMPLE_MS) {
      this.#bytesPerMs = (this.#budget.delivered - this.#delivered) / (now - this.#sampledAt);
      this.#delivered = this.#budget.delivered;
      this.#sampledAt = now;
    }
    return Math.min(MOST_TURN_BYTES, Math.floor((this.#bytesPerMs * ROUND_MS) / Math.max(1, partitions)));
  }
}
