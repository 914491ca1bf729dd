import type { AnyTopic, Serde, TopicPartition } from '@x/protocol';

/** A key, a value or a header's value as it is written. A string is written as UTF-8. */
export type Bytes = string | Uint8Array;

/** `[name, value]` pairs, whose names may repeat, or an object, whose undefined members are left out. */
export type ProducerHeaders =
  | readonly (readonly [name: string, value: Bytes | null])[]
  | { readonly [name: string]: Bytes | null | undefined };

/**
 * A record to send. Other members are ignored, so a consumed record can be forwarded with a new `topic`. A `partition`
 * on any other record is refused, as a mistake for `toPartition`.
 */
export interface ProducerRecord<Key = Bytes, Value = Bytes, To = string> {
  /** A name, or a typed topic from `topic()`. */
  readonly topic: To;
  /** Records with equal keys go to one partition, in order. Default: null. */
  readonly key?: Key | null | undefined;
  /** Null is a tombstone. */
  readonly value: Value | null;
  readonly headers?: ProducerHeaders | undefined;
  /** Milliseconds since the Unix epoch. Default: the time of the first send in this turn of the event loop. */
  readonly timestamp?: number | undefined;
  /** Overrides the partitioner. */
  readonly toPartition?: number | undefined;
}

/** The half of a serde that a producer uses. */
export type Serializer<T> = Pick<Serde<unknown, T>, 'serialize'>;

export interface Serializers<Key, Value> {
  /** Turns keys into bytes. Default: keys are strings or bytes already. */
  readonly key?: Serializer<Key> | undefined;
  /** Turns values into bytes. Default: values are strings or bytes already. */
  readonly value?: Serializer<Value> | undefined;
}

/** The part of a typed topic that a producer uses. */
export interface WritableTopic<Key = unknown, Value = unknown> {
  readonly name: string;
  readonly key: Serializer<Key>;
  readonly value: Serializer<Value>;
}

/** A record for a typed topic, whose serdes decide the types of its key and value. */
export type TypedRecord<Key, Value> = ProducerRecord<NoInfer<Key>, NoInfer<Value>, WritableTopic<Key, Value>>;

/**
 * Records for several topics, each checked against its own. The first branch is never taken: it is there so that
 * TypeScript infers `Given` from the argument.
 */
export type MixedRecord<Given, Key, Value> = [Given] extends [never] ? Given : RecordLike<Given, Key, Value>;

type RecordLike<Given, Key, Value> = Given extends { readonly topic: infer To extends AnyTopic }
  ? ProducerRecord<Parameters<To['key']['serialize']>[0], Parameters<To['value']['serialize']>[0], To>
  : ProducerRecord<Key, Value>;

export type AnyRecord = ProducerRecord<unknown, unknown, string | WritableTopic>;

export interface AnySerializers extends Serializers<unknown, unknown> {
  /** Set when the call gave serdes of its own. */
  readonly areOfCall?: boolean;
}

/** Where a record was written. */
export interface SendResult extends TopicPartition {
  /** -1 when the broker did not say: under `acks: 0`, or for a resend that it knew only as a duplicate. */
  readonly offset: number;
  /** The broker's time of writing in ms since the Unix epoch, or -1 unless the topic uses `LogAppendTime`. */
  readonly logAppendTime: number;
}

/** What one `sendMany` wrote to one partition. Records of other calls may lie between its offsets. */
export interface PartitionResult extends TopicPartition {
  readonly count: number;
  /** The offset of its first record, or -1 as in `SendResult`. */
  readonly baseOffset: number;
  /** The offset of its last record, or -1. */
  readonly lastOffset: number;
  /** That of its first record, as in `SendResult`. */
  readonly logAppendTime: number;
  /** The first offset that the partition still held, or -1 when the broker did not say. */
  readonly logStartOffset: number;
}

export interface SendManyResult {
  /** How many records were written. */
  readonly count: number;
  readonly partitions: readonly PartitionResult[];
}
