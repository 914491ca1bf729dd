import { type Api, type Init, isRetriable, type KafkaError, type Lane, type Reply } from '@x/protocol';
import {
  brokerError,
  ShareAcknowledge,
  type ShareAcknowledgeResponse,
  ShareFetch,
  type ShareFetchResponse,
} from '@x/protocol/messages';
import { Alarm, ignore, setImmediate } from '@x/shared';
import type { ReadAccess } from '@x/shared/consuming';
import type { GroupConfig } from '../group-config.ts';
import type { Settings } from '../options.ts';
import type {
  AcknowledgeType,
  AcquiredRecord,
  PartitionsByKey,
  TopicIdPartition,
} from './acquired-record.ts';
import type { AcquisitionLocks, Loss } from './acquisition-locks.ts';
import { allotRecords } from './allotment.ts';
import { publishRetry, watchAcknowledgement } from './events.ts';
import { ShareFetchBuffer } from './share-fetch-buffer.ts';
import { ShareSessionHandler } from './share-session-handler.ts';
import { TransactionFilter } from './transaction-filter.ts';
import { type AcquiredRange, type CompletedFetch, pacer, readAcquired } from './wire.ts';

/** Version 1, of the preview in 4.1, can neither renew a lock nor limit what it acquires. */
const VERSIONS = {
  minVersion: 2,
  maxVersion: 2,
  requires: { feature: 'share groups (KIP-932)', kafka: '4.2' },
};
/** A failure that lasts this long is more than a leader election, and is logged. */
const LASTING_FAILURE_MS = 8_000;
const MAX_RECORDS_PER_FETCH = 100_000;
/** Fetching stops while this many releases are delayed: what failed them would probably fail new records too. */
const MAX_DELAYED_RECORDS = 1_000;

export interface ShareFetcherHost {
  readonly settings: Settings;
  readonly groupConfig: GroupConfig;
  /** The records that wait for another attempt. */
  readonly waiting: { readonly isFull: boolean };
  readonly assignment: { readonly readAccess: ReadAccess };
  /** Called when records have arrived, or their states have changed. */
  changed(): void;
  /** Called for each range of offsets that a ShareFetch has acquired, before its records are parsed. */
  onAcquired(partitionId: TopicIdPartition, range: AcquiredRange): void;
  lost(loss: Loss): void;
  dropped(records: readonly AcquiredRecord[]): void;
  fail(error: Error): void;
  /** Says whether the application has had room for a record within `maxProcessingMs`. */
  setReading(isReading: boolean): void;
}

/** Sends ShareFetch for as many records as the reader wants, and ShareAcknowledge for those that are handled. */
export class ShareFetcher {
  memberId = '';
  readonly #host: ShareFetcherHost;
  readonly #lane: Lane;
  readonly #alarm: Alarm;
  readonly #sessions = new Map<number, ShareSessionHandler>();
  readonly #buffer: ShareFetchBuffer;
  readonly #transactions: TransactionFilter;
  #routes: ReadonlyMap<number, PartitionsByKey> = new Map();
  /** When each broker's requests began to fail, or `Infinity` once that has been logged. */
  readonly #failingSince = new Map<number, number>();
  #wanted = 0;
  #hadRoomAt: number;
  /** Whether the last fetch brought a record that is on its last delivery. */
  #isAtLimit = false;
  #isScheduled = false;
  #isStopped = false;

  constructor(host: ShareFetcherHost) {
    const { cluster } = host.settings;
    this.#host = host;
    this.#lane = cluster.lane('share fetches');
    this.#alarm = new Alarm(cluster.clock, () => this.#step(), { background: true });
    this.#hadRoomAt = this.#now;
    this.#buffer = new ShareFetchBuffer(host.groupConfig.deliveryLimit, {
      releaseNow: (acquired) => this.releaseNow(acquired),
      releaseLater: (acquired) => {
        const locks = this.#locksOf(acquired);
        locks?.allow(acquired, this.#now + locks.releaseDelayMs(acquired));
      },
    });
    this.#transactions = new TransactionFilter(cluster, {
      committed: (acquired) => this.#buffer.add(acquired),
      aborted: (acquired) => this.#locksOf(acquired)?.acknowledgeAsGap(acquired),
      changed: () => this.route(this.#routes),
      fail: (error) => host.fail(error),
    });
  }

  /** Whether every session has ended. */
  get isFinished(): boolean {
    return this.#sessions.size === 0;
  }

  get hasWaiting(): boolean {
    return this.#buffer.size > 0;
  }

  /** Replaces the partitions to fetch. They are keyed by leader, and then by `partitionKey`. */
  route(routes: ReadonlyMap<number, PartitionsByKey>): void {
    const { settings, groupConfig } = this.#host;
    const random = () => settings.cluster.random();
    this.#routes = routes;
    for (const broker of routes.keys()) {
      if (!this.#sessions.has(broker))
        this.#sessions.set(broker, new ShareSessionHandler(broker, random, groupConfig.deliveryLimit));
    }
    for (const session of this.#sessions.values()) {
      const led = [...(routes.get(session.broker) ?? [])];
      session.wanted = new Map(led.filter(([key]) => !this.#transactions.isBlocked(key)));
    }
    this.#schedule();
  }

  /** Says how many records the reader could start on now. */
  want(count: number): void {
    if (this.#buffer.reader === 'closed') return;
    const wanted = count + this.#host.settings.prefetchRecords;
    if (wanted !== this.#wanted) this.#schedule();
    this.#wanted = wanted;
    this.#buffer.setReader('present');
  }

  /**
   * The reader has gone, so nothing is fetched until the next `want`. Buffered records are released only after the
   * release delay. Until then the next reader can take them, which does not raise their delivery count.
   */
  dismiss(): void {
    if (this.#buffer.reader !== 'present') return;
    this.#wanted = 0;
    this.#buffer.setReader('gone');
    this.#schedule();
  }

  /** Stops fetching for good, and releases the buffered records at once. */
  stopAcquiring(): void {
    this.#wanted = 0;
    this.#buffer.setReader('closed');
  }

  take(): AcquiredRecord | undefined {
    const acquired = this.#buffer.take();
    if (!acquired) return undefined;
    acquired.state = 'delivered';
    acquired.seen = true;
    this.allow(acquired);
    this.#hadRoomAt = this.#now;
    this.#schedule();
    return acquired;
  }

  /** Puts delivered records at the front of the buffer. Unlike a release, that keeps their delivery count. */
  requeue(records: readonly AcquiredRecord[]): void {
    this.#buffer.putBack(records);
    if (records.length > 0) this.#schedule();
  }

  /** Keeps the record locked for `maxProcessingMs` from now, and for `delayMs` before that. */
  allow(acquired: AcquiredRecord, delayMs = 0): void {
    this.#locksOf(acquired)?.allow(acquired, this.#now + delayMs + this.#host.settings.maxProcessingMs);
  }

  /** Only the first acknowledgement of a record counts. A release is sent after a delay. */
  acknowledge(acquired: AcquiredRecord, ackType: AcknowledgeType): void {
    if (ackType === 'release') this.#locksOf(acquired)?.backOff(acquired, this.#now);
    else this.#locksOf(acquired)?.acknowledge(acquired, ackType);
    this.#schedule();
  }

  releaseNow(acquired: AcquiredRecord): void {
    this.#locksOf(acquired)?.acknowledge(acquired, 'release');
    this.#schedule();
  }

  /** The record with this `recordKey`, if it is still locked. */
  find(key: string): AcquiredRecord | undefined {
    return [...this.#sessions.values()].map(({ locks }) => locks.find(key)).find(Boolean);
  }

  /** The records that are locked for this member, or whose acknowledgement the broker has yet to confirm. */
  records(): AcquiredRecord[] {
    return [...this.#sessions.values()].flatMap((session) => session.locks.records());
  }

  /** Closes the connections, which makes the brokers release whatever is still locked. */
  stop(reason: KafkaError): void {
    for (const session of this.#sessions.values()) session.failed(reason, this.#now);
    this.#reportLosses();
    this.#isStopped = true;
    this.#sessions.clear();
    this.#alarm.cancel();
    this.#lane.close();
    this.#transactions.close();
  }

  get #now(): number {
    return this.#host.settings.cluster.clock.now();
  }

  get #stuckAt(): number {
    return this.#hadRoomAt + this.#host.settings.maxProcessingMs;
  }

  #locksOf(acquired: AcquiredRecord): AcquisitionLocks | undefined {
    return this.#sessions.get(acquired.broker)?.locks;
  }

  /** Waits for `setImmediate`, so that the acknowledgements which are made until then share one request. */
  #schedule(): void {
    if (this.#isScheduled) return;
    this.#isScheduled = true;
    setImmediate(() => {
      this.#isScheduled = false;
      this.#step();
    });
  }

  #step(): void {
    if (this.#isStopped) return;
    const now = this.#now;
    for (const { locks } of this.#sessions.values()) locks.review(now);
    if (this.#wanted > this.#host.settings.prefetchRecords) this.#hadRoomAt = now;
    // Let the reader take requeued records first, so that the next ShareFetch asks only for what is still wanted.
    if (this.#buffer.mustYield) this.#schedule();
    else this.#sendFetches(now);
    this.#buffer.mustYield = false;
    for (const session of this.#sessions.values()) {
      this.#sendAcknowledgements(session);
      this.#alarm.ringBy(session.locks.reviewAt);
    }
    this.#reportLosses();
    this.#watchReader(now);
    this.#host.changed();
  }

  #sendAcknowledgements(session: ShareSessionHandler): void {
    const request = session.acknowledgeRequest();
    if (!request) return;
    const publish = watchAcknowledgement(this.#host.settings, session.sent);
    const onReply = (reply: Reply<ShareAcknowledgeResponse>) =>
      publish(session.onAcknowledged(reply, this.#now));
    this.#send(session, ShareAcknowledge, request, 0, onReply, publish);
  }

  #sendFetches(now: number): void {
    const demand = now < this.#stuckAt ? this.#demand() : 0;
    const sessions = [...this.#sessions.values()].filter(({ wanted }) => wanted.size > 0);
    const { allotments, againAt } = allotRecords(sessions, demand, this.#host.settings.fetchMaxWaitMs, now);
    this.#alarm.ringBy(againAt);
    for (const { session, maxRecords, maxWaitMs } of allotments) {
      const request = session.fetchRequest(maxRecords, maxWaitMs, now);
      this.#send(session, ShareFetch, request, maxWaitMs, (reply) => this.#onFetched(session, reply));
    }
  }

  /** How many more records to acquire. */
  #demand(): number {
    if (this.#host.waiting.isFull) return 0;
    const all = [...this.#sessions.values()].map(({ locks }) => locks);
    if (all.reduce((sum, { delayed }) => sum + delayed, 0) >= MAX_DELAYED_RECORDS) return 0;
    // A prefetched record could be dropped unseen if its lock cannot be renewed, or if it has no delivery to spare.
    const mayPrefetch = !this.#isAtLimit && all.every(({ canRenew }) => canRenew !== false);
    const wanted = this.#wanted - (mayPrefetch ? 0 : this.#host.settings.prefetchRecords);
    return Math.min(wanted - this.#buffer.size - this.#transactions.pending, MAX_RECORDS_PER_FETCH);
  }

  async #onFetched(session: ShareSessionHandler, reply: Reply<ShareFetchResponse>): Promise<void> {
    const { settings, groupConfig } = this.#host;
    const lockedAt = this.#now;
    const pace = pacer(settings.cluster.clock);
    const read = new Map<TopicIdPartition, CompletedFetch>();
    for (const { partitionId, fetched } of session.partitionsOf(reply.body)) {
      if (fetched.acquiredRecords.length === 0) continue;
      for (const range of fetched.acquiredRecords) this.#host.onAcquired(partitionId, range);
      read.set(partitionId, await readAcquired(partitionId, fetched, settings, pace));
    }
    if (this.#isStopped) return;
    const { records, transactional, errors } = session.onFetched(reply, read, lockedAt);
    if (records.length > 0)
      this.#isAtLimit = records.some(({ deliveryCount }) => groupConfig.deliveryLimit.isLast(deliveryCount));
    for (const acquired of records) {
      const mustCheck =
        groupConfig.mustFilterAborted && this.#buffer.reader !== 'closed' && transactional.has(acquired);
      if (mustCheck) this.#transactions.add(acquired);
      else this.#buffer.add(acquired);
    }
    if (errors.length === 0) this.#failingSince.delete(session.broker);
    for (const error of errors) this.#onError(session, error, true);
    // Let the reader take these now, so that the next ShareFetch asks only for what is still wanted.
    this.#host.changed();
  }

  #send<Request, Response extends { errorCode: number; errorMessage: string | null }>(
    session: ShareSessionHandler,
    api: Api<Request, Response>,
    request: Init<Request>,
    waitMs: number,
    onReply: (reply: Reply<Response>) => unknown,
    onFailure?: (error: KafkaError) => void,
  ): void {
    const groupId = this.#host.settings.group.id;
    const body = { ...request, groupId, memberId: this.memberId };
    this.#lane
      .send({ broker: session.broker }, api, body, { ...VERSIONS, waitMs })
      .then((reply) => {
        const { errorCode, errorMessage: brokerMessage } = reply.body;
        const what = `${api.name} for group "${groupId}"`;
        if (errorCode) throw brokerError(errorCode, { what, broker: reply.broker, brokerMessage });
        return this.#isStopped || onReply(reply);
      })
      .catch((error: KafkaError) => {
        onFailure?.(error);
        if (this.#isStopped) return;
        session.failed(error, this.#now);
        this.#onError(session, error, api.name === ShareFetch.name);
      })
      .then(() => this.#schedule());
  }

  #onError({ broker, wanted }: ShareSessionHandler, error: KafkaError, isRepeated: boolean): void {
    const { cluster, group } = this.#host.settings;
    const isAbsorbed =
      error.code === 'TOPIC_AUTHORIZATION_FAILED' &&
      this.#host.assignment.readAccess.absorbs(error.topic ?? '');
    // A broker answers UNKNOWN_SERVER_ERROR while it cannot load a share partition's state. Java retries it too.
    if (error.code !== 'UNKNOWN_SERVER_ERROR' && !isRetriable(error) && !isAbsorbed) {
      this.#host.fail(error);
      return;
    }
    if (isRepeated) publishRetry(this.#host.settings, wanted.values(), error);
    cluster.refreshMetadata().catch(ignore);
    const since = this.#failingSince.get(broker) ?? this.#now;
    const isLasting = this.#now - since >= LASTING_FAILURE_MS;
    this.#failingSince.set(broker, isLasting ? Number.POSITIVE_INFINITY : since);
    const problem = `A member of share group "${group.id}" cannot read, and keeps trying.`;
    if (isLasting) cluster.logger.warn(`${problem} ${error.message}`);
  }

  #reportLosses(): void {
    for (const session of [...this.#sessions.values()]) {
      for (const loss of session.locks.takeLosses()) this.#host.lost(loss);
      const drops = session.locks.takeDrops();
      if (drops.length > 0) this.#host.dropped(drops);
      if (session.finished) this.#sessions.delete(session.broker);
    }
  }

  #watchReader(now: number): void {
    const stuckAt = this.#stuckAt;
    this.#host.setReading(now < stuckAt);
    if (now < stuckAt) this.#alarm.ringBy(stuckAt);
    else this.#buffer.releaseAll();
  }
}
