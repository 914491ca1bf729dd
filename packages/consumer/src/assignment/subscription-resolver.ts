import type { ClusterMetadata, Member, MetadataInterest } from '@x/protocol';
import { Alarm, PartitionMap } from '@x/shared';
import {
  Absences,
  missingTopic,
  misuse,
  ReadAccess,
  RecoveryTopics,
  type Subscription,
  topicRefusal,
} from '@x/shared/consuming';
import type { ConsumerContext } from '../context.ts';
import type { AssignedPartition } from '../options.ts';
import { nameOnly } from '../positions/partition-state.ts';
import type { ConsumerMetadata } from './consumer-metadata.ts';
import type { Rebalancer } from './rebalancer.ts';

/** How often to check a rebalancing member, which calls no listener if a new subscription leaves its share as it is. */
const MEMBER_CHECK_MS = 100;

/** Turns `assign` or `subscribe` into partitions: those listed, the group's share, or without a group all. */
export class SubscriptionResolver {
  mode: 'assign' | 'subscribe' | undefined;
  member: Member | undefined;
  /** Why a named topic or partition cannot be read, as of the last metadata. */
  unreadable: Error | undefined;
  readonly readAccess: ReadAccess;
  readonly #context: ConsumerContext;
  readonly #rebalancer: Rebalancer;
  readonly #metadata: ConsumerMetadata;
  readonly #absences: Absences;
  readonly #memberAlarm: Alarm;
  readonly #recoveryTopics: RecoveryTopics | undefined;
  #subscription: Subscription | undefined;
  /** What the application has asked for. */
  #interest: MetadataInterest = {};
  /** The retry topics that are watched beside it. */
  #retryTopics: readonly string[] = [];
  /** Set while assigned partitions are held back, because their dead-letter topics are being prepared. */
  #reopenGate: (() => void) | undefined;
  /** The topics that were asked for by name. */
  #named: readonly string[] = [];
  /** The topics as they were last resolved, for noticing a change. Unset until the first metadata. */
  #resolved: string | undefined;
  #wanted: readonly AssignedPartition[] = [];
  /** The error that was last raised for the reader. */
  #problem: Error | undefined;
  #hasWarned = false;
  #isClosed = false;

  constructor(context: ConsumerContext, metadata: ConsumerMetadata, rebalancer: Rebalancer) {
    this.#context = context;
    this.#rebalancer = rebalancer;
    this.#metadata = metadata;
    const { cluster, recoverer } = context.settings;
    this.#recoveryTopics =
      recoverer &&
      new RecoveryTopics(recoverer, cluster, {
        signal: context.signal,
        prepared: () => this.#watch(this.#interest),
        fail: (error) => context.fail(error),
      });
    this.readAccess = new ReadAccess(cluster, {
      signal: context.signal,
      changed: () => this.#watch(this.#interest),
    });
    this.#absences = new Absences(cluster);
    this.#memberAlarm = new Alarm(cluster.clock, () => this.#watchMember(), { background: true });
  }

  /** No change to the assignment is known to be coming. */
  get isSettled(): boolean {
    if ((this.#context.settings.stopAt && this.isWaitingForTopics) || this.#isRebalancing) return false;
    return this.#rebalancer.isSettled && this.#resolved !== undefined;
  }

  /** Whether a named topic or partition has yet to appear in the metadata. */
  get isWaitingForTopics(): boolean {
    return !this.#absences.isEmpty;
  }

  get #isRebalancing(): boolean {
    return this.member !== undefined && this.member.state !== 'stable';
  }

  subscribe(topics: readonly (string | RegExp)[]): void {
    this.#enter('subscribe');
    this.#subscription = this.#context.subscriptions.subscribe(topics);
    const { names, interest } = this.#subscription;
    this.#named = names;
    this.#absences.expect(names.map((topic) => ({ topic })));
    this.#watch(interest);
  }

  assign(partitions: readonly AssignedPartition[]): void {
    const { recoverer } = this.#context.settings;
    if (partitions.some(({ topic }) => recoverer?.retryTopicsOf(topic).length))
      throw misuse('Retry topics are shared out by the group, so use subscribe with them, not assign.');
    this.#enter('assign');
    this.#named = [...new Set(partitions.map(({ topic }) => topic))];
    this.#absences.expect(partitions.map(nameOnly));
    this.#watch({ topics: this.#named });
    this.#replace(
      partitions.map((each) => ({ ...nameOnly(each), offset: each.offset, leaderEpoch: each.leaderEpoch })),
    );
  }

  /** Stops following the metadata. The member stays in its group, so that its partitions can still be committed. */
  close(): void {
    this.#isClosed = true;
    this.#metadata.close();
    this.#absences.close();
    this.#memberAlarm.cancel();
  }

  #enter(mode: 'assign' | 'subscribe'): void {
    if (this.mode && this.mode !== mode) {
      throw misuse(
        `This consumer has used ${this.mode}, so it cannot ${mode}. Make another consumer for that.`,
      );
    }
    this.mode = mode;
    this.#resolved = undefined;
    this.#hasWarned = false;
    this.unreadable = undefined;
    this.#setProblem(undefined);
  }

  #watch(interest: MetadataInterest): void {
    if (this.#isClosed) return;
    this.#interest = interest;
    const topics = [...(interest.topics ?? []), ...this.#retryTopics];
    this.#metadata.watch({ ...interest, topics }, (metadata) => this.#onMetadata(metadata));
  }

  /** The subscribed topics with their retry topics, or undefined until all of those exist and are watched. */
  #resolveTopics(metadata: ClusterMetadata): readonly string[] | undefined {
    const { subscriptions, gate } = this.#context;
    const isAssigned = this.mode === 'assign';
    const matched = this.#subscription
      ? this.readAccess.filter(subscriptions.matchTopics(metadata), this.#subscription)
      : this.#named;
    if (!matched) return undefined;
    const topics = this.#recoveryTopics
      ? this.#recoveryTopics.resolve(
          matched,
          this.#subscription ?? { names: this.#named, patterns: [] },
          metadata,
        )
      : new Map(matched.map((topic) => [topic, []]));
    if (!topics) {
      if (isAssigned) this.#reopenGate ??= gate.close();
      return undefined;
    }
    this.#reopenGate?.();
    this.#reopenGate = undefined;
    const retryTopics = [...topics.values()].flat();
    if (retryTopics.join() === this.#retryTopics.join())
      return isAssigned ? [] : subscriptions.setTopics(topics);
    this.#retryTopics = retryTopics;
    this.#watch(this.#interest);
    return undefined;
  }

  #onMetadata(metadata: ClusterMetadata): void {
    if (this.#isClosed) return;
    this.#reportProblems(metadata);
    const { group, cluster, maxProcessingMs, rack } = this.#context.settings;
    const topics = this.#resolveTopics(metadata);
    if (!topics) return;
    const partitionsOf = (topic: string) => metadata.topics.get(topic)?.partitions ?? [];
    const resolved = JSON.stringify(
      group ? topics : topics.map((topic) => [topic, partitionsOf(topic).length]),
    );
    if (resolved === this.#resolved) return;
    this.#resolved = resolved;
    this.#context.wakeup.wake();
    if (this.mode !== 'subscribe') return;
    if (this.member) {
      this.member.subscribe(topics);
      this.#watchMember();
    } else if (group) {
      const listener = this.#rebalancer;
      this.member = group.join({ transport: cluster, topics, listener, maxProcessingMs, rack });
    } else {
      // Keep a deleted topic's partitions: their topic id is what shows that the topic has been created again.
      const deleted = this.#wanted.filter(
        ({ topic }) => this.#named.includes(topic) && partitionsOf(topic).length === 0,
      );
      const present = topics.flatMap((topic) =>
        partitionsOf(topic).map(({ partition }) => ({ topic, partition })),
      );
      this.#replace([...present, ...deleted]);
    }
  }

  /** Wakes a reader that waits for `stopAt`, once the member has its share of a new subscription. */
  #watchMember(): void {
    const { stopAt, cluster } = this.#context.settings;
    if (stopAt && this.#isRebalancing) this.#memberAlarm.ringBy(cluster.clock.now() + MEMBER_CHECK_MS);
    else this.#context.wakeup.wake();
  }

  #reportProblems(metadata: ClusterMetadata): void {
    const { settings } = this.#context;
    const absence = this.#absences.check(metadata);
    const topics = [...this.#named, ...this.#retryTopics].flatMap((name) => metadata.topics.get(name) ?? []);
    const refusal = topics.map(topicRefusal).find(Boolean);
    this.unreadable = refusal ?? absence ?? missingTopic(this.#named, metadata);
    // A subscription waits for a missing topic. Under `assign` or `stopAt`, a missing topic is an error.
    const waits = this.mode === 'subscribe' && !settings.stopAt;
    this.#setProblem(refusal ?? (waits ? undefined : absence));
    if (refusal || !absence || !waits || this.#hasWarned) return;
    this.#hasWarned = true;
    settings.cluster.logger.warn(`${absence.message} The consumer waits for it.`);
  }

  /** Replaces the raised error, so that a later reader does not get one whose cause has gone. */
  #setProblem(problem: Error | undefined): void {
    if (this.#problem) this.#context.gate.withdraw(this.#problem);
    this.#problem = problem;
    if (problem) this.#context.raise(problem);
  }

  /** Revokes and assigns partitions for a consumer that is in no group, as a rebalance would. */
  #replace(wanted: readonly AssignedPartition[]): void {
    const { subscriptions } = this.#context;
    this.#wanted = wanted;
    const keep = new PartitionMap<true>();
    for (const { topic, partition } of wanted) keep.set(topic, partition, true);
    const leaving = subscriptions
      .all()
      .filter((each) => each.fetchState !== 'revoking' && !keep.has(each.topic, each.partition));
    if (leaving.length > 0) {
      // A partition that is wanted again during its revocation can be assigned only after that has finished.
      void this.#rebalancer.revoked(leaving).then(() => {
        this.#assignNow(this.#wanted.filter((name) => !subscriptions.get(name)));
      });
    }
    this.#assignNow(wanted.filter((name) => subscriptions.get(name)?.fetchState !== 'revoking'));
  }

  #assignNow(partitions: readonly AssignedPartition[]): void {
    for (const { offset, ...name } of partitions) {
      if (offset !== undefined) this.#rebalancer.seekNowOrLater({ ...name, offset });
    }
    void this.#rebalancer.assigned(partitions);
  }
}
