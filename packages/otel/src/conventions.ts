// The names of OpenTelemetry's semantic conventions for messaging and Kafka, version 1.44.

import { isUtf8 } from 'node:buffer';
import { isUint8Array } from 'node:util/types';
import type { Attributes } from '@opentelemetry/api';
import { KafkaError, type TopicPartition } from '@x/protocol';
import { isError } from '@x/shared';

export const OPERATION_NAME = 'messaging.operation.name';
export const TOPIC = 'messaging.destination.name';
export const OFFSET = 'messaging.kafka.offset';
export const MESSAGE_COUNT = 'messaging.batch.message_count';
export const ATTEMPT = 'xkafka.attempt';

/** For a histogram of durations. */
export const IN_SECONDS = {
  unit: 's',
  advice: {
    explicitBucketBoundaries: [0.005, 0.01, 0.025, 0.05, 0.075, 0.1, 0.25, 0.5, 0.75, 1, 2.5, 5, 7.5, 10],
  },
};

const OPERATION_TYPES = {
  send: 'send',
  poll: 'receive',
  process: 'process',
  commit: 'settle',
  acknowledge: 'settle',
  transaction: undefined,
} as const;

/** Metrics would count an attribute that is undefined as a value of its own. */
const optional = (name: string, value: string | boolean | undefined): Attributes =>
  value === undefined ? {} : { [name]: value };

export function ofOperation(name: keyof typeof OPERATION_TYPES, groupId?: string): Attributes {
  return {
    'messaging.system': 'kafka',
    [OPERATION_NAME]: name,
    ...optional('messaging.operation.type', OPERATION_TYPES[name]),
    ...ofGroup(groupId),
  };
}

export function ofClient(source: { clientId: string; groupId?: string | undefined }): Attributes {
  return { 'messaging.client.id': source.clientId, ...ofGroup(source.groupId) };
}

function ofGroup(groupId: string | undefined): Attributes {
  return optional('messaging.consumer.group.name', groupId);
}

export function ofPartition({ topic, partition }: TopicPartition): Attributes {
  return { [TOPIC]: topic, 'messaging.destination.partition.id': String(partition) };
}

/** The topic and the partition, as far as all of them agree. */
export function ofPartitions(all: readonly TopicPartition[]): Attributes {
  const [first] = all;
  if (!first || all.some(({ topic }) => topic !== first.topic)) return {};
  return all.every(({ partition }) => partition === first.partition)
    ? ofPartition(first)
    : { [TOPIC]: first.topic };
}

export function ofContent(
  { key, value }: { key: unknown; value: unknown },
  captureKeys: boolean,
): Attributes {
  return {
    ...optional('messaging.kafka.message.key', captureKeys ? textOf(key) : undefined),
    ...optional('messaging.kafka.message.tombstone', value === null || undefined),
  };
}

/** A key that has no one string form is left out. */
function textOf(key: unknown): string | undefined {
  if (typeof key === 'string' || typeof key === 'number' || typeof key === 'bigint') return String(key);
  return isUint8Array(key) && isUtf8(key) ? Buffer.from(key).toString() : undefined;
}

export function ofFailure({ outcome, phase }: { outcome: string; phase: string }): Attributes {
  return { 'xkafka.failure.outcome': outcome, 'xkafka.failure.phase': phase };
}

export function ofBroker({ host, port }: { host: string; port: number }): Attributes {
  return { 'server.address': host, 'server.port': port };
}

export function ofError(error: unknown): Attributes {
  if (error === undefined) return {};
  if (error instanceof KafkaError) return { 'error.type': error.code };
  if (!isError(error)) return { 'error.type': '_OTHER' };
  // A subclass seldom sets its `name`, and a DOMException has nothing else.
  return { 'error.type': error.name === 'Error' ? error.constructor.name || error.name : error.name };
}
