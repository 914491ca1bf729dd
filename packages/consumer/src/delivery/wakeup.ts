import type { Clock } from '@x/protocol';
import { setImmediate } from '@x/shared';

/** Promises alone never yield to the event loop, so heartbeats and fetches would wait behind a whole backlog. */
const SLICE_MS = 4;
/** The clock is read less often the faster records go, but at least once in this many. */
const LONGEST_STRIDE = 32;

/** Wakes the reader after a turn of the event loop, and gives it a slice of time before it must yield again. */
export class Wakeup {
  /** Set by the poll that is waiting, or by `run`. */
  onWake: (() => void) | undefined;
  /** Called at each wakeup, whether or not anybody reads. */
  onTurn: (() => void) | undefined;
  /** Counts the wakeups. */
  turn = 0;
  readonly #clock: Clock;
  #isScheduled = false;
  #sliceStart = 0;
  #lastRead = 0;
  #stride = 1;
  #countdown = 1;

  constructor(clock: Clock) {
    this.#clock = clock;
  }

  wake(): void {
    if (this.#isScheduled) return;
    this.#isScheduled = true;
    setImmediate(() => {
      this.#isScheduled = false;
      this.turn++;
      this.#sliceStart = this.#lastRead = this.#clock.now();
      this.#stride = this.#countdown = 1;
      this.onTurn?.();
      this.onWake?.();
    });
  }

  /** Makes the next `isSliceOver` read the clock. Call it after anything slow. */
  recheckClock(): void {
    this.#countdown = 1;
  }

  /** Call once per record. */
  isSliceOver(): boolean {
    if (--this.#countdown > 0) return false;
    const now = this.#clock.now();
    if (now - this.#sliceStart >= SLICE_MS) return true;
    this.#stride = now - this.#lastRead < SLICE_MS / 16 ? Math.min(this.#stride * 2, LONGEST_STRIDE) : 1;
    this.#countdown = this.#stride;
    this.#lastRead = now;
    return false;
  }
}
