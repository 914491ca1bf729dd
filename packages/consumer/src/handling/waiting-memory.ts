import type { ConsumerRecord } from '@x/protocol';
import type { BufferBudget } from '../fetching/buffer-budget.ts';

/** About what the objects of a record take, beside its bytes. */
export const RECORD_OVERHEAD_BYTES = 256;

/** Charges the memory budget for the records that a run has taken, and that have no handler yet. */
export class WaitingMemory {
  readonly #budget: BufferBudget;
  /** Records are views, and each keeps alive the whole of the memory that it lies in. */
  readonly #viewed = new Map<ArrayBufferLike, { views: number; readonly bytes: number }>();
  #isClosed = false;

  constructor(budget: BufferBudget) {
    this.#budget = budget;
  }

  /** A negative number gives bytes back. */
  charge(bytes: number): void {
    if (!this.#isClosed) this.#budget.waiting += bytes;
  }

  /** Returns what `release` needs. */
  hold({ key, value, headers }: ConsumerRecord): ArrayBufferLike | undefined {
    const memory = (value ?? key ?? headers.find(([, bytes]) => bytes)?.[1])?.buffer;
    this.charge(RECORD_OVERHEAD_BYTES);
    if (!memory) return undefined;
    const viewed = this.#viewed.get(memory);
    if (viewed) viewed.views++;
    else {
      this.#viewed.set(memory, { views: 1, bytes: memory.byteLength });
      this.charge(memory.byteLength);
    }
    return memory;
  }

  release(memory: ArrayBufferLike | undefined): void {
    const viewed = memory && this.#viewed.get(memory);
    this.charge(-RECORD_OVERHEAD_BYTES);
    if (!viewed || --viewed.views > 0) return;
    this.#viewed.delete(memory);
    this.charge(-viewed.bytes);
  }

  /** Gives everything back. Handlers of lost partitions may end later, and must not change the next run's count. */
  close(): void {
    this.#isClosed = true;
    this.#budget.waiting = 0;
  }
}
