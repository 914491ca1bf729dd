import { isUint8Array } from 'node:util/types';
import { type Header, KafkaError, messageOf, type TopicPartition } from '@x/protocol';
import { brokerError, ErrorCode, Produce } from '@x/protocol/messages';
import { BATCH_HEADER_BYTES, buildBatch, type RecordBatch, recordSize } from '@x/protocol/records';
import { groupBy, invalidOption, isPromiseLike, murmur2 } from '@x/shared';
import type { PartitionState, Topic } from '../cluster/controller.ts';
import type { ClusterState } from '../cluster/state.ts';
import { isInternal, planTopic } from '../cluster/topic-rules.ts';
import { validateBatch } from '../log/validation.ts';
import { Refusal } from '../refusal.ts';
import { whenReplicated } from '../replication/purgatory.ts';
import type { Replica } from '../replication/replica.ts';
import { leaderOf, type TopicWithSerdes } from './topics.ts';

/** Kafka's `batch.size`. */
const BATCH_BYTES = 16_384;

type Bytes = string | Uint8Array;

/** A record as a producer takes it, without its topic. */
export interface BrokerRecord<Key = Bytes, Value = Bytes> {
  /** Records with equal keys go to the partition that a producer would choose. Default: null. */
  readonly key?: Key | null | undefined;
  /** Null is a tombstone. */
  readonly value: Value | null;
  readonly headers?:
    | readonly (readonly [name: string, value: Bytes | null])[]
    | { readonly [name: string]: Bytes | null | undefined }
    | undefined;
  /** Milliseconds since the Unix epoch. Default: now. */
  readonly timestamp?: number | undefined;
  /** Default: by the key. Records without a key go to the partitions in turn. */
  readonly toPartition?: number | undefined;
}

/** Where a record was written. */
export interface WrittenRecord extends TopicPartition {
  readonly offset: number;
}

interface Serialized {
  readonly index: number;
  readonly key: Bytes | null;
  readonly value: Bytes | null;
  readonly headers: Header[];
  readonly timestamp: number;
  readonly toPartition: number | undefined;
}

const isField = (field: unknown): field is Bytes | null =>
  field === null || typeof field === 'string' || isUint8Array(field);

const invalid = (index: number, problem: string) =>
  new KafkaError('INVALID_RECORD', `write: record ${index} ${problem}`);

function headersOf({ headers = [] }: BrokerRecord<unknown, unknown>, index: number): Header[] {
  const isPlain = typeof headers === 'object' && headers !== null && !(Symbol.iterator in headers);
  const list = isPlain ? Object.entries(headers).filter(([, value]) => value !== undefined) : headers;
  const isHeader = (header: unknown) =>
    Array.isArray(header) && typeof header[0] === 'string' && isField(header[1]);
  if (!Array.isArray(list) || !list.every(isHeader)) {
    throw invalid(index, 'needs `headers` that are an object or [name, value] pairs, of strings or bytes.');
  }
  return list.map(([name, value]) => [name, value === null ? null : Buffer.from(value as Bytes)]);
}

function checkRecord(record: BrokerRecord<unknown, unknown>, index: number): void {
  if (record?.value === undefined) {
    throw invalid(index, 'must be an object with a `value`. For a tombstone, pass null.');
  }
  if (record.timestamp !== undefined && !Number.isSafeInteger(record.timestamp)) {
    throw invalid(index, 'has a `timestamp` that is not a whole number of ms since the Unix epoch.');
  }
  if (typeof (record.toPartition ?? 0) !== 'number') {
    throw invalid(index, `has a \`toPartition\` of type ${typeof record.toPartition}. Pass a number.`);
  }
  // A consumed record has a `partition` too, which says where it came from, and an `offset`.
  if ('partition' in record && !('offset' in record) && record.toPartition === undefined) {
    throw invalid(index, 'has a `partition`. To choose one, pass `toPartition`.');
  }
}

/** Serves `broker.write`. */
export class Writer {
  readonly #cluster: ClusterState;
  /** How many records without a key each topic has had. */
  readonly #unkeyed = new WeakMap<Topic, number>();
  /** By topic: resolves when the latest call, which is waiting for a serde, has reached the log or failed. */
  readonly #lastCalls = new Map<string, Promise<void>>();

  constructor(cluster: ClusterState) {
    this.#cluster = cluster;
  }

  /** Whether a call has records for this topic that have not reached the log yet. */
  isWriting(topic: string): boolean {
    return this.#lastCalls.has(topic);
  }

  /** Calls for one topic reach the log in the order in which they were made, awaited or not. */
  async write(target: TopicWithSerdes, records: readonly BrokerRecord<unknown, unknown>[]) {
    if (!Array.isArray(records)) throw invalidOption('write', 'give the records as an array.');
    const { name } = target;
    const given = [...records];
    const earlier = this.#lastCalls.get(name);
    let release = () => {};
    const call = new Promise<void>((resolve) => {
      release = resolve;
    });
    const endTurn = () => {
      if (this.#lastCalls.get(name) === call) this.#lastCalls.delete(name);
      release();
    };
    this.#lastCalls.set(name, call);
    try {
      if (earlier) await earlier;
      return await this.#write(target, given, endTurn);
    } finally {
      endTurn();
    }
  }

  /** Awaits only the serdes that are async, so that other records are in the log when the call returns. */
  async #write(
    target: TopicWithSerdes,
    records: readonly BrokerRecord<unknown, unknown>[],
    endTurn: () => void,
  ) {
    const serialized: Serialized[] = [];
    for (const [index, record] of records.entries()) {
      checkRecord(record, index);
      const { timestamp = this.#cluster.clock.wallTime(), toPartition } = record;
      const headers = headersOf(record, index);
      const fields = { key: record.key ?? null, value: record.value };
      for (const field of ['key', 'value'] as const) {
        const serde = target[field];
        if (fields[field] === null || !serde?.serialize) continue;
        try {
          const bytes = serde.serialize(fields[field], { topic: target.name, field, headers });
          fields[field] = isPromiseLike(bytes) ? await bytes : bytes;
        } catch (cause) {
          const message = `write: serializing the ${field} of record ${index} failed: ${messageOf(cause)}`;
          throw new KafkaError('SERIALIZATION_FAILED', message, { cause, topic: target.name });
        }
      }
      const { key, value } = fields;
      if (!isField(key) || !isField(value)) {
        throw invalid(index, 'needs strings or bytes as its key and value, or a topic with serdes.');
      }
      serialized.push({ index, key, value, headers, timestamp, toPartition });
    }
    const written = this.#append(this.#topic(target.name), serialized);
    endTurn();
    return written;
  }

  #topic(name: string): Topic {
    const { controller } = this.#cluster;
    const existing = isInternal(name) ? undefined : controller.topic(name);
    if (existing) return existing;
    const plan = planTopic(controller, { name });
    if (plan instanceof Refusal) throw invalidOption('write', `topic "${name}": ${plan.errorMessage}`);
    return controller.createTopic(name, plan.assignment, plan.configs);
  }

  async #append(topic: Topic, records: readonly Serialized[]): Promise<WrittenRecord[]> {
    // All batches are checked before any is appended, so that a bad record leaves nothing written.
    const parts = [...groupBy(records, (record) => this.#place(topic, record))].map(([state, placed]) => {
      const replica = leaderOf(this.#cluster, topic, state);
      if (!replica) throw failure(topic, state, new Refusal(ErrorCode.LEADER_NOT_AVAILABLE));
      if (replica.underMinIsr) throw failure(topic, state, new Refusal(ErrorCode.NOT_ENOUGH_REPLICAS));
      return { replica, placed, batches: this.#batches(replica, placed) };
    });
    const written = new Array<WrittenRecord>(records.length);
    const replicating = parts.map(({ replica, placed, batches }) => {
      let offset = replica.log.endOffset;
      for (const { index } of placed) {
        written[index] = { topic: topic.name, partition: replica.state.index, offset: offset++ };
      }
      for (const batch of batches) replica.produce(batch);
      return replicated(replica);
    });
    await Promise.all(replicating);
    return written;
  }

  #place(topic: Topic, { index, key, toPartition }: Serialized): PartitionState {
    const { name, partitions } = topic;
    const hash = () => (key === null ? this.#nextUnkeyed(topic) : murmur2(key) & 0x7fffffff);
    const partition = toPartition ?? hash() % partitions.length;
    const state = Number.isInteger(partition) ? partitions[partition] : undefined;
    if (state) return state;
    throw new KafkaError(
      'UNKNOWN_TOPIC_OR_PARTITION',
      `write: record ${index} asks for partition ${toPartition}, but topic "${name}" has 0 to ` +
        `${partitions.length - 1}. List it with more under startBroker's "topics".`,
      { topic: name },
    );
  }

  #nextUnkeyed(topic: Topic): number {
    const count = this.#unkeyed.get(topic) ?? 0;
    this.#unkeyed.set(topic, count + 1);
    return count;
  }

  #batches({ topic, state }: Replica, records: readonly Serialized[]): RecordBatch[] {
    const { name, settings } = topic;
    const groups: Serialized[][] = [];
    let room = 0;
    for (const record of records) {
      const size = recordSize(record.key, record.value, record.headers);
      if (size > room) {
        groups.push([]);
        room = Math.min(BATCH_BYTES, settings.maxMessageBytes) - BATCH_HEADER_BYTES;
      }
      groups.at(-1)?.push(record);
      room -= size;
    }
    return groups.map((group) => {
      const batch = validateBatch(buildBatch(group), {
        topic: name,
        partition: state.index,
        settings,
        produceVersion: Produce.maxVersion,
        wallTime: this.#cluster.clock.wallTime(),
        transactionalId: null,
      });
      if (batch instanceof Refusal) throw failure(topic, state, batch);
      return batch;
    });
  }
}

function failure({ name: topic }: Topic, { index: partition }: PartitionState, refusal: Refusal): KafkaError {
  const what = `Writing to ${topic}-${partition}`;
  return brokerError(refusal.errorCode, { what, brokerMessage: refusal.errorMessage, topic, partition });
}

function replicated(replica: Replica): Promise<void> {
  const moved = new Refusal(ErrorCode.NOT_LEADER_OR_FOLLOWER, 'It lost its leader before it was replicated.');
  return new Promise((resolve, reject) =>
    whenReplicated(replica, (safe) =>
      safe ? resolve() : reject(failure(replica.topic, replica.state, moved)),
    ),
  );
}
