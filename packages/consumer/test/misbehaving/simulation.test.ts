import { expect, test } from 'vitest';
import { Log, Model, range, TOPIC } from '../support/model.ts';
import { Coordinator } from './coordinator.ts';
import { Program } from './program.ts';
import { Referee } from './referee.ts';
import { WAYS } from './ways.ts';

const FIRST_SEED = Number(process.env.SIMULATION_FIRST_SEED ?? 0);
const SEEDS = Number(process.env.SIMULATION_SEEDS ?? 30);
const WAY_NAMES = process.env.SIMULATION_WAYS?.split(',') ?? Object.keys(WAYS);

/**
 * Two programs misbehave in one group while members are evicted and restarted, leaders move, replies are lost, and the
 * topic grows and is made again. Then all that stops, and everything must be committed.
 */
async function simulate(seed) {
  const model = new Model(3, Math.imul(seed + 1, 0x9e3779b1));
  const { clock, logs, random } = model;
  const pick = (items) => items[Math.floor(random() * items.length)];
  const referee = new Referee(logs);
  const coordinator = new Coordinator(model, (offset) => referee.judgeCommit(offset));
  let incarnation = 0;
  const newLog = () => Object.assign(new Log(), { timestamp: incarnation });
  const makeTopic = () => {
    incarnation++;
    model.topic.id = `${String(incarnation).padStart(21, 'B')}A`;
    model.committed.clear();
    logs.splice(0, logs.length, ...logs.map(newLog));
  };
  makeTopic();
  model.faultRate = pick([0, 0.05]);
  const start = () => new Program(model, coordinator, referee, WAY_NAMES);
  const programs = [start(), start()];
  const restarts = [];

  for (const _ of range(200)) {
    const index = pick([0, 1]);
    const program = programs[index];
    const partition = pick(range(logs.length));
    const roll = random();
    if (roll < 0.8) {
      const keys = range(pick([1, 3, 12])).map(() => pick(['a', 'a', 'b', 'c', null, undefined]));
      logs[partition].append(keys, { transaction: pick([undefined, undefined, 'commit', 'abort']) });
    } else if (roll < 0.83) model.moveLeader(partition);
    else if (roll < 0.91) program.consumer[roll < 0.86 ? 'pause' : 'resume']([{ topic: TOPIC, partition }]);
    else if (roll < 0.94) coordinator.rebalance();
    else if (roll < 0.955 && program.member) coordinator.evict(program.member);
    else if (roll < 0.985) {
      restarts.push(program.close());
      programs[index] = start();
    } else if (roll < 0.993) makeTopic();
    else {
      logs.push(newLog());
      coordinator.rebalance();
    }
    for (const { transport } of programs) transport.appended();
    await clock.advance(random() * 12);
  }

  model.faultRate = 0;
  for (const program of programs) {
    program.transport.faultRate = 0;
    program.behave();
  }
  const isCommitted = ({ end }, partition) => (model.committed.get(partition)?.offset ?? 0) === end;
  await model.until(() => referee.violations.length > 0 || logs.every(isCommitted));
  await model.settle(Promise.all([...restarts, ...programs.map((program) => program.close())]));
  await clock.advance(1_000);
  if (clock.pendingTimers > 0) referee.violations.push('a timer is left');
  return referee.violations.slice(0, 3);
}

test('no commit passes what a misbehaving program has not finished', {
  timeout: 60_000 + SEEDS * 2_000,
}, async () => {
  const failures = [];
  for (let seed = FIRST_SEED; seed < FIRST_SEED + SEEDS; seed++) {
    const violations = await simulate(seed).catch((error) => [error.message]);
    if (violations.length > 0) failures.push(`seed ${seed}: ${violations.join('; ')}`);
  }
  expect(failures).toEqual([]);
});
