import type { KafkaError } from '@x/protocol';
import { BATCH_HEADER_BYTES, type RecordBytes, type RecordHeaders, recordSize } from '@x/protocol/records';
import { partitionName, restate } from '@x/shared';
import { deliveryTimedOut, unsent } from '../errors.ts';
import { batchEvents } from '../events.ts';
import type { ProducerIdManager } from '../idempotence/producer-id-manager.ts';
import { ANY_PARTITION, type Topic } from '../metadata/topic.ts';
import type { Settings } from '../options.ts';
import { BufferPool } from './buffer-pool.ts';
import type { SendCallback } from './callbacks.ts';
import { type Arrival, FlushTracker } from './flush-tracker.ts';
import { FullBrokers } from './full-brokers.ts';
import type { PartitionQueue } from './partition-queue.ts';
import { ProducerBatch } from './producer-batch.ts';
import { Staging } from './staging/staging.ts';
import { TopicQueues } from './topic-queues.ts';

/** Collects records into batches, and owns each batch and its memory until it has settled. It does no I/O. */
export class RecordAccumulator {
  readonly pool: BufferPool;
  readonly fullBrokers = new FullBrokers();
  readonly flushes = new FlushTracker();
  /** The bytes of all the batches that have ever filled up. */
  filledBytes = 0;
  readonly #settings: Settings;
  readonly #producerIds: ProducerIdManager | undefined;
  readonly #staging: Staging;
  readonly #topics = new WeakMap<Topic, TopicQueues>();
  /** The entry that was used last, which saves a look-up for each record. */
  #lastTopic: TopicQueues | undefined;
  /** The queues that hold a batch. */
  readonly #busyQueues = new Set<PartitionQueue>();
  #changedQueues: PartitionQueue[] = [];
  /** No unsettled batch began before this. */
  #oldestAt = Number.POSITIVE_INFINITY;

  constructor(settings: Settings, producerIds: ProducerIdManager | undefined) {
    this.pool = new BufferPool(settings.bufferBytes);
    this.#staging = new Staging(this.pool);
    this.#settings = settings;
    this.#producerIds = producerIds;
  }

  /** Encodes a record into the last batch of its partition, or returns false if there is no memory for it. */
  append(
    topic: Topic,
    partition: number,
    timestamp: number,
    key: RecordBytes,
    value: RecordBytes,
    headers: RecordHeaders | undefined,
    arrival: Arrival,
    callback: SendCallback,
    index: number,
  ): boolean {
    const queues = this.queuesOf(topic);
    const isSticky = partition === ANY_PARTITION;
    let target = isSticky ? queues.sticky(this.fullBrokers) : partition;
    while (target !== undefined) {
      const batch = queues.appendable[target];
      if (batch?.tryAppend(timestamp, key, value, headers, callback, index)) {
        if (isSticky) queues.stickyBatch = batch;
        if (batch.builder.size >= topic.batchBytes) this.#closeFull(queues.get(target));
        return true;
      }
      // While very many partitions hold a batch, its records may be kept in shared pages instead.
      if (
        !isSticky &&
        this.#staging.tryAppend(topic, target, timestamp, key, value, headers, callback, index)
      )
        return true;

      const queue = queues.get(target);
      const bytes = this.measure(topic, key, value, headers);
      const result = this.#makeRoom(queue, bytes, timestamp, arrival, isSticky);
      if (result === 'no-memory') this.fullBrokers.add(queue.chargedTo);
      if (queue.open?.hasMemory) queues.appendable[target] = queue.open;
      // Records without a key move to another partition when their batch or their broker is full.
      if (isSticky && result !== 'ready') target = queues.sticky(this.fullBrokers);
      else if (result === 'no-memory') return false;
    }
    return false;
  }

  /** The most bytes that a record needs. Throws if no amount of waiting would make room for it. */
  measure(topic: Topic, key: RecordBytes, value: RecordBytes, headers: RecordHeaders | undefined): number {
    const bytes = recordSize(key, value, headers);
    const { bufferBytes, payloadBytes } = this.#settings;
    if (BATCH_HEADER_BYTES + bytes <= Math.min(bufferBytes, payloadBytes)) return bytes;
    const [option, limit] =
      bufferBytes <= payloadBytes ? ['bufferBytes', bufferBytes] : ['maxRequestBytes', payloadBytes];
    const message =
      `A record of ${bytes} bytes for topic "${topic.name}" does not fit in the ${limit} that ${option} allows. ` +
      `Send smaller records, or raise ${option} and the topic's max.message.bytes.`;
    throw unsent('MESSAGE_TOO_LARGE', message, topic.name);
  }

  queuesOf(topic: Topic): TopicQueues {
    if (this.#lastTopic?.topic === topic) return this.#lastTopic;
    let queues = this.#topics.get(topic);
    if (!queues) {
      queues = new TopicQueues(topic, this.#settings.transport.random());
      this.#topics.set(topic, queues);
    }
    this.#lastTopic = queues;
    return queues;
  }

  queueOf({ topic, partition }: ProducerBatch): PartitionQueue {
    return this.queuesOf(topic).get(partition);
  }

  /** The queues that hold a batch. */
  get busyQueues(): ReadonlySet<PartitionQueue> {
    return this.#busyQueues;
  }

  get hasChangedQueues(): boolean {
    return this.#changedQueues.length > 0;
  }

  /** Asks the scheduler to look at the queue in the next drain, as it may have a batch to send. */
  markChanged(queue: PartitionQueue): void {
    if (queue.hasChanged) return;
    queue.hasChanged = true;
    this.#changedQueues.push(queue);
  }

  takeChangedQueues(): PartitionQueue[] {
    const queues = this.#changedQueues;
    this.#changedQueues = [];
    for (const queue of queues) queue.hasChanged = false;
    return queues;
  }

  /**
   * Makes sure that the batch's builder has all its records, which must precede reading its size or its bytes. Returns
   * false and does nothing if that would ready more than `mostBytes` for sending, with those of other batches.
   */
  assemble(batch: ProducerBatch, mostBytes = Number.POSITIVE_INFINITY): boolean {
    if (!this.#staging.holds(batch)) return true;
    if (this.#staging.bytesWith(batch) > mostBytes) return false;
    this.#staging.unstage(batch);
    // Records may be waiting for the pages that are now free, so another drain must follow.
    if (!this.fullBrokers.isEmpty) this.markChanged(this.queueOf(batch));
    return true;
  }

  /** Moves the batches of a blocked partition out of shared memory, so that they keep none from other partitions. */
  isolate(queue: PartitionQueue): void {
    const { pool } = this;
    for (const batch of queue.batches) {
      this.assemble(batch);
      pool.transfer(batch.buffer, batch.chargedTo, queue.chargedTo);
      batch.chargedTo = queue.chargedTo;
      const { size } = batch.builder;
      // If the pool is too full for the copy, this is tried again at the partition's next backoff.
      if (batch.busy || !pool.isShared(batch.buffer) || pool.used + size > pool.capacity) continue;
      pool.release(batch.moveTo(pool.takeExactly(size, batch.chargedTo), size));
    }
  }

  /** Settles a batch that the broker has written, from `offset` on. */
  complete(
    batch: ProducerBatch,
    offset: number,
    logAppendTime: number,
    now: number,
    logStartOffset = -1,
  ): void {
    const { topic, partition } = batch;
    const queue = this.queueOf(batch);
    queue.acknowledge(batch, now);
    this.fullBrokers.acknowledged(queue.leader);
    this.#release(queue, batch);
    if (batch.settled) return;
    batch.callbacks.notifyWritten({ topic: topic.name, partition, offset, logAppendTime }, logStartOffset);
    this.#settle(batch, undefined);
    batch.clear();
  }

  /** Gives a batch up. One that is busy keeps its memory, and must be failed again when it is no longer busy. */
  fail(batch: ProducerBatch, cause: KafkaError): void {
    const { topic, partition, outcome } = batch;
    this.assemble(batch);
    if (batch.busy) batch.cancellation ??= cause;
    else this.#drop(batch);
    if (batch.settled) return;
    const error = restate(cause, { outcome, topic: topic.name, partition });
    batch.callbacks.notifyFailed(error);
    this.#settle(batch, error);
    this.#producerIds?.failTransaction?.(error);
  }

  /** Fails the batches for which `reason` gives an error, each partition's oldest first. */
  failWhere(reason: (batch: ProducerBatch) => KafkaError | false): void {
    for (const { batches } of this.#busyQueues) {
      for (const batch of batches.slice()) {
        const error = !batch.settled && reason(batch);
        if (error) this.fail(batch, error);
      }
    }
  }

  /** Fails all batches that are not in flight, and leaves the rest no further attempt. */
  cancel(error: KafkaError): void {
    this.failWhere((batch) => {
      batch.cancellation ??= error;
      return !batch.inFlight && error;
    });
  }

  /** Fails the batches that are older than `deliveryTimeoutMs`, and frees memory that silent brokers keep from others. */
  expire(now: number, lastResponseAt: (broker: number) => number): void {
    this.#staging.unstageStuck(now, lastResponseAt);
    const timeoutMs = this.#settings.deliveryTimeoutMs;
    if (now - this.#oldestAt < timeoutMs) return;
    this.#oldestAt = Number.POSITIVE_INFINITY;
    this.failWhere((batch) => {
      this.#oldestAt = Math.min(this.#oldestAt, batch.sentAt);
      if (now - batch.sentAt < timeoutMs) return false;
      const { topic, partition, leader, lastError } = this.queueOf(batch);
      const where = partitionName({ topic: topic.name, partition });
      const silence = leader < 0 ? 'The partition has no leader.' : `Broker ${leader} has not answered.`;
      return deliveryTimedOut(where, timeoutMs, lastError ?? topic.lastError ?? silence);
    });
  }

  /** Drops a batch that is not busy without calling its callbacks, because its records go on elsewhere. */
  discard(batch: ProducerBatch): void {
    this.#drop(batch);
    batch.settled = true;
    this.flushes.remove(batch.flushScope);
  }

  /** Replaces a batch with the parts that it was split into. They give up their temporary memory for the pool's. */
  replace(batch: ProducerBatch, parts: readonly ProducerBatch[]): void {
    const queue = this.queueOf(batch);
    queue.replace(batch, parts);
    this.#release(queue, batch);
    for (const part of parts) {
      part.moveTo(this.pool.takeExactly(part.builder.size, part.chargedTo), part.builder.size);
      this.flushes.add(part.flushScope);
    }
    this.flushes.remove(batch.flushScope);
  }

  /** Begins, grows or closes the queue's open batch, for a record that did not fit. `append` then tries again. */
  #makeRoom(
    queue: PartitionQueue,
    bytes: number,
    timestamp: number,
    arrival: Arrival,
    isSticky: boolean,
  ): 'ready' | 'batch-closed' | 'no-memory' {
    const { topic, partition, open } = queue;
    const batch = open ?? new ProducerBatch(topic, partition, queue.chargedTo, arrival);
    const staged = isSticky
      ? 'declined'
      : this.#staging.makeRoom(queue, batch, bytes, timestamp, this.#busyQueues.size);
    if (staged === 'ready' && !open) this.#open(queue, batch);
    if (staged !== 'declined') return staged;
    if (!open) return this.#allocate(queue, batch, bytes) ? 'ready' : 'no-memory';
    this.assemble(batch);
    if (batch.builder.size + bytes <= topic.batchBytes && batch.builder.canHold(timestamp))
      return this.#grow(batch, bytes) ? 'ready' : 'no-memory';
    this.#closeFull(queue);
    return 'batch-closed';
  }

  #allocate(queue: PartitionQueue, batch: ProducerBatch, bytes: number): boolean {
    const needed = BATCH_HEADER_BYTES + bytes;
    const limit = Math.max(needed, queue.topic.batchBytes);
    const guess = Math.max(needed, Math.min(this.#guessBytes(queue), limit));
    const buffer = this.pool.take(guess, batch.chargedTo) ?? this.pool.take(needed, batch.chargedTo);
    if (!buffer) return false;
    batch.setBuffer(buffer, limit);
    this.#open(queue, batch);
    return true;
  }

  /**
   * Guessing a batch's size saves copies, but must not take memory that other partitions need. So a guess is at most a
   * quarter of a partition's share: the pool may round it up to double, and the partition has a batch in flight too.
   */
  #guessBytes({ batches, expectedBytes }: PartitionQueue): number {
    const { used, capacity } = this.pool;
    if (batches.length === 0 && used >= capacity / 4) return 0;
    return Math.min(expectedBytes, Math.floor(capacity / 4 / (this.#busyQueues.size + 1)));
  }

  #grow(batch: ProducerBatch, bytes: number): boolean {
    const limit = batch.topic.batchBytes;
    const needed = batch.builder.size + bytes;
    // A batch that has just been assembled may have room already.
    if (needed <= batch.builder.memory.length) return true;
    const buffer = this.pool.take(
      Math.min(limit, Math.max(needed, 2 * batch.buffer.length)),
      batch.chargedTo,
    );
    if (buffer) this.pool.release(batch.moveTo(buffer, limit), batch.chargedTo);
    return buffer !== undefined;
  }

  #open(queue: PartitionQueue, batch: ProducerBatch): void {
    if (queue.batches.push(batch) === 1) {
      this.#busyQueues.add(queue);
      queue.topic.busyPartitions++;
    }
    queue.open = batch;
    queue.topic.usedAt = batch.sentAt;
    this.#oldestAt = Math.min(this.#oldestAt, batch.sentAt);
    this.flushes.add(batch.flushScope);
    this.markChanged(queue);
  }

  #closeFull(queue: PartitionQueue): void {
    this.filledBytes += queue.open?.builder.size ?? 0;
    queue.close();
    this.markChanged(queue);
  }

  #drop(batch: ProducerBatch): void {
    const queue = this.queueOf(batch);
    queue.drop(batch);
    this.#release(queue, batch);
  }

  /** Frees the memory of a batch that has left its queue. */
  #release(queue: PartitionQueue, batch: ProducerBatch): void {
    const queues = this.queuesOf(queue.topic);
    if (queue.batches.length === 0 && this.#busyQueues.delete(queue)) queue.topic.busyPartitions--;
    if (queues.stickyBatch === batch) queues.stickyBatch = undefined;
    this.pool.release(batch.buffer, batch.chargedTo);
    this.markChanged(queue);
  }

  #settle(batch: ProducerBatch, error: KafkaError | undefined): void {
    batch.settled = true;
    this.flushes.remove(batch.flushScope);
    if (!batchEvents.hasSubscribers) return;
    const { topic, partition, builder, attempts, sentAt } = batch;
    batchEvents.publish({
      ...this.#settings.source,
      topic: topic.name,
      partition,
      count: builder.count,
      bytes: builder.size,
      attempts,
      durationMs: this.#settings.transport.clock.now() - sentAt,
      error,
    });
  }
}
