import type { Batch } from './batch.ts';
import type { BufferPool } from './buffer-pool.ts';
import { PAGE_BYTES } from './bundle.ts';

/** A page that holds the slabs of several batches. */
export interface SharedPage {
  readonly bytes: Buffer;
  end: number;
  tenants: number;
}

/**
 * Puts small batches that are about to be sent side by side in pages. Slabs of their own would be of ever changing
 * sizes, so the pool would keep making them anew, and V8 answers that with full collections.
 */
export class Packer {
  readonly #pool: BufferPool;
  #current: SharedPage | undefined;

  constructor(pool: BufferPool) {
    this.#pool = pool;
  }

  /** A slab for a batch that has none. It overdraws if it must. */
  place(batch: Batch, bytes: number): Buffer {
    const page = bytes <= PAGE_BYTES / 2 ? this.#pageWith(bytes) : undefined;
    if (!page) return this.#pool.overdraw(bytes);
    batch.sharedPage = page;
    page.tenants++;
    page.end += bytes;
    return page.bytes.subarray(page.end - bytes, page.end);
  }

  /** Gives back the slab that the batch had, whether it was placed here or not. */
  release(batch: Batch, slab: Buffer): void {
    const page = batch.sharedPage;
    batch.sharedPage = undefined;
    if (page && --page.tenants > 0) return;
    if (page === this.#current) this.#current = undefined;
    this.#pool.release(page?.bytes ?? slab);
  }

  #pageWith(room: number): SharedPage | undefined {
    if (this.#current && this.#current.end + room <= PAGE_BYTES) return this.#current;
    const bytes = this.#pool.take(PAGE_BYTES);
    this.#current = bytes && { bytes, end: 0, tenants: 0 };
    return this.#current;
  }
}
