const LEAST_BYTES = 256;
/** Sizes go up in this many steps to each doubling, so that at most a fifth of a chunk is unused. */
const STEPS = 4;

interface Chunk {
  readonly memory: Buffer;
  /** The last lease of it, whose bytes it therefore still holds. */
  lease: Lease | undefined;
}

/** Memory that is one owner's until `MemoryPool.release`. After that its bytes may change at any time. */
export interface Lease {
  /** As many bytes as were asked for. */
  readonly bytes: Buffer;
  /** How much memory it takes. */
  readonly size: number;
  readonly chunk: Chunk;
}

interface FreeChunks {
  readonly bySize: Map<number, Chunk[]>;
  bytes: number;
}

function roundUp(bytes: number): number {
  if (bytes <= LEAST_BYTES) return LEAST_BYTES;
  const step = (1 << (31 - Math.clz32(bytes))) / STEPS;
  return Math.ceil(bytes / step) * step;
}

/**
 * Reuses the memory for fetched and decompressed bytes. Fresh memory of this size costs page faults, and spent memory
 * waits for a full garbage collection. The application never sees it: its records are views of small copies.
 */
export class MemoryPool {
  readonly #mostFreeBytes: number;
  /** Held weakly, so that a consumer which has gone quiet gives the memory back. */
  #free: WeakRef<FreeChunks> | undefined;

  constructor(mostFreeBytes: number) {
    this.#mostFreeBytes = mostFreeBytes;
  }

  take(bytes: number): Lease {
    const free = this.#free?.deref();
    const size = roundUp(bytes);
    const reused = free?.bySize.get(size)?.pop() ?? free?.bySize.get(roundUp(size + 1))?.pop();
    if (free && reused) free.bytes -= reused.memory.length;
    const chunk = reused ?? { memory: Buffer.allocUnsafeSlow(size), lease: undefined };
    chunk.lease = { bytes: chunk.memory.subarray(0, bytes), size: chunk.memory.length, chunk };
    return chunk.lease;
  }

  copy(bytes: Buffer): Lease {
    const lease = this.take(bytes.length);
    lease.bytes.set(bytes);
    return lease;
  }

  release({ chunk, size }: Lease): void {
    if (size > this.#mostFreeBytes) return;
    let free = this.#free?.deref();
    // When too much is free, it is mostly of sizes that are no longer asked for. So start afresh.
    if (!free || free.bytes + size > this.#mostFreeBytes) {
      free = { bySize: new Map(), bytes: 0 };
      this.#free = new WeakRef(free);
    }
    const chunks = free.bySize.get(size) ?? [];
    chunks.push(chunk);
    free.bySize.set(size, chunks);
    free.bytes += size;
  }

  /** Whether a lease that has been released still has its bytes. */
  isIntact(lease: Lease): boolean {
    return lease.chunk.lease === lease;
  }

  /** Undoes the release of a lease that is intact. */
  reclaim({ chunk, size }: Lease): void {
    const free = this.#free?.deref();
    const chunks = free?.bySize.get(size) ?? [];
    const index = chunks.lastIndexOf(chunk);
    if (!free || index < 0) return;
    chunks.splice(index, 1);
    free.bytes -= size;
  }
}
