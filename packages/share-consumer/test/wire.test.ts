import { buildBatch, buildMarker, placeBatch } from '@x/protocol/records';
import { describe, expect, test } from 'vitest';
import { acknowledgedTopics, pacer, readAcquired } from '../src/fetching/wire.ts';

const partitionId = { topic: 'jobs', topicId: 'id', partition: 0 };

function batch(baseOffset, deltas, lastOffsetDelta = deltas.at(-1)) {
  const records = deltas.map((offsetDelta) => ({ offsetDelta, value: `${baseOffset + offsetDelta}` }));
  return buildBatch(records, {
    baseOffset,
    lastOffsetDelta,
    compression: deltas.length > 2 ? 'gzip' : 'none',
  });
}

function marker(offset) {
  const bytes = buildMarker({
    type: 'commit',
    producerId: 1n,
    producerEpoch: 0,
    coordinatorEpoch: 0,
    timestamp: 0,
  });
  placeBatch(bytes, offset, 0);
  return bytes;
}

test('the event loop turns while many batches are decompressed, so that locks can be renewed', async () => {
  const records = Buffer.concat([0, 3, 6, 9].map((baseOffset) => batch(baseOffset, [0, 1, 2])));
  const fetched = { records, acquiredRecords: [{ firstOffset: 0, lastOffset: 11, deliveryCount: 1 }] };
  let time = 0;
  const slowClock = { now: () => (time += 5) };
  let hasTurned = false;
  setImmediate(() => (hasTurned = true));
  expect(
    (await readAcquired(partitionId, fetched, { checkCrc: true }, pacer(slowClock))).records,
  ).toHaveLength(12);
  expect(hasTurned).toBe(true);
});

describe('reading what was acquired', () => {
  // Compacted holes, a compacted tail, a marker, an emptied batch, and offsets that no batch covers.
  const records = Buffer.concat([batch(0, [0, 1, 3], 4), marker(5), batch(6, [], 1), batch(9, [0, 1, 2])]);
  const present = [0, 1, 3, 9, 10, 11];
  const span = (first, last) => Array.from({ length: last - first + 1 }, (_, index) => first + index);

  test('gives every acquired offset once, as a record or a gap, for any two ranges', async () => {
    const ranges = span(0, 12).flatMap((first) => span(first, 12).map((last) => [first, last]));
    const pairs = ranges.flatMap((low) =>
      ranges.filter(([first]) => first > low[1]).map((high) => [high, low]),
    );
    for (const pair of pairs) {
      const acquiredRecords = pair.map(([firstOffset, lastOffset], index) => ({
        firstOffset,
        lastOffset,
        deliveryCount: index + 1,
      }));
      const read = await readAcquired(
        partitionId,
        { records, acquiredRecords },
        { checkCrc: true },
        () => {},
      );
      const offsets = [...span(...pair[1]), ...span(...pair[0])];
      expect(read.records.map(({ value, deliveryCount }) => [Number(value), deliveryCount])).toEqual(
        offsets
          .filter((offset) => present.includes(offset))
          .map((offset) => [offset, offset < pair[0][0] ? 2 : 1]),
      );
      expect(read.gaps.flatMap((gap) => span(gap.firstOffset, gap.lastOffset))).toEqual(
        offsets.filter((offset) => !present.includes(offset)),
      );
    }
    expect(pairs.length).toBeGreaterThan(1000);
  });

  test('leaves the reply no hold on the bytes', async () => {
    const fetched = { records, acquiredRecords: [{ firstOffset: 0, lastOffset: 1, deliveryCount: 1 }] };
    expect((await readAcquired(partitionId, fetched, { checkCrc: true }, () => {})).records).toHaveLength(2);
    expect(fetched.records).toBeNull();
  });

  test('never takes a corrupt batch for a gap', async () => {
    const corrupt = batch(0, [0]);
    corrupt[corrupt.length - 2] ^= 1;
    const fetched = {
      records: corrupt,
      acquiredRecords: [{ firstOffset: 0, lastOffset: 0, deliveryCount: 1 }],
    };
    await expect(readAcquired(partitionId, fetched, { checkCrc: true }, () => {})).rejects.toMatchObject({
      code: 'CORRUPT_BATCH',
    });
  });
});

test('acknowledgements go in ascending ranges of one type', () => {
  const said = [
    [7, 1],
    [3, 1],
    [4, 1],
    [5, 2],
    [6, 1],
    [9, 1],
  ];
  const [topic] = acknowledgedTopics(
    said.map(([offset, type]) => ({ partitionId, firstOffset: offset, lastOffset: offset, type })),
  );
  expect(topic.partitions[0].acknowledgementBatches.map(Object.values)).toEqual([
    [3, 4, [1]],
    [5, 5, [2]],
    [6, 7, [1]],
    [9, 9, [1]],
  ]);
});
