import type { Clock } from '@x/protocol';
import type { ShareFetchResponse } from '@x/protocol/messages';
import { BatchReader, openBatch, type RecordCursor } from '@x/protocol/records';
import { groupBy, isPromiseLike, nextTurn, takeRecords } from '@x/shared';
import type { Settings } from '../options.ts';
import type { AcquiredRecord, ShareRecord, TopicIdPartition } from './acquired-record.ts';

/** Reading yields to the event loop this often, so that locks are renewed while many batches are decompressed. */
const SLICE_MS = 4;

/** The acknowledgement of a range of offsets: of one record, or of a gap. */
export interface Acknowledgement {
  readonly partitionId: TopicIdPartition;
  readonly firstOffset: number;
  readonly lastOffset: number;
  readonly type: number;
  readonly acquired?: AcquiredRecord;
}

export type FetchedPartition = ShareFetchResponse['responses'][number]['partitions'][number];

export type AcquiredRange = FetchedPartition['acquiredRecords'][number];

export interface CompletedFetch {
  readonly records: ShareRecord[];
  readonly gaps: { readonly firstOffset: number; readonly lastOffset: number }[];
  /** The offsets of the records that were written in transactions. */
  readonly transactional: Set<number>;
}

export function byTopicId(
  partitionIds: Iterable<TopicIdPartition>,
): { topicId: string; partitions: number[] }[] {
  return [...groupBy(partitionIds, ({ topicId }) => topicId)].map(([topicId, items]) => ({
    topicId,
    partitions: items.map(({ partition }) => partition),
  }));
}

/** The `topics` of a ShareAcknowledge request. The broker wants each partition's ranges in ascending order. */
export function acknowledgedTopics(acknowledgements: readonly Acknowledgement[]) {
  return [...groupBy(acknowledgements, ({ partitionId }) => partitionId.topicId)].map(
    ([topicId, ofTopic]) => ({
      topicId,
      partitions: [...groupBy(ofTopic, ({ partitionId }) => partitionId.partition)].map(
        ([partitionIndex, items]) => ({
          partitionIndex,
          acknowledgementBatches: ranges(items),
        }),
      ),
    }),
  );
}

function ranges(acknowledgements: Acknowledgement[]) {
  const batches: { firstOffset: number; lastOffset: number; acknowledgeTypes: [number] }[] = [];
  acknowledgements.sort((a, b) => a.firstOffset - b.firstOffset);
  for (const { firstOffset, lastOffset, type } of acknowledgements) {
    const last = batches.at(-1);
    if (last?.lastOffset === firstOffset - 1 && last.acknowledgeTypes[0] === type)
      last.lastOffset = lastOffset;
    else batches.push({ firstOffset, lastOffset, acknowledgeTypes: [type] });
  }
  return batches;
}

/** Gives a function to await between pieces of work. It lets the event loop turn once a time slice is used up. */
export function pacer(clock: Clock): () => Promise<void> | undefined {
  let sliceStart = clock.now();
  const turn = async () => {
    await nextTurn();
    sliceStart = clock.now();
  };
  return () => (clock.now() - sliceStart >= SLICE_MS ? turn() : undefined);
}

/**
 * Picks the acquired records out of the batches, which hold other members' records too. An acquired offset with no
 * record (a transaction marker, or a record that compaction removed) is a gap. Throws when a batch is unreadable.
 */
export async function readAcquired(
  { topic, partition }: TopicIdPartition,
  fetched: FetchedPartition,
  { checkCrc, maxDecompressedBytes }: Pick<Settings, 'checkCrc' | 'maxDecompressedBytes'>,
  pace: () => Promise<void> | undefined,
): Promise<CompletedFetch> {
  const completed: CompletedFetch = { records: [], gaps: [], transactional: new Set() };
  const reader = new BatchReader(takeRecords(fetched) ?? Buffer.alloc(0), { topic, partition, checkCrc });
  let batch = reader.next();
  let cursor: RecordCursor | undefined;
  let unread = 0;
  for (const range of fetched.acquiredRecords.toSorted((a, b) => a.firstOffset - b.firstOffset)) {
    const { lastOffset, deliveryCount } = range;
    unread = Math.max(unread, range.firstOffset);
    while (batch && batch.baseOffset <= lastOffset && unread <= lastOffset) {
      if (batch.control || batch.lastOffset < unread) cursor = undefined;
      else {
        if (!cursor && batch.compression !== 'none') await pace();
        const opened = cursor ?? openBatch(batch, maxDecompressedBytes);
        cursor = isPromiseLike(opened) ? await opened : opened;
        cursor.skipTo(unread);
        if (cursor.peekOffset() > lastOffset) break;
      }
      const record = cursor?.next();
      if (!record) {
        batch = reader.next();
        cursor = undefined;
        continue;
      }
      if (record.offset > unread) completed.gaps.push({ firstOffset: unread, lastOffset: record.offset - 1 });
      completed.records.push(Object.assign(record, { deliveryCount }));
      if (batch.transactional) completed.transactional.add(record.offset);
      unread = record.offset + 1;
    }
    if (unread <= lastOffset) completed.gaps.push({ firstOffset: unread, lastOffset });
    unread = Math.max(unread, lastOffset + 1);
  }
  return completed;
}
