import type { ConsumerRecord, RecordFailure } from '@x/protocol';
import { isPromiseLike } from '@x/shared';
import { consumerEvents, type RetryPolicy, type Stopping } from '@x/shared/consuming';
import type { ConsumerContext } from '../context.ts';
import { SerdeAway } from '../delivery/record-decoder.ts';
import { RetryWaits } from './retry-waits.ts';
import type { Task, TaskQueue } from './task.ts';

/** How long a retry waits when a serde's outage keeps its records from being decoded. */
const SERDE_WAIT_MS = 1_000;

/** Decides what follows when a handler throws: a retry, a split of its batch, `onError` and recovery, or a stop. */
export class FailedTasks<T extends Task> {
  readonly waits: RetryWaits<T>;
  readonly #context: ConsumerContext;
  readonly #queue: TaskQueue<T>;
  readonly #retry: RetryPolicy | undefined;
  readonly #stop: (error: Error, task: T) => void;

  constructor(
    context: ConsumerContext,
    queue: TaskQueue<T>,
    retry: RetryPolicy | undefined,
    stop: (error: Error, task: T) => void,
  ) {
    this.waits = new RetryWaits(context, queue);
    this.#context = context;
    this.#queue = queue;
    this.#retry = retry;
    this.#stop = stop;
  }

  /**
   * Ends, splits or suspends the task, and never rejects. Unless it has the application's code to wait for, it does so
   * before it returns, so that no other record starts after a failure that stops the run.
   */
  async handle(task: T, error: unknown, stopping: Stopping): Promise<void> {
    const queue = this.#queue;
    const { failures } = this.#context;
    if (!queue.isCurrent(task) || stopping.mayHaveInterrupted) return queue.end(task, false);
    if (error instanceof SerdeAway)
      return stopping.hasBegun ? queue.end(task, false) : this.#awaitSerde(task, error);
    // The parts of a batch are tried once each. Only a record that stands alone gets its retries again.
    if (task.isPart && queue.split(task)) return;
    let mayRetry: boolean | undefined;
    try {
      const allowed = this.#retry?.allows(task.attempt, error);
      mayRetry = isPromiseLike(allowed) ? await allowed : allowed;
    } catch (cause) {
      return this.#giveUp(task, error, cause);
    }
    // A shutdown makes healthy records fail, as their database or producer goes away. So none is given up during one.
    if (!queue.isCurrent(task) || (stopping.hasBegun && (mayRetry || failures.canSettle)))
      return queue.end(task, false);
    if (mayRetry && this.#retry) return this.#retryLater(task, error, this.#retry.delayMs(task.attempt));
    if (!failures.canSettle) return this.#giveUp(task, error, error);
    if (queue.split(task)) return;
    try {
      await failures.settle(this.#failureOf(task, error), () => queue.isCurrent(task));
    } catch (thrown) {
      if (queue.isCurrent(task)) this.#stop(thrown as Error, task);
      return queue.end(task, false);
    }
    queue.end(task, true);
  }

  #retryLater(task: T, error: unknown, delayMs: number): void {
    const { attempts } = this.#failureOf(task, error);
    this.#context.failures.noteRetry(this.#originalsOf(task), attempts, error, delayMs);
    task.attempt++;
    this.waits.add(task, delayMs);
  }

  #awaitSerde(task: T, { error }: SerdeAway): void {
    const wait = {
      reason: 'serde',
      delayMs: SERDE_WAIT_MS,
      records: this.#originalsOf(task),
      error,
    } as const;
    consumerEvents.wait.publish({ ...this.#context.settings.source, ...wait });
    this.waits.add(task, SERDE_WAIT_MS);
  }

  #originalsOf(task: T): ConsumerRecord[] {
    return this.#queue
      .rawsOf(task)
      .map((raw) => this.#context.decoder.restore(task.window.partition, raw).record);
  }

  #giveUp(task: T, error: unknown, cause: unknown): void {
    const size = this.#queue.sizeOf(task);
    const fate =
      `It is the first of a batch of ${size}, which will be delivered again. To find the records at fault and go on ` +
      'without them, give an onError that resolves, or a recovery.';
    this.#stop(
      this.#context.failures.stop(this.#failureOf(task, error), cause, size > 1 ? fate : undefined),
      task,
    );
    this.#queue.end(task, false);
  }

  /** The failure of the task's first record. */
  #failureOf(task: T, error: unknown): RecordFailure {
    const raw = this.#queue.rawsOf(task)[0] as ConsumerRecord;
    const { record, attempts, rounds } = this.#context.decoder.restore(task.window.partition, raw);
    return { record, error, phase: 'handle', attempts: attempts + task.attempt, rounds };
  }
}
