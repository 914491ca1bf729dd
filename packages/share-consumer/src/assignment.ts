import type {
  ClusterMetadata,
  MembershipListener,
  MetadataWatch,
  ShareMember,
  TopicPartition,
} from '@x/protocol';
import { ignore, PartitionMap, retry } from '@x/shared';
import {
  Absences,
  consumerEvents,
  missingTopic,
  ReadAccess,
  RecoveryTopics,
  Subscription,
  topicRefusal,
} from '@x/shared/consuming';
import { partitionKey, type TopicIdPartition } from './fetching/acquired-record.ts';
import type { ShareFetcher } from './fetching/share-fetcher.ts';
import type { GroupConfig } from './group-config.ts';
import type { Settings } from './options.ts';

export interface AssignmentHost {
  readonly settings: Settings;
  readonly fetcher: ShareFetcher;
  readonly groupConfig: GroupConfig;
  fail(error: Error): void;
}

/**
 * Follows the subscription and the group, and tells the `ShareFetcher` which partitions to fetch from which broker.
 * Locks do not depend on the assignment, so a revoked partition is given up at once, and its records finish later.
 */
export class Assignment implements MembershipListener {
  readonly readAccess: ReadAccess;
  readonly #host: AssignmentHost;
  readonly #partitions = new PartitionMap<TopicPartition>();
  readonly #absences: Absences;
  readonly #closed = new AbortController();
  readonly #recoveryTopics: RecoveryTopics | undefined;
  #subscription: Subscription | undefined;
  #watch: MetadataWatch | undefined;
  #member: ShareMember | undefined;
  #prepared: Promise<void> | undefined;
  /** Whether the group has its configs, and the cached metadata is newer than the subscription. */
  #isFresh = false;
  #isSuspended = false;
  #hasWarned = false;

  constructor(host: AssignmentHost) {
    this.#host = host;
    const { cluster, recoverer } = host.settings;
    this.#absences = new Absences(cluster);
    this.readAccess = new ReadAccess(cluster, {
      signal: this.#closed.signal,
      changed: () => this.#onMetadata(cluster.metadata()),
    });
    this.#recoveryTopics =
      recoverer &&
      new RecoveryTopics(recoverer, cluster, {
        signal: this.#closed.signal,
        prepared: () => this.#onMetadata(cluster.metadata()),
        fail: (error) => host.fail(error),
      });
  }

  get isSubscribed(): boolean {
    return this.#subscription !== undefined;
  }

  get isInGroup(): boolean {
    return this.#member?.state === 'stable' || this.#member?.state === 'rebalancing';
  }

  /** An error for a topic that was named and does not exist. */
  get missingTopic(): Error | undefined {
    const names = (this.#isFresh && this.#subscription?.names) || [];
    return missingTopic(names, this.#host.settings.cluster.metadata());
  }

  partitions(): TopicPartition[] {
    return [...this.#partitions.values()].map((partition) => ({ ...partition }));
  }

  subscribe(topics: readonly (string | RegExp)[]): void {
    const { cluster } = this.#host.settings;
    const subscription = new Subscription(topics, undefined);
    const { interest, names } = subscription;
    this.#subscription = subscription;
    this.#isFresh = this.#hasWarned = false;
    this.#absences.expect(names.map((topic) => ({ topic })));
    this.#watch?.close();
    this.#watch = cluster.watchMetadata(interest, (metadata) => this.#onMetadata(metadata));

    const { signal } = this.#closed;
    const retrying = { timeoutMs: Number.POSITIVE_INFINITY, what: 'Looking up topics', signal };
    retry(cluster, retrying, () => cluster.refreshMetadata({ ...interest, create: true }, { signal }))
      .then(async () => {
        this.#prepared ??= this.#host.groupConfig.prepare(signal);
        await this.#prepared;
        this.#isFresh ||= subscription === this.#subscription;
        this.#onMetadata(cluster.metadata());
      })
      .catch((error: Error) => signal.aborted || this.#host.fail(error));
  }

  /** A member that has stopped reading leaves the group, since it may be the only one assigned to a partition. */
  setReading(isReading: boolean): void {
    if (!this.#member || this.#closed.signal.aborted || isReading !== this.#isSuspended) return;
    const { cluster, group, maxProcessingMs } = this.#host.settings;
    this.#isSuspended = !isReading;
    if (isReading) {
      this.#member.resume();
      return;
    }
    cluster.logger.warn(
      `The consumer leaves share group "${group.id}" until it reads again: it has had no room for a record ` +
        `for maxProcessingMs (${maxProcessingMs} ms). Raise that, or do less at a time.`,
    );
    this.#member.suspend();
  }

  /** Ends fetching and leaves the group. What is locked stays locked. */
  async close(signal: AbortSignal): Promise<void> {
    this.#closed.abort();
    this.#watch?.close();
    this.#absences.close();
    this.#remove('revoked', this.partitions());
    await this.#member?.leave({ signal });
  }

  async assigned(partitions: readonly TopicPartition[]): Promise<void> {
    this.#host.fetcher.memberId = this.#member?.identity().memberId || this.#host.fetcher.memberId;
    for (const { topic, partition } of partitions)
      this.#partitions.set(topic, partition, { topic, partition });
    this.#publish('assigned', partitions);
    if (!this.#route()) this.#host.settings.cluster.refreshMetadata().catch(ignore);
  }

  async revoked(partitions: readonly TopicPartition[]): Promise<void> {
    this.#remove('revoked', partitions);
  }

  lost(partitions: readonly TopicPartition[]): void {
    this.#remove('lost', partitions);
  }

  failed(error: Error): void {
    this.#host.fail(error);
  }

  #remove(type: 'revoked' | 'lost', partitions: readonly TopicPartition[]): void {
    for (const { topic, partition } of partitions) this.#partitions.delete(topic, partition);
    this.#route();
    this.#publish(type, partitions);
  }

  #publish(type: 'assigned' | 'revoked' | 'lost', partitions: readonly TopicPartition[]): void {
    if (partitions.length > 0 && consumerEvents.assignment.hasSubscribers)
      consumerEvents.assignment.publish({ ...this.#host.settings.source, type, partitions });
  }

  #onMetadata(metadata: ClusterMetadata): void {
    const subscription = this.#subscription;
    if (this.#closed.signal.aborted) return;
    this.#route();
    if (!subscription || !this.#isFresh) return;
    const { cluster, group, maxProcessingMs, rack } = this.#host.settings;
    const named = subscription.names.flatMap((name) => metadata.topics.get(name) ?? []);
    const refusal = named.map(topicRefusal).find(Boolean);
    if (refusal) {
      this.#host.fail(refusal);
      return;
    }
    const absence = this.#absences.check(metadata);
    if (absence && !this.#hasWarned) cluster.logger.warn(`${absence.message} The consumer waits for it.`);
    this.#hasWarned ||= absence !== undefined;
    const matched = this.readAccess.filter(subscription.resolve(metadata), subscription);
    if (!matched) return;
    const prepared = this.#recoveryTopics?.resolve(matched, subscription, metadata);
    if (this.#recoveryTopics && !prepared) return;
    const topics = prepared ? [...prepared.keys()] : matched;
    if (this.#member) this.#member.subscribe(topics);
    else
      this.#member = group.joinShare({ transport: cluster, topics, listener: this, maxProcessingMs, rack });
  }

  /** Gives the fetcher the assigned partitions by leader. Returns whether every partition has a leader. */
  #route(): boolean {
    const { topics } = this.#host.settings.cluster.metadata();
    const routes = new Map<number, Map<string, TopicIdPartition>>();
    let routed = 0;
    for (const { topic, partition } of this.#partitions.values()) {
      const { id: topicId, partitions } = topics.get(topic) ?? {};
      const leader = partitions?.[partition]?.leader ?? -1;
      if (!topicId || leader < 0) continue;
      const partitionId = { topic, partition, topicId };
      routes.set(leader, (routes.get(leader) ?? new Map()).set(partitionKey(partitionId), partitionId));
      routed++;
    }
    this.#host.fetcher.route(routes);
    return routed === this.#partitions.size;
  }
}
