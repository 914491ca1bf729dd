import { type ConsumerRecord, KafkaError } from '@x/protocol';
import { keyId } from './key-id.ts';
import { Retainer } from './retain.ts';

/** A row, its timestamp and its place in a `Map`. */
const ROW_BYTES = 144;
/** The most that a `Map` can hold while entries come and go, which is half of its limit. */
const MAX_KEYS = 2 ** 23;

/** A key got a value, another value, or was deleted. */
export interface TableChange<Key, Value> {
  readonly key: Key;
  /** Undefined when the key was deleted. */
  readonly value: Value | undefined;
  /** Undefined when the key is new. */
  readonly previous: Value | undefined;
}

export type AnyChange = TableChange<unknown, unknown>;

/** The latest record of a key. */
class Row {
  readonly key: unknown;
  readonly value: unknown;
  readonly bytes: number;
  readonly partition: number;
  readonly timestamp: number;

  constructor(key: unknown, value: unknown, bytes: number, { partition, timestamp }: ConsumerRecord) {
    this.key = key;
    this.value = value;
    this.bytes = bytes;
    this.partition = partition;
    this.timestamp = timestamp;
  }
}

/**
 * The latest value of each key, within a limit on memory.
 *
 * When a topic gains partitions its keys move, and compaction never removes the record that a key left in its old partition.
 * Partitions are read in no particular order, so between two of them the later timestamp wins.
 */
export class Rows {
  /** By `keyId`. */
  readonly byId = new Map<unknown, Row>();
  onChange: ((change: AnyChange) => void) | undefined;
  /** Deletions are remembered until every partition has been read past them, in case another has an older value. */
  readonly #tombstones = new Map<unknown, Row>();
  readonly #retainer = new Retainer();
  readonly #maxBytes: number;
  #bytes = 0;

  constructor(maxBytes: number) {
    this.#maxBytes = maxBytes;
  }

  get bytes(): number {
    return this.#bytes;
  }

  get hasTombstones(): boolean {
    return this.#tombstones.size > 0;
  }

  /** `value` is undefined for a deletion. `isAlone` says that the topic has no other partition. */
  apply(record: ConsumerRecord, key: unknown, value: unknown, isAlone: boolean): void {
    const id = keyId(key);
    const old = this.byId.get(id);
    const latest = old ?? (this.#tombstones.size > 0 ? this.#tombstones.get(id) : undefined);
    if (latest && latest.partition !== record.partition && latest.timestamp > record.timestamp) return;

    const row = value === undefined && isAlone ? undefined : this.#rowOf(record, id, key, value);
    this.#bytes += (row?.bytes ?? 0) - (latest?.bytes ?? 0);
    if (this.#bytes > this.#maxBytes || this.byId.size + this.#tombstones.size > MAX_KEYS)
      throw this.#full(record.topic);
    if (latest && !old) this.#tombstones.delete(id);
    if (row && value !== undefined) this.byId.set(id, row);
    else {
      this.byId.delete(id);
      if (row) this.#tombstones.set(id, row);
    }
    if (this.onChange && (old || value !== undefined))
      this.onChange({ key: row ? row.key : old?.key, value: row?.value, previous: old?.value });
  }

  /** Gives a function that forgets the deletions known so far. Call it once all partitions have been read to their ends. */
  markTombstones(): () => void {
    const marked = [...this.#tombstones];
    return () => {
      for (const [id, row] of marked) {
        if (this.#tombstones.get(id) !== row) continue;
        this.#tombstones.delete(id);
        this.#bytes -= row.bytes;
      }
    };
  }

  clear(): void {
    this.byId.clear();
    this.#tombstones.clear();
  }

  /** What turns `earlier` into these rows. */
  *changesSince(earlier: Rows): Generator<AnyChange> {
    const { isDeepStrictEqual } = process.getBuiltinModule('node:util');
    for (const [id, { key, value }] of earlier.byId)
      if (!this.byId.has(id)) yield { key, value: undefined, previous: value };
    for (const [id, { key, value }] of this.byId) {
      const previous = earlier.byId.get(id)?.value;
      if (!isDeepStrictEqual(value, previous)) yield { key, value, previous };
    }
  }

  #rowOf(record: ConsumerRecord, id: unknown, key: unknown, value: unknown): Row {
    const retainer = this.#retainer;
    const recordBytes = (record.key?.length ?? 0) + (record.value?.length ?? 0);
    retainer.begin(recordBytes);
    const keptKey = retainer.retain(key);
    const keptValue = retainer.retain(value);
    if (id !== key) retainer.retain(id);
    return new Row(keptKey, keptValue, ROW_BYTES + Math.max(retainer.bytes, recordBytes), record);
  }

  #full(topic: string): KafkaError {
    const problem =
      this.#bytes > this.#maxBytes
        ? `needs more than maxBytes (${this.#maxBytes}), with ${this.byId.size} keys so far. Raise that, or give the topic a serde that keeps less of each value`
        : `has more than ${MAX_KEYS} keys, which is the most that a table holds. Keep such a topic in a database`;
    return new KafkaError('TABLE_FULL', `The table of topic ${JSON.stringify(topic)} ${problem}.`, { topic });
  }
}
