import { groupBy } from '@x/shared';
import { type Holding, type Holdings, holdingsOf } from '../consumer/member.ts';
import type { TopicDirectory } from '../shard.ts';

export const SHARE_ASSIGNOR = 'simple';

/**
 * What each member is to read, by member id. As under Kafka's `simple` assignor, every member gets a partition, and every
 * partition gets as many members as it takes for that. Topics with the same subscribers are dealt out together.
 */
export function assignShares(
  subscriptions: ReadonlyMap<string, readonly string[]>,
  directory: TopicDirectory,
): Map<string, Holdings> {
  const ids = [...subscriptions.keys()].sort();
  const subscribersOf = (topic: string) => ids.filter((id) => subscriptions.get(id)?.includes(topic));
  const names = [...new Set([...subscriptions.values()].flat())].sort();
  const shares = new Map(ids.map((id): [string, Holding[]] => [id, []]));
  for (const alike of groupBy(names, (name) => JSON.stringify(subscribersOf(name))).values()) {
    const members = subscribersOf(alike[0] as string);
    const partitions = alike
      .flatMap((name) => directory.byName(name) ?? [])
      .flatMap(({ id, partitions: length }) =>
        Array.from({ length }, (_, partition) => ({ topic: id, partition, epoch: 0 })),
      );
    const sharing = Math.ceil(members.length / partitions.length);
    for (const [index, partition] of partitions.entries()) {
      for (let slot = index * sharing; slot < (index + 1) * sharing; slot++) {
        shares.get(members[slot % members.length] as string)?.push(partition);
      }
    }
  }
  return new Map([...shares].map(([id, held]) => [id, holdingsOf(held)]));
}
