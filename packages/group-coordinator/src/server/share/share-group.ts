import { isDeepStrictEqual } from 'node:util';
import { ErrorCode, type ShareGroupMemberMetadataValue } from '@x/protocol/messages';
import { fromWire, type Holdings, isSame, NOTHING, toWire } from '../consumer/member.ts';
import { hashOfTopics } from '../consumer/target.ts';
import { Records } from '../journal.ts';
import { Deadline } from '../purgatory.ts';
import type { Group, Shard } from '../shard.ts';
import { assignShares } from './assignor.ts';

export interface ShareMember {
  readonly id: string;
  readonly session: Deadline;
  metadata: ShareGroupMemberMetadataValue;
  epoch: number;
  previousEpoch: number;
  assigned: Holdings;
}

/**
 * The members of a share group (KIP-932). Nobody has a partition to itself, so nothing is revoked first: a member gets
 * its whole target with its next heartbeat. Which records are done is for the partitions' leaders to know.
 */
export class ShareGroup implements Group {
  readonly type = 'share';
  readonly protocolType = 'share';
  readonly id: string;
  readonly members = new Map<string, ShareMember>();
  epoch = 1;
  assignmentEpoch = 1;

  readonly #shard: Shard;
  #metadataHash = 0n;
  #topicsMayHaveChanged = true;
  /** Not stored, since the same members and topics give the same targets again. */
  #targets: Map<string, Holdings> | undefined;
  #assignedAt = Number.NEGATIVE_INFINITY;

  constructor(shard: Shard, id: string) {
    this.#shard = shard;
    this.id = id;
  }

  static create(shard: Shard, id: string): ShareGroup {
    const group = new ShareGroup(shard, id);
    shard.groups.set(id, group);
    group.#store();
    return group;
  }

  /** Builds the share groups from the latest record of each key. */
  static restoreAll(shard: Shard): void {
    const groups = new Map<string, ShareGroup>();
    for (const [{ groupId }, { epoch, metadataHash }] of shard.journal.read(Records.shareGroup)) {
      const group = new ShareGroup(shard, groupId);
      group.epoch = epoch;
      group.assignmentEpoch = epoch;
      group.#metadataHash = metadataHash;
      groups.set(groupId, group);
      shard.groups.set(groupId, group);
    }
    for (const [{ groupId, memberId }, stored] of shard.journal.read(Records.shareMember)) {
      const group = groups.get(groupId);
      if (group) group.#seat(memberId, stored);
    }
    for (const [{ groupId, memberId }, stored] of shard.journal.read(Records.shareAssignment)) {
      const member = groups.get(groupId)?.members.get(memberId);
      if (!member) continue;
      member.epoch = stored.memberEpoch;
      member.previousEpoch = stored.previousMemberEpoch;
      member.assigned = fromWire(stored.assignedPartitions);
    }
  }

  get state(): 'Empty' | 'Stable' {
    return this.members.size === 0 ? 'Empty' : 'Stable';
  }

  add(id: string, metadata: ShareGroupMemberMetadataValue): ShareMember {
    const member = this.#seat(id, metadata);
    this.#shard.journal.append(Records.shareMember.encode(this.#keyOf(member), metadata));
    this.#raiseEpoch();
    return member;
  }

  remove(member: ShareMember): void {
    member.session.cancel();
    this.members.delete(member.id);
    for (const kind of [Records.shareAssignment, Records.shareMember]) {
      this.#shard.journal.append(kind.encode(this.#keyOf(member), null));
    }
    this.#raiseEpoch();
  }

  /** Renews the member's session, takes what it says of itself, and gives it its target. */
  beat(member: ShareMember, metadata: ShareGroupMemberMetadataValue): void {
    const { journal } = this.#shard;
    member.session.set(this.#shard.configOf(this.id).shareSessionTimeoutMs);
    const before = member.metadata;
    member.metadata = metadata;
    if (!isDeepStrictEqual(before, metadata))
      journal.append(Records.shareMember.encode(this.#keyOf(member), metadata));
    const resubscribed = !isDeepStrictEqual(before.subscribedTopicNames, metadata.subscribedTopicNames);
    if (resubscribed || (this.#topicsMayHaveChanged && this.#hash() !== this.#metadataHash))
      this.#raiseEpoch();
    this.#topicsMayHaveChanged = false;

    const target = this.#currentTargets().get(member.id) ?? NOTHING;
    if (member.epoch === this.assignmentEpoch && isSame(target, member.assigned)) return;
    member.previousEpoch = member.epoch;
    member.epoch = this.assignmentEpoch;
    member.assigned = target;
    const value = {
      memberEpoch: member.epoch,
      previousMemberEpoch: member.previousEpoch,
      assignedPartitions: toWire(target),
    };
    journal.append(Records.shareAssignment.encode(this.#keyOf(member), value));
  }

  admitCommit(): number {
    return ErrorCode.GROUP_ID_NOT_FOUND;
  }

  admitFetch(): number {
    return ErrorCode.NONE;
  }

  subscribedTopics(): ReadonlySet<string> {
    return new Set([...this.members.values()].flatMap(({ metadata }) => metadata.subscribedTopicNames));
  }

  topicsChanged(): void {
    this.#topicsMayHaveChanged = true;
  }

  /** No request of this protocol ever waits. */
  stop(): void {}

  erase(): void {
    this.#shard.journal.append(Records.shareGroup.encode({ groupId: this.id }, null));
    this.#shard.shareGroupDeleted(this.id);
  }

  #keyOf(member: ShareMember) {
    return { groupId: this.id, memberId: member.id };
  }

  #seat(id: string, metadata: ShareGroupMemberMetadataValue): ShareMember {
    const session = new Deadline(this.#shard.purgatory, () => this.remove(member));
    const member: ShareMember = { id, session, metadata, epoch: 0, previousEpoch: 0, assigned: NOTHING };
    session.set(this.#shard.configOf(this.id).shareSessionTimeoutMs);
    this.members.set(id, member);
    return member;
  }

  #currentTargets(): Map<string, Holdings> {
    const { purgatory, topics } = this.#shard;
    const mayAssign =
      purgatory.now >= this.#assignedAt + this.#shard.configOf(this.id).shareAssignmentIntervalMs;
    if (this.#targets && !(this.epoch > this.assignmentEpoch && mayAssign)) return this.#targets;
    const members = [...this.members.values()];
    this.#targets = assignShares(
      new Map(members.map(({ id, metadata }) => [id, metadata.subscribedTopicNames])),
      topics,
    );
    this.assignmentEpoch = this.epoch;
    this.#assignedAt = purgatory.now;
    return this.#targets;
  }

  #hash(): bigint {
    return hashOfTopics(
      [...this.subscribedTopics()].flatMap((name) => this.#shard.topics.byName(name) ?? []),
    );
  }

  #raiseEpoch(): void {
    this.epoch++;
    this.#metadataHash = this.#hash();
    this.#store();
  }

  #store(): void {
    const value = { epoch: this.epoch, metadataHash: this.#metadataHash };
    this.#shard.journal.append(Records.shareGroup.encode({ groupId: this.id }, value));
  }
}
