import { buildBatch, openBatchSync } from '@x/protocol/records';
import { expect, test } from 'vitest';
import { type CompactionRules, compact } from '../src/log/compaction.ts';
import { Log } from '../src/log/log.ts';
import { marker, parse } from './batches.ts';

/** Each record is written as `key=value`, and a tombstone as its key. */
function keyed(records: string, { id = -1n, epoch = 0, sequence = 0, timestamp = 0 } = {}) {
  const stamp = { producerId: id, producerEpoch: epoch, baseSequence: sequence, transactional: id >= 7n };
  const pairs = records.split(' ').map((text) => text.split('='));
  const init = pairs.map(([key, value = null]) => ({ key, value, timestamp }));
  return parse(buildBatch(init, { stamp, compression: 'lz4' }));
}

function logOf(...batches: ReturnType<typeof keyed>[]) {
  const log = new Log();
  for (const batch of batches) log.append(batch, 0);
  log.raiseHighWatermark(log.endOffset);
  return log;
}

/** Compacts, and shows each batch that is left. */
function clean(log: Log, rules: Partial<CompactionRules> = {}) {
  compact(log, { wallTime: 0, minLagMs: 0, deleteRetentionMs: 100, sharedOffset: Infinity, ...rules });
  return [...log.batches()].map((batch) => {
    if (batch.control) return `${batch.baseOffset}:marker`;
    return [...openBatchSync(batch)].map(({ offset, key, value }) => `${offset}:${key}=${value}`).join(' ');
  });
}

test('the latest record of each key stays, at its offset', () => {
  const log = logOf(keyed('a=1'), keyed('a=2 b=1 c=1'), keyed('c=2 a=3'));
  expect(clean(log)).toEqual(['2:b=1', '4:c=2 5:a=3']);
  expect([log.startOffset, log.endOffset]).toEqual([0, 6]);
  expect([...log.batches()][0]).toMatchObject({ baseOffset: 1, lastOffset: 3, compression: 'lz4' });
  expect(log.sizeBytes).toBe([...log.batches()].reduce((sum, { bytes }) => sum + bytes.length, 0));
});

test('a tombstone stays for its time from the first pass, and until every replica has it', () => {
  const log = logOf(keyed('a=1 b=1'), keyed('a'));
  expect(clean(log, { wallTime: 1000 })).toEqual(['1:b=1', '2:a=null']);
  expect(clean(log, { wallTime: 1099 })).toEqual(['1:b=1', '2:a=null']);
  expect(clean(log, { wallTime: 1100 })).toEqual(['1:b=1', '']);
  const rules = { deleteRetentionMs: 0, sharedOffset: 1 };
  expect(clean(logOf(keyed('a=1'), keyed('a')), rules)).toEqual(['1:a=null']);
});

test('what is aborted, undecided, unreplicated or too young replaces nothing', () => {
  const first = keyed('a=1');
  expect(clean(logOf(first, keyed('a=2', { id: 7n }), marker('abort', 7n, 1)))).toEqual([
    '0:a=1',
    '2:marker',
  ]);
  expect(clean(logOf(first, keyed('a=2', { id: 7n }), keyed('a=3')))).toEqual(['0:a=1', '1:a=2', '2:a=3']);
  const young = logOf(first, keyed('a=2', { timestamp: 950 }));
  expect(clean(young, { wallTime: 1000, minLagMs: 100 })).toEqual(['0:a=1', '1:a=2']);
  const unreplicated = logOf(first);
  unreplicated.append(keyed('a=2'), 0);
  expect(clean(unreplicated)).toEqual(['0:a=1', '1:a=2']);
});

test("a marker outlasts its transaction's records, and takes the abort out of the index", () => {
  const log = logOf(
    keyed('a=1', { id: 7n }),
    marker('abort', 7n, 1),
    keyed('b=1', { id: 7n, epoch: 1 }),
    marker('commit', 7n, 2),
    keyed('c=1', { id: 7n, epoch: 2 }),
    marker('commit', 7n, 3),
  );
  expect(clean(log)).toEqual(['1:marker', '2:b=1', '3:marker', '4:c=1', '5:marker']);
  expect(clean(log, { wallTime: 100 })).toEqual(['2:b=1', '3:marker', '4:c=1', '5:marker']);
  expect([log.transactions.abortedBetween(0, 6), log.lastStableOffset]).toEqual([[], 6]);
});

test("a replica that copies the compacted log knows each producer's next sequence number", () => {
  const log = logOf(keyed('a=1 a=2', { id: 1n }), keyed('a=3'));
  expect(clean(log)).toEqual(['', '2:a=3']);
  const copy = new Log();
  for (const batch of log.batches()) copy.appendCopy(batch);
  expect(copy.producers.check(keyed('b=1', { id: 1n, sequence: 2 }), false)).toBeUndefined();
  expect(copy.producers.check(keyed('b=1', { id: 1n, sequence: 3 }), false)).toBeDefined();
});

test('a truncation into a gap ends the log no later than asked', () => {
  const log = logOf(keyed('a=1'), keyed('b=1'), keyed('b=2'), keyed('b=3'));
  clean(log);
  log.truncateTo(2);
  expect(log.endOffset).toBe(1);
});
