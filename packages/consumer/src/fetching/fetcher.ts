import type { Lane, Reply } from '@x/protocol';
import { brokerError, ErrorCode, Fetch, type FetchResponse } from '@x/protocol/messages';
import { Alarm, ignore, queueMicrotask } from '@x/shared';
import { consumerEvents } from '@x/shared/consuming';
import type { ConsumerContext } from '../context.ts';
import { listPartitions } from '../errors.ts';
import { NONE, type PartitionState } from '../positions/partition-state.ts';
import { keepIf } from '../positions/subscription-state.ts';
import { applyFetchReply } from './fetch-reply.ts';
import { FetchSessionHandler } from './fetch-session-handler.ts';
import { FetchSizer } from './fetch-sizer.ts';
import type { Lease } from './memory-pool.ts';
import { PausedBuffers } from './paused-buffers.ts';
import type { Retrier } from './retrier.ts';
import { SessionRotation } from './session-rotation.ts';

const LAST_VERSION_WITH_TOPIC_NAMES = 12;
const SHORTEST_WAIT_MS = 2;
/** After this long with no room, the reader is slow, and the partitions that have caught up are fetched by themselves. */
const NEWS_AFTER_MS = 50;

/** The state of fetching from one broker. */
interface FetchTarget {
  readonly broker: number;
  readonly session: FetchSessionHandler;
  readonly rotation: SessionRotation;
  /** Partitions that are left out because their buffer is full. `filledAt` is when the last of them filled up. */
  readonly full: Set<PartitionState>;
  filledAt: number;
  inFlight: boolean;
}

/** Keeps one Fetch in flight to each broker that has partitions with room in their buffers. */
export class Fetcher {
  readonly #context: ConsumerContext;
  readonly #retrier: Retrier;
  readonly #isStarving: () => boolean;
  readonly #lane: Lane;
  readonly #sizer = new FetchSizer();
  readonly #targets = new Map<number, FetchTarget>();
  readonly #targetOf = new WeakMap<PartitionState, FetchTarget | undefined>();
  readonly #replicaAlarm: Alarm;
  readonly #roomAlarm: Alarm;
  readonly #paused: PausedBuffers;
  /** Since when the budget has had no room for a Fetch that is wanted. */
  #fullSince: number | undefined;
  #scheduled = false;
  #closed = false;

  /** `isStarving` says that the application wants records, and can take none of those that are buffered. */
  constructor(context: ConsumerContext, retrier: Retrier, isStarving: () => boolean) {
    const { cluster } = context.settings;
    this.#context = context;
    this.#retrier = retrier;
    this.#isStarving = isStarving;
    this.#lane = cluster.lane('fetch');
    this.#replicaAlarm = new Alarm(cluster.clock, () => this.#expireReplicas(), { background: true });
    this.#roomAlarm = new Alarm(cluster.clock, () => this.schedule(), { background: true });
    this.#paused = new PausedBuffers(context.subscriptions.budget, cluster.clock);
    context.subscriptions.observe((partition) => this.#route(partition));
  }

  /** Sends whichever fetches can go, in a microtask, so that changes to many partitions share a request. */
  schedule(): void {
    if (this.#scheduled) return;
    this.#scheduled = true;
    queueMicrotask(() => this.#sendFetches());
  }

  /** Also closes the fetch sessions. That uses other connections, since a Fetch that is waiting blocks ours. */
  async close(signal: AbortSignal): Promise<void> {
    if (this.#closed) return;
    this.#closed = true;
    this.#lane.close();
    this.#replicaAlarm.cancel();
    this.#roomAlarm.cancel();
    const open = [...this.#targets.values()].filter(({ session }) => session.id !== 0);
    const requests = open.map(({ broker, session }) => {
      const request = { sessionId: session.id, sessionEpoch: -1 };
      return this.#context.settings.cluster.send({ broker }, Fetch, request, { signal }).catch(ignore);
    });
    await Promise.all(requests);
  }

  #route(partition: PartitionState): void {
    const broker = partition.isFetchable ? (partition.replica?.broker ?? partition.leader) : NONE;
    const target = broker === NONE ? undefined : this.#targetAt(broker);
    const previous = this.#targetOf.get(partition);
    if (previous !== target) {
      previous?.rotation.drop(partition);
      previous?.full.delete(partition);
      this.#targetOf.set(partition, target);
    }
    this.#paused.note(partition);
    this.schedule();
    if (!target) return;
    const { isFull } = partition.buffer;
    if (partition.replica && !this.#closed) this.#replicaAlarm.ringBy(partition.replica.until);
    if (isFull && !target.full.has(partition)) target.filledAt = this.#context.settings.cluster.clock.now();
    keepIf(target.full, partition, isFull);
    if (isFull) target.rotation.drop(partition);
    else target.rotation.want(partition, this.#retrier.hasFailed(partition));
  }

  /** This runs on a timer, since a follower that is cut off from its leader never reports the partition. */
  #expireReplicas(): void {
    const now = this.#context.settings.cluster.clock.now();
    for (const partition of this.#context.subscriptions.all()) {
      if (partition.replica && this.#targetOf.get(partition)) partition.expireReplica(now);
    }
  }

  #targetAt(broker: number): FetchTarget {
    let target = this.#targets.get(broker);
    if (!target) {
      const session = new FetchSessionHandler();
      const rotation = new SessionRotation(session);
      target = { broker, session, rotation, full: new Set(), filledAt: 0, inFlight: false };
      this.#targets.set(broker, target);
    }
    return target;
  }

  #sendFetches(): void {
    const { budget } = this.#context.subscriptions;
    const active = [...this.#targets.values()].filter(({ rotation, full }) => rotation.size + full.size > 0);
    const idle = active.filter(({ rotation, inFlight }) => rotation.size > 0 && !inFlight);
    if (idle.length > 0 && !this.#closed) this.#roomAlarm.ringBy(this.#paused.evict());
    this.#scheduled = false;
    if (this.#closed) return;
    const maxBytes = budget.perFetch(active.length);
    // Exceed the budget for a starving reader, or partitions with slow handlers would fill it and block the others.
    // Those that have just been paused are different: they soon either go on or give their memory up.
    if (budget.hasRoomToFetch || (this.#isStarving() && !this.#paused.fillBudget)) {
      this.#fullSince = undefined;
      for (const target of idle) void this.#fetch(target, maxBytes);
    } else if (idle.length > 0) this.#fetchNews(idle, maxBytes);
  }

  /** A backlog fills the budget. Without this, a quiet partition's record would not be fetched until that is drained. */
  #fetchNews(idle: readonly FetchTarget[], maxBytes: number): void {
    const { subscriptions, settings } = this.#context;
    const now = settings.cluster.clock.now();
    const quiet = idle.filter(({ rotation }) => rotation.hasCaughtUp);
    this.#fullSince ??= now;
    const fullMs = now - this.#fullSince;
    if (quiet.length === 0 || !subscriptions.budget.hasRoomForNews) return;
    const newsAt = this.#fullSince + NEWS_AFTER_MS;
    if (now < newsAt) this.#roomAlarm.ringBy(newsAt);
    else for (const target of quiet) void this.#fetch(target, Math.ceil(maxBytes / 4), Math.ceil(fullMs / 2));
  }

  /** With `newsWaitMs`, the Fetch is only for the partitions that have caught up, and is held for at most that long. */
  async #fetch(target: FetchTarget, maxBytes: number, newsWaitMs?: number): Promise<void> {
    const { cluster, fetchMinBytes, fetchMaxWaitMs, readCommitted, rack, partitionFetchBytes } =
      this.#context.settings;
    const { session, rotation, broker } = target;
    rotation.admit(newsWaitMs !== undefined);
    const sentAt = cluster.clock.now();
    const { budget, backlogged } = this.#context.subscriptions;
    const fairBytes = this.#sizer.partitionBytes(budget, backlogged, session.leastShareBytes, sentAt);
    const share = Math.min(fairBytes, partitionFetchBytes);
    const waitMs = Math.min(fetchMaxWaitMs, newsWaitMs ?? this.#waitMs(target, sentAt));
    const request = {
      ...session.request(share, fetchMinBytes),
      maxWaitMs: waitMs,
      minBytes: fetchMinBytes,
      maxBytes,
      isolationLevel: Number(readCommitted),
      rackId: rack ?? '',
    };
    const maxVersion = session.usesTopicIds ? undefined : LAST_VERSION_WITH_TOPIC_NAMES;
    let lease: Lease | undefined;
    const replyMemory = (bytes: number) => {
      lease = budget.memory.take(bytes);
      return lease.bytes;
    };
    target.inFlight = true;
    try {
      const reply = await this.#lane.send({ broker }, Fetch, request, { waitMs, maxVersion, replyMemory });
      if (newsWaitMs === undefined) rotation.answered(reply.body, maxBytes);
      this.#onReply(target, reply, sentAt);
      if (lease) budget.memory.release(lease);
    } catch (error) {
      session.failed();
      if (!this.#closed) this.#retrier.unanswered(rotation.partitions(), error as Error);
    }
    target.inFlight = false;
    this.schedule();
  }

  /**
   * A limit for the `maxWaitMs` of the next Fetch. While the broker holds it for idle partitions, a partition that was left out
   * cannot be fetched. So the wait is short while one is outside the rotation or has a full buffer. A buffer that has
   * been full for long is draining slowly, which allows a longer wait.
   */
  #waitMs({ rotation, full, filledAt }: FetchTarget, now: number): number {
    if (rotation.hasWaiting) return SHORTEST_WAIT_MS;
    if (full.size === 0) return Number.POSITIVE_INFINITY;
    return Math.max(SHORTEST_WAIT_MS, Math.floor((now - filledAt) / 2));
  }

  #onReply({ session, rotation }: FetchTarget, reply: Reply<FetchResponse>, sentAt: number): void {
    const { body, broker } = reply;
    const { cluster, source } = this.#context.settings;
    const wasIncremental = session.isIncremental;
    session.answered(body);
    if (body.errorCode !== ErrorCode.NONE) {
      // A broker may evict a session at any time. The full request that follows needs no backoff.
      if (wasIncremental) return;
      const partitions = rotation.partitions();
      const what = `Fetching ${listPartitions(partitions)}`;
      this.#retrier.failed(partitions, brokerError(body.errorCode, { what, broker }));
      return;
    }
    const partitions = applyFetchReply(reply, session, this.#context, this.#retrier);
    if (!consumerEvents.fetch.hasSubscribers) return;
    const bufferedBytes = this.#context.subscriptions.budget.used;
    const durationMs = cluster.clock.now() - sentAt;
    consumerEvents.fetch.publish({ ...source, broker, durationMs, bufferedBytes, partitions });
  }
}
