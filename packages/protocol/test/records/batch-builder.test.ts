import { crc32c as nativeCrc32c } from '@node-rs/crc32';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import {
  BATCH_HEADER_BYTES,
  BatchBuilder,
  buildBatch,
  COMPRESSIONS,
  openBatch,
  placeBatch,
  recordSize,
  setLogAppendTime,
} from '../../src/records/index.ts';
import { anyRecord, asConsumed, batchesOf, drain, recordsOf, sampleBytes } from './support.ts';

const anyRecords = fc.array(anyRecord, { minLength: 1, maxLength: 6 });
const check = (...parts) => fc.assert(fc.property(...parts), { seed: 1, numRuns: 300 });
const append = (builder, { timestamp, key, value, headers }) =>
  builder.append(timestamp, key, value, headers);
const STAMP = {
  producerId: 2n ** 62n + 1n,
  producerEpoch: 7,
  baseSequence: 2 ** 31 - 1,
  transactional: true,
};

test('strings give the same bytes as their UTF-8, whatever the memory held before', () => {
  check(anyRecords, (records) => {
    const builder = new BatchBuilder(Buffer.alloc(2 ** 21, 0xff));
    for (const record of records) append(builder, record);
    return builder.finish().equals(buildBatch(asConsumed(records)));
  });
});

test('a record is taken exactly when it fits, and a refusal changes nothing, inside the memory or outside', () => {
  check(anyRecord, anyRecord, fc.integer({ min: -9, max: 4 }), (first, second, spare) => {
    const whole = buildBatch([first, second]);
    const pool = Buffer.alloc(whole.length + 100, 0xaa);
    const alone = buildBatch([first]);
    const memory = pool.subarray(10, 10 + Math.max(whole.length + spare, alone.length));
    const builder = new BatchBuilder(memory);
    expect([append(builder, first), append(builder, second)]).toEqual([true, spare >= 0]);
    expect(builder.finish().equals(spare >= 0 ? whole : alone)).toBe(true);
    expect([...pool.subarray(0, 10), ...pool.subarray(10 + memory.length)].every((b) => b === 0xaa)).toBe(
      true,
    );
  });
});

test('after a refusal, recordSize more bytes are enough', () => {
  check(anyRecords, (records) => {
    const builder = new BatchBuilder(Buffer.alloc(BATCH_HEADER_BYTES));
    for (const record of records) {
      if (append(builder, record)) continue;
      const old = builder.memory;
      builder.moveTo(Buffer.alloc(builder.size + recordSize(record.key, record.value, record.headers)));
      old.fill(0xff);
      expect(append(builder, record)).toBe(true);
    }
    return builder.finish().equals(buildBatch(records));
  });
});

test('a lone surrogate is written as the replacement character', () => {
  expect(recordsOf(buildBatch([{ key: 'a\ud800' }]))[0].key.toString('hex')).toBe('61efbfbd');
});

test('the header has the first and the greatest timestamp', () => {
  const [batch] = batchesOf(buildBatch([{ timestamp: 20 }, { timestamp: 30 }, { timestamp: 10 }]));
  expect(batch).toMatchObject({
    baseTimestamp: 20,
    maxTimestamp: 30,
    count: 3,
    lastOffset: 2,
    producerId: -1n,
  });
});

test.each(COMPRESSIONS)('restamping a %s batch renews its CRC and keeps its records', (compression) => {
  const builder = new BatchBuilder(Buffer.alloc(200));
  builder.append(1, 'k', 'v');
  expect(builder.compress(compression)).toBeUndefined();
  for (const stamp of [STAMP, { producerId: 4n, producerEpoch: 0, baseSequence: 0, transactional: false }]) {
    const bytes = builder.finish(stamp);
    expect(bytes.readUInt32BE(17)).toBe(nativeCrc32c(bytes.subarray(21)));
    expect(batchesOf(bytes)).toMatchObject([{ ...stamp, compression }]);
    expect(recordsOf(bytes)).toEqual(asConsumed([{ timestamp: 1, key: 'k', value: 'v' }]));
  }
});

test.each(COMPRESSIONS)(
  'a large %s batch leaves the event loop when zlib can take it',
  async (compression) => {
    const value = sampleBytes(1, 200_000, 0);
    const builder = new BatchBuilder(Buffer.alloc(300_000));
    builder.append(1, null, value);
    const inBackground = compression === 'gzip' || compression === 'zstd';

    const compressing = builder.compress(compression);
    expect(compressing instanceof Promise).toBe(inBackground);
    await compressing;
    const opening = openBatch(batchesOf(builder.finish())[0]);
    expect(opening instanceof Promise).toBe(inBackground);
    expect((await opening).next().value.equals(value)).toBe(true);
  },
);

test('a compressed batch can still list its records, to be split', () => {
  const builder = new BatchBuilder(Buffer.alloc(200));
  builder.append(9, 'a', null, [['h', '']]);
  builder.append(4, null, 'b');
  builder.compress('lz4');
  builder.finish(STAMP);
  expect(drain(builder.records())).toMatchObject([
    { offset: 0, timestamp: 9, key: Buffer.from('a'), value: null, headers: [['h', Buffer.alloc(0)]] },
    { offset: 1, timestamp: 4, key: null, value: Buffer.from('b'), headers: [] },
  ]);
});

test("a broker's offset, epoch and time reach every record", () => {
  const bytes = buildBatch([{ timestamp: 1 }, { timestamp: 2 }]);
  setLogAppendTime(bytes, 1_800_000_000_000);
  placeBatch(bytes, 2 ** 52, 6);
  expect(batchesOf(bytes)[0].leaderEpoch).toBe(6);
  expect(recordsOf(bytes)).toEqual(asConsumed(Array(2).fill({ timestamp: 1_800_000_000_000 }), 2 ** 52, 6));
});
