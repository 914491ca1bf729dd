import * as fc from 'fast-check';
import { BatchReader, openBatchSync } from '../../src/records/index.ts';
import { crc32c } from '../../src/wasm/checksums.ts';

export const PLACE = { topic: 'orders', partition: 3 };

/** A seeded source of whole numbers below a bound (xorshift32). */
export function seeded(seed) {
  let state = Math.imul(seed + 1, 0x9e3779b1) | 1;
  return (bound) => {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    return (state >>> 0) % bound;
  };
}

/** Bytes with noise, runs and repeats from near and far. With `alphabet` 0 they are all noise. */
export function sampleBytes(seed, length, alphabet = 16) {
  const below = seeded(seed);
  const bytes = Buffer.alloc(length);
  for (let at = 0; at < length; ) {
    const end = Math.min(length, at + 1 + below(below(8) === 0 ? 700 : 20));
    const distance = alphabet > 0 && at > 0 && below(2) === 0 ? 1 + below(Math.min(at, 2 ** below(18))) : 0;
    for (; at < end; at++) bytes[at] = distance > 0 ? bytes[at - distance] : below(alphabet || 256);
  }
  return bytes;
}

/** Lengths gather where a varint gains a byte. */
const length = fc.oneof(
  fc.nat(70),
  fc.integer({ min: 2700, max: 2740 }),
  fc.integer({ min: 8160, max: 8200 }),
);
const text = fc.oneof(
  fc.string({ unit: 'binary', maxLength: 40 }),
  fc.tuple(fc.constantFrom('a', 'é', '€', '😀'), length).map(([unit, count]) => unit.repeat(count)),
);
const field = fc.oneof(
  fc.constant(null),
  text,
  fc.tuple(fc.nat(), length).map(([seed, size]) => new Uint8Array(sampleBytes(seed, size))),
);

export const anyRecord = fc.record({
  timestamp: fc.oneof(
    fc.integer({ min: 1_700_000_000_000, max: 1_700_000_000_200 }),
    fc.integer({ min: 0, max: Number.MAX_SAFE_INTEGER }),
  ),
  key: field,
  value: field,
  headers: fc.array(fc.tuple(text, field), { maxLength: 3 }),
});

const asBuffer = (bytes) => (bytes === null ? null : Buffer.from(bytes));

/** The records that a consumer should get for those that were written. */
export function asConsumed(records, baseOffset = 0, leaderEpoch = -1) {
  return records.map(({ timestamp = 0, key = null, value = null, headers = [] }, index) => ({
    ...PLACE,
    offset: baseOffset + index,
    timestamp,
    key: asBuffer(key),
    value: asBuffer(value),
    headers: headers.map(([name, content]) => [name, asBuffer(content)]),
    leaderEpoch,
  }));
}

export function drain(source) {
  const items = [];
  for (let item = source.next(); item !== null; item = source.next()) items.push(item);
  return items;
}

export const batchesOf = (bytes, options = {}) => drain(new BatchReader(bytes, { ...PLACE, ...options }));

export const recordsOf = (bytes, maxBytes?) =>
  batchesOf(bytes).flatMap((batch) => drain(openBatchSync(batch, maxBytes)));

/** Makes the length and the CRC right again after the bytes were tampered with. */
export function reseal(batch) {
  batch.writeInt32BE(batch.length - 12, 8);
  batch.writeUInt32BE(crc32c(batch, 21), 17);
  return batch;
}

/** The header of `batch` before another body. */
export const withBody = (batch, ...body) => reseal(Buffer.concat([batch.subarray(0, 61), ...body]));

export function thrownBy(action) {
  try {
    action();
  } catch (error) {
    return error;
  }
  throw new Error('Nothing was thrown');
}
