import { type Clock, KafkaError, messageOf } from '@x/protocol';
import { restate } from '@x/shared';

/** A value, or a function that is asked for it anew for every connection. */
export type Provider<T> = T | (() => T | PromiseLike<T>);

export interface Source<T> {
  /** Gets the value. What it throws ends that connection attempt, and is a `KafkaError`. */
  ask(): Promise<T>;
  /** Throws a `KafkaError` for a value that cannot be used. */
  check?(value: T): void;
}

/**
 * A credential that may change. It keeps the latest value for the heartbeat thread, which cannot call the application's
 * function while this thread is blocked.
 */
export class Provided<T> {
  latest: T | undefined;
  readonly #source: Source<T>;
  readonly #clock: Clock;
  #askedAt = Number.NEGATIVE_INFINITY;
  #asking: Promise<T> | undefined;
  /** The calls are numbered, so that a slow one does not replace the value of a later one. */
  #calls = 0;
  #latestCall = 0;

  constructor(source: Source<T>, clock: Clock) {
    this.#source = source;
    this.#clock = clock;
  }

  obtain(): Promise<T> {
    this.#askedAt = this.#clock.now();
    this.#asking = this.#ask(++this.#calls);
    return this.#asking;
  }

  /** Asks again unless that was done within `maxAgeMs`. When it fails, the last value stays. */
  async refresh(maxAgeMs: number): Promise<void> {
    const asking = this.#clock.now() - this.#askedAt >= maxAgeMs ? this.obtain() : this.#asking;
    await Promise.allSettled([asking]);
  }

  async #ask(call: number): Promise<T> {
    try {
      const value = await this.#source.ask();
      this.#source.check?.(value);
      if (call > this.#latestCall) {
        this.#latestCall = call;
        this.latest = value;
      }
      return value;
    } catch (error) {
      // Once there has been a good value, a bad one may be a file that is half written, or a secret being replaced.
      throw this.latest !== undefined && error instanceof KafkaError
        ? restate(error, { retriable: true })
        : error;
    }
  }
}

/** Calls the option if it is a function. `name` is how the application spells the option. */
export async function resolveProvider<T>(name: string, provider: Provider<T>): Promise<T> {
  if (typeof provider !== 'function') return provider;
  try {
    return await (provider as () => T | PromiseLike<T>)();
  } catch (error) {
    // No `cause`: the error of a secret store's client holds its request, and with it the store's own token.
    throw providerFailure(`the \`${name}\` function failed: ${safeMessageOf(error)}`, true);
  }
}

/** What a function that gives credentials threw. `JSON.parse` quotes the text that it refuses, which may be the secret. */
export function safeMessageOf(error: unknown): string {
  return Object(error).name === 'SyntaxError'
    ? 'it threw a SyntaxError, as JSON.parse does for text that is not JSON.'
    : messageOf(error);
}

export function providerFailure(problem: string, retriable = false): KafkaError {
  return new KafkaError('CREDENTIALS_PROVIDER_FAILED', problem, { retriable });
}
