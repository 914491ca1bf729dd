const cases = require('./cases.cjs');

const runner = {
  test,
  afterEach,
  load: (name) => require(name),
  useFake: (now) => jest.useFakeTimers({ now }),
  useReal: () => void jest.useRealTimers(),
  advance: (ms) => jest.advanceTimersByTime(ms),
};
module.exports = (modes) => cases(runner, modes);
