// V8 watches each object or array literal. If a collection finds its first hundred or so products alive, as it does
// those of a first poll, V8 makes all later ones in the old generation. There a dead record keeps its key, its value and
// their whole fetch until a full collection. It does not watch constructors or rest parameters.
import type { ConsumerRecord, Header } from '../contracts/record.ts';

type Fields<Key, Value> = [
  topic: string,
  partition: number,
  offset: number,
  timestamp: number,
  key: Key | null,
  value: Value | null,
  headers: Header[],
];

type RecordConstructor = new <Key, Value>(...fields: Fields<Key, Value>) => ConsumerRecord<Key, Value>;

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
): void {
  this.topic = topic;
  this.partition = partition;
  this.offset = offset;
  this.timestamp = timestamp;
  this.key = key;
  this.value = value;
  this.headers = headers;
}

/** Makes a record that starts in the young generation, and is a plain object all the same. */
export const YoungRecord = /* @__PURE__ */ Object.assign(KafkaRecord, {
  prototype: Object.prototype,
}) as unknown as RecordConstructor;

/** Makes an array that starts in the young generation. */
export function youngList<Items extends unknown[]>(...items: Items): Items {
  return items;
}

/** Takes the bytes, if there are any, out of a part of a fetch's reply. The part is a literal, so it may be old. */
export function takeRecords(part: { records: Buffer | null }): Buffer | undefined {
  const { records } = part;
  part.records = null;
  return records?.length ? records : undefined;
}
