import type { TopicPartition } from '@x/protocol';

/** A map keyed by topic and partition that builds no key strings. */
export class PartitionMap<Value> {
  readonly #topics = new Map<string, Map<number, Value>>();
  #size = 0;

  get size(): number {
    return this.#size;
  }

  get(topic: string, partition: number): Value | undefined {
    return this.#topics.get(topic)?.get(partition);
  }

  has(topic: string, partition: number): boolean {
    return this.#topics.get(topic)?.has(partition) ?? false;
  }

  set(topic: string, partition: number, value: Value): void {
    let partitions = this.#topics.get(topic);
    if (!partitions) {
      partitions = new Map();
      this.#topics.set(topic, partitions);
    }
    if (!partitions.has(partition)) this.#size++;
    partitions.set(partition, value);
  }

  delete(topic: string, partition: number): boolean {
    const partitions = this.#topics.get(topic);
    if (!partitions?.delete(partition)) return false;
    if (partitions.size === 0) this.#topics.delete(topic);
    this.#size--;
    return true;
  }

  clear(): void {
    this.#topics.clear();
    this.#size = 0;
  }

  topics(): IterableIterator<string> {
    return this.#topics.keys();
  }

  *values(): IterableIterator<Value> {
    for (const partitions of this.#topics.values()) yield* partitions.values();
  }
}

/** `Map.groupBy`, which Node 20 lacks. */
export function groupBy<Item, Key>(items: Iterable<Item>, keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

/** Nests a flat list the way that requests do: `byTopic(list).map(([name, items]) => ...)`. */
export function byTopic<Item extends { readonly topic: string }>(items: Iterable<Item>): [string, Item[]][] {
  return [...groupBy(items, (item) => item.topic)];
}

/** Kafka's own spelling, `orders-3`. It is unique, so it also serves as a key. */
export function partitionName({ topic, partition }: TopicPartition): string {
  return `${topic}-${partition}`;
}

/**
 * Programs name a place as `{ ...record, offset }`. The record's leader epoch need not be that of the other offset, and would
 * then look like a truncation. So an epoch counts only where it was given on purpose.
 */
export function withoutRecordEpoch<Place extends { readonly leaderEpoch?: number | undefined }>(
  place: Place,
): Place {
  return 'headers' in place ? { ...place, leaderEpoch: undefined } : place;
}
