import type { ConsumerRecord } from '@x/protocol';
import { type AnyRecord, copyOf } from '@x/shared/consuming';
import type { RecordList } from '../delivery/record-list.ts';
import type { PartitionState } from '../positions/partition-state.ts';
import type { PartitionHandlers, Task } from './task.ts';
import { RECORD_OVERHEAD_BYTES } from './waiting-memory.ts';

/** One partition under `runBatches`. It has one batch at a time. */
export interface BatchWindow {
  readonly partition: PartitionState;
  handlers: PartitionHandlers | undefined;
  batch: BatchTask | undefined;
  isWoundDown: boolean;
}

/** A batch, from its first record until the last is done. After a split it stands for each of its parts in turn. */
export class BatchTask implements Task {
  readonly window: BatchWindow;
  readonly list: RecordList;
  /** The `Progress.version` when its records were taken. */
  readonly version: number;
  /** When it is handed over even if it is not full, on the clock's `now()` scale. */
  dueAt = Number.POSITIVE_INFINITY;
  state: 'filling' | 'ready' | 'running' | 'suspended' = 'filling';
  attempt = 1;
  isRepeat = false;
  isPart = false;
  aliveAt = 0;
  /** What the memory budget has been charged for it. */
  chargedBytes = 0;
  /** The records of the current part, as they were fetched. */
  raws: readonly ConsumerRecord[];
  /** The parts that follow the current one, last first. */
  readonly #laterParts: (readonly ConsumerRecord[])[] = [];

  constructor(window: BatchWindow, list: RecordList) {
    this.window = window;
    this.list = list;
    this.raws = list.raws;
    this.version = window.partition.progress.version;
  }

  get size(): number {
    return this.raws.length;
  }

  get memoryBytes(): number {
    return this.list.bytes + this.list.raws.length * RECORD_OVERHEAD_BYTES;
  }

  get isCurrent(): boolean {
    const { partition } = this.window;
    if (this.version === partition.progress.version) return true;
    return !partition.isRemoved && this.raws.some((raw) => this.#isHeld(raw));
  }

  /** The decoded records, for the first call of the handler. With `keepsOriginals`, it cannot change `raws`. */
  takeRecords(keepsOriginals: boolean): AnyRecord[] {
    const { raws, records } = this.list;
    const isWhole = this.raws === raws;
    const taken = isWhole
      ? records.splice(0)
      : records.splice(0).filter((_, index) => this.#isHeld(raws[index] as ConsumerRecord));
    if (!keepsOriginals) return taken;
    // The list's own array is changed in place, since `Deliveries` knows the batch by it.
    if (isWhole) for (const [index, raw] of raws.entries()) raws[index] = copyOf(raw);
    else this.raws = this.raws.map(copyOf);
    return taken;
  }

  /** Leaves out the records that `done`, a seek or a rewind has dealt with. Returns whether any are left to handle. */
  keepUnfinished(): boolean {
    const { partition } = this.window;
    if (partition.isRemoved) return false;
    if (!this.isRepeat && this.version === partition.progress.version) return true;
    do this.raws = this.raws.filter((raw) => this.#isHeld(raw));
    while (this.size === 0 && this.nextPart());
    return this.size > 0;
  }

  /** Marks the records of the current part as done. */
  finish(): void {
    this.window.partition.progress.deliveries.finishMany(this.raws, this.version);
  }

  /** Goes on with the first half of the current part. The second follows it. */
  split(): void {
    const { raws } = this;
    const middle = raws.length >> 1;
    this.#laterParts.push(raws.slice(middle), raws.slice(0, middle));
    this.isPart = this.isRepeat = true;
    this.nextPart();
  }

  /** Returns whether there is one. */
  nextPart(): boolean {
    const part = this.#laterParts.pop();
    if (!part) return false;
    this.raws = part;
    this.attempt = 1;
    return true;
  }

  #isHeld({ offset }: ConsumerRecord): boolean {
    return this.window.partition.progress.deliveries.holds(offset, this.version);
  }
}
