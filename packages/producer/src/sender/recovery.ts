import type { KafkaError } from '@x/protocol';
import { BATCH_HEADER_BYTES } from '@x/protocol/records';
import { Backoff } from '@x/shared';
import type { BufferPool } from '../accumulator/buffer-pool.ts';
import type { ProducerBatch } from '../accumulator/producer-batch.ts';
import type { RecordAccumulator } from '../accumulator/record-accumulator.ts';
import { retryEvents } from '../events.ts';
import type { Settings } from '../options.ts';
import { endsAround, splitBatch } from './split.ts';

const TOO_LARGE = new Set(['MESSAGE_TOO_LARGE', 'RECORD_LIST_TOO_LARGE']);
const OUT_OF_SEQUENCE = new Set([
  'OUT_OF_ORDER_SEQUENCE_NUMBER',
  'UNKNOWN_PRODUCER_ID',
  'INVALID_PRODUCER_EPOCH',
  'INVALID_PRODUCER_ID_MAPPING',
]);

/**
 * The errors that a broker gives only before it appends. After any other, the batch may have been written: even
 * `NOT_LEADER_OR_FOLLOWER` also answers a write whose broker lost the leadership while it waited for replicas.
 */
const REFUSALS = new Set([
  ...TOO_LARGE,
  ...OUT_OF_SEQUENCE,
  'CLUSTER_AUTHORIZATION_FAILED',
  'CONCURRENT_TRANSACTIONS',
  'CORRUPT_MESSAGE',
  'INVALID_RECORD',
  'INVALID_REQUIRED_ACKS',
  'INVALID_TIMESTAMP',
  'INVALID_TOPIC_EXCEPTION',
  'INVALID_TXN_STATE',
  'NOT_ENOUGH_REPLICAS',
  'PRODUCER_FENCED',
  'TOPIC_AUTHORIZATION_FAILED',
  'TRANSACTION_ABORTABLE',
  'TRANSACTIONAL_ID_AUTHORIZATION_FAILED',
  'UNKNOWN_TOPIC_ID',
  'UNKNOWN_TOPIC_OR_PARTITION',
  'UNSUPPORTED_COMPRESSION_TYPE',
  'UNSUPPORTED_FOR_MESSAGE_FORMAT',
]);

/** One failed attempt. */
export interface Failure {
  readonly error: KafkaError;
  readonly now: number;
  /** The indices of the records that the broker objected to. */
  readonly refused?: readonly number[];
}

/** Decides what becomes of a batch whose attempt has failed: it is sent again, whole or in parts, or is given up. */
export function recover(
  batch: ProducerBatch,
  failure: Failure,
  accumulator: RecordAccumulator,
  settings: Settings,
): void {
  const { error, now } = failure;
  const { topic, producerState } = batch;
  const queue = accumulator.queueOf(batch);
  const outOfSequence = producerState !== undefined && OUT_OF_SEQUENCE.has(error.code);
  const mayBeWritten = error.outcome !== 'not-written' && !REFUSALS.has(error.code);
  const ends = cutsFor(batch, failure, accumulator.pool);
  // When an earlier batch in flight fails, those behind it are out of sequence. That batch has set the backoff and error.
  const isConsequence = outOfSequence && batch.pipelined;
  queue.reenqueue(batch, mayBeWritten, ends || isConsequence ? now : now + backoffOf(batch, settings));
  if (!isConsequence) queue.lastError = error;
  accumulator.markChanged(queue);

  const isOldFormat = error.code === 'UNSUPPORTED_FOR_MESSAGE_FORMAT' && producerState !== undefined;
  if (isOldFormat && settings.idempotent === 'where-supported' && !batch.cancellation) {
    topic.hasOldFormat = true;
    batch.producerState = undefined;
    queue.breakSequence();
    publishRetry(batch, error, settings);
    return;
  }
  const isHopeless = outOfSequence
    ? !isConsequence && (batch.mayBeWritten || producerState.transactional === true)
    : !ends && !error.retriable;
  if (isHopeless || batch.cancellation) {
    accumulator.fail(batch, batch.cancellation ?? error);
    return;
  }
  publishRetry(batch, error, settings);
  if (ends) {
    if (TOO_LARGE.has(error.code)) topic.batchBytes = Math.min(topic.batchBytes, batch.builder.size >> 1);
    accumulator.replace(batch, splitBatch(batch, ends, queue.chargedTo));
  } else if (outOfSequence && !isConsequence) {
    // The sequence must start again. The broker could then not recognise a resend, so what may be written has to fail.
    for (const doubtful of queue.batches.filter((each) => each.mayBeWritten && !each.inFlight))
      accumulator.fail(doubtful, error);
    queue.breakSequence();
  }
}

/** Where to split a batch so that one record's fault fails no other, if splitting would help. */
function cutsFor(batch: ProducerBatch, { error, refused = [] }: Failure, pool: BufferPool) {
  const { count } = batch.builder;
  const halves = [count >> 1, count];
  const ends = TOO_LARGE.has(error.code) ? halves : endsAround(new Set(refused), count);
  if (count < 2 || ends.length < 2) return undefined;
  // Each part needs a header. Without room for them all, the faulty records are found by halving.
  return ends.length > 2 && pool.used + ends.length * BATCH_HEADER_BYTES > pool.capacity ? halves : ends;
}

function backoffOf(batch: ProducerBatch, { transport }: Settings): number {
  batch.backoff ??= new Backoff(() => transport.random(), { initialMs: 25 });
  return batch.backoff.next();
}

function publishRetry(batch: ProducerBatch, error: KafkaError, { source }: Settings): void {
  if (!retryEvents.hasSubscribers) return;
  const { topic, partition, builder, attempts: attempt } = batch;
  retryEvents.publish({ ...source, topic: topic.name, partition, count: builder.count, attempt, error });
}
