// How the types of a consumer's records follow from the topics that it is given.
import type { AnyTopic, Topic } from '../topic.ts';

/** A topic's name, a pattern, or a typed topic. */
export type Subscribable = string | RegExp | AnyTopic;

/**
 * The name and the types of each kind of record that `Topics` can give, as a union. `Key` and `Value` are those of the
 * consumer's own serdes, which serve the topics that are not typed.
 */
export type RecordKinds<Key, Value, Topics> = [Extract<Topics, AnyTopic>] extends [never]
  ? [name: string, key: Key, value: Value]
  : KindOf<Key, Value, Topics>;

type KindOf<Key, Value, One> =
  One extends Topic<infer Name, infer TopicKey, infer TopicValue, never, never>
    ? [name: Name, key: TopicKey, value: TopicValue]
    : [name: One extends string ? One : string, key: Key, value: Value];

/** What `subscribe` takes: whatever gives records of the types that the consumer already has. */
export type Resubscribable<Key, Value, Topics> = [Extract<Topics, AnyTopic>] extends [never]
  ? string | RegExp | Topic<string, Key, Value, never, never>
  : Topics;

/** A type of key or value that a Buffer is not needs its serde among a consumer's options. */
export type NeededSerdes<Key, Value> = ([Buffer] extends [Key] ? unknown : { key: object }) &
  ([Buffer] extends [Value] ? unknown : { value: object });
