import { NO_MEMORY } from './batch.ts';
import type { Receipt, Receipts } from './receipts.ts';

export const PAGE_BYTES = 128 * 1024;
/** A record's id is its page's number, followed by this many bits for its place there. No record is under 7 bytes. */
export const PLACE_BITS = 15;
/** Up to this length, a loop copies faster than a call into the runtime. */
const SHORT_RECORD = 256;

// What a page notes of each record, side by side so that one look into memory finds it all.
const START = 0;
const LINK = 1;
const RUN = 2;
const NOTES = 3;

/** Memory that is read both by the word and in bulk. */
export interface Viewed {
  readonly bytes: Buffer;
  readonly words: DataView;
}

export function viewed(bytes: Buffer): Viewed {
  return { bytes, words: new DataView(bytes.buffer, bytes.byteOffset, bytes.length) };
}

const CLOSED = viewed(NO_MEMORY);

/** Encoded records of any partitions, back to back, with their receipts. */
export class Page {
  memory = CLOSED;
  /** Where the next record goes. */
  end = 0;
  /** How many of its records have yet to be moved. */
  live = 0;
  /** What `warm` has read. V8 would drop reads that nothing keeps. */
  warmed = 0;
  #count = 0;
  readonly #firstId: number;
  /** A record ends where the next starts, so these reach one place further than the records. */
  #notes = new Int32Array(1024 * NOTES);
  // These two are indexed by run: neighbours that share a receipt, and whose tickets count up with their places.
  readonly #receipts: Receipt[] = [];
  readonly #ticketsLessPlaces: number[] = [];

  constructor(number: number) {
    this.#firstId = number << PLACE_BITS;
  }

  open(slab: Buffer): void {
    this.memory = viewed(slab);
    this.#count = this.end = 0;
  }

  /** Returns its slab. */
  close(): Buffer {
    const { bytes } = this.memory;
    this.memory = CLOSED;
    this.#receipts.length = this.#ticketsLessPlaces.length = 0;
    return bytes;
  }

  /** Notes the record that has been written up to `end`, and returns its id. `link` is another record's id. */
  add(end: number, link: number, receipt: Receipt, ticket: number): number {
    const place = this.#count++;
    let run = this.#receipts.length - 1;
    if (run < 0 || this.#receipts[run] !== receipt || this.#ticketsLessPlaces[run] !== ticket - place) {
      run = this.#receipts.push(receipt) - 1;
      this.#ticketsLessPlaces.push(ticket - place);
    }
    const notes = (place + 1) * NOTES < this.#notes.length ? this.#notes : this.#moreNotes();
    notes[place * NOTES + LINK] = link;
    notes[place * NOTES + RUN] = run;
    notes[(place + 1) * NOTES + START] = this.end = end;
    this.live++;
    return this.#firstId + place;
  }

  linkOf(id: number): number {
    return this.#note(id, LINK);
  }

  /** Brings a record into the cache. A processor waits for many such reads at once, but for copies one by one. */
  warm(id: number): void {
    const start = this.#note(id, START);
    const end = this.#note(id + 1, START);
    const { words } = this.memory;
    this.warmed = words.getUint8(start) | words.getUint8((start + end) >> 1) | words.getUint8(end - 1);
  }

  /** Copies a record to `at`, hands on its receipt, and returns the position after it. */
  move(id: number, target: Viewed, at: number, receipts: Receipts): number {
    const start = this.#note(id, START);
    const length = this.#note(id + 1, START) - start;
    if (length > SHORT_RECORD) this.memory.bytes.copy(target.bytes, at, start, start + length);
    else copyWords(this.memory.words, start, target.words, at, length);
    const run = this.#note(id, RUN);
    receipts.add(this.#receipts[run] as Receipt, (this.#ticketsLessPlaces[run] ?? 0) + (id - this.#firstId));
    this.live--;
    return at + length;
  }

  #moreNotes(): Int32Array {
    const notes = new Int32Array(2 * this.#notes.length);
    notes.set(this.#notes);
    this.#notes = notes;
    return notes;
  }

  #note(id: number, which: number): number {
    return this.#notes[(id - this.#firstId) * NOTES + which] ?? 0;
  }
}

/** The last word may overlap the one before. No record is shorter than a word. */
function copyWords(source: DataView, from: number, target: DataView, to: number, length: number): void {
  const last = length - 4;
  for (let index = 0; index < last; index += 4)
    target.setInt32(to + index, source.getInt32(from + index, true), true);
  target.setInt32(to + last, source.getInt32(from + last, true), true);
}
