import type { Timer } from '@x/protocol';
import { repeat } from '@x/shared';
import type { Joins } from './joins.ts';
import { describeBatch } from './messages.ts';
import type { RunContext } from './run-context.ts';

/** However short `maxWaitTimeInMs` is, these events come no more often than this, in ms. */
const SHORTEST_INTERVAL_MS = 100;

/** KafkaJS's fetch loop gives events even when no handler is called, and programs rely on them. */
export function reportIdleEvents(run: RunContext, joins: Joins): Timer {
  const { emitter, cluster } = run.connection;
  const duration = Math.max(run.plan.settings.consumer.fetchMaxWaitMs, SHORTEST_INTERVAL_MS);
  return repeat(run.clock, duration, () => {
    if (!joins.isStable) return;
    const partitions = [...run.owned.values()];
    // With nothing to ask a broker for there are no real fetches, yet programs take `FETCH` for a sign of life.
    for (const nodeId of partitions.every(({ paused }) => paused) ? cluster.metadata().brokers.keys() : []) {
      emitter.emit('FETCH_START', { nodeId });
      emitter.emit('FETCH', { nodeId, numberOfBatches: 0, duration });
    }
    // An empty batch tells a program that waits for a lag of 0 that only markers and aborted messages were left.
    for (const owned of partitions) {
      const passed = owned.takePassed();
      if (!passed) continue;
      const facts = describeBatch(owned, passed, 0, run.native.position(owned)?.highWatermark);
      emitter.emit('START_BATCH_PROCESS', facts);
      emitter.emit('END_BATCH_PROCESS', { ...facts, duration: 0 });
    }
  });
}
