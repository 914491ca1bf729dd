import { isDate } from 'node:util/types';
import { KafkaError, type PartitionOffset, type TopicPartition } from '@x/protocol';
import { PartitionMap, rule } from '@x/shared';
import type { Call } from '../core/call.ts';
import { checkItems, OFFSET } from '../core/checks.ts';
import { andThen, type Settled, succeeded, unwrap } from '../core/results.ts';
import { expand, type PartitionSelector, SELECTOR_RULES } from '../topics/describe.ts';
import { DATE, type IsolationOptions, lookUpOffsets, type OffsetQuery } from '../topics/offsets.ts';
import { listGroupOffsets } from './offsets.ts';

export interface OffsetReset extends PartitionSelector {
  /** A number is an offset, and `shiftBy` counts from the group's offset. Both are kept within the log. */
  to: 'earliest' | 'latest' | Date | number | { shiftBy: number };
}

/** One step of a reset, which `setGroupOffsets` applies. */
export interface PlannedOffset extends PartitionOffset {
  /** The group's offset when the plan was made. */
  previous: number | null;
}

type Reset = OffsetReset & TopicPartition;

const SHIFT = rule.custom(
  '{ shiftBy: a whole number }',
  (value) =>
    typeof value === 'object' && value !== null && 'shiftBy' in value && Number.isSafeInteger(value.shiftBy),
);

export async function planGroupOffsets(
  call: Call,
  group: string,
  resets: readonly OffsetReset[],
  options: IsolationOptions,
): Promise<PlannedOffset[]> {
  const to = rule.required(rule.either(rule.oneOf('earliest', 'latest'), DATE, OFFSET, SHIFT));
  checkItems(call, resets, { ...SELECTOR_RULES, to });
  const committed = new PartitionMap<number>();
  for (const each of await listGroupOffsets(call, group, {}))
    committed.set(each.topic, each.partition, each.offset);
  const results = await andThen(await expand(call, resets), async (items) => {
    const lookUp = (side: 'earliest' | 'latest') =>
      lookUpOffsets(
        call,
        items.map((item) => ({ ...item, at: bound(item, side) })),
        options,
      );
    const [lows, highs] = await Promise.all([lookUp('earliest'), lookUp('latest')]);
    return items.flatMap((item, index): Settled<PlannedOffset>[] => {
      const [low, high] = [lows[index], highs[index]];
      if (!low || !high) return [];
      if (!succeeded(low)) return [low];
      if (!succeeded(high)) return [high];
      return [plan(group, item, committed.get(item.topic, item.partition) ?? null, low.offset, high.offset)];
    });
  });
  return unwrap(results);
}

/** A position in the log is its own lower and upper bound. */
function bound({ to }: Reset, side: 'earliest' | 'latest'): OffsetQuery['at'] {
  return typeof to === 'string' || isDate(to) ? to : side;
}

function plan(
  group: string,
  reset: Reset,
  previous: number | null,
  low: number,
  high: number,
): Settled<PlannedOffset> {
  const { topic, partition, to } = reset;
  const within = (wanted: number) => ({
    topic,
    partition,
    previous,
    offset: Math.max(low, Math.min(wanted, high)),
  });
  if (typeof to === 'number') return within(to);
  if (typeof to === 'string' || isDate(to)) return within(low);
  if (previous !== null) return within(previous + to.shiftBy);
  const message = `Group "${group}" has no offset to shift in partition ${partition} of topic "${topic}". Give a position.`;
  return new KafkaError('NO_OFFSET', message, { topic, partition });
}
