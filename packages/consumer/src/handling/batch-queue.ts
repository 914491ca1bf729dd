import type { ConsumerRecord } from '@x/protocol';
import { Alarm } from '@x/shared';
import { type AnyRecord, consumerEvents, publishAround } from '@x/shared/consuming';
import Deque from 'denque';
import type { ReaderHost } from '../delivery/reader-host.ts';
import { RecordList } from '../delivery/record-list.ts';
import type { Batch, RunBatchesOptions } from '../options.ts';
import type { PartitionState } from '../positions/partition-state.ts';
import { BatchTask, type BatchWindow } from './batch-task.ts';
import type { TaskQueue } from './task.ts';
import { WaitingMemory } from './waiting-memory.ts';

/** A batch may be this large even when others have used up the memory for waiting records. */
const LEAST_ROOM_BYTES = 64 * 1024;

/**
 * Decides which batch `runBatches` handles next. A partition's records gather in a batch until that is full or due.
 * From then until the batch is done, the partition is blocked.
 */
export class BatchQueue implements TaskQueue<BatchTask> {
  running = 0;
  readonly #host: ReaderHost;
  readonly #concurrency: number;
  readonly #maxRecords: number;
  readonly #maxBytes: number | undefined;
  readonly #maxWaitMs: number;
  readonly #keepsOriginals: boolean;
  readonly #memory: WaitingMemory;
  readonly #alarm: Alarm;
  readonly #windows = new WeakMap<PartitionState, BatchWindow>();
  /** Oldest first, which is also the order in which they are due. */
  readonly #filling = new Set<BatchTask>();
  readonly #ready = new Deque<BatchTask>();
  /** Batches that are ready while their partition is paused. */
  readonly #parked: BatchTask[] = [];

  constructor(host: ReaderHost, options: RunBatchesOptions) {
    const { concurrency = 1, maxRecords = 500, maxBytes, maxWaitMs = 0, retry, rateLimit } = options;
    this.#host = host;
    this.#concurrency = concurrency;
    // A larger batch would break the rate limit all by itself.
    this.#maxRecords = Math.min(maxRecords, Math.ceil(rateLimit?.perSecond ?? maxRecords));
    this.#maxBytes = maxBytes;
    this.#maxWaitMs = maxWaitMs;
    this.#keepsOriginals = retry !== undefined || host.failures.canSettle;
    this.#memory = new WaitingMemory(host.subscriptions.budget);
    this.#alarm = new Alarm(host.settings.cluster.clock, () => host.wakeup.wake());
  }

  get isIdle(): boolean {
    return this.running === 0 && this.#ready.isEmpty() && this.#filling.size === 0;
  }

  get hasParked(): boolean {
    return this.#parked.length > 0;
  }

  next(): BatchTask | undefined {
    const { collector, gate, subscriptions } = this.#host;
    while (this.running < this.#concurrency && !collector.mustYield()) {
      // Filling before each start keeps the parts of a split batch from shutting out other partitions.
      const partition = collector.nextPartition();
      if (partition) this.#fill(partition);
      // No more records will come, so there is nothing to wait for.
      else if (gate.hasError || subscriptions.allFinished)
        for (const batch of this.#filling) this.#queue(batch);
      const batch = this.#startReady();
      if (batch || !partition) return batch;
    }
    return undefined;
  }

  sizeOf(batch: BatchTask): number {
    return batch.size;
  }

  rawsOf(batch: BatchTask): readonly ConsumerRecord[] {
    return batch.raws;
  }

  inputOf(batch: BatchTask, records = batch.takeRecords(this.#keepsOriginals)): Batch<unknown, unknown> {
    // The records say which partition it is, since those from a retry topic are handed over under their own.
    const { topic, partition } = records[0] as AnyRecord;
    const keepAlive = () => {
      batch.aliveAt = this.#host.watchdog.tick;
    };
    return { topic, partition, records, keepAlive };
  }

  trace(records: readonly ConsumerRecord[], attempt: number, call: () => unknown): unknown {
    return publishAround(consumerEvents.batch, { ...this.#host.settings.source, records, attempt }, call);
  }

  isCurrent(batch: BatchTask): boolean {
    return batch.isCurrent;
  }

  end(batch: BatchTask, succeeded: boolean): void {
    const { isCurrent, window } = batch;
    this.running--;
    if (succeeded) batch.finish();
    else if (isCurrent) window.isWoundDown = true;
    this.drop(batch);
  }

  split(batch: BatchTask): boolean {
    if (batch.size === 1) return false;
    this.running--;
    batch.split();
    this.#queue(batch);
    return true;
  }

  suspend(batch: BatchTask): void {
    this.running--;
    batch.state = 'suspended';
    this.#charge(batch, batch.memoryBytes);
  }

  resume(batch: BatchTask): void {
    this.#queue(batch);
  }

  /** Goes on to the batch's next part, or else frees its partition for another batch. */
  drop(batch: BatchTask): void {
    const { window } = batch;
    const { partition } = window;
    if (!window.isWoundDown && batch.nextPart()) {
      this.#queue(batch);
      return;
    }
    this.#filling.delete(batch);
    this.#charge(batch, 0);
    window.batch = undefined;
    partition.progress.handlersEnded();
    partition.buffer.releaseRetained();
    partition.setBlocked(window.isWoundDown);
    this.#host.collector.ready.offer(partition);
  }

  review(): void {
    for (const batch of this.#parked.splice(0)) this.#ready.push(batch);
    const now = this.#host.settings.cluster.clock.now();
    for (const batch of this.#filling) {
      if (batch.dueAt > now) {
        this.#alarm.ringBy(batch.dueAt);
        return;
      }
      // One that is due first takes what its partition has buffered.
      if (!batch.window.partition.hasDelivery) this.#queue(batch);
    }
  }

  windDown(partition: PartitionState): void {
    const window = this.#windows.get(partition);
    if (!window) return;
    window.isWoundDown = true;
    if (window.batch?.state === 'filling') this.drop(window.batch);
  }

  cutOff(partition: PartitionState): void {
    this.windDown(partition);
  }

  isDrained(partition: PartitionState): boolean {
    return this.#windows.get(partition)?.batch?.state !== 'running';
  }

  close(): void {
    this.#alarm.cancel();
    this.#memory.close();
  }

  #fill(partition: PartitionState): void {
    const window = this.#windowOf(partition);
    window.batch ??= new BatchTask(window, new RecordList(this.#maxRecords));
    const { batch } = window;
    // After a seek, the records that follow belong in another batch.
    const isComplete = batch.version !== partition.progress.version || this.#addRecords(batch);
    if (batch.size === 0) this.drop(batch);
    else if (isComplete) this.#queue(batch);
    else {
      this.#charge(batch, batch.memoryBytes);
      this.#filling.add(batch);
      this.#alarm.ringBy(batch.dueAt);
    }
  }

  /** Returns whether the batch is to be handed over now. */
  #addRecords(batch: BatchTask): boolean {
    const { collector, subscriptions, settings } = this.#host;
    const { budget } = subscriptions;
    const {
      list,
      window: { partition },
    } = batch;
    const room = Math.max(budget.mostWaiting, this.#maxBytes ?? 0) - budget.waiting;
    const mostBytes = list.bytes + Math.max(room, LEAST_ROOM_BYTES);
    list.maxBytes = Math.min(this.#maxBytes ?? mostBytes, mostBytes);
    collector.fill(partition, list);
    if (list.isFull || partition.isFinished || batch.memoryBytes - batch.chargedBytes >= room) return true;
    const now = settings.cluster.clock.now();
    batch.dueAt = Math.min(batch.dueAt, now + this.#maxWaitMs);
    return batch.dueAt <= now && !partition.hasDelivery;
  }

  #queue(batch: BatchTask): void {
    batch.state = 'ready';
    batch.window.partition.setBlocked(true);
    this.#filling.delete(batch);
    this.#charge(batch, batch.memoryBytes);
    this.#ready.push(batch);
  }

  #startReady(): BatchTask | undefined {
    for (let batch = this.#ready.shift(); batch; batch = this.#ready.shift()) {
      const { partition, isWoundDown } = batch.window;
      if (isWoundDown || !batch.keepUnfinished()) this.drop(batch);
      else if (partition.paused) this.#parked.push(batch);
      else {
        this.running++;
        batch.state = 'running';
        partition.progress.handlersStarted();
        this.#charge(batch, 0);
        return batch;
      }
    }
    return undefined;
  }

  #charge(batch: BatchTask, bytes: number): void {
    this.#memory.charge(bytes - batch.chargedBytes);
    batch.chargedBytes = bytes;
  }

  #windowOf(partition: PartitionState): BatchWindow {
    let window = this.#windows.get(partition);
    if (!window) {
      window = { partition, handlers: undefined, batch: undefined, isWoundDown: false };
      this.#windows.set(partition, window);
    }
    return window;
  }
}
