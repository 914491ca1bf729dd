import {
  type ClusterMetadata,
  type GroupIdentity,
  KafkaError,
  type PartitionMetadata,
  type Transport,
} from '@x/protocol';
import { ErrorCode } from '@x/protocol/messages';
import { retry } from '@x/shared';
import type { Assignor, GroupMember } from '../assignment/assignor.ts';
import { assignorFailed } from '../assignment/distribute.ts';
import type { MemberAction, MemberEvent, TopicView } from './events.ts';

type Action<Type> = Extract<MemberAction, { type: Type }>;

const RACK_AWARE = ['range', 'cooperative-sticky'];

export async function describe(
  identity: GroupIdentity,
  { id, assignors, topics }: Action<'describe'>,
): Promise<MemberEvent> {
  const userData = await Promise.all(
    assignors.map((assignor) =>
      blaming(identity, assignor, async () => {
        const bytes = (await assignor.userData?.({ ...identity, topics })) ?? null;
        if (bytes !== null && !ArrayBuffer.isView(bytes))
          throw new Error('userData() must give bytes or null.');
        return bytes;
      }),
    ),
  );
  return { type: 'described', id, userData };
}

export async function lead(
  transport: Transport,
  identity: GroupIdentity,
  { id, assignor, members, topics }: Action<'lead'>,
  signal: AbortSignal,
): Promise<MemberEvent> {
  // An outage that lasts ends the generation, and with it this wait.
  const patience = {
    what: 'Looking up the topics of the group',
    timeoutMs: Number.POSITIVE_INFINITY,
    signal,
  };
  const metadata = await retry(transport, patience, () => transport.refreshMetadata({ topics }, { signal }));
  checkAccess(identity, members, metadata);
  const partitions = new Map(
    topics.map((topic) => [topic, metadata.topics.get(topic)?.partitions.length ?? 0]),
  );
  const assignments = await blaming(identity, assignor, () =>
    assignor.assign({ members, partitions: new Map(partitions), metadata }),
  );
  const goesByRacks = RACK_AWARE.includes(assignor.name) && members.some(({ rack }) => rack);
  return {
    type: 'led',
    id,
    partitions,
    assignments,
    seen: goesByRacks ? viewOf(metadata, topics, true) : undefined,
  };
}

/**
 * To a leader that may not describe a topic it has no partitions, so nobody would read it. The leader fails instead,
 * and a member that may describe it can take over.
 */
function checkAccess(
  { groupId, memberId }: GroupIdentity,
  members: readonly GroupMember[],
  metadata: ClusterMetadata,
): void {
  for (const { id, topics } of members) {
    const topic = topics.find(
      (name) => metadata.topics.get(name)?.errorCode === ErrorCode.TOPIC_AUTHORIZATION_FAILED,
    );
    if (topic === undefined || id === memberId) continue;
    const message = `This member leads group "${groupId}" and cannot assign topic ${JSON.stringify(topic)}, which member ${JSON.stringify(id)} subscribes to, because it may not describe it. Allow every member to describe all the group's topics, or use separate group ids.`;
    throw new KafkaError('TOPIC_AUTHORIZATION_FAILED', message, { topic });
  }
}

/** Runs the application's code, and names the assignor in whatever that throws. */
export async function blaming<T>(
  { groupId }: GroupIdentity,
  assignor: Assignor,
  call: () => T | PromiseLike<T>,
): Promise<T> {
  try {
    return await call();
  } catch (error) {
    throw assignorFailed(groupId, assignor, error);
  }
}

/** Leaves out a topic with a passing error, which says nothing of how many partitions it has. */
export function viewOf(metadata: ClusterMetadata, topics: readonly string[], withRacks: boolean): TopicView {
  const known = topics
    .flatMap((name) => metadata.topics.get(name) ?? [])
    .filter(
      ({ errorCode }) => errorCode === ErrorCode.NONE || errorCode === ErrorCode.UNKNOWN_TOPIC_OR_PARTITION,
    );
  const racksOf = ({ replicas }: PartitionMetadata) => {
    const racks = new Set(replicas.map((id) => metadata.brokers.get(id)?.rack));
    return racks.has(undefined) ? undefined : JSON.stringify([...racks].sort());
  };
  return new Map(
    known.map(({ name, id, partitions }) => [
      name,
      { id, partitions: partitions.length, placement: withRacks ? partitions.map(racksOf) : undefined },
    ]),
  );
}
