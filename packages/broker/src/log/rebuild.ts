import type { Compression, ConsumerRecord } from '@x/protocol';
import { BatchReader, buildBatch, type RecordBatch, setLogAppendTime } from '@x/protocol/records';

/** The same batch, with its offsets and its producer's sequence, but with these of its records and this compression. */
export function rebuildBatch(
  batch: RecordBatch,
  records: readonly ConsumerRecord[],
  compression: Compression,
): RecordBatch {
  const { baseOffset, lastOffset, leaderEpoch } = batch;
  const bytes = buildBatch(
    records.map((record) => ({ ...record, offsetDelta: record.offset - baseOffset })),
    { compression, stamp: batch, baseOffset, leaderEpoch, lastOffsetDelta: lastOffset - baseOffset },
  );
  if (batch.logAppendTime) setLogAppendTime(bytes, batch.maxTimestamp);
  // A copy, since the batch was built in memory with room for every record at its longest.
  return new BatchReader(Buffer.from(bytes), batch).next() as RecordBatch;
}
