import { KafkaError, type MembershipListener, type TopicPartition } from '@x/protocol';
import { PartitionMap } from '@x/shared';
import { consumerEvents } from '@x/shared/consuming';
import type { ConsumerContext } from '../context.ts';
import { hookFailed, notAssigned } from '../errors.ts';
import { startAtLatest } from '../offsets/latest-starts.ts';
import { startAtCommitted } from '../offsets/start-positions.ts';
import type { Transactions } from '../offsets/transactions.ts';
import { type SeekTarget, startsIn } from '../options.ts';
import { nameOnly, type PartitionState } from '../positions/partition-state.ts';
import type { ConsumerMetadata } from './consumer-metadata.ts';
import { RebalanceMonitor } from './rebalance-monitor.ts';

export interface RebalancerHost extends ConsumerContext {
  readonly metadata: ConsumerMetadata;
  partitionsLeft(partitions: readonly PartitionState[], change: 'revoked' | 'lost'): void;
  seek(partition: PartitionState, target: SeekTarget): void;
  readonly transactions: Transactions;
  drain(partitions: readonly PartitionState[]): Promise<void>;
}

/** Assigns and revokes partitions, one change at a time, with the hooks and commits that belong to each. */
export class Rebalancer implements MembershipListener {
  /** The last assignment is complete, and no revocation has begun since. */
  isSettled = false;
  hasBeenAssigned = false;
  readonly #host: RebalancerHost;
  readonly #monitor: RebalanceMonitor;
  /** Seeks of partitions that are not assigned yet. */
  readonly #seeks = new PartitionMap<SeekTarget>();
  /** Counts revocations and losses, which may come while an assignment still waits for `onAssign`. */
  #departures = 0;
  #last: Promise<unknown> = Promise.resolve();

  constructor(host: RebalancerHost) {
    this.#host = host;
    this.#monitor = new RebalanceMonitor(host, 0, () => this.#seeks.clear());
  }

  /** Whether a seek from before the first assignment may yet apply to a partition. */
  get hasWaitingSeeks(): boolean {
    return this.#seeks.size > 0;
  }

  seek(targets: readonly SeekTarget[]): void {
    const { subscriptions } = this.#host;
    const mayCome = ({ topic }: SeekTarget) => !this.hasBeenAssigned && subscriptions.isSubscribed(topic);
    const stranger = targets.find((target) => !subscriptions.get(target) && !mayCome(target));
    if (stranger) throw notAssigned('seek', stranger);
    for (const target of targets) this.seekNowOrLater(target);
  }

  seekNowOrLater(target: SeekTarget): void {
    const partition = this.#host.subscriptions.get(target);
    if (partition) this.#host.seek(partition, target);
    else this.#seeks.set(target.topic, target.partition, target);
    this.#host.conditions.check();
  }

  assigned(names: readonly TopicPartition[]): Promise<void> {
    const host = this.#host;
    if (host.isClosing || host.signal.aborted) return Promise.resolve();
    this.hasBeenAssigned = true;
    this.#host.subscriptions.rebalances++;
    const partitions = names.flatMap((name) => (host.subscriptions.get(name) ? [] : this.#add(name)));
    // Keep the other seeks until the group has settled: more of the first share may still come from other members.
    if (host.subscriptions.readsWholeTopics && this.hasWaitingSeeks && this.#monitor.check())
      this.#seeks.clear();
    const departures = this.#departures;
    return this.#enqueue(async () => {
      if (partitions.length > 0) await this.#start(partitions);
      if (departures === this.#departures) this.isSettled = true;
      host.wakeup.wake();
    });
  }

  async revoked(names: readonly TopicPartition[]): Promise<void> {
    // A commit that fails here has been logged, and the next owner reads those records again.
    const { hookError } = await this.revoke(this.#host.subscriptions.find(names));
    if (hookError) this.#host.raise(hookError);
  }

  lost(names: readonly TopicPartition[]): void {
    const host = this.#host;
    const partitions = host.subscriptions.find(names);
    this.#unsettle();
    if (partitions.length === 0) return;
    this.#remove(partitions, 'lost');
    void this.#enqueue(async () => {
      const error = await this.#callOnRevoke(partitions, true);
      if (error) host.raise(error);
    });
  }

  failed(error: Error): void {
    this.#host.fail(error);
  }

  /** Stops delivery at once, waits for the application, calls `onRevoke` and commits. Resolves to what failed. */
  revoke(partitions: readonly PartitionState[]): Promise<{ hookError?: Error; commitError?: Error }> {
    const host = this.#host;
    this.#unsettle();
    for (const partition of partitions) partition.startRevoking();
    const drained = this.#drain(partitions);
    const owned = () => partitions.filter(({ isRemoved }) => !isRemoved);
    const transactionEnded = () =>
      host.conditions.until(() => !host.transactions.isCommitting || owned().length === 0);
    return this.#enqueue(async () => {
      await drained;
      await transactionEnded();
      const hookError = await this.#callOnRevoke(owned(), false);
      await transactionEnded();
      // A commit that is under way may yet fail, and then has to be made again.
      await host.committer.idle();
      // A hook that failed may have left work unsaved that counts as done.
      const mayCommit = !hookError && host.settings.autoCommit && host.store();
      const failure = mayCommit ? await host.committer.commitProgress(owned()) : undefined;
      await transactionEnded();
      // A commit that failed because the partitions were lost is not reported as a failure.
      const commitError = owned().length > 0 ? failure : undefined;
      this.#remove(owned(), 'revoked');
      return { hookError, commitError };
    });
  }

  /** Waits for the application's work on the partitions. After `maxProcessingMs` they count as lost. */
  async #drain(partitions: readonly PartitionState[]): Promise<void> {
    const { cluster, maxProcessingMs } = this.#host.settings;
    const timer = cluster.clock.setTimer(maxProcessingMs, () => {
      this.lost(partitions.filter(({ isRemoved }) => !isRemoved));
    });
    await this.#host.drain(partitions);
    timer.cancel();
  }

  #unsettle(): void {
    this.isSettled = false;
    this.#departures++;
    this.#host.subscriptions.rebalances++;
  }

  /** Runs `change` after all earlier ones have finished. */
  #enqueue<T>(change: () => Promise<T>): Promise<T> {
    const finished = this.#last.then(change);
    this.#last = finished;
    return finished;
  }

  #add(name: TopicPartition): PartitionState {
    const partition = this.#host.subscriptions.add(name);
    this.#host.metadata.adopt(partition);
    const target = this.#seeks.get(name.topic, name.partition);
    this.#seeks.delete(name.topic, name.partition);
    if (target) partition.jump(target.offset, target.leaderEpoch);
    return partition;
  }

  /** A partition's first position comes from a seek, else from `onAssign`, else from the store, else `startFrom`. */
  async #start(partitions: readonly PartitionState[]): Promise<void> {
    const host = this.#host;
    const { onAssign } = host.settings;
    const hasNoStart = (each: PartitionState) => each.fetchState === 'assigning' && !each.hasStart;
    this.#publish('assigned', partitions);
    try {
      const names = namesForHooks(partitions);
      const returned =
        onAssign && names.length > 0 && (await host.userCode.callHook(async () => onAssign(names)));
      for (const start of startsIn(returned)) {
        const partition = host.subscriptions.get(start);
        if (partition && hasNoStart(partition)) partition.jump(start.offset, start.leaderEpoch);
      }
    } catch (error) {
      host.fail(hookFailed('onAssign', error));
      return;
    }
    void this.#startAtStored(partitions.filter(hasNoStart));
    for (const partition of partitions) partition.startReading();
  }

  async #startAtStored(partitions: readonly PartitionState[]): Promise<void> {
    const host = this.#host;
    const { startFrom, storeStarts, autoCommit, offsets } = host.settings;
    // With `assign` and no automatic commits, the group's offsets may be another program's, so store no start there.
    const ownsStore = host.store() && (autoCommit || offsets || host.subscriptions.readsWholeTopics);
    const unstored: PartitionState[] = [];
    await startAtCommitted(partitions, host, (partition, committed) => {
      const start = startFrom(partition.topic);
      if (committed) partition.jump(committed.offset, committed.leaderEpoch);
      else if (partition.isRetryTopic) partition.jump('earliest');
      else if (start !== 'latest') partition.jump(start);
      else if (ownsStore && storeStarts) unstored.push(partition);
      else partition.jump(host.subscriptions.isNew(partition) ? 'earliest' : 'latest');
    });
    const hasNoStart = (each: PartitionState) => !each.isRemoved && !each.hasStart;
    await startAtLatest(unstored.filter(hasNoStart), host);
  }

  async #callOnRevoke(partitions: readonly PartitionState[], lost: boolean): Promise<Error | undefined> {
    const { settings, userCode } = this.#host;
    const { onRevoke } = settings;
    const names = namesForHooks(partitions);
    try {
      if (onRevoke && names.length > 0) await userCode.callHook(() => onRevoke(names, { lost }));
      return undefined;
    } catch (error) {
      return hookFailed('onRevoke', error);
    }
  }

  #remove(partitions: readonly PartitionState[], change: 'revoked' | 'lost'): void {
    const { subscriptions, transactions, committer, conditions } = this.#host;
    if (partitions.length === 0) return;
    // The first rebalance is over, so seeks from before it no longer apply.
    if (subscriptions.readsWholeTopics) this.#seeks.clear();
    for (const partition of partitions) {
      transactions.partitionLeaves(partition);
      subscriptions.remove(partition);
    }
    this.#host.partitionsLeft(partitions, change);
    if (change === 'lost') {
      committer.dropLost();
      const message = 'The consumer lost the partition, which may have a new owner.';
      const reason = new KafkaError('PARTITION_LOST', message);
      for (const partition of partitions) partition.abortHandlers(reason);
    }
    this.#publish(change, partitions);
    conditions.check();
  }

  #publish(type: 'assigned' | 'revoked' | 'lost', partitions: readonly PartitionState[]): void {
    if (!consumerEvents.assignment.hasSubscribers) return;
    const { source } = this.#host.settings;
    consumerEvents.assignment.publish({ ...source, type, partitions: partitions.map(nameOnly) });
  }
}

/** Retry topics are the consumer's own. An `onAssign` that gave one the offset of its source would skip records. */
function namesForHooks(partitions: readonly PartitionState[]): TopicPartition[] {
  return partitions.filter(({ isRetryTopic }) => !isRetryTopic).map(nameOnly);
}
