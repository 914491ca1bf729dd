// Both consumers export these. They are declared here so that the two export the same types, and not copies.
import type { Readable } from 'node:stream';
import type { Abortable } from './runtime.ts';

export interface PollOptions extends Abortable {
  /** How long to wait for the first record. Default: 5,000 ms. */
  timeoutMs?: number | undefined;
  /** Default: 500. */
  maxRecords?: number | undefined;
}

/** Aborts when the record is no longer this consumer's. It can be taken as it is, or as `{ signal }`. */
export type HandlerSignal = AbortSignal & { readonly signal: AbortSignal };

/** A `Readable` of records. */
export interface RecordStream<Item> extends Readable {
  read(): Item | null;
  [Symbol.asyncIterator](): NodeJS.AsyncIterator<Item>;
}

/** A handler's third argument. */
export interface HandlerContext {
  /** 1 at first, and one more with each retry. */
  readonly attempt: number;
  /** Aborts on a close or revocation: finish soon. If the handler then throws, its records come again. */
  readonly stopping: AbortSignal;
}

/** What `onError` is told beside the error and the record. */
export interface ErrorContext {
  /** Whether a serde or the handler failed. */
  readonly phase: 'deserialize' | 'handle';
  /** How often the record was tried. */
  readonly attempts: number;
}

/** Calls the handler again after a failure. The delays double, and are spread by 20%. */
export interface RetryOptions {
  /** How many calls a record gets, the first included. It may be `Infinity`. Default: 5. */
  attempts?: number | undefined;
  /** The first delay. Default: 100 ms. */
  minDelayMs?: number | undefined;
  /** The longest delay. Default: 10,000 ms. */
  maxDelayMs?: number | undefined;
  /** Says whether an error is worth another attempt. Default: all are. */
  when?: ((error: unknown) => boolean | PromiseLike<boolean>) | undefined;
}

export interface RateLimit {
  /**
   * How many records this consumer hands to its handler in a second, retries included. They are spaced evenly.
   *
   * Under `runBatches`, no batch has more records than one second allows.
   */
  perSecond: number;
}

/** What `health()` says of records that have failed or are held back. */
export interface HandlingHealth {
  /** How many records wait in memory for another attempt. */
  readonly retrying: number;
  /** Whether `rateLimit` is holding the next record back. */
  readonly rateLimited: boolean;
  /** How many records have been retried in place, sent to a retry topic, dead-lettered and skipped so far. */
  readonly failures: {
    readonly retried: number;
    readonly postponed: number;
    readonly deadLettered: number;
    readonly skipped: number;
  };
}
