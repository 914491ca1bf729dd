// Jest runs a test, and the packages that it loads, in a realm of their own. What Node's modules make belongs to another.
import { addAbortListener } from 'node:events';
import { isNativeError } from 'node:util/types';

/** An error from one of Node's modules fails `instanceof Error` under Jest, and a `DOMException` is no native error. */
export function isError(value: unknown): value is Error {
  return value instanceof Error || isNativeError(value);
}

/** Node 20 and 22 add `Symbol.dispose` to their own realm only, under this name. */
const NODE_DISPOSE = Symbol.for('nodejs.dispose');

/** Calls `listener` once `signal` has aborted, even if an earlier listener stops the event. */
export function onAbort(signal: AbortSignal, listener: () => void): { remove(): void } {
  const subscription = addAbortListener(signal, listener);
  return { remove: Reflect.get(subscription, NODE_DISPOSE) ?? subscription[Symbol.dispose] };
}
