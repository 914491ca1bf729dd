import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { keyId } from '../src/key-id.ts';
import { Rows } from '../src/rows.ts';

const at = (partition, timestamp) => ({ topic: 't', partition, timestamp, key: null, value: null });
const contents = (rows) => Object.fromEntries([...rows.byId.values()].map(({ key, value }) => [key, value]));

test('keys that moved between partitions end the same, in whatever order the partitions are read', () => {
  const write = fc.record({
    key: fc.constantFrom('a', 'b', 'c'),
    value: fc.option(fc.nat(), { nil: undefined, freq: 2 }),
    partition: fc.nat(2),
    turn: fc.nat(),
  });
  fc.assert(
    fc.property(fc.array(write, { maxLength: 30 }), (writes) => {
      const expected = new Map(writes.map(({ key, value }) => [key, value]));
      const logs = [0, 1, 2].map((partition) =>
        writes
          .map((each, timestamp) => ({ ...each, timestamp }))
          .filter((each) => each.partition === partition),
      );
      const rows = new Rows(1e6);
      for (const { turn } of writes) {
        const left = logs.filter((log) => log.length > 0);
        const { key, value, partition, timestamp } = left[turn % left.length].shift();
        rows.apply(at(partition, timestamp), key, value, false);
      }
      expect(contents(rows)).toEqual(Object.fromEntries(expected));
    }),
    { seed: 1, numRuns: 300 },
  );
});

test("within a partition the log's order decides, whatever the timestamps", () => {
  const rows = new Rows(1e6);
  rows.apply(at(0, 9), 'a', 'first', false);
  rows.apply(at(0, 1), 'a', 'second', false);
  expect(contents(rows)).toEqual({ a: 'second' });
});

test('memory follows the keys that are left, and a tombstone is forgotten only if it was marked', () => {
  const rows = new Rows(1e6);
  rows.apply(at(0, 1), 'a', 'x'.repeat(100), false);
  const ofOne = rows.bytes;
  rows.apply(at(0, 2), 'a', 'y'.repeat(100), false);
  expect(rows.bytes).toBe(ofOne);
  rows.apply(at(0, 3), 'a', undefined, false);
  const forget = rows.markTombstones();
  rows.apply(at(0, 4), 'b', undefined, false);
  forget();
  expect(rows.hasTombstones).toBe(true);
  rows.markTombstones()();
  expect(rows.bytes).toBe(0);
});

test('bytes that are kept do not hold on to what was fetched with them', () => {
  const fetched = Buffer.alloc(100_000, 'k');
  const rows = new Rows(1e6);
  const value = { parts: [fetched.subarray(1, 4)] };
  value.self = value;
  rows.apply(at(0, 1), fetched.subarray(0, 2), value, true);
  const row = rows.byId.get(keyId('kk'));
  expect([row.key, row.value.parts[0]].map(({ buffer }) => buffer.byteLength)).toEqual([2, 3]);
});

test('keys are equal by their contents, and by nothing else', () => {
  expect(keyId({ a: 1n, b: [new Date(0)] })).toBe(keyId({ b: [new Date(0)], a: 1, c: undefined }));
  expect(keyId({ $typeName: 'shop.Key', id: 1n })).toBe(keyId({ id: 1n }));
  const distinct = [
    1,
    '1',
    { a: 1 },
    { a: '1' },
    keyId({ a: 1 }),
    ['a,b'],
    ['a', 'b'],
    2n ** 60n,
    2n ** 60n + 1n,
  ];
  distinct.push(Buffer.of(0xff), Buffer.of(0xfe), 'ÿ', new URL('urn:a'), new URL('urn:b'));
  expect(new Set(distinct.map(keyId)).size).toBe(distinct.length);
  expect(() => keyId(new Set([1]))).toThrow('cannot compare keys of the class Set');
});
