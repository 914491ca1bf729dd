import type { ConsumerRecord } from '@x/protocol';
import type { AnyRecord } from '@x/shared/consuming';
import { NONE, type PartitionState } from '../positions/partition-state.ts';
import type { PartitionHandlers, Task } from './task.ts';

/** A record that `run` has taken. */
export interface RecordTask extends Task {
  readonly window: WorkWindow;
  /** The `Progress.version` when the record was taken. */
  readonly version: number;
  /** The hash of the key, when records are ordered by it. */
  readonly key: number | undefined;
  record: AnyRecord;
  raw: ConsumerRecord;
  /** Kept apart from the record, which the handler may change. */
  readonly offset: number;
  /** The next task with the same key. */
  successor: RecordTask | undefined;
  /** What the memory budget is charged for, while the task waits. */
  memory: ArrayBufferLike | undefined;
}

/** The order in which `run` may start one partition's records. */
export class WorkWindow {
  readonly partition: PartitionState;
  handlers: PartitionHandlers | undefined;
  running = 0;
  /** `waiting` counts the tasks that have no handler, and `released` those of them that wait for nothing else. */
  waiting = 0;
  released = 0;
  /** The last task of each key that is in use. Tasks from before a seek keep their place here. */
  readonly #lastByKey = new Map<number, RecordTask>();
  #version: number;
  #highestStarted = NONE;
  /** No later offset starts. */
  #limit = Number.POSITIVE_INFINITY;

  constructor(partition: PartitionState) {
    this.partition = partition;
    this.#version = partition.progress.version;
  }

  /** How far the partition has got past its first record that is not done. */
  get size(): number {
    return this.partition.progress.deliveries.size;
  }

  get isDrained(): boolean {
    return this.running === 0 && (this.released === 0 || this.#limit === NONE);
  }

  add(record: AnyRecord, raw: ConsumerRecord, key: number | undefined): RecordTask {
    const { version } = this.partition.progress;
    const { offset } = raw;
    if (version !== this.#version) this.#startOver(version, offset);
    return {
      window: this,
      version,
      key,
      record,
      raw,
      offset,
      attempt: 1,
      isRepeat: false,
      successor: undefined,
      memory: undefined,
    };
  }

  /** Says whether the task may run now. If not, it is queued behind its key. */
  claimKey(task: RecordTask): boolean {
    if (task.key === undefined) return true;
    const predecessor = this.#lastByKey.get(task.key);
    this.#lastByKey.set(task.key, task);
    if (!predecessor) return true;
    predecessor.successor = task;
    return false;
  }

  /** Returns the task that gets the key next. */
  releaseKey(task: RecordTask): RecordTask | undefined {
    const { key, successor } = task;
    task.successor = undefined;
    if (successor) this.released++;
    else if (key !== undefined) this.#lastByKey.delete(key);
    return successor;
  }

  /** False once the partition is removed, or a seek or rewind has gone back over the task's record or skipped it. */
  isCurrent({ version, offset }: RecordTask): boolean {
    const { partition } = this;
    if (version === partition.progress.version) return true;
    return !partition.isRemoved && partition.progress.deliveries.holds(offset, version);
  }

  mayStart(task: RecordTask): boolean {
    return this.isCurrent(task) && task.offset <= this.#limit;
  }

  start({ offset }: RecordTask): void {
    if (this.running++ === 0) this.partition.progress.handlersStarted();
    if (offset > this.#highestStarted) this.#highestStarted = offset;
  }

  end(task: RecordTask, succeeded: boolean): void {
    if (--this.running === 0) this.partition.progress.handlersEnded();
    if (!this.isCurrent(task)) return;
    if (succeeded) this.partition.progress.deliveries.finish(task.offset);
    else this.stopAt(task);
  }

  /** The task stays not done, so no later record starts. */
  stopAt({ offset }: RecordTask): void {
    this.#limit = Math.min(this.#limit, offset);
  }

  windDown(): void {
    this.#limit = Math.min(this.#limit, this.#highestStarted);
  }

  cutOff(): void {
    this.#limit = NONE;
  }

  #startOver(version: number, offset: number): void {
    this.#version = version;
    this.#highestStarted = Math.min(this.#highestStarted, offset - 1);
    this.#limit = Number.POSITIVE_INFINITY;
  }
}
