import type { Allocate } from '../compression/codec.ts';
import type { ConsumerRecord, Header } from '../contracts/record.ts';
import { type BatchPlace, corruptBatch, tooLarge } from './batch-error.ts';
import { copyPiece, NO_PIECE } from './pieces.ts';
import { makeRecord, youngList } from './young.ts';

/** What a record takes from its batch's header. */
interface BatchFacts extends BatchPlace {
  readonly lastOffset: number;
  readonly logAppendTime: boolean;
  readonly baseTimestamp: number;
  readonly maxTimestamp: number;
  readonly count: number;
  readonly leaderEpoch: number;
}

type ViewConstructor = new (memory: ArrayBufferLike, byteOffset: number, length: number) => Buffer;

/** What `subarray` calls in the end, without its look-ups, which would double the cost of a record. */
const View = (Buffer as unknown as { [Symbol.species]: ViewConstructor })[Symbol.species];

/** A length, attributes, two deltas, a key, a value and a count of headers. */
const MIN_RECORD_BYTES = 7;
/** A header of two bytes becomes objects of about this size, so those past a record's usual few are counted. */
const HEADER_COST_BYTES = 256;
const USUAL_HEADERS = 64;

/**
 * The hot path of consuming: decodes a batch's records one at a time, so that each can die young.
 * Keys and values are views of small copies, so the batch's own memory can be reused. A malformed record throws `CORRUPT_BATCH` and is never passed.
 */
export class RecordCursor {
  /** How many records are left. */
  remaining: number;
  /** The size of all the records, decompressed. */
  readonly byteLength: number;
  readonly #batch: BatchFacts;
  readonly #bytes: Buffer;
  /** A copy of `#bytes` from `#pieceStart` on. Position `at` of those lies at `#shift + at` in its `#memory`. */
  #piece = NO_PIECE;
  #pieceStart = 0;
  #memory = NO_PIECE.buffer;
  #shift = 0;
  readonly #maxBytes: number;
  #unusualHeaders = 0;
  readonly #names: { start: number; length: number; text: string }[] = [];
  /** Where the next record starts, and the least offset delta that it may have. */
  #start = 0;
  #leastDelta = 0;
  /** Within the record that is being read: the position, the end, and the deltas. */
  #at = 0;
  #end = 0;
  #timestampDelta = 0;
  #offsetDelta = 0;

  /** `maxBytes` bounds the memory for the batch's headers. */
  constructor(batch: BatchFacts, records: Buffer, maxBytes = Number.POSITIVE_INFINITY) {
    if (batch.count * MIN_RECORD_BYTES > records.length) {
      throw corruptBatch(batch, `it claims ${batch.count} records in ${records.length} bytes`);
    }
    this.remaining = batch.count;
    this.byteLength = records.length;
    this.#batch = batch;
    this.#bytes = records;
    this.#maxBytes = maxBytes;
  }

  /** The next record, or null at the end. */
  next(): ConsumerRecord | null {
    if (this.remaining === 0) return null;
    const batch = this.#batch;
    const offset = this.#enter();
    // A piece that the application has detached has no length, and so is replaced too.
    if (this.#end > this.#pieceStart + this.#piece.length) this.#nextPiece();
    const key = this.#field();
    const value = this.#field();
    const headerCount = this.#varint();
    const headers = headerCount === 0 ? youngList<Header[]>() : this.#headers(headerCount);
    if (this.#at !== this.#end) this.#fail('does not match its length');
    this.#leave();
    const timestamp = batch.logAppendTime ? batch.maxTimestamp : batch.baseTimestamp + this.#timestampDelta;
    return makeRecord(
      batch.topic,
      batch.partition,
      offset,
      timestamp,
      key,
      value,
      headers,
      batch.leaderEpoch,
    );
  }

  /** The records that are left. */
  *[Symbol.iterator](): Generator<ConsumerRecord, void> {
    for (let record = this.next(); record; record = this.next()) yield record;
  }

  /** The offset of the next record, or -1 at the end. */
  peekOffset(): number {
    return this.remaining === 0 ? -1 : this.#enter();
  }

  /** Drops the records below `offset`, without decoding them. */
  skipTo(offset: number): void {
    while (this.remaining > 0 && this.#enter() < offset) this.#leave();
  }

  /**
   * A cursor over a copy of the next records: at least one, and as many more as it takes to reach `bytes`. It stops
   * before a malformed record, and is undefined if there is no sound one. This cursor does not move.
   */
  copy(bytes: number, allocate: Allocate): RecordCursor | undefined {
    const start = this.#start;
    const leastDelta = this.#leastDelta;
    const { remaining } = this;
    try {
      while (this.remaining > 0 && this.#start - start < bytes) {
        this.#enter();
        this.#leave();
      }
    } catch {
      // Whoever reads that record meets the error again.
    }
    const records = this.#bytes.subarray(start, this.#start);
    const count = remaining - this.remaining;
    this.#start = start;
    this.#leastDelta = leastDelta;
    this.remaining = remaining;
    if (count === 0) return undefined;
    const copy = allocate(records.length);
    copy.set(records);
    return new RecordCursor({ ...this.#batch, count }, copy, this.#maxBytes);
  }

  /** Reads the next record as far as its key, and returns its offset. */
  #enter(): number {
    this.#at = this.#start;
    const length = this.#varint();
    this.#end = this.#at + length;
    if (length < MIN_RECORD_BYTES - 1 || this.#end > this.byteLength) this.#fail('has an impossible length');
    this.#at++; // Its attributes, of which there are none yet.
    this.#timestampDelta = this.#varlong();
    this.#offsetDelta = this.#varint();
    const offset = this.#batch.baseOffset + this.#offsetDelta;
    if (this.#offsetDelta < this.#leastDelta || offset > this.#batch.lastOffset) {
      this.#fail('has an offset that is out of order');
    }
    return offset;
  }

  #leave(): void {
    if (this.remaining === 1 && this.#end !== this.byteLength) this.#fail('is the last, yet bytes follow it');
    this.#start = this.#end;
    this.#leastDelta = this.#offsetDelta + 1;
    this.remaining--;
  }

  #nextPiece(): void {
    const piece = copyPiece(this.#bytes, this.#start, this.#end - this.#start);
    this.#piece = piece;
    this.#pieceStart = this.#start;
    this.#memory = piece.buffer;
    this.#shift = piece.byteOffset - this.#start;
  }

  #field(): Buffer | null {
    const length = this.#varint();
    return length < 0 ? null : new View(this.#memory, this.#shift + this.#pass(length), length);
  }

  #headers(count: number): Header[] {
    if (count < 0 || count * 2 > this.#end - this.#at) this.#fail(`claims ${count} headers`);
    if (count > USUAL_HEADERS) {
      this.#unusualHeaders += count - USUAL_HEADERS;
      if (this.#unusualHeaders * HEADER_COST_BYTES > this.#maxBytes) {
        throw tooLarge(this.#batch, this.#maxBytes, `to hold its headers, of which one record has ${count}`);
      }
    }
    const headers = youngList<Header[]>();
    for (let index = 0; index < count; index++) {
      const length = this.#varint();
      if (length < 0) this.#fail('has a header with no name');
      headers.push(youngList(this.#name(index, this.#pass(length), length), this.#field()));
    }
    return headers;
  }

  /** Records mostly repeat the names of the one before, and comparing costs a fraction of decoding. */
  #name(index: number, start: number, length: number): string {
    const bytes = this.#bytes;
    const last = this.#names[index];
    if (last?.length === length) {
      let same = 0;
      while (same < length && bytes[start + same] === bytes[last.start + same]) same++;
      if (same === length) return last.text;
    }
    const text = bytes.toString(undefined, start, start + length);
    if (index < USUAL_HEADERS) this.#names[index] = { start, length, text };
    return text;
  }

  /** Moves past `length` bytes and returns where they start. */
  #pass(length: number): number {
    const start = this.#at;
    if (length > this.#end - start) this.#fail('has a field that runs past its end');
    this.#at = start + length;
    return start;
  }

  /** Past the end of the bytes it reads zeros, and the record then fails a check of its length. */
  #varint(): number {
    let byte = this.#bytes[this.#at++] ?? 0;
    let zigzag = byte & 0x7f;
    for (let shift = 7; byte >= 0x80; shift += 7) {
      if (shift > 28) this.#fail('has a varint that is too long');
      byte = this.#bytes[this.#at++] ?? 0;
      zigzag |= (byte & 0x7f) << shift;
    }
    return (zigzag >>> 1) ^ -(zigzag & 1);
  }

  #varlong(): number {
    let byte = this.#bytes[this.#at++] ?? 0;
    const negative = (byte & 1) === 1;
    let magnitude = (byte & 0x7f) >> 1;
    for (let scale = 0x40; byte >= 0x80; scale *= 0x80) {
      if (scale > 2 ** 62) this.#fail('has a varlong that is too long');
      byte = this.#bytes[this.#at++] ?? 0;
      magnitude += (byte & 0x7f) * scale;
    }
    return negative ? -magnitude - 1 : magnitude;
  }

  #fail(problem: string): never {
    const { count } = this.#batch;
    throw corruptBatch(this.#batch, `record ${count - this.remaining + 1} of ${count} ${problem}`);
  }
}
