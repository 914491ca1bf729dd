import { isDeepStrictEqual } from 'node:util';
import type { Init } from '@x/protocol';
import {
  type ConsumerGroupHeartbeatRequest,
  type ConsumerGroupHeartbeatResponse,
  type ConsumerGroupMemberMetadataValue,
  ErrorCode,
} from '@x/protocol/messages';
import type { Call, Shard } from '../shard.ts';
import { ConsumerGroup } from './consumer-group.ts';
import { type ConsumerMember, Epoch, fromWire, type Holdings, isSame, isSubset, toWire } from './member.ts';
import { ASSIGNOR_NAMES, wholeNamePattern } from './target.ts';

type Request = ConsumerGroupHeartbeatRequest;
type Response = Init<ConsumerGroupHeartbeatResponse>;
type HeartbeatCall = Call<ConsumerGroupHeartbeatResponse>;
type Refusal = { errorCode: number; errorMessage: string };

const CLIENT_MADE_IDS_SINCE = 1;

export function consumerGroupHeartbeat(shard: Shard, request: Request, call: HeartbeatCall): void {
  call.reply(checkFields(request, call.version) ?? answer(shard, request, call));
}

function answer(shard: Shard, request: Request, call: HeartbeatCall): Response {
  const group = findGroup(shard, request);
  if ('errorCode' in group) return group;
  const member =
    request.memberEpoch === Epoch.join ? admit(shard, group, request, call) : identify(group, request);
  if ('errorCode' in member) return member;
  if (request.memberEpoch < 0) {
    if (request.memberEpoch === Epoch.away) group.reserve(member);
    else group.remove(member);
    return { memberId: member.id, memberEpoch: request.memberEpoch };
  }
  const owned = request.topicPartitions && fromWire(request.topicPartitions);
  if (!isEpochGood(member, request.memberEpoch, owned)) {
    const message = `The member is in epoch ${member.current.epoch}, not ${request.memberEpoch}. It must give up its partitions and rejoin.`;
    return refusal(ErrorCode.FENCED_MEMBER_EPOCH, message);
  }

  const before = member.current.assigned;
  updateMetadata(group, member, metadataFrom(request, call, member.metadata));
  group.beat(member, owned);
  const { epoch, assigned } = member.current;
  // A member says everything when it joins or after an error, and is then told everything.
  const isFull = request.rebalanceTimeoutMs !== -1 && hasSubscription(request) && owned !== null;
  return {
    memberId: member.id,
    memberEpoch: epoch,
    heartbeatIntervalMs: shard.configOf(group.id).consumerHeartbeatIntervalMs,
    assignment: isFull || !isSame(before, assigned) ? { topicPartitions: toWire(assigned) } : null,
  };
}

function refusal(errorCode: number, errorMessage: string): Refusal {
  return { errorCode, errorMessage };
}

function hasSubscription(request: Request): boolean {
  return request.subscribedTopicNames !== null || request.subscribedTopicRegex !== null;
}

function checkFields(request: Request, version: number): Refusal | undefined {
  const problem = malformation(request, version);
  if (problem) return refusal(ErrorCode.INVALID_REQUEST, problem);
  if (request.serverAssignor !== null && !ASSIGNOR_NAMES.includes(request.serverAssignor)) {
    return refusal(ErrorCode.UNSUPPORTED_ASSIGNOR, `The assignors are ${ASSIGNOR_NAMES.join(' and ')}.`);
  }
  try {
    if (request.subscribedTopicRegex) wholeNamePattern(request.subscribedTopicRegex);
    return undefined;
  } catch {
    return refusal(ErrorCode.INVALID_REGULAR_EXPRESSION, 'SubscribedTopicRegex is not a regular expression.');
  }
}

function malformation(request: Request, version: number): string | undefined {
  const { memberEpoch } = request;
  const needsId = version >= CLIENT_MADE_IDS_SINCE || memberEpoch !== Epoch.join;
  if (needsId && request.memberId.trim() === '') return 'MemberId is empty.';
  if (request.groupId.trim() === '') return 'GroupId is empty.';
  if (request.instanceId?.trim() === '') return 'InstanceId is empty.';
  if (request.rackId?.trim() === '') return 'RackId is empty.';
  if (memberEpoch < Epoch.away) return 'MemberEpoch is below -2.';
  if (memberEpoch === Epoch.away && request.instanceId === null) return 'MemberEpoch -2 needs an InstanceId.';
  if (memberEpoch !== Epoch.join) return undefined;
  if (request.rebalanceTimeoutMs === -1) return 'A join needs RebalanceTimeoutMs.';
  if (request.topicPartitions?.length !== 0) return 'A join needs an empty list as TopicPartitions.';
  return hasSubscription(request) ? undefined : 'A join needs SubscribedTopicNames or SubscribedTopicRegex.';
}

function findGroup(shard: Shard, { groupId, memberEpoch }: Request): ConsumerGroup | Refusal {
  const existing = shard.groups.get(groupId);
  if (existing instanceof ConsumerGroup) return existing;
  if (existing?.type === 'share')
    return refusal(ErrorCode.GROUP_ID_NOT_FOUND, `Group ${groupId} is not a consumer group.`);
  if (existing && existing.state !== 'Empty') {
    const message = `Group ${groupId} has members that use the classic protocol. This coordinator changes a group's protocol only while it is empty.`;
    return refusal(ErrorCode.GROUP_ID_NOT_FOUND, message);
  }
  if (memberEpoch !== Epoch.join)
    return refusal(ErrorCode.GROUP_ID_NOT_FOUND, `Consumer group ${groupId} not found.`);
  existing?.erase();
  const group = new ConsumerGroup(shard, groupId);
  shard.groups.set(groupId, group);
  return group;
}

function admit(
  shard: Shard,
  group: ConsumerGroup,
  request: Request,
  call: HeartbeatCall,
): ConsumerMember | Refusal {
  const id = request.memberId || shard.newId();
  const known = group.members.get(id);
  const predecessor = group.byInstance(request.instanceId);
  if (known && known.metadata.instanceId !== request.instanceId) {
    return refusal(ErrorCode.INVALID_REQUEST, `Member ${id} joined with another InstanceId.`);
  }
  if (!predecessor) return known ?? group.add(id, metadataFrom(request, call));
  if (predecessor.current.epoch === Epoch.away) return group.replace(predecessor, id);
  const message = `Instance ${request.instanceId} is still in use by member ${predecessor.id}.`;
  // As in Kafka, this also meets a member that repeats its own join.
  return refusal(ErrorCode.UNRELEASED_INSTANCE_ID, message);
}

function identify(group: ConsumerGroup, { memberId, instanceId }: Request): ConsumerMember | Refusal {
  const member = instanceId === null ? group.members.get(memberId) : group.byInstance(instanceId);
  if (!member) return refusal(ErrorCode.UNKNOWN_MEMBER_ID, `Member ${memberId} is not in group ${group.id}.`);
  if (member.id === memberId) return member;
  return refusal(ErrorCode.FENCED_INSTANCE_ID, `Instance ${instanceId} now belongs to member ${member.id}.`);
}

/** The epoch before is good too while the member claims nothing more: the reply that raised it was lost. */
function isEpochGood({ current }: ConsumerMember, epoch: number, owned: Holdings | null): boolean {
  if (epoch === current.epoch || epoch === Epoch.join) return true;
  return (
    epoch < current.epoch &&
    epoch === current.previousEpoch &&
    owned !== null &&
    isSubset(owned, current.assigned)
  );
}

/** A field that is null, or -1, has not changed. */
function metadataFrom(
  request: Request,
  call: HeartbeatCall,
  known?: ConsumerGroupMemberMetadataValue,
): ConsumerGroupMemberMetadataValue {
  return {
    instanceId: known?.instanceId ?? request.instanceId,
    rackId: request.rackId ?? known?.rackId ?? null,
    clientId: call.clientId,
    clientHost: call.clientHost,
    subscribedTopicNames: request.subscribedTopicNames
      ? [...new Set(request.subscribedTopicNames)].sort()
      : (known?.subscribedTopicNames ?? []),
    subscribedTopicRegex: request.subscribedTopicRegex ?? known?.subscribedTopicRegex ?? '',
    rebalanceTimeoutMs:
      request.rebalanceTimeoutMs === -1 && known ? known.rebalanceTimeoutMs : request.rebalanceTimeoutMs,
    serverAssignor: request.serverAssignor ?? known?.serverAssignor ?? null,
    classicMemberMetadata: null,
  };
}

function updateMetadata(
  group: ConsumerGroup,
  member: ConsumerMember,
  next: ConsumerGroupMemberMetadataValue,
): void {
  const last = member.metadata;
  if (isDeepStrictEqual(last, next)) return;
  group.setMetadata(member, next);
  const inputs = ['subscribedTopicNames', 'subscribedTopicRegex', 'serverAssignor'] as const;
  if (inputs.some((field) => !isDeepStrictEqual(last[field], next[field]))) group.raiseEpoch();
}
