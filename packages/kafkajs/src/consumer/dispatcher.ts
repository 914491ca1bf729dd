import type { Consumer, Position } from '@x/consumer';
import { type ConsumerRecord, type GroupIdentity, KafkaError, type TopicPartition } from '@x/protocol';
import { setImmediate, systemClock } from '@x/shared';
import { toInteger } from '../client/checks.ts';
import type { Connection } from '../client/connection.ts';
import type { Emitter } from '../client/events.ts';
import { type Deferred, deferred, ignore, keyOf } from '../client/helpers.ts';
import type { Retry } from '../client/retry.ts';
import { translate } from '../client/translate.ts';
import { KafkaJSNonRetriableError } from '../errors.ts';
import type { Logger } from '../types/common.ts';
import type { ConsumerRunConfig } from '../types/consumer.ts';
import { Delivery, type HandlerHost } from './handlers.ts';
import { Lane, NONE } from './lane.ts';
import { Commits } from './offsets.ts';
import { Pauses } from './pauses.ts';

/** Few enough that records die young, and enough that what each batch costs is spread thin. */
const RECORDS_PER_ROUND = 10_000;
/** How often idle partitions are checked for transaction markers to commit past, in ms. */
const SWEEP_MS = 1_000;
/** KafkaJS takes these for bugs, which no retry mends. */
const BUGS = ['TypeError', 'RangeError', 'ReferenceError', 'SyntaxError'];
/** Not retriable, yet no reason to crash. */
const REBALANCING = ['REBALANCE_IN_PROGRESS', 'ILLEGAL_GENERATION', 'UNKNOWN_MEMBER_ID'];

export interface DispatcherHost {
  readonly native: Consumer;
  readonly maxBatchBytes: number;
  identity(): GroupIdentity;
  startsAtEnd(topic: string): boolean;
  crash(error: unknown): void;
}

/**
 * Polls while a handler could take more, sorts the records into lanes, and hands each lane's out as batches: one
 * at a time for a partition, and `partitionsConsumedConcurrently` in all.
 */
export class Dispatcher implements HandlerHost {
  readonly config: ConsumerRunConfig;
  readonly emitter: Emitter;
  readonly logger: Logger;
  readonly retry: Retry;
  readonly commits: Commits;
  readonly lanes = new Map<string, Lane>();
  isRunning = true;

  readonly #host: DispatcherHost;
  readonly #concurrency: number;
  readonly #pauses = new Pauses();
  /** In the order in which they get a handler. */
  readonly #ready = new Set<Lane>();
  /** Seeks of partitions that are not assigned yet. */
  readonly #earlySeeks = new Map<string, Position>();
  readonly #seeking = new Set<Lane>();
  /** The batches that are with handlers, those of lost partitions too. */
  readonly #working = new Set<Promise<void>>();
  #isHeld = true;
  #isOver = false;
  #interrupt = new AbortController();
  #vacancy: Deferred | undefined;
  #sweptAt = 0;

  constructor(host: DispatcherHost, { emitter, logger, retry }: Connection, config: ConsumerRunConfig) {
    this.#host = host;
    this.#concurrency = toInteger(
      'partitionsConsumedConcurrently',
      config.partitionsConsumedConcurrently ?? 1,
      1,
    );
    this.config = config;
    this.emitter = emitter;
    this.logger = logger.namespace('Runner');
    this.retry = retry;
    this.commits = new Commits(
      { native: host.native, lanes: this.lanes, emitter, identity: host.identity },
      config,
    );
  }

  /** Polls until `stop`. Rejects when the consumer fails. */
  async pump(): Promise<void> {
    while (!this.#isOver) {
      if (this.#working.size >= this.#concurrency || (this.#isHeld && this.#ready.size > 0)) {
        this.#vacancy = deferred();
        await this.#vacancy.promise;
        continue;
      }
      this.#applySeeks();
      await this.#fill();
      if (systemClock.now() >= this.#sweptAt + SWEEP_MS) this.#sweep();
    }
  }

  /** Waits for all handlers, commits, and ends the polling. */
  async stop(): Promise<void> {
    this.isRunning = false;
    await this.release([...this.lanes.values()]);
    await Promise.all(this.#working);
    this.#isOver = true;
    this.#wake();
  }

  /** Takes partitions on. No handler is called until `open`. */
  add(partitions: readonly TopicPartition[]): void {
    this.#isHeld = true;
    for (const partition of partitions) {
      const lane = new Lane(partition);
      if (!this.isRunning) lane.phase = 'closing';
      lane.paused = this.#pauses.has(lane);
      this.lanes.set(keyOf(lane), lane);
      this.#throttle(lane);
      const position = this.#earlySeeks.get(keyOf(lane));
      this.#earlySeeks.delete(keyOf(lane));
      if (position !== undefined) this.seekLane(lane, position);
    }
  }

  open(): void {
    this.#isHeld = false;
    this.#dispatch();
    this.#vacancy?.resolve();
  }

  /** Waits for the handlers of these partitions, and commits what they resolved. */
  async release(partitions: readonly TopicPartition[]): Promise<void> {
    const lanes = this.#find(partitions).filter(({ phase }) => phase !== 'gone');
    for (const lane of lanes) {
      lane.phase = 'closing';
      lane.cancelRest?.();
      this.#throttle(lane);
    }
    await Promise.all(lanes.map(({ work }) => work));
    if (this.commits.isAutomatic) {
      for (const lane of lanes) this.#settle(lane);
      // xkafka has logged a failure, and the next owner reads the records again.
      await this.commits.commitResolved(lanes).catch(ignore);
    }
    this.#remove(lanes);
  }

  /** Handlers that are under way run on, to no effect. */
  lose(partitions: readonly TopicPartition[]): void {
    this.#remove(this.#find(partitions));
  }

  seek(partition: TopicPartition, position: Position): void {
    const lane = this.lanes.get(keyOf(partition));
    if (lane?.phase === 'open') this.seekLane(lane, position);
    else this.#earlySeeks.set(keyOf(partition), position);
  }

  seekLane(lane: Lane, position: Position): void {
    lane.moveTo(position);
    this.#seeking.add(lane);
    this.#wake();
  }

  setPaused(topic: string, partitions: readonly number[] | undefined, paused: boolean): void {
    this.#pauses.set(topic, partitions, paused);
    const named = partitions?.map((partition) => ({ topic, partition }));
    for (const lane of named ? this.#find(named) : this.lanes.values()) {
      lane.paused = this.#pauses.has(lane);
      this.#throttle(lane);
      if (lane.isReady) this.#ready.add(lane);
    }
    // A handler must not start inside the application's call.
    if (!paused) setImmediate(() => this.#dispatch());
  }

  #find(partitions: readonly TopicPartition[]): Lane[] {
    return partitions.flatMap((partition) => this.lanes.get(keyOf(partition)) ?? []);
  }

  #remove(lanes: readonly Lane[]): void {
    for (const lane of lanes) {
      lane.phase = 'gone';
      lane.cancelRest?.();
      lane.clear();
      if (this.lanes.get(keyOf(lane)) === lane) this.lanes.delete(keyOf(lane));
    }
  }

  #wake(): void {
    this.#interrupt.abort();
    this.#interrupt = new AbortController();
    this.#vacancy?.resolve();
  }

  /** Seeks take effect between polls, so that no poll's records can be from both before and after one. */
  #applySeeks(): void {
    if (this.#seeking.size === 0) return;
    const lanes = [...this.#seeking].filter(({ phase }) => phase === 'open');
    this.#seeking.clear();
    for (const lane of lanes) {
      this.#host.native.seek({ topic: lane.topic, partition: lane.partition, offset: lane.seek as Position });
      lane.seek = undefined;
      this.#throttle(lane);
    }
    if (this.commits.isAutomatic) this.commits.commitResolved(lanes).catch(ignore);
  }

  /** A poll may end in the middle of a fetch, to give the event loop a turn. A batch should not, so it polls on. */
  async #fill(): Promise<void> {
    const { native, maxBatchBytes } = this.#host;
    const { signal } = this.#interrupt;
    const touched = new Set<Lane>();
    try {
      for (let room = RECORDS_PER_ROUND, timeoutMs = SWEEP_MS; room > 0; timeoutMs = 0) {
        const records = await native.poll({ maxRecords: room, timeoutMs, signal });
        const last = this.#receive(records, touched);
        if (
          !last ||
          last.waitingBytes >= maxBatchBytes ||
          last.end >= (native.position(last)?.highWatermark ?? NONE)
        )
          break;
        room -= records.length;
      }
    } catch (error) {
      if (!(signal.aborted && error instanceof KafkaError && error.code === 'ABORTED')) throw error;
    }
    for (const lane of touched) if (lane.isReady) this.#ready.add(lane);
    this.#dispatch();
    for (const lane of touched) if (lane.phase === 'open') this.#throttle(lane);
  }

  /** Returns the lane of the last record. */
  #receive(records: readonly ConsumerRecord[], touched: Set<Lane>): Lane | undefined {
    let lane: Lane | undefined;
    for (const record of records) {
      if (record.partition !== lane?.partition || record.topic !== lane.topic) {
        lane = this.lanes.get(keyOf(record));
        if (lane) touched.add(lane);
      }
      if (lane && lane.seek === undefined) lane.add(record);
    }
    for (const each of touched) each.noteEnd(this.#host.native.position(each)?.delivered ?? NONE);
    return lane;
  }

  /** Polls go on for the other partitions, so a lane that has a full batch waiting must be left out of them. */
  #throttle(lane: Lane): void {
    const { native, maxBatchBytes } = this.#host;
    const isFull = lane.waitingBytes >= maxBatchBytes;
    const target = [{ topic: lane.topic, partition: lane.partition }];
    if (lane.paused || isFull || lane.phase !== 'open') native.pause(target);
    else native.resume(target);
  }

  #dispatch(): void {
    for (const lane of this.#ready) {
      if (this.#isHeld || this.#working.size >= this.#concurrency) return;
      this.#ready.delete(lane);
      if (!lane.isReady) continue;
      const { promise, resolve } = deferred();
      lane.work = promise;
      this.#working.add(promise);
      void this.#handle(lane).then(() => {
        lane.work = undefined;
        this.#working.delete(promise);
        resolve();
        if (lane.isReady) this.#ready.add(lane);
        if (lane.phase === 'open') this.#throttle(lane);
        this.#dispatch();
        this.#vacancy?.resolve();
      });
    }
  }

  /** Never rejects. */
  async #handle(lane: Lane): Promise<void> {
    const { native, maxBatchBytes } = this.#host;
    const records = lane.take(maxBatchBytes);
    const delivery = new Delivery(this, lane, records, native.position(lane)?.highWatermark ?? NONE);
    const resolvedBefore = lane.resolved;
    let failure: { error: unknown } | undefined;
    const noteFailure = (error: unknown) => {
      failure ??= { error };
    };
    await delivery.run().catch(noteFailure);
    const hasLeftovers = !delivery.isStale && lane.putBack(records);
    delivery.hasEnded = true;
    if (lane.phase === 'open') await this.commits.afterBatch(failure ? 0 : records.length).catch(noteFailure);
    if (lane.resolved !== resolvedBefore) lane.failures = 0;
    if (lane.phase !== 'open') return;
    if (failure) this.#failed(lane, failure.error);
    // The event loop gets a turn, and a poll the chance to add to what the handler left.
    else if (hasLeftovers) this.#rest(lane, lane.resolved === resolvedBefore ? 1 : 0);
  }

  /** The records come again after a pause. A bug, or the end of the retries, crashes the consumer. */
  #failed(lane: Lane, thrown: unknown): void {
    const error = (translate(thrown, this.retry) ?? new Error(`The handler threw ${thrown}.`)) as Error & {
      retriable?: boolean;
      type?: string;
    };
    const isFinal = error.retriable === false && !REBALANCING.includes(error.type ?? '');
    if (isFinal || BUGS.includes(error.name)) {
      this.#host.crash(new KafkaJSNonRetriableError(error, { cause: error.cause ?? error }));
    } else if (lane.failures >= this.retry.retries) this.#host.crash(this.retry.exceeded(error));
    else this.#rest(lane, this.retry.pauseMs(lane.failures++));
  }

  #rest(lane: Lane, ms: number): void {
    const over = () => {
      lane.cancelRest = undefined;
      if (lane.isReady) this.#ready.add(lane);
      this.#dispatch();
    };
    let isCancelled = false;
    const timer = ms > 0 ? systemClock.setTimer(ms, over) : undefined;
    if (!timer) setImmediate(() => isCancelled || over());
    lane.cancelRest = () => {
      lane.cancelRest = undefined;
      isCancelled = true;
      timer?.cancel();
    };
  }

  #sweep(): void {
    this.#sweptAt = systemClock.now();
    const moved = [...this.lanes.values()].filter((lane) => lane.phase === 'open' && this.#crossGap(lane));
    if (this.commits.isAutomatic && moved.length > 0) this.commits.commitResolved(moved).catch(ignore);
  }

  /** Transaction markers and aborted records reach no handler, and would show as lag for ever. */
  #crossGap(lane: Lane): boolean {
    const done = this.#host.native.position(lane)?.done ?? NONE;
    const known = lane.resolved === NONE ? lane.committed : lane.resolved;
    const hasMoved = lane.isIdle && (known !== NONE || lane.version > 0) && done > known;
    if (hasMoved) lane.resolved = done;
    return hasMoved;
  }

  /** With no committed offset the next owner might start at the end, and skip what this member had in hand. */
  #settle(lane: Lane): void {
    this.#crossGap(lane);
    if (lane.resolved !== NONE || lane.committed !== NONE || lane.seek !== undefined) return;
    if (this.#host.startsAtEnd(lane.topic)) {
      const isRebalance = this.isRunning;
      lane.resolved =
        lane.start === NONE && isRebalance ? (this.#host.native.position(lane)?.done ?? NONE) : lane.start;
    }
  }
}
