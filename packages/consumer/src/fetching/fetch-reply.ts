import type { KafkaEvents, LeaderHint, Reply } from '@x/protocol';
import { ErrorCode, type FetchResponse } from '@x/protocol/messages';
import { corruptBatch } from '@x/protocol/records';
import type { ConsumerContext } from '../context.ts';
import type { Settings } from '../options.ts';
import { outOfRange } from '../positions/offset-reset.ts';
import { NONE, nameOnly, type PartitionState } from '../positions/partition-state.ts';
import type { FetchSessionHandler, SessionEntry } from './fetch-session-handler.ts';
import type { Lease } from './memory-pool.ts';
import { readBatches } from './read-batches.ts';
import type { Retrier } from './retrier.ts';

/** After this long at a follower, the leader is asked again for the preferred read replica (KIP-392). */
const PREFERRED_REPLICA_MS = 300_000;

type PartitionData = FetchResponse['responses'][number]['partitions'][number];
type FetchedPartitions = KafkaEvents['xkafka:consumer:fetch']['partitions'];

/** Whether the partition's position, leader and topic are still those that the request named. */
function isCurrent({ owner, offset, leaderEpoch, topicId }: SessionEntry): boolean {
  if (!owner.takesRecords) return false;
  return owner.fetched === offset && owner.leaderEpoch === leaderEpoch && owner.topicId === topicId;
}

/** Gives each partition its part of a Fetch response. Returns what the `fetch` event says of those with no error. */
export function applyFetchReply(
  { body, broker }: Reply<FetchResponse>,
  session: FetchSessionHandler,
  { settings, subscriptions }: ConsumerContext,
  retrier: Retrier,
): FetchedPartitions {
  const errors = new Map<PartitionState, number>();
  const hints: LeaderHint[] = [];
  const served: FetchedPartitions[number][] = [];
  const until = settings.cluster.clock.now() + PREFERRED_REPLICA_MS;
  let first: PartitionData | undefined;
  for (const topic of body.responses) {
    for (const data of topic.partitions) {
      const records = data.records?.length ? data.records : undefined;
      if (records) first ??= data;
      const entry = session.entry(topic, data.partitionIndex);
      if (!entry) continue;
      const partition = entry.owner;
      // A fetch session reports a new high watermark only once, so keep it even when the records are stale.
      if (data.errorCode === ErrorCode.NONE) partition.updateEndOffsets(data, settings.readCommitted);
      if (!isCurrent(entry)) {
        partition.changed();
        continue;
      }
      const errorCode = errorOf(data, broker.id === partition.leader, settings);
      if (errorCode === ErrorCode.NONE) {
        retrier.succeeded(partition);
        if (data.preferredReadReplica !== NONE) partition.preferReplica(data.preferredReadReplica, until);
        // The response's memory is about to be reused. A copy also keeps a slow partition from holding on to all of it.
        if (records)
          receive(partition, subscriptions.budget.memory.copy(records), data, data === first, settings);
        else partition.changed();
        const bytes = records?.length ?? 0;
        if (bytes > 0) session.served(entry, bytes);
        const lag = Math.max(0, partition.endOffset - partition.progress.done);
        served.push({ topic: partition.topic, partition: partition.partition, bytes, lag });
      } else if (errorCode === ErrorCode.OFFSET_OUT_OF_RANGE) outOfRange(partition, settings);
      else if (errorCode === ErrorCode.CORRUPT_MESSAGE) {
        partition.fail(corruptAtPosition(partition, `broker ${broker.id} could not read it from its log`));
      } else {
        errors.set(partition, errorCode);
        hints.push(...hintOf(partition, data));
      }
    }
  }
  retrier.refused(errors, 'Fetching', broker);
  // Do this after reporting the errors, since a new leader (KIP-951) ends the backoff that they start.
  if (hints.length > 0) {
    const brokers = body.nodeEndpoints.map(({ nodeId: id, host, port, rack }) => ({ id, host, port, rack }));
    settings.cluster.hintLeaders(hints, brokers);
  }
  return served;
}

function errorOf(data: PartitionData, isLeader: boolean, { cluster }: Settings): number {
  const { errorCode, preferredReadReplica } = data;
  // A follower may only be behind: the leader decides what is out of range.
  if (errorCode === ErrorCode.OFFSET_OUT_OF_RANGE && !isLeader) return ErrorCode.REPLICA_NOT_AVAILABLE;
  if (errorCode !== ErrorCode.NONE || preferredReadReplica === NONE) return errorCode;
  return cluster.metadata().brokers.has(preferredReadReplica) ? errorCode : ErrorCode.REPLICA_NOT_AVAILABLE;
}

function hintOf(partition: PartitionState, { currentLeader }: PartitionData): LeaderHint[] {
  const { leaderId: leader, leaderEpoch } = currentLeader;
  return leader === NONE || leaderEpoch === NONE ? [] : [{ ...nameOnly(partition), leader, leaderEpoch }];
}

/** A broker sends the first batch of a reply whole, whatever its size. Later ones may be cut anywhere. */
function receive(
  partition: PartitionState,
  lease: Lease,
  data: PartitionData,
  isFirst: boolean,
  settings: Settings,
): void {
  const aborted = settings.readCommitted ? data.abortedTransactions : null;
  const result = readBatches(lease.bytes, partition, aborted, settings.checkCrc);
  const isStuck =
    isFirst && result.nextOffset === partition.fetched && partition.fetched < partition.stopOffset;
  const reason = 'the broker sent no whole batch that holds that offset';
  const error = result.error ?? (isStuck ? corruptAtPosition(partition, reason) : undefined);
  partition.receive(result, lease, error);
}

function corruptAtPosition({ topic, partition, fetched }: PartitionState, reason: string): Error {
  return corruptBatch({ topic, partition, baseOffset: fetched }, reason);
}
