import { openBatchSync, type RecordBatch } from '@x/protocol/records';
import type { Log } from './log.ts';
import { rebuildBatch } from './rebuild.ts';

export interface CompactionRules {
  readonly wallTime: number;
  readonly minLagMs: number;
  readonly deleteRetentionMs: number;
  /** Every replica has the log up to here. One that missed a tombstone or a marker would never agree with the rest. */
  readonly sharedOffset: number;
}

const keyOf = (key: Buffer) => key.toString('latin1');

/** The first offset that must be left alone: it is undecided, unreplicated, or younger than `min.compaction.lag.ms`. */
function firstUncleanableOffset(log: Log, { wallTime, minLagMs }: CompactionRules): number {
  let end = log.startOffset;
  for (const batch of log.batches(log.startOffset, log.lastStableOffset)) {
    if (minLagMs > 0 && batch.maxTimestamp > wallTime - minLagMs) break;
    end = batch.lastOffset + 1;
  }
  return end;
}

/** The batch of each producer from which a replica learns its epoch and its next sequence number. */
function lastBatchesOfProducers(log: Log): Set<RecordBatch> {
  const last = new Map<bigint, RecordBatch>();
  for (const batch of log.batches()) {
    const known = last.get(batch.producerId);
    const addsNothing =
      batch.control && known && !known.control && known.producerEpoch === batch.producerEpoch;
    if (batch.producerId >= 0n && !addsNothing) last.set(batch.producerId, batch);
  }
  return new Set(last.values());
}

/**
 * One pass of Kafka's log cleaner. It keeps the latest committed record of each key, at its offset. A tombstone stays for
 * `delete.retention.ms` from the first pass that sees it, and so does a marker once nothing is left of its transaction.
 */
export function compact(log: Log, rules: CompactionRules): void {
  const { wallTime, deleteRetentionMs, sharedOffset } = rules;
  const end = firstUncleanableOffset(log, rules);
  const committed = new Set(log.dataBatches(log.startOffset, end));
  const latest = new Map<string, number>();
  for (const batch of committed) {
    for (const { key, offset } of openBatchSync(batch)) if (key) latest.set(keyOf(key), offset);
  }

  const lastOfProducers = lastBatchesOfProducers(log);
  /** The producers of whose current transaction a batch is left, which needs its marker. */
  const unmarked = new Set<bigint>();
  const horizons = new Map<number, number>();
  const hasExpired = ({ baseOffset }: RecordBatch) => {
    if (baseOffset >= sharedOffset) return false;
    const horizon = log.deleteHorizons.get(baseOffset) ?? wallTime + deleteRetentionMs;
    if (horizon > wallTime) horizons.set(baseOffset, horizon);
    return horizon <= wallTime;
  };

  const clean = (batch: RecordBatch): RecordBatch | undefined => {
    // The last batch stays even when it is empty, so that a reader gets past the gap before it.
    const isNeeded = batch.lastOffset === end - 1 || lastOfProducers.has(batch);
    if (batch.control) {
      return unmarked.delete(batch.producerId) || isNeeded || !hasExpired(batch) ? batch : undefined;
    }
    const kept = (committed.has(batch) ? [...openBatchSync(batch)] : []).filter(
      ({ key, value, offset }) => key && latest.get(keyOf(key)) === offset && (value || !hasExpired(batch)),
    );
    if (kept.length === 0 && !isNeeded) return undefined;
    if (batch.transactional) unmarked.add(batch.producerId);
    if (kept.length === batch.count) return batch;
    return rebuildBatch(batch, kept, kept.length > 0 ? batch.compression : 'none');
  };
  log.replaceBefore(
    end,
    [...log.batches(log.startOffset, end)].flatMap((batch) => clean(batch) ?? []),
  );
  log.deleteHorizons = horizons;
}
