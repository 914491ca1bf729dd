import { grant, type Pool, type Seat, type Share } from './balance.ts';
import { isNear } from './racks.ts';

/**
 * A step of a path along which one more partition can be placed. At a pool, one of its partitions needs a member. At a
 * seat, that member has taken it, and either keeps the extra load or gives up a partition of another pool.
 */
interface Step {
  readonly at: Pool | Seat;
  readonly cost: number;
  readonly previous: Step | undefined;
}

/**
 * As `balance`, for pools whose partitions also have their replicas in the same racks. The counts are as even as the
 * subscriptions allow; within that, the fewest partitions are read across racks; and within that, the fewest change hands.
 *
 * These are costs in a minimum-cost flow, which is built up one partition at a time along the cheapest path. The result
 * is the true optimum, so once the owners have given up what must move, the second round finds nothing more to take away.
 */
export function balanceByRack(seats: readonly Seat[], pools: readonly Pool[]): void {
  // A path has at most two steps for each member, so each cost outweighs any sum of the lesser ones.
  const farCost = 2 * seats.length + 1;
  const loadCost = farCost * (farCost + 1);
  /** What it costs for the member to hold the `nth` of the pool's partitions, apart from its load. */
  const costOf = (seat: Seat, pool: Pool, nth: number) =>
    (isNear(seat, pool.racks) ? 0 : farCost) + (nth > (pool.shares.get(seat)?.owned.length ?? 0) ? 1 : 0);
  const costOfOneMore = (seat: Seat, pool: Pool) =>
    costOf(seat, pool, (pool.shares.get(seat)?.count ?? 0) + 1);
  /** For each pool and seat, the least that the rest of a path from there can cost. These only rise. */
  const bounds = new Map<Pool | Seat, number>();

  /** An A* search, which raises the bounds by what it has learnt. So most searches end at the first pool. */
  function cheapestPath(start: Pool): Step | undefined {
    const done = new Map<Pool | Seat, number>();
    const costs = new Map<Pool | Seat, number>();
    /** By the least that a whole path through them can cost. There are few different values. */
    const waiting = new Map<number, Step[]>();
    let best: Step | undefined;
    let bestTotal = Infinity;
    const reach = (at: Pool | Seat, cost: number, previous?: Step) => {
      const least = cost + (bounds.get(at) ?? 0);
      if (least >= bestTotal || cost >= (costs.get(at) ?? Infinity)) return;
      costs.set(at, cost);
      const step = { at, cost, previous };
      if (!waiting.get(least)?.push(step)) waiting.set(least, [step]);
      if (isSeat(at) && cost + at.load * loadCost < bestTotal)
        [best, bestTotal] = [step, cost + at.load * loadCost];
    };
    reach(start, 0);
    for (let least = Math.min(...waiting.keys()); least < bestTotal; least = Math.min(...waiting.keys())) {
      for (const step of waiting.get(least) ?? []) {
        const { at, cost } = step;
        if (least >= bestTotal) break;
        if (done.has(at)) continue;
        done.set(at, cost);
        if (!isSeat(at)) for (const seat of at.seats) reach(seat, cost + costOfOneMore(seat, at), step);
        else
          for (const { pool, count } of at.shares)
            if (count > 0) reach(pool, cost - costOf(at, pool, count), step);
      }
      waiting.delete(least);
    }
    for (const [at, cost] of done) bounds.set(at, bestTotal - cost);
    return best;
  }

  for (const pool of emptyShares(seats, pools)) {
    for (let step = cheapestPath(pool); step?.previous; step = step.previous) {
      const [from, to] = [step.previous.at, step.at];
      if (isSeat(to) && !isSeat(from)) grant(to, from);
      else if (isSeat(from) && !isSeat(to)) release(to.shares.get(from));
    }
  }
}

function isSeat(place: Pool | Seat): place is Seat {
  return 'load' in place;
}

function release(share: Share | undefined): void {
  if (!share) return;
  share.count--;
  share.seat.load--;
}

/**
 * Sets every count to 0, and gives the pool of each partition. Any order leads to the optimum. Taking one from each owner
 * in turn keeps the loads level, so that few partitions have to be moved again.
 */
function emptyShares(seats: readonly Seat[], pools: readonly Pool[]): Pool[] {
  const lists = [
    ...seats.map((seat) => seat.shares.flatMap(({ pool, owned }) => owned.map(() => pool))),
    ...pools.map((pool) => pool.unowned.map(() => pool)),
  ];
  for (const seat of seats) {
    seat.load = 0;
    for (const share of seat.shares) share.count = 0;
  }
  return lists
    .flatMap((list) => list.map((pool, index) => ({ pool, place: index / list.length })))
    .sort((a, b) => a.place - b.place)
    .map(({ pool }) => pool);
}
