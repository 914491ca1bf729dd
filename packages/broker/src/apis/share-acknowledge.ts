import { ErrorCode, ShareAcknowledge, type ShareAcknowledgeRequest } from '@x/protocol/messages';
import { groupBy } from '@x/shared';
import type { Node } from '../cluster/state.ts';
import { Refusal } from '../refusal.ts';
import { type Acknowledgement, AcknowledgeType } from '../share/share-partition.ts';
import { SessionEpoch, type SessionKey, type TopicIdPartition } from '../share/share-sessions.ts';
import { LeaderHints } from './leader-hints.ts';
import { type Context, route } from './route.ts';

const FIRST_WITH_RENEWALS = 2;
const MAX_MEMBER_ID_LENGTH = 36;

/** ShareFetch has these fields too. */
type Request = ShareAcknowledgeRequest;

export function sessionKeyOf({ groupId, memberId }: Request): SessionKey | Refusal {
  if (groupId && memberId && memberId.length <= MAX_MEMBER_ID_LENGTH) return { groupId, memberId };
  return new Refusal(
    ErrorCode.INVALID_REQUEST,
    'It needs a group id, and a member id of up to 36 characters.',
  );
}

export function partitionsIn({ topics }: Request) {
  return topics.flatMap(({ topicId, partitions }) => partitions.map((each) => ({ topicId, ...each })));
}

export function shareLeader(node: Node, { topicId, partitionIndex }: TopicIdPartition) {
  return node.replicas.leader({ name: '', topicId }, partitionIndex);
}

/** Nests the answers under their topics, and names the new leader of each partition that has moved. */
export function shareReply<Answer extends TopicIdPartition & { errorCode: number }>(
  { cluster }: Node,
  { groupId }: SessionKey,
  answers: readonly Answer[],
) {
  const hints = new LeaderHints(cluster, true);
  const responses = [...groupBy(answers, ({ topicId }) => topicId)].map(([topicId, partitions]) => ({
    topicId,
    partitions: partitions.map((answer) => ({
      ...answer,
      currentLeader: hints.for({ name: '', topicId }, answer.partitionIndex, answer.errorCode),
    })),
  }));
  const acquisitionLockTimeoutMs = cluster.groupConfigs.forLeader(groupId).lockMs;
  return { responses, nodeEndpoints: hints.endpoints, acquisitionLockTimeoutMs };
}

function isWellFormed(batches: readonly Acknowledgement[], mayRenew: boolean): boolean {
  const lastType = mayRenew ? AcknowledgeType.renew : AcknowledgeType.reject;
  return batches.every(
    ({ firstOffset, lastOffset, acknowledgeTypes: types }, index) =>
      firstOffset > (batches[index - 1]?.lastOffset ?? -1) &&
      firstOffset <= lastOffset &&
      (types.length === 1 || types.length === lastOffset - firstOffset + 1) &&
      types.every((type) => type >= AcknowledgeType.gap && type <= lastType),
  );
}

/** Applies the acknowledgements that a request has for one partition. */
export function acknowledge(
  request: Request,
  { groupId, memberId }: SessionKey,
  asked: ReturnType<typeof partitionsIn>[number],
  { node, version }: Context,
): Refusal {
  if (!isWellFormed(asked.acknowledgementBatches, version >= FIRST_WITH_RENEWALS && request.isRenewAck)) {
    return new Refusal(
      ErrorCode.INVALID_REQUEST,
      'Ranges must ascend, with one known type or one for each offset.',
    );
  }
  const replica = shareLeader(node, asked);
  if (replica instanceof Refusal) return replica;
  const progress = node.cluster.shares.get(groupId, replica.state);
  if (!progress) return new Refusal(ErrorCode.UNKNOWN_TOPIC_OR_PARTITION);
  return progress.acknowledge(memberId, asked.acknowledgementBatches) ?? new Refusal(ErrorCode.NONE);
}

export const shareAcknowledge = route(ShareAcknowledge, {
  handle(request, context) {
    const { node } = context;
    const key = sessionKeyOf(request);
    const session =
      key instanceof Refusal ? key : node.shareSessions.continue(key, request.shareSessionEpoch);
    if (session instanceof Refusal) return session;
    const answers = partitionsIn(request).map((asked) => ({
      ...asked,
      ...acknowledge(request, session, asked, context),
    }));
    if (request.shareSessionEpoch === SessionEpoch.close) node.shareSessions.end(session);
    return shareReply(node, session, answers);
  },
  refuse: (_, errorCode) => ({ errorCode }),
});
