/** Gives exactly this many bytes of memory. */
export type Allocate = (bytes: number) => Buffer;

/** One compression format. Malformed input throws any error; too much output throws `OutputLimitError`. */
export interface CompressionCodec {
  /** Returns the compressed bytes in pieces, so that the caller can put a header before them in one copy. */
  compress(input: Buffer): Uint8Array[];
  /** It may call `allocate` once, for the memory of the output. */
  decompress(input: Buffer, maxBytes: number, allocate?: Allocate): Buffer;
  /** The same on Node's thread pool, for the formats that `node:zlib` has. */
  readonly background?: {
    compress(input: Buffer): Promise<Uint8Array[]>;
    decompress(input: Buffer, maxBytes: number): Promise<Buffer>;
  };
}

export class OutputLimitError extends Error {}

/** A piece costs a hundred bytes however short it is, so after this many they are joined. */
const MOST_LOOSE_PIECES = 4096;

/** Collects decompressed pieces, up to a limit. */
export class BoundedOutput {
  /** How many more bytes are allowed. */
  room: number;
  readonly #pieces: Uint8Array[] = [];
  #loose = 0;

  constructor(maxBytes: number) {
    this.room = maxBytes;
  }

  /** Keeps `piece` itself, not a copy. */
  add(piece: Uint8Array): void {
    if (piece.length > this.room) throw new OutputLimitError();
    this.room -= piece.length;
    if (piece.length === 0) return;
    this.#pieces.push(piece);
    if (++this.#loose < MOST_LOOSE_PIECES) return;
    this.#pieces.push(Buffer.concat(this.#pieces.splice(-this.#loose)));
    this.#loose = 0;
  }

  join(): Buffer {
    const [only] = this.#pieces;
    return only && this.#pieces.length === 1
      ? Buffer.from(only.buffer, only.byteOffset, only.length)
      : Buffer.concat(this.#pieces);
  }
}

/** `length` bytes from `at`. Unlike `subarray`, it never returns fewer. */
export function take(input: Buffer, at: number, length: number): Buffer {
  if (at + length > input.length) throw new Error('it is cut short');
  return input.subarray(at, at + length);
}

/** Compressed bytes that zlib takes in one call, and how many it is likely to give back. */
export interface Frame {
  readonly bytes: Buffer;
  readonly sizeHint: number;
}
