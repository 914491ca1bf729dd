import type { DescribeGroupsResponse } from '@x/protocol/messages';
import type { PartitionCounts } from '../assignment/plan.ts';
import { partitionsIn } from './describe-group.ts';
import type { TopicView } from './events.ts';

/** What the leader of a classic group has to watch, since the coordinator does not. */
export interface Leadership {
  /** The partitions that are shared out. */
  readonly shared: PartitionCounts;
  /**
   * When to start the second round of a handover. The owner of a withheld partition does that itself, unless it
   * is static and restarts first.
   */
  readonly followUpAt: number;
  /** Where the replicas were, if the assignment went by their racks. */
  readonly seen?: TopicView | undefined;
}

export function reasonToRebalance(
  { shared, followUpAt, seen }: Leadership,
  view: TopicView,
  now: number,
): string | undefined {
  if (now >= followUpAt) return 'Partitions are waiting to be handed over.';
  for (const [topic, count] of shared) {
    const partitions = view.get(topic)?.partitions ?? count;
    if (partitions !== count)
      return `Topic "${topic}" has ${partitions} partitions, and ${count} are shared out.`;
    const [before, placement] = [seen?.get(topic)?.placement, view.get(topic)?.placement];
    if (before?.some((racks, partition) => racks && racks !== (placement?.[partition] ?? racks)))
      return `Replicas of topic "${topic}" have moved to other racks.`;
  }
  return undefined;
}

/**
 * What was shared out before a static member came back. Its subscription and the topics may have changed while it was
 * away, and a coordinator before Kafka 3.2 does not tell it that it still leads. Whatever cannot be read counts as
 * not shared, which costs one rebalance. Nothing is inherited from a group that is rebalancing anyway.
 */
export function inherit(
  { groups }: DescribeGroupsResponse,
  topics: readonly string[],
): Leadership | undefined {
  if (groups.some(({ groupState }) => groupState.endsWith('Rebalance'))) return undefined;
  const shared = new Map(topics.map((topic) => [topic, 0]));
  for (const { memberAssignment } of groups.flatMap(({ members }) => members)) {
    for (const { topic } of partitionsIn(memberAssignment)) shared.set(topic, (shared.get(topic) ?? 0) + 1);
  }
  return { shared, followUpAt: Number.POSITIVE_INFINITY };
}
