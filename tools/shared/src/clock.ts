import type { Clock, Timer } from '@x/protocol';
import { realNow, realWallTime, setImmediate, startTimeout } from './real-time.ts';

/** Node fires a longer timeout at once. */
const LONGEST_TIMEOUT_MS = 2 ** 31 - 1;

/** What the application's `Date` says, which its tests may have set. It dates things, and never measures a wait. */
export const applicationTime = () => Date.now();

/** It runs in real time, also under a test's fake timers. */
export const systemClock: Clock = {
  now: realNow,
  wallTime: realWallTime,
  applicationTime,
  setTimer(delayMs, callback, options) {
    const due = realNow() + delayMs;
    let isCancelled = false;
    const arm = (ms: number) =>
      startTimeout(fire, Math.min(Math.max(Math.ceil(ms), 1), LONGEST_TIMEOUT_MS), !options?.background);
    const fire = () => {
      if (isCancelled) return;
      // Node rounds to its loop's time, so a timeout can come early.
      const remaining = due - realNow();
      if (remaining > 0) timeout = arm(remaining);
      // Sockets are read between the timers and the immediates.
      else setImmediate(() => isCancelled || callback());
    };
    let timeout = arm(delayMs);
    return {
      cancel() {
        isCancelled = true;
        timeout.cancel();
      },
    };
  },
};

/** Calls back every `intervalMs` until it is cancelled. It keeps no process alive. */
export function repeat(clock: Clock, intervalMs: number, callback: () => void): Timer {
  const arm = () => clock.setTimer(intervalMs, fire, { background: true });
  const fire = () => {
    timer = arm();
    callback();
  };
  let timer = arm();
  return { cancel: () => timer.cancel() };
}

/** As `AbortSignal.timeout`, also under fake timers. */
export function timeoutSignal(delayMs: number): AbortSignal {
  const controller = new AbortController();
  const abort = () => controller.abort(new DOMException(`${delayMs} ms have passed.`, 'TimeoutError'));
  systemClock.setTimer(delayMs, abort, { background: true });
  return controller.signal;
}
