import type { Header } from '@x/protocol';
import type { RecordBytes, RecordHeaders } from '@x/protocol/records';
import { ignore } from '@x/shared';
import { notifyFailed, type Resolve, type SendCallback } from '../accumulator/callbacks.ts';
import { notWritten } from '../errors.ts';
import { publishSend, sendEvents } from '../events.ts';
import { ANY_PARTITION, type Topic } from '../metadata/topic.ts';
import type { AnyRecord, AnySerializers, SendResult } from '../records.ts';
import type { Sender } from '../sender/sender.ts';
import { Caller } from './caller.ts';
import { choosePartition } from './partitioners.ts';
import { markPlacement } from './place-again.ts';
import {
  checkField,
  checkHeaders,
  checkRecord,
  nameOf,
  ownField,
  ownHeaders,
  serializeField,
  serializersOf,
} from './serialize.ts';
import { WaitingRecord } from './waiting-record.ts';

type Serialized = RecordBytes | Promise<RecordBytes>;

// One executor serves every send, so that its promise costs no closure.
let captured: Resolve;
function capture(resolve: Resolve): void {
  captured = resolve;
}

/** Checks and serializes a record, chooses its partition and appends it to a batch. If it cannot go yet, it waits. */
export class RecordInput {
  readonly sender: Sender;
  /** All calls of `send` count as one caller. */
  readonly #sends = new Caller('send');

  constructor(sender: Sender) {
    this.sender = sender;
  }

  send(record: AnyRecord, serializers: AnySerializers): Promise<SendResult> {
    const promise = new Promise<SendResult>(capture);
    this.accept(record, serializers, captured, 0, this.#sends);
    return promise;
  }

  /** Resolves when there is room for more calls of `send`, and never rejects. */
  room(): Promise<void> {
    const { waiting } = this.sender;
    return waiting.hasRoom(this.#sends) ? Promise.resolve() : waiting.room(this.#sends);
  }

  /** Never throws: `callback` hears of every outcome. */
  accept(
    record: AnyRecord,
    serializers: AnySerializers,
    callback: SendCallback,
    index: number,
    caller: Caller,
  ): void {
    try {
      const topic = checkRecord(record);
      if (typeof record.topic !== 'string') serializers = serializersOf(record.topic, serializers);
      const { key = null, value } = record;
      const headers = record.headers ? checkHeaders(topic, record.headers) : undefined;
      if (serializers.key === undefined && serializers.value === undefined && !sendEvents.hasSubscribers) {
        const keyBytes = checkField(topic, 'key', key);
        const valueBytes = checkField(topic, 'value', value);
        this.#append(record, keyBytes, valueBytes, headers, callback, index, caller, serializers);
        return;
      }
      const owned = ownHeaders(headers);
      if (sendEvents.hasSubscribers)
        callback = publishSend(
          { ...this.sender.settings.source, topic, key, value, headers: owned },
          callback,
        );
      this.#serialize(record, serializers, owned, callback, index, caller);
    } catch (thrown) {
      const error = notWritten(thrown);
      notifyFailed(callback, index, error);
      this.sender.producerIds?.failTransaction?.(error);
    }
  }

  /** `repeatable` is given if serializing the value again would do as well as keeping its bytes. */
  #append(
    record: AnyRecord,
    key: RecordBytes,
    value: RecordBytes,
    headers: RecordHeaders | undefined,
    callback: SendCallback,
    index: number,
    caller: Caller,
    repeatable: AnySerializers | undefined,
  ): void {
    const { settings, metadata, accumulator, waiting } = this.sender;
    const topic = metadata.get(nameOf(record.topic));
    const { toPartition } = record;
    let partition: number | undefined;
    if (topic.canPlace(toPartition) && !waiting.blocksTopic(topic, caller)) {
      partition = toPartition ?? choosePartition(settings.placement, topic, key);
      if (!waiting.blocksPartition(topic, partition)) {
        const arrival = this.sender.wakeupForRecord();
        const timestamp = record.timestamp ?? arrival.wallTime;
        const marked = markPlacement(topic, toPartition, callback);
        if (accumulator.append(topic, partition, timestamp, key, value, headers, arrival, marked, index))
          return;
      }
    }

    // The record has to wait, with a copy of its bytes.
    const queue =
      partition === undefined || partition === ANY_PARTITION
        ? undefined
        : accumulator.queuesOf(topic).get(partition);
    const bytes = accumulator.measure(topic, key, value, headers);
    waiting.admit(caller, topic, queue, bytes);
    const copy = this.#waitingRecord(record, topic, callback, index, caller);
    copy.partition ??= partition;
    copy.key = ownField(key);
    copy.headers = headers && ownHeaders(headers);
    // An array must not pause at its records for a stalled broker, since later sends to the topic wait behind it. So
    // those records wait without their values, which the array still holds.
    caller.mayDropValues = caller.kind === 'array' && repeatable !== undefined && queue !== undefined;
    if (queue && caller.mayDropValues && waiting.isShortOfRoomFor(queue))
      copy.restoreValue = this.#restorer(copy, repeatable?.value, record.value);
    else copy.value = ownField(value);
    waiting.add(copy, queue, bytes);
  }

  #serialize(
    record: AnyRecord,
    serializers: AnySerializers,
    headers: Header[],
    callback: SendCallback,
    index: number,
    caller: Caller,
  ): void {
    const name = nameOf(record.topic);
    const key = serializeField(serializers.key, record.key ?? null, name, 'key', headers);
    // The value's serde or `admit` may throw before these promises are awaited, which would leave them unhandled.
    if (key instanceof Promise) key.catch(ignore);
    const headerCount = headers.length;
    const value = serializeField(serializers.value, record.value, name, 'value', headers);
    if (value instanceof Promise) value.catch(ignore);
    if (!(key instanceof Promise || value instanceof Promise)) {
      const checked = headers.length > 0 ? checkHeaders(name, headers) : undefined;
      // A header that the serde added may describe exactly these bytes, so the value must then be kept.
      const repeatable = headers.length === headerCount ? serializers : undefined;
      this.#append(record, key, value, checked, callback, index, caller, repeatable);
      return;
    }
    const { metadata, waiting } = this.sender;
    const topic = metadata.get(name);
    const bytes = guessSize(record.key) + guessSize(record.value);
    waiting.admit(caller, topic, undefined, bytes);
    const pending = this.#waitingRecord(record, topic, callback, index, caller);
    pending.state = 'serializing';
    caller.mayDropValues = false;
    waiting.add(pending, undefined, bytes);
    void this.#awaitSerdes(pending, key, value, headers);
  }

  async #awaitSerdes(
    record: WaitingRecord,
    key: Serialized,
    value: Serialized,
    headers: RecordHeaders,
  ): Promise<void> {
    const { sender } = this;
    try {
      const fields = await Promise.all([ownIfReady(key), ownIfReady(value)]);
      record.headers = ownHeaders(checkHeaders(record.topic.name, headers));
      sender.waiting.serialized(record, ...fields, sender.wakeupForRecord() !== record.arrival);
    } catch (error) {
      sender.waiting.fail(record, error);
    }
    sender.waiting.advanceFrom(record);
    sender.wakeup();
  }

  /** Makes the function that serializes a dropped value again. */
  #restorer(record: WaitingRecord, serializer: AnySerializers['value'], given: unknown): () => void {
    return () => {
      const { key, headers = [], topic, caller } = record;
      record.restoreValue = undefined;
      const value = serializeField(serializer, given, topic.name, 'value', ownHeaders(headers));
      if (value instanceof Promise) {
        record.state = 'serializing';
        caller.serializing++;
        void this.#awaitSerdes(record, key, value, headers);
      } else {
        this.sender.waiting.serialized(record, key, ownField(value), false);
      }
    };
  }

  #waitingRecord(record: AnyRecord, topic: Topic, callback: SendCallback, index: number, caller: Caller) {
    const arrival = this.sender.wakeupForRecord();
    const { toPartition, timestamp = arrival.wallTime } = record;
    return new WaitingRecord(topic, toPartition, timestamp, callback, index, caller, arrival);
  }
}

/** The size of a key or value that its serde is still working on, where that can be told. */
function guessSize(given: unknown): number {
  if (typeof given === 'string') return given.length;
  return ArrayBuffer.isView(given) ? given.byteLength : 0;
}

function ownIfReady(field: Serialized): Serialized {
  return field instanceof Promise ? field : ownField(field);
}
