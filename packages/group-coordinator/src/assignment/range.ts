import type { TopicPartition } from '@x/protocol';
import { groupBy } from '@x/shared';
import {
  inGroupOrder,
  type PartitionCounts,
  type Plan,
  planOf,
  type Subscriber,
  subscribersByTopic,
} from './plan.ts';
import { isNear, NO_RACKS, type ReplicaRacks, racksMatter } from './racks.ts';

/**
 * Cuts each topic into one run per subscriber, so that equal topics are co-partitioned. With `racks`, members first take
 * the partitions that have a replica in their own rack, within the same counts. The result is the same as Java's.
 */
export function assignRange(
  subscribers: readonly Subscriber[],
  counts: PartitionCounts,
  racks: ReplicaRacks = NO_RACKS,
): Plan {
  const members = inGroupOrder(subscribers);
  const topics = [...subscribersByTopic(members, counts)].map(
    ([name, positions]) =>
      new TopicRanges(name, counts.get(name) ?? 0, positions, members, racks.get(name) ?? []),
  );
  if (topics.some((topic) => topic.racksMatter)) {
    for (const alike of groupBy(
      topics,
      ({ owners, positions }) => `${owners.length} ${positions}`,
    ).values()) {
      const [first] = alike;
      if (first && alike.length > 1) takeNearTogether(first, alike);
      else if (first?.racksMatter) first.fill({ onlyNear: true });
    }
  }
  const lists = members.map((): TopicPartition[] => []);
  for (const topic of topics) {
    topic.fill({ onlyNear: false });
    for (const [partition, owner = -1] of topic.owners.entries())
      lists[owner]?.push({ topic: topic.name, partition });
  }
  return planOf(members, lists);
}

/** Co-partitioned topics must stay so. A member takes a partition number only if it is near to it in all of them. */
function takeNearTogether(first: TopicRanges, alike: readonly TopicRanges[]): void {
  for (const partition of first.owners.keys()) {
    const taker = first.positions.find(
      (position) => first.roomOf(position) > 0 && alike.every((topic) => topic.isNear(position, partition)),
    );
    if (taker !== undefined) for (const topic of alike) topic.give(taker, partition);
  }
}

/** One topic while it is being shared out. A member is known by its position in the group's order. */
class TopicRanges {
  readonly name: string;
  readonly positions: readonly number[];
  /** Indexed by partition. */
  readonly owners: (number | undefined)[];
  readonly racksMatter: boolean;
  readonly #members: readonly Subscriber[];
  readonly #racks: readonly (readonly string[])[];
  readonly #taken = new Map<number, number>();
  /** Each subscriber gets `#quota` partitions, and the first `#extras` to ask get one more. */
  readonly #quota: number;
  #extras: number;

  constructor(
    name: string,
    count: number,
    positions: readonly number[],
    members: readonly Subscriber[],
    racks: readonly (readonly string[])[],
  ) {
    this.name = name;
    this.positions = positions;
    this.owners = Array.from({ length: count });
    this.racksMatter = racksMatter(
      positions.flatMap((position) => members[position] ?? []),
      racks,
    );
    this.#members = members;
    this.#racks = racks;
    this.#quota = Math.floor(count / positions.length);
    this.#extras = count % positions.length;
  }

  isNear(position: number, partition: number): boolean {
    const member = this.#members[position];
    return member !== undefined && isNear(member, this.#racks[partition]);
  }

  roomOf(position: number): number {
    return this.#quota + Math.sign(this.#extras) - (this.#taken.get(position) ?? 0);
  }

  give(position: number, partition: number): void {
    const taken = (this.#taken.get(position) ?? 0) + 1;
    this.#taken.set(position, taken);
    if (taken > this.#quota) this.#extras--;
    this.owners[partition] = position;
  }

  /** Each subscriber in turn takes the lowest free partitions that it has room for. */
  fill({ onlyNear }: { onlyNear: boolean }): void {
    const { owners } = this;
    let firstFree = 0;
    for (const position of this.positions) {
      while (owners[firstFree] !== undefined) firstFree++;
      for (let partition = firstFree; partition < owners.length && this.roomOf(position) > 0; partition++) {
        if (owners[partition] === undefined && (!onlyNear || this.isNear(position, partition)))
          this.give(position, partition);
      }
    }
  }
}
