import { type Batch, type BatchHandler, Consumer, type HandlerContext, type Position } from '@x/consumer';
import type { Clock, TopicPartition } from '@x/protocol';
import { abortable } from '@x/shared';
import { toSetting } from '../client/checks.ts';
import type { Connection } from '../client/connection.ts';
import { ignore, keyOf } from '../client/helpers.ts';
import { notRetried, translate } from '../client/translate.ts';
import { KafkaJSGroupCoordinatorNotFound, KafkaJSProtocolError } from '../errors.ts';
import type { Logger } from '../types/common.ts';
import { Delivery } from './handlers.ts';
import { reportIdleEvents } from './idle-events.ts';
import { Joins } from './joins.ts';
import { Commits } from './offsets.ts';
import { OwnedPartition } from './owned-partition.ts';
import type { RunContext, RunPlan } from './run-context.ts';

/** Few enough that records die young, and enough that what each batch costs is spread thin. */
const MOST_RECORDS = 10_000;
const MATCHES_NOTHING = /(?!)/;
/** KafkaJS takes these for bugs, which no retry mends. */
const BUGS = ['TypeError', 'RangeError', 'ReferenceError', 'SyntaxError'];
/** Not retriable, yet no reason to crash. */
const REBALANCING = ['REBALANCE_IN_PROGRESS', 'ILLEGAL_GENERATION', 'UNKNOWN_MEMBER_ID'];

/** One stay in the group, from `run` or a restart to `stop` or a crash. It is one call of xkafka's `runBatches`. */
export class ConsumerRun implements RunContext {
  readonly connection: Connection;
  readonly plan: RunPlan;
  readonly clock: Clock;
  readonly logger: Logger;
  readonly native: Consumer;
  readonly joins: Joins;
  readonly commits: Commits;
  readonly owned = new Map<string, OwnedPartition>();
  /** Seeks that wait for their partition to be assigned. */
  readonly #earlySeeks = new Map<string, Position>();
  readonly #stop = new AbortController();
  #ended: Promise<void> | undefined;
  #crash: { error: unknown } | undefined;

  constructor(connection: Connection, plan: RunPlan) {
    const byTopic = <Value>(ifFromBeginning: Value, otherwise: Value) =>
      Object.fromEntries([...plan.topics].map(([topic, is]) => [topic, is ? ifFromBeginning : otherwise]));
    this.connection = connection;
    this.plan = plan;
    this.clock = connection.cluster.clock;
    this.logger = connection.logger.namespace('Runner');
    this.joins = new Joins(this);
    this.commits = new Commits(this, this.joins);
    this.native = new Consumer({
      ...plan.settings.consumer,
      cluster: connection.cluster,
      group: this.joins.group,
      autoCommit: false,
      startFrom: byTopic<'earliest' | 'latest'>('earliest', 'latest'),
      // KafkaJS's programs take an offset of -1 for a partition that they have not read.
      storeStarts: false,
      onOutOfRange: byTopic<'earliest' | 'nearest'>('earliest', 'nearest'),
      onAssign: (partitions) => this.#assigned(partitions),
      onRevoke: (partitions, { lost }) => this.#revoked(partitions, lost),
    });
  }

  get isRunning(): boolean {
    return !this.#stop.signal.aborted;
  }

  /** Settles when the consumer has left its group again, and rejects if it crashed. */
  async run(): Promise<void> {
    await this.connection.connect().catch((error) => this.#fail(error));
    this.#ended ??= this.#read();
    await this.#ended;
    if (this.#crash) throw this.#crash.error;
  }

  /** Waits for the handlers, commits and leaves the group. */
  stop(): Promise<void> {
    this.#stop.abort();
    this.#ended ??= this.#read();
    return this.#ended;
  }

  seek(partition: TopicPartition, position: Position): void {
    const owned = this.native.position(partition) && this.owned.get(keyOf(partition));
    if (!owned || owned.stopping?.aborted) this.#earlySeeks.set(keyOf(partition), position);
    if (!owned) return;
    owned.seek(position);
    this.commits.catchUpIn(0);
  }

  setPaused(topic: string, partitions: readonly number[] | undefined, paused: boolean): void {
    const named = partitions?.map((partition) => ({ topic, partition }));
    this.native[paused ? 'pause' : 'resume'](named ?? [topic]);
    for (const owned of named ? this.#find(named) : this.owned.values())
      if (owned.topic === topic) owned.paused = paused;
  }

  async #read(): Promise<void> {
    const { native, plan } = this;
    const { partitionFetchBytes, prefetchBytes } = plan.settings.consumer;
    const handling = new Set<Promise<void>>();
    const handler: BatchHandler = (...args) => {
      const work: Promise<void> = this.#handle(...args).finally(() => handling.delete(work));
      handling.add(work);
      return work;
    };
    if (this.isRunning) {
      const idleEvents = reportIdleEvents(this, this.joins);
      this.commits.catchUpIn();
      try {
        native.subscribe(plan.topics.size > 0 ? [...plan.topics.keys()] : [MATCHES_NOTHING]);
        await native.runBatches(handler, {
          concurrency: toSetting(plan.config.partitionsConsumedConcurrently, 1),
          maxRecords: MOST_RECORDS,
          maxBytes: Math.min(partitionFetchBytes, prefetchBytes),
          signal: this.#stop.signal,
        });
      } catch (error) {
        this.#fail(this.#asCrash(error));
      }
      // A consumer that has failed does not wait for its handlers.
      await Promise.allSettled(handling);
      idleEvents.cancel();
      this.commits.close();
    }
    // All that it could report is a commit, and those are made in `onRevoke`.
    await native.close().catch(ignore);
  }

  #fail(error: unknown): void {
    if (this.isRunning) this.#crash = { error };
    this.#stop.abort();
  }

  #find(partitions: readonly TopicPartition[]): OwnedPartition[] {
    return partitions.flatMap((partition) => this.owned.get(keyOf(partition)) ?? []);
  }

  #assigned(partitions: readonly TopicPartition[]): void {
    for (const partition of partitions) {
      const owned = new OwnedPartition(this.native, partition);
      const position = this.#earlySeeks.get(keyOf(owned));
      owned.paused = this.native.position(owned)?.paused ?? false;
      this.owned.set(keyOf(owned), owned);
      this.#earlySeeks.delete(keyOf(owned));
      if (position !== undefined) this.seek(owned, position);
    }
  }

  async #revoked(partitions: readonly TopicPartition[], lost: boolean): Promise<void> {
    const leaving = this.#find(partitions);
    for (const owned of leaving) owned.stopping = AbortSignal.abort();
    if (!lost) await this.commits.release(leaving);
    for (const owned of leaving) this.owned.delete(keyOf(owned));
    this.joins.noteRebalance();
  }

  /** It does not throw what the application's handler does. The messages that are not resolved come again instead. */
  async #handle(batch: Batch, lost: AbortSignal, { stopping }: HandlerContext): Promise<void> {
    const owned = this.owned.get(keyOf(batch)) as OwnedPartition;
    const delivery = new Delivery(this, owned, batch, lost, stopping);
    let failure: { error: unknown } | undefined;
    const noteFailure = (error: unknown) => {
      failure ??= { error };
    };
    if (this.joins.announcing) await abortable(this.joins.announcing, stopping).catch(ignore);
    if (delivery.mayGoOn) await delivery.run().catch(noteFailure);
    if (!stopping.aborted)
      await this.commits.afterBatch(failure ? 0 : batch.records.length).catch(noteFailure);
    if (delivery.hasAdvanced) owned.failures = 0;
    // A handler that resolves nothing gets the same batch again, and must not keep the CPU busy with it.
    const restMs = delivery.hasAdvanced ? 0 : 1;
    delivery.end(failure && !stopping.aborted ? this.#failed(owned, failure.error) : restMs);
  }

  /** Returns the pause before the retry, in ms. A bug, or the end of the retries, crashes the consumer. */
  #failed(owned: OwnedPartition, thrown: unknown): number {
    const { retry } = this.plan;
    const error = (translate(thrown, retry) ?? new Error(`The handler threw ${thrown}.`)) as Error & {
      retriable?: boolean;
      type?: string;
    };
    const isFinal = error.retriable === false && !REBALANCING.includes(error.type ?? '');
    if (isFinal || BUGS.includes(error.name)) this.#fail(notRetried(error));
    else if (owned.failures >= retry.retries) this.#fail(retry.exceeded(error));
    return retry.pauseMs(owned.failures++);
  }

  /** What KafkaJS would have crashed with. */
  #asCrash(thrown: unknown): unknown {
    const error = translate(thrown, this.plan.retry);
    if (!(error instanceof KafkaJSProtocolError) || error.retriable) return error;
    if (this.joins.latest) return notRetried(error);
    // A group that may not be read is refused at the first request, which looks for its coordinator.
    const isRefused = error.type === 'GROUP_AUTHORIZATION_FAILED';
    return isRefused ? new KafkaJSGroupCoordinatorNotFound(error.message) : error;
  }
}
