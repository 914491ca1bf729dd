import { BACKGROUND_BYTES, codecFor } from '../compression/index.ts';
import { messageOf } from '../errors/kafka-error.ts';
import { xxHash32 } from '../wasm/checksums.ts';
import { corruptBatch, undecompressable } from './batch-error.ts';
import { Attribute } from './batch-header.ts';
import type { RecordBatch } from './batch-reader.ts';
import { type LegacyMessage, readLegacyMessage } from './legacy-message.ts';
import { RecordCursor } from './record-cursor.ts';
import { writeRecord } from './record-writer.ts';

const MAX_OFFSET_DELTA = 2 ** 31 - 1;
const LZ4_CONTENT_SIZE = 0x08;

/** As `openBatch`, for a message of format v0 or v1. */
export function openLegacyBatch(batch: RecordBatch, maxBytes: number): RecordCursor | Promise<RecordCursor> {
  const { bytes, compression } = batch;
  const background =
    compression !== 'none' && bytes.length >= BACKGROUND_BYTES && codecFor(compression).background;
  if (!background) return openLegacyBatchSync(batch, maxBytes);
  return background.decompress(compressedPart(batch), maxBytes).then(
    (messages) => convert(batch, messages),
    (error) => Promise.reject(undecompressable(error, batch, maxBytes)),
  );
}

export function openLegacyBatchSync(batch: RecordBatch, maxBytes: number): RecordCursor {
  if (batch.compression === 'none') return convert(batch, batch.bytes);
  let messages: Buffer;
  try {
    messages = codecFor(batch.compression).decompress(compressedPart(batch), maxBytes);
  } catch (error) {
    throw undecompressable(error, batch, maxBytes);
  }
  return convert(batch, messages);
}

function compressedPart({ bytes, magic, compression }: RecordBatch): Buffer {
  const value = readLegacyMessage(bytes, 0).value ?? Buffer.alloc(0);
  return magic === 0 && compression === 'lz4' ? withLz4HeaderChecksum(value) : value;
}

/** Under v0, Kafka computed the checksum of an LZ4 frame's header over the wrong bytes (KIP-57). The copy has the right one. */
function withLz4HeaderChecksum(frame: Buffer): Buffer {
  const copy = Buffer.from(frame);
  const end = (copy[4] ?? 0) & LZ4_CONTENT_SIZE ? 14 : 6;
  copy[end] = xxHash32(copy.subarray(4, end)) >>> 8;
  return copy;
}

function convert(batch: RecordBatch, messages: Buffer): RecordCursor {
  try {
    return asRecords(batch, messages);
  } catch (error) {
    throw corruptBatch(batch, messageOf(error));
  }
}

/** Rewrites the messages as the records of a v2 batch, which are never longer, for the one cursor to read. */
function asRecords(batch: RecordBatch, messages: Buffer): RecordCursor {
  const records = Buffer.allocUnsafe(messages.length);
  const first = readLegacyMessage(messages, 0).offset;
  let last = first - 1;
  let end = 0;
  let count = 0;
  for (let at = 0; at < messages.length; count++) {
    const message = readLegacyMessage(messages, at);
    checkInner(message, batch);
    const { offset, timestamp, key, value, size } = message;
    if (offset <= last || offset - first > MAX_OFFSET_DELTA) throw new Error('its offsets are out of order');
    end = writeRecord(records, end, timestamp, offset - first, key, value, undefined);
    last = offset;
    at += size;
  }
  // In v0 the inner offsets are the log's own. In v1 they count back from the wrapper's, which is that of the last.
  const baseOffset = batch.magic === 0 ? first : batch.lastOffset - (last - first);
  if (baseOffset < batch.baseOffset || baseOffset + (last - first) > batch.lastOffset)
    throw new Error('its messages lie outside its own offsets');
  return new RecordCursor({ ...batch, baseOffset, baseTimestamp: 0, count }, records.subarray(0, end));
}

function checkInner({ magic, attributes }: LegacyMessage, wrapper: RecordBatch): void {
  if (magic !== wrapper.magic)
    throw new Error(`it is in format v${wrapper.magic}, and holds a message in v${magic}`);
  if (attributes & Attribute.compression) throw new Error('a message in it is compressed once more');
}
