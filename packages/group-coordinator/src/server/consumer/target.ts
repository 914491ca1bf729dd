import { createHash } from 'node:crypto';
import { assignRange } from '../../assignment/range.ts';
import { assignSticky } from '../../assignment/sticky.ts';
import type { TopicDirectory, TopicInfo } from '../shard.ts';
import { type ConsumerMember, type Holdings, holdingsOf } from './member.ts';

const DEFAULT_ASSIGNOR = 'uniform';
export const ASSIGNOR_NAMES: readonly string[] = [DEFAULT_ASSIGNOR, 'range'];

/** Kafka matches a pattern against the whole name. Throws when the pattern is malformed. */
export function wholeNamePattern(pattern: string): RegExp {
  return new RegExp(`^(?:${new RegExp(pattern).source})$`);
}

/** The topics that exist, of those that the member asks for by name or by pattern. */
export function topicsOf({ metadata }: ConsumerMember, directory: TopicDirectory): TopicInfo[] {
  const topics = metadata.subscribedTopicNames.flatMap((name) => directory.byName(name) ?? []);
  if (!metadata.subscribedTopicRegex) return topics;
  const pattern = wholeNamePattern(metadata.subscribedTopicRegex);
  return [...topics, ...[...directory.all()].filter(({ name }) => pattern.test(name))];
}

/** Changes whenever a subscribed topic is created, grown, deleted or made again. */
export function metadataHash(members: readonly ConsumerMember[], directory: TopicDirectory): bigint {
  return hashOfTopics(members.flatMap((member) => topicsOf(member, directory)));
}

export function hashOfTopics(topics: readonly TopicInfo[]): bigint {
  const facts = new Set(topics.map(({ id, partitions }) => `${id}:${partitions}`));
  return createHash('sha256')
    .update([...facts].sort().join())
    .digest()
    .readBigInt64BE(0);
}

/** The assignor that most members ask for. */
export function preferredAssignor(members: readonly ConsumerMember[]): string {
  const votes = (name: string) => members.filter(({ metadata }) => metadata.serverAssignor === name).length;
  return ASSIGNOR_NAMES.reduce((best, name) => (votes(name) > votes(best) ? name : best));
}

/** What each member is to own in the end, by member id. */
export function computeTargets(
  members: readonly ConsumerMember[],
  directory: TopicDirectory,
): Map<string, Holdings> {
  const counts = new Map<string, number>();
  const subscribers = members.map((member) => {
    const topics = topicsOf(member, directory);
    for (const { id, partitions } of topics) counts.set(id, partitions);
    return {
      id: member.id,
      instanceId: member.metadata.instanceId,
      topics: topics.map(({ id }) => id),
      owned: [...member.target.values()],
    };
  });
  const assign = preferredAssignor(members) === DEFAULT_ASSIGNOR ? assignSticky : assignRange;
  const targets = new Map<string, Holdings>();
  for (const [id, partitions] of assign(subscribers, counts)) {
    targets.set(id, holdingsOf(partitions.map(({ topic, partition }) => ({ topic, partition, epoch: 0 }))));
  }
  return targets;
}
