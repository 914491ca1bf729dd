import { mock } from 'node:test';
import { expect, onTestFinished, test, vi } from 'vitest';

const FAKERS = {
  vitest() {
    vi.useFakeTimers({ now: 0, toNotFake: ['nextTick'] });
    onTestFinished(() => void vi.useRealTimers());
  },
  'node:test'() {
    mock.timers.enable({ now: 0 });
    onTestFinished(() => mock.timers.reset());
  },
};
const CASES = Object.keys(FAKERS).flatMap((faker) => [
  [faker, 'before'],
  [faker, 'after'],
]);

test.for(CASES)('time passes under the fakes of %s, installed %s the import', async ([faker, when]) => {
  const startedAt = Date.now();
  vi.resetModules();
  if (when === 'before') FAKERS[faker]();
  const { nextTurn, queueMicrotask, repeat, sleep, systemClock, timeoutSignal } = await import(
    '../src/index.ts'
  );
  if (when === 'after') FAKERS[faker]();

  const calls: string[] = [];
  const before = systemClock.now();
  const signal = timeoutSignal(1);
  systemClock.setTimer(1, () => calls.push('cancelled')).cancel();
  const ticker = repeat(systemClock, 1, () => calls.push('tick') === 3 && ticker.cancel());
  queueMicrotask(() => calls.push('microtask'));
  await nextTurn();
  while (calls.length < 3) await sleep(systemClock, 1);
  await sleep(systemClock, 5);

  expect(calls).toEqual(['microtask', 'tick', 'tick']);
  expect(signal.reason).toMatchObject({ name: 'TimeoutError' });
  expect(systemClock.now()).toBeGreaterThanOrEqual(before + 5);
  expect(systemClock.wallTime()).toBeGreaterThan(startedAt);
  expect(systemClock.applicationTime?.()).toBe(0);
});
