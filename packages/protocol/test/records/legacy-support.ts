import { crc32 } from 'node:zlib';
import { COMPRESSIONS, codecFor } from '../../src/compression/index.ts';

const int64 = (value) => Buffer.from(BigInt.asUintN(64, BigInt(value)).toString(16).padStart(16, '0'), 'hex');
const int32 = (value) => int64(value).subarray(4);
const field = (content) =>
  content === null ? [int32(-1)] : [int32(Buffer.byteLength(content)), Buffer.from(content)];

/** Makes the length and the CRC of a message in format v0 or v1 right. */
export function resealLegacy(message) {
  message.writeInt32BE(message.length - 12, 8);
  message.writeUInt32BE(crc32(message.subarray(16)), 12);
  return message;
}

export function legacyMessage({
  magic = 1,
  offset = 0,
  attributes = 0,
  timestamp = 0,
  key = null,
  value = null,
}) {
  const time = magic === 0 ? [] : [int64(timestamp)];
  const head = [int64(offset), Buffer.alloc(8), Buffer.of(magic, attributes), ...time];
  return resealLegacy(Buffer.concat([...head, ...field(key), ...field(value)]));
}

export function legacyWrapper({ compression = 'gzip', attributes = 0, ...wrapper }, ...messages) {
  const value = Buffer.concat(codecFor(compression).compress(Buffer.concat(messages)));
  return legacyMessage({ ...wrapper, attributes: attributes | COMPRESSIONS.indexOf(compression), value });
}
