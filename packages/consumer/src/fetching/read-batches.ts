import {
  AbortedFilter,
  type AbortedTransaction,
  BatchReader,
  corruptBatch,
  LOG_OVERHEAD,
  type RecordBatch,
} from '@x/protocol/records';

const LARGEST_INT32 = 2 ** 31 - 1;

export interface ReadPosition {
  readonly topic: string;
  readonly partition: number;
  readonly fetched: number;
  readonly fetchedEpoch: number;
  /** The end of a log is always the end of a batch, so no batch spans this. */
  readonly stopOffset: number;
}

/** What one Fetch response brought for a partition. */
export interface CompletedFetch {
  readonly batches: readonly RecordBatch[];
  /** Where the next fetch starts: past markers, aborted batches and compacted tails. */
  readonly nextOffset: number;
  readonly leaderEpoch: number;
  /** Why the batch at `nextOffset` cannot be read. */
  readonly error: Error | undefined;
  /** The whole size of a batch that was cut short, or 0. */
  readonly cutBatchBytes: number;
}

/** Splits a partition's part of a fetch into the batches that the application is to see. Nothing is decompressed. */
export function readBatches(
  bytes: Buffer,
  { topic, partition, fetched, fetchedEpoch, stopOffset }: ReadPosition,
  aborted: readonly AbortedTransaction[] | null,
  checkCrc: boolean,
): CompletedFetch {
  const reader = new BatchReader(bytes, { topic, partition, checkCrc });
  const filter = aborted?.length ? new AbortedFilter(aborted) : undefined;
  const batches: RecordBatch[] = [];
  let nextOffset = fetched;
  let leaderEpoch = fetchedEpoch;
  let error: Error | undefined;
  let previous: RecordBatch | undefined;
  let offsetBefore = fetched;
  let epochBefore = fetchedEpoch;
  try {
    while (nextOffset < stopOffset) {
      const batch = reader.next();
      if (!batch) break;
      // The CRC does not cover a batch's base offset. If two batches overlap and the first follows a gap, its offset is
      // probably the corrupt one, so it is dropped too.
      if (previous && batch.baseOffset <= previous.lastOffset) {
        if (previous.baseOffset > offsetBefore) {
          if (batches.at(-1) === previous) batches.pop();
          nextOffset = offsetBefore;
          leaderEpoch = epochBefore;
        }
        const reason = `a batch that ends at offset ${previous.lastOffset} is followed by one at ${batch.baseOffset}`;
        throw corruptBatch({ topic, partition, baseOffset: nextOffset }, reason);
      }
      previous = batch;
      offsetBefore = nextOffset;
      epochBefore = leaderEpoch;
      if (batch.baseOffset >= stopOffset) {
        nextOffset = stopOffset;
        leaderEpoch = batch.leaderEpoch;
        break;
      }
      const hidden = filter?.hides(batch) || batch.control || batch.count === 0;
      if (batch.lastOffset < nextOffset) continue;
      if (!hidden) batches.push(batch);
      nextOffset = batch.lastOffset + 1;
      leaderEpoch = batch.leaderEpoch;
    }
  } catch (thrown) {
    error = thrown as Error;
  }
  const isCut = !error && bytes.length - reader.position >= LOG_OVERHEAD;
  const claimedBytes = isCut ? LOG_OVERHEAD + bytes.readInt32BE(reader.position + 8) : 0;
  // A corrupt length must still fit into the next request.
  const cutBatchBytes = Math.min(claimedBytes, LARGEST_INT32);
  return { batches, nextOffset, leaderEpoch, error, cutBatchBytes };
}
