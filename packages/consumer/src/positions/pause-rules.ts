import type { TopicPartition } from '@x/protocol';

/** What is paused, assigned or not, so that a pause outlasts a rebalance. The latest call for a partition wins. */
export class PauseRules {
  #all = false;
  readonly #topics = new Map<string, { all: boolean; partitions: Map<number, boolean> }>();

  setAll(paused: boolean): void {
    this.#all = paused;
    this.#topics.clear();
  }

  set(target: string | TopicPartition, paused: boolean): void {
    if (typeof target === 'string') {
      this.#topics.set(target, { all: paused, partitions: new Map() });
      return;
    }
    const rules = this.#topics.get(target.topic) ?? { all: this.#all, partitions: new Map() };
    rules.partitions.set(target.partition, paused);
    this.#topics.set(target.topic, rules);
  }

  /** Whether a call has named the topic, since the last one for everything. */
  names(topic: string): boolean {
    return this.#topics.has(topic);
  }

  isPaused({ topic, partition }: TopicPartition): boolean {
    const rules = this.#topics.get(topic);
    return rules?.partitions.get(partition) ?? rules?.all ?? this.#all;
  }
}
