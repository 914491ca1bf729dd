import type { TopicPartition } from '@x/protocol';
import { partitionName } from '@x/shared';
import { balance, grant, type Pool, type Seat } from './balance.ts';
import { balanceByRack } from './balance-by-rack.ts';
import { settleClaims } from './claims.ts';
import {
  inGroupOrder,
  type PartitionCounts,
  type Plan,
  planOf,
  type Subscriber,
  subscribersByTopic,
} from './plan.ts';
import { NO_RACKS, type ReplicaRacks, racksMatter } from './racks.ts';

/**
 * Shares partitions as evenly as the subscriptions allow, and within that leaves them with their owners.
 * With `racks`, having a replica in the member's rack comes before staying with the owner.
 * This is the final plan: nothing is withheld for a cooperative handover.
 */
export function assignSticky(
  subscribers: readonly Subscriber[],
  counts: PartitionCounts,
  racks: ReplicaRacks = NO_RACKS,
): Plan {
  const members = inGroupOrder(subscribers);
  const seats = members.map(({ rack }): Seat => ({ rack, load: 0, pools: new Set(), shares: [] }));
  const byRack = racksMatter(members, [...racks.values()].flat());
  const pools = fillPools(members, seats, counts, byRack ? racks : NO_RACKS);
  if (byRack) balanceByRack(seats, pools);
  else balance(seats, pools);
  for (const pool of pools) deal(pool);
  return planOf(
    members,
    seats.map((seat) => seat.shares.flatMap((share) => share.owned)),
  );
}

/** Sorts every partition into its pool, where it is either unowned or in its owner's share. */
function fillPools(
  members: readonly Subscriber[],
  seats: readonly Seat[],
  counts: PartitionCounts,
  racks: ReplicaRacks,
): Pool[] {
  const owners = settleClaims(members);
  const seatsById = new Map<unknown, Seat | undefined>(
    members.map(({ id }, position) => [id, seats[position]]),
  );
  /** By subscribers, and then by racks. */
  const pools = new Map<string, Map<string | undefined, Pool>>();
  for (const [topic, positions] of subscribersByTopic(members, counts)) {
    const key = positions.join();
    const alike = pools.get(key) ?? new Map<string | undefined, Pool>();
    pools.set(key, alike);
    for (let index = 0; index < (counts.get(topic) ?? 0); index++) {
      const held = racks.get(topic)?.[index];
      const racksKey = held && JSON.stringify(held);
      const pool = alike.get(racksKey) ?? newPool(seats, positions, held);
      alike.set(racksKey, pool);
      const partition = { topic, partition: index };
      const owner = seatsById.get(owners.get(partitionName(partition)));
      (owner?.pools.has(pool) ? grant(owner, pool).owned : pool.unowned).push(partition);
    }
  }
  return [...pools.values()].flatMap((alike) => [...alike.values()]);
}

function newPool(seats: readonly Seat[], positions: readonly number[], racks: Pool['racks']): Pool {
  const subscribed = positions.map((position) => seats[position]).filter((seat) => seat !== undefined);
  const pool: Pool = { seats: subscribed, racks, shares: new Map(), unowned: [] };
  for (const seat of subscribed) seat.pools.add(pool);
  return pool;
}

/** Makes each share own as many partitions as it counts, in a way that spreads each topic over the members. */
function deal(pool: Pool): void {
  const shares = [...pool.shares.values()];
  const givenUp = shares.flatMap(({ owned, count }) => owned.sort(byNumber).splice(count));
  const queue = shares.filter((share) => share.owned.length < share.count);
  for (const [position, partition] of [...pool.unowned, ...givenUp].entries()) {
    const share = queue[position];
    if (share && share.owned.push(partition) < share.count) queue.push(share);
  }
}

function byNumber(a: TopicPartition, b: TopicPartition): number {
  return a.partition - b.partition;
}
