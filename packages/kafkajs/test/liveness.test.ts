import { FakeClock } from '@x/testkit';
import { expect, onTestFinished, test } from 'vitest';
import { Lane } from '../src/consumer/lane.ts';
import { watchHandlers } from '../src/consumer/liveness.ts';

test('a handler is stuck only while it gives no sign of life, also after its partition has gone', async () => {
  const clock = new FakeClock();
  const lane = Object.assign(new Lane({ topic: 't', partition: 0 }), { work: Promise.resolve() });
  const lanes = new Map([['t', lane]]);
  const changes: boolean[] = [];
  onTestFinished(watchHandlers(lanes, 1_000, (isStuck) => changes.push(isStuck), clock));
  for (let beat = 0; beat < 10; beat++) {
    await clock.advance(900);
    lane.pulse++;
  }
  expect(changes).toEqual([]);
  await clock.advance(1_200);
  lanes.clear();
  await clock.advance(5_000);
  expect(changes).toEqual([true]);
  lane.work = undefined;
  await clock.advance(100);
  expect(changes).toEqual([true, false]);
});
