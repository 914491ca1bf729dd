const SMALLEST_SLAB = 512;
/** Larger slabs hold one unusual record each, so they are made to measure and not kept. */
const LARGEST_KEPT_SLAB = 1024 * 1024;

/**
 * Memory for batches, in powers of two, so that a quiet partition costs little and a busy one copies little.
 * What is lent and what is kept for reuse stay within the capacity together.
 */
export class BufferPool {
  readonly capacity: number;
  /** Bytes that are lent out. */
  used = 0;
  #kept = 0;
  readonly #free = new Map<number, Buffer[]>();

  constructor(capacity: number) {
    this.capacity = capacity;
  }

  /** At least `bytes` of dirty memory, or undefined while the pool cannot spare them. */
  take(bytes: number): Buffer | undefined {
    const size = this.#slabSize(bytes);
    return this.used + size > this.capacity ? undefined : this.#lend(size);
  }

  /** Lends past the capacity if it must, and then to the byte, to a caller that is going to give as much back. */
  overdraw(bytes: number): Buffer {
    return this.take(bytes) ?? this.#lend(bytes);
  }

  release(slab: Buffer): void {
    const size = slab.length;
    this.used -= size;
    const isStandard = size <= LARGEST_KEPT_SLAB && size === this.#slabSize(size);
    if (!isStandard || this.used + this.#kept + size > this.capacity) return;
    this.#kept += size;
    const slabs = this.#free.get(size);
    if (slabs) slabs.push(slab);
    else this.#free.set(size, [slab]);
  }

  #slabSize(bytes: number): number {
    if (bytes > LARGEST_KEPT_SLAB) return bytes;
    const rounded = bytes <= SMALLEST_SLAB ? SMALLEST_SLAB : 1 << (32 - Math.clz32(bytes - 1));
    return rounded > this.capacity ? bytes : rounded;
  }

  #lend(size: number): Buffer {
    this.used += size;
    const slab = this.#free.get(size)?.pop();
    if (slab) {
      this.#kept -= size;
      return slab;
    }
    this.#shed();
    return Buffer.allocUnsafeSlow(size);
  }

  /** Lets go of the size that idles most, so that the sizes in demand are kept. */
  #shed(): void {
    while (this.#kept > 0 && this.used + this.#kept > this.capacity) {
      let idlest = 0;
      let idleBytes = 0;
      for (const [size, { length }] of this.#free) {
        if (size * length <= idleBytes) continue;
        idlest = size;
        idleBytes = size * length;
      }
      this.#free.get(idlest)?.pop();
      this.#kept -= idlest;
    }
  }
}
