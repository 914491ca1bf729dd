import { KafkaError, type TopicPartition } from '@x/protocol';
import { ErrorCode } from '@x/protocol/messages';
import {
  BatchReader,
  openBatchSync,
  type RecordBatch,
  setLogAppendTime,
  stampBatch,
} from '@x/protocol/records';
import type { TopicSettings } from '../cluster/topic-config.ts';
import { Refusal } from '../refusal.ts';
import { rebuildBatch } from './rebuild.ts';

const FIRST_ZSTD_PRODUCE_VERSION = 7;
const MAX_TIMESTAMP_AT = 35;

export interface ValidationContext extends TopicPartition {
  readonly settings: TopicSettings;
  readonly produceVersion: number;
  readonly wallTime: number;
  readonly transactionalId: string | null;
}

const invalid = (why: string) => new Refusal(ErrorCode.INVALID_RECORD, why);

function checkSize({ bytes }: RecordBatch, { maxMessageBytes }: TopicSettings): Refusal | undefined {
  if (bytes.length <= maxMessageBytes) return undefined;
  return new Refusal(
    ErrorCode.MESSAGE_TOO_LARGE,
    `The batch has ${bytes.length} bytes, and max.message.bytes is ${maxMessageBytes}.`,
  );
}

function checkHeader(
  batch: RecordBatch,
  { settings, produceVersion, transactionalId }: ValidationContext,
): Refusal | undefined {
  if (batch.magic < 2) return invalid('A produced batch must be in message format v2.');
  if (batch.transactional && transactionalId === null) {
    return new Refusal(ErrorCode.TRANSACTIONAL_ID_AUTHORIZATION_FAILED);
  }
  if (batch.compression === 'zstd' && produceVersion < FIRST_ZSTD_PRODUCE_VERSION) {
    return new Refusal(ErrorCode.UNSUPPORTED_COMPRESSION_TYPE, 'zstd needs Produce version 7 or later.');
  }
  const tooLarge = checkSize(batch, settings);
  if (tooLarge) return tooLarge;
  if (batch.baseOffset !== 0) return invalid('The base offset of a produced batch must be 0.');
  if (batch.count <= 0 || batch.count !== batch.lastOffset + 1) {
    return invalid(`The batch counts ${batch.count} records, but spans ${batch.lastOffset + 1} offsets.`);
  }
  if (batch.control) return invalid('Only brokers write control batches.');
  if (batch.producerId >= 0n && batch.baseSequence < 0) {
    return invalid('A batch with a producer id needs a sequence number.');
  }
  if (batch.logAppendTime) {
    return new Refusal(ErrorCode.INVALID_TIMESTAMP, 'Only brokers set the timestamp type LogAppendTime.');
  }
  return undefined;
}

/** Gives the largest timestamp, which a header is not trusted for. */
function checkRecords(batch: RecordBatch, { settings, wallTime }: ValidationContext): number | Refusal {
  const earliest = wallTime - settings.timestampBeforeMaxMs;
  const latest = wallTime + settings.timestampAfterMaxMs;
  const cursor = openBatchSync(batch);
  let maxTimestamp = -1;
  for (let index = 0, record = cursor.next(); record; index++, record = cursor.next()) {
    const { offset, key, timestamp } = record;
    if (offset !== index) return invalid(`Record ${index} of the batch has the offset delta ${offset}.`);
    if (key === null && settings.compacted)
      return invalid('A compacted topic takes no record without a key.');
    if (!settings.logAppendTime && timestamp !== -1 && (timestamp < earliest || timestamp > latest)) {
      return new Refusal(
        ErrorCode.INVALID_TIMESTAMP,
        `The timestamp ${timestamp} is outside the range from ${earliest} to ${latest} that the topic allows.`,
      );
    }
    if (timestamp > maxTimestamp) maxTimestamp = timestamp;
  }
  return maxTimestamp;
}

/** Some clients leave it out of the header, from which followers and searches by time take it. */
function withMaxTimestamp(batch: RecordBatch, maxTimestamp: number): RecordBatch {
  if (batch.maxTimestamp === maxTimestamp) return batch;
  batch.bytes.writeBigInt64BE(BigInt(maxTimestamp), MAX_TIMESTAMP_AT);
  stampBatch(batch.bytes, batch);
  return { ...batch, maxTimestamp };
}

function validate(bytes: Buffer, context: ValidationContext): RecordBatch | Refusal {
  const reader = new BatchReader(bytes, context);
  const sent = reader.next();
  if (!sent || reader.position !== bytes.length) {
    return invalid('A Produce request carries exactly one whole batch for each partition.');
  }
  const maxTimestamp = checkHeader(sent, context) ?? checkRecords(sent, context);
  if (maxTimestamp instanceof Refusal) return maxTimestamp;
  // A topic with a compression of its own is held to its limit again, once the batch is in that form.
  const { compression = sent.compression } = context.settings;
  const batch =
    compression === sent.compression ? sent : rebuildBatch(sent, [...openBatchSync(sent)], compression);
  const tooLarge = checkSize(batch, context.settings);
  if (tooLarge) return tooLarge;
  if (!context.settings.logAppendTime) return withMaxTimestamp(batch, maxTimestamp);
  setLogAppendTime(batch.bytes, context.wallTime);
  return { ...batch, logAppendTime: true, maxTimestamp: context.wallTime };
}

const CODES: Record<string, number> = {
  CORRUPT_BATCH: ErrorCode.CORRUPT_MESSAGE,
  DECOMPRESSION_LIMIT: ErrorCode.MESSAGE_TOO_LARGE,
  COMPRESSION_UNAVAILABLE: ErrorCode.UNSUPPORTED_COMPRESSION_TYPE,
};

/** Reads the one batch that a client sent for a partition, with the checks of Kafka's `LogValidator`. */
export function validateBatch(bytes: Buffer | null, context: ValidationContext): RecordBatch | Refusal {
  try {
    return validate(bytes ?? Buffer.alloc(0), context);
  } catch (error) {
    if (!(error instanceof KafkaError)) throw error;
    return new Refusal(CODES[error.code] ?? ErrorCode.INVALID_RECORD, error.message);
  }
}
