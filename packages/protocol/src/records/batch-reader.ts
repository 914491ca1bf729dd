import { isUint8Array } from 'node:util/types';
import { COMPRESSIONS, type Compression } from '../compression/index.ts';
import type { TopicPartition } from '../contracts/metadata.ts';
import { KafkaError } from '../errors/kafka-error.ts';
import { readInt64 } from '../messages/int64.ts';
import { type BatchPlace, corruptBatch, offsetTooLarge } from './batch-error.ts';
import {
  At,
  Attribute,
  BATCH_HEADER_BYTES,
  checksumOf,
  LOG_OVERHEAD,
  MAGIC,
  type ProducerStamp,
  readProducerId,
} from './batch-header.ts';
import { readLegacyBatch } from './legacy-batch.ts';

/**
 * A batch whose header has been read. `openBatch` gets at its records. Batches wait in the prefetch, so V8 would learn
 * to make a literal in the old generation, where a spent one keeps its whole fetch.
 */
export class RecordBatch implements TopicPartition, ProducerStamp {
  readonly topic: string;
  readonly partition: number;
  /** The whole batch, as a view of the bytes that it was read from. */
  readonly bytes: Buffer;
  /** The message format: 2, or 0 or 1 from before Kafka 0.11. */
  readonly magic: number = MAGIC;
  /** In a compressed batch of format 0 or 1, this and `count` are lower bounds. */
  readonly baseOffset: number;
  /** Stays when compaction removes the last record, so reading goes on from here and not from a record. */
  readonly lastOffset: number;
  readonly leaderEpoch: number;
  readonly compression: Compression;
  readonly transactional: boolean;
  /** It holds a marker, which applications never see. */
  readonly control: boolean;
  /** Every record's time is `maxTimestamp`. */
  readonly logAppendTime: boolean;
  readonly baseTimestamp: number;
  readonly maxTimestamp: number;
  readonly producerId: bigint;
  readonly producerEpoch: number;
  readonly baseSequence: number;
  /** How many records it holds, which after compaction may be none. */
  readonly count: number;

  /** Throws if the header contradicts itself. */
  constructor(bytes: Buffer, place: BatchPlace) {
    const attributes = bytes.readUInt16BE(At.attributes);
    const compression = COMPRESSIONS[attributes & Attribute.compression];
    if (compression === undefined) throw corruptBatch(place, 'its compression is none that Kafka has');
    const lastOffsetDelta = bytes.readInt32BE(At.lastOffsetDelta);
    const count = bytes.readInt32BE(At.count);
    if (lastOffsetDelta < 0 || count < 0 || count > lastOffsetDelta + 1) {
      throw corruptBatch(place, `it claims ${count} records at ${lastOffsetDelta + 1} offsets`);
    }
    if (count === 0 && compression === 'none' && bytes.length > BATCH_HEADER_BYTES) {
      throw corruptBatch(place, 'it claims no records, yet has bytes for some');
    }
    if (place.baseOffset < 0) throw corruptBatch(place, 'its offset is negative');
    const lastOffset = place.baseOffset + lastOffsetDelta;
    if (lastOffset >= Number.MAX_SAFE_INTEGER) throw offsetTooLarge(place);
    this.topic = place.topic;
    this.partition = place.partition;
    this.bytes = bytes;
    this.baseOffset = place.baseOffset;
    this.lastOffset = lastOffset;
    this.leaderEpoch = bytes.readInt32BE(At.leaderEpoch);
    this.compression = compression;
    this.transactional = (attributes & Attribute.transactional) !== 0;
    this.control = (attributes & Attribute.control) !== 0;
    this.logAppendTime = (attributes & Attribute.logAppendTime) !== 0;
    this.baseTimestamp = readInt64(bytes, At.baseTimestamp);
    this.maxTimestamp = readInt64(bytes, At.maxTimestamp);
    this.producerId = readProducerId(bytes);
    this.producerEpoch = bytes.readInt16BE(At.producerEpoch);
    this.baseSequence = bytes.readInt32BE(At.baseSequence);
    this.count = count;
  }
}

export interface BatchReaderOptions extends TopicPartition {
  /** Default: true. */
  readonly checkCrc?: boolean | undefined;
}

/** The smallest message of any format, so a length below it is no fragment. */
const MIN_LENGTH = 14;

/** Walks the batches in one partition's bytes. */
export class BatchReader {
  /** The bytes of the whole batches that have been read. */
  position = 0;
  readonly #bytes: Buffer;
  readonly #options: BatchReaderOptions;
  #nextOffset = 0;

  /** The topic and partition only label the records and errors. */
  constructor(bytes: Uint8Array, options: BatchReaderOptions = { topic: '', partition: -1 }) {
    // Not `instanceof`, which is false for a Buffer in a test runner's own realm, such as Jest's.
    if (!isUint8Array(bytes))
      throw new KafkaError('INVALID_OPTION', 'BatchReader: give a Buffer or a Uint8Array.');
    this.#bytes = Buffer.isBuffer(bytes)
      ? bytes
      : Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength);
    this.#options = options;
  }

  /**
   * The next batch, or null at the end. A broker cuts its reply at a byte limit, so a trailing fragment is
   * the end too. A batch that cannot be read throws, on this call and on every later one.
   */
  next(): RecordBatch | null {
    const start = this.position;
    if (start + LOG_OVERHEAD > this.#bytes.length) return null;
    const { topic, partition, checkCrc = true } = this.#options;
    const place = { topic, partition, baseOffset: readInt64(this.#bytes, start) };
    const length = this.#bytes.readInt32BE(start + At.length);
    if (length < MIN_LENGTH) throw corruptBatch(place, `its length is ${length}`);
    const end = start + LOG_OVERHEAD + length;
    if (end > this.#bytes.length) return null;

    const bytes = this.#bytes.subarray(start, end);
    const batch =
      bytes.readUInt8(At.magic) < MAGIC
        ? readLegacyBatch(bytes, place, this.#nextOffset, checkCrc)
        : readBatch(bytes, place, checkCrc);
    this.#nextOffset = batch.lastOffset + 1;
    this.position = end;
    return batch;
  }

  /** The batches that are left. */
  *[Symbol.iterator](): Generator<RecordBatch, void> {
    for (let batch = this.next(); batch; batch = this.next()) yield batch;
  }
}

function readBatch(bytes: Buffer, place: BatchPlace, checkCrc: boolean): RecordBatch {
  const magic = bytes.readUInt8(At.magic);
  if (magic > MAGIC) throw corruptBatch(place, `there is no message format v${magic}`);
  if (bytes.length < BATCH_HEADER_BYTES) throw corruptBatch(place, 'it is shorter than a header');
  if (checkCrc && checksumOf(bytes) !== bytes.readUInt32BE(At.crc)) {
    const lastOffset = place.baseOffset + bytes.readInt32BE(At.lastOffsetDelta);
    throw corruptBatch({ ...place, lastOffset }, 'its CRC does not match its bytes');
  }
  return new RecordBatch(bytes, place);
}
