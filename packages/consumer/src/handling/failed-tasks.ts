import type { RecordFailure } from '@x/protocol';
import { isPromiseLike } from '@x/shared';
import type { RetryPolicy, Stopping } from '@x/shared/consuming';
import type { ConsumerContext } from '../context.ts';
import { RetryWaits } from './retry-waits.ts';
import type { Entry, Task, TaskQueue } from './task.ts';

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
    // The parts of a batch are tried once each. Only a record that stands alone gets its retries again.
    if (task.isPart && queue.split(task)) return;
    let mayRetry: boolean | undefined;
    try {
      const allowed = this.#retry?.allows(task.attempt, error);
      mayRetry = isPromiseLike(allowed) ? await allowed : allowed;
    } catch (cause) {
      return this.#giveUp(task, error, cause);
    }
    if (!queue.isCurrent(task) || (mayRetry && stopping.hasBegun)) return queue.end(task, false);
    if (mayRetry && this.#retry) return this.#retryLater(task, error, this.#retry.delayMs(task.attempt));
    if (!failures.canSettle) return this.#giveUp(task, error, error);
    if (queue.split(task)) return;
    try {
      await failures.settle(this.#failureOf(task, error));
    } catch (thrown) {
      if (queue.isCurrent(task)) this.#stop(thrown as Error, task);
      return queue.end(task, false);
    }
    queue.end(task, true);
  }

  #retryLater(task: T, error: unknown, delayMs: number): void {
    const { decoder, failures } = this.#context;
    const { partition } = task.window;
    const records = this.#queue.entriesOf(task).map(({ raw }) => decoder.restore(partition, raw).record);
    failures.noteRetry(records, this.#failureOf(task, error).attempts, error, delayMs);
    this.waits.add(task, delayMs);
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
    const { raw } = this.#queue.entriesOf(task)[0] as Entry;
    const { record, attempts, rounds } = this.#context.decoder.restore(task.window.partition, raw);
    return { record, error, phase: 'handle', attempts: attempts + task.attempt, rounds };
  }
}
