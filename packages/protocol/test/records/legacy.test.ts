import { expect, test } from 'vitest';
import { buildBatch } from '../../src/records/index.ts';
import { legacyMessage, legacyWrapper } from './legacy-support.ts';
import { batchesOf, recordsOf, thrownBy } from './support.ts';

const at = (magic, ...offsets) =>
  offsets.map((offset) => legacyMessage({ magic, offset, timestamp: offset }));

test('a log that went through all three formats, and was compacted, keeps its offsets', () => {
  const log = Buffer.concat([
    ...at(0, 3),
    legacyWrapper({ magic: 0, offset: 9 }, ...at(0, 5, 9)),
    legacyWrapper({ magic: 1, offset: 20 }, ...at(1, 1, 4, 6)),
    ...at(1, 21),
    buildBatch([{}], { baseOffset: 30 }),
    at(1, 31)[0].subarray(0, 20),
  ]);
  expect(recordsOf(log).map(({ offset }) => offset)).toEqual([3, 5, 9, 15, 18, 20, 21, 30]);
  // A wrapper claims to begin no later than it does, so no reader passes its records.
  expect(batchesOf(log).map(({ baseOffset }) => baseOffset)).toEqual([3, 4, 10, 21, 30]);
});

test("under log append time, a wrapper's timestamp is that of all its messages", () => {
  const times = (attributes) =>
    recordsOf(legacyWrapper({ offset: 2, timestamp: 77, attributes }, ...at(1, 1, 2))).map(
      ({ timestamp }) => timestamp,
    );
  expect(times(0)).toEqual([1, 2]);
  expect(times(0x08)).toEqual([77, 77]);
});

test.each([
  ['a wrong CRC', legacyMessage({ value: 'abc' }).fill('x', 35), /CRC/],
  ['no messages', legacyWrapper({}), /cut short/],
  ['no value', legacyMessage({ attributes: 1 }), /no value/],
  ['zstd', legacyMessage({ attributes: 4, value: 'x' }), /compression/],
  ['offsets that go back', legacyWrapper({ offset: 9 }, ...at(1, 1, 0)), /out of order/],
  ['more offsets than the log', legacyWrapper({ offset: 1 }, ...at(1, 0, 5)), /outside/],
  ['an offset past its own', legacyWrapper({ magic: 0, offset: 1 }, ...at(0, 2)), /outside/],
  ['another format inside', legacyWrapper({}, ...at(0, 0)), /holds a message in v0/],
  ['a wrapper inside', legacyWrapper({}, legacyWrapper({}, ...at(1, 0))), /once more/],
])('a message with %s is corrupt', (_, bytes, reason) => {
  expect(thrownBy(() => recordsOf(bytes))).toMatchObject({
    code: 'CORRUPT_BATCH',
    message: expect.stringMatching(reason),
  });
});
