import { BACKGROUND_BYTES, COMPRESSIONS, type Compression, codecFor } from '../compression/index.ts';
import {
  At,
  BATCH_HEADER_BYTES,
  LOG_OVERHEAD,
  MAGIC,
  NO_PRODUCER,
  type ProducerStamp,
  placeBatch,
  stampBatch,
  writeInt64,
} from './batch-header.ts';
import { RecordCursor } from './record-cursor.ts';
import { type RecordBytes, type RecordHeaders, writeRecord } from './record-writer.ts';

/** Whether a timestamp lies in a span of 2^53 ms, from 9,000 years before 1970, where any difference is exact. */
export function isUsualTimestamp(timestamp: number): boolean {
  return timestamp >= -(2 ** 48) && timestamp <= 2 ** 53 - 2 ** 48;
}

/** Encodes records straight into the caller's memory, as one batch. It trusts the types of its arguments. */
export class BatchBuilder {
  /** Its length is the batch's limit. It need not be zeroed. */
  memory: Buffer;
  count = 0;
  /** The bytes used so far, before compression and with the header. */
  size = BATCH_HEADER_BYTES;
  #baseTimestamp = -1;
  #maxTimestamp = -1;
  #lastOffsetDelta = -1;
  #compression: Compression = 'none';
  #compressed: Buffer | undefined;

  constructor(memory: Buffer) {
    this.memory = memory;
  }

  /** Adds a record, or returns false and changes nothing if it does not fit. It must `canHold` the timestamp, in whole ms. */
  append(timestamp: number, key: RecordBytes, value: RecordBytes, headers?: RecordHeaders): boolean {
    const first = this.count === 0;
    const delta = first ? 0 : timestamp - this.#baseTimestamp;
    const end = writeRecord(this.memory, this.size, delta, this.#lastOffsetDelta + 1, key, value, headers);
    if (end < 0) return false;
    if (first) this.#baseTimestamp = timestamp;
    if (first || timestamp > this.#maxTimestamp) this.#maxTimestamp = timestamp;
    this.size = end;
    this.count++;
    this.#lastOffsetDelta++;
    return true;
  }

  /** A record holds its timestamp as a difference from the first one's, which must be exact for any two of the batch. */
  canHold(timestamp: number): boolean {
    const base = this.#baseTimestamp;
    if (this.count === 0 || timestamp === base) return true;
    if (isUsualTimestamp(base) || isUsualTimestamp(timestamp))
      return isUsualTimestamp(base) && isUsualTimestamp(timestamp);
    return Math.abs(timestamp - base) <= 2 ** 52 && Math.max(timestamp, base) < 2 ** 63;
  }

  /** Takes on the records that the caller has put behind the header, encoded. */
  adopt(size: number, count: number, baseTimestamp: number, maxTimestamp: number): void {
    this.size = size;
    this.count = count;
    this.#lastOffsetDelta = count - 1;
    this.#baseTimestamp = baseTimestamp;
    this.#maxTimestamp = maxTimestamp;
  }

  /** Leaves the offsets up to `offsetDelta` unused, as compaction does. A broker takes no such batch. */
  skipThrough(offsetDelta: number): void {
    this.#lastOffsetDelta = Math.max(this.#lastOffsetDelta, offsetDelta);
  }

  /** Goes on in other memory. The old memory is the caller's again. */
  moveTo(larger: Buffer): void {
    larger.set(this.memory.subarray(0, this.size));
    this.memory = larger;
  }

  /**
   * Compresses the records, after the last `append`, into a buffer of their own. A large gzip or zstd batch
   * goes to the thread pool, and `memory` must stay as it is until the promise settles.
   */
  compress(compression: Compression): Promise<void> | undefined {
    const background =
      compression !== 'none' && this.size >= BACKGROUND_BYTES && codecFor(compression).background;
    if (background)
      return background.compress(this.#body()).then((pieces) => this.#keep(compression, pieces));
    this.compressSync(compression);
    return undefined;
  }

  compressSync(compression: Compression): void {
    if (compression !== 'none') this.#keep(compression, codecFor(compression).compress(this.#body()));
  }

  /** Writes the header and the CRC and returns the batch. Another call restamps the same bytes. */
  finish(stamp: ProducerStamp = NO_PRODUCER): Buffer {
    const batch = this.#compressed ?? this.memory.subarray(0, this.size);
    placeBatch(batch, 0, -1);
    batch.writeInt32BE(batch.length - LOG_OVERHEAD, At.length);
    batch[At.magic] = MAGIC;
    batch.writeUInt16BE(COMPRESSIONS.indexOf(this.#compression), At.attributes);
    batch.writeInt32BE(this.#lastOffsetDelta, At.lastOffsetDelta);
    writeInt64(batch, At.baseTimestamp, this.#baseTimestamp);
    writeInt64(batch, At.maxTimestamp, this.#maxTimestamp);
    batch.writeInt32BE(this.count, At.count);
    stampBatch(batch, stamp);
    return batch;
  }

  /** What was appended, from offset 0, as views of `memory`. */
  records(): RecordCursor {
    const batch = {
      topic: '',
      partition: -1,
      baseOffset: 0,
      lastOffset: this.#lastOffsetDelta,
      logAppendTime: false,
      baseTimestamp: this.#baseTimestamp,
      maxTimestamp: this.#maxTimestamp,
      count: this.count,
      leaderEpoch: -1,
    };
    return new RecordCursor(batch, this.#body());
  }

  #body(): Buffer {
    return this.memory.subarray(BATCH_HEADER_BYTES, this.size);
  }

  #keep(compression: Compression, pieces: Uint8Array[]): void {
    this.#compression = compression;
    this.#compressed = Buffer.concat([this.memory.subarray(0, BATCH_HEADER_BYTES), ...pieces]);
  }
}
