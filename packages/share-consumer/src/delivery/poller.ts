import type { PollOptions, RecordStream } from '@x/protocol';
import { abortError, ignore, onAbort } from '@x/shared';
import {
  bufferingRefused,
  consumerEvents,
  FINISHED,
  findBufferingReader,
  type Holder,
  LoopHolder,
  Poll,
  StreamHolder,
} from '@x/shared/consuming';
import type { Engine } from '../engine.ts';
import type { AcquiredRecord, AnyShareRecord } from '../fetching/acquired-record.ts';

/** The ways of reading in which the application asks for records: `poll`, the iterator and the stream. */
export class Poller {
  readonly #engine: Engine;
  /** A serde's failure, kept until the records before it have been delivered and its own has been released. */
  #failure: { readonly error: unknown; readonly acquired: AcquiredRecord } | undefined;

  constructor(engine: Engine) {
    this.#engine = engine;
  }

  /** Resolves to no records when time is up or the consumer closes. */
  async poll(options: PollOptions): Promise<AnyShareRecord[]> {
    const { signal } = options;
    if (signal?.aborted) throw abortError(signal);
    const poll = new Poll<AnyShareRecord>(this.#engine.held.holder);
    this.#takeOver(poll, false);
    const records = await this.#read(poll, options);
    if (records.length === 0 && signal?.aborted) throw abortError(signal);
    for (const record of records) poll.records.push(record);
    return poll.handOver();
  }

  iterator(): AsyncIterableIterator<AnyShareRecord> {
    const loop = new LoopHolder();
    const readOne = this.#oneByOne(loop);
    const left = new AbortController();
    /** A program may take a record itself, and then pass the iterator on. */
    let mayBePassedOn = false;
    const leave = () => {
      loop.hasLeft = true;
      this.#noteLeaving(loop);
      return FINISHED;
    };
    return {
      next: async () => {
        if (loop.hasLeft) return FINISHED;
        const buffering = mayBePassedOn ? findBufferingReader() : undefined;
        if (buffering) throw bufferingRefused(buffering);
        mayBePassedOn = false;
        // An error such as "already being read" is thrown here, outside the `try`, so that it does not end the loop.
        const reading = readOne(left.signal);
        try {
          const value = await reading;
          return value ? { done: false, value } : leave();
        } catch (error) {
          leave();
          throw error;
        }
      },
      return: async () => {
        left.abort();
        return leave();
      },
      [Symbol.asyncIterator]() {
        mayBePassedOn = true;
        return this;
      },
    };
  }

  stream(): RecordStream<AnyShareRecord> {
    const holder: StreamHolder<AnyShareRecord> = new StreamHolder({
      next: async (signal) => readOne(signal),
      changed: () => this.#noteLeaving(holder),
    });
    const readOne = this.#oneByOne(holder);
    return holder.stream;
  }

  /** Gives a function that waits for the holder's next record, and resolves to nothing on a close or the signal. */
  #oneByOne(holder: Holder<AnyShareRecord>): (signal: AbortSignal) => Promise<AnyShareRecord | undefined> {
    let hasReadBefore = false;
    return (signal) => {
      this.#takeOver(holder, hasReadBefore);
      hasReadBefore = true;
      const options = { maxRecords: 1, timeoutMs: Number.POSITIVE_INFINITY, signal };
      return this.#read(holder, options).then(([record]) => record);
    };
  }

  /** Must be called within the application's own call, where the stack shows who is reading. */
  #takeOver(holder: Holder<AnyShareRecord>, hasReadBefore: boolean): void {
    const { held } = this.#engine;
    this.#engine.checkIdle();
    const goesOn = held.holder === holder || (holder.via === 'poll' && held.holder?.via === 'poll');
    const buffering = goesOn || holder.via === 'stream' ? undefined : findBufferingReader();
    if (buffering) throw bufferingRefused(buffering);
    held.takeOver(holder, hasReadBefore);
  }

  #noteLeaving(holder: Holder<AnyShareRecord>): void {
    const { fetcher, conditions, held } = this.#engine;
    if (holder.hasLeft && held.holder === holder) fetcher.dismiss();
    conditions.check();
  }

  async #read(
    holder: Holder<AnyShareRecord>,
    { timeoutMs = 5_000, maxRecords = 500, signal }: PollOptions,
  ): Promise<AnyShareRecord[]> {
    const engine = this.#engine;
    const { fetcher, conditions, settings } = engine;
    const { clock } = settings.cluster;
    const askedAt = clock.now();
    let isLate = false;
    const timer = clock.setTimer(timeoutMs, () => {
      isLate = true;
      engine.changed();
    });
    const listener = signal && onAbort(signal, () => engine.changed());
    const isCalledOff = () => engine.isEnding || signal?.aborted === true;
    const isOver = () => isCalledOff() || this.#failure !== undefined;
    const taken = new Map<AcquiredRecord, AnyShareRecord>();
    engine.reader = ignore;
    try {
      while (taken.size === 0 && !isLate && !isOver()) {
        fetcher.want(maxRecords);
        await conditions.until(() => fetcher.hasWaiting || isLate || isOver());
        fetcher.want(0);
        while (taken.size < maxRecords && fetcher.hasWaiting && !isOver()) await this.#takeInto(taken);
      }
      // The close or the abort may have come while a serde was at work.
      if (isCalledOff()) fetcher.requeue([...taken.keys()]);
      else if (taken.size > 0) return this.#deliver(holder, taken, askedAt);

      if (this.#failure || holder.hasLeft) fetcher.dismiss();
      await conditions.until(() => !this.#isBackingOff || isLate || isCalledOff());
      if (!this.#isBackingOff && !signal?.aborted) await this.#raise();
      return [];
    } finally {
      timer.cancel();
      listener?.remove();
      engine.reader = undefined;
    }
  }

  async #takeInto(taken: Map<AcquiredRecord, AnyShareRecord>): Promise<void> {
    const acquired = this.#engine.fetcher.take();
    if (!acquired) return;
    try {
      const record = await this.#engine.decode(acquired);
      if (record && acquired.isPending) taken.set(acquired, record);
    } catch (error) {
      this.#failure = { error, acquired };
    }
  }

  #deliver(
    holder: Holder<AnyShareRecord>,
    taken: ReadonlyMap<AcquiredRecord, AnyShareRecord>,
    askedAt: number,
  ): AnyShareRecord[] {
    const { held, settings } = this.#engine;
    const records = [...taken.values()];
    for (const acquired of taken.keys()) held.add(acquired);
    if (consumerEvents.deliver.hasSubscribers) {
      const via = holder.via === 'poll' ? 'poll' : 'iterator';
      const durationMs = settings.cluster.clock.now() - askedAt;
      consumerEvents.deliver.publish({ ...settings.source, via, records, durationMs });
    }
    return records;
  }

  get #isBackingOff(): boolean {
    return this.#failure?.acquired.state === 'delayed' && !this.#engine.isEnding;
  }

  async #raise(): Promise<void> {
    const engine = this.#engine;
    const failure = this.#failure?.error ?? engine.failure;
    this.#failure = undefined;
    if (!failure) return;
    await engine.confirmation(engine.fetcher.records());
    throw failure;
  }
}
