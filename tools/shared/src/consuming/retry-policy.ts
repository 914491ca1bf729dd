import { messageOf, type RetryOptions } from '@x/protocol';
import { checkOptions, invalidOption, type Rules, rule } from '../options.ts';
import { isPromiseLike } from '../waiting.ts';

const DEFAULT_MIN_DELAY_MS = 100;
const DEFAULT_MAX_DELAY_MS = 10_000;
const JITTER = 0.2;

const RULES: Rules<RetryOptions> = {
  attempts: rule.either(rule.integer(1, Number.MAX_SAFE_INTEGER), rule.oneOf(Number.POSITIVE_INFINITY)),
  minDelayMs: rule.integer(0),
  maxDelayMs: rule.integer(0),
  when: rule.function,
};

/** The option `retry`: which failures get another attempt, and after how long. */
export class RetryPolicy {
  readonly #attempts: number;
  readonly #minMs: number;
  readonly #maxMs: number;
  readonly #when: RetryOptions['when'];
  readonly #random: () => number;

  constructor(owner: string, options: RetryOptions, random: () => number) {
    checkOptions(`${owner}, retry`, options, RULES);
    const { attempts = 5, minDelayMs, maxDelayMs, when } = options;
    this.#attempts = attempts;
    this.#minMs = minDelayMs ?? Math.min(DEFAULT_MIN_DELAY_MS, maxDelayMs ?? DEFAULT_MIN_DELAY_MS);
    this.#maxMs = maxDelayMs ?? Math.max(DEFAULT_MAX_DELAY_MS, this.#minMs);
    this.#when = when;
    this.#random = random;
    if (this.#minMs > this.#maxMs)
      throw invalidOption(
        `${owner}, retry`,
        `minDelayMs (${minDelayMs}) is above maxDelayMs (${maxDelayMs}).`,
      );
  }

  /** Whether another attempt follows the one that threw `error`. It throws if the application's `when` does. */
  allows(attempt: number, error: unknown): boolean | PromiseLike<boolean> {
    return attempt < this.#attempts && (!this.#when || askWhen(this.#when, error));
  }

  /** The wait after this attempt. The jitter never takes it outside the two bounds. */
  delayMs(attempt: number): number {
    const doubled = Math.max(this.#minMs, 1) * 2 ** Math.min(attempt - 1, 32);
    const middle = Math.min(doubled, this.#maxMs);
    const least = Math.max(this.#minMs, middle * (1 - JITTER));
    const most = Math.min(this.#maxMs, middle * (1 + JITTER));
    return least + (most - least) * this.#random();
  }
}

/** Whether a serde's error says that it will pass, as a schema registry's outage does. Such errors are waited out. */
export function isPassing(error: unknown): boolean {
  return typeof error === 'object' && error !== null && 'retriable' in error && error.retriable === true;
}

/** Calls the application's `when`. If that throws, the error says so, and also names the failure that it was asked about. */
export function askWhen(
  when: NonNullable<RetryOptions['when']>,
  error: unknown,
): boolean | PromiseLike<boolean> {
  const explain = (cause: unknown): never => {
    const message = `its function "when" threw (${messageOf(cause)}) on this error: ${messageOf(error)}`;
    throw new Error(message, { cause });
  };
  try {
    const answer = when(error);
    return isPromiseLike(answer) ? answer.then(undefined, explain) : answer;
  } catch (cause) {
    return explain(cause);
  }
}
