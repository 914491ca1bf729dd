import { repeat, systemClock } from '@x/shared';
import type { Lane } from './lane.ts';

const CHECKS_PER_LIMIT = 10;

/**
 * Heartbeats go out whatever the handlers do, so a handler that hangs would keep its partitions for ever. This
 * reports when one has neither finished a message nor called `heartbeat` for `limitMs`, and when that is over.
 * Returns how to stop watching.
 */
export function watchHandlers(
  lanes: ReadonlyMap<string, Lane>,
  limitMs: number,
  onChange: (isStuck: boolean) => void,
  clock = systemClock,
): () => void {
  let silences = new Map<Lane, { work: unknown; pulse: number; checks: number }>();
  let wasStuck = false;
  const timer = repeat(clock, limitMs / CHECKS_PER_LIMIT, () => {
    const earlier = silences;
    silences = new Map();
    // Leaving the group removes the stuck lane, which must still be watched.
    for (const lane of new Set([...earlier.keys(), ...lanes.values()])) {
      const { work, pulse } = lane;
      const last = earlier.get(lane);
      const isSilent = last !== undefined && last.work === work && last.pulse === pulse;
      if (work) silences.set(lane, { work, pulse, checks: isSilent ? last.checks + 1 : 0 });
    }
    const isStuck = [...silences.values()].some(({ checks }) => checks >= CHECKS_PER_LIMIT);
    if (isStuck !== wasStuck) onChange(isStuck);
    wasStuck = isStuck;
  });
  return () => timer.cancel();
}
