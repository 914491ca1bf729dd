import type { TopicPartition } from '@x/protocol';
import type { PartitionQueue } from './accumulator/partition-queue.ts';
import type { Sender } from './sender/sender.ts';

/** A shorter wait is an ordinary change of leader. */
const STALLED_AFTER_MS = 5_000;

export interface ProducerHealth {
  /** Whether a record that is sent now is likely to be written soon: `state` is `'sending'`. */
  readonly ready: boolean;
  /**
   * `'starting'` until the cluster has answered; `'degraded'` while it does not, or some partitions are `unreachable`;
   * `'failed'` for good once a transactional producer is fenced.
   */
  readonly state: 'starting' | 'sending' | 'degraded' | 'failed' | 'closed';
  /** The partitions whose records have waited several seconds for a leader or for an answer. */
  readonly unreachable: readonly TopicPartition[];
  /** The memory in use for batches. */
  readonly bufferedBytes: number;
  /** Why it is not ready, where that is known. */
  readonly error: Error | undefined;
}

/** Sums up the producer's state for a probe. */
export function healthOf(sender: Sender, fenced: Error | undefined): ProducerHealth {
  const { accumulator, settings } = sender;
  const bufferedBytes = accumulator.pool.used;
  const report = (state: ProducerHealth['state'], error?: Error, stalled: PartitionQueue[] = []) => {
    const unreachable = stalled.map(({ topic, partition }) => ({ topic: topic.name, partition }));
    return { ready: state === 'sending', state, unreachable, bufferedBytes, error };
  };
  if (sender.closing) return report('closed');
  if (fenced) return report('failed', fenced);
  const cluster = settings.transport.health?.();
  if (cluster?.state === 'starting') return report('starting', cluster.error);

  const stalledSince = settings.transport.clock.now() - settings.lingerMs - STALLED_AFTER_MS;
  // A long backlog that moves is no outage, so a partition counts only if its leader is also silent or refusing.
  const stalled = [...accumulator.busyQueues].filter(
    ({ batches: [oldest], leader, lastError }) =>
      oldest !== undefined &&
      oldest.sentAt <= stalledSince &&
      (leader < 0 || lastError !== undefined || sender.lastResponseAt(leader) <= stalledSince),
  );
  if (stalled.length === 0 && cluster?.ready !== false) return report('sending');
  return report('degraded', stalled.find(({ lastError }) => lastError)?.lastError ?? cluster?.error, stalled);
}
