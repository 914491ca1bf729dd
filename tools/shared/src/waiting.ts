import { type Clock, KafkaError, type KafkaErrorDetails, messageOf } from '@x/protocol';
import { onAbort } from './realms.ts';

export interface Deferred<T> {
  readonly promise: Promise<T>;
  resolve(value: T | PromiseLike<T>): void;
  reject(error: unknown): void;
}

/** For a rejection that is reported elsewhere, or that nobody can act on. */
export function ignore(): void {}

/** A promise that is settled from outside, and may reject with nobody waiting. */
export function deferred<T = void>(): Deferred<T> {
  let resolve: Deferred<T>['resolve'] = ignore;
  let reject: Deferred<T>['reject'] = ignore;
  const promise = new Promise<T>((onValue, onError) => {
    resolve = onValue;
    reject = onError;
  });
  promise.catch(ignore);
  return { promise, resolve, reject };
}

/** The error for a wait that `signal` ended. Our own reasons pass as they are. */
export function abortError(signal: AbortSignal, details?: KafkaErrorDetails): KafkaError {
  const reason: unknown = signal.reason;
  if (reason instanceof KafkaError) return details ? restate(reason, details) : reason;
  return new KafkaError('ABORTED', `The signal aborted the call: ${messageOf(reason)}`, {
    cause: reason,
    ...details,
  });
}

/** The same error with other details, for when one cause fails several things. */
export function restate(error: KafkaError, details: KafkaErrorDetails): KafkaError {
  const { retriable, cause, outcome, topic, partition, offset } = error;
  return new KafkaError(error.code, error.message, {
    retriable,
    cause,
    outcome,
    topic,
    partition,
    offset,
    ...details,
  });
}

/** Stops waiting for `promise` when `signal` aborts. The work behind it goes on. */
export function abortable<T>(promise: Promise<T>, signal: AbortSignal | undefined): Promise<T> {
  if (!signal) return promise;
  return new Promise((resolve, reject) => {
    if (signal.aborted) reject(abortError(signal));
    const listener = onAbort(signal, () => reject(abortError(signal)));
    promise.then(resolve, reject).then(() => listener.remove());
  });
}

export async function sleep(clock: Clock, delayMs: number, signal?: AbortSignal): Promise<void> {
  const slept = deferred();
  const timer = clock.setTimer(delayMs, slept.resolve);
  try {
    await abortable(slept.promise, signal);
  } finally {
    timer.cancel();
  }
}

export function isPromiseLike<T>(value: T | PromiseLike<T>): value is PromiseLike<T> {
  return typeof (value as Partial<PromiseLike<T>> | null | undefined)?.then === 'function';
}

/** For a promise that the caller need not await, because its failure is also reported elsewhere. */
export function handled<T>(promise: Promise<T>): Promise<T> {
  promise.catch(ignore);
  return promise;
}
