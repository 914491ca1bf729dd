import { afterEach, mock, test } from 'node:test';
import cases from './cases.cjs';

/** Node 20.16's own `fetch` throws under mocked timeouts and immediates, whoever calls it. */
const apisFor = (name) =>
  process.version.startsWith('v20.16.') && name.includes('registry') ? { apis: ['setInterval', 'Date'] } : {};

const runner = {
  test: (name, body, timeout) => test(name, { timeout }, body),
  afterEach,
  load: (name) => import(name),
  useFake: (now, name) => mock.timers.enable({ now, ...apisFor(name) }),
  useReal: () => mock.timers.reset(),
  advance: (ms) => mock.timers.tick(ms),
};
export default (modes) => cases(runner, modes);
