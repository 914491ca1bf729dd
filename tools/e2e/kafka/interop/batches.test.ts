import { execFileSync } from 'node:child_process';
import {
  BatchReader,
  buildBatch,
  buildMarker,
  COMPRESSIONS,
  controlType,
  openBatch,
} from '@x/protocol/records';
import { QUICK_JVM, resolveJars } from '@x/tool-kafka';
import { beforeAll, describe, expect, test } from 'vitest';
import { content, RECORDS } from './samples.ts';

const stamp = {
  producerId: 2n ** 62n + 1n,
  producerEpoch: 300,
  baseSequence: 2 ** 31 - 3,
  transactional: true,
};
const header = { baseOffset: 2 ** 40, leaderEpoch: 9 };
const marker = { producerId: 5n, producerEpoch: 2, coordinatorEpoch: 70_000, timestamp: 1_800_000_000_000 };
const ours = {
  ...Object.fromEntries(
    COMPRESSIONS.map((name) => [name, buildBatch(RECORDS, { compression: name, stamp, ...header })]),
  ),
  abort: buildMarker({ ...marker, type: 'abort' }),
  commit: buildMarker({ ...marker, type: 'commit' }),
};
const java = {};

const bytes = (base64) => (base64 === null ? null : Buffer.from(base64, 'base64'));
const read = (base64) => new BatchReader(bytes(base64), { topic: 't', partition: 0 }).next();
const expected = RECORDS.map((record, index) => [header.baseOffset + index, content(record)]);

beforeAll(async () => {
  const args = [...QUICK_JVM, '-cp', (await resolveJars()).classpath, `${import.meta.dirname}/Batches.java`];
  const input = Object.values(ours)
    .map((batch) => batch.toString('base64'))
    .join('\n');
  const lines = execFileSync('java', args, { input, stdio: 'pipe', maxBuffer: 2 ** 26, timeout: 150_000 })
    .toString()
    .split('\n');
  for (const [index, name] of Object.keys(ours).entries()) java[name] = JSON.parse(lines[index]);
});

describe.each(COMPRESSIONS)('with compression %s', (compression) => {
  test('MemoryRecords reads our batch', () => {
    const found = java[compression].records.map(([offset, timestamp, key, value, pairs]) => {
      const headers = pairs.map(([name, base64]) => [name, bytes(base64)]);
      return [offset, content({ timestamp, key: bytes(key), value: bytes(value), headers })];
    });
    expect(found).toEqual(expected);
  });

  test('we read the batch of MemoryRecords', async () => {
    const batch = read(java[compression].written);
    expect(batch).toMatchObject({ ...stamp, ...header, compression });
    const cursor = await openBatch(batch);
    const records = Array.from({ length: batch.count }, () => cursor.next());
    expect(records.map((record) => [record.offset, content(record)])).toEqual(expected);
  });
});

test("an uncompressed batch is Java's, byte for byte", () => {
  expect(ours.none.equals(bytes(java.none.written))).toBe(true);
});

test.each(['abort', 'commit'])("a marker to %s is Java's, byte for byte", (type) => {
  expect(ours[type].toString('base64')).toBe(java[type].written);
  expect(java[type].records[0].slice(2, 4).map((field) => bytes(field).toString('hex'))).toEqual([
    type === 'abort' ? '00000000' : '00000001',
    '000000011170',
  ]);
  expect(controlType(read(java[type].written))).toBe(type);
});

describe.each([0, 1])("Java's message format v%i", (magic) => {
  test.each(['none', 'gzip', 'snappy', 'lz4'])('is read with compression %s', async (compression) => {
    const found = [];
    for (const batch of new BatchReader(bytes(java[compression].old[magic]))) {
      expect(batch).toMatchObject({ magic, compression });
      const cursor = await openBatch(batch);
      for (let record = cursor.next(); record; record = cursor.next())
        found.push([record.offset, content(record)]);
    }
    const lacking = { headers: [], ...(magic === 0 && { timestamp: -1 }) };
    expect(found).toEqual(expected.map(([offset, record]) => [offset, { ...record, ...lacking }]));
  });
});
