import { describe, expect, test } from 'vitest';
import {
  BatchReader,
  buildBatch,
  buildMarker,
  controlType,
  openBatch,
  openBatchSync,
} from '../../src/records/index.ts';
import { batchesOf, drain, PLACE, recordsOf, reseal, sampleBytes, thrownBy, withBody } from './support.ts';

const first = buildBatch([{ value: 'a' }, { value: 'b' }], { baseOffset: 10 });
const second = () => buildBatch([{ value: 'c' }], { baseOffset: 12 });
const offsets = (records) => records.map((record) => record.offset);

function edited(edit) {
  const batch = second();
  edit(batch);
  return reseal(batch);
}

test('a trailing fragment of any length is dropped', () => {
  for (let length = 0; length < second().length; length++) {
    const reader = new BatchReader(Buffer.concat([first, second().subarray(0, length)]), PLACE);
    expect(drain(reader)).toMatchObject([{ baseOffset: 10, lastOffset: 11 }]);
    expect(reader.position).toBe(first.length);
  }
});

test('a wrong CRC is named with its place, costs no earlier batch, and is never passed', () => {
  const bytes = Buffer.concat([first, second(), first]);
  bytes[first.length + second().length - 2] ^= 1;
  const reader = new BatchReader(bytes, PLACE);
  expect(reader.next().baseOffset).toBe(10);
  for (const error of [thrownBy(() => reader.next()), thrownBy(() => reader.next())]) {
    expect(error).toMatchObject({ code: 'CORRUPT_BATCH', ...PLACE, offset: 12 });
    expect(error.message).toMatch(/offset 12 of topic "orders", partition 3.*CRC.*to offset 13,/);
  }
  expect(batchesOf(bytes, { checkCrc: false })).toHaveLength(3);
});

test.each([
  ['an unknown format', 'CORRUPT_BATCH', (batch) => batch.writeUInt8(3, 16)],
  ['an unknown compression', 'CORRUPT_BATCH', (batch) => batch.writeUInt16BE(5, 21)],
  ['a negative count', 'CORRUPT_BATCH', (batch) => batch.writeInt32BE(-1, 57)],
  ['more records than offsets', 'CORRUPT_BATCH', (batch) => batch.writeInt32BE(2, 57)],
  ['a count of 0 before records', 'CORRUPT_BATCH', (batch) => batch.writeInt32BE(0, 57)],
  ['a negative offset', 'CORRUPT_BATCH', (batch) => batch.writeUInt8(0x80)],
  ['an offset past 2^53', 'OFFSET_TOO_LARGE', (batch) => batch.writeBigInt64BE(2n ** 53n + 1n)],
])('a header with %s is refused', (_, code, edit) => {
  expect(thrownBy(() => batchesOf(edited(edit))).code).toBe(code);
});

test.each([-1, 0, 20])('a length of %i is corrupt, and not a fragment to wait for', (length) => {
  const batch = second();
  batch.writeInt32BE(length, 8);
  expect(thrownBy(() => batchesOf(batch)).code).toBe('CORRUPT_BATCH');
});

test('a compacted batch keeps its holes and its last offset, also with no record left', () => {
  const holes = buildBatch([{ offsetDelta: 2 }, { offsetDelta: 300 }], {
    baseOffset: 5,
    lastOffsetDelta: 400,
  });
  const empty = buildBatch([], { baseOffset: 406, lastOffsetDelta: 3 });
  const bytes = Buffer.concat([holes, empty]);
  expect(batchesOf(bytes).map((batch) => batch.lastOffset)).toEqual([405, 409]);
  expect(offsets(recordsOf(bytes))).toEqual([7, 305]);
});

test.each([
  [0, [1, 4, 5]],
  [2, [4, 5]],
  [4, [4, 5]],
  [6, []],
])('skipping to offset %i leaves %j', (offset, rest) => {
  const cursor = openBatchSync(batchesOf(buildBatch([{ offsetDelta: 1 }, { offsetDelta: 4 }, {}]))[0]);
  cursor.skipTo(offset);
  expect([cursor.remaining, cursor.peekOffset()]).toEqual([rest.length, rest[0] ?? -1]);
  expect(offsets(drain(cursor))).toEqual(rest);
});

test('a record is a plain object of Buffers', () => {
  const [record] = recordsOf(first);
  const plain = { ...PLACE, offset: 10, timestamp: 0, key: null, value: Buffer.from('a'), headers: [] };
  expect(record).toStrictEqual({ ...plain, leaderEpoch: -1 });
  expect(Buffer.isBuffer(record.value)).toBe(true);
});

test('header names of one length are told apart', () => {
  const names = ['ab', 'ab', 'ac', 'bc', 'é', 'è', '', 'ab'];
  const records = recordsOf(buildBatch(names.map((name) => ({ headers: [[name, null]] }))));
  expect(records.map(({ headers }) => headers[0][0])).toEqual(names);
});

describe('a malformed record', () => {
  const good = '0c000000010100';

  test.each([
    ['is longer than the batch', '0e000002010100', 'impossible length'],
    ['has a negative length', '01000002010100', 'impossible length'],
    ['has bytes to spare', '0e00000201010000', 'does not match its length'],
    ['has a key that runs past it', '0c0000027e0100', 'runs past'],
    ['repeats an offset', '0c000000010100', 'out of order'],
    ["is past the batch's last offset", '0c000004010100', 'out of order'],
    ['claims two billion headers', '140000020101feffffff0f', 'claims 2147483647 headers'],
    ['has a negative number of headers', '0c000002010101', 'claims -1 headers'],
    ['has a header with a null name', '100000020101020101', 'no name'],
    ['has an endless varint', 'ffffffffffffffff', 'varint'],
    ['has an endless timestamp', `1800${'ff'.repeat(11)}`, 'varlong'],
    ['is followed by more than the count says', '0c0000020101000c000004010100', 'bytes follow'],
  ])('that %s stops the cursor there', (_, hex, reason) => {
    const cursor = openBatchSync(batchesOf(withBody(first, Buffer.from(good + hex, 'hex')))[0]);
    expect(cursor.next().offset).toBe(10);
    for (const error of [thrownBy(() => cursor.next()), thrownBy(() => cursor.next())]) {
      expect(error).toMatchObject({ code: 'CORRUPT_BATCH', message: expect.stringContaining(reason) });
    }
  });
});

test('a count that the bytes cannot hold is refused before any record', () => {
  const batch = edited((bytes) => {
    bytes.writeInt32BE(2 ** 31 - 1, 23);
    bytes.writeInt32BE(2 ** 31 - 1, 57);
  });
  expect(thrownBy(() => openBatch(batchesOf(batch)[0])).code).toBe('CORRUPT_BATCH');
});

test.each(['gzip', 'zstd'])('%s on the thread pool fails with the same errors', async (compression) => {
  const bytes = buildBatch([{ value: sampleBytes(1, 200_000, 0) }], { compression });
  await expect(openBatch(batchesOf(bytes)[0], 100_000)).rejects.toMatchObject({
    code: 'DECOMPRESSION_LIMIT',
    message: expect.stringContaining('maxDecompressedBytes'),
  });
  const [cut] = batchesOf(withBody(bytes, bytes.subarray(61, -10)));
  await expect(openBatch(cut)).rejects.toMatchObject({ code: 'CORRUPT_BATCH', ...PLACE });
});

describe('a control batch', () => {
  const control = (records) => {
    const bytes = buildBatch(records, { lastOffsetDelta: 0 });
    bytes.writeUInt16BE(0x30, 21);
    return batchesOf(reseal(bytes))[0];
  };

  test.each(['abort', 'commit'])('says %s', (type) => {
    const marker = { type, producerId: 9n, producerEpoch: 2, coordinatorEpoch: 1, timestamp: 5 };
    const [batch] = batchesOf(buildMarker(marker));
    expect(batch).toMatchObject({ control: true, transactional: true, producerId: 9n, producerEpoch: 2 });
    expect(controlType(batch)).toBe(type);
  });

  test('may be empty, or of a type or version from the future', () => {
    expect(controlType(control([]))).toBe('other');
    expect(controlType(control([{ key: Buffer.from([0, 0, 0, 9]) }]))).toBe('other');
    expect(controlType(control([{ key: Buffer.from([0, 1, 0, 1, 7]) }]))).toBe('commit');
  });

  test('without a type is corrupt', () => {
    expect(thrownBy(() => controlType(control([{ key: 'x' }]))).code).toBe('CORRUPT_BATCH');
  });
});

test('a record may have thousands of headers, within the limit of its batch', () => {
  const headers = Array.from({ length: 3000 }, (_, index) => [`h${index}`, null]);
  const batch = buildBatch([{ headers }, { headers }]);
  expect(recordsOf(batch).map((record) => record.headers)).toEqual([headers, headers]);
  expect(thrownBy(() => recordsOf(batch, 1_000_000))).toMatchObject({
    code: 'DECOMPRESSION_LIMIT',
    message: expect.stringMatching(/headers.*3000.*maxDecompressedBytes/),
  });
});
