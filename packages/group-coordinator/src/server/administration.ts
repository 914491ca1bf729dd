import type { Init } from '@x/protocol';
import {
  type ConsumerGroupDescribeResponse,
  type DescribeGroupsResponse,
  ErrorCode,
  type ListGroupsRequest,
  type ListGroupsResponse,
} from '@x/protocol/messages';
import { ClassicGroup, NO_BYTES } from './classic/classic-group.ts';
import { ConsumerGroup } from './consumer/consumer-group.ts';
import { type Holdings, toNamedWire } from './consumer/member.ts';
import { preferredAssignor } from './consumer/target.ts';
import { eraseOffset } from './offsets/delete.ts';
import type { Shard } from './shard.ts';

const GROUP_ID_NOT_FOUND_SINCE = 6;
const CONSUMER_MEMBER_TYPE = 1;

export function describeClassicGroup(
  shard: Shard,
  groupId: string,
  version: number,
): Init<DescribeGroupsResponse['groups'][number]> {
  const group = shard.groups.get(groupId);
  if (!(group instanceof ClassicGroup)) {
    if (version < GROUP_ID_NOT_FOUND_SINCE) return { groupId, groupState: 'Dead' };
    const errorMessage = `Group ${groupId} ${group ? 'is not a classic group' : 'not found'}.`;
    return { groupId, groupState: 'Dead', errorCode: ErrorCode.GROUP_ID_NOT_FOUND, errorMessage };
  }
  // In a rebalance the protocol is not settled, so what depends on it is left out.
  const stable = group.state === 'Stable';
  return {
    groupId,
    groupState: group.state,
    protocolType: group.protocolType,
    protocolData: (stable && group.protocolName) || '',
    members: [...group.roster.members.values()].map((member) => ({
      memberId: member.id,
      groupInstanceId: member.instanceId,
      clientId: member.clientId,
      clientHost: member.clientHost,
      memberMetadata: stable ? group.metadataOf(member) : NO_BYTES,
      memberAssignment: member.assignment,
    })),
  };
}

export function describeConsumerGroup(
  shard: Shard,
  groupId: string,
): Init<ConsumerGroupDescribeResponse['groups'][number]> {
  if (groupId === '') return { groupId, errorCode: ErrorCode.INVALID_GROUP_ID };
  const group = shard.groups.get(groupId);
  if (!(group instanceof ConsumerGroup)) {
    const errorMessage = `Group ${groupId} ${group ? 'is not a consumer group' : 'not found'}.`;
    return { groupId, errorCode: ErrorCode.GROUP_ID_NOT_FOUND, errorMessage };
  }
  const named = (holdings: Holdings) => toNamedWire(holdings, shard.topics);
  const members = [...group.members.values()];
  return {
    groupId,
    groupState: group.state,
    groupEpoch: group.epoch,
    assignmentEpoch: group.assignmentEpoch,
    assignorName: preferredAssignor(members),
    members: members.map(({ id, metadata, current, target }) => ({
      ...metadata,
      memberId: id,
      memberEpoch: current.epoch,
      assignment: named(new Map([...current.assigned, ...current.revoking])),
      targetAssignment: named(target),
      memberType: CONSUMER_MEMBER_TYPE,
    })),
  };
}

export function listGroups(shard: Shard, request: ListGroupsRequest): Init<ListGroupsResponse> {
  const passes = (filter: readonly string[], value: string) =>
    filter.length === 0 || filter.some((wanted) => wanted.trim().toLowerCase() === value.toLowerCase());
  return {
    groups: [...shard.groups.values()]
      .filter(({ state, type }) => passes(request.statesFilter, state) && passes(request.typesFilter, type))
      .map(({ id, protocolType, state, type }) => ({
        groupId: id,
        protocolType,
        groupState: state,
        groupType: type,
      })),
  };
}

/** Gives an error code. */
export function deleteGroup(shard: Shard, groupId: string): number {
  const group = shard.groups.get(groupId);
  if (!group) return ErrorCode.GROUP_ID_NOT_FOUND;
  if (group.state !== 'Empty') return ErrorCode.NON_EMPTY_GROUP;
  for (const key of shard.offsets.keys(groupId)) eraseOffset(shard, key);
  group.erase();
  shard.groups.delete(groupId);
  return ErrorCode.NONE;
}
