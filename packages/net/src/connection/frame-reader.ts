import { KafkaError } from '@x/protocol';

const SIZE_BYTES = 4;

/** Cuts a byte stream into Kafka's size-prefixed frames. */
export class FrameReader {
  readonly #maxBytes: number;
  readonly #onFrame: (frame: Buffer) => void;
  readonly #memoryFor: (bytes: number) => Buffer;
  readonly #size = Buffer.alloc(SIZE_BYTES);
  /** What is being filled: the size, then the frame. */
  #target: Buffer = this.#size;
  #filled = 0;

  /** `memoryFor` gives the memory of each frame. By default that is fresh, and is never reused. */
  constructor(
    maxBytes: number,
    onFrame: (frame: Buffer) => void,
    memoryFor: (bytes: number) => Buffer = Buffer.allocUnsafe,
  ) {
    this.#memoryFor = memoryFor;
    this.#maxBytes = maxBytes;
    this.#onFrame = onFrame;
  }

  /** How many bytes the current frame, or its size, still lacks. */
  get missing(): number {
    return this.#target.length - this.#filled;
  }

  /** The place of those bytes, for a socket to read straight into; follow it with `advance`. */
  gap(): Buffer {
    return this.#target.subarray(this.#filled);
  }

  /** Takes the first `length` bytes of a chunk. An impossible size throws `INVALID_FRAME`, with the size's bytes as cause. */
  push(chunk: Buffer, length = chunk.length): void {
    for (let at = 0; at < length; ) {
      const copied = chunk.copy(this.#target, this.#filled, at, Math.min(length, at + this.missing));
      at += copied;
      this.advance(copied);
    }
  }

  advance(bytes: number): void {
    this.#filled += bytes;
    if (this.missing > 0) return;
    const full = this.#target;
    this.#target = full === this.#size ? this.#allocate() : this.#size;
    this.#filled = 0;
    if (full !== this.#size) this.#onFrame(full);
  }

  #allocate(): Buffer {
    const size = this.#size.readInt32BE(0);
    if (size >= SIZE_BYTES && size <= this.#maxBytes) return this.#memoryFor(size);
    throw new KafkaError(
      'INVALID_FRAME',
      `a frame claims ${size} bytes, and the limit is ${this.#maxBytes}`,
      {
        cause: Buffer.from(this.#size),
      },
    );
  }
}
