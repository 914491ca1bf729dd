import { KafkaError } from '@x/protocol';
import { partitionName } from '@x/shared';
import { consumerEvents } from '@x/shared/consuming';
import type { Settings } from '../options.ts';
import { NONE, nameOnly, type PartitionState } from './partition-state.ts';

// Handles positions that the log no longer has. Each case ends in an error, or in a warning and an event.

/** A Fetch got OFFSET_OUT_OF_RANGE. The response may lack the log's start offset, so ListOffsets finds the new one. */
export function outOfRange(partition: PartitionState, { onOutOfRange }: Settings): void {
  const offset = partition.fetched;
  if (onOutOfRange === 'error') {
    const message =
      `${partitionName(partition)} does not hold offset ${offset}: it was deleted, or has not been written. ` +
      "Seek to another, or set onOutOfRange to 'earliest' or 'latest'.";
    partition.fail(new KafkaError('OFFSET_OUT_OF_RANGE', message, { ...nameOnly(partition), offset }));
  } else partition.requestReset(partition.isRetryTopic ? 'earliest' : onOutOfRange);
}

/** ListOffsets has answered the partition's reset. */
export function resetTo(partition: PartitionState, offset: number, { cluster, source }: Settings): void {
  const gap = partition.reset?.gap;
  partition.completeReset(offset);
  if (!gap || (gap.reason === 'out-of-range' && gap.from === offset)) return;

  consumerEvents.gap.publish({ ...source, ...nameOnly(partition), ...gap, to: offset });
  const skipped = offset > gap.from ? `, skipping ${offset - gap.from} offsets` : '';
  cluster.logger.warn(
    gap.reason === 'topic-recreated'
      ? `The topic of ${partitionName(partition)} was deleted and made again. Reading goes on at offset ${offset}.`
      : `${partitionName(partition)} does not hold offset ${gap.from}. Reading goes on at ${offset}${skipped}.`,
  );
}

/** OffsetForLeaderEpoch has said where the epoch of the last fetched batch ends in the leader's log (KIP-320). */
export function epochEndsAt(partition: PartitionState, endOffset: number, settings: Settings): void {
  if (endOffset === NONE || endOffset >= partition.fetched) {
    partition.completeValidation();
    return;
  }
  if (settings.stopAt) partition.setStopOffset(NONE);
  // Perhaps only buffered records were truncated. Discard them, and the delivered position is validated next.
  if (partition.fetched > partition.progress.delivered) partition.discardBuffer();
  else truncated(partition, endOffset, settings);
}

function truncated(partition: PartitionState, endOffset: number, settings: Settings): void {
  const { cluster, source, onOutOfRange } = settings;
  const from = partition.progress.delivered;
  consumerEvents.truncation.publish({ ...source, ...nameOnly(partition), from, to: endOffset });
  const problem =
    `${partitionName(partition)} was truncated: its new leader lacks offsets ${endOffset} to ${from - 1}, ` +
    'which had been read.';
  if (onOutOfRange === 'error') {
    const details = { ...nameOnly(partition), offset: endOffset };
    partition.fail(new KafkaError('LOG_TRUNCATED', `${problem} Seek to ${endOffset} to go on.`, details));
    return;
  }
  const resumeAt = Math.min(endOffset, partition.progress.done);
  cluster.logger.warn(`${problem} Reading goes on at ${resumeAt}.`);
  partition.jump(resumeAt);
}
