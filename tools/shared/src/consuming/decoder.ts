import { isRegExp } from 'node:util/types';
import type { ConsumerRecord, Serde, Subscribable } from '@x/protocol';
import { makeRecord } from '@x/protocol/records';
import { invalidOption } from '../options.ts';
import { ignore, isPromiseLike } from '../waiting.ts';

export type AnyRecord = ConsumerRecord<unknown, unknown>;

type Deserializers = Partial<Record<'key' | 'value', Pick<Serde<unknown>, 'deserialize'>>>;

/** Applies the serdes to a record. It returns a promise only when a serde does. */
export type Decoder = (raw: ConsumerRecord) => AnyRecord | Promise<AnyRecord>;

/** A consumer's serdes: those of each typed topic that it has been given, and its own for the rest. */
export class Serdes {
  /** Undefined while there is no serde at all, so that records are delivered as they are. */
  decode: Decoder | undefined;
  readonly #own: Deserializers;
  /** A topic keeps its serdes when it leaves the subscription, since its records may still be on their way. */
  readonly #byTopic = new Map<string, Deserializers>();

  constructor({ key, value }: Deserializers) {
    const own = { key, value };
    this.#own = own;
    if (key || value) this.decode = (raw) => decode(raw, own);
  }

  /** Takes the serdes of the typed topics, and gives the list with their names in their place. */
  adopt(owner: string, topics: readonly Subscribable[]): (string | RegExp)[] {
    const typed = new Map<string, Deserializers>();
    const names = topics.map((topic) => {
      if (typeof topic === 'string' || isRegExp(topic)) return topic;
      const { key, value } = typed.get(topic.name) ?? topic;
      if (key !== topic.key || value !== topic.value)
        throw invalidOption(
          owner,
          `topic "${topic.name}" is given twice, with different serdes. Give it once.`,
        );
      typed.set(topic.name, topic);
      return topic.name;
    });
    for (const [name, serdes] of typed) this.#byTopic.set(name, serdes);
    if (typed.size > 0) this.decode = (raw) => decode(raw, this.#byTopic.get(raw.topic) ?? this.#own);
    return names;
  }
}

function withFields(raw: ConsumerRecord, key: unknown, value: unknown): AnyRecord {
  const { topic, partition, offset, timestamp, headers, leaderEpoch } = raw;
  return makeRecord(topic, partition, offset, timestamp, key, value, headers, leaderEpoch);
}

function decode(
  raw: ConsumerRecord,
  { key: keySerde, value: valueSerde }: Deserializers,
): ReturnType<Decoder> {
  const { topic, headers } = raw;
  const key = keySerde && raw.key ? keySerde.deserialize(raw.key, { topic, field: 'key', headers }) : raw.key;
  // If the value's serde throws, nobody awaits the key, whose rejection must not go unhandled.
  if (isPromiseLike(key)) key.then(undefined, ignore);
  const value =
    valueSerde && raw.value
      ? valueSerde.deserialize(raw.value, { topic, field: 'value', headers })
      : raw.value;
  if (!isPromiseLike(key) && !isPromiseLike(value)) return withFields(raw, key, value);
  return awaitFields(raw, key, value);
}

/** Apart from `decode`, where its closure would cost every record an allocation. */
function awaitFields(raw: ConsumerRecord, key: unknown, value: unknown): Promise<AnyRecord> {
  return Promise.all([key, value]).then((fields) => withFields(raw, ...fields));
}
