import type { TopicPartition } from '@x/protocol';

/** What an assignment function needs to know of a member. */
export interface Subscriber {
  readonly id: string;
  readonly instanceId?: string | null | undefined;
  readonly topics: readonly string[];
  readonly rack?: string | null | undefined;
  /** The partitions that it claims. */
  readonly owned?: readonly TopicPartition[] | undefined;
  /** The generation of that claim. Of two claims on a partition, the later one wins. */
  readonly generation?: number | undefined;
}

/** How many partitions each topic has. A topic that is absent has none. */
export type PartitionCounts = ReadonlyMap<string, number>;

/** Who gets what, by member id. Every member has an entry. */
export type Plan = Map<string, TopicPartition[]>;

/** Compares by UTF-16 code unit, as Java does. */
export function compareText(a: string, b: string): number {
  return a < b ? -1 : Number(a > b);
}

/** Static members first, by instance id, so that a restart under a new member id moves nothing. */
export function inGroupOrder(members: readonly Subscriber[]): Subscriber[] {
  return members.toSorted((a, b) => {
    if (a.instanceId && b.instanceId) return compareText(a.instanceId, b.instanceId);
    if (a.instanceId || b.instanceId) return a.instanceId ? -1 : 1;
    return compareText(a.id, b.id);
  });
}

/** For each topic that has partitions, in name order, the positions in `members` of its subscribers. */
export function subscribersByTopic(
  members: readonly Subscriber[],
  counts: PartitionCounts,
): Map<string, number[]> {
  const names = [...counts].flatMap(([topic, count]) => (count > 0 ? [topic] : [])).sort();
  const subscribers = new Map(names.map((topic): [string, number[]] => [topic, []]));
  members.forEach((member, position) => {
    for (const topic of member.topics) {
      const positions = subscribers.get(topic);
      if (positions && positions.at(-1) !== position) positions.push(position);
    }
  });
  return new Map([...subscribers].filter(([, positions]) => positions.length > 0));
}

/** A plan from one list of partitions for each of `members`, in the same order. */
export function planOf(members: readonly Subscriber[], lists: readonly TopicPartition[][]): Plan {
  return new Map(members.map((member, position) => [member.id, lists[position] ?? []]));
}
