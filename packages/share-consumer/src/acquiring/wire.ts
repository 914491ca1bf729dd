import { groupBy } from '@x/net/internal';
import { BatchReader, openBatchSync, type ShareFetchResponse, takeRecords } from '@x/protocol/internal';
import type { Lease, ShareRecord, Source } from './lease.ts';

/** What is to be said of a run of offsets: of one record, or of a gap. */
export interface Acknowledgement {
  readonly source: Source;
  readonly firstOffset: number;
  readonly lastOffset: number;
  readonly type: number;
  readonly lease?: Lease;
}

export interface ReadOptions {
  readonly checkCrc: boolean;
  readonly maxDecompressedBytes?: number | undefined;
}

export type FetchedPartition = ShareFetchResponse['responses'][number]['partitions'][number];

interface Gap {
  readonly firstOffset: number;
  readonly lastOffset: number;
}

export function byTopicId(sources: Iterable<Source>): { topicId: string; partitions: number[] }[] {
  return [...groupBy(sources, ({ topicId }) => topicId)].map(([topicId, items]) => ({
    topicId,
    partitions: items.map(({ partition }) => partition),
  }));
}

/** A request's topics. The broker wants each partition's ranges in ascending order. */
export function acknowledgedTopics(acknowledgements: readonly Acknowledgement[]) {
  return [...groupBy(acknowledgements, ({ source }) => source.topicId)].map(([topicId, ofTopic]) => ({
    topicId,
    partitions: [...groupBy(ofTopic, ({ source }) => source.partition)].map(([partitionIndex, items]) => ({
      partitionIndex,
      acknowledgementBatches: ranges(items),
    })),
  }));
}

function ranges(acknowledgements: Acknowledgement[]) {
  const batches: { firstOffset: number; lastOffset: number; acknowledgeTypes: [number] }[] = [];
  for (const { firstOffset, lastOffset, type } of acknowledgements.sort(
    (a, b) => a.firstOffset - b.firstOffset,
  )) {
    const last = batches.at(-1);
    if (last?.lastOffset === firstOffset - 1 && last.acknowledgeTypes[0] === type)
      last.lastOffset = lastOffset;
    else batches.push({ firstOffset, lastOffset, acknowledgeTypes: [type] });
  }
  return batches;
}

/**
 * Picks the acquired records out of the batches, which hold other members' records too. An acquired offset that
 * has no record, being a marker or compacted away, is a gap. Throws when a batch is unreadable.
 */
export function readAcquired(
  source: Source,
  fetched: FetchedPartition,
  options: ReadOptions,
): { records: ShareRecord[]; gaps: Gap[] } {
  const acquired = fetched.acquiredRecords.toSorted((a, b) => a.firstOffset - b.firstOffset);
  const records: ShareRecord[] = [];
  const gaps: Gap[] = [];
  const next = recordFinder(source, takeRecords(fetched), options);
  let unread = 0;
  for (const { firstOffset, lastOffset, deliveryCount } of acquired) {
    unread = Math.max(unread, firstOffset);
    for (let record = next(unread, lastOffset); record; record = next(unread, lastOffset)) {
      if (record.offset > unread) gaps.push({ firstOffset: unread, lastOffset: record.offset - 1 });
      records.push(Object.assign(record, { deliveryCount }));
      unread = record.offset + 1;
    }
    if (unread <= lastOffset) gaps.push({ firstOffset: unread, lastOffset });
    unread = Math.max(unread, lastOffset + 1);
  }
  return { records, gaps };
}

/** Gives a function that finds the first record within a range, for ranges that ascend. */
function recordFinder({ topic, partition }: Source, bytes: Buffer | undefined, options: ReadOptions) {
  const reader = new BatchReader(bytes ?? Buffer.alloc(0), { topic, partition, checkCrc: options.checkCrc });
  let batch = reader.next();
  let cursor: ReturnType<typeof openBatchSync> | undefined;
  return (from: number, to: number) => {
    for (; from <= to && batch && batch.baseOffset <= to; batch = reader.next(), cursor = undefined) {
      if (batch.control || batch.lastOffset < from) continue;
      cursor ??= openBatchSync(batch, options.maxDecompressedBytes);
      cursor.skipTo(from);
      if (cursor.peekOffset() >= 0) return cursor.peekOffset() <= to ? cursor.next() : null;
    }
    return null;
  };
}
