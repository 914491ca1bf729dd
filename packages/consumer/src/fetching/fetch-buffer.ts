import type { ConsumerRecord } from '@x/protocol';
import type { RecordBatch, RecordCursor } from '@x/protocol/records';
import Deque from 'denque';
import type { BufferBudget } from './buffer-budget.ts';
import type { Lease } from './memory-pool.ts';

/** A record that has been read from its batch, with what the serdes made of it or threw, if they have been applied. */
export type ReadRecord =
  | { readonly raw: ConsumerRecord }
  | { readonly raw: ConsumerRecord; readonly record: ConsumerRecord<unknown, unknown> }
  | { readonly raw: ConsumerRecord; readonly error: unknown };

/** One partition's part of a Fetch response. Its memory is free only when all of its batches are delivered. */
export interface BufferedFetch {
  /** Those that are left, last first. */
  readonly batches: RecordBatch[];
  readonly lease: Lease;
}

/** A batch whose records are being read. */
export interface OpenBatch {
  readonly cursor: RecordCursor;
  /** The memory that it was decompressed into, if that is the pool's. */
  readonly lease: Lease | undefined;
  /** The cursor has only some of the records that are left, and the batch must be opened again for the rest. */
  readonly isPartial: boolean;
}

/** What one partition has fetched and not delivered, in order: `read`, then `cursor`, then whole batches. */
export class FetchBuffer {
  readonly #budget: BufferBudget;
  readonly #fetches: BufferedFetch[] = [];
  #open: OpenBatch | undefined;
  #decompressedBytes = 0;
  /** The batches of the records that the application holds, in order, so that a rewind needs no new fetch. */
  #retained: { readonly batch: RecordBatch; readonly fetch: BufferedFetch }[] | undefined;
  /** The first batch, once it is open. */
  cursor: RecordCursor | undefined;
  /** Records that wait after a serde which returns promises, or have been put back. It is made on first use. */
  read: Deque<ReadRecord> | undefined;
  /** The first batch, open or not. */
  batch: RecordBatch | undefined;
  /** How many decompressions, serdes and `onError`s are under way. One may begin just before the last has ended. */
  busy = 0;

  constructor(budget: BufferBudget) {
    this.#budget = budget;
  }

  /** Two responses are enough: one to deliver from, and one that is ready when that runs out. */
  get isFull(): boolean {
    return this.#fetches.length >= 2;
  }

  get hasRead(): boolean {
    return this.read !== undefined && !this.read.isEmpty();
  }

  /** The fetch that `batch` is of. */
  get fetch(): BufferedFetch | undefined {
    return this.#fetches[0];
  }

  get fetchedBytes(): number {
    return this.#fetches.reduce((sum, { lease }) => sum + lease.size, 0);
  }

  /** The batches are views of `lease`, which this buffer now owns. */
  add(batches: readonly RecordBatch[], lease: Lease): void {
    if (batches.length === 0) this.#budget.memory.release(lease);
    else this.#push({ batches: batches.toReversed(), lease });
  }

  open(open: OpenBatch): void {
    this.#open = open;
    this.cursor = open.cursor;
    this.#decompressedBytes =
      open.lease?.size ?? (this.batch?.compression === 'none' ? 0 : open.cursor.byteLength);
    this.#budget.decompressed += this.#decompressedBytes;
  }

  pushRead(entry: ReadRecord): void {
    this.read ??= new Deque();
    this.read.push(entry);
  }

  /** The record that was taken last cannot be delivered yet, and is to be the next again. */
  putBack(entry: ReadRecord): void {
    this.read ??= new Deque();
    this.read.unshift(entry);
  }

  /** Closes the cursor, which is spent, and drops its batch unless that has more. Says whether a fetch is now free. */
  shiftBatch(): boolean {
    const isPartial = this.#open?.isPartial;
    const fetch = this.#fetches[0];
    this.#close();
    if (isPartial || !fetch) return false;
    fetch.batches.pop();
    const isSpent = fetch.batches.length === 0;
    if (isSpent) {
      this.#fetches.shift();
      this.#budget.fetched -= fetch.lease.size;
      this.#budget.delivered += fetch.lease.size;
      this.#budget.memory.release(fetch.lease);
    }
    this.batch = this.#fetches[0]?.batches.at(-1);
    return isSpent;
  }

  retain(batch: RecordBatch, fetch: BufferedFetch): void {
    this.#retained ??= [];
    if (this.#retained.at(-1)?.batch !== batch) this.#retained.push({ batch, fetch });
  }

  releaseRetained(): void {
    this.#retained = undefined;
  }

  /**
   * A replacement for this buffer that starts with the retained batches. There is none unless those reach back to
   * `offset`, and their memory has not been reused since they were spent.
   */
  rewoundTo(offset: number): FetchBuffer | undefined {
    const { memory } = this.#budget;
    const retained = this.#retained?.filter(({ batch }) => batch.lastOffset >= offset) ?? [];
    if (!retained[0] || retained[0].batch.baseOffset > offset) return undefined;
    if (!retained.every(({ fetch }) => memory.isIntact(fetch.lease))) return undefined;
    this.#close();
    const fetches = this.#fetches.splice(0);
    for (const { lease } of fetches) this.#budget.fetched -= lease.size;
    for (const { batch, fetch } of retained.toReversed()) {
      if (fetch !== fetches[0]) {
        memory.reclaim(fetch.lease);
        fetches.unshift(fetch);
      }
      if (batch !== this.batch) fetch.batches.push(batch);
    }
    const rewound = new FetchBuffer(this.#budget);
    for (const fetch of fetches) rewound.#push(fetch);
    return rewound;
  }

  /** Frees the memory. The partition goes on with a new `FetchBuffer`, so late work on this one is ignored. */
  discard(): void {
    this.#close();
    for (const { lease } of this.#fetches.splice(0)) {
      this.#budget.fetched -= lease.size;
      this.#budget.memory.release(lease);
    }
  }

  #push(fetch: BufferedFetch): void {
    this.#fetches.push(fetch);
    this.#budget.fetched += fetch.lease.size;
    this.batch ??= fetch.batches.at(-1);
  }

  #close(): void {
    if (this.#open?.lease) this.#budget.memory.release(this.#open.lease);
    this.#budget.decompressed -= this.#decompressedBytes;
    this.#decompressedBytes = 0;
    this.#open = this.cursor = undefined;
  }
}
