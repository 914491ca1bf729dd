import type { ConsumerRecord } from '@x/protocol';
import type { AnyRecord } from '@x/shared/consuming';
import type { RecordList } from '../delivery/record-list.ts';
import type { PartitionState } from '../positions/partition-state.ts';
import type { Entry, PartitionHandlers, Task } from './task.ts';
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
  isPart = false;
  aliveAt = 0;
  /** What the memory budget has been charged for it. */
  chargedBytes = 0;
  /** The records of the current part. They are listed one by one only after a failure or a seek, or for tracing. */
  #entries: readonly Entry[] | undefined;
  /** The parts that follow the current one, last first. */
  readonly #laterParts: (readonly Entry[])[] = [];

  constructor(window: BatchWindow, list: RecordList) {
    this.window = window;
    this.list = list;
    this.version = window.partition.progress.version;
  }

  get size(): number {
    return (this.#entries ?? this.list.raws).length;
  }

  get memoryBytes(): number {
    return this.list.bytes + this.list.raws.length * RECORD_OVERHEAD_BYTES;
  }

  get entries(): readonly Entry[] {
    const { raws, records } = this.list;
    this.#entries ??= raws.map((raw, index) => ({ raw, record: records[index] as AnyRecord }));
    return this.#entries;
  }

  /** The handler gets an array of its own, which it may sort or empty. */
  get records(): AnyRecord[] {
    return this.#entries?.map(({ record }) => record) ?? this.list.records.slice();
  }

  get isCurrent(): boolean {
    const { partition } = this.window;
    if (this.version === partition.progress.version) return true;
    return !partition.isRemoved && this.entries.some(({ raw }) => this.#isHeld(raw));
  }

  /** Leaves out the records that `done`, a seek or a rewind has dealt with. Returns whether any are left to handle. */
  keepUnfinished(): boolean {
    const { partition } = this.window;
    if (partition.isRemoved) return false;
    if (this.attempt === 1 && !this.isPart && this.version === partition.progress.version) return true;
    do this.#entries = this.entries.filter(({ raw }) => this.#isHeld(raw));
    while (this.size === 0 && this.nextPart());
    return this.size > 0;
  }

  /** Marks the records of the current part as done. */
  finish(): void {
    const raws = this.isPart ? this.entries.map(({ raw }) => raw) : this.list.raws;
    this.window.partition.progress.deliveries.finishMany(raws, this.version);
  }

  /** Goes on with the first half of the current part. The second follows it. */
  split(): void {
    const { entries } = this;
    const middle = entries.length >> 1;
    this.#laterParts.push(entries.slice(middle), entries.slice(0, middle));
    this.isPart = true;
    this.nextPart();
  }

  /** Returns whether there is one. */
  nextPart(): boolean {
    const part = this.#laterParts.pop();
    if (!part) return false;
    this.#entries = part;
    this.attempt = 1;
    return true;
  }

  #isHeld({ offset }: ConsumerRecord): boolean {
    return this.window.partition.progress.deliveries.holds(offset, this.version);
  }
}
