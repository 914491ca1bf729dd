import { Deque } from '@x/net/internal';
import { KafkaError } from '@x/protocol';
import type { RecordHeaders } from '@x/protocol/internal';
import type { Accumulator } from './accumulator.ts';
import type { Arrival } from './batch.ts';
import { deliveryTimedOut, notWritten } from './errors.ts';
import type { Ledger } from './ledger.ts';
import { type Receipt, refuse } from './receipts.ts';
import type { Field } from './serialize.ts';
import type { Topic } from './topic.ts';

/** Roughly the heap that a waiting record and its promise take besides their bytes. */
const OVERHEAD_BYTES = 200;
/** Senders that pace themselves stop here. It keeps an asynchronous serde busy, and copying rare. */
const PACED_RECORDS = 1024;

/** A record that owns its bytes. */
export interface WaitingRecord {
  readonly topic: Topic;
  readonly toPartition: number | undefined;
  readonly timestamp: number;
  key: Field;
  value: Field;
  headers: RecordHeaders | undefined;
  readonly receipt: Receipt;
  readonly ticket: number;
  readonly arrival: Arrival;
  state: 'serializing' | 'serialized' | 'gone';
  bytes: number;
}

export interface BacklogListener {
  /** A record waits to learn of this partition. */
  lookUp(topic: Topic, partition: number): void;
  failed(error: KafkaError): void;
}

/**
 * Records that cannot enter a batch yet. They wait first in their topic's line, for a serde or metadata, so that
 * a missing topic holds up no other; and then in one line for room, so that no topic starves.
 */
export class Backlog {
  count = 0;
  #bytes = 0;
  readonly #byTopic = new Map<Topic, Deque<WaitingRecord>>();
  readonly #forRoom = new Deque<WaitingRecord>();
  readonly #accumulator: Accumulator;
  readonly #ledger: Ledger;
  readonly #listener: BacklogListener;
  /** Shared by a flood of refusals, since making an error costs far more than a send. */
  #full: KafkaError | undefined;

  constructor(accumulator: Accumulator, ledger: Ledger, listener: BacklogListener) {
    this.#accumulator = accumulator;
    this.#ledger = ledger;
    this.#listener = listener;
  }

  /** Whether records wait for memory. */
  get starved(): boolean {
    return !this.#forRoom.isEmpty();
  }

  /** Whether a sender that paces itself may go on. */
  get hasRoom(): boolean {
    if (this.count === 0) return true;
    return !this.starved && this.count < PACED_RECORDS && this.#bytes < this.#accumulator.pool.capacity / 2;
  }

  /** Whether a new record for `topic` would overtake one that waits. */
  blocks(topic: Topic): boolean {
    return this.count > 0 && (this.starved || this.#byTopic.has(topic));
  }

  /** Throws `BUFFER_FULL` unless a record of that size may wait, and returns what it will be charged. */
  admit(recordBytes: number): number {
    const { used, capacity } = this.#accumulator.pool;
    const bytes = recordBytes + OVERHEAD_BYTES;
    if (this.count === 0 || Math.min(used, capacity) + this.#bytes + bytes <= 2 * capacity) return bytes;
    this.#full ??= new KafkaError(
      'BUFFER_FULL',
      `Records are being sent faster than the cluster takes them: bufferBytes (${capacity}) is used up, and as ` +
        'much again is waiting. Await producer.ready() between sends, or use sendMany(), which paces itself.',
      { retriable: true, outcome: 'not-written' },
    );
    throw this.#full;
  }

  add(record: WaitingRecord): void {
    this.count++;
    this.#bytes += record.bytes;
    this.#ledger.enter(record.arrival.cohort);
    const line = this.#byTopic.get(record.topic);
    if (line) line.push(record);
    else if (isPlaceable(record)) this.#forRoom.push(record);
    else this.#byTopic.set(record.topic, new Deque([record]));
  }

  /** The record's serdes have finished. */
  serialized(record: WaitingRecord, key: Field, value: Field): void {
    if (record.state === 'gone') return;
    const bytes = this.#accumulator.measure(record.topic, key, value, record.headers) + OVERHEAD_BYTES;
    this.#bytes += bytes - record.bytes;
    Object.assign(record, { key, value, bytes, state: 'serialized' } satisfies Partial<WaitingRecord>);
  }

  /** Moves into batches all that can go. */
  advance(): void {
    this.#full = undefined;
    for (const [topic, line] of this.#byTopic) {
      let head = line.peekFront();
      for (; head && (head.state === 'gone' || isPlaceable(head)); head = line.peekFront()) {
        this.#forRoom.push(head);
        line.shift();
      }
      if (!head) this.#byTopic.delete(topic);
      else if (!topic.canPlace(head.toPartition)) this.#listener.lookUp(topic, head.toPartition ?? 0);
    }
    for (let head = this.#forRoom.peekFront(); head && this.#place(head); head = this.#forRoom.peekFront())
      this.#forRoom.shift();
  }

  /** False if the record must wait on. */
  #place(record: WaitingRecord): boolean {
    if (record.state === 'gone') return true;
    const { topic, toPartition, timestamp, key, value, headers, arrival, receipt, ticket } = record;
    const accumulator = this.#accumulator;
    try {
      if (!accumulator.append(topic, toPartition, timestamp, key, value, headers, arrival, receipt, ticket))
        return false;
      this.#remove(record);
    } catch (error) {
      this.fail(record, error);
    }
    return true;
  }

  fail(record: WaitingRecord, cause: unknown): void {
    if (record.state === 'gone') return;
    const error = notWritten(cause, record.topic.name);
    refuse(record.receipt, record.ticket, error);
    this.#remove(record);
    this.#listener.failed(error);
  }

  /** Fails the records that wait for one of the topic's partitions from `count` up. */
  failMissing(topic: Topic, count: number, cause: KafkaError): void {
    const error = notWritten(cause, topic.name);
    for (const record of this.#byTopic.get(topic)?.toArray() ?? [])
      if ((record.toPartition ?? 0) >= count) this.fail(record, error);
  }

  failAll(cause: KafkaError): void {
    if (this.count === 0) return;
    const error = notWritten(cause);
    for (const line of this.#lines()) for (const record of line.toArray()) this.fail(record, error);
  }

  expire(now: number, timeoutMs: number): void {
    for (const line of this.#lines()) {
      const errors = new Map<Topic, KafkaError>();
      for (let i = 0, record = line.get(0); record; record = line.get(++i)) {
        if (now - record.arrival.sentAt < timeoutMs) break;
        const error = errors.get(record.topic) ?? expiryOf(record, timeoutMs);
        errors.set(record.topic, error);
        this.fail(record, error);
      }
    }
  }

  #lines(): Deque<WaitingRecord>[] {
    return [this.#forRoom, ...this.#byTopic.values()];
  }

  /** Its place in line is cleared when it comes to the front. */
  #remove(record: WaitingRecord): void {
    record.state = 'gone';
    this.count--;
    this.#bytes -= record.bytes;
    this.#ledger.leave(record.arrival.cohort);
  }
}

function isPlaceable(record: WaitingRecord): boolean {
  return record.state === 'serialized' && record.topic.canPlace(record.toPartition);
}

function expiryOf(record: WaitingRecord, timeoutMs: number): KafkaError {
  const { name, lastError } = record.topic;
  let reason = lastError ?? "They were waiting for the topic's metadata.";
  if (record.state === 'serializing') reason = 'They were waiting for a serde.';
  else if (isPlaceable(record)) reason = 'They were waiting for room in the buffer.';
  return notWritten(deliveryTimedOut(`topic "${name}"`, timeoutMs, reason), name);
}
