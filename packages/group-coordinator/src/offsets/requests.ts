import { byTopic, commitParts, partitionName, restate } from '@x/net/internal';
import type {
  BrokerMetadata,
  GroupIdentity,
  KafkaError,
  PartitionOffset,
  Requester,
  TopicPartition,
  Transport,
} from '@x/protocol';
import { brokerError, ErrorCode, isRetriableCode, OffsetCommit, OffsetFetch } from '@x/protocol/internal';
import { isCoordinatorElsewhere } from '../member/machine.ts';

/** From version 10 on topics go by id, which a caller that only has names cannot be sure of. */
const LAST_VERSION_WITH_NAMES = 9;

/** The coordinator refuses the identity. For a member that may only mean that a rebalance is overtaking it. */
const IDENTITY_CODES: readonly number[] = [
  ErrorCode.REBALANCE_IN_PROGRESS,
  ErrorCode.ILLEGAL_GENERATION,
  ErrorCode.UNKNOWN_MEMBER_ID,
  ErrorCode.STALE_MEMBER_EPOCH,
  ErrorCode.FENCED_MEMBER_EPOCH,
  ErrorCode.FENCED_INSTANCE_ID,
  ErrorCode.GROUP_ID_NOT_FOUND,
];

/** One attempt at reading or writing offsets. */
export interface OffsetCall {
  readonly transport: Transport;
  readonly requester: Requester;
  readonly identity: GroupIdentity;
  readonly signal: AbortSignal;
  /** Set by a member. A refused identity is then reported here, and counts as retriable. */
  readonly onDoubt?: () => void;
}

interface Fault extends Partial<TopicPartition> {
  readonly errorCode: number;
}

/** Commits in as many requests as it takes. A repeat begins with the first again, which does no harm. */
export async function commitOffsets(call: OffsetCall, offsets: readonly PartitionOffset[]): Promise<void> {
  for (const part of commitParts(call.identity.groupId, offsets)) await commitPart(call, part);
}

async function commitPart(call: OffsetCall, offsets: readonly PartitionOffset[]): Promise<void> {
  const { groupId, memberId, generation, instanceId } = call.identity;
  const topics = byTopic(offsets).map(([name, items]) => ({
    name,
    partitions: items.map(({ partition, offset, leaderEpoch = -1, metadata = '' }) => ({
      partitionIndex: partition,
      committedOffset: offset,
      committedLeaderEpoch: leaderEpoch,
      committedMetadata: metadata,
    })),
  }));
  const { body, broker } = await call.requester.send(
    { coordinator: 'group', key: groupId },
    OffsetCommit,
    { groupId, memberId, generationIdOrMemberEpoch: generation, groupInstanceId: instanceId, topics },
    { signal: call.signal, maxVersion: LAST_VERSION_WITH_NAMES },
  );
  throwWorst(call, 'Committing', broker, await settleMissing(call, broker, flatten(body.topics)));
}

/**
 * Tells a coordinator that has not heard of a new partition yet from a partition that does not exist. A member's
 * partition then belonged to a topic that was deleted, whose offsets go with it: nothing is left to commit.
 */
async function settleMissing(
  call: OffsetCall,
  broker: BrokerMetadata,
  results: readonly (Fault & TopicPartition)[],
): Promise<readonly Fault[]> {
  const unknown = results.filter(({ errorCode }) => errorCode === ErrorCode.UNKNOWN_TOPIC_OR_PARTITION);
  if (unknown.length === 0) return results;
  const topics = [...new Set(unknown.map(({ topic }) => topic))];
  const metadata = await call.transport.refreshMetadata({ topics }, { signal: call.signal });
  const missing = new Set(
    unknown.filter(({ topic, partition }) => !metadata.topics.get(topic)?.partitions[partition]),
  );
  const [first] = missing;
  if (first && !call.onDoubt) throw restate(errorOf(call, 'Committing', broker, first), { retriable: false });
  return results.filter((result) => !missing.has(result));
}

/** Asks for stable offsets, so that a transaction's pending commit is waited for and not read past. */
export async function fetchOffsets(
  call: OffsetCall,
  partitions: readonly TopicPartition[],
): Promise<PartitionOffset[]> {
  const { groupId } = call.identity;
  const topics = byTopic(partitions).map(([name, items]) => ({
    name,
    partitionIndexes: items.map(({ partition }) => partition),
  }));
  const { body, broker } = await call.requester.send(
    { coordinator: 'group', key: groupId },
    OffsetFetch,
    (version) => ({
      requireStable: version >= 7,
      ...(version >= 8 ? { groups: [{ groupId, topics }] } : { groupId, topics }),
    }),
    { signal: call.signal, maxVersion: LAST_VERSION_WITH_NAMES },
  );
  const group = body.groups[0] ?? body;
  if (group.errorCode === ErrorCode.GROUP_ID_NOT_FOUND) return [];
  const results = flatten(group.topics);
  throwWorst(call, 'Fetching', broker, [{ errorCode: group.errorCode }, ...results]);
  return results
    .filter(({ committedOffset }) => committedOffset >= 0)
    .map(({ topic, partition, committedOffset, committedLeaderEpoch, metadata }) => ({
      topic,
      partition,
      offset: committedOffset,
      ...(committedLeaderEpoch >= 0 && { leaderEpoch: committedLeaderEpoch }),
      ...(metadata && { metadata }),
    }));
}

function flatten<Result extends { partitionIndex: number }>(
  topics: readonly { name: string; partitions: readonly Result[] }[],
): (Result & TopicPartition)[] {
  return topics.flatMap(({ name, partitions }) =>
    partitions.map((result) => ({ ...result, topic: name, partition: result.partitionIndex })),
  );
}

/** A lasting fault goes before a passing one, which would only be retried to no end. */
function throwWorst(call: OffsetCall, verb: string, broker: BrokerMetadata, results: readonly Fault[]): void {
  const faults = results.filter(({ errorCode }) => errorCode !== ErrorCode.NONE);
  const fault = faults.find(({ errorCode }) => !isPassing(call, errorCode)) ?? faults[0];
  if (!fault) return;
  if (isCoordinatorElsewhere(fault.errorCode))
    call.transport.forgetCoordinator({ coordinator: 'group', key: call.identity.groupId });
  if (IDENTITY_CODES.includes(fault.errorCode)) call.onDoubt?.();
  throw errorOf(call, verb, broker, fault);
}

function isPassing({ onDoubt }: OffsetCall, errorCode: number): boolean {
  return isRetriableCode(errorCode) || (onDoubt !== undefined && IDENTITY_CODES.includes(errorCode));
}

function errorOf(
  call: OffsetCall,
  verb: string,
  broker: BrokerMetadata,
  { errorCode, topic, partition }: Fault,
): KafkaError {
  const subject =
    topic === undefined || partition === undefined
      ? 'the offsets'
      : `the offset of ${partitionName({ topic, partition })}`;
  const what = `${verb} ${subject} for group "${call.identity.groupId}"`;
  return brokerError(errorCode, { what, broker, topic, partition, retriable: isPassing(call, errorCode) });
}
