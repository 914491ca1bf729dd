import type { Clock } from '@x/protocol';
import { ErrorCode } from '@x/protocol/messages';
import { BatchReader, type RecordBatch } from '@x/protocol/records';
import { type Controller, NO_LEADER, type PartitionState, type Topic } from '../cluster/controller.ts';
import { isInternal } from '../cluster/topic-rules.ts';
import type { EpochEnd } from '../log/leader-epochs.ts';
import { Log } from '../log/log.ts';
import type { Written } from '../log/producer-states.ts';
import { Refusal } from '../refusal.ts';

/** What a replica needs of the node that it lives on. */
export interface ReplicaHost {
  readonly nodeId: number;
  readonly controller: Controller;
  readonly clock: Pick<Clock, 'now'>;
  readonly retentionBytes: number;
  /** An in-sync follower is behind, so `dropLaggards` will be due. */
  followerBehind(): void;
}

/** What a leader knows of a follower. */
interface Follower {
  /** -1 until its first fetch. */
  endOffset: number;
  caughtUpAt: number;
  lastFetch: { readonly at: number; readonly leaderEndOffset: number } | undefined;
}

/** One node's copy of a partition, as leader or as follower. */
export class Replica {
  readonly topic: Topic;
  readonly state: PartitionState;
  /** Called after every append, move of the high watermark and change of role. */
  readonly watchers = new Set<() => void>();
  log = new Log();
  readonly #host: ReplicaHost;
  readonly #followers = new Map<number, Follower>();
  #leader = NO_LEADER;
  #leaderEpoch = -1;
  #epochStartOffset = 0;

  constructor(topic: Topic, state: PartitionState, host: ReplicaHost) {
    this.topic = topic;
    this.state = state;
    this.#host = host;
  }

  get leader(): number {
    return this.#leader;
  }

  get leaderEpoch(): number {
    return this.#leaderEpoch;
  }

  get isLeader(): boolean {
    return this.#leader === this.#host.nodeId;
  }

  /** A new leader's high watermark may be below the one that its predecessor gave out (KIP-207). */
  get highWatermarkIsStale(): boolean {
    return this.log.highWatermark < this.#epochStartOffset;
  }

  get underMinIsr(): boolean {
    const { isr, replicas } = this.state;
    return isr.length < Math.min(this.topic.settings.minInsyncReplicas, replicas.length);
  }

  leadsIn(leaderEpoch: number): boolean {
    return this.isLeader && this.#leaderEpoch === leaderEpoch;
  }

  /** Takes the role that the controller gives it. */
  refresh(): void {
    if (this.#leaderEpoch !== this.state.leaderEpoch) {
      this.#leader = this.state.leader;
      this.#leaderEpoch = this.state.leaderEpoch;
      this.#followers.clear();
      if (this.isLeader) this.#becomeLeader();
    }
    this.#settle();
  }

  /** Its topic has been deleted. An abandoned fetch session may still point here, so the records are let go. */
  retire(): void {
    this.log = new Log();
    this.#leader = NO_LEADER;
    this.#notify();
  }

  /** Appends a client's batch, unless it repeats one that is in the log or breaks its producer's sequence. */
  produce(batch: RecordBatch, mustStartAtZero = false): Written | Refusal {
    const { producers, transactions } = this.log;
    const earlier = producers.duplicateOf(batch) ?? producers.check(batch, mustStartAtZero);
    if (earlier) return earlier;
    if (!batch.transactional && transactions.isOpen(batch.producerId)) {
      return new Refusal(ErrorCode.INVALID_TXN_STATE, `Producer ${batch.producerId} has a transaction open.`);
    }
    return this.#append(batch);
  }

  /** Appends a batch that a coordinator built. */
  write(bytes: Buffer): void {
    for (const batch of this.#parse(bytes)) this.#append(batch);
  }

  /** A fetch from `offset` proves that the follower has all before it. */
  followerFetched(nodeId: number, offset: number): void {
    const follower = this.#followers.get(nodeId);
    const { endOffset, highWatermark } = this.log;
    if (
      !follower ||
      (offset === endOffset && offset === follower.endOffset && this.state.isr.includes(nodeId))
    ) {
      return;
    }
    const now = this.#host.clock.now();
    // Under a steady load a healthy follower is never at the end, only where the end was a fetch ago.
    if (offset >= endOffset) follower.caughtUpAt = now;
    else if (follower.lastFetch && offset >= follower.lastFetch.leaderEndOffset) {
      follower.caughtUpAt = Math.max(follower.caughtUpAt, follower.lastFetch.at);
    }
    follower.endOffset = offset;
    follower.lastFetch = { at: now, leaderEndOffset: endOffset };
    if (!this.state.isr.includes(nodeId) && offset >= Math.max(highWatermark, this.#epochStartOffset)) {
      follower.caughtUpAt = now;
      this.#host.controller.alterIsr(this.state, [...this.state.isr, nodeId]);
    }
    this.#settle();
  }

  /** Drops from the in-sync replicas those that have been behind for `maxLagMs`. */
  dropLaggards(maxLagMs: number): void {
    if (!this.isLeader) return;
    const since = this.#host.clock.now() - maxLagMs;
    const isr = this.state.isr.filter((id) => {
      const follower = this.#followers.get(id);
      return !follower || follower.endOffset >= this.log.endOffset || follower.caughtUpAt > since;
    });
    this.#host.controller.alterIsr(this.state, isr);
    this.#settle();
  }

  /** Where the log of a reader at `offset`, whose last batch had `lastEpoch`, parts from this one. */
  divergence(lastEpoch: number, offset: number): EpochEnd | undefined {
    if (lastEpoch < 0) return undefined;
    const end = this.log.epochs.endOf(lastEpoch, this.log.endOffset);
    return end.epoch < lastEpoch || end.endOffset < offset ? end : undefined;
  }

  /** As a follower, appends what the leader sent, and adopts its bounds. */
  copy(records: Buffer | null, leader: { highWatermark: number; logStartOffset: number }): void {
    for (const batch of records ? this.#parse(records) : []) this.log.appendCopy(batch);
    this.log.raiseHighWatermark(leader.highWatermark);
    this.log.deleteBefore(leader.logStartOffset);
    this.#retain();
    this.#notify();
  }

  /** As a follower, drops what the leader does not have. */
  truncate(leader: EpochEnd): void {
    const own = this.log.epochs.endOf(leader.epoch, this.log.endOffset);
    this.log.truncateTo(Math.min(own.endOffset, leader.endOffset));
  }

  #becomeLeader(): void {
    this.#epochStartOffset = this.log.endOffset;
    this.log.epochs.assign(this.#leaderEpoch, this.log.endOffset);
    for (const id of this.state.replicas) {
      if (id === this.#host.nodeId) continue;
      this.#followers.set(id, { endOffset: -1, caughtUpAt: this.#host.clock.now(), lastFetch: undefined });
    }
  }

  #append(batch: RecordBatch): RecordBatch {
    // A follower that had everything was caught up until now, however long its fetch has been waiting.
    for (const follower of this.#followers.values()) {
      if (follower.endOffset >= this.log.endOffset) follower.caughtUpAt = this.#host.clock.now();
    }
    const stored = this.log.append(batch, this.#leaderEpoch);
    this.#settle();
    return stored;
  }

  #settle(): void {
    if (this.isLeader) {
      const { endOffset } = this.log;
      let replicated = endOffset;
      for (const id of this.state.isr) {
        replicated = Math.min(replicated, this.#followers.get(id)?.endOffset ?? endOffset);
      }
      if (replicated < endOffset) this.#host.followerBehind();
      if (!this.underMinIsr) this.log.raiseHighWatermark(replicated);
      this.#retain();
    }
    this.#notify();
  }

  /** Coordinators shorten their own logs, once a snapshot has made that safe. */
  #retain(): void {
    if (isInternal(this.topic.name)) return;
    const { deletable, retentionBytes } = this.topic.settings;
    this.log.retain(Math.min(this.#host.retentionBytes, deletable ? retentionBytes : Infinity));
  }

  #notify(): void {
    for (const watcher of this.watchers) watcher();
  }

  *#parse(bytes: Buffer): Generator<RecordBatch> {
    const reader = new BatchReader(bytes, { topic: this.topic.name, partition: this.state.index });
    for (let batch = reader.next(); batch; batch = reader.next()) yield batch;
  }
}
