// V8 watches each object or array literal. If a collection finds its first hundred or so products alive, as it does
// those of a first poll, V8 makes all later ones in the old generation. There a dead record keeps its key, its value and
// the memory that they lie in until a full collection. It does not watch constructors or rest parameters.
import type { ConsumerRecord, Header } from '../contracts/record.ts';

/** Debuggers show a record under this name. */
function KafkaRecord(
  this: ConsumerRecord<unknown, unknown>,
  topic: string,
  partition: number,
  offset: number,
  timestamp: number,
  key: unknown,
  value: unknown,
  headers: Header[],
  leaderEpoch: number,
): void {
  this.topic = topic;
  this.partition = partition;
  this.offset = offset;
  this.timestamp = timestamp;
  this.key = key;
  this.value = value;
  this.headers = headers;
  this.leaderEpoch = leaderEpoch;
}

const PlainRecord = /* @__PURE__ */ Object.assign(KafkaRecord, {
  prototype: Object.prototype,
}) as unknown as new <Key, Value>(
  ...fields: Parameters<typeof KafkaRecord>
) => ConsumerRecord<Key, Value>;

/** Makes a record as a plain object. Unlike an object literal, it always starts in V8's young generation. */
export function makeRecord<Key, Value>(
  topic: string,
  partition: number,
  offset: number,
  timestamp: number,
  key: Key | null,
  value: Value | null,
  headers: Header[],
  leaderEpoch = -1,
): ConsumerRecord<Key, Value> {
  return new PlainRecord(topic, partition, offset, timestamp, key, value, headers, leaderEpoch);
}

/** Makes an array that starts in the young generation. */
export function youngList<Items extends unknown[]>(...items: Items): Items {
  return items;
}
