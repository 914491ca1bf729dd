import type { ConsumerRecord, Header, TopicPartition } from '@x/protocol';
import type { IHeaders } from '../types/common.ts';
import type { Batch, KafkaMessage } from '../types/consumer.ts';
import type { IBatchProcessEvent } from '../types/events.ts';

// Neighbours mostly share a timestamp, and one this large is slow to turn into text.
let lastTimestamp = 0;
let lastTimestampText = '0';

export function toMessage({ offset, timestamp, key, value, headers }: ConsumerRecord): KafkaMessage {
  if (timestamp !== lastTimestamp) {
    lastTimestamp = timestamp;
    lastTimestampText = String(timestamp);
  }
  const message = {
    magicByte: 2,
    attributes: 0,
    timestamp: lastTimestampText,
    offset: String(offset),
    key,
    value,
    headers: headers.length === 0 ? {} : toHeaders(headers),
    isControlRecord: false,
  };
  return message;
}

function toHeaders(pairs: readonly Header[]): IHeaders {
  const headers: Record<string, unknown> = {};
  for (const [name, value] of pairs) {
    if (Object.hasOwn(headers, name)) headers[name] = [headers[name], value].flat();
    else if (name !== '__proto__') headers[name] = value;
    else
      Object.defineProperty(headers, name, { value, enumerable: true, writable: true, configurable: true });
  }
  return headers as IHeaders;
}

/** The range from `first` to `last` takes in the transaction markers that follow the messages. */
export function describeBatch(
  { topic, partition }: TopicPartition,
  { first, last }: { first: number; last: number },
  batchSize: number,
  knownEnd = 0,
): IBatchProcessEvent {
  const highWatermark = Math.max(knownEnd, last + 1);
  return {
    topic,
    partition,
    highWatermark: String(highWatermark),
    offsetLag: String(highWatermark - 1 - last),
    offsetLagLow: String(highWatermark - 1 - first),
    batchSize,
    firstOffset: String(first),
    lastOffset: String(last),
  };
}

export function toBatch(records: readonly ConsumerRecord[], facts: IBatchProcessEvent): Batch {
  const { topic, partition, highWatermark } = facts;
  return {
    topic,
    partition,
    highWatermark,
    messages: records.map(toMessage),
    isEmpty() {
      return facts.batchSize === 0;
    },
    firstOffset: () => facts.firstOffset,
    lastOffset: () => facts.lastOffset,
    offsetLag: () => facts.offsetLag,
    offsetLagLow: () => facts.offsetLagLow,
  };
}
