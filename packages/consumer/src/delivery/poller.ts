import { addAbortListener } from 'node:events';
import {
  type AnyRecord,
  abortable,
  abortError,
  alreadyReading,
  deferred,
  forAll,
  ignore,
  type PollOptions,
} from '@x/net/internal';
import { youngList } from '@x/protocol/internal';
import { events } from '../events.ts';
import { NONE, type Partition } from '../partitions/partition.ts';
import type { Feed } from './feed.ts';
import type { Reader, ReaderHost } from './reader.ts';

const FINISHED: IteratorReturnResult<undefined> = { done: true, value: undefined };

/** `poll` and the iterator, under which asking for more is what marks records done. */
export class Poller implements Reader {
  /** A call is waiting for records. */
  isWaiting = false;
  readonly #host: ReaderHost;
  readonly #feed: Feed;
  /** The partitions with delivered records that are not done. */
  readonly #inHand: Partition[] = [];
  /** The loop has ended, so nobody will come back for what is in hand. */
  #hasLeft = false;
  #awaySince = 0;

  constructor(host: ReaderHost) {
    this.#host = host;
    this.#feed = host.feed;
  }

  get hasRecordsInHand(): boolean {
    return this.#inHand.length > 0;
  }

  oldestStamp(): number {
    return this.isWaiting ? Number.POSITIVE_INFINITY : this.#awaySince;
  }

  drain(partitions: readonly Partition[]): Promise<void> {
    const allDone = forAll(partitions, ({ undone, phase }) => undone === NONE || phase === 'gone');
    return this.#host.conditions.until(() => this.#hasLeft || this.#host.isClosing || allDone());
  }

  markDone(): void {
    for (let partition = this.#inHand.pop(); partition; partition = this.#inHand.pop())
      partition.undone = NONE;
    this.#awaySince = this.#host.watchdog.tick;
    this.#hasLeft = false;
    this.#host.conditions.check();
  }

  /** Resolves to nothing when time is up, the consumer closes, or `stopAt` is reached. */
  async poll({ timeoutMs = 5_000, maxRecords = 500, signal }: PollOptions): Promise<AnyRecord[]> {
    this.#checkIdle();
    if (signal?.aborted) throw abortError(signal);
    this.markDone();
    const askedAt = this.#host.settings.cluster.clock.now();
    const take = () => this.#takeMany(maxRecords);
    const records = take() ?? (await this.#wait(take, timeoutMs, signal));
    if (!records && signal?.aborted) throw abortError(signal);
    if (records && events.deliver.hasSubscribers) this.#publish('poll', records, askedAt);
    return records ?? [];
  }

  /** Written out, as an async generator costs more per record than all the rest of delivery. */
  iterator(check: () => void): AsyncIterableIterator<AnyRecord> {
    const ended = new AbortController();
    let isOver = false;
    const end = () => {
      isOver = true;
      this.#hasLeft = true;
      this.#host.conditions.check();
      return FINISHED;
    };
    const waitForNext = async (): Promise<IteratorResult<AnyRecord>> => {
      this.#checkIdle();
      try {
        check();
        const askedAt = this.#host.settings.cluster.clock.now();
        const value = await this.#wait(() => this.#take(), Number.POSITIVE_INFINITY, ended.signal);
        if (value && events.deliver.hasSubscribers) this.#publish('iterator', [value], askedAt);
        return value ? { done: false, value } : end();
      } catch (error) {
        end();
        throw error;
      }
    };
    return {
      next: () => {
        if (isOver) return Promise.resolve(FINISHED);
        if (this.isWaiting || this.#feed.onWake) return waitForNext();
        this.markDone();
        const value = this.#take();
        if (value && events.deliver.hasSubscribers) this.#publish('iterator', [value]);
        return value ? Promise.resolve({ done: false, value }) : waitForNext();
      },
      return: () => {
        ended.abort();
        return Promise.resolve(end());
      },
      [Symbol.asyncIterator]() {
        return this;
      },
    };
  }

  #checkIdle(): void {
    if (this.isWaiting || this.#feed.onWake) throw alreadyReading();
  }

  #take(): AnyRecord | undefined {
    const record = this.#feed.take();
    if (!record) return undefined;
    const { partition, raw } = this.#feed.taken;
    if (partition.undone === raw.offset) this.#inHand.push(partition);
    return record;
  }

  /** Called by the application's own call, not by what woke it, so that subscribers are in its async context. */
  #publish(via: 'poll' | 'iterator', records: AnyRecord[], askedAt?: number): void {
    const { source, cluster } = this.#host.settings;
    const durationMs = askedAt === undefined ? 0 : cluster.clock.now() - askedAt;
    events.deliver.publish({ ...source, via, records, durationMs });
  }

  #takeMany(maxRecords: number): AnyRecord[] | undefined {
    const records = youngList<AnyRecord[]>();
    // The application has had the event loop for as long as it liked.
    this.#feed.pacer.hurry();
    for (let record = this.#take(); record; record = this.#take()) {
      if (records.push(record) === maxRecords) break;
    }
    if (records.length === 0) return undefined;
    this.#feed.endTurn();
    return records;
  }

  /** Always lets the event loop turn, so that a loop of empty polls starves nothing. */
  async #wait<T>(take: () => T | undefined, timeoutMs: number, signal: AbortSignal | undefined) {
    const host = this.#host;
    const outcome = deferred<T | undefined>();
    let isLate = timeoutMs === 0;
    // It also keeps the process alive while every partition is paused.
    const timer = host.settings.cluster.clock.setTimer(timeoutMs, () => {
      isLate = true;
      this.#feed.wake();
    });
    const listener = signal && addAbortListener(signal, () => this.#feed.wake());
    const settle = (result: T | undefined | Promise<undefined>) => {
      this.#feed.onWake = undefined;
      outcome.resolve(result);
    };
    const commit = () => abortable(host.commitDone(), signal).catch(ignore);
    const look = () => {
      const taken = signal?.aborted ? undefined : take();
      if (taken || signal?.aborted) return settle(taken);
      const failure = host.failure ?? this.#feed.takeFailure();
      if (failure) settle(commit().then(() => Promise.reject(failure)));
      else if (host.isClosing) settle(undefined);
      else if (host.isAtEnd) settle(commit().then(() => undefined));
      else if (isLate) settle(undefined);
    };
    this.isWaiting = true;
    // V8 makes a function that is assigned straight to a property in the old generation. From there it would keep
    // the records, and with them their whole fetch, until the next full collection.
    this.#feed.onWake = look;
    this.#feed.wake();
    try {
      return await outcome.promise;
    } finally {
      timer.cancel();
      listener?.[Symbol.dispose]();
      this.isWaiting = false;
      this.#awaySince = host.watchdog.tick;
    }
  }
}
