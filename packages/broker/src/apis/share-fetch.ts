import { ErrorCode, ShareFetch, type ShareFetchRequest } from '@x/protocol/messages';
import { Refusal } from '../refusal.ts';
import { hold, listen, type Watch } from '../replication/purgatory.ts';
import type { Acquisition } from '../share/acquisition.ts';
import {
  partitionKey,
  SessionEpoch,
  type ShareSession,
  type TopicIdPartition,
} from '../share/share-sessions.ts';
import { type Context, route } from './route.ts';
import { acknowledge, partitionsIn, sessionKeyOf, shareLeader, shareReply } from './share-acknowledge.ts';

const RECORD_LIMIT_MODE = 1;
/** Kafka's `fetch.max.bytes`. */
const MAX_BYTES = 55 * 2 ** 20;

interface Answer extends TopicIdPartition {
  readonly errorCode: number;
  readonly errorMessage?: string | null;
  readonly records?: Buffer;
  readonly acquiredRecords?: Acquisition['ranges'];
  readonly acknowledgeErrorCode?: number;
  readonly acknowledgeErrorMessage?: string | null;
}

function resolveSession(request: ShareFetchRequest, { node, signal }: Context): ShareSession | Refusal {
  const { shareSessionEpoch: epoch, isRenewAck, maxBytes, minBytes, maxRecords, maxWaitMs } = request;
  const key = sessionKeyOf(request);
  if (key instanceof Refusal) return key;
  if (isRenewAck && (maxBytes || minBytes || maxRecords || maxWaitMs)) {
    return new Refusal(ErrorCode.INVALID_REQUEST, 'A ShareFetch that renews locks must ask for no records.');
  }
  if (epoch !== SessionEpoch.open) return node.shareSessions.continue(key, epoch);
  if (partitionsIn(request).some(({ acknowledgementBatches }) => acknowledgementBatches.length > 0)) {
    return new Refusal(ErrorCode.INVALID_REQUEST, 'The request that opens a session cannot acknowledge.');
  }
  return node.shareSessions.open(key, signal);
}

/** One try at every partition. It gives those with records or an error, and what to watch before the next try. */
function acquire(request: ShareFetchRequest, session: ShareSession, { node }: Context) {
  const answers: Answer[] = [];
  const watches: Watch[] = [];
  const exact = request.shareAcquireMode === RECORD_LIMIT_MODE;
  let { maxRecords } = request;
  let maxBytes = Math.min(request.maxBytes, MAX_BYTES);
  for (const [key, partition] of [...session.partitions]) {
    const replica = shareLeader(node, partition);
    if (replica instanceof Refusal) {
      answers.push({ ...partition, ...replica });
      continue;
    }
    const progress = node.cluster.shares.open(session.groupId, replica);
    const limits = { maxRecords, exact, maxBytes, atLeastOne: maxRecords === request.maxRecords };
    const { count, bytes, batches, ranges } = progress.acquire(session.memberId, replica.log, limits);
    for (const { watchers } of [replica, progress]) watches.push((finish) => listen(watchers, finish));
    if (count === 0) continue;
    maxRecords -= count;
    maxBytes -= bytes;
    const records = Buffer.concat(batches.map((batch) => batch.bytes));
    answers.push({ ...partition, errorCode: ErrorCode.NONE, records, acquiredRecords: ranges });
    // To the back of the queue, or `maxRecords` would starve the partitions behind it.
    session.partitions.delete(key);
    session.partitions.set(key, partition);
  }
  return { answers, watches };
}

/** The long poll: waits until something has been acquired, or there is an error to report. */
async function awaitRecords(
  request: ShareFetchRequest,
  session: ShareSession,
  context: Context,
): Promise<Answer[]> {
  const { node, signal } = context;
  const { clock } = node.cluster;
  const deadline = clock.now() + request.maxWaitMs;
  while (!signal.aborted && node.shareSessions.isOpen(session)) {
    const { answers, watches } = acquire(request, session, context);
    const timeoutMs = deadline - clock.now();
    if (answers.length > 0 || watches.length === 0 || timeoutMs <= 0) return answers;
    await hold(watches, { clock, timeoutMs, signal });
  }
  return [];
}

export const shareFetch = route(ShareFetch, {
  async handle(request, context) {
    const { node } = context;
    const session = resolveSession(request, context);
    if (session instanceof Refusal) return session;

    const answers = new Map<string, Answer>();
    for (const asked of partitionsIn(request)) {
      const partition = { topicId: asked.topicId, partitionIndex: asked.partitionIndex };
      const key = partitionKey(partition);
      const isNew = !session.partitions.has(key);
      if (isNew) session.partitions.set(key, partition);
      const outcome =
        asked.acknowledgementBatches.length > 0 ? acknowledge(request, session, asked, context) : undefined;
      if (!isNew && !outcome) continue;
      answers.set(key, {
        ...partition,
        errorCode: ErrorCode.NONE,
        acknowledgeErrorCode: outcome?.errorCode ?? ErrorCode.NONE,
        acknowledgeErrorMessage: outcome?.errorMessage ?? null,
      });
    }
    if (request.shareSessionEpoch === SessionEpoch.close) node.shareSessions.end(session);
    for (const { topicId, partitions } of request.forgottenTopicsData) {
      for (const partitionIndex of partitions)
        session.partitions.delete(partitionKey({ topicId, partitionIndex }));
    }
    const fetched = request.maxRecords > 0 ? await awaitRecords(request, session, context) : [];
    for (const answer of fetched)
      answers.set(partitionKey(answer), { ...answers.get(partitionKey(answer)), ...answer });
    return shareReply(node, session, [...answers.values()]);
  },
  refuse: (_, errorCode) => ({ errorCode }),
});
