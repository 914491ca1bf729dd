import type { ConsumerRecord } from '@x/protocol';

/** Stands for an offset, epoch or broker that is not known, as on the wire. */
export const NONE = -1;

// A record takes a row of four numbers in one array, so that delivering it allocates nothing.
const OFFSET = 0;
const LEADER_EPOCH = 1;
/** The low bits of the timestamp, which tell the record from one at the same offset of a topic that was deleted. */
const TIME = 2;
/** `DONE`, `RETURNED`, or for a held record the `Progress.version` at which it was delivered. */
const STATE = 3;
const ROW = 4;

const DONE = -1;
/** Taken back from the application, and to be delivered again. */
const RETURNED = -2;

/** A partition keeps an array up to this length. With thousands of partitions, longer ones would waste memory. */
const KEPT_LENGTH = 16 * ROW;
/** Growing an array costs more than filling it, so a few longer ones are passed from partition to partition. */
const spareArrays: number[][] = [];
const MOST_SPARE_ARRAYS = 8;
const LONGEST_SPARE_ARRAY = 4_096 * ROW;

/**
 * Tracks what is done in one partition, for every way of reading. It lists the delivered records in offset order, from
 * the first that is not done, at which commits stop. Each is held by the application, done, or returned.
 */
export class Deliveries {
  /** How many of the listed records the application holds. */
  held = 0;
  #returned = 0;
  #rows: number[] = [];
  #head = 0;
  #end = 0;
  /** A batch of `runBatches`, for which only its first record has a row. The others get theirs when that is needed. */
  #unlisted: readonly ConsumerRecord[] | undefined;

  /** How many records are listed, done ones behind the first included. */
  get size(): number {
    return (this.#end - this.#head) / ROW;
  }

  /** The first record that is not done, or `NONE`. */
  get firstOffset(): number {
    return this.#cell(this.#head, OFFSET);
  }

  get firstEpoch(): number {
    return this.#cell(this.#head, LEADER_EPOCH);
  }

  get lastEpoch(): number {
    return this.#cell(this.#end - ROW, LEADER_EPOCH);
  }

  heldOffsets(): number[] {
    const offsets: number[] = [];
    this.#listAll();
    for (let row = this.#head; offsets.length < this.held; row += ROW)
      if (this.#cell(row, STATE) >= 0) offsets.push(this.#cell(row, OFFSET));
    return offsets;
  }

  firstReturned(): { offset: number; leaderEpoch: number } | undefined {
    for (let row = this.#head; this.#returned > 0 && row < this.#end; row += ROW) {
      if (this.#rows[row + STATE] === RETURNED)
        return { offset: this.#cell(row, OFFSET), leaderEpoch: this.#cell(row, LEADER_EPOCH) };
    }
    return undefined;
  }

  /** The first record at or past `offset` that is not done, or `Infinity`. */
  firstUnfinishedFrom(offset: number): number {
    for (let row = this.#search(offset); row < this.#end; row += ROW)
      if (this.#rows[row + STATE] !== DONE) return this.#cell(row, OFFSET);
    return Number.POSITIVE_INFINITY;
  }

  /** Lists a record as held. Its offset must be above all that are listed. */
  add({ offset, timestamp }: ConsumerRecord, leaderEpoch: number, version: number): void {
    const row = this.#end;
    if (row === KEPT_LENGTH && this.#rows.length === row) this.#moveToSpareArray();
    const rows = this.#rows;
    rows[row + OFFSET] = offset;
    rows[row + LEADER_EPOCH] = leaderEpoch;
    rows[row + TIME] = timestamp | 0;
    rows[row + STATE] = version;
    this.#end = row + ROW;
    this.held++;
  }

  /** Lists the records from index `start` on as held. Later calls may pass the same array, once it has grown. */
  addMany(records: readonly ConsumerRecord[], start: number, leaderEpoch: number, version: number): void {
    if (this.#unlisted === records) return;
    const standsAlone = this.size === 0 && start === 0;
    for (const record of records.slice(start, standsAlone ? 1 : undefined))
      this.add(record, leaderEpoch, version);
    if (standsAlone) this.#unlisted = records;
  }

  /** Marks as done those of the records that are still held from their delivery at `version`. */
  finishMany(records: readonly ConsumerRecord[], version: number): void {
    if (this.#unlisted === records) this.clear();
    else for (const { offset } of records) if (this.holds(offset, version)) this.finish(offset);
  }

  /** Marks a returned record as held again. */
  redeliver(offset: number, version: number): void {
    this.#set(this.#find(offset), version);
  }

  isReturned(offset: number): boolean {
    return this.#stateAt(offset) === RETURNED;
  }

  /** Whether the record is still held from its delivery at `version`. */
  holds(offset: number, version: number): boolean {
    return this.#stateAt(offset) === version;
  }

  isHeld(offset: number): boolean {
    return this.#stateAt(offset) >= 0;
  }

  /** Marks a record as done, if it is listed. With a `timestamp`, it must also be that very record. */
  finish(offset: number, timestamp?: number): void {
    const isOnlyOne = this.#end === ROW && this.#rows[OFFSET] === offset && this.#unlisted === undefined;
    if (isOnlyOne && timestamp === undefined) {
      this.clear();
      return;
    }
    const row = this.#find(offset);
    if (row === NONE || (timestamp !== undefined && this.#rows[row + TIME] !== (timestamp | 0))) return;
    this.#set(row, DONE);
    this.#dropDone();
  }

  /** Marks the held records as done, apart from those at or past `end` and those in `except`. */
  finishHeld(end = Number.POSITIVE_INFINITY, except?: ReadonlySet<number>): void {
    if (this.#returned === 0 && end === Number.POSITIVE_INFINITY && !except) this.clear();
    else this.#change(0, end, (state, offset) => (state >= 0 && !except?.has(offset) ? DONE : state));
  }

  /** Marks the held records as returned. */
  returnHeld(): void {
    this.#change(0, Number.POSITIVE_INFINITY, (state) => (state >= 0 ? RETURNED : state));
  }

  /** Marks the returned records from `start` to before `end` as done, because they will not be delivered after all. */
  finishReturned(start: number, end: number): void {
    if (this.#returned > 0) this.#change(start, end, (state) => (state === RETURNED ? DONE : state));
  }

  /** Forgets the records from `offset` on. */
  truncate(offset: number): void {
    const start = this.#search(offset);
    for (let row = start; row < this.#end; row += ROW) this.#set(row, DONE);
    this.#end = start;
    this.#dropDone();
  }

  clear(): void {
    this.held = this.#returned = this.#head = this.#end = 0;
    this.#unlisted = undefined;
    const rows = this.#rows;
    if (rows.length <= KEPT_LENGTH) return;
    if (spareArrays.length < MOST_SPARE_ARRAYS && rows.length <= LONGEST_SPARE_ARRAY) spareArrays.push(rows);
    this.#rows = [];
  }

  /** The leader epochs of the further records are not known. Without one, a commit merely cannot detect truncation. */
  #listAll(): void {
    const records = this.#unlisted;
    if (!records) return;
    this.#unlisted = undefined;
    const version = this.#cell(this.#head, STATE);
    for (const record of records.slice(1)) this.add(record, NONE, version);
  }

  #moveToSpareArray(): void {
    const spare = spareArrays.pop();
    if (!spare) return;
    for (let index = 0; index < KEPT_LENGTH; index++) spare[index] = this.#rows[index] as number;
    this.#rows = spare;
  }

  #cell(row: number, field: number): number {
    return this.#head === this.#end ? NONE : (this.#rows[row + field] as number);
  }

  #stateAt(offset: number): number {
    const row = this.#find(offset);
    return row === NONE ? DONE : this.#cell(row, STATE);
  }

  #change(start: number, end: number, next: (state: number, offset: number) => number): void {
    for (let row = this.#search(start); row < this.#end && this.#cell(row, OFFSET) < end; row += ROW)
      this.#set(row, next(this.#cell(row, STATE), this.#cell(row, OFFSET)));
    this.#dropDone();
  }

  #set(row: number, state: number): void {
    const before = this.#rows[row + STATE] as number;
    this.#rows[row + STATE] = state;
    this.held += Number(state >= 0) - Number(before >= 0);
    this.#returned += Number(state === RETURNED) - Number(before === RETURNED);
  }

  #dropDone(): void {
    const rows = this.#rows;
    while (this.#head < this.#end && rows[this.#head + STATE] === DONE) this.#head += ROW;
    if (this.#head === this.#end) this.clear();
    else if (this.#head > KEPT_LENGTH && this.#head * 2 > this.#end) {
      for (let from = this.#head; from < this.#end; from++) rows[from - this.#head] = rows[from] as number;
      this.#end -= this.#head;
      this.#head = 0;
    }
  }

  #find(offset: number): number {
    this.#listAll();
    // Most logs have no gaps, and the row then follows from the offset.
    const guess = this.#head + (offset - this.firstOffset) * ROW;
    if (guess >= this.#head && guess < this.#end && this.#rows[guess + OFFSET] === offset) return guess;
    const row = this.#search(offset);
    return row < this.#end && this.#rows[row + OFFSET] === offset ? row : NONE;
  }

  /** The first row at or past `offset`. */
  #search(offset: number): number {
    this.#listAll();
    let low = this.#head / ROW;
    let high = this.#end / ROW;
    while (low < high) {
      const middle = (low + high) >>> 1;
      if (this.#cell(middle * ROW, OFFSET) < offset) low = middle + 1;
      else high = middle;
    }
    return low * ROW;
  }
}
