import type { Attributes, Meter, Observable, ObservableResult } from '@opentelemetry/api';
import { onEvent } from '@x/net';
import type { Abortable, KafkaEvents, TopicPartition } from '@x/protocol';
import { timeoutSignal } from '@x/shared';
import { ofClient, ofPartition } from './conventions.ts';
import { Roster } from './roster.ts';
import type { Subscription } from './tools.ts';

/** Well within the 10 s that Prometheus gives a scrape. */
const LAG_TIMEOUT_MS = 2_000;

type Lag = TopicPartition & { readonly lag: number };
type Reading = readonly [Attributes, number];

/** What is used of a `Consumer`. A share consumer has no positions. */
interface Consumer {
  assignment(): TopicPartition[];
  position(of: TopicPartition): { done: number | undefined; highWatermark: number | undefined } | undefined;
  lag(options: Abortable): Promise<Lag[]>;
  health(): { readonly state: string; readonly bufferedBytes: number };
}

type BufferEvent = KafkaEvents['xkafka:producer:buffer'];

/** Lag and buffer use, which are read when metrics are collected. */
export function observeLevels(meter: Meter): Subscription[] {
  const producers = new Roster<object, BufferEvent>();
  const consumers = new Roster<Consumer, Attributes>();

  const noteConsumer = (event: KafkaEvents['xkafka:consumer:fetch' | 'xkafka:consumer:assignment']) => {
    if ('lag' in event.consumer) consumers.set(event.consumer as Consumer, ofClient(event));
  };
  const openConsumers = () => {
    for (const [consumer] of consumers.entries())
      if (['closed', 'failed'].includes(consumer.health().state)) consumers.delete(consumer);
    return consumers.entries();
  };
  const total = (name: string, unit: string, description: string, read: () => Reading[]) =>
    report(meter.createObservableUpDownCounter(name, { unit, description }), read, (a, b) => a + b);
  const ofProducers = (level: 'usedBytes' | 'capacityBytes' | 'waitingRecords') => () =>
    producers.entries().map(([, event]): Reading => [ofClient(event), event[level]]);

  return [
    onEvent('xkafka:producer:buffer', (event) =>
      event.capacityBytes > 0 ? producers.set(event.producer, event) : producers.delete(event.producer),
    ),
    onEvent('xkafka:consumer:assignment', noteConsumer),
    onEvent('xkafka:consumer:fetch', noteConsumer),
    total('xkafka.producer.buffer.usage', 'By', 'Memory that batches take up.', ofProducers('usedBytes')),
    total(
      'xkafka.producer.buffer.limit',
      'By',
      'Memory that batches may take up.',
      ofProducers('capacityBytes'),
    ),
    total(
      'xkafka.producer.waiting.messages',
      '{message}',
      'Records that wait for room, metadata or a serde.',
      ofProducers('waitingRecords'),
    ),
    total('xkafka.consumer.buffer.usage', 'By', 'Memory that prefetched records take up.', () =>
      openConsumers().map(([consumer, attributes]) => [attributes, consumer.health().bufferedBytes]),
    ),
    report(
      meter.createObservableGauge('xkafka.consumer.lag', {
        unit: '{offset}',
        description: 'From the first record that is not done to the end of the partition.',
      }),
      async () => {
        const readings = openConsumers().map(async ([consumer, attributes]) =>
          (await lagOf(consumer)).map((each): Reading => [{ ...attributes, ...ofPartition(each) }, each.lag]),
        );
        return (await Promise.all(readings)).flat();
      },
      Math.max,
    ),
  ];
}

/** Asks the leaders: a consumer that is stuck or paused fetches nothing, and so does not see its lag grow. */
async function lagOf(consumer: Consumer): Promise<Lag[]> {
  if (consumer.assignment().length === 0) return [];
  try {
    return await consumer.lag({ signal: timeoutSignal(LAG_TIMEOUT_MS) });
  } catch {
    return consumer.assignment().flatMap((partition) => {
      const { done, highWatermark } = consumer.position(partition) ?? {};
      if (done === undefined || highWatermark === undefined) return [];
      return { ...partition, lag: Math.max(0, highWatermark - done) };
    });
  }
}

/** Clients that share a client id share a series, so their readings are combined. */
function report(
  observable: Observable,
  read: () => Reading[] | Promise<Reading[]>,
  combine: (a: number, b: number) => number,
): Subscription {
  let previous = new Map<string, Reading>();
  const callback = async (result: ObservableResult) => {
    const series = new Map<string, Reading>();
    for (const [attributes, value] of await read()) {
      const key = JSON.stringify(attributes);
      series.set(key, [attributes, combine(series.get(key)?.[1] ?? 0, value)]);
    }
    for (const [attributes, value] of series.values()) result.observe(value, attributes);
    // An SDK may export a series' last value for ever, which would freeze the lag of a partition that has moved.
    for (const [key, [attributes]] of previous) if (!series.has(key)) result.observe(0, attributes);
    previous = series;
  };
  observable.addCallback(callback);
  return { close: () => observable.removeCallback(callback) };
}
