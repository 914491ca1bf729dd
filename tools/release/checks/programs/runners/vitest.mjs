import { afterEach, test, vi } from 'vitest';
import cases from './cases.cjs';

const runner = {
  test,
  afterEach,
  load: (name) => import(name),
  useFake: (now) => vi.useFakeTimers({ now }),
  useReal: () => void vi.useRealTimers(),
  advance: (ms) => vi.advanceTimersByTime(ms),
};
export default (modes) => cases(runner, modes);
