import { AsyncResource } from 'node:async_hooks';
import type { ConsumerRecord, HandlerContext, HandlerSignal } from '@x/protocol';
import { deferred, ignore, isPromiseLike, onAbort } from '@x/shared';
import {
  completionOf,
  consumerEvents,
  forAll,
  RateLimiter,
  RetryPolicy,
  Stopping,
} from '@x/shared/consuming';
import type { ReaderHost } from '../delivery/reader-host.ts';
import type { CommonRunOptions } from '../options.ts';
import type { PartitionState } from '../positions/partition-state.ts';
import { FailedTasks } from './failed-tasks.ts';
import { RunningRetries } from './running-retries.ts';
import type { PartitionHandlers, Task, TaskQueue } from './task.ts';

/** On a revocation or stop, how long records that wait for their key may still start, to fill gaps below done ones. */
const CATCH_UP_MS = 5_000;

export type AnyHandler = (input: never, signal: HandlerSignal, context: HandlerContext) => unknown;

/** A runner, whatever its tasks are. */
export type AnyRunner = Pick<Runner<Task>, keyof Runner<Task>>;

/** Follows one running handler. Slots are reused, so that a record costs no closures. */
interface Slot<T> {
  task: T | undefined;
  stamp: number;
  readonly onResolved: (value: unknown) => void;
  readonly onRejected: (error: unknown) => void;
}

/** One call of `run` or `runBatches`: drives a `TaskQueue` with the application's handler. */
export class Runner<T extends Task> {
  readonly retries = new RunningRetries();
  readonly #host: ReaderHost;
  readonly #queue: TaskQueue<T>;
  readonly #handler: AnyHandler;
  readonly #signal: AbortSignal | undefined;
  readonly #limiter: RateLimiter | undefined;
  readonly #failedTasks: FailedTasks<T>;
  readonly #handlers = new Map<PartitionState, PartitionHandlers>();
  readonly #slots: Slot<T>[] = [];
  readonly #freeSlots: Slot<T>[] = [];
  readonly #stopped = deferred();
  /** The async context of the call of `run`. */
  readonly #context = new AsyncResource('xkafka:run');
  #reopenGate: (() => void) | undefined;
  #error: Error | undefined;
  /** The record that `#error` is about. */
  #failed: { partition: PartitionState; offset: number } | undefined;

  /** `owner` names the call, for errors in its options. */
  constructor(
    owner: string,
    host: ReaderHost,
    queue: TaskQueue<T>,
    handler: AnyHandler,
    options: CommonRunOptions,
  ) {
    const { cluster, source } = host.settings;
    const retry = options.retry && new RetryPolicy(owner, options.retry, () => cluster.random());
    const wake = () => host.wakeup.wake();
    this.#host = host;
    this.#queue = queue;
    this.#handler = handler;
    this.#signal = options.signal;
    this.#limiter =
      options.rateLimit && new RateLimiter(owner, options.rateLimit, cluster.clock, source, wake);
    this.#failedTasks = new FailedTasks(host, queue, retry, (error, task) => this.#stopAt(task, error));
  }

  /** How many records wait for another attempt. */
  get retrying(): number {
    return this.#failedTasks.waits.records;
  }

  get isRateLimited(): boolean {
    return this.#limiter?.isLimiting ?? false;
  }

  /** Resolves once the run has been stopped, the handlers have finished, and what they did is committed. */
  async run(): Promise<void> {
    const { wakeup, subscriptions, settings, userCode, conditions } = this.#host;
    const keepAlive = settings.cluster.clock.setTimer(Number.POSITIVE_INFINITY, ignore);
    if (this.#signal?.aborted) this.#stop();
    const listener = this.#signal && onAbort(this.#signal, () => this.#stop());
    // A handler may cause the wakeup. Binding keeps that handler's async context away from later records.
    wakeup.onWake = AsyncResource.bind(() => {
      this.#failedTasks.waits.review();
      this.#queue.review();
      userCode.enter(() => this.#pump());
    });
    wakeup.wake();

    await this.#stopped.promise;
    await this.drain(subscriptions.all());
    // Wait for the handlers of lost partitions too, which have been told to abort. A close or failure does not.
    await conditions.until(() => this.#queue.running === 0 || this.#host.isClosing || !!this.#host.failure);
    await this.#host.commitDone();

    keepAlive.cancel();
    listener?.remove();
    wakeup.onWake = undefined;
    this.#limiter?.close();
    this.#queue.close();
    // Only now: a seek by a handler that was still running must not count as the choice to skip the failed record.
    this.#failed?.partition.progress.stoppedAt(this.#failed.offset);
    for (const partition of subscriptions.all()) this.#rewind(partition);
    this.#reopenGate?.();
    const error = this.#error ?? this.#host.failure;
    if (error) throw error;
  }

  /** The watchdog's tick when the oldest unfinished work began, or `Infinity`. */
  oldestStamp(): number {
    return this.#slots.reduce(
      (oldest, { task, stamp }) => (task ? Math.min(oldest, Math.max(stamp, task.aliveAt ?? 0)) : oldest),
      Number.POSITIVE_INFINITY,
    );
  }

  /** Resolves when no handler of these partitions is running, and none will start. */
  async drain(partitions: readonly PartitionState[]): Promise<void> {
    const { conditions, settings, wakeup } = this.#host;
    const queue = this.#queue;
    queue.review();
    this.windDown(partitions);
    wakeup.wake();
    const cutOff = () => {
      for (const partition of partitions) queue.cutOff(partition);
      conditions.check();
    };
    const timer = settings.cluster.clock.setTimer(CATCH_UP_MS, cutOff);
    await conditions.until(forAll(partitions, (each) => each.isRemoved || queue.isDrained(each)));
    timer.cancel();
    cutOff();
  }

  /** Ends the partitions' retries, and tells their handlers to finish soon. */
  windDown(partitions: readonly PartitionState[]): void {
    for (const partition of partitions) {
      this.#failedTasks.waits.dropAll(partition);
      this.#queue.windDown(partition);
      this.#handlers.get(partition)?.stopping.begin();
      this.#handlers.delete(partition);
    }
  }

  /** Records that were taken and are not done go to the next reader. */
  #rewind(partition: PartitionState): void {
    partition.setBlocked(false);
    partition.rewind();
    partition.changed();
  }

  #stopAt(task: T, error: Error): void {
    const [only, second] = this.#queue.rawsOf(task);
    if (!this.#error && only && !second)
      this.#failed = { partition: task.window.partition, offset: only.offset };
    this.#stop(error);
  }

  #stop(error?: Error): void {
    this.#error ??= error;
    if (this.#reopenGate) return;
    this.#reopenGate = this.#host.gate.close();
    this.windDown(this.#host.subscriptions.all());
    this.#stopped.resolve();
  }

  #pump(): void {
    const host = this.#host;
    const queue = this.#queue;
    if (this.#limiter) this.#startWithin(this.#limiter);
    else for (let task = queue.next(); task; task = queue.next()) this.#start(task);
    if (!this.#reopenGate) {
      // Delivery has stopped at a pending error. It is taken only once the records before it have been handled.
      const failure = host.failure ?? (queue.isIdle ? host.gate.takeError() : undefined);
      const hasFinished = queue.isIdle && !queue.hasParked && this.retrying === 0;
      if (failure) this.#stop(failure);
      else if (host.isClosing || (hasFinished && host.stopAtEnd.report())) this.#stop();
    }
    host.conditions.check();
  }

  #startWithin(limiter: RateLimiter): void {
    const queue = this.#queue;
    while (
      limiter.isOpen(this.#host.subscriptions.backlogged > 0 || (queue.running === 0 && !queue.isIdle))
    ) {
      const task = queue.next();
      if (!task) return;
      limiter.spend(queue.sizeOf(task));
      this.#start(task);
    }
  }

  #start(task: T): void {
    const { userCode, watchdog } = this.#host;
    let result: unknown;
    userCode.running++;
    task.window.handlers ??= this.#newHandlers(task.window.partition);
    try {
      result = task.isRepeat
        ? this.#callAgain(task)
        : completionOf(this.#call(task, this.#queue.inputOf(task)));
    } catch (error) {
      result = Promise.reject(error);
    }
    if (!isPromiseLike(result)) {
      userCode.running--;
      this.retries.delete(task);
      this.#queue.end(task, true);
      return;
    }
    const slot = this.#freeSlots.pop() ?? this.#newSlot();
    slot.task = task;
    slot.stamp = watchdog.tick;
    // A foreign thenable might call back at once, or twice.
    Promise.resolve(result).then(slot.onResolved, slot.onRejected);
  }

  #call(task: T, input: unknown): unknown {
    const { partition, handlers } = task.window;
    const { scope, stopping } = handlers as PartitionHandlers;
    const isTraced = consumerEvents.handle.hasSubscribers || consumerEvents.batch.hasSubscribers;
    if (isTraced || partition.isRetryTopic) return this.#callWithHistory(task, input);
    return scope.call(this.#handler, input as never, partition.signal, stopping.contextOf(task.attempt));
  }

  /** This is apart from `#call`, where its closures would cost every record an allocation. */
  #callWithHistory(task: T, input: unknown): unknown {
    const { partition, handlers } = task.window;
    const { scope, stopping } = handlers as PartitionHandlers;
    const raws = this.#queue.rawsOf(task);
    const restored = raws.map((raw) => this.#host.decoder.restore(partition, raw));
    const originals = restored.map(({ record }) => record);
    if (partition.isRetryTopic) this.retries.add(task, raws, originals);
    const attempt = task.attempt + (restored[0]?.attempts ?? 0);
    const handler = this.#handler;
    const traced: AnyHandler = (...args) => this.#queue.trace(originals, attempt, () => handler(...args));
    return scope.call(traced, input as never, partition.signal, stopping.contextOf(attempt));
  }

  /** The records are decoded anew, since the attempt that failed may have changed them. */
  async #callAgain(task: T): Promise<unknown> {
    const decode = (raw: ConsumerRecord) => this.#host.decoder.decodeAgain(task.window.partition, raw);
    const records = await Promise.all(this.#queue.rawsOf(task).map(decode));
    return this.#call(task, this.#queue.inputOf(task, records));
  }

  #newHandlers(partition: PartitionState): PartitionHandlers {
    const scope = this.#context.runInAsyncScope(() => this.#host.userCode.handlerScope(partition));
    const handlers = { scope, stopping: new Stopping() };
    this.#handlers.set(partition, handlers);
    return handlers;
  }

  #newSlot(): Slot<T> {
    const free = () => {
      this.#host.userCode.running--;
      this.retries.delete(slot.task as T);
      slot.task = undefined;
      this.#freeSlots.push(slot);
      this.#pump();
    };
    const slot: Slot<T> = {
      task: undefined,
      stamp: 0,
      onResolved: (value) => {
        const rest = completionOf(value);
        if (rest !== value) return void Promise.resolve(rest).then(slot.onResolved, slot.onRejected);
        this.#queue.end(slot.task as T, true);
        free();
      },
      onRejected: (error) => {
        const task = slot.task as T;
        const { stopping } = task.window.handlers as PartitionHandlers;
        void this.#failedTasks.handle(task, error, stopping).then(free);
      },
    };
    this.#slots.push(slot);
    return slot;
  }
}
