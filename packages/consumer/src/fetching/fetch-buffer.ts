import type { ConsumerRecord } from '@x/protocol';
import type { RecordBatch, RecordCursor } from '@x/protocol/records';
import { youngList } from '@x/shared';
import Deque from 'denque';
import type { BufferBudget } from './buffer-budget.ts';

/** A record that has been read from its batch, with what the serdes made of it or threw, if they have been applied. */
export type ReadRecord =
  | { readonly raw: ConsumerRecord }
  | { readonly raw: ConsumerRecord; readonly record: ConsumerRecord<unknown, unknown> }
  | { readonly raw: ConsumerRecord; readonly error: unknown };

/** What one partition has fetched and not delivered, in order: `read`, then `cursor`, then whole batches. */
export class FetchBuffer {
  readonly #budget: BufferBudget;
  /** The batches of each fetch, last first. A fetch's bytes are free only when all of its batches are. */
  readonly #fetches: { batches: RecordBatch[]; bytes: number }[] = [];
  #decompressedBytes = 0;
  /** The batches of the records that the application holds, in order, so that a rewind needs no new fetch. */
  #retained: RecordBatch[] | undefined;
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

  add(batches: readonly RecordBatch[], bytes: number): void {
    if (batches.length === 0) return;
    this.#fetches.push({ batches: batches.toReversed(), bytes });
    this.#budget.fetched += bytes;
    this.batch ??= batches[0];
  }

  open(cursor: RecordCursor): void {
    this.cursor = cursor;
    this.#decompressedBytes = this.batch?.compression === 'none' ? 0 : cursor.byteLength;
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

  /** Drops the first batch, and says whether that was the last of its fetch. */
  shiftBatch(): boolean {
    this.#budget.decompressed -= this.#decompressedBytes;
    this.#decompressedBytes = 0;
    this.cursor = undefined;
    const fetch = this.#fetches[0];
    fetch?.batches.pop();
    const finished = fetch?.batches.length === 0;
    if (finished) {
      this.#fetches.shift();
      this.#budget.fetched -= fetch.bytes;
      this.#budget.delivered += fetch.bytes;
    }
    this.batch = this.#fetches[0]?.batches.at(-1);
    return finished;
  }

  retain(batch: RecordBatch): void {
    this.#retained ??= youngList();
    if (this.#retained.at(-1) !== batch) this.#retained.push(batch);
  }

  releaseRetained(): void {
    this.#retained = undefined;
  }

  /** A replacement for this buffer that starts with the retained batches, if those reach back to `offset`. */
  rewoundTo(offset: number): FetchBuffer | undefined {
    const retained = this.#retained?.filter(({ lastOffset }) => lastOffset >= offset) ?? [];
    if (!retained[0] || retained[0].baseOffset > offset) return undefined;
    const spent = retained.filter((batch) => batch !== this.batch);
    const fetches = [...this.#fetches];
    this.discard();
    const rewound = new FetchBuffer(this.#budget);
    const [first, ...later] = fetches;
    rewound.add([...spent, ...(first?.batches.toReversed() ?? [])], first?.bytes ?? 0);
    for (const { batches, bytes } of later) rewound.add(batches.toReversed(), bytes);
    return rewound;
  }

  /** Frees the budget. The partition goes on with a new `FetchBuffer`, so late work on this one is harmless. */
  discard(): void {
    this.#budget.decompressed -= this.#decompressedBytes;
    for (const { bytes } of this.#fetches.splice(0)) this.#budget.fetched -= bytes;
  }
}
