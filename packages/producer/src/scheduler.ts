import type { Batch } from './batch.ts';
import { MAX_IN_FLIGHT, type PartitionQueue } from './partition-queue.ts';
import type { Session } from './session.ts';

/** Requests are filled to this, which even Event Hubs takes. One batch may exceed it. */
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

/** The five reasons to send. */
export function isReady(batch: Batch, conditions: Conditions): boolean {
  const { now, lingerMs, poolExhausted, flushing, closing } = conditions;
  const full = batch !== batch.queue.open;
  const lingered = now >= batch.sentAt + lingerMs;
  return full || lingered || poolExhausted || flushing || closing;
}

function wireBytes({ builder, queue }: Batch): number {
  return builder.size + ENTRY_BYTES + queue.topic.name.length;
}

export interface SchedulerListener {
  /** The partition has no leader. */
  lookUp(queue: PartitionQueue): void;
  /** Brings the batch's records into it, if they are staged. */
  gather(batch: Batch): void;
  /** Readies a closed batch's bytes. If it returns false, the queue is touched when they are ready. */
  compress(batch: Batch): boolean;
  /** One request: at most one batch of each partition. `landed` must follow. */
  send(broker: number, batches: Batch[]): void;
}

interface Outlet {
  readonly ready: Set<PartitionQueue>;
  inFlight: number;
}

/**
 * Decides which batches go to which broker, and when. A queue is looked at only when something has happened to
 * it, and is then filed under what it waits for, so the work of a drain does not grow with the partitions.
 */
export class Scheduler {
  readonly #session: Session | undefined;
  readonly #listener: SchedulerListener;
  readonly #requestBytes: number;
  readonly #outlets = new Map<number, Outlet>();
  #touched = new Set<PartitionQueue>();
  /** Oldest first. */
  readonly #lingering = new Set<PartitionQueue>();
  /** Waiting for a leader, an identity or the end of a backoff. */
  readonly #parked = new Set<PartitionQueue>();
  #unparkAt = Number.POSITIVE_INFINITY;

  constructor(session: Session | undefined, payloadBytes: number, listener: SchedulerListener) {
    this.#requestBytes = Math.min(payloadBytes, REQUEST_BYTES);
    this.#session = session;
    this.#listener = listener;
  }

  touch(queue: PartitionQueue): void {
    this.#touched.add(queue);
  }

  /** Leaders or the session have changed. */
  reconsider(): void {
    this.#unpark();
    for (const { ready } of this.#outlets.values()) this.#touchAll(ready);
  }

  /** A request to `broker` has ended. */
  landed(broker: number): void {
    this.#outlet(broker).inFlight--;
  }

  /** Sends all that can go, and returns when it next has something to do unprompted. */
  drain(conditions: Conditions): number {
    if (conditions.now >= this.#unparkAt) this.#unpark();
    this.#endLingering(conditions);
    const touched = this.#touched;
    this.#touched = new Set();
    for (const queue of touched) this.#file(queue, conditions);
    for (const [broker, outlet] of this.#outlets) {
      while (outlet.inFlight < MAX_IN_FLIGHT && outlet.ready.size > 0) this.#send(broker, outlet, conditions);
    }
    const [oldest] = this.#lingering;
    const lingerEnds = (oldest?.open?.sentAt ?? Number.POSITIVE_INFINITY) + conditions.lingerMs;
    return Math.min(this.#unparkAt, lingerEnds);
  }

  #endLingering(conditions: Conditions): void {
    for (const queue of this.#lingering) {
      if (queue.open && !isReady(queue.open, conditions)) break;
      this.#lingering.delete(queue);
      this.#touched.add(queue);
    }
  }

  #file(queue: PartitionQueue, conditions: Conditions): void {
    if (this.#sendable(queue, conditions)) this.#outlet(queue.leader).ready.add(queue);
  }

  /** The batch that could go now, if any. Otherwise the queue is filed under what it waits for. */
  #sendable(queue: PartitionQueue, conditions: Conditions): Batch | undefined {
    const batch = queue.next(conditions.now);
    if (batch && !isReady(batch, conditions)) {
      this.#lingering.add(queue);
      return undefined;
    }
    this.#lingering.delete(queue);
    if (!batch || batch.busy) return undefined;
    if (queue.leader < 0) {
      this.#listener.lookUp(queue);
    } else if (conditions.now < queue.retryAt) {
      this.#unparkAt = Math.min(this.#unparkAt, queue.retryAt);
    } else {
      return batch;
    }
    this.#listener.gather(batch);
    this.#parked.add(queue);
    return undefined;
  }

  #send(broker: number, outlet: Outlet, conditions: Conditions): void {
    const batches: Batch[] = [];
    let bytes = 0;
    for (const queue of outlet.ready) {
      const batch = this.#sendable(queue, conditions);
      if (batch) this.#listener.gather(batch);
      if (batch && bytes > 0 && bytes + wireBytes(batch) > this.#requestBytes) break;
      outlet.ready.delete(queue);
      if (!batch || queue.leader !== broker || !this.#dispatch(batch)) continue;
      batches.push(batch);
      bytes += wireBytes(batch);
    }
    if (batches.length === 0) return;
    outlet.inFlight++;
    for (const { queue } of batches) this.#file(queue, conditions);
    this.#listener.send(broker, batches);
  }

  #dispatch(batch: Batch): boolean {
    const { queue } = batch;
    const session = batch.stamp ? undefined : this.#session;
    const identity = session?.identityFor(queue);
    if (session && !identity) {
      this.#parked.add(queue);
      return false;
    }
    if (identity && queue.holdsBack(batch, identity)) return false;
    if (batch === queue.open) queue.close();
    if (!this.#listener.compress(batch)) return false;
    queue.dispatch(batch, identity);
    return true;
  }

  #unpark(): void {
    this.#unparkAt = Number.POSITIVE_INFINITY;
    this.#touchAll(this.#parked);
  }

  #touchAll(queues: Set<PartitionQueue>): void {
    for (const queue of queues) this.#touched.add(queue);
    queues.clear();
  }

  #outlet(broker: number): Outlet {
    const outlet = this.#outlets.get(broker) ?? { ready: new Set(), inFlight: 0 };
    this.#outlets.set(broker, outlet);
    return outlet;
  }
}
