import { setImmediate } from '@x/shared';
import type { RecordAccumulator } from '../accumulator/record-accumulator.ts';

// After either of these, `sendMany` yields to the event loop, so that the network works while the rest is encoded.
const BYTES_PER_TURN = 2 * 1024 * 1024;
const RECORDS_PER_TURN = 65_536;

/** What the calls of `sendMany` may still encode in this turn of the event loop. */
export class TurnBudget {
  records = 0;
  readonly #accumulator: RecordAccumulator;
  readonly #waiting: (() => void)[] = [];
  #untilBytes = 0;

  constructor(accumulator: RecordAccumulator) {
    this.#accumulator = accumulator;
  }

  get isSpent(): boolean {
    return this.records <= 0 || this.#accumulator.filledBytes >= this.#untilBytes;
  }

  renew(): void {
    this.records = RECORDS_PER_TURN;
    this.#untilBytes = this.#accumulator.filledBytes + BYTES_PER_TURN;
  }

  nextTurn(): Promise<void> {
    if (this.#waiting.length === 0) setImmediate(() => this.#beginTurn());
    return new Promise((resolve) => this.#waiting.push(resolve));
  }

  /** The first call to wait is the one that spent the budget, so it is resumed last. */
  #beginTurn(): void {
    const [first, ...others] = this.#waiting.splice(0);
    this.renew();
    for (const resume of others) resume();
    first?.();
  }
}
