import type { ClusterMetadata, MetadataInterest, TopicPartition } from '@x/protocol';

/** The subscribed names and patterns, and which of their partitions existed at the time of subscribing. */
export class Subscription {
  readonly names: readonly string[];
  readonly patterns: readonly RegExp[];
  #previous: Subscription | undefined;
  #original: Map<string, { id: string | null; partitions: number }> | undefined;

  constructor(topics: readonly (string | RegExp)[], previous: Subscription | undefined) {
    this.names = [...new Set(topics.filter((topic) => typeof topic === 'string'))];
    this.patterns = topics.filter((topic) => typeof topic !== 'string');
    this.#previous = previous && !previous.#original ? previous.#previous : previous;
  }

  get interest(): MetadataInterest {
    return { topics: this.names, all: this.patterns.length > 0 };
  }

  /** The matching topics, sorted. The first call must be given metadata that is newer than the subscription. */
  resolve(metadata: ClusterMetadata): string[] {
    const names = new Set(this.names);
    for (const { name, internal, errorCode } of this.patterns.length > 0 ? metadata.topics.values() : []) {
      if (!internal && errorCode === 0 && this.covers(name)) names.add(name);
    }
    this.#original ??= this.#snapshot(names, metadata);
    this.#previous = undefined;
    return [...names].sort();
  }

  /** Whether the partition appeared after subscribing, so that all of its records are new. */
  isNew({ topic, partition }: TopicPartition, topicId: string | null): boolean {
    if (!this.#original) return this.#previous?.isNew({ topic, partition }, topicId) ?? false;
    const original = this.#original.get(topic);
    if (!original || partition >= original.partitions) return true;
    return original.id !== null && topicId !== null && original.id !== topicId;
  }

  covers(name: string): boolean {
    // `search` ignores the state of a pattern with the g flag.
    return this.names.includes(name) || this.patterns.some((pattern) => name.search(pattern) >= 0);
  }

  #snapshot(names: Set<string>, metadata: ClusterMetadata) {
    const previous = this.#previous;
    const snapshot = new Map<string, { id: string | null; partitions: number }>();
    for (const name of names) {
      const now = metadata.topics.get(name);
      let original = now && { id: now.id, partitions: now.partitions.length };
      if (previous?.covers(name)) original = previous.#original?.get(name);
      if (original) snapshot.set(name, original);
    }
    return snapshot;
  }
}
