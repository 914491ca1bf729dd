import type { ConsumerRecord, FromConsumer } from '@x/protocol';
import { type AnyRecord, consumerEvents, copyOf, publishAround } from '@x/shared/consuming';
import Deque from 'denque';
import type { FetchCollector } from '../delivery/fetch-collector.ts';
import type { ReaderHost } from '../delivery/reader-host.ts';
import type { RunOptions } from '../options.ts';
import type { PartitionState } from '../positions/partition-state.ts';
import { keepIf, type SubscriptionState } from '../positions/subscription-state.ts';
import type { TaskQueue } from './task.ts';
import { WaitingMemory } from './waiting-memory.ts';
import { type RecordTask, WorkWindow } from './work-window.ts';

/** How many records a partition may run past its first one that is not done. All come again after a crash. */
export const WINDOW_RECORDS = 10_000;

/** FNV-1a, cut to an integer that V8 does not box. Two keys that collide merely wait for each other. */
function hashOf(key: Buffer): number {
  let hash = 0x811c9dc5 | 0;
  for (let index = 0; index < key.length; index++) hash = Math.imul(hash ^ (key[index] ?? 0), 0x01000193);
  return hash >> 1;
}

/**
 * Decides which record `run` handles next. A record whose key is in use waits behind it. A partition is blocked while
 * too many of its records are unfinished, or while it has its share of the handlers and others have records.
 */
export class WorkQueue implements TaskQueue<RecordTask> {
  running = 0;
  readonly #collector: FetchCollector;
  readonly #subscriptions: SubscriptionState;
  readonly #source: FromConsumer;
  readonly #memory: WaitingMemory;
  /** Whether a handler's changes to its record could reach a retry, `onError` or a dead letter. */
  readonly #keepsOriginals: boolean;
  readonly #concurrency: number;
  readonly #orderBy: RunOptions['orderBy'];
  readonly #windowRecords: number;
  readonly #windows = new WeakMap<PartitionState, WorkWindow>();
  /** Records whose key has come free, or whose retry is due. */
  readonly #released = new Deque<RecordTask>();
  /** Records that were released while their partition is paused. */
  readonly #parked: RecordTask[] = [];
  /** Partitions that are blocked only because they have their share of the handlers. */
  readonly #overShare = new Set<WorkWindow>();
  #lastWindow: WorkWindow | undefined;
  #preferReleased = false;

  constructor(host: ReaderHost, { concurrency = 1, orderBy, retry }: RunOptions) {
    const { collector, subscriptions, settings, failures } = host;
    this.#source = settings.source;
    this.#memory = new WaitingMemory(subscriptions.budget);
    this.#keepsOriginals = retry !== undefined || failures.canSettle;
    this.#collector = collector;
    this.#subscriptions = subscriptions;
    this.#concurrency = concurrency;
    this.#orderBy = orderBy ?? 'partition';
    this.#windowRecords = Math.max(WINDOW_RECORDS, 2 * concurrency);
  }

  get isIdle(): boolean {
    return this.running === 0 && this.#released.isEmpty();
  }

  get hasParked(): boolean {
    return this.#parked.length > 0;
  }

  next(): RecordTask | undefined {
    if (this.running >= this.#concurrency) return undefined;
    if (this.#released.isEmpty()) return this.#admit() ?? this.#borrow();
    if (this.#collector.mustYield()) return undefined;
    // Alternating keeps long queues behind keys from shutting out other partitions.
    this.#preferReleased = !this.#preferReleased;
    const task = this.#preferReleased ? this.#takeReleased() : undefined;
    return task ?? this.#admit() ?? this.#takeReleased() ?? this.#borrow();
  }

  sizeOf(): number {
    return 1;
  }

  rawsOf(task: RecordTask): readonly ConsumerRecord[] {
    return [task.raw];
  }

  inputOf(task: RecordTask, records?: AnyRecord[]): unknown {
    return records ? records[0] : task.record;
  }

  trace(records: readonly ConsumerRecord[], attempt: number, call: () => unknown): unknown {
    const record = records[0] as ConsumerRecord;
    return publishAround(consumerEvents.handle, { ...this.#source, record, attempt }, call);
  }

  isCurrent(task: RecordTask): boolean {
    return task.window.isCurrent(task);
  }

  end(task: RecordTask, succeeded: boolean): void {
    const { window } = task;
    this.running--;
    window.end(task, succeeded);
    this.#release(task);
    this.#updateBlocked(window);
  }

  split(): boolean {
    return false;
  }

  suspend(task: RecordTask): void {
    this.running--;
    task.window.running--;
    // Let go of what the handler had, which views other memory than the copy does.
    task.record = task.raw;
    this.#beginWait(task);
  }

  resume(task: RecordTask): void {
    task.window.released++;
    this.#released.push(task);
  }

  drop(task: RecordTask): void {
    const { window } = task;
    if (window.isCurrent(task)) window.stopAt(task);
    if (window.running === 0) window.partition.progress.handlersEnded();
    this.#endWait(task);
    this.#release(task);
    this.#updateBlocked(window);
  }

  windDown(partition: PartitionState): void {
    const window = this.#windows.get(partition);
    window?.windDown();
    if (!window?.released) return;
    // Drop now what will not start, since the rate limit or a lack of handlers may keep `next` from coming to it.
    const others: RecordTask[] = [];
    for (let task = this.#released.shift(); task; task = this.#released.shift()) {
      if (task.window === window && (task.isRepeat || !window.mayStart(task))) {
        window.released--;
        this.drop(task);
      } else others.push(task);
    }
    for (const task of others) this.#released.push(task);
  }

  cutOff(partition: PartitionState): void {
    this.#windows.get(partition)?.cutOff();
  }

  isDrained(partition: PartitionState): boolean {
    return this.#windows.get(partition)?.isDrained ?? true;
  }

  review(): void {
    for (const task of this.#parked.splice(0)) this.resume(task);
  }

  close(): void {
    this.#memory.close();
  }

  #beginWait(task: RecordTask): void {
    task.window.waiting++;
    task.memory = this.#memory.hold(task.raw);
    this.#updateBlocked(task.window);
  }

  #endWait(task: RecordTask): void {
    task.window.waiting--;
    this.#memory.release(task.memory);
    task.memory = undefined;
  }

  #windowOf(partition: PartitionState): WorkWindow {
    if (this.#lastWindow?.partition === partition) return this.#lastWindow;
    let window = this.#windows.get(partition);
    if (!window) {
      window = new WorkWindow(partition);
      this.#windows.set(partition, window);
    }
    this.#lastWindow = window;
    return window;
  }

  #admit(): RecordTask | undefined {
    for (let record = this.#collector.take(); record; record = this.#collector.take()) {
      const raw = this.#collector.lastRaw as ConsumerRecord;
      const window = this.#windowOf(this.#collector.taken.partition);
      const key = this.#orderBy === 'key' && raw.key ? hashOf(raw.key) : undefined;
      const task = window.add(record, raw, key);
      if (window.claimKey(task)) return this.#start(task);
      this.#beginWait(task);
    }
    return undefined;
  }

  #takeReleased(): RecordTask | undefined {
    for (let task = this.#released.shift(); task; task = this.#released.shift()) {
      const { window } = task;
      window.released--;
      const mayStart = window.mayStart(task);
      if (mayStart && window.partition.paused) {
        this.#parked.push(task);
        continue;
      }
      this.#endWait(task);
      if (mayStart) return this.#start(task);
      this.#release(task);
      this.#updateBlocked(window);
    }
    return undefined;
  }

  /** Gives a free handler to a partition that already has its share. The last one is kept for other partitions. */
  #borrow(): RecordTask | undefined {
    if (this.#overShare.size === 0) return undefined;
    if (this.running === this.#concurrency - 1 && this.#subscriptions.backlogged > 1) return undefined;
    for (const window of this.#overShare) {
      if (!window.partition.hasDelivery) continue;
      const { size } = window;
      this.#overShare.delete(window);
      window.partition.setBlocked(false);
      this.#collector.ready.offer(window.partition);
      const task = this.#admit();
      this.#updateBlocked(window);
      if (task || window.size === size) return task;
    }
    return undefined;
  }

  #start(task: RecordTask): RecordTask {
    this.running++;
    if (this.#keepsOriginals && !task.isRepeat) task.raw = copyOf(task.raw);
    task.window.start(task);
    this.#updateBlocked(task.window);
    return task;
  }

  #release(task: RecordTask): void {
    const successor = task.window.releaseKey(task);
    if (successor) this.#released.push(successor);
  }

  #updateBlocked(window: WorkWindow): void {
    const { partition } = window;
    if (this.#orderBy === 'partition') partition.setBlocked(window.running + window.waiting > 0);
    else {
      const { budget } = this.#subscriptions;
      const isFull =
        window.size >= this.#windowRecords || (window.waiting > 0 && budget.waiting >= budget.mostWaiting);
      const hasShare = window.running * Math.max(1, this.#subscriptions.backlogged) >= this.#concurrency;
      keepIf(this.#overShare, window, hasShare && !isFull);
      partition.setBlocked(isFull || hasShare);
    }
    if (!partition.blocked) this.#collector.ready.offer(partition);
  }
}
