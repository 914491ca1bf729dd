import type { ConsumerRecord, Header, KafkaError } from '@x/protocol';
import { isRetriable, messageOf } from '@x/protocol';
import type { RecordBytes, RecordHeaders } from '@x/protocol/records';
import { isPromiseLike, restate } from '@x/shared';
import { unsent } from '../errors.ts';
import type {
  AnyRecord,
  AnySerializers,
  Bytes,
  ProducerHeaders,
  Serializer,
  WritableTopic,
} from '../records.ts';
import { asBuffer } from './partitioners.ts';

function invalid(topic: string | undefined, problem: string): KafkaError {
  const subject = topic === undefined ? 'A record' : `A record for topic "${topic}"`;
  return unsent('INVALID_RECORD', `${subject} ${problem}`, topic);
}

function kindOf(value: unknown): string {
  if (isBytes(value)) return 'detached buffer';
  return value === null ? 'null' : typeof value;
}

function isField(value: unknown): value is RecordBytes {
  return typeof value === 'string' || value === null || (isBytes(value) && !isDetached(value));
}

/** Bytes from another realm, such as a Jest sandbox, fail `instanceof`. */
function isBytes(value: unknown): value is Uint8Array {
  return value instanceof Uint8Array || Object.prototype.toString.call(value) === '[object Uint8Array]';
}

/** Bytes whose `ArrayBuffer` was transferred look empty, and would throw only after a batch had been begun for them. */
function isDetached(bytes: Uint8Array): boolean {
  try {
    if (bytes.length === 0) bytes.at(0);
    return false;
  } catch {
    return true;
  }
}

/** The name of a topic that may be typed. Empty for what is no topic. */
export function nameOf(topic: string | WritableTopic | undefined): string {
  if (typeof topic === 'string') return topic;
  return typeof topic?.name === 'string' ? topic.name : '';
}

/** A typed topic is its own pair of serdes. They take the place of the producer's. */
export function serializersOf(topic: WritableTopic, given: AnySerializers): AnySerializers {
  if (typeof topic.key?.serialize !== 'function' || typeof topic.value?.serialize !== 'function')
    throw invalid(topic.name, 'has a `topic` that is neither a name nor the result of topic().');
  if (given.areOfCall)
    throw invalid(
      topic.name,
      "has serdes from both its typed topic and the call. To use the call's, pass the topic's `name`.",
    );
  return topic;
}

/** Checks all of a record but its key, value and headers, and returns the name of its topic. */
export function checkRecord(record: AnyRecord): string {
  const topic = nameOf(record?.topic);
  if (topic === '') throw invalid(undefined, 'must be an object with a `topic` name and a `value`.');
  const { timestamp, toPartition } = record;
  if (record.value === undefined) throw invalid(topic, 'has no `value`. For a tombstone, pass null.');
  if (timestamp !== undefined && !(Number.isInteger(timestamp) && Math.abs(timestamp) <= 2 ** 63))
    throw invalid(topic, 'has a `timestamp` that is not a whole number of ms since the Unix epoch.');
  if (toPartition !== undefined && !(Number.isInteger(toPartition) && toPartition >= 0))
    throw invalid(topic, 'has a `toPartition` that is not a whole number from 0 up.');
  // A consumed record has a `partition` too, which says where it came from, and an `offset`.
  const { partition, offset } = record as Partial<ConsumerRecord>;
  if (partition !== undefined && partition !== null && offset === undefined && toPartition === undefined)
    throw invalid(
      topic,
      'has a `partition`, which a producer does not read. To choose one, pass `toPartition`.',
    );
  return topic;
}

export function checkField(topic: string, field: 'key' | 'value', value: unknown): RecordBytes {
  if (isField(value)) return value;
  const fix = `Pass a string or bytes, or give the producer a serde: \`${field}: serde.json()\`.`;
  throw invalid(topic, `has a ${field} of type ${kindOf(value)}. ${fix}`);
}

/** Headers as a list. One that is a list already is not copied. */
export function checkHeaders(topic: string, headers: ProducerHeaders): RecordHeaders {
  if (typeof headers !== 'object' || (Symbol.iterator in headers && !Array.isArray(headers)))
    throw invalid(
      topic,
      'has `headers` that are neither a plain object nor an array of [name, value] pairs.',
    );
  const list: readonly unknown[] = Array.isArray(headers)
    ? headers
    : Object.entries(headers).filter(([, value]) => value !== undefined);
  for (const header of list) {
    if (!Array.isArray(header) || typeof header[0] !== 'string')
      throw invalid(topic, 'has a header that is not a [name, value] pair.');
    if (!isField(header[1]))
      throw invalid(
        topic,
        `has a header "${header[0]}" of type ${kindOf(header[1])}. Pass a string, bytes or null.`,
      );
  }
  return list as RecordHeaders;
}

/** Copies headers, so that serdes and subscribers may change the list, and the application may reuse its own. */
export function ownHeaders(headers: RecordHeaders | undefined): Header[] {
  return headers?.map(([name, value]) => [name, value === null ? null : asBuffer(ownField(value))]) ?? [];
}

/** Copies bytes, so that the application may reuse them. */
export function ownField<T extends RecordBytes>(field: T): T | Buffer {
  return typeof field === 'string' || field === null ? field : Buffer.from(field as Uint8Array);
}

export function serializeField(
  serializer: Serializer<unknown> | undefined,
  value: unknown,
  topic: string,
  field: 'key' | 'value',
  headers: Header[],
): RecordBytes | Promise<RecordBytes> {
  if (serializer === undefined || value === null) return checkField(topic, field, value);
  try {
    const bytes = serializer.serialize(value, { topic, field, headers });
    return isPromiseLike(bytes) ? awaitSerialized(bytes, topic, field) : checkSerialized(bytes);
  } catch (error) {
    throw serializationFailed(topic, field, error);
  }
}

function awaitSerialized(bytes: PromiseLike<Bytes>, topic: string, field: string): Promise<RecordBytes> {
  return Promise.resolve(bytes)
    .then((resolved) => ownField(checkSerialized(resolved)))
    .catch((error) => Promise.reject(serializationFailed(topic, field, error)));
}

function checkSerialized(bytes: unknown): RecordBytes {
  if (isField(bytes)) return bytes;
  throw new TypeError(`the serde returned ${kindOf(bytes)}, not a string or bytes.`);
}

function serializationFailed(topic: string, field: string, cause: unknown): KafkaError {
  const message = `Serializing a ${field} for topic "${topic}" failed: ${messageOf(cause)}`;
  const error = unsent('SERIALIZATION_FAILED', message, topic, cause);
  return isRetriable(cause) ? restate(error, { retriable: true }) : error;
}
