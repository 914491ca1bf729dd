import type { Api, Init } from '@x/protocol';
import {
  ConsumerGroupDescribe,
  ConsumerGroupHeartbeat,
  DeleteGroups,
  DescribeGroups,
  Heartbeat,
  JoinGroup,
  LeaveGroup,
  ListGroups,
  OffsetCommit,
  OffsetDelete,
  OffsetFetch,
  ShareGroupDescribe,
  ShareGroupHeartbeat,
  SyncGroup,
  TxnOffsetCommit,
} from '@x/protocol/messages';
import { deleteGroup, describeClassicGroup, describeConsumerGroup, listGroups } from './administration.ts';
import { joinGroup } from './classic/join.ts';
import { heartbeat, leaveGroup, syncGroup } from './classic/requests.ts';
import { consumerGroupHeartbeat } from './consumer/heartbeat.ts';
import { answerEachPartition, commitOffsets } from './offsets/commit.ts';
import { deleteOffsets } from './offsets/delete.ts';
import { BATCHED_FETCH_SINCE, fetchOffsets, refuseOffsetFetch } from './offsets/fetch.ts';
import type { Call, Shard } from './shard.ts';
import { describeShareGroup, shareGroupHeartbeat } from './share/requests.ts';

/** How a broker brings the requests of one API to the coordinators that they concern. */
export interface GroupRoute<Request = unknown, Response = unknown> {
  readonly api: Api<Request, Response>;
  /** The newest version that the coordinator serves. */
  readonly maxVersion: number;
  /** One request for each group that is named. A null id stands for every coordinator of the node. */
  split(request: Request, version: number): { groupId: string | null; request: Request }[];
  /** Makes one reply of the replies to the parts. */
  merge(responses: readonly Init<Response>[]): Init<Response>;
  /** The reply that fails the whole request. */
  refuse(request: Request, version: number, errorCode: number): Init<Response>;
}

export interface ServedRoute<Request = unknown, Response = unknown> extends GroupRoute<Request, Response> {
  serve(shard: Shard, request: Request, call: Call<Response>): void;
}

type Handling<Request, Response> = Omit<ServedRoute<Request, Response>, 'api' | 'maxVersion'>;

function route<Request, Response>(
  api: Api<Request, Response>,
  maxVersion: number,
  handling: NoInfer<Handling<Request, Response>>,
): ServedRoute<Request, Response> {
  return { api, maxVersion, ...handling };
}

/** For requests that are answered without waiting for other members. */
function atOnce<Request, Response>(
  answer: (shard: Shard, request: Request, version: number) => Init<Response>,
) {
  return (shard: Shard, request: Request, call: Call<Response>) =>
    call.reply(answer(shard, request, call.version));
}

const oneGroup = {
  split: <Request extends { groupId: string }>(request: Request) => [{ groupId: request.groupId, request }],
  merge: <Response>(responses: readonly Response[]) => responses[0] ?? {},
  refuse: (_request: unknown, _version: number, errorCode: number) => ({ errorCode }),
};

function mergeGroups<Group>(responses: readonly { readonly groups?: readonly Group[] | undefined }[]) {
  return { groups: responses.flatMap((response) => response.groups ?? []) };
}

/** For the requests that describe a list of groups of one type. */
function describing<Described>(describe: (shard: Shard, groupId: string) => Described) {
  type Request = { readonly groupIds: string[] };
  return {
    split: <Asked extends Request>(request: Asked) =>
      request.groupIds.map((groupId) => ({ groupId, request: { ...request, groupIds: [groupId] } })),
    merge: mergeGroups,
    refuse: ({ groupIds }: Request, _version: number, errorCode: number) => ({
      groups: groupIds.map((groupId) => ({ groupId, errorCode })),
    }),
    serve: (shard: Shard, { groupIds }: Request, call: { reply(response: { groups: Described[] }): void }) =>
      call.reply({ groups: groupIds.map((groupId) => describe(shard, groupId)) }),
  };
}

const refuseCommit = (
  request: Parameters<typeof answerEachPartition>[0],
  _version: number,
  errorCode: number,
) => answerEachPartition(request, () => errorCode);

export const servedRoutes: readonly ServedRoute[] = [
  route(JoinGroup, 9, { ...oneGroup, serve: joinGroup }),
  route(SyncGroup, 5, { ...oneGroup, serve: syncGroup }),
  route(Heartbeat, 4, { ...oneGroup, serve: atOnce(heartbeat) }),
  route(LeaveGroup, 5, { ...oneGroup, serve: atOnce(leaveGroup) }),
  route(ConsumerGroupHeartbeat, 1, { ...oneGroup, serve: consumerGroupHeartbeat }),
  route(ShareGroupHeartbeat, 1, {
    ...oneGroup,
    serve: (shard, request, call) => call.reply(shareGroupHeartbeat(shard, request, call)),
  }),
  route(OffsetCommit, 10, { ...oneGroup, refuse: refuseCommit, serve: atOnce(commitOffsets) }),
  route(TxnOffsetCommit, 6, { ...oneGroup, refuse: refuseCommit, serve: atOnce(commitOffsets) }),
  route(OffsetDelete, 0, { ...oneGroup, serve: atOnce(deleteOffsets) }),
  route(OffsetFetch, 10, {
    split: (request, version) =>
      version < BATCHED_FETCH_SINCE
        ? oneGroup.split(request)
        : request.groups.map((group) => ({
            groupId: group.groupId,
            request: { ...request, groups: [group] },
          })),
    merge: (responses) => ({ ...responses[0], ...mergeGroups(responses) }),
    refuse: refuseOffsetFetch,
    serve: atOnce(fetchOffsets),
  }),
  route(DescribeGroups, 6, {
    split: (request) =>
      request.groups.map((groupId) => ({ groupId, request: { ...request, groups: [groupId] } })),
    merge: mergeGroups,
    refuse: ({ groups }, _version, errorCode) => ({
      groups: groups.map((groupId) => ({ groupId, errorCode })),
    }),
    serve: (shard, { groups }, call) =>
      call.reply({ groups: groups.map((groupId) => describeClassicGroup(shard, groupId, call.version)) }),
  }),
  route(ConsumerGroupDescribe, 1, describing(describeConsumerGroup)),
  route(ShareGroupDescribe, 1, describing(describeShareGroup)),
  route(ListGroups, 5, {
    split: (request) => [{ groupId: null, request }],
    // One coordinator's error fails the whole, or the list would be short without saying so.
    merge: (responses) => responses.find((response) => response.errorCode) ?? mergeGroups(responses),
    refuse: oneGroup.refuse,
    serve: atOnce(listGroups),
  }),
  route(DeleteGroups, 3, {
    split: ({ groupsNames }) =>
      groupsNames.map((groupId) => ({ groupId, request: { groupsNames: [groupId] } })),
    merge: (responses) => ({ results: responses.flatMap((response) => response.results ?? []) }),
    refuse: ({ groupsNames }, _version, errorCode) => ({
      results: groupsNames.map((groupId) => ({ groupId, errorCode })),
    }),
    serve: (shard, { groupsNames }, call) =>
      call.reply({
        results: groupsNames.map((groupId) => ({ groupId, errorCode: deleteGroup(shard, groupId) })),
      }),
  }),
];

/** Every API that a coordinator serves. */
export const groupRoutes: readonly GroupRoute[] = servedRoutes;
