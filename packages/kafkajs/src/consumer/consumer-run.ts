import { Consumer } from '@x/consumer';
import { ConsumerGroup, type ReceivedAssignment } from '@x/group-coordinator';
import type {
  GroupIdentity,
  JoinOptions,
  Member,
  Membership,
  MembershipListener,
  TopicPartition,
} from '@x/protocol';
import { applicationTime, setImmediate, sleep, systemClock } from '@x/shared';
import type { Connection } from '../client/connection.ts';
import { deferred, ignore, keyOf, toAssignment } from '../client/helpers.ts';
import { LONGEST_MS } from '../client/retry.ts';
import type { Assigner } from '../types/assigners.ts';
import type { ConsumerConfig, ConsumerRunConfig } from '../types/consumer.ts';
import { toAssignor } from './assigners.ts';
import { Dispatcher } from './dispatcher.ts';
import { watchHandlers } from './liveness.ts';

const MIB = 1024 * 1024;
/** A resumed or moved partition waits for the fetch that a broker is holding, so that is kept short, in ms. */
const IDLE_FETCH_MS = 500;
/** How long a join waits to learn where its partitions start, in ms. */
const POSITIONS_MS = 2_000;
/** How long a handler may give no sign of life, unless the session or a rebalance may take longer, in ms. */
const STUCK_MS = 300_000;
const MATCHES_NOTHING = /(?!)/;

export type ConsumerSettings = ConsumerConfig &
  Required<Pick<ConsumerConfig, 'sessionTimeout' | 'rebalanceTimeout' | 'heartbeatInterval'>>;

export interface RunPlan {
  readonly settings: ConsumerSettings;
  readonly assigners: readonly Assigner[];
  /** `fromBeginning`, by topic. */
  readonly topics: ReadonlyMap<string, boolean>;
  readonly run: ConsumerRunConfig;
  onCrash(error: unknown): void;
}

/** One stay in the group, from `run` or a restart to `stop` or a crash: xkafka's consumer and group behind a dispatcher. */
export class ConsumerRun {
  readonly dispatcher: Dispatcher;
  readonly #connection: Connection;
  readonly #plan: RunPlan;
  readonly #native: Consumer;
  readonly #joined = deferred();
  #member: Member | undefined;
  #synced: { assignment: ReceivedAssignment; protocol: string } | undefined;
  /** Unset between rebalances. */
  #joiningSince: number | undefined = applicationTime();
  #stopWatching = ignore;
  #stopping: Promise<void> | undefined;

  constructor(connection: Connection, plan: RunPlan) {
    const {
      maxBytes = 10 * MIB,
      maxBytesPerPartition = MIB,
      minBytes = 1,
      maxWaitTimeInMs = 5_000,
    } = plan.settings;
    const { readUncommitted, rackId } = plan.settings;
    const startsAtEnd = (topic: string) => !plan.topics.get(topic);
    this.#connection = connection;
    this.#plan = plan;
    this.#native = new Consumer({
      cluster: connection.cluster,
      group: this.#group(),
      autoCommit: false,
      // Topics that are read from the beginning are moved there as their offsets load.
      startFrom: 'latest',
      onOutOfRange: [...plan.topics.keys()].every(startsAtEnd) ? 'latest' : 'earliest',
      isolation: readUncommitted ? 'read-uncommitted' : 'read-committed',
      rack: rackId || undefined,
      prefetchBytes: Math.max(maxBytes, 1024),
      partitionFetchBytes: Math.max(maxBytesPerPartition, 1),
      fetchMinBytes: Math.max(minBytes, 1),
      fetchMaxWaitMs: Math.max(minBytes > 1 ? maxWaitTimeInMs : Math.min(maxWaitTimeInMs, IDLE_FETCH_MS), 1),
      // A batch may take any time between two polls, as long as it shows signs of life.
      maxProcessingMs: LONGEST_MS,
    });
    const host = {
      native: this.#native,
      maxBatchBytes: Math.min(maxBytesPerPartition, maxBytes),
      identity: () => this.#identity(),
      startsAtEnd,
      crash: (error: unknown) => this.#crash(error),
    };
    this.dispatcher = new Dispatcher(host, connection, plan.run);
  }

  /** Resolves when the group has been joined, or the session has ended before that. */
  start(): Promise<void> {
    if (this.#stopping) return this.#stopping;
    const { topics, settings } = this.#plan;
    this.#native.subscribe(topics.size > 0 ? [...topics.keys()] : [MATCHES_NOTHING]);
    this.dispatcher.pump().catch((error) => this.#crash(error));
    const limitMs = Math.max(STUCK_MS, settings.sessionTimeout, settings.rebalanceTimeout);
    this.#stopWatching = watchHandlers(this.dispatcher.lanes, limitMs, (isStuck) =>
      this.#onStuck(isStuck, limitMs),
    );
    return this.#joined.promise;
  }

  stop(): Promise<void> {
    this.#stopping ??= this.#stop();
    return this.#stopping;
  }

  async #stop(): Promise<void> {
    await this.dispatcher.stop();
    this.#stopWatching();
    // All that it could report is a commit, and those were made above.
    await this.#native[Symbol.asyncDispose]().catch(ignore);
    this.#joined.resolve();
  }

  #crash(error: unknown): void {
    if (this.dispatcher.isRunning) this.#plan.onCrash(error);
  }

  #identity(): GroupIdentity {
    return (
      this.#member?.identity() ?? {
        groupId: this.#plan.settings.groupId,
        memberId: '',
        generation: -1,
        instanceId: null,
      }
    );
  }

  /** A `ConsumerGroup` whose members the dispatcher hears first. */
  #group(): Membership {
    const { settings, assigners, topics } = this.#plan;
    const host = {
      topics: [...topics.keys()],
      logger: this.#connection.logger,
      joining: () => this.#noteRebalance(),
      synced: (assignment: ReceivedAssignment, protocol: string) => {
        this.#synced = { assignment, protocol };
      },
    };
    const group = new ConsumerGroup({
      id: settings.groupId,
      assignors: assigners.map((assigner) => toAssignor(assigner, host)),
      sessionTimeoutMs: settings.sessionTimeout,
      heartbeatIntervalMs: Math.max(Math.floor(settings.heartbeatInterval), 1),
    });
    return {
      id: group.id,
      load: group.load.bind(group),
      store: group.store.bind(group),
      join: (options) => this.#join(group, options),
    };
  }

  #join(group: ConsumerGroup, options: JoinOptions): Member {
    const { dispatcher } = this;
    const { listener: native } = options;
    const listener: MembershipListener = {
      assigned: async (partitions) => {
        dispatcher.add(partitions);
        await native.assigned(partitions);
        await this.#awaitPositions(partitions);
        this.#announce();
      },
      revoked: async (partitions) => {
        this.#noteRebalance();
        await dispatcher.release(partitions);
        await native.revoked(partitions);
      },
      lost: (partitions) => {
        dispatcher.lose(partitions);
        native.lost(partitions);
      },
      failed: (error) => native.failed(error),
    };
    const member = group.join({
      ...options,
      listener,
      maxProcessingMs: this.#plan.settings.rebalanceTimeout,
    });
    const load = member.load.bind(member);
    const store = member.store.bind(member);
    this.#member = member;
    // KafkaJS stores no starts, and its programs take an offset of -1 for a partition that they have not read.
    return Object.assign(member, {
      store: async (offsets, context) => (context.areStarts ? undefined : store(offsets, context)),
      load: async (partitions, context) => {
        if (context.areStarts) return [];
        const offsets = await load(partitions, context);
        dispatcher.commits.noteCommitted(offsets);
        this.#rewindUnread(partitions);
        return offsets;
      },
    } satisfies Partial<Member>);
  }

  #rewindUnread(partitions: readonly TopicPartition[]): void {
    for (const partition of partitions) {
      const lane = this.dispatcher.lanes.get(keyOf(partition));
      const isUnread = lane?.phase === 'open' && lane.committed < 0 && lane.version === 0;
      if (isUnread && this.#plan.topics.get(lane.topic))
        this.#native.seek({ ...partition, offset: 'earliest' });
    }
  }

  /** Programs write as soon as they hear of the join. A partition that found its end after that would skip the writes. */
  async #awaitPositions(partitions: readonly TopicPartition[]): Promise<void> {
    const giveUpAt = systemClock.now() + POSITIONS_MS;
    const isPending = (partition: TopicPartition) => {
      const position = this.#native.position(partition);
      return (
        position !== undefined && position.delivered === undefined && !this.#plan.topics.get(partition.topic)
      );
    };
    while (this.dispatcher.isRunning && partitions.some(isPending) && systemClock.now() < giveUpAt)
      await sleep(systemClock, 2);
  }

  #noteRebalance(): void {
    if (this.#joiningSince !== undefined || !this.dispatcher.isRunning) return;
    this.#joiningSince = applicationTime();
    const { groupId, memberId } = this.#identity();
    this.dispatcher.logger.warn('The group is rebalancing', { groupId, memberId });
    this.#connection.emitter.emit('REBALANCING', { groupId, memberId });
  }

  #announce(): void {
    const { dispatcher } = this;
    const { emitter, logger } = this.#connection;
    if (!this.#synced || !dispatcher.isRunning) return;
    const { groupId, memberId, generation: generationId, leaderId, partitions } = this.#synced.assignment;
    const assignedTopics = [...new Set(partitions.map(({ topic }) => topic))];
    const topicsNotSubscribed = assignedTopics.filter((topic) => !this.#plan.topics.has(topic));
    if (topicsNotSubscribed.length > 0) {
      const topics = { assignedTopics, topicsSubscribed: [...this.#plan.topics.keys()], topicsNotSubscribed };
      emitter.emit('RECEIVED_UNSUBSCRIBED_TOPICS', { groupId, generationId, memberId, ...topics });
    }
    const payload = {
      groupId,
      memberId,
      leaderId,
      isLeader: leaderId === memberId,
      memberAssignment: toAssignment(dispatcher.lanes.values()),
      groupProtocol: this.#synced.protocol,
      duration: applicationTime() - (this.#joiningSince ?? applicationTime()),
    };
    this.#joiningSince = undefined;
    emitter.emit('GROUP_JOIN', payload);
    logger.namespace('ConsumerGroup').info('Consumer has joined the group', payload);
    this.#joined.resolve();
    // A seek or pause that follows `await run()` comes before the first message.
    setImmediate(() => dispatcher.open());
  }

  #onStuck(isStuck: boolean, limitMs: number): void {
    if (!isStuck) {
      this.#member?.resume();
      return;
    }
    const message = `A handler has neither finished nor called heartbeat() for ${limitMs} ms. The consumer leaves its group until it does.`;
    this.dispatcher.logger.error(message, { groupId: this.#plan.settings.groupId });
    this.#member?.suspend();
  }
}
