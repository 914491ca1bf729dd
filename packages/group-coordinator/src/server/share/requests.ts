import type { Init } from '@x/protocol';
import {
  ErrorCode,
  type ShareGroupDescribeResponse,
  type ShareGroupHeartbeatRequest,
  type ShareGroupHeartbeatResponse,
} from '@x/protocol/messages';
import { Epoch, isSame, toNamedWire, toWire } from '../consumer/member.ts';
import type { Call, Shard } from '../shard.ts';
import { SHARE_ASSIGNOR } from './assignor.ts';
import { ShareGroup } from './share-group.ts';

type Request = ShareGroupHeartbeatRequest;

/** Kafka's `group.share.max.size`. */
const MAX_MEMBERS = 200;

const refusal = (errorCode: number, errorMessage: string) => ({ errorCode, errorMessage });

/** The share group of this id, made if `create` says so. Unlike the other types, it never takes another's place. */
export function findShareGroup(shard: Shard, groupId: string, create: boolean) {
  const group = shard.groups.get(groupId);
  if (group instanceof ShareGroup) return group;
  if (!group && create) return ShareGroup.create(shard, groupId);
  return refusal(
    ErrorCode.GROUP_ID_NOT_FOUND,
    `Group ${groupId} ${group ? 'is not a share group' : 'not found'}.`,
  );
}

function malformation({ groupId, memberId, memberEpoch, rackId, subscribedTopicNames }: Request) {
  if (memberId.trim() === '') return 'MemberId is empty.';
  if (groupId.trim() === '') return 'GroupId is empty.';
  if (rackId?.trim() === '') return 'RackId is empty.';
  if (memberEpoch < Epoch.leave) return 'MemberEpoch is below -1.';
  const lacksTopics = memberEpoch === Epoch.join && !subscribedTopicNames?.length;
  return lacksTopics ? 'A join needs SubscribedTopicNames.' : undefined;
}

export function shareGroupHeartbeat(
  shard: Shard,
  request: Request,
  { clientId, clientHost }: Call<ShareGroupHeartbeatResponse>,
): Init<ShareGroupHeartbeatResponse> {
  const problem = malformation(request);
  if (problem) return refusal(ErrorCode.INVALID_REQUEST, problem);
  const { groupId, memberId, memberEpoch, subscribedTopicNames: topics } = request;
  const joins = memberEpoch === Epoch.join;
  const group = findShareGroup(shard, groupId, joins);
  if ('errorCode' in group) return group;

  const known = group.members.get(memberId);
  if (!known && !joins)
    return refusal(ErrorCode.UNKNOWN_MEMBER_ID, `Member ${memberId} is not in group ${groupId}.`);
  if (!known && group.members.size >= MAX_MEMBERS) {
    return refusal(ErrorCode.GROUP_MAX_SIZE_REACHED, `A share group has at most ${MAX_MEMBERS} members.`);
  }
  if (known && memberEpoch === Epoch.leave) {
    group.remove(known);
    return { memberId, memberEpoch };
  }
  // The epoch before is good too, since the reply that raised it may have been lost.
  if (known && !joins && memberEpoch !== known.epoch && memberEpoch !== known.previousEpoch) {
    const message = `The member is in epoch ${known.epoch}, not ${memberEpoch}. It must rejoin.`;
    return refusal(ErrorCode.FENCED_MEMBER_EPOCH, message);
  }

  const metadata = {
    rackId: request.rackId ?? known?.metadata.rackId ?? null,
    clientId,
    clientHost,
    subscribedTopicNames: topics ? [...new Set(topics)].sort() : (known?.metadata.subscribedTopicNames ?? []),
  };
  const member = known ?? group.add(memberId, metadata);
  const before = member.assigned;
  group.beat(member, metadata);
  // A member names its topics when it joins or after an error, and is then told its assignment.
  const tells = topics !== null || !isSame(before, member.assigned);
  return {
    memberId,
    memberEpoch: member.epoch,
    heartbeatIntervalMs: shard.configOf(groupId).shareHeartbeatIntervalMs,
    assignment: tells ? { topicPartitions: toWire(member.assigned) } : null,
  };
}

export function describeShareGroup(
  shard: Shard,
  groupId: string,
): Init<ShareGroupDescribeResponse['groups'][number]> {
  if (groupId === '') return { groupId, errorCode: ErrorCode.INVALID_GROUP_ID };
  const group = findShareGroup(shard, groupId, false);
  if ('errorCode' in group) return { groupId, ...group };
  return {
    groupId,
    groupState: group.state,
    groupEpoch: group.epoch,
    assignmentEpoch: group.assignmentEpoch,
    assignorName: SHARE_ASSIGNOR,
    members: [...group.members.values()].map(({ id, metadata, epoch, assigned }) => ({
      ...metadata,
      memberId: id,
      memberEpoch: epoch,
      assignment: toNamedWire(assigned, shard.topics),
    })),
  };
}
