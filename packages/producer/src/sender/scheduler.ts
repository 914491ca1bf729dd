import Deque from 'denque';
import { MAX_IN_FLIGHT, type PartitionQueue } from '../accumulator/partition-queue.ts';
import type { ProducerBatch } from '../accumulator/producer-batch.ts';
import type { RecordAccumulator } from '../accumulator/record-accumulator.ts';
import type { ProducerIdManager } from '../idempotence/producer-id-manager.ts';
import { compressionFor, type Settings } from '../options.ts';

/** Requests are filled to this size, which even Azure Event Hubs accepts. A single batch may exceed it. */
const REQUEST_BYTES = 1_000_000;
/** The most that a request spends on a batch's partition, its length and its topic, besides the topic's name. */
const ENTRY_BYTES = 28;

/** The state of the whole producer at one drain. */
export interface Conditions {
  readonly now: number;
  readonly lingerMs: number;
  readonly poolExhausted: boolean;
  readonly flushing: boolean;
  readonly closing: boolean;
}

/** What the sender is to do after a drain. */
export interface DrainResult {
  /** Each is one Produce request, whose batches are marked as in flight. The sender must call `requestEnded` for it. */
  readonly requests: { broker: number; batches: ProducerBatch[] }[];
  /** Batches that are being compressed off the main thread, and can be sent once that is done. */
  readonly compressing: { batch: ProducerBatch; done: Promise<void> }[];
  /** Partitions that have a batch to send and no leader. */
  readonly leaderless: PartitionQueue[];
  /** When the next linger or retry backoff ends. */
  nextDrainAt: number;
}

interface BrokerState {
  /** The queues with a batch for this broker's next request. One whose `readyFor` names another no longer counts. */
  readonly ready: Deque<PartitionQueue>;
  inFlight: number;
  lastResponseAt: number;
}

/** The five reasons to send. */
function isReady(queue: PartitionQueue, batch: ProducerBatch, conditions: Conditions): boolean {
  const { now, lingerMs, poolExhausted, flushing, closing } = conditions;
  if (poolExhausted || flushing || closing) return true;
  const full = batch !== queue.open;
  return full || now >= batch.sentAt + lingerMs;
}

/**
 * Decides which batches go to which broker, and when. It looks at a queue only when that has changed, and then lists
 * it under what it waits for. So the work of a drain does not grow with the number of partitions.
 */
export class Scheduler {
  readonly #settings: Settings;
  readonly #accumulator: RecordAccumulator;
  readonly #producerIds: ProducerIdManager | undefined;
  readonly #requestBytes: number;
  readonly #brokers = new Map<number, BrokerState>();
  /** Queues that wait for `lingerMs`, oldest first. */
  readonly #lingering = new Set<PartitionQueue>();
  /** Queues that wait for a leader, a producer id or the end of a retry backoff. */
  readonly #blocked = new Set<PartitionQueue>();
  #unblockAt = Number.POSITIVE_INFINITY;

  constructor(
    settings: Settings,
    accumulator: RecordAccumulator,
    producerIds: ProducerIdManager | undefined,
  ) {
    this.#settings = settings;
    this.#accumulator = accumulator;
    this.#producerIds = producerIds;
    this.#requestBytes = Math.min(settings.payloadBytes, REQUEST_BYTES);
  }

  /** Takes all the batches that can go now, as up to five requests in flight for each broker. */
  drain(conditions: Conditions): DrainResult {
    const result: DrainResult = { requests: [], compressing: [], leaderless: [], nextDrainAt: 0 };
    if (conditions.now >= this.#unblockAt) this.#unblock();
    this.#endLingering(conditions);
    for (const queue of this.#accumulator.takeChangedQueues()) this.#listIfReady(queue, conditions, result);

    for (const [broker, state] of this.#brokers) {
      while (state.inFlight < MAX_IN_FLIGHT && !state.ready.isEmpty()) {
        const batches = this.#fillRequest(broker, state.ready, conditions, result);
        if (batches.length === 0) continue;
        state.inFlight++;
        result.requests.push({ broker, batches });
        // A request has at most one batch of a partition, so its next batch may go in the next request.
        for (const batch of batches) this.#listIfReady(this.#accumulator.queueOf(batch), conditions, result);
      }
    }
    const [oldest] = this.#lingering;
    const lingerEndsAt = (oldest?.open?.sentAt ?? Number.POSITIVE_INFINITY) + conditions.lingerMs;
    result.nextDrainAt = Math.min(this.#unblockAt, lingerEndsAt);
    return result;
  }

  /** Has the next drain look again at every queue that is ready or blocked, since leaders or the producer id changed. */
  reconsider(): void {
    this.#unblock();
    for (const { ready } of this.#brokers.values()) {
      for (let queue = ready.shift(); queue; queue = ready.shift()) {
        queue.readyFor = undefined;
        this.#accumulator.markChanged(queue);
      }
    }
  }

  requestEnded(broker: number, now: number): void {
    const state = this.#stateOf(broker);
    state.inFlight--;
    state.lastResponseAt = now;
  }

  /** When a request to `broker` last ended, with a response or with an error. */
  lastResponseAt(broker: number): number {
    return this.#stateOf(broker).lastResponseAt;
  }

  #endLingering(conditions: Conditions): void {
    for (const queue of this.#lingering) {
      if (queue.open && !isReady(queue, queue.open, conditions)) break;
      this.#lingering.delete(queue);
      this.#accumulator.markChanged(queue);
    }
  }

  #listIfReady(queue: PartitionQueue, conditions: Conditions, result: DrainResult): void {
    if (!this.#sendable(queue, conditions, result) || queue.readyFor === queue.leader) return;
    queue.readyFor = queue.leader;
    this.#stateOf(queue.leader).ready.push(queue);
  }

  /** The queue's batch that could go now, if any. Otherwise the queue is listed under what it waits for. */
  #sendable(queue: PartitionQueue, conditions: Conditions, result: DrainResult): ProducerBatch | undefined {
    const batch = queue.next(conditions.now);
    if (batch && !isReady(queue, batch, conditions)) {
      this.#lingering.add(queue);
      return undefined;
    }
    this.#lingering.delete(queue);
    if (!batch || batch.busy) return undefined;
    if (queue.leader < 0) result.leaderless.push(queue);
    else if (conditions.now < queue.retryAt) this.#unblockAt = Math.min(this.#unblockAt, queue.retryAt);
    else return batch;
    this.#accumulator.isolate(queue);
    this.#blocked.add(queue);
    return undefined;
  }

  #fillRequest(
    broker: number,
    ready: Deque<PartitionQueue>,
    conditions: Conditions,
    result: DrainResult,
  ): ProducerBatch[] {
    const batches: ProducerBatch[] = [];
    let bytes = 0;
    for (let queue = ready.shift(); queue; queue = ready.shift()) {
      if (queue.readyFor !== broker) continue;
      queue.readyFor = undefined;
      const batch = this.#sendable(queue, conditions, result);
      if (!batch || queue.leader !== broker) continue;
      // A batch that has been sent before keeps the producer id that it had.
      const producerIds = batch.producerState || queue.topic.hasOldFormat ? undefined : this.#producerIds;
      const idAndEpoch = producerIds?.idAndEpochFor(queue);
      if (producerIds && !idAndEpoch) {
        this.#blocked.add(queue);
        continue;
      }
      if (idAndEpoch && queue.holdsBack(batch, idAndEpoch)) continue;
      if (!this.#fits(batch, bytes)) {
        queue.readyFor = broker;
        ready.unshift(queue);
        break;
      }
      if (batch === queue.open) queue.close();
      const done = compress(batch, this.#settings);
      if (done) {
        result.compressing.push({ batch, done });
        continue;
      }
      queue.dispatch(batch, idAndEpoch);
      batches.push(batch);
      bytes += wireBytes(batch);
    }
    return batches;
  }

  /** Whether the batch may join a request that has `bytes` so far. */
  #fits(batch: ProducerBatch, bytes: number): boolean {
    const room = this.#requestBytes - bytes;
    // A request that is nearly full should not have more batches assembled than it can take.
    if (!this.#accumulator.assemble(batch, room < this.#requestBytes / 4 ? room : undefined)) return false;
    return bytes === 0 || wireBytes(batch) <= room;
  }

  #unblock(): void {
    this.#unblockAt = Number.POSITIVE_INFINITY;
    for (const queue of this.#blocked) this.#accumulator.markChanged(queue);
    this.#blocked.clear();
  }

  #stateOf(broker: number): BrokerState {
    let state = this.#brokers.get(broker);
    if (!state) {
      state = { ready: new Deque(), inFlight: 0, lastResponseAt: Number.NEGATIVE_INFINITY };
      this.#brokers.set(broker, state);
    }
    return state;
  }
}

function wireBytes({ builder, topic }: ProducerBatch): number {
  return builder.size + ENTRY_BYTES + topic.name.length;
}

/** Compresses a closed batch, once. Returns a promise if that goes on off the main thread, or has failed. */
function compress(batch: ProducerBatch, settings: Settings): Promise<void> | undefined {
  if (settings.compression === 'none' || batch.compression === 'done') return undefined;
  let running: Promise<void> | undefined;
  try {
    running = batch.builder.compress(compressionFor(settings, batch.topic.name));
  } catch (error) {
    running = Promise.reject(error);
  }
  batch.compression = running ? 'running' : 'done';
  return running;
}
