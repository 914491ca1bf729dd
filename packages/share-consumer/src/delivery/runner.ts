import { AsyncResource } from 'node:async_hooks';
import { ignore, onAbort } from '@x/shared';
import {
  completionOf,
  consumerEvents,
  publishAround,
  RateLimiter,
  RetryPolicy,
  Stopping,
} from '@x/shared/consuming';
import type { Engine } from '../engine.ts';
import type { AcquiredRecord } from '../fetching/acquired-record.ts';
import type { ShareHandler, ShareRunOptions } from '../options.ts';

const OWNER = 'ShareConsumer.run';

type Handler = ShareHandler<unknown, unknown>;

/** One call of `run`. It asks for as many records as it has free handlers, and ends once they are confirmed. */
export class Runner {
  readonly #engine: Engine;
  readonly #handler: Handler;
  readonly #concurrency: number;
  readonly #signal: AbortSignal | undefined;
  readonly #retry: RetryPolicy | undefined;
  readonly #limiter: RateLimiter | undefined;
  readonly #stopping = new Stopping();
  /** The async context of the call of `run`. */
  readonly #context = new AsyncResource('xkafka:run');
  readonly #failed: AcquiredRecord[] = [];
  #failure: Error | undefined;

  constructor(
    engine: Engine,
    handler: Handler,
    { concurrency = 1, signal, retry, rateLimit }: ShareRunOptions,
  ) {
    const { cluster, source } = engine.settings;
    this.#engine = engine;
    this.#handler = handler;
    this.#concurrency = concurrency;
    this.#signal = signal;
    this.#retry = retry && new RetryPolicy(OWNER, retry, () => cluster.random());
    this.#limiter =
      rateLimit && new RateLimiter(OWNER, rateLimit, cluster.clock, source, () => engine.changed());
  }

  async run(): Promise<void> {
    const engine = this.#engine;
    const { fetcher, conditions, running } = engine;
    const signal = this.#signal;
    engine.limiter = this.#limiter;
    // This may be called as a handler ends. Binding keeps that handler's async context away from later records.
    engine.reader = AsyncResource.bind(() => this.#pump());
    const keepAlive = engine.settings.cluster.clock.setTimer(Number.POSITIVE_INFINITY, ignore);
    const listener = signal && onAbort(signal, () => engine.changed());
    engine.changed();
    const isBackingOff = () => !signal?.aborted && this.#failed.some(({ state }) => state === 'delayed');
    await conditions.until(
      () => engine.isEnding || (this.#isStopping && running.size === 0 && !isBackingOff()),
    );
    // A handler's own call of `close` returns at once, so `run` waits for the close in its place.
    await (engine.ending?.catch(ignore) ?? engine.confirmation(fetcher.records()));
    listener?.remove();
    keepAlive.cancel();
    this.#limiter?.close();
    engine.reader = engine.limiter = undefined;
    engine.runError = this.#failure ?? engine.failure;
    if (engine.runError) throw engine.runError;
  }

  get #isStopping(): boolean {
    return this.#failure !== undefined || this.#engine.isEnding || this.#signal?.aborted === true;
  }

  #pump(): void {
    const { fetcher, running, waiting } = this.#engine;
    const limiter = this.#limiter;
    if (this.#isStopping) {
      fetcher.dismiss();
      waiting.endAll();
      if (!this.#stopping.hasBegun) this.#stopping.begin();
      return;
    }
    while (running.size < this.#concurrency && (limiter?.isOpen(fetcher.hasWaiting) ?? true)) {
      const acquired = fetcher.take();
      if (!acquired) break;
      limiter?.spend(1);
      void this.#work(acquired);
    }
    // No other member can have a record that waits here, so no more are acquired than can start in half a second.
    const mostAhead = Math.ceil((limiter?.perSecond ?? Number.POSITIVE_INFINITY) / 2);
    fetcher.want(Math.min(this.#concurrency - running.size, mostAhead));
  }

  async #work(acquired: AcquiredRecord): Promise<void> {
    const engine = this.#engine;
    engine.running.add(acquired);
    try {
      await this.#handle(acquired);
    } catch (error) {
      this.#failure ??= error as Error;
      this.#failed.push(acquired);
    }
    engine.running.delete(acquired);
    engine.changed();
  }

  async #handle(acquired: AcquiredRecord): Promise<void> {
    const { fetcher, userCode, settings } = this.#engine;
    const record = await this.#engine.decode(acquired);
    if (!record || !acquired.isPending) return;
    acquired.controller = new AbortController();
    const { signal } = acquired.controller;
    const attempt = acquired.attempts + 1;
    const call = () =>
      this.#handler(record, Object.assign(signal, { signal }), this.#stopping.contextOf(attempt));
    const traced = () =>
      consumerEvents.handle.hasSubscribers
        ? publishAround(consumerEvents.handle, { ...settings.source, record: acquired.record, attempt }, call)
        : call();
    const scope = this.#context.runInAsyncScope(() => userCode.handlerScope(acquired));
    try {
      await userCode.callHook(async () =>
        completionOf(await scope.call(traced, undefined, undefined, undefined)),
      );
      if (acquired.isRewound) fetcher.requeue([acquired]);
      else fetcher.acknowledge(acquired, 'accept');
      acquired.isRewound = false;
    } catch (error) {
      // A handler may well throw because its signal aborted, and the loss has been reported.
      if (!signal.aborted) await this.#recover(acquired, error);
    }
  }

  async #recover(acquired: AcquiredRecord, error: unknown): Promise<void> {
    const { fetcher, failed } = this.#engine;
    const retry = acquired.isPending ? this.#retry : undefined;
    acquired.noteFailure(error);
    if (this.#stopping.mayHaveInterrupted) return fetcher.requeue([acquired]);
    let mayRetry: boolean | undefined;
    try {
      mayRetry = retry && (await retry.allows(acquired.attempts, error));
    } catch (cause) {
      throw failed.stop(acquired, 'handle', cause);
    }
    // A shutdown makes healthy records fail, as their database or producer goes away. So none is given up during one.
    const { onError, recoverer } = this.#engine.settings;
    if (this.#isStopping && (mayRetry || onError || recoverer)) fetcher.requeue([acquired]);
    else if (retry && mayRetry) failed.retryLater(acquired, retry.delayMs(acquired.attempts));
    else await failed.settle(acquired, 'handle');
  }
}
