import { COMPRESSIONS } from '../compression/index.ts';
import { messageOf } from '../errors/kafka-error.ts';
import { type BatchPlace, corruptBatch, offsetTooLarge } from './batch-error.ts';
import { At, Attribute, NO_PRODUCER } from './batch-header.ts';
import { LegacyAt, type LegacyMessage, readLegacyMessage } from './legacy-message.ts';

/**
 * Describes one message of format v0 or v1 as a `RecordBatch`, without decompressing it.
 *
 * Only decompression shows where a wrapper begins. So its `baseOffset` is the least that it can be, which is
 * `leastOffset`, the one after the batch before it. A reader that trusts it therefore never passes a record.
 */
export function readLegacyBatch(bytes: Buffer, place: BatchPlace, leastOffset: number, checkCrc: boolean) {
  const { topic, partition, baseOffset: lastOffset } = place;
  const { crc32 } = process.getBuiltinModule('node:zlib');
  if (checkCrc && crc32(bytes.subarray(At.magic)) !== bytes.readUInt32BE(LegacyAt.crc))
    throw corruptBatch({ ...place, lastOffset }, 'its CRC does not match its bytes');
  const { magic, attributes, timestamp, value } = readOrExplain(bytes, place);
  const compression = COMPRESSIONS[attributes & Attribute.compression];
  if (compression === undefined || compression === 'zstd')
    throw corruptBatch(place, `its compression is none that message format v${magic} has`);
  if (compression !== 'none' && value === null)
    throw corruptBatch(place, 'it is compressed, yet has no value');
  if (lastOffset < 0) throw corruptBatch(place, 'its offset is negative');
  if (lastOffset >= Number.MAX_SAFE_INTEGER) throw offsetTooLarge(place);
  return {
    ...NO_PRODUCER,
    topic,
    partition,
    bytes,
    magic,
    baseOffset: compression === 'none' ? lastOffset : Math.min(leastOffset, lastOffset),
    lastOffset,
    leaderEpoch: -1,
    compression,
    control: false,
    logAppendTime: magic > 0 && (attributes & Attribute.logAppendTime) !== 0,
    baseTimestamp: timestamp,
    maxTimestamp: timestamp,
    count: 1,
  };
}

function readOrExplain(bytes: Buffer, place: BatchPlace): LegacyMessage {
  try {
    return readLegacyMessage(bytes, 0);
  } catch (error) {
    throw corruptBatch(place, messageOf(error));
  }
}
