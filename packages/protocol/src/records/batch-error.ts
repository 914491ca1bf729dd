import { OutputLimitError } from '../compression/codec.ts';
import type { TopicPartition } from '../contracts/metadata.ts';
import type { KafkaErrorCode } from '../errors/codes.ts';
import { KafkaError, messageOf } from '../errors/kafka-error.ts';

export interface BatchPlace extends TopicPartition {
  readonly baseOffset: number;
  /** Known once the batch has a whole header. */
  readonly lastOffset?: number;
}

/** An error that says which batch it is about. `problem` goes on from there. */
export function batchError(
  code: KafkaErrorCode,
  place: BatchPlace,
  problem: string,
  cause?: unknown,
): KafkaError {
  const { topic, partition, baseOffset: offset } = place;
  const message = `The batch at offset ${offset} of topic ${JSON.stringify(topic)}, partition ${partition}, ${problem}`;
  return new KafkaError(code, message, { topic, partition, offset, cause });
}

export function corruptBatch(place: BatchPlace, reason: string, cause?: unknown): KafkaError {
  const { baseOffset, lastOffset = -1 } = place;
  const where = lastOffset >= baseOffset ? `, to offset ${lastOffset + 1},` : '';
  const problem =
    `is corrupt: ${reason}. If reading it again fails too, check the broker's log segment ` +
    `with kafka-dump-log, or seek past the batch${where} to give up its records.`;
  return batchError('CORRUPT_BATCH', place, problem, cause);
}

/** `what` completes "takes more than so many bytes ...". */
export function tooLarge(place: BatchPlace, maxBytes: number, what: string): KafkaError {
  const problem =
    `takes more than ${maxBytes} bytes ${what}. ` +
    'Raise maxDecompressedBytes if its producer is meant to write so much.';
  return batchError('DECOMPRESSION_LIMIT', place, problem);
}

export function offsetTooLarge(place: BatchPlace): KafkaError {
  return batchError('OFFSET_TOO_LARGE', place, 'has offsets past 2^53, which a number cannot hold exactly.');
}

/** Explains what a codec threw. */
export function undecompressable(
  error: unknown,
  batch: BatchPlace & { readonly compression: string },
  maxBytes: number,
): KafkaError {
  if (error instanceof KafkaError) return batchError(error.code, batch, `cannot be read: ${error.message}`);
  if (error instanceof OutputLimitError)
    return tooLarge(batch, maxBytes, `to decompress its ${batch.compression}`);
  return corruptBatch(batch, `its ${batch.compression} does not decompress (${messageOf(error)})`, error);
}
