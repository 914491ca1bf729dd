import type { Bytes, ProducerRecord, SendManyResult } from '@x/producer';
import { checkList, checkName, invalid, misuse, toInteger } from '../client/checks.ts';
import { KafkaJSNonRetriableError } from '../errors.ts';
import type { IHeaders, PartitionMetadata } from '../types/common.ts';
import type { ICustomPartitioner, Message, RecordMetadata, TopicMessages } from '../types/producer.ts';

export type Partitioner = ReturnType<ICustomPartitioner>;

export function checkTopicMessages(topicMessages: TopicMessages[]): void {
  checkList('topicMessages', topicMessages);
  for (const { topic, messages } of topicMessages) {
    checkName('topic', topic);
    checkList('messages', messages);
    // As in KafkaJS, this mistake is reported before the topic is looked for.
    if (messages.some((message) => message?.value === undefined)) toBytes(topic, 'value', undefined);
  }
}

/** Checks and places the messages of one topic. All of a call's are, before any is sent, so a bad one stops the lot. */
export function addRecords(
  records: ProducerRecord[],
  { topic, messages }: TopicMessages,
  partitionMetadata: PartitionMetadata[],
  partitioner: Partitioner,
): void {
  for (const message of messages) {
    const value = toBytes(topic, 'value', message?.value);
    const { key = null, headers, timestamp } = message;
    records.push({
      topic,
      key: toBytes(topic, 'key', key),
      value,
      headers: headers ? toPairs(topic, headers) : undefined,
      timestamp: timestamp === undefined || timestamp === null ? undefined : toTimestamp(timestamp),
      toPartition: place(partitioner, topic, partitionMetadata, message),
    });
  }
}

/** Any 64-bit integer, since a consumed message may be dated before 1970 or in another unit. */
function toTimestamp(given: unknown): number {
  const timestamp = given === '' ? Number.NaN : Number(given);
  if (Number.isInteger(timestamp) && Math.abs(timestamp) <= 2 ** 63) return timestamp;
  throw invalid('timestamp', given, 'a whole number of ms since 1970');
}

function place(
  partitioner: Partitioner,
  topic: string,
  partitionMetadata: PartitionMetadata[],
  message: Message,
): number {
  try {
    return toInteger('partition', partitioner({ topic, partitionMetadata, message }));
  } catch (error) {
    throw new KafkaJSNonRetriableError(error as Error, { cause: error });
  }
}

function toBytes(topic: string, what: string, given: unknown): Bytes | null {
  if (typeof given === 'string' || given === null || Buffer.isBuffer(given)) return given;
  if (ArrayBuffer.isView(given)) return new Uint8Array(given.buffer, given.byteOffset, given.byteLength);
  throw misuse(
    given === undefined
      ? `Invalid message without ${what} for topic "${topic}". For a tombstone, pass null.`
      : `Invalid message for topic "${topic}": its ${what} is of type ${typeof given}. Pass a string, a Buffer or null.`,
  );
}

function toPairs(topic: string, headers: IHeaders): [string, Bytes | null][] {
  const pairs: [string, Bytes | null][] = [];
  for (const name of Object.keys(headers)) {
    const value = headers[name];
    if (Array.isArray(value))
      for (const each of value) pairs.push([name, toBytes(topic, `header "${name}"`, each)]);
    else if (value !== undefined)
      pairs.push([name, typeof value === 'string' ? value : toBytes(topic, `header "${name}"`, value)]);
  }
  return pairs;
}

export function toRecordMetadata(
  { partitions }: SendManyResult,
  topics: readonly string[],
): RecordMetadata[] {
  return partitions
    .toSorted((a, b) => topics.indexOf(a.topic) - topics.indexOf(b.topic) || a.partition - b.partition)
    .map(({ topic, partition, baseOffset, logAppendTime, logStartOffset }) => ({
      topicName: topic,
      partition,
      errorCode: 0,
      baseOffset: String(baseOffset),
      logAppendTime: String(logAppendTime),
      logStartOffset: String(logStartOffset),
    }));
}
