import type { Timer } from '@x/protocol';
import type { ConsumerContext } from '../context.ts';
import type { PartitionState } from '../positions/partition-state.ts';
import type { Task, TaskQueue } from './task.ts';

interface Waits<T> {
  readonly timers: Map<T, Timer>;
  /** The `Progress.version` at which all of these tasks were last known to be current. */
  version: number;
}

/** The tasks that wait for their next attempt. They have no handler meanwhile, so `maxProcessingMs` does not apply. */
export class RetryWaits<T extends Task> {
  /** How many records they have. */
  records = 0;
  readonly #context: ConsumerContext;
  readonly #queue: TaskQueue<T>;
  readonly #byPartition = new Map<PartitionState, Waits<T>>();

  constructor(context: ConsumerContext, queue: TaskQueue<T>) {
    this.#context = context;
    this.#queue = queue;
  }

  add(task: T, delayMs: number): void {
    const { settings, wakeup } = this.#context;
    const { partition } = task.window;
    const waits = this.#byPartition.get(partition) ?? {
      timers: new Map(),
      version: partition.progress.version,
    };
    const resume = () => {
      this.#remove(task, waits);
      this.#queue.resume(task);
      wakeup.wake();
    };
    task.isRepeat = true;
    this.#queue.suspend(task);
    this.records += this.#queue.sizeOf(task);
    this.#byPartition.set(partition, waits);
    waits.timers.set(task, settings.cluster.clock.setTimer(delayMs, resume));
  }

  /** Ends the partition's waits at once, with their records not done. */
  dropAll(partition: PartitionState): void {
    const waits = this.#byPartition.get(partition);
    if (waits) for (const task of waits.timers.keys()) this.#drop(task, waits);
  }

  /** Ends the waits that a seek, a rewind or the loss of their partition has made pointless. */
  review(): void {
    for (const [{ progress }, waits] of this.#byPartition) {
      if (waits.version === progress.version) continue;
      waits.version = progress.version;
      for (const task of waits.timers.keys()) if (!this.#queue.isCurrent(task)) this.#drop(task, waits);
    }
  }

  #drop(task: T, waits: Waits<T>): void {
    this.#remove(task, waits);
    this.#queue.drop(task);
  }

  #remove(task: T, { timers }: Waits<T>): void {
    timers.get(task)?.cancel();
    timers.delete(task);
    this.records -= this.#queue.sizeOf(task);
    if (timers.size === 0) this.#byPartition.delete(task.window.partition);
  }
}
