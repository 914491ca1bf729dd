import { ErrorCode, Fetch, type FetchRequest } from '@x/protocol/messages';
import type { RecordBatch } from '@x/protocol/records';
import { groupBy } from '@x/shared';
import type { Node } from '../cluster/state.ts';
import type { EpochEnd } from '../log/leader-epochs.ts';
import type { Log } from '../log/log.ts';
import { Refusal } from '../refusal.ts';
import { hold, listen, type Watch } from '../replication/purgatory.ts';
import type { Replica } from '../replication/replica.ts';
import type { FetchSession, Wanted } from './fetch-session.ts';
import { LeaderHints } from './leader-hints.ts';
import { type Context, route } from './route.ts';

export const READ_COMMITTED = 1;
/** Kafka's `fetch.max.bytes`. */
const MAX_BYTES = 55 * 2 ** 20;
const FIRST_WITH_ZSTD = 10;
const FIRST_WITH_HINTS = 16;
const NO_RECORDS = Buffer.alloc(0);
const SESSION_ERRORS: readonly number[] = [
  ErrorCode.FETCH_SESSION_ID_NOT_FOUND,
  ErrorCode.INVALID_FETCH_SESSION_EPOCH,
  ErrorCode.FETCH_SESSION_TOPIC_ID_ERROR,
];

/** Who reads: a follower, with its node id, or a consumer, with -1. */
interface Reader {
  readonly follower: number;
  readonly committed: boolean;
}

interface Source {
  readonly replica: Replica;
  readonly diverging: EpochEnd | undefined;
}

/** The first offset that a reader may not see. */
export function visibleEnd(log: Log, { follower, committed }: Reader): number {
  if (follower >= 0) return log.endOffset;
  return committed ? log.lastStableOffset : log.highWatermark;
}

function locate(node: Node, wanted: Wanted, { follower }: Reader): Source | Refusal {
  const { partition, currentLeaderEpoch, fetchOffset, lastFetchedEpoch } = wanted.position;
  const replica = node.replicas.leader(wanted, partition, currentLeaderEpoch);
  if (replica instanceof Refusal) return replica;
  if (follower >= 0 && !replica.state.replicas.includes(follower)) {
    return new Refusal(ErrorCode.NOT_LEADER_OR_FOLLOWER);
  }
  const { startOffset, endOffset } = replica.log;
  const diverging = replica.divergence(lastFetchedEpoch, fetchOffset);
  const beyond = diverging ? diverging.endOffset < 0 : fetchOffset > endOffset;
  return beyond || fetchOffset < startOffset
    ? new Refusal(ErrorCode.OFFSET_OUT_OF_RANGE)
    : { replica, diverging };
}

/** The long poll: waits until there are `minBytes` to give, or an error to report. */
async function awaitRecords(request: FetchRequest, session: FetchSession, reader: Reader, context: Context) {
  const { node, signal } = context;
  const { clock, controller } = node.cluster;
  const available = new Map<Wanted, number>();
  let missing = request.minBytes;
  const completes = (wanted: Wanted) => {
    const source = locate(node, wanted, reader);
    if (source instanceof Refusal || source.diverging) return true;
    const { log } = source.replica;
    const { fetchOffset, partitionMaxBytes } = wanted.position;
    const bytes = Math.min(partitionMaxBytes, log.bytesBetween(fetchOffset, visibleEnd(log, reader)));
    missing -= bytes - (available.get(wanted) ?? 0);
    available.set(wanted, bytes);
    return missing <= 0;
  };

  const active = [...session.active];
  for (const wanted of active) {
    const source = locate(node, wanted, reader);
    if (source instanceof Refusal) continue;
    session.watch(wanted, source.replica);
    if (!source.diverging) source.replica.followerFetched(reader.follower, wanted.position.fetchOffset);
  }
  if (session.size === 0 || missing <= 0 || active.some(completes)) return;

  const watches: Watch[] = [
    (finish) => listen(session.listeners, (changed) => (!changed || completes(changed)) && finish()),
  ];
  // A follower's fetch is never held while it may lack a partition, so that a new one is replicated at once.
  const follower = node.cluster.node(reader.follower);
  if (follower && follower.replicas.ledBy(node.id).size !== session.size) return;
  if (follower) watches.push((finish) => controller.subscribe(finish));
  await hold(watches, { clock, timeoutMs: request.maxWaitMs, signal });
}

function failed(partitionIndex: number, errorCode: number) {
  return {
    partitionIndex,
    errorCode,
    highWatermark: -1,
    logStartOffset: -1,
    divergingEpoch: undefined,
    records: NO_RECORDS,
  };
}

function join(batches: readonly RecordBatch[]): Buffer {
  return batches.length > 1
    ? Buffer.concat(batches.map(({ bytes }) => bytes))
    : (batches[0]?.bytes ?? NO_RECORDS);
}

function read(wanted: Wanted, reader: Reader, room: { left: number; untouched: boolean }, context: Context) {
  const { partition, fetchOffset, partitionMaxBytes } = wanted.position;
  const source = locate(context.node, wanted, reader);
  if (source instanceof Refusal) return failed(partition, source.errorCode);
  const { log } = source.replica;
  const batches = log.read(fetchOffset, {
    endOffset: source.diverging ? 0 : visibleEnd(log, reader),
    maxBytes: Math.min(partitionMaxBytes, room.left),
    atLeastOne: room.untouched,
  });
  if (context.version < FIRST_WITH_ZSTD && batches.some(({ compression }) => compression === 'zstd')) {
    return failed(partition, ErrorCode.UNSUPPORTED_COMPRESSION_TYPE);
  }
  const last = batches.at(-1);
  const aborted =
    reader.committed && last ? log.transactions.abortedBetween(fetchOffset, last.lastOffset + 1) : [];
  return {
    partitionIndex: partition,
    errorCode: ErrorCode.NONE,
    highWatermark: log.highWatermark,
    lastStableOffset: log.lastStableOffset,
    logStartOffset: log.startOffset,
    divergingEpoch: source.diverging,
    abortedTransactions: reader.committed ? aborted : null,
    records: join(batches),
  };
}

type PartitionData = ReturnType<typeof read>;

/** A session's reply leaves out the partitions of which there is nothing new to say. */
function isNews(wanted: Wanted, data: PartitionData): boolean {
  return (
    data.errorCode !== ErrorCode.NONE ||
    data.records.length > 0 ||
    data.highWatermark !== wanted.highWatermark ||
    data.logStartOffset !== wanted.logStartOffset ||
    data.divergingEpoch !== undefined
  );
}

/** Whether the partition will have nothing to say until its replica changes. */
function isDrained({ position, watch }: Wanted, data: PartitionData, reader: Reader): boolean {
  if (!watch || data.errorCode !== ErrorCode.NONE || data.divergingEpoch) return false;
  return position.fetchOffset >= visibleEnd(watch.replica.log, reader);
}

function respond(request: FetchRequest, session: FetchSession, reader: Reader, context: Context) {
  const hints = new LeaderHints(context.node.cluster, context.version >= FIRST_WITH_HINTS);
  const room = { left: Math.min(request.maxBytes, MAX_BYTES), untouched: true };
  const responses: { topic: string; topicId: string; partitions: PartitionData[] }[] = [];
  for (const wanted of [...session.active]) {
    const data = read(wanted, reader, room, context);
    if (isDrained(wanted, data, reader)) session.active.delete(wanted);
    if (!isNews(wanted, data)) continue;
    wanted.highWatermark = data.highWatermark;
    wanted.logStartOffset = data.logStartOffset;
    if (data.records.length > 0) {
      room.left -= data.records.length;
      room.untouched = false;
      // To the back of the queue, or `maxBytes` would starve the partitions behind it.
      if (session.active.delete(wanted)) session.active.add(wanted);
    }
    const partition = { ...data, currentLeader: hints.for(wanted, data.partitionIndex, data.errorCode) };
    const previous = responses.at(-1);
    if (previous?.topic === wanted.name && previous.topicId === wanted.topicId)
      previous.partitions.push(partition);
    else responses.push({ topic: wanted.name, topicId: wanted.topicId, partitions: [partition] });
  }
  return { sessionId: session.id, responses, nodeEndpoints: hints.endpoints };
}

export const fetch = route(Fetch, {
  async handle(request, context) {
    const session = context.node.sessions.resolve(request, context.version);
    if (session instanceof Refusal) return { errorCode: session.errorCode };
    const follower = Math.max(request.replicaId, request.replicaState.replicaId);
    const reader = { follower, committed: follower < 0 && request.isolationLevel === READ_COMMITTED };
    await awaitRecords(request, session, reader, context);
    if (session.id === 0) session.end();
    return context.signal.aborted ? {} : respond(request, session, reader, context);
  },

  // Clients look for a session's errors at the top, and for all others at the partitions.
  refuse(request, errorCode, { node }) {
    const topics = groupBy(node.sessions.abandon(request), ({ name, topicId }) => name || topicId);
    if (SESSION_ERRORS.includes(errorCode)) return { errorCode };
    const responses = [...topics.values()].map((all) => ({
      topic: all[0]?.name,
      topicId: all[0]?.topicId,
      partitions: all.map(({ position }) => failed(position.partition, errorCode)),
    }));
    return { responses };
  },
});
