import type { FetchResponse } from '@x/protocol/messages';
import type { PartitionState } from '../positions/partition-state.ts';
import type { FetchSessionHandler } from './fetch-session-handler.ts';

/** The session may always have this many partitions with a backlog, which cost a broker little to look at. */
const LEAST_LIMIT = 200;

/**
 * Limits how many partitions with a backlog are in a fetch session. For every Fetch, a broker reads the log of each
 * partition in the session, even once the response is full. So while responses are full, those with a backlog rotate
 * through the session. Those that have caught up always stay, since only the session reports their new records.
 */
export class SessionRotation {
  readonly #session: FetchSessionHandler;
  /** The partitions with a backlog, and the offset at which each was queued. One that gets records goes to the back. */
  readonly #queue = new Map<PartitionState, number>();
  /** Those of the queue that are in the session. */
  #admitted = new Set<PartitionState>();
  #limit = Number.POSITIVE_INFINITY;

  constructor(session: FetchSessionHandler) {
    this.#session = session;
  }

  /** How many partitions want records, in the session or waiting for it. */
  get size(): number {
    return this.#session.size + this.#queue.size - this.#admitted.size;
  }

  /** Whether some partition has caught up, and so waits for news. */
  get hasCaughtUp(): boolean {
    return this.size > this.#queue.size;
  }

  /** Whether some partition with a backlog is left out of the session. */
  get hasWaiting(): boolean {
    return this.#queue.size > this.#admitted.size;
  }

  partitions(): PartitionState[] {
    return [...new Set([...this.#session.partitions(), ...this.#queue.keys()])];
  }

  /** A partition whose last request failed skips the queue, since it counts as failing until a response names it. */
  want(partition: PartitionState, hasFailed: boolean): void {
    const { fetched, endOffset } = partition;
    if (fetched < endOffset && !hasFailed) {
      const queuedAt = this.#queue.get(partition);
      if (queuedAt === undefined) this.#admitted.add(partition);
      if (queuedAt !== fetched) this.#toBack(partition);
      if (!this.#admitted.has(partition)) return;
    } else this.#leaveQueue(partition);
    this.#session.want(partition);
  }

  drop(partition: PartitionState): void {
    this.#leaveQueue(partition);
    this.#session.drop(partition);
  }

  /** Call before a request: the front of the queue enters the session, and the rest leaves it. With `isForNews`, all of it does. */
  admit(isForNews: boolean): void {
    const limit = isForNews ? 0 : this.#limit;
    if (this.#queue.size <= limit && !this.hasWaiting) return;
    const front = new Set<PartitionState>();
    for (const partition of this.#queue.keys()) {
      if (front.size === limit) break;
      front.add(partition);
      if (!this.#admitted.delete(partition)) this.#session.want(partition);
    }
    for (const partition of this.#admitted) this.#session.drop(partition);
    this.#admitted = front;
  }

  /** Sets the limit to twice the partitions that filled this response, or to none if it was under half full. */
  answered({ responses }: FetchResponse, maxBytes: number): void {
    let served = 0;
    let bytes = 0;
    for (const topic of responses) {
      for (const { partitionIndex, records } of topic.partitions) {
        if (!records?.length) continue;
        const entry = this.#session.entry(topic, partitionIndex);
        if (!entry || !this.#queue.has(entry.owner)) continue;
        served++;
        bytes += records.length;
      }
    }
    const wasFull = bytes >= maxBytes / 2;
    this.#limit = wasFull ? Math.max(LEAST_LIMIT, 2 * served) : Number.POSITIVE_INFINITY;
    if (wasFull || !this.hasWaiting) return;
    // The response had room for all that were admitted, so even those that got nothing go to the back.
    for (const partition of this.#admitted) this.#toBack(partition);
  }

  #toBack(partition: PartitionState): void {
    this.#queue.delete(partition);
    this.#queue.set(partition, partition.fetched);
  }

  #leaveQueue(partition: PartitionState): void {
    if (this.#queue.delete(partition)) this.#admitted.delete(partition);
  }
}
