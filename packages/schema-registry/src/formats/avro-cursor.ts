/** Items that take no bytes, such as nulls, are not limited by the record's size. A record may have this many. */
const MAX_EMPTY_ITEMS = 65_536;
/** A reusable array for each short length. Short ASCII is made in JavaScript, at half the cost of a call into C++. */
const CHAR_CODES = /* @__PURE__ */ Array.from({ length: 17 }, (_, length) => Array.from({ length }, () => 0));
const MAX_SAFE = BigInt(Number.MAX_SAFE_INTEGER);

/**
 * Takes the place of avsc's `Tap`, through which its types read. That one rounds large longs, and reads on past the end
 * of the bytes, so a few bytes that claim a long array would use up the heap.
 */
export class AvroCursor {
  // avsc reads these two by name.
  readonly buf: Buffer;
  pos: number;
  #itemsLeft: number;

  constructor(bytes: Buffer, start: number) {
    this.buf = bytes;
    this.pos = start;
    this.#itemsLeft = bytes.length + MAX_EMPTY_ITEMS;
  }

  isValid(): boolean {
    return true;
  }

  /** A number where that is exact, and else a bigint. */
  readExactLong(): number | bigint {
    const start = this.pos;
    let byte = this.#byte();
    const isNegative = (byte & 1) === 1;
    // The sign is taken off first, since with it the larger safe integers would not fit a number.
    let magnitude = (byte & 0x7f) >> 1;
    for (let scale = 0x40; byte >= 0x80; scale *= 0x80) {
      if (scale > 2 ** 62) throw new Error('it has a number of more than 64 bits');
      byte = this.#byte();
      magnitude += (byte & 0x7f) * scale;
    }
    if (magnitude >= Number.MAX_SAFE_INTEGER) return this.#largeLong(start);
    return isNegative ? -magnitude - 1 : magnitude;
  }

  /** For lengths and indexes, and for a long that the reader's schema makes a double. */
  readLong(): number {
    const byte = this.buf[this.pos];
    if (byte === undefined || byte >= 0x80) return Number(this.readExactLong());
    this.pos++;
    return (byte >> 1) ^ -(byte & 1);
  }

  readInt(): number {
    const value = this.readLong();
    if ((value | 0) !== value) throw new Error('it has an int of more than 32 bits');
    return value | 0;
  }

  /** The number of items in the next block of an array or a map. */
  readBlockCount(): number {
    let count = this.readLong();
    if (count < 0) {
      count = -count;
      this.readLong(); // The block's size in bytes.
    }
    this.#itemsLeft -= count;
    if (this.#itemsLeft < 0) throw new Error('it claims more items than its bytes can hold');
    return count;
  }

  readBoolean(): boolean {
    const byte = this.#byte();
    if (byte > 1) throw new Error('it has a boolean that is neither 0 nor 1');
    return byte === 1;
  }

  readFloat(): number {
    return this.buf.readFloatLE(this.#pass(4));
  }

  readDouble(): number {
    return this.buf.readDoubleLE(this.#pass(8));
  }

  /** A copy, so that a value that is kept does not keep the bytes that were fetched with it. */
  readFixed(length: number): Buffer {
    const start = this.#pass(length);
    return Buffer.from(this.buf.subarray(start, this.pos));
  }

  readBytes(): Buffer {
    return this.readFixed(this.readLong());
  }

  readString(): string {
    const { buf } = this;
    const length = this.readLong();
    const start = this.#pass(length);
    const codes = CHAR_CODES[length];
    if (codes) {
      let bits = 0;
      for (let index = 0; index < length; index++) {
        codes[index] = buf[start + index] as number;
        bits |= codes[index] as number;
      }
      if (bits < 0x80) return String.fromCharCode.apply(null, codes);
    }
    return buf.toString(undefined, start, this.pos);
  }

  skipLong(): void {
    this.readLong();
  }

  skipInt(): void {
    this.readLong();
  }

  skipBoolean(): void {
    this.#pass(1);
  }

  skipFloat(): void {
    this.#pass(4);
  }

  skipDouble(): void {
    this.#pass(8);
  }

  skipFixed(length: number): void {
    this.#pass(length);
  }

  skipBytes(): void {
    this.#pass(this.readLong());
  }

  skipString(): void {
    this.#pass(this.readLong());
  }

  #largeLong(start: number): number | bigint {
    let zigzag = 0n;
    for (let at = this.pos - 1; at >= start; at--)
      zigzag = (zigzag << 7n) | BigInt((this.buf[at] ?? 0) & 0x7f);
    if (zigzag >> 64n) throw new Error('it has a number of more than 64 bits');
    const value = (zigzag >> 1n) ^ -(zigzag & 1n);
    return value >= -MAX_SAFE && value <= MAX_SAFE ? Number(value) : value;
  }

  #byte(): number {
    const byte = this.buf[this.pos++];
    if (byte === undefined) throw new Error('its bytes end too soon');
    return byte;
  }

  /** Moves past `length` bytes and returns where they start. */
  #pass(length: number): number {
    const start = this.pos;
    if (length < 0 || length > this.buf.length - start) throw new Error('its bytes end too soon');
    this.pos = start + length;
    return start;
  }
}
