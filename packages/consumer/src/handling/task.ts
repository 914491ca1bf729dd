import type { ConsumerRecord } from '@x/protocol';
import type { AnyRecord, HandlerScope, Stopping } from '@x/shared/consuming';
import type { PartitionState } from '../positions/partition-state.ts';

/** What the handlers of one partition share during a run. */
export interface PartitionHandlers {
  readonly scope: HandlerScope;
  readonly stopping: Stopping;
}

/** What a handler is called with: one record under `run`, or one batch under `runBatches`. */
export interface Task {
  readonly window: { readonly partition: PartitionState; handlers: PartitionHandlers | undefined };
  /** Counts from 1, and leaves out the attempts that were made before a retry topic. */
  attempt: number;
  /** A handler has had its records before, so they must be decoded anew. */
  isRepeat: boolean;
  /** It is a part of a batch that has failed. */
  readonly isPart?: boolean;
  /** The watchdog's tick when its handler last called `keepAlive`. */
  readonly aliveAt?: number;
}

/** Decides which task starts next, and marks records as done. A `Runner` drives it. */
export interface TaskQueue<T extends Task> {
  /** How many tasks have a handler. */
  readonly running: number;
  /** No task is running, or about to. */
  readonly isIdle: boolean;
  /** Whether a pause holds back records that have been taken. */
  readonly hasParked: boolean;
  /** Starts a task, if a handler is free and a record may run. */
  next(): T | undefined;
  sizeOf(task: T): number;
  /** Its records as they were fetched. Where failures are dealt with, a handler's changes do not reach these. */
  rawsOf(task: T): readonly ConsumerRecord[];
  /** The handler's first argument. `records` take the place of those that the task was made with. */
  inputOf(task: T, records?: AnyRecord[]): unknown;
  /** Publishes the event for a handler's start, and calls it. */
  trace(records: readonly ConsumerRecord[], attempt: number, call: () => unknown): unknown;
  /** False once the partition is removed, or a seek or rewind has gone back over the task or skipped it. */
  isCurrent(task: T): boolean;
  /** Ends a running task. One that failed is never done, and nothing after it in its partition starts. */
  end(task: T, succeeded: boolean): void;
  /** Ends a running task of several records, and queues its two halves. Returns false for a single record. */
  split(task: T): boolean;
  /** A running task gives up its handler, and keeps its place until `resume` or `drop`. */
  suspend(task: T): void;
  resume(task: T): void;
  /** A suspended task ends, with its records not done. */
  drop(task: T): void;
  /** Looks again at the tasks that wait. Called whenever the reader is woken. */
  review(): void;
  /** From now on a record starts only if a later one has, so that the last commit covers all that is done. */
  windDown(partition: PartitionState): void;
  /** From now on no record of the partition starts. */
  cutOff(partition: PartitionState): void;
  isDrained(partition: PartitionState): boolean;
  /** The run is over. */
  close(): void;
}
