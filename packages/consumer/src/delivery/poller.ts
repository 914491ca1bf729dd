import type { PollOptions, RecordStream } from '@x/protocol';
import { abortable, abortError, deferred, ignore, onAbort } from '@x/shared';
import {
  type AnyRecord,
  alreadyReading,
  bufferingRefused,
  consumerEvents,
  FINISHED,
  findBufferingReader,
  type Holder,
  LoopHolder,
  Poll,
  StreamHolder,
} from '@x/shared/consuming';
import type { FetchCollector } from './fetch-collector.ts';
import type { HeldRecords } from './held-records.ts';
import type { ReaderHost } from './reader-host.ts';

/** A stream's unfinished records are counted once in this many. */
const COUNT_EVERY = 4_096;

/** The ways of reading in which the application asks for records: `poll`, the iterator and the stream. */
export class Poller {
  /** A call is waiting for records. */
  isWaiting = false;
  readonly #host: ReaderHost;
  readonly #collector: FetchCollector;
  readonly #held: HeldRecords;
  #awaySince = 0;

  constructor(host: ReaderHost, held: HeldRecords) {
    this.#host = host;
    this.#collector = host.collector;
    this.#held = held;
  }

  /** The watchdog's tick when the oldest unfinished work began, or `Infinity`. */
  oldestStamp(): number {
    return this.isWaiting ? Number.POSITIVE_INFINITY : this.#awaySince;
  }

  /** The application has shown that it is not stuck. */
  noteActivity(): void {
    this.#awaySince = this.#host.watchdog.tick;
  }

  /** Resolves to no records when time is up, the consumer closes, or `stopAt` is reached. */
  async poll({ timeoutMs = 5_000, maxRecords = 500, signal }: PollOptions): Promise<AnyRecord[]> {
    this.#checkIdle();
    if (signal?.aborted) throw abortError(signal);
    const poll = new Poll<AnyRecord>(this.#held.holder);
    this.#begin(poll);
    const askedAt = this.#host.settings.cluster.clock.now();
    const take = () => this.#takeMany(poll.records, maxRecords);
    const records = take() ?? (await this.#wait(take, timeoutMs, signal));
    if (!records && signal?.aborted) throw abortError(signal);
    // Subscribers get a copy, since a loop of theirs over the result would count as the application's.
    if (records && consumerEvents.deliver.hasSubscribers) this.#publish('poll', records.concat(), askedAt);
    return records ? poll.handOver() : [];
  }

  /** This is not an async generator, because that costs more for each record than all the rest of delivery. */
  iterator(check: () => void): AsyncIterableIterator<AnyRecord> {
    const loop = new LoopHolder();
    const left = new AbortController();
    let hasBegun = false;
    /** A program may take a record itself, and then pass the iterator on. */
    let isPassedOn = false;
    const leave = () => {
      loop.hasLeft = true;
      this.#host.conditions.check();
      return FINISHED;
    };
    const waitForNext = async (): Promise<IteratorResult<AnyRecord>> => {
      try {
        check();
        const value = await this.#waitForOne(left.signal);
        return value ? { done: false, value } : leave();
      } catch (error) {
        leave();
        throw error;
      }
    };
    return {
      next: () => {
        if (loop.hasLeft) return Promise.resolve(FINISHED);
        try {
          if (isPassedOn) this.#held.isBuffered = this.#feedsBuffer();
          this.#askForMore(loop, hasBegun);
          hasBegun = true;
          isPassedOn = false;
        } catch (error) {
          return Promise.reject(error);
        }
        const value = this.#takeOne();
        return value ? Promise.resolve({ done: false, value }) : waitForNext();
      },
      return: () => {
        if (!loop.hasLeft && this.#held.holder === loop) this.#retainLastRecord();
        left.abort();
        return Promise.resolve(leave());
      },
      [Symbol.asyncIterator]() {
        isPassedOn = hasBegun;
        return this;
      },
    };
  }

  stream(check: () => void): RecordStream<AnyRecord> {
    let count = 0;
    const holder: StreamHolder<AnyRecord> = new StreamHolder({
      next: async (signal) => {
        this.#askForMore(holder, count > 0);
        if (++count % COUNT_EVERY === 0) this.#held.checkUnfinished();
        const record = this.#takeOne();
        if (record) return record;
        check();
        return this.#waitForOne(signal);
      },
      changed: () => this.#host.conditions.check(),
    });
    return holder.stream;
  }

  #checkIdle(): void {
    if (this.isWaiting || this.#host.wakeup.onWake) throw alreadyReading();
  }

  /** Must be called within the application's own call, where the stack shows who is reading. */
  #begin(holder: Holder<AnyRecord>, hasReadBefore = false): void {
    const host = this.#host;
    const held = this.#held;
    const isNextPoll = holder.via === 'poll' && held.holder?.via === 'poll';
    const isBuffered = !isNextPoll && holder.via !== 'stream' && this.#feedsBuffer();
    held.takeOver(holder, hasReadBefore);
    held.isBuffered = isBuffered;
    this.noteActivity();
    host.readingBegins();
  }

  /** Whether the caller puts records into a buffer. That is refused when commits are automatic. */
  #feedsBuffer(): boolean {
    const { autoCommit, group, offsets } = this.#host.settings;
    const reader = group || offsets ? findBufferingReader() : undefined;
    if (reader && autoCommit)
      throw bufferingRefused(reader, ' Or set "autoCommit: false", and commit() once all is written.');
    return reader !== undefined;
  }

  #askForMore(holder: Holder<AnyRecord>, hasReadBefore: boolean): void {
    this.#checkIdle();
    if (this.#held.holder === holder) this.#held.takeOver(holder);
    else this.#begin(holder, hasReadBefore);
    this.noteActivity();
  }

  /** Keeps the batch of the record at which a loop was left, so that the record can come again without a fetch. */
  #retainLastRecord(): void {
    const { partition, batch, fetch, buffer } = this.#collector.taken;
    const offset = this.#collector.lastRaw?.offset;
    if (offset === undefined || !partition.progress.deliveries.isHeld(offset)) return;
    partition.progress.stoppedAt(offset);
    if (partition.buffer === buffer) buffer.retain(batch, fetch);
  }

  #take(): AnyRecord | undefined {
    const record = this.#collector.take();
    if (record) this.#held.add(this.#collector.taken.partition);
    return record;
  }

  #takeOne(): AnyRecord | undefined {
    const record = this.#take();
    if (record && consumerEvents.deliver.hasSubscribers) this.#publish('iterator', [record]);
    return record;
  }

  async #waitForOne(signal: AbortSignal): Promise<AnyRecord | undefined> {
    const askedAt = this.#host.settings.cluster.clock.now();
    const record = await this.#wait(() => this.#take(), Number.POSITIVE_INFINITY, signal);
    if (record && consumerEvents.deliver.hasSubscribers) this.#publish('iterator', [record], askedAt);
    return record;
  }

  /** Must be called within the application's own call, so that subscribers run in its async context. */
  #publish(via: 'poll' | 'iterator', records: AnyRecord[], askedAt?: number): void {
    const { source, cluster } = this.#host.settings;
    const durationMs = askedAt === undefined ? 0 : cluster.clock.now() - askedAt;
    consumerEvents.deliver.publish({ ...source, via, records, durationMs });
  }

  #takeMany(records: AnyRecord[], maxRecords: number): AnyRecord[] | undefined {
    const { taken } = this.#collector;
    let batch: unknown;
    // The application may have blocked the event loop for long since the last poll.
    this.#host.wakeup.recheckClock();
    for (let record = this.#take(); record; record = this.#take()) {
      if (taken.batch !== batch) {
        batch = taken.batch;
        taken.buffer.retain(taken.batch, taken.fetch);
      }
      // V8 has no fast `push` for a subclass of Array.
      records[records.length] = record;
      if (records.length === maxRecords) break;
    }
    if (records.length === 0) return undefined;
    this.#collector.ready.rotate();
    return records;
  }

  /** Waits for `take` to succeed. It always yields to the event loop, so a loop of empty polls starves nothing. */
  async #wait<T>(take: () => T | undefined, timeoutMs: number, signal: AbortSignal | undefined) {
    const host = this.#host;
    const outcome = deferred<T | undefined>();
    let isLate = timeoutMs === 0;
    // The timer also keeps the process alive while every partition is paused.
    const timer = host.settings.cluster.clock.setTimer(timeoutMs, () => {
      isLate = true;
      host.wakeup.wake();
    });
    const listener = signal && onAbort(signal, () => host.wakeup.wake());
    const settle = (result: T | undefined | Promise<undefined>) => {
      host.wakeup.onWake = undefined;
      outcome.resolve(result);
    };
    const commit = () => abortable(host.commitDone(), signal).catch(ignore);
    const look = () => {
      const taken = signal?.aborted ? undefined : take();
      if (taken || signal?.aborted) return settle(taken);
      const failure = host.failure ?? host.gate.takeError();
      if (failure) {
        host.readingFailed(failure);
        settle(commit().then(() => Promise.reject(failure)));
      } else if (host.isClosing) settle(undefined);
      else if (host.stopAtEnd.report()) settle(commit().then(() => undefined));
      else if (isLate) settle(undefined);
    };
    this.isWaiting = true;
    // V8 makes a function that is assigned straight to a property in the old generation. From there it would keep
    // the records until the next full collection.
    host.wakeup.onWake = look;
    host.wakeup.wake();
    try {
      return await outcome.promise;
    } finally {
      timer.cancel();
      listener?.remove();
      this.isWaiting = false;
      this.#awaySince = host.watchdog.tick;
    }
  }
}
