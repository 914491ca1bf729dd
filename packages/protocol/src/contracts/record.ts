/** A header's name and value. Names may repeat. */
export type Header = [name: string, value: Buffer | null];

/** A record as a consumer hands it out: a plain object whose bytes are never reused. */
export interface ConsumerRecord<Key = Buffer, Value = Buffer, Name extends string = string> {
  topic: Name;
  partition: number;
  offset: number;
  /** Milliseconds since the Unix epoch, or -1 for a record from before Kafka 0.10. */
  timestamp: number;
  key: Key | null;
  value: Value | null;
  headers: Header[];
  /** The epoch of the leader that wrote it, or -1. Store it with `offset + 1`, and a later reader detects truncation. */
  leaderEpoch: number;
}

export interface SerdeContext {
  readonly topic: string;
  readonly field: 'key' | 'value';
  /** The record's headers. A serializer may add to them. */
  readonly headers: Header[];
}

/**
 * Turns keys or values into bytes and back. It never sees a null. A string is written as UTF-8.
 * It reads a `T`, and writes an `Input` where that is another type.
 */
export interface Serde<T, Input = NoInfer<T>> {
  serialize(value: Input, context: SerdeContext): Uint8Array | string | PromiseLike<Uint8Array | string>;
  deserialize(bytes: Buffer, context: SerdeContext): T | PromiseLike<T>;
}
