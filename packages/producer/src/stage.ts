import { BATCH_HEADER_BYTES, type RecordHeaders, writeRecord } from '@x/protocol/internal';
import { type Batch, NO_MEMORY } from './batch.ts';
import type { BufferPool } from './buffer-pool.ts';
import { PAGE_BYTES, Page, PLACE_BITS, viewed } from './page.ts';
import type { PartitionQueue } from './partition-queue.ts';
import type { Receipt } from './receipts.ts';
import type { Field } from './serialize.ts';
import type { Topic } from './topic.ts';

/** The rest of the pool is for the batches in flight. */
const POOL_SHARE = 3 / 4;
/** Ids are 31 bits long. */
const MOST_PAGES = 2 ** (31 - PLACE_BITS);
/** Copying a larger record again costs more than staging saves. */
const LARGEST_RECORD = 320;
/** Each record links to the one this far before it in its batch, so that so many links can be followed at once. */
const CHAINS = 4;

// A partition's row in its topic's `stagedBatches`. A size of 0 means that it has no staged batch.
const SIZE = 0;
const COUNT = 1;
const BASE_TIMESTAMP = 2;
const MAX_TIMESTAMP = 3;
/** The id of the last record of each chain. */
const LAST_IDS = 4;
const ROW = LAST_IDS + CHAINS;

/**
 * Holds the records of open batches in the order of their arrival, until each batch is gathered into a slab.
 *
 * Thousands of open batches do not fit a processor's cache, so appending to each in turn waits for memory at every
 * object on the way, and each outgrows several slabs. Appending here touches one page and one row of numbers.
 */
export class Stage {
  readonly #pool: BufferPool;
  readonly #mostPages: number;
  /** Indexed by number. The spare ones hold no slab. */
  readonly #pages: Page[] = [];
  readonly #spare: Page[] = [];
  #current: Page | undefined;
  /** Of the records that have yet to be gathered. */
  #liveBytes = 0;
  /** Where a batch is put together, since this stays in the cache and a slab is not there. */
  #scratch = viewed(NO_MEMORY);
  readonly #ids: number[] = [];

  constructor(pool: BufferPool) {
    this.#pool = pool;
    this.#mostPages = Math.min(Math.floor((pool.capacity * POOL_SHARE) / PAGE_BYTES), MOST_PAGES);
  }

  get isEmpty(): boolean {
    return this.#liveBytes === 0;
  }

  /** Whether a few records hold pages that the others have left. */
  get isSparse(): boolean {
    return !this.isEmpty && this.#liveBytes < (this.#pagesInUse * PAGE_BYTES) / 4;
  }

  get #pagesInUse(): number {
    return this.#pages.length - this.#spare.length;
  }

  /** Whether a record of at most so many bytes may join the queue's staged batch, or begin one. */
  suits({ topic, partition }: PartitionQueue, bytes: number): boolean {
    const size = sizeOf(topic, partition) || BATCH_HEADER_BYTES;
    return bytes <= LARGEST_RECORD && size + bytes <= topic.batchBytes;
  }

  /** Sees to it that a record of so many bytes fits, or returns false if the memory is not there. */
  makeRoom(bytes: number): boolean {
    const current = this.#current;
    if (current && current.end + bytes <= PAGE_BYTES) return true;
    const slab = this.#pagesInUse < this.#mostPages && this.#pool.take(PAGE_BYTES);
    if (!slab) return false;
    this.#current = this.#spare.pop() ?? this.#addPage();
    this.#current.open(slab);
    return true;
  }

  /** Lets a partition take records here, until `gather`. The first must follow at once, and have `timestamp`. */
  begin({ topic, partition }: PartitionQueue, timestamp: number): void {
    const row = partition * ROW;
    if (row >= topic.stagedBatches.length) {
      const longer = new Float64Array(Math.max(partition + 1, topic.partitions.length) * ROW);
      longer.set(topic.stagedBatches);
      topic.stagedBatches = longer;
    }
    const rows = topic.stagedBatches;
    rows[row + SIZE] = BATCH_HEADER_BYTES;
    rows[row + COUNT] = 0;
    rows[row + BASE_TIMESTAMP] = rows[row + MAX_TIMESTAMP] = timestamp;
  }

  /** Adds a record to the partition's staged batch. Returns false if there is none, or it or the page is full. */
  append(
    topic: Topic,
    partition: number,
    timestamp: number,
    key: Field,
    value: Field,
    headers: RecordHeaders | undefined,
    receipt: Receipt,
    ticket: number,
  ): boolean {
    const page = this.#current;
    if (page === undefined) return false;
    const size = sizeOf(topic, partition);
    if (size === 0) return false;
    const rows = topic.stagedBatches;
    const row = partition * ROW;
    const count = integerAt(rows, row + COUNT);
    const delta = timestamp - (rows[row + BASE_TIMESTAMP] ?? 0);
    const end = writeRecord(page.memory.bytes, page.end, delta, count, key, value, headers);
    const newSize = size + end - page.end;
    if (end < 0 || newSize > topic.batchBytes) return false;

    const lastId = row + LAST_IDS + (count % CHAINS);
    rows[lastId] = page.add(end, integerAt(rows, lastId), receipt, ticket);
    this.#liveBytes += newSize - size;
    rows[row + SIZE] = newSize;
    rows[row + COUNT] = count + 1;
    rows[row + MAX_TIMESTAMP] = Math.max(timestamp, rows[row + MAX_TIMESTAMP] ?? 0);
    return true;
  }

  /** Moves a staged batch's records and receipts into it. It overdraws if it must, since only this frees pages. */
  gather(batch: Batch): void {
    const { topic, partition } = batch.queue;
    const rows = topic.stagedBatches;
    const row = partition * ROW;
    const size = sizeOf(topic, partition);
    const count = integerAt(rows, row + COUNT);
    const limit = Math.max(size, topic.batchBytes);
    if (this.#scratch.bytes.length < size) this.#scratch = viewed(Buffer.allocUnsafeSlow(limit));
    batch.occupy(this.#pool.overdraw(size), limit);
    this.#liveBytes -= size - BATCH_HEADER_BYTES;
    rows[row + SIZE] = 0;

    const ids = this.#list(rows, row, count);
    for (let index = 0, at = BATCH_HEADER_BYTES; index < count; index++) {
      const id = ids[index] ?? 0;
      const page = this.#pageOf(id);
      at = page.move(id, this.#scratch, at, batch.receipts);
      if (page.live === 0) this.#release(page);
    }
    this.#scratch.bytes.copy(batch.slab, BATCH_HEADER_BYTES, BATCH_HEADER_BYTES, size);
    batch.builder.adopt(size, count, rows[row + BASE_TIMESTAMP] ?? 0, rows[row + MAX_TIMESTAMP] ?? 0);
  }

  /** The ids of a batch's records, in order, as the first `count` of a list that the next call overwrites. */
  #list(rows: Float64Array, row: number, count: number): readonly number[] {
    const ids = this.#ids;
    while (ids.length < count) ids.push(0);
    for (let index = Math.max(0, count - CHAINS); index < count; index++)
      ids[index] = integerAt(rows, row + LAST_IDS + (index % CHAINS));
    for (let index = count - 1; index >= 0; index--) {
      const id = ids[index] ?? 0;
      const page = this.#pageOf(id);
      page.warm(id);
      if (index >= CHAINS) ids[index - CHAINS] = page.linkOf(id);
    }
    return ids;
  }

  #pageOf(id: number): Page {
    return this.#pages[id >> PLACE_BITS] as Page;
  }

  #addPage(): Page {
    const page = new Page(this.#pages.length);
    this.#pages.push(page);
    return page;
  }

  #release(page: Page): void {
    this.#pool.release(page.close());
    this.#spare.push(page);
    if (page === this.#current) this.#current = undefined;
  }
}

/** The bytes of a partition's staged batch, with its header. */
function sizeOf({ stagedBatches }: Topic, partition: number): number {
  const row = partition * ROW;
  return row < stagedBatches.length ? integerAt(stagedBatches, row + SIZE) : 0;
}

/** V8 would otherwise carry it on as a float, and box it in every object that holds it. */
function integerAt(rows: Float64Array, index: number): number {
  return (rows[index] ?? 0) | 0;
}
