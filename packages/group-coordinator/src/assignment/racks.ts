// What the rack-aware assignors share (KIP-881).
import type { ClusterMetadata } from '@x/protocol';
import type { Subscriber } from './plan.ts';

/** By topic and then partition: the racks that hold a replica, sorted. */
export type ReplicaRacks = ReadonlyMap<string, readonly (readonly string[])[]>;

export const NO_RACKS: ReplicaRacks = new Map();

/** Replicas that are out of sync count too, since a group does not rebalance when they catch up. */
export function replicaRacks({ topics, brokers }: ClusterMetadata, names: Iterable<string>): ReplicaRacks {
  const racksOf = (replicas: readonly number[]) =>
    [...new Set(replicas.flatMap((id) => brokers.get(id)?.rack ?? []))].sort();
  return new Map(
    [...names].map((name) => [
      name,
      topics.get(name)?.partitions.map(({ replicas }) => racksOf(replicas)) ?? [],
    ]),
  );
}

/** A member that names no rack is near to everything. */
export function isNear({ rack }: Pick<Subscriber, 'rack'>, racks: readonly string[] | undefined): boolean {
  return !rack || racks?.includes(rack) === true;
}

/** Racks make no difference unless some member is in a rack with replicas, and some partition is missing from a rack. */
export function racksMatter(
  members: readonly Subscriber[],
  partitions: readonly (readonly string[])[],
): boolean {
  const all = new Set(partitions.flat());
  return (
    members.some(({ rack }) => rack && all.has(rack)) && partitions.some((racks) => racks.length < all.size)
  );
}
