import { type ConsumerGroupMemberMetadataValue, ErrorCode } from '@x/protocol/messages';
import { partitionName } from '@x/shared';
import { Records } from '../journal.ts';
import { Deadline } from '../purgatory.ts';
import { type CommitClaim, type Group, isAnonymous, type Shard } from '../shard.ts';
import {
  type ConsumerMember,
  type CurrentAssignment,
  Epoch,
  type Holdings,
  isSame,
  NOTHING,
  Progress,
  toWire,
} from './member.ts';
import { reconcile } from './reconcile.ts';
import { computeTargets, metadataHash, topicsOf } from './target.ts';

const MEMBER_EPOCH_COMMITS_SINCE = 9;

/**
 * A group of the KIP-848 protocol. A change of members, subscriptions or topics raises the group's epoch; the
 * next heartbeat computes a target for that epoch; and each member moves towards it, heartbeat by heartbeat.
 */
export class ConsumerGroup implements Group {
  readonly type = 'consumer';
  readonly protocolType = 'consumer';
  readonly id: string;
  readonly members = new Map<string, ConsumerMember>();
  /** As in Kafka, a group is born in epoch 1, with an empty target. */
  epoch = 1;
  assignmentEpoch = 1;
  metadataHash = 0n;

  readonly #shard: Shard;
  readonly #byInstance = new Map<string, ConsumerMember>();
  readonly #holders = new Map<string, ConsumerMember>();
  #topicsMayHaveChanged = true;
  #assignedAt = Number.NEGATIVE_INFINITY;

  constructor(shard: Shard, id: string) {
    this.#shard = shard;
    this.id = id;
  }

  get state(): 'Empty' | 'Assigning' | 'Reconciling' | 'Stable' {
    if (this.members.size === 0) return 'Empty';
    if (this.epoch > this.assignmentEpoch) return 'Assigning';
    const arrived = ({ current }: ConsumerMember) =>
      current.progress === Progress.stable && current.epoch === this.epoch;
    return [...this.members.values()].every(arrived) ? 'Stable' : 'Reconciling';
  }

  byInstance(instanceId: string | null): ConsumerMember | undefined {
    return instanceId === null ? undefined : this.#byInstance.get(instanceId);
  }

  /** Seats a member without writing anything, as loading needs. */
  seat(id: string, metadata: ConsumerGroupMemberMetadataValue): ConsumerMember {
    const expire = () => this.remove(member);
    const member: ConsumerMember = {
      id,
      metadata,
      target: NOTHING,
      current: {
        epoch: 0,
        previousEpoch: 0,
        progress: Progress.stable,
        assigned: NOTHING,
        revoking: NOTHING,
      },
      session: new Deadline(this.#shard.purgatory, expire),
      revocation: new Deadline(this.#shard.purgatory, expire),
    };
    this.members.set(id, member);
    if (metadata.instanceId !== null) this.#byInstance.set(metadata.instanceId, member);
    member.session.set(this.#shard.configOf(this.id).consumerSessionTimeoutMs);
    return member;
  }

  /** Changes what a member holds without writing anything, as loading needs. */
  hold(member: ConsumerMember, current: CurrentAssignment): void {
    this.#release(member);
    member.current = current;
    for (const name of [...current.assigned.keys(), ...current.revoking.keys()])
      this.#holders.set(name, member);
    if (current.revoking.size > 0) member.revocation.set(member.metadata.rebalanceTimeoutMs);
    else member.revocation.cancel();
  }

  add(id: string, metadata: ConsumerGroupMemberMetadataValue): ConsumerMember {
    const member = this.seat(id, metadata);
    this.setMetadata(member, metadata);
    this.raiseEpoch();
    return member;
  }

  remove(member: ConsumerMember): void {
    this.#unseat(member);
    this.raiseEpoch();
  }

  /** Keeps a static member's partitions for its return, until its session ends. */
  reserve(member: ConsumerMember): void {
    this.#setCurrent(member, { ...member.current, epoch: Epoch.away, revoking: NOTHING });
  }

  /** Gives a static member's place to its next incarnation, and disturbs nobody else. */
  replace(predecessor: ConsumerMember, id: string): ConsumerMember {
    this.#unseat(predecessor);
    const member = this.seat(id, predecessor.metadata);
    this.setMetadata(member, predecessor.metadata);
    this.#setTarget(member, predecessor.target);
    this.#setCurrent(member, { ...predecessor.current, epoch: 0, previousEpoch: 0 });
    return member;
  }

  setMetadata(member: ConsumerMember, metadata: ConsumerGroupMemberMetadataValue): void {
    member.metadata = metadata;
    this.#shard.journal.append(Records.member.encode({ groupId: this.id, memberId: member.id }, metadata));
  }

  raiseEpoch(): void {
    this.epoch++;
    this.metadataHash = metadataHash([...this.members.values()], this.#shard.topics);
    this.#topicsMayHaveChanged = false;
    const { epoch, metadataHash: hash } = this;
    this.#shard.journal.append(
      Records.groupEpoch.encode({ groupId: this.id }, { epoch, metadataHash: hash }),
    );
  }

  /** Renews the member's session and moves it one step on. */
  beat(member: ConsumerMember, owned: Holdings | null): void {
    const config = this.#shard.configOf(this.id);
    member.session.set(config.consumerSessionTimeoutMs);
    this.#followTopics();
    const mayAssign = this.#shard.purgatory.now >= this.#assignedAt + config.consumerAssignmentIntervalMs;
    if (this.epoch > this.assignmentEpoch && mayAssign) this.#assign();
    const isHeldByAnother = (name: string) => (this.#holders.get(name) ?? member) !== member;
    const next = reconcile(member, this.assignmentEpoch, owned, isHeldByAnother);
    if (next !== member.current) this.#setCurrent(member, next);
  }

  admitCommit(claim: CommitClaim): number {
    if (claim.generation < 0 && this.members.size === 0) return ErrorCode.NONE;
    if (claim.transactional && isAnonymous(claim)) return ErrorCode.NONE;
    const current = this.members.get(claim.memberId)?.current;
    if (!current) return ErrorCode.UNKNOWN_MEMBER_ID;
    if (!claim.transactional && claim.version < MEMBER_EPOCH_COMMITS_SINCE)
      return ErrorCode.UNSUPPORTED_VERSION;
    if (claim.generation === current.epoch) return ErrorCode.NONE;
    const heldSinceThen = claim.partitions.every(({ topic, partition }) => {
      const name = partitionName({ topic: topic.id, partition });
      const holding = current.assigned.get(name) ?? current.revoking.get(name);
      return holding !== undefined && holding.epoch <= claim.generation;
    });
    return claim.generation < current.epoch && heldSinceThen ? ErrorCode.NONE : ErrorCode.STALE_MEMBER_EPOCH;
  }

  admitFetch(memberId: string | null, memberEpoch: number): number {
    if (memberId === null && memberEpoch < 0) return ErrorCode.NONE;
    const member = this.members.get(memberId ?? '');
    if (!member) return ErrorCode.UNKNOWN_MEMBER_ID;
    return member.current.epoch === memberEpoch ? ErrorCode.NONE : ErrorCode.STALE_MEMBER_EPOCH;
  }

  subscribedTopics(): ReadonlySet<string> {
    const topics = [...this.members.values()].flatMap((member) => topicsOf(member, this.#shard.topics));
    return new Set(topics.map(({ name }) => name));
  }

  topicsChanged(): void {
    this.#topicsMayHaveChanged = true;
  }

  /** No request of this protocol ever waits. */
  stop(): void {}

  erase(): void {
    for (const kind of [Records.assignmentEpoch, Records.groupEpoch]) {
      this.#shard.journal.append(kind.encode({ groupId: this.id }, null));
    }
  }

  #followTopics(): void {
    if (!this.#topicsMayHaveChanged) return;
    this.#topicsMayHaveChanged = false;
    if (metadataHash([...this.members.values()], this.#shard.topics) !== this.metadataHash) this.raiseEpoch();
  }

  #assign(): void {
    const targets = computeTargets([...this.members.values()], this.#shard.topics);
    for (const member of this.members.values()) {
      const target = targets.get(member.id) ?? NOTHING;
      if (!isSame(target, member.target)) this.#setTarget(member, target);
    }
    this.assignmentEpoch = this.epoch;
    this.#assignedAt = this.#shard.purgatory.now;
    const value = { assignmentEpoch: this.epoch, assignmentTimestamp: this.#shard.wallTime() };
    this.#shard.journal.append(Records.assignmentEpoch.encode({ groupId: this.id }, value));
  }

  #setTarget(member: ConsumerMember, target: Holdings): void {
    member.target = target;
    const key = { groupId: this.id, memberId: member.id };
    this.#shard.journal.append(Records.target.encode(key, { topicPartitions: toWire(target) }));
  }

  #setCurrent(member: ConsumerMember, current: CurrentAssignment): void {
    this.hold(member, current);
    const value = {
      memberEpoch: current.epoch,
      previousMemberEpoch: current.previousEpoch,
      state: current.progress,
      assignedPartitions: toWire(current.assigned),
      partitionsPendingRevocation: toWire(current.revoking),
    };
    this.#shard.journal.append(Records.current.encode({ groupId: this.id, memberId: member.id }, value));
  }

  #release({ current }: ConsumerMember): void {
    for (const name of [...current.assigned.keys(), ...current.revoking.keys()]) this.#holders.delete(name);
  }

  #unseat(member: ConsumerMember): void {
    this.#release(member);
    member.session.cancel();
    member.revocation.cancel();
    this.members.delete(member.id);
    if (member.metadata.instanceId !== null) this.#byInstance.delete(member.metadata.instanceId);
    for (const kind of [Records.current, Records.target, Records.member]) {
      this.#shard.journal.append(kind.encode({ groupId: this.id, memberId: member.id }, null));
    }
  }
}
