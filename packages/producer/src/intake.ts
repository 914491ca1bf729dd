import { ignore } from '@x/net/internal';
import type { Header, KafkaError } from '@x/protocol';
import type { FromProducer, RecordHeaders } from '@x/protocol/internal';
import type { Accumulator } from './accumulator.ts';
import type { Backlog, WaitingRecord } from './backlog.ts';
import type { Arrival } from './batch.ts';
import { notWritten } from './errors.ts';
import { publishSend, sendEvents } from './events.ts';
import { type Receipt, refuse } from './receipts.ts';
import type { ProducerRecord, Serializers } from './records.ts';
import {
  checkField,
  checkHeaders,
  checkRecord,
  type Field,
  ownField,
  ownHeaders,
  serializeField,
} from './serialize.ts';
import type { TopicDirectory } from './topic-directory.ts';

export type AnyRecord = ProducerRecord<unknown, unknown>;
export type AnySerializers = Serializers<unknown, unknown>;

/** The clocks are read once for all the records of one turn of the event loop. */
export interface Tick extends Arrival {
  readonly wallTime: number;
}

export interface IntakeHost {
  readonly source: FromProducer;
  /** This turn's times. Asking makes sure that a drain follows. */
  tick(): Tick;
  wake(): void;
  failed(error: KafkaError): void;
}

/** Checks and serializes a record, and puts it in a batch or, failing that, in the backlog. */
export class Intake {
  readonly #directory: TopicDirectory;
  readonly #accumulator: Accumulator;
  readonly #backlog: Backlog;
  readonly #host: IntakeHost;

  constructor(directory: TopicDirectory, accumulator: Accumulator, backlog: Backlog, host: IntakeHost) {
    this.#directory = directory;
    this.#accumulator = accumulator;
    this.#backlog = backlog;
    this.#host = host;
  }

  /** Never throws: `receipt` hears of every outcome. */
  accept(record: AnyRecord, serializers: AnySerializers, receipt: Receipt, ticket: number): void {
    try {
      checkRecord(record);
      const { topic, key = null, value } = record;
      const headers = record.headers ? checkHeaders(topic, record.headers) : undefined;
      if (serializers.key === undefined && serializers.value === undefined && !sendEvents.hasSubscribers) {
        this.#store(
          record,
          checkField(topic, 'key', key),
          checkField(topic, 'value', value),
          headers,
          receipt,
          ticket,
        );
        return;
      }
      const owned = ownHeaders(headers);
      if (sendEvents.hasSubscribers)
        receipt = publishSend({ ...this.#host.source, topic, key, value, headers: owned }, receipt);
      this.#serialize(record, serializers, owned, receipt, ticket);
    } catch (thrown) {
      const error = notWritten(thrown);
      refuse(receipt, ticket, error);
      this.#host.failed(error);
    }
  }

  #serialize(
    record: AnyRecord,
    serializers: AnySerializers,
    headers: Header[],
    receipt: Receipt,
    ticket: number,
  ): void {
    const { topic } = record;
    const key = serializeField(serializers.key, record.key ?? null, topic, 'key', headers);
    // The value's serde, or a full backlog, may throw before anybody waits for these.
    if (key instanceof Promise) key.catch(ignore);
    const value = serializeField(serializers.value, record.value, topic, 'value', headers);
    if (value instanceof Promise) value.catch(ignore);
    if (key instanceof Promise || value instanceof Promise) {
      const waiting = this.#wait(record, null, null, headers, receipt, ticket, 'serializing');
      void this.#awaitFields(waiting, key, value, headers);
    } else {
      this.#store(
        record,
        key,
        value,
        headers.length > 0 ? checkHeaders(topic, headers) : undefined,
        receipt,
        ticket,
      );
    }
  }

  async #awaitFields(
    record: WaitingRecord,
    key: Field | Promise<Field>,
    value: Field | Promise<Field>,
    headers: Header[],
  ): Promise<void> {
    try {
      const fields = await Promise.all([ownIfReady(key), ownIfReady(value)]);
      record.headers = ownHeaders(checkHeaders(record.topic.name, headers));
      this.#backlog.serialized(record, ...fields);
    } catch (error) {
      this.#backlog.fail(record, error);
    }
    this.#host.wake();
  }

  #store(
    record: AnyRecord,
    key: Field,
    value: Field,
    headers: RecordHeaders | undefined,
    receipt: Receipt,
    ticket: number,
  ): void {
    const topic = this.#directory.get(record.topic);
    const { toPartition } = record;
    if (topic.canPlace(toPartition) && !this.#backlog.blocks(topic)) {
      const tick = this.#host.tick();
      const timestamp = record.timestamp ?? tick.wallTime;
      if (this.#accumulator.append(topic, toPartition, timestamp, key, value, headers, tick, receipt, ticket))
        return;
    }
    this.#wait(record, key, value, headers, receipt, ticket, 'serialized');
  }

  #wait(
    record: AnyRecord,
    key: Field,
    value: Field,
    headers: RecordHeaders | undefined,
    receipt: Receipt,
    ticket: number,
    state: WaitingRecord['state'],
  ): WaitingRecord {
    const topic = this.#directory.get(record.topic);
    const arrival = this.#host.tick();
    const bytes = this.#backlog.admit(this.#accumulator.measure(topic, key, value, headers));
    const waiting: WaitingRecord = {
      topic,
      toPartition: record.toPartition,
      timestamp: record.timestamp ?? arrival.wallTime,
      key: ownField(key),
      value: ownField(value),
      headers: headers && ownHeaders(headers),
      receipt,
      ticket,
      arrival,
      state,
      bytes,
    };
    this.#backlog.add(waiting);
    return waiting;
  }
}

function ownIfReady(field: Field | Promise<Field>): Field | Promise<Field> {
  return field instanceof Promise ? field : ownField(field);
}
