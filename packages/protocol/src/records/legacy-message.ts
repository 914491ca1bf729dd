// Message formats v0 and v1, from before Kafka 0.11. A log holds single messages, and a compressed one is a wrapper
// whose value is a compressed run of further messages.
import { take } from '../compression/codec.ts';
import { readInt64 } from '../messages/int64.ts';
import { At, LOG_OVERHEAD } from './batch-header.ts';

/** Where the fields of a message start. Its offset, length and magic are where a batch of v2 has them. */
export const LegacyAt = { crc: 12, attributes: 17, timestamp: 18 } as const;

/** The timestamp of a message in v0, which has no such field. */
const NO_TIMESTAMP = -1;

export interface LegacyMessage {
  /** A wrapper has the offset of the last message in it. Inside a wrapper of v1, offsets are relative. */
  readonly offset: number;
  readonly magic: number;
  readonly attributes: number;
  readonly timestamp: number;
  readonly key: Buffer | null;
  readonly value: Buffer | null;
  /** The length of the whole message, with its offset and its length field. */
  readonly size: number;
}

/** Reads the message at `start`. Throws a plain error, which gives the reason, if it is malformed. */
export function readLegacyMessage(source: Buffer, start: number): LegacyMessage {
  const size = LOG_OVERHEAD + take(source, start, LOG_OVERHEAD).readUInt32BE(At.length);
  const bytes = take(source, start, size);
  const magic = take(bytes, At.magic, 1).readUInt8();
  const keyAt = LegacyAt.timestamp + (magic === 0 ? 0 : 8);
  const key = readField(bytes, keyAt);
  const valueAt = keyAt + 4 + (key?.length ?? 0);
  const value = readField(bytes, valueAt);
  if (valueAt + 4 + (value?.length ?? 0) !== size) throw new Error('a message has bytes after its value');
  return {
    offset: readInt64(bytes, 0),
    magic,
    attributes: bytes.readUInt8(LegacyAt.attributes),
    timestamp: magic === 0 ? NO_TIMESTAMP : readInt64(bytes, LegacyAt.timestamp),
    key,
    value,
    size,
  };
}

function readField(bytes: Buffer, at: number): Buffer | null {
  const length = take(bytes, at, 4).readInt32BE();
  return length < 0 ? null : take(bytes, at + 4, length);
}
