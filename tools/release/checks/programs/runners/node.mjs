import { afterEach, mock, test } from 'node:test';
import cases from './cases.cjs';

const runner = {
  test: (name, body, timeout) => test(name, { timeout }, body),
  afterEach,
  load: (name) => import(name),
  useFake: (now) => mock.timers.enable({ now }),
  useReal: () => mock.timers.reset(),
  advance: (ms) => mock.timers.tick(ms),
};
export default (modes) => cases(runner, modes);
