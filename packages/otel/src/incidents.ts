import type { Meter } from '@opentelemetry/api';
import { onEvent } from '@x/net';
import {
  IN_SECONDS,
  ofBroker,
  ofClient,
  ofError,
  ofFailure,
  ofPartition,
  ofPartitions,
} from './conventions.ts';
import type { Subscription } from './tools.ts';

/** Metrics for what holds a client up. The conventions have no names for these. */
export function countIncidents(meter: Meter): Subscription[] {
  const counter = (name: string, unit: string, description: string) =>
    meter.createCounter(name, { unit, description });
  const timer = (name: string, description: string) =>
    meter.createHistogram(name, { ...IN_SECONDS, description });

  const sendRetries = counter('xkafka.producer.retries', '{retry}', 'Batches that failed and went again.');
  const readRetries = counter(
    'xkafka.consumer.retries',
    '{retry}',
    'Requests that failed and were repeated.',
  );
  const resets = counter(
    'xkafka.consumer.resets',
    '{reset}',
    'Positions that were gone, so that reading moved.',
  );
  const undecodable = counter(
    'xkafka.consumer.undecodable.messages',
    '{message}',
    'Attempts to deliver a record that a serde failed on.',
  );
  const retried = counter(
    'xkafka.consumer.retried.messages',
    '{message}',
    'Records that were retried in place.',
  );
  const failed = counter(
    'xkafka.consumer.failed.messages',
    '{message}',
    'Records that failed with no retry left in place.',
  );
  const waits = timer(
    'xkafka.consumer.wait.duration',
    'Delays before a retry, or for a serde or the rate limit.',
  );
  const lost = counter(
    'xkafka.group.lost_partitions',
    '{partition}',
    'Partitions lost without a last commit.',
  );
  const rebalances = timer(
    'xkafka.group.rebalance.duration',
    'How long a member took to get its assignment.',
  );
  const throttles = timer('xkafka.client.throttle.duration', 'Pauses that brokers imposed for a quota.');

  return [
    onEvent('xkafka:producer:retry', (event) =>
      sendRetries.add(1, { ...ofClient(event), ...ofPartition(event), ...ofError(event.error) }),
    ),
    onEvent('xkafka:consumer:retry', (event) =>
      readRetries.add(1, { ...ofClient(event), ...ofPartitions(event.partitions), ...ofError(event.error) }),
    ),
    onEvent('xkafka:consumer:undecodable', (event) =>
      undecodable.add(1, { ...ofClient(event), ...ofPartition(event.record) }),
    ),
    onEvent('xkafka:consumer:wait', (event) => {
      const { reason, records, delayMs, error } = event;
      const attributes = { ...ofClient(event), ...ofPartitions(records) };
      waits.record(delayMs / 1000, { ...attributes, 'xkafka.wait.reason': reason });
      if (reason === 'retry') retried.add(records.length, { ...attributes, ...ofError(error) });
    }),
    onEvent('xkafka:consumer:failure', (event) =>
      failed.add(1, {
        ...ofClient(event),
        ...ofPartition(event.record),
        ...ofFailure(event),
        ...ofError(event.error),
      }),
    ),
    onEvent('xkafka:consumer:gap', (event) =>
      resets.add(1, { ...ofClient(event), ...ofPartition(event), 'xkafka.reset.reason': event.reason }),
    ),
    onEvent('xkafka:consumer:truncation', (event) =>
      resets.add(1, { ...ofClient(event), ...ofPartition(event), 'xkafka.reset.reason': 'truncation' }),
    ),
    onEvent('xkafka:group:rebalance', (event) => {
      if (event.type === 'assigned') rebalances.record(event.durationMs / 1000, ofClient(event));
      if (event.type === 'lost') lost.add(event.partitions.length, ofClient(event));
    }),
    onEvent('xkafka:net:throttle', (event) =>
      throttles.record(event.throttleTimeMs / 1000, {
        ...ofClient(event),
        ...ofBroker(event.broker),
        'xkafka.api': event.api,
      }),
    ),
  ];
}
