import type { Allocate } from '../compression/codec.ts';
import { BACKGROUND_BYTES, codecFor } from '../compression/index.ts';
import { undecompressable } from './batch-error.ts';
import { BATCH_HEADER_BYTES, MAGIC } from './batch-header.ts';
import type { RecordBatch } from './batch-reader.ts';
import { openLegacyBatch, openLegacyBatchSync } from './open-legacy-batch.ts';
import { RecordCursor } from './record-cursor.ts';

/** Over a hundred times the size of a batch that a broker takes by default. */
export const DEFAULT_MAX_DECOMPRESSED_BYTES = 128 * 1024 * 1024;

/**
 * Decompresses a batch into at most `maxBytes`. A large gzip or zstd batch goes to the thread pool. `allocate` may be
 * called once, for memory to decompress into, which can be reused when the cursor is no longer read.
 */
export function openBatch(
  batch: RecordBatch,
  maxBytes = DEFAULT_MAX_DECOMPRESSED_BYTES,
  allocate?: Allocate,
): RecordCursor | Promise<RecordCursor> {
  if (batch.magic < MAGIC) return openLegacyBatch(batch, maxBytes);
  try {
    const { bytes, compression } = batch;
    const background =
      compression !== 'none' && bytes.length >= BACKGROUND_BYTES && codecFor(compression).background;
    if (background) {
      return background.decompress(bytes.subarray(BATCH_HEADER_BYTES), maxBytes).then(
        (records) => new RecordCursor(batch, records, maxBytes),
        (error) => Promise.reject(undecompressable(error, batch, maxBytes)),
      );
    }
  } catch (error) {
    throw undecompressable(error, batch, maxBytes);
  }
  return openBatchSync(batch, maxBytes, allocate);
}

export function openBatchSync(
  batch: RecordBatch,
  maxBytes = DEFAULT_MAX_DECOMPRESSED_BYTES,
  allocate?: Allocate,
): RecordCursor {
  if (batch.magic < MAGIC) return openLegacyBatchSync(batch, maxBytes);
  return new RecordCursor(batch, decompress(batch, maxBytes, allocate), maxBytes);
}

function decompress(batch: RecordBatch, maxBytes: number, allocate: Allocate | undefined): Buffer {
  const body = batch.bytes.subarray(BATCH_HEADER_BYTES);
  if (batch.compression === 'none' || batch.count === 0) return body;
  try {
    return codecFor(batch.compression).decompress(body, maxBytes, allocate);
  } catch (error) {
    throw undecompressable(error, batch, maxBytes);
  }
}
