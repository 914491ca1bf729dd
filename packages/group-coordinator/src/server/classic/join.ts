import { ErrorCode, type JoinGroupRequest, type JoinGroupResponse } from '@x/protocol/messages';
import type { Call, Shard } from '../shard.ts';
import { ClassicGroup } from './classic-group.ts';
import type { ClassicMember } from './roster.ts';

type JoinCall = Call<JoinGroupResponse>;

/** How long a newcomer may wait for its first generation. Its client may be long gone, and cannot say so. */
const NEW_MEMBER_TIMEOUT_MS = 300_000;
const MEMBER_ID_REQUIRED_SINCE = 4;
const NULL_PROTOCOL_SINCE = 7;
const SKIP_ASSIGNMENT_SINCE = 9;

export function joinGroup(shard: Shard, request: JoinGroupRequest, asked: JoinCall): void {
  const protocolName = asked.version >= NULL_PROTOCOL_SINCE ? null : '';
  const call: JoinCall = { ...asked, reply: (response) => asked.reply({ protocolName, ...response }) };
  const group = admit(shard, request);
  if (typeof group === 'number') call.reply({ errorCode: group, memberId: request.memberId });
  else if (request.memberId === '') joinWithoutId(shard, group, request, call);
  else if (request.groupInstanceId === null && group.removePendingMember(request.memberId)) {
    addMember(group, request.memberId, request, call);
  } else rejoin(group, request, call);
}

function admit(shard: Shard, request: JoinGroupRequest): ClassicGroup | number {
  const { groupId, sessionTimeoutMs, protocolType, protocols } = request;
  const { minSessionTimeoutMs, maxSessionTimeoutMs } = shard.config;
  if (groupId === '') return ErrorCode.INVALID_GROUP_ID;
  if (sessionTimeoutMs < minSessionTimeoutMs || sessionTimeoutMs > maxSessionTimeoutMs) {
    return ErrorCode.INVALID_SESSION_TIMEOUT;
  }
  if (protocolType === '' || protocols.length === 0) return ErrorCode.INCONSISTENT_GROUP_PROTOCOL;

  const existing = shard.groups.get(groupId);
  if (existing instanceof ClassicGroup) {
    const fits =
      protocolType === existing.protocolType &&
      protocols.some(({ name }) => existing.roster.allSupport(name));
    return fits || existing.state === 'Empty' ? existing : ErrorCode.INCONSISTENT_GROUP_PROTOCOL;
  }
  // A group changes its protocol only while it is empty, and a share group never does.
  if (existing && (existing.state !== 'Empty' || existing.type === 'share'))
    return ErrorCode.INCONSISTENT_GROUP_PROTOCOL;
  if (request.memberId !== '') return ErrorCode.UNKNOWN_MEMBER_ID;
  existing?.erase();
  const group = new ClassicGroup(shard, groupId);
  shard.groups.set(groupId, group);
  group.store();
  return group;
}

function joinWithoutId(shard: Shard, group: ClassicGroup, request: JoinGroupRequest, call: JoinCall): void {
  // The id must fit a string field of the stored group, however long the client's name is.
  const memberId = `${(request.groupInstanceId ?? call.clientId).slice(0, 255)}-${shard.newId()}`;
  const predecessor = group.roster.byInstance(request.groupInstanceId);
  if (predecessor) {
    replaceStaticMember(group, predecessor, memberId, request, call);
  } else if (request.groupInstanceId === null && call.version >= MEMBER_ID_REQUIRED_SINCE) {
    group.addPendingMember(memberId, request.sessionTimeoutMs);
    call.reply({ errorCode: ErrorCode.MEMBER_ID_REQUIRED, memberId });
  } else {
    addMember(group, memberId, request, call);
  }
}

function addMember(group: ClassicGroup, memberId: string, request: JoinGroupRequest, call: JoinCall): void {
  group.protocolType = request.protocolType;
  const member = group.addMember(memberId, request.groupInstanceId, call);
  member.session.set(NEW_MEMBER_TIMEOUT_MS);
  update(group, member, request, call);
  awaitNextGeneration(group, member, call);
}

function rejoin(group: ClassicGroup, request: JoinGroupRequest, call: JoinCall): void {
  const member = group.roster.identify(request.memberId, request.groupInstanceId);
  if (typeof member === 'number') {
    call.reply({ errorCode: member, memberId: request.memberId });
    return;
  }
  // A join that changes nothing means that our reply was lost. From a settled leader it asks for a rebalance.
  const settledFollower = group.state === 'Stable' && member !== group.roster.leader;
  if ((settledFollower || group.state === 'CompletingRebalance') && hasSameProtocols(member, request)) {
    call.reply(group.generationFor(member));
    return;
  }
  update(group, member, request, call);
  awaitNextGeneration(group, member, call);
}

function replaceStaticMember(
  group: ClassicGroup,
  member: ClassicMember,
  memberId: string,
  request: JoinGroupRequest,
  call: JoinCall,
): void {
  const leaderBefore = group.roster.leader?.id;
  group.roster.replace(member, memberId);
  update(group, member, request, call);
  member.session.set(member.sessionTimeoutMs);
  // While the leader assigns, it does so to the old id: only a Stable group can go on as it is.
  if (group.state !== 'Stable' || group.roster.vote() !== group.protocolName) {
    awaitNextGeneration(group, member, call);
    return;
  }
  group.store();
  const generation = group.generationFor(member);
  // A returning leader must not assign. Older versions cannot say so, and keep it from knowing that it leads.
  if (call.version < SKIP_ASSIGNMENT_SINCE) call.reply({ ...generation, leader: leaderBefore, members: [] });
  else call.reply({ ...generation, skipAssignment: member === group.roster.leader });
}

function update(group: ClassicGroup, member: ClassicMember, request: JoinGroupRequest, call: JoinCall): void {
  member.clientId = call.clientId;
  member.clientHost = call.clientHost;
  member.sessionTimeoutMs = request.sessionTimeoutMs;
  member.rebalanceTimeoutMs = call.version === 0 ? request.sessionTimeoutMs : request.rebalanceTimeoutMs;
  const protocols = request.protocols.map(({ name, metadata }) => ({
    name,
    metadata: Buffer.from(metadata),
  }));
  group.roster.setProtocols(member, protocols);
}

function awaitNextGeneration(group: ClassicGroup, member: ClassicMember, call: JoinCall): void {
  group.roster.dismiss(member, ErrorCode.REBALANCE_IN_PROGRESS);
  group.roster.awaitingJoin.set(member, call);
  group.rebalance();
}

function hasSameProtocols({ protocols }: ClassicMember, request: JoinGroupRequest): boolean {
  return (
    protocols.length === request.protocols.length &&
    request.protocols.every(({ name, metadata }, index) => {
      const known = protocols[index];
      return known?.name === name && known.metadata.equals(metadata);
    })
  );
}
