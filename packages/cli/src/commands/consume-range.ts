import type { Admin } from '@x/admin';
import type { AssignedPartition } from '@x/consumer';
import type { Position } from '../arguments.ts';
import { misuse } from '../failure.ts';
import { type FilterFlags, hasFilter } from '../records/filter.ts';
import type { Terminal } from '../terminal/terminal.ts';
import { refuseUnixTime } from './unix-time.ts';

export interface RangeFlags extends FilterFlags {
  group?: string;
  from?: Position;
  to?: Position;
  partition?: number[];
}

/** The part of a topic that `consume` reads. */
export interface Range {
  /** Undefined stands for the whole topic, or for a member's share of it. */
  assignment: AssignedPartition[] | undefined;
  /** With `--to`, the first offset of each partition that is not read. */
  stops: ReadonlyMap<number, number> | undefined;
}

export function checkRange({ group, from, to }: RangeFlags): void {
  if (group !== undefined && typeof from === 'number')
    throw misuse(
      'A group goes on from its own offsets, so --from cannot be an offset.',
      '"xkafka groups reset" moves them.',
    );
  const areTimes = from instanceof Date && to instanceof Date;
  const areOffsets = typeof from === 'number' && typeof to === 'number' && from < 0 === to < 0;
  if (
    to === 'earliest' ||
    (to !== undefined && from === 'latest') ||
    ((areTimes || areOffsets) && to <= from)
  )
    throw misuse(
      'There is nothing between --from and --to.',
      'Reading stops before --to, so it must be the later one, as in --from 2h --to 1h or --from 7 --to 8.',
    );
}

/** Also checks what was asked for, since a consumer would wait for it. */
export async function findRange(
  terminal: Terminal,
  admin: Admin,
  topic: string,
  flags: RangeFlags,
): Promise<Range> {
  const { group, from, to } = flags;
  const { signal } = terminal;
  const [description] = await admin.describeTopics([topic], { signal });
  const all = description?.partitions.map(({ partition }) => partition) ?? [];
  const missing = flags.partition?.find((partition) => !all.includes(partition));
  if (missing !== undefined)
    throw misuse(`Topic "${topic}" has no partition ${missing}. Its last is ${all.length - 1}.`);
  const chosen = [...new Set(flags.partition ?? all)].map((partition) => ({ topic, partition }));

  const lookUp = async (at: 'earliest' | 'latest' | Date) => {
    const queries = chosen.map((each) => ({ ...each, at }));
    const found = await admin.listOffsets(queries, { isolation: 'read-committed', signal });
    return new Map(found.map(({ partition, offset }) => [partition, offset]));
  };
  const offsetsAt = async (position: Position) => {
    if (typeof position !== 'number') return lookUp(position);
    const ends = [...(await lookUp('latest'))];
    return new Map(
      ends.map(([partition, end]) => [partition, position < 0 ? end + position : Math.min(position, end)]),
    );
  };
  const stops = to === undefined ? undefined : await offsetsAt(to);
  if (stops) refuseUnixTime(to, stops.values());

  if (group !== undefined && (from !== undefined || hasFilter(flags))) {
    const offsets = await admin.listGroupOffsets(group, { topics: [topic], signal });
    if (from !== undefined && offsets.length > 0)
      terminal.warn(
        `Group "${group}" goes on from its offsets, and --from counts only where it has none. "xkafka groups reset" moves them.`,
      );
    if (hasFilter(flags)) {
      terminal.warn(
        offsets.length > 0
          ? `With a filter, reading starts at the offsets of group "${group}", and nothing is committed.`
          : `Group "${group}" has no offsets for this topic to start at. With a filter, nothing is committed.`,
      );
      const committed = new Map(offsets.map(({ partition, offset }) => [partition, offset]));
      return {
        assignment: chosen.map((each) => ({ ...each, offset: committed.get(each.partition) })),
        stops,
      };
    }
  }
  if (typeof from !== 'number') return { assignment: flags.partition && chosen, stops };

  const [starts, wanted] = await Promise.all([lookUp('earliest'), offsetsAt(from)]);
  const last = Math.max(...wanted.values());
  if (from >= 0 && from > last)
    throw misuse(
      `Offset ${from} is past the end of topic "${topic}", which is at ${last}.`,
      'Write a time as 2026-01-31T09:00Z, or as an age such as 15m.',
    );
  const assignment = [...wanted].map(([partition, offset]) => {
    const start = starts.get(partition) ?? 0;
    if (from >= 0 && from < start)
      terminal.warn(
        `Partition ${partition} now starts at offset ${start}; the records before it are deleted.`,
      );
    return { topic, partition, offset: Math.max(start, offset) };
  });
  return { assignment, stops };
}
