import { KafkaJSNumberOfRetriesExceeded } from '../errors.ts';
import type { RetryOptions } from '../types/config.ts';
import { LONGEST_MS, toNumber } from './checks.ts';

const DEFAULTS = { retries: 5, initialRetryTime: 300, maxRetryTime: 30_000, multiplier: 2, factor: 0.2 };
/** Under `NODE_ENV=test`, KafkaJS retries more often and pauses less. */
const TEST_DEFAULTS = {
  retries: 15,
  initialRetryTime: 50,
  maxRetryTime: 1_000,
  multiplier: 1.5,
  factor: 0.02,
};

/** KafkaJS's `retry` option. xkafka retries against a deadline, so for it the pauses are added up. */
export class Retry {
  readonly restartOnFailure: RetryOptions['restartOnFailure'];
  readonly #settings = { ...(process.env.NODE_ENV === 'test' ? TEST_DEFAULTS : DEFAULTS) };

  /** Later options override earlier ones. */
  constructor(...layers: (RetryOptions | undefined)[]) {
    const options: RetryOptions = Object.assign({}, ...layers);
    for (const name of Object.keys(DEFAULTS) as (keyof typeof DEFAULTS)[]) {
      const value = toNumber(options[name]);
      if (!Number.isNaN(value)) this.#settings[name] = Math.max(value, 0);
    }
    this.restartOnFailure = options.restartOnFailure;
  }

  with(options: RetryOptions): Retry {
    return new Retry(this.#settings, { restartOnFailure: this.restartOnFailure }, options);
  }

  get retries(): number {
    return this.#settings.retries;
  }

  /** All the pauses together, in ms. */
  get patienceMs(): number {
    // Past this many, pauses have stopped growing or the sum is beyond any timer.
    const counted = Math.min(this.retries, 100);
    let sum = this.retries > counted ? (this.retries - counted) * this.#meanPauseMs(counted) : 0;
    for (let retry = 0; retry < counted; retry++) sum += this.#meanPauseMs(retry);
    return Math.min(Math.ceil(sum || 0), LONGEST_MS);
  }

  /** The pause before a retry, counted from 0, in ms. */
  pauseMs(retry: number): number {
    const spread = 1 + this.#settings.factor * (2 * Math.random() - 1);
    return Math.ceil(Math.min(this.#meanPauseMs(retry) * spread, this.#settings.maxRetryTime, LONGEST_MS));
  }

  exceeded(error: Error): KafkaJSNumberOfRetriesExceeded {
    return new KafkaJSNumberOfRetriesExceeded(error, {
      retryCount: this.retries,
      retryTime: this.pauseMs(this.retries),
    });
  }

  #meanPauseMs(retry: number): number {
    const { initialRetryTime, multiplier, maxRetryTime } = this.#settings;
    return Math.min(initialRetryTime * multiplier ** retry, maxRetryTime);
  }
}
