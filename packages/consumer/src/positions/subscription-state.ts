import type { ClusterMetadata, TopicPartition } from '@x/protocol';
import { PartitionMap } from '@x/shared';
import { Subscription } from '@x/shared/consuming';
import { BufferBudget } from '../fetching/buffer-budget.ts';
import { NEVER, NONE, PartitionState } from './partition-state.ts';
import { PauseRules } from './pause-rules.ts';

export function keepIf<Item>(set: Set<Item>, item: Item, member: boolean): void {
  if (member) set.add(item);
  else set.delete(item);
}

/**
 * The subscription and the assigned partitions. Observers are told of each change to a partition, and each keeps its
 * own list of those that it has work for. So no request or delivery needs a scan of all partitions.
 */
export class SubscriptionState {
  readonly budget: BufferBudget;
  /** The topics that the subscription matched in the last metadata. */
  subscribedTopics: readonly string[] = [];
  /** Counts assignments, revocations and losses, even those of no partition. */
  rebalances = 0;
  /** Every topic of which a partition has ever been assigned. */
  readonly everAssigned = new Set<string>();
  /** For each retry topic that has ever been subscribed to, the topics whose records it holds. */
  readonly #retrySources = new Map<string, Set<string>>();
  #subscription: Subscription | undefined;
  readonly #stopsAtEnd: boolean;
  readonly #partitions = new PartitionMap<PartitionState>();
  readonly #observers: ((partition: PartitionState) => void)[] = [];
  readonly #pauses = new PauseRules();
  readonly #backlogged = new Set<PartitionState>();
  readonly #unfinished = new Set<PartitionState>();
  /** The stop offsets of partitions that have been revoked, in case they are assigned again. */
  readonly #stopOffsets = new PartitionMap<number>();

  constructor(prefetchBytes: number, stopsAtEnd: boolean) {
    this.budget = new BufferBudget(prefetchBytes);
    this.#stopsAtEnd = stopsAtEnd;
  }

  /** How many partitions have records to deliver. */
  get backlogged(): number {
    return this.#backlogged.size;
  }

  get allFinished(): boolean {
    return this.#stopsAtEnd && this.#unfinished.size === 0;
  }

  /** Whether the consumer has subscribed to topics, alone or in a group, and not assigned itself partitions. */
  get readsWholeTopics(): boolean {
    return this.#subscription !== undefined;
  }

  get({ topic, partition }: TopicPartition): PartitionState | undefined {
    return this.#partitions.get(topic, partition);
  }

  find(partitions: readonly TopicPartition[]): PartitionState[] {
    return partitions.flatMap((each) => this.get(each) ?? []);
  }

  /** False only once there is a subscription that leaves the topic out. */
  isSubscribed(topic: string): boolean {
    const sources = this.#retrySources.get(topic) ?? [topic];
    return [...sources].some((each) => this.#subscription?.covers(each) ?? true);
  }

  /** Whether the partition appeared after subscribing. */
  isNew(partition: TopicPartition & { topicId: string | null }): boolean {
    return this.#subscription?.isNew(partition, partition.topicId) ?? false;
  }

  all(): PartitionState[] {
    return [...this.#partitions.values()];
  }

  assignedTopics(): string[] {
    return [...this.#partitions.topics()];
  }

  observe(observer: (partition: PartitionState) => void): void {
    this.#observers.push(observer);
  }

  add(name: TopicPartition): PartitionState {
    const { topic, partition: index } = name;
    const stopOffset = this.#stopsAtEnd ? (this.#stopOffsets.get(topic, index) ?? NONE) : NEVER;
    const isRetryTopic = this.#retrySources.has(topic);
    const partition = new PartitionState(
      { topic, partition: index, isRetryTopic },
      stopOffset,
      this.budget,
      this.#onChange,
    );
    this.everAssigned.add(topic);
    this.#partitions.set(topic, index, partition);
    partition.setPaused(this.#isPaused(name));
    return partition;
  }

  remove(partition: PartitionState): void {
    if (this.#stopsAtEnd) this.#stopOffsets.set(partition.topic, partition.partition, partition.stopOffset);
    this.#partitions.delete(partition.topic, partition.partition);
    partition.remove();
  }

  setPaused(targets: readonly (string | TopicPartition)[] | undefined, paused: boolean): void {
    if (targets) for (const target of targets) this.#pauses.set(target, paused);
    else this.#pauses.setAll(paused);
    const named = this.#retrySources.size === 0 && targets?.every((target) => typeof target !== 'string');
    this.#applyPauses(named ? this.find(targets as TopicPartition[]) : this.all());
  }

  /** Partitions of other topics are paused from now until they are revoked. */
  subscribe(topics: readonly (string | RegExp)[]): Subscription {
    this.#subscription = new Subscription(topics, this.#subscription);
    this.#applyPauses(this.all());
    return this.#subscription;
  }

  /** The topics that the subscription matches. */
  matchTopics(metadata: ClusterMetadata): readonly string[] {
    return this.#subscription?.resolve(metadata) ?? [];
  }

  /** Sets the topics to read, each with its retry topics. Returns all of them. */
  setTopics(topics: ReadonlyMap<string, readonly string[]>): readonly string[] {
    for (const [source, retryTopics] of topics) {
      for (const topic of retryTopics)
        this.#retrySources.set(topic, (this.#retrySources.get(topic) ?? new Set<string>()).add(source));
    }
    this.subscribedTopics = [...new Set([...topics].flat(2))].sort();
    return this.subscribedTopics;
  }

  #isPaused(name: TopicPartition): boolean {
    const { topic, partition } = name;
    // A retry topic is paused with the topics whose records it holds, unless the application has named it.
    const sources = this.#pauses.names(topic) ? undefined : this.#retrySources.get(topic);
    const isPaused = [...(sources ?? [topic])].some((each) =>
      this.#pauses.isPaused({ topic: each, partition }),
    );
    return isPaused || !this.isSubscribed(topic);
  }

  #applyPauses(partitions: readonly PartitionState[]): void {
    for (const partition of partitions) {
      if (partition.paused !== this.#isPaused(partition)) partition.setPaused(!partition.paused);
    }
  }

  readonly #onChange = (partition: PartitionState): void => {
    keepIf(this.#backlogged, partition, partition.hasBacklog);
    if (this.#stopsAtEnd) keepIf(this.#unfinished, partition, !partition.isRemoved && !partition.isFinished);
    for (const observer of this.#observers) observer(partition);
  };
}
