import { KafkaError } from '@x/protocol';
import { partitionName } from '@x/shared';
import { consumerEvents } from '@x/shared/consuming';
import type { Settings } from '../options.ts';
import { NONE, nameOnly, type PartitionState } from './partition-state.ts';

// Handles positions that the log no longer has. Each case ends in an error, or in a warning and an event.

/** A Fetch got OFFSET_OUT_OF_RANGE. The response may lack the log's start offset, so ListOffsets finds the new one. */
export function outOfRange(partition: PartitionState, settings: Settings): void {
  const onOutOfRange = settings.onOutOfRange(partition.topic);
  const offset = partition.fetched;
  if (onOutOfRange === 'error') {
    const message =
      `${partitionName(partition)} does not hold offset ${offset}: it was deleted, or has not been written. ` +
      "Seek to another, or set onOutOfRange to 'earliest' or 'latest'.";
    partition.fail(new KafkaError('OFFSET_OUT_OF_RANGE', message, { ...nameOnly(partition), offset }));
  } else partition.requestReset(onOutOfRange === 'latest' && !partition.isRetryTopic ? 'latest' : 'earliest');
}

/** ListOffsets has answered the partition's reset. */
export function resetTo(partition: PartitionState, found: number, settings: Settings): void {
  const { cluster, source, onOutOfRange } = settings;
  const { gap, to } = partition.reset ?? {};
  let offset = found;
  if (
    gap?.reason === 'out-of-range' &&
    onOutOfRange(partition.topic) === 'nearest' &&
    !partition.isRetryTopic
  ) {
    // A position that is not before the log's start was past its end. The log may have grown up to it since.
    if (to === 'earliest' && gap.from > found) {
      partition.requestReset('latest');
      return;
    }
    if (to === 'latest') offset = Math.min(found, gap.from);
  }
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
  if (onOutOfRange(partition.topic) === 'error') {
    const details = { ...nameOnly(partition), offset: endOffset };
    partition.fail(new KafkaError('LOG_TRUNCATED', `${problem} Seek to ${endOffset} to go on.`, details));
    return;
  }
  const resumeAt = Math.min(endOffset, partition.progress.done);
  cluster.logger.warn(`${problem} Reading goes on at ${resumeAt}.`);
  partition.jump(resumeAt);
}
