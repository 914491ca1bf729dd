// Users' tests replace timers and clocks with ones that stand still: Jest replaces the globals, and vitest and node:test
// replace the exports of node:timers too. A broker runs in real time, so its client must. This file takes Node's own
// functions when it is loaded, and finds another way to those that were replaced before that.
import { performance } from 'node:perf_hooks';
import timers from 'node:timers';
import timerPromises from 'node:timers/promises';
import type { Timer } from '@x/protocol';

type Callback = () => void;

/** Sinon, which Jest and vitest use, gives each fake a `clock`. Those of node:test are bound methods. */
const isFake = (schedule: { name: string }) => 'clock' in schedule || schedule.name.startsWith('bound ');

const nodeTimers = { ...timers };
const { scheduler } = timerPromises;
/** A fake is put on the object itself, so its prototype still has the real method. */
const unfaked = <T extends object>(object: T): T => Object.getPrototypeOf(object);

/** Milliseconds from an arbitrary start. */
export const realNow: () => number = unfaked(performance).now.bind(performance);

/** Milliseconds since the Unix epoch. A new context has a `Date` of its own, but takes a millisecond to make. */
export const realWallTime: () => number = /^function now\(\) \{\s*\[native code\]/.test(String(Date.now))
  ? Date.now
  : process.getBuiltinModule('node:vm').runInNewContext('Date.now');

function startNodeTimeout(callback: Callback, delayMs: number, keepsAlive: boolean): Timer {
  const timeout = nodeTimers.setTimeout(callback, delayMs);
  if (!keepsAlive) timeout.unref();
  return { cancel: () => nodeTimers.clearTimeout(timeout) };
}

function startSchedulerTimeout(callback: Callback, delayMs: number, keepsAlive: boolean): Timer {
  const cancelled = new AbortController();
  const options = { signal: cancelled.signal, ref: keepsAlive };
  unfaked(scheduler)
    .wait.call(scheduler, delayMs, options)
    .then(callback, () => {});
  return { cancel: () => cancelled.abort() };
}

/** The callback may still come in the turn in which it was cancelled. Others use `systemClock.setTimer`. */
export const startTimeout = isFake(nodeTimers.setTimeout) ? startSchedulerTimeout : startNodeTimeout;

/** As the global of that name, also under fake timers. */
export const setImmediate: (callback: Callback) => void = isFake(nodeTimers.setImmediate)
  ? (callback) => void unfaked(scheduler).yield.call(scheduler).then(callback)
  : nodeTimers.setImmediate;

/** Resolves in the next turn of the event loop. */
export function nextTurn(): Promise<void> {
  return new Promise((resolve) => setImmediate(resolve));
}

/** Makes `error` an uncaught exception, without disturbing the caller. */
export function throwUncaught(error: unknown): void {
  setImmediate(() => {
    throw error;
  });
}

const RESOLVED = Promise.resolve();

/** As the global of that name, also under fake timers. */
export function queueMicrotask(callback: Callback): void {
  void RESOLVED.then(() => {
    try {
      callback();
    } catch (error) {
      throwUncaught(error);
    }
  });
}
