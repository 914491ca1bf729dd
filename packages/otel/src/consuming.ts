import {
  type Attributes,
  type Context,
  type Counter,
  context,
  type Link,
  ROOT_CONTEXT,
  SpanKind,
  trace,
} from '@opentelemetry/api';
import { onEvent } from '@x/net';
import {
  type ConsumerRecord,
  KafkaError,
  type KafkaEvents,
  messageOf,
  type TopicPartition,
} from '@x/protocol';
import { groupBy, partitionName } from '@x/shared';
import {
  ATTEMPT,
  MESSAGE_COUNT,
  OFFSET,
  ofClient,
  ofContent,
  ofError,
  ofFailure,
  ofOperation,
  ofPartition,
  ofPartitions,
} from './conventions.ts';
import { creatorOf, getter, spanIn } from './headers.ts';
import { MOST_LINKS, NO_REASON, type Operation } from './operations.ts';
import type { Subscription, Tools } from './tools.ts';

type AnyRecord = ConsumerRecord<unknown, unknown>;
type Source = Pick<KafkaEvents['xkafka:consumer:deliver'], 'clientId' | 'groupId'>;

const MARKS = { skipped: 'skip', 'retry-topic': 'postpone', 'dead-letter': 'dead-letter' };

/** Spans for receiving, processing and settling, for consumers and share consumers alike. */
export class Consuming {
  readonly #tools: Tools;
  readonly #consumed: Counter;
  /** Who delivered a record, for when `process` is called with it. */
  readonly #sources = new WeakMap<AnyRecord, Source>();

  constructor(tools: Tools) {
    this.#tools = tools;
    this.#consumed = tools.meter.createCounter('messaging.client.consumed.messages', {
      unit: '{message}',
      description: 'Records that were delivered to the application.',
    });
  }

  observe(): Subscription[] {
    return [
      onEvent('xkafka:consumer:handle', (event) => this.#onHandle(event)),
      onEvent('xkafka:consumer:batch', (event) => this.#onBatch(event)),
      onEvent('xkafka:consumer:wait', (event) => this.#onWait(event)),
      onEvent('xkafka:consumer:failure', (event) => this.#onFailure(event)),
      onEvent('xkafka:consumer:deliver', (event) => this.#onDeliver(event)),
      onEvent('xkafka:consumer:undecodable', (event) => this.#onUndecodable(event)),
      onEvent('xkafka:consumer:commit', (event) => this.#onSettle('commit', event, event.offsets, {})),
      onEvent('xkafka:consumer:acknowledge', (event) =>
        this.#onSettle('acknowledge', event, event.verdicts, { [MESSAGE_COUNT]: event.verdicts.length }),
      ),
    ];
  }

  async process<T>(record: AnyRecord, work: () => T | PromiseLike<T>): Promise<T> {
    const operation = this.#startProcess(record, this.#sources.get(record), context.active());
    try {
      const result = await context.with(operation.context, work);
      operation.end(undefined);
      return result;
    } catch (error) {
      operation.end(error ?? NO_REASON);
      throw error;
    }
  }

  #onHandle(event: KafkaEvents['xkafka:consumer:handle']): void {
    const { record, groupId, attempt } = event;
    if (attempt === 1) this.#consumed.add(1, { ...ofOperation('process', groupId), ...ofPartition(record) });
    // A span around `run` lasts as long as the program, and would put every record in one trace.
    const operation = this.#startProcess(record, event, ROOT_CONTEXT);
    follow(event, operation);
  }

  /** The records of a batch have many makers, so its span has links and no parent. */
  #onBatch(event: KafkaEvents['xkafka:consumer:batch']): void {
    const { records, groupId, attempt } = event;
    const attributes = { ...ofOperation('process', groupId), ...ofPartitions(records) };
    if (attempt === 1) this.#consumed.add(records.length, attributes);
    const operation = this.#tools.operations.start({
      kind: SpanKind.CONSUMER,
      parent: ROOT_CONTEXT,
      attributes,
      details: { ...ofClient(event), [MESSAGE_COUNT]: records.length },
      links: this.#linksTo(records),
    });
    follow(event, operation);
  }

  /** The rate limit holds back no record in particular, so it shows in a metric alone. */
  #onWait(event: KafkaEvents['xkafka:consumer:wait']): void {
    const { records, reason, delayMs, attempt, error } = event;
    const details = { 'xkafka.wait.reason': reason, 'xkafka.wait.delay_ms': delayMs, [ATTEMPT]: attempt };
    if (records.length > 0) this.#mark('wait', event, records, details, error);
  }

  #onFailure(event: KafkaEvents['xkafka:consumer:failure']): void {
    const { record, outcome, destination, attempts, error } = event;
    const details = { ...ofFailure(event), 'xkafka.failure.destination': destination, [ATTEMPT]: attempts };
    if (outcome !== 'stopped') this.#mark(MARKS[outcome], event, [record], details, error);
  }

  /** A span of no length that says what has become of records. That of a single record lies in the record's trace. */
  #mark(
    name: string,
    source: Source,
    records: readonly AnyRecord[],
    details: Attributes,
    error: unknown,
  ): void {
    const { operations, propagator } = this.#tools;
    const only = records.length === 1 ? records[0] : undefined;
    operations.mark(name, {
      kind: SpanKind.INTERNAL,
      parent: only ? propagator.extract(ROOT_CONTEXT, only.headers, getter) : ROOT_CONTEXT,
      attributes: { 'messaging.system': 'kafka', ...ofPartitions(records), ...ofError(error) },
      details: {
        ...ofClient(source),
        ...details,
        ...(only ? { [OFFSET]: only.offset } : { [MESSAGE_COUNT]: records.length }),
      },
      links: this.#linksTo(records),
    });
  }

  /** No handler runs for such a record, so its `process` span fails as it starts. */
  #onUndecodable(event: KafkaEvents['xkafka:consumer:undecodable']): void {
    const failure = new KafkaError('DESERIALIZATION_FAILED', messageOf(event.error));
    this.#startProcess(event.record, event, ROOT_CONTEXT).end(failure);
  }

  /** The record's maker is always linked, and is also the parent unless another span is active. */
  #startProcess(record: AnyRecord, source: Source | undefined, ambient: Context): Operation {
    const { operations, propagator, captureKeys } = this.#tools;
    const extracted = propagator.extract(trace.deleteSpan(ambient), record.headers, getter);
    const creator = spanIn(extracted);
    const active = spanIn(ambient) && trace.getSpan(ambient);
    return operations.start({
      kind: SpanKind.CONSUMER,
      parent: active ? trace.setSpan(extracted, active) : extracted,
      attributes: { ...ofOperation('process', source?.groupId), ...ofPartition(record) },
      details: {
        ...(source && ofClient(source)),
        ...ofContent(record, captureKeys),
        [OFFSET]: record.offset,
      },
      links: creator ? [{ context: creator }] : [],
    });
  }

  #onDeliver(event: KafkaEvents['xkafka:consumer:deliver']): void {
    const { clientId, groupId, via, records } = event;
    const source = { clientId, groupId };
    const poll = ofOperation('poll', groupId);
    for (const record of records) this.#sources.set(record, source);
    for (const alike of groupBy(records, partitionName).values())
      this.#consumed.add(alike.length, { ...poll, ...ofPartitions(alike) });
    const only = via === 'iterator' && records[0];
    const content = only
      ? { ...ofContent(only, this.#tools.captureKeys), [OFFSET]: only.offset }
      : { [MESSAGE_COUNT]: records.length };
    this.#tools.operations
      .start({
        kind: SpanKind.CLIENT,
        parent: context.active(),
        attributes: { ...poll, ...ofPartitions(records) },
        details: { ...ofClient(source), ...content },
        links: this.#linksTo(records),
        elapsedMs: event.durationMs,
      })
      .end(undefined);
  }

  #linksTo(records: readonly AnyRecord[]): Link[] {
    const links: Link[] = [];
    for (const record of records) {
      const creator = creatorOf(record.headers, this.#tools.propagator);
      if (creator)
        links.push({ context: creator, attributes: { ...ofPartition(record), [OFFSET]: record.offset } });
      if (links.length === MOST_LINKS) break;
    }
    return links;
  }

  /** Calls are merged into requests, so a request belongs to no one trace. */
  #onSettle(
    name: 'commit' | 'acknowledge',
    event: Source & { durationMs: number; error: Error | undefined },
    partitions: readonly TopicPartition[],
    details: Attributes,
  ): void {
    this.#tools.operations
      .start({
        kind: SpanKind.CLIENT,
        parent: ROOT_CONTEXT,
        attributes: { ...ofOperation(name, event.groupId), ...ofPartitions(partitions) },
        details: { ...ofClient(event), ...details },
        elapsedMs: event.durationMs,
      })
      .end(event.error);
  }
}

/** Makes the operation the active one of a handler, and ends it with the handler. */
function follow(
  event: KafkaEvents['xkafka:consumer:handle' | 'xkafka:consumer:batch'],
  operation: Operation,
): void {
  const details = event.attempt > 1 ? { [ATTEMPT]: event.attempt } : {};
  event.within((start) => context.with(operation.context, start));
  event.onSettled((error) => operation.end(error, { attributes: {}, details }));
}
