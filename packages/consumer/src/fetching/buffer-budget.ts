import { MemoryPool } from './memory-pool.ts';

/**
 * Divides `prefetchBytes`: half for fetched bytes that wait, a quarter for fetches in flight, and a quarter for
 * decompressed batches. Each part may be exceeded by one batch, or a large batch could never be read. Records that
 * wait for a handler, for a retry or for their batch to fill may take up to half, and leave less room for fetching.
 */
export class BufferBudget {
  readonly total: number;
  readonly memory: MemoryPool;
  fetched = 0;
  decompressed = 0;
  waiting = 0;
  /** All the fetched bytes that have ever been delivered. */
  delivered = 0;

  constructor(total: number) {
    this.total = total;
    this.memory = new MemoryPool(total);
  }

  get used(): number {
    return this.fetched + this.decompressed + this.waiting;
  }

  get hasRoomToFetch(): boolean {
    return this.hasRoomWithout(0);
  }

  /** Partitions that have caught up may use what the others must leave free, so that a backlog does not hide their news. */
  get hasRoomForNews(): boolean {
    return this.fetched < this.total;
  }

  get mostWaiting(): number {
    return this.total / 2;
  }

  get hasRoomToDecompress(): boolean {
    return this.decompressed < this.total / 4;
  }

  /** Whether there would be room to fetch if this many fetched bytes were given up. */
  hasRoomWithout(bytes: number): boolean {
    const fetched = this.fetched - bytes;
    return fetched < this.total / 2 && fetched + this.waiting < this.total * 0.75;
  }

  /** The `maxBytes` of a Fetch, when this many brokers are being fetched from. */
  perFetch(brokers: number): number {
    return Math.ceil(this.total / 4 / brokers);
  }

  /** An equal share of the fetches in flight for each of this many partitions. */
  perPartition(partitions: number): number {
    return Math.ceil(this.total / 4 / Math.max(1, partitions));
  }
}
