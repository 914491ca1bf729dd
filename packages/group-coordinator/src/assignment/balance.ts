import type { TopicPartition } from '@x/protocol';

/** Topics with the same subscribers. Their partitions are interchangeable, so balancing only counts them. */
export interface Pool {
  readonly seats: readonly Seat[];
  /** Where racks matter, a pool's partitions also have their replicas in the same racks, which are these. */
  readonly racks: readonly string[] | undefined;
  /** The shares that have ever had a partition. */
  readonly shares: Map<Seat, Share>;
  readonly unowned: TopicPartition[];
}

/** A member, while partitions are being shared out. */
export interface Seat {
  readonly rack: string | null | undefined;
  load: number;
  readonly pools: Set<Pool>;
  readonly shares: Share[];
}

/** A member's part of one pool. */
export interface Share {
  readonly seat: Seat;
  readonly pool: Pool;
  count: number;
  /** What the member owned before. A count below this many takes partitions away from it. */
  readonly owned: TopicPartition[];
}

/** Whether a share can give a partition up. */
type Spare = (share: Share) => boolean;
/** One partition passes from a share to a member. */
type Move = readonly [from: Share, to: Seat];

const hasNew: Spare = (share) => share.count > share.owned.length;
const hasAny: Spare = (share) => share.count > 0;

/** Gives a member one more partition of a pool. */
export function grant(seat: Seat, pool: Pool): Share {
  let share = pool.shares.get(seat);
  if (!share) {
    share = { seat, pool, count: 0, owned: [] };
    pool.shares.set(seat, share);
    seat.shares.push(share);
  }
  share.count++;
  seat.load++;
  return share;
}

/**
 * Changes the counts until no chain of moves leads from one member to another with two partitions fewer, which
 * is as even as the subscriptions allow. Moves that disturb no owner come first, so that an owner loses
 * nothing when the group can be balanced without that: a cooperative rebalance then ends with its second round.
 */
export function balance(seats: readonly Seat[], pools: readonly Pool[]): void {
  for (const pool of pools.toSorted((a, b) => a.seats.length - b.seats.length)) {
    for (let left = pool.unowned.length; left > 0; left--) {
      grant(
        pool.seats.reduce((lightest, seat) => (seat.load < lightest.load ? seat : lightest)),
        pool,
      );
    }
  }
  level(seats, hasNew);
  level(seats, hasAny);
}

function level(seats: readonly Seat[], spare: Spare): void {
  let heaviestFirst = seats.toSorted((a, b) => b.load - a.load);
  for (let lightest = heaviestFirst.at(-1); lightest; lightest = heaviestFirst.at(-1)) {
    const reached = new Map<Seat, Move | undefined>([[lightest, undefined]]);
    const moves = directMove(heaviestFirst, lightest, spare) ?? chainOfMoves(lightest, spare, reached);
    if (!moves) {
      // These can take from nobody but each other, and are level already.
      heaviestFirst = heaviestFirst.filter((seat) => !reached.has(seat));
      continue;
    }
    for (const [from, to] of moves) {
      from.count--;
      from.seat.load--;
      grant(to, from.pool);
    }
    heaviestFirst.sort((a, b) => b.load - a.load);
  }
}

function directMove(heaviestFirst: readonly Seat[], to: Seat, spare: Spare): Move[] | undefined {
  for (const seat of heaviestFirst) {
    if (seat.load < to.load + 2) break;
    const offer = (rule: Spare) => seat.shares.find((share) => rule(share) && to.pools.has(share.pool));
    const share = offer(spare);
    if (share) return [[offer(hasNew) ?? share, to]];
  }
  return undefined;
}

/** Searches breadth first. `reached` ends up with each member that could pass a partition towards `to`. */
function chainOfMoves(to: Seat, spare: Spare, reached: Map<Seat, Move | undefined>): Move[] | undefined {
  const searched = new Set<Pool>();
  for (const taker of reached.keys()) {
    for (const pool of taker.pools) {
      if (searched.has(pool)) continue;
      searched.add(pool);
      for (const share of pool.shares.values()) {
        if (reached.has(share.seat) || !spare(share)) continue;
        reached.set(share.seat, [share, taker]);
        if (share.seat.load >= to.load + 2) return movesFrom(share.seat, reached);
      }
    }
  }
  return undefined;
}

function movesFrom(giver: Seat, reached: ReadonlyMap<Seat, Move | undefined>): Move[] {
  const moves: Move[] = [];
  for (let move = reached.get(giver); move; move = reached.get(move[1])) moves.push(move);
  return moves;
}
