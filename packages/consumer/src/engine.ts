import { KafkaError, type Member, type OffsetStore } from '@x/protocol';
import { abortable, abortError, deferred, ignore, onAbort } from '@x/shared';
import {
  alreadyReading,
  type Closer,
  Conditions,
  closedError,
  Failures,
  misuse,
  type ReadAccess,
  UserCode,
} from '@x/shared/consuming';
import { ConsumerMetadata } from './assignment/consumer-metadata.ts';
import { Readiness } from './assignment/readiness.ts';
import { Rebalancer } from './assignment/rebalancer.ts';
import { StopAtEnd } from './assignment/stop-at-end.ts';
import { SubscriptionResolver } from './assignment/subscription-resolver.ts';
import type { ConsumerContext } from './context.ts';
import { DelayedPartitions } from './delivery/delayed-partitions.ts';
import { DeliveryGate } from './delivery/delivery-gate.ts';
import { FetchCollector } from './delivery/fetch-collector.ts';
import { HeldRecords } from './delivery/held-records.ts';
import { Poller } from './delivery/poller.ts';
import { RecordDecoder } from './delivery/record-decoder.ts';
import { Wakeup } from './delivery/wakeup.ts';
import { Watchdog } from './delivery/watchdog.ts';
import { lastCommitFailed } from './errors.ts';
import { Fetcher } from './fetching/fetcher.ts';
import { Retrier } from './fetching/retrier.ts';
import type { AnyRunner } from './handling/runner.ts';
import { AutoCommitter } from './offsets/auto-committer.ts';
import { Committer } from './offsets/committer.ts';
import { Transactions } from './offsets/transactions.ts';
import type { SeekTarget, Settings } from './options.ts';
import { OffsetFetcher } from './positions/offset-fetcher.ts';
import type { PartitionState } from './positions/partition-state.ts';
import { SubscriptionState } from './positions/subscription-state.ts';
import { Health } from './status.ts';

/** Brokers evict an unused fetch session by themselves, so closing one is not worth a long wait. */
const CLOSE_SESSIONS_MS = 1_000;

/** Joins the parts of a consumer, and owns its life: starting, failing and closing. */
export class Engine implements ConsumerContext {
  readonly settings: Settings;
  readonly subscriptions: SubscriptionState;
  readonly conditions = new Conditions();
  readonly watchdog: Watchdog;
  readonly userCode: UserCode;
  readonly wakeup: Wakeup;
  readonly gate: DeliveryGate;
  readonly decoder: RecordDecoder;
  readonly delays: DelayedPartitions;
  readonly failures: Failures;
  readonly collector: FetchCollector;
  readonly retrier: Retrier;
  readonly offsetFetcher: OffsetFetcher;
  readonly committer: Committer;
  readonly transactions: Transactions;
  readonly metadata: ConsumerMetadata;
  readonly rebalancer: Rebalancer;
  readonly resolver: SubscriptionResolver;
  readonly held: HeldRecords;
  readonly poller: Poller;
  readonly stopAtEnd: StopAtEnd;
  readonly health: Health;
  readonly readiness: Readiness;
  runner: AnyRunner | undefined;
  failure: Error | undefined;
  isClosing = false;

  readonly #fetcher: Fetcher;
  readonly #autoCommitter: AutoCommitter;
  /** Ends the work in the background. */
  readonly #stopped = new AbortController();
  /** Makes a close stop waiting. */
  readonly #cutShort = new AbortController();
  #stopping: Promise<void> | undefined;
  #closing: Promise<void> | undefined;
  #isClosed = false;

  constructor(settings: Settings) {
    const { clock } = settings.cluster;
    this.settings = settings;
    this.subscriptions = new SubscriptionState(settings.prefetchBytes, settings.stopAt === 'end');
    const oldestStamp = () => (this.runner ?? this.poller).oldestStamp();
    this.watchdog = new Watchdog(clock, settings.maxProcessingMs, oldestStamp, (is) => this.#onStuck(is));
    this.userCode = new UserCode(this.watchdog);
    this.wakeup = new Wakeup(clock);
    this.gate = new DeliveryGate(this.wakeup);
    this.decoder = new RecordDecoder(settings);
    this.delays = new DelayedPartitions(settings, this.subscriptions);
    this.failures = new Failures(settings);
    this.collector = new FetchCollector(this, () => this.#fetcher.schedule());
    this.retrier = new Retrier(this);
    this.#fetcher = new Fetcher(this, this.retrier, () => this.collector.ready.isStarving);
    this.offsetFetcher = new OffsetFetcher(this, this.retrier);
    this.committer = new Committer(settings, () => this.requireStore());
    this.#autoCommitter = new AutoCommitter(this);
    this.transactions = new Transactions(this, () => this.markDone());
    this.metadata = new ConsumerMetadata(this);
    this.rebalancer = new Rebalancer(this);
    this.resolver = new SubscriptionResolver(this, this.metadata, this.rebalancer);
    this.held = new HeldRecords(this);
    this.poller = new Poller(this, this.held);
    this.stopAtEnd = new StopAtEnd(this);
    this.health = new Health(this);
    this.readiness = new Readiness(this, this.health);
    this.wakeup.onTurn = () => this.readiness.review();
    this.watchdog.onTick = () => {
      this.health.note();
      // A member can become stable without telling its listener, and so without a wakeup.
      this.readiness.review();
    };
  }

  get signal(): AbortSignal {
    return this.#stopped.signal;
  }

  get readAccess(): ReadAccess {
    return this.resolver.readAccess;
  }

  get member(): Member | undefined {
    return this.resolver.member;
  }

  readingBegins(): void {
    this.health.readingError = undefined;
    this.stopAtEnd.reopen();
  }

  readingFailed(error: Error): void {
    this.health.readingError = error;
  }

  readonly store = (): OffsetStore | undefined => this.settings.offsets ?? this.member ?? this.settings.group;

  readonly raise = (error: Error): void => {
    if (error instanceof KafkaError && error.code === 'CLOSED') this.fail(error);
    else this.gate.raise(error);
  };

  requireStore(): OffsetStore {
    const store = this.store();
    if (!store) throw misuse('This consumer has nowhere to commit. Give it the option "group" or "offsets".');
    return store;
  }

  drain(partitions: readonly PartitionState[]): Promise<void> {
    return (this.runner ?? this.held).drain(partitions);
  }

  partitionsLeft(partitions: readonly PartitionState[], change: 'revoked' | 'lost'): void {
    this.held.partitionsLeft(partitions, change);
    this.runner?.windDown(partitions);
  }

  markDone(): void {
    if (this.runner) return;
    this.held.markDone();
    this.poller.noteActivity();
  }

  seek(partition: PartitionState, target: SeekTarget): void {
    const { holder } = this.held;
    // Under `run` or a stream, the application cannot know which record was delivered last.
    const runsAhead = this.runner !== undefined || (holder?.via === 'stream' && !holder.hasLeft);
    this.held.seek(partition, target, runsAhead);
  }

  rewind(only: readonly PartitionState[] | undefined, delayMs: number): void {
    const partitions = only ?? this.subscriptions.all();
    if (this.runner) for (const partition of partitions) partition.rewind();
    else this.held.rewind(only);
    for (const each of partitions)
      if (delayMs > 0 && each.isReading) this.delays.delay(each, delayMs, 'rewind');
  }

  /** Called after `subscribe` or `assign`. */
  startOver(): void {
    this.health.restart();
    this.stopAtEnd.reopen();
    this.watchdog.start();
    this.#autoCommitter.start();
  }

  commitDone(): Promise<void> {
    return this.#autoCommitter.commitDone();
  }

  async run(runner: AnyRunner): Promise<void> {
    if (this.runner || this.poller.isWaiting) throw alreadyReading();
    this.held.takeOver(undefined);
    this.readingBegins();
    this.runner = runner;
    try {
      await this.runner.run();
    } catch (error) {
      this.readingFailed(error as Error);
      throw error;
    } finally {
      this.runner = undefined;
      this.poller.noteActivity();
    }
    // A handler's own call of `close` returns at once, so `run` waits for the close in its place.
    await this.#closing;
    if (this.failure) throw this.failure;
  }

  fail(error: Error): void {
    this.failure ??= error;
    if (error instanceof KafkaError && error.code === 'CLOSED') this.#warnOfUncommitted(error);
    this.rebalancer.lost(this.subscriptions.all());
    this.committer.abort(error);
    void this.#stop();
    this.conditions.check();
  }

  close(closer: Closer, signal?: AbortSignal): Promise<void> {
    if (this.#isClosed) return Promise.resolve();
    if (closer === 'end of block' || !this.held.closer) this.held.closer = closer;
    this.conditions.check();
    const cutShort = (reason: AbortSignal) => {
      if (!this.signal.aborted) this.fail(abortError(reason));
      this.#cutShort.abort();
    };
    if (signal?.aborted) cutShort(signal);
    const listener = signal && onAbort(signal, () => cutShort(signal));
    this.#closing ??= this.#close();
    void this.#closing.catch(ignore).then(() => listener?.remove());
    // A close waits for running handlers and hooks, so one of them that awaited it would deadlock.
    return this.userCode.caller ? Promise.resolve() : this.#closing;
  }

  async #close(): Promise<void> {
    this.isClosing = true;
    this.resolver.close();
    this.gate.close();
    this.wakeup.wake();
    const revoked = this.rebalancer.revoke(this.subscriptions.all());
    this.conditions.check();
    const failed = await abortable(revoked, this.#cutShort.signal).catch(() => undefined);
    await this.committer.idle();
    await this.#stop();
    this.userCode.release();
    this.#isClosed = true;
    if (failed?.hookError) {
      // Log it too, since a close that was called from a handler or hook has no caller to reject.
      this.settings.cluster.logger.warn(failed.hookError.message);
      throw failed.hookError;
    }
    if (failed?.commitError) throw lastCommitFailed(failed.commitError);
  }

  #stop(): Promise<void> {
    if (this.#stopping) return this.#stopping;
    const { promise, resolve } = deferred();
    this.#stopping = promise;
    this.#stopped.abort(closedError());
    this.gate.close();
    this.wakeup.wake();
    this.resolver.close();
    this.stopAtEnd.close();
    this.retrier.close();
    this.watchdog.stop();
    this.#autoCommitter.stop();
    const signal = this.#cutShort.signal;
    const timeout = new AbortController();
    const timer = this.settings.cluster.clock.setTimer(CLOSE_SESSIONS_MS, () => timeout.abort());
    const sessionsClosed = this.#fetcher
      .close(AbortSignal.any([signal, timeout.signal]))
      .then(() => timer.cancel());
    resolve(Promise.all([sessionsClosed, this.member?.leave({ signal })]).then(ignore));
    return promise;
  }

  /** Warns that the cluster was closed before the consumer. With no reader waiting, nothing else would report it. */
  #warnOfUncommitted(cause: Error): void {
    const { autoCommit, cluster } = this.settings;
    const isCommitted = ({ progress }: PartitionState) => progress.done === progress.committed;
    if (!autoCommit || !this.store() || this.subscriptions.all().every(isCommitted)) return;
    cluster.logger.warn(`The consumer cannot commit, so records may be read again. ${cause.message}`);
  }

  /** The member leaves its group while the application is stuck, or has reached `stopAt` and was assigned more. */
  updateMembership(): void {
    if (this.watchdog.isStuck || this.stopAtEnd.hasLeftGroup) this.member?.suspend();
    else this.member?.resume();
  }

  #onStuck(isStuck: boolean): void {
    const { cluster, group, maxProcessingMs } = this.settings;
    if (isStuck && this.member && !this.stopAtEnd.hasLeftGroup) {
      cluster.logger.warn(
        `The consumer leaves group "${group?.id}" until it reads again: a handler, a hook or the time between ` +
          `polls has passed maxProcessingMs (${maxProcessingMs} ms). Raise that, or do less at a time.`,
      );
    }
    this.updateMembership();
  }
}
