import { expect, test } from 'vitest';
import { Model, range } from './support/model.ts';
import { keys } from './support/reading.ts';

const PARTITIONS = 2_500;
const BATCHES = 3;
/** A reply holds about 200 batches, and one of each partition. */
const options = { prefetchBytes: 4 * 200 * 1_100, partitionFetchBytes: 1_200 };

/** A backlog in every partition but the one after the last, and a reader that notes what comes. */
function backlog(seed = 1) {
  const model = new Model(PARTITIONS + 1, seed);
  for (const log of model.logs.slice(0, PARTITIONS))
    for (const _ of range(BATCHES)) log.append(keys(1), { size: 1_000 });
  const records = [];
  void model.consumer(options).run((record) => void records.push(record));
  return { model, records };
}

function expectAllInOrder(model, records) {
  const found = model.logs.map(() => []);
  for (const { partition, offset } of records) found[partition].push(offset);
  expect(found).toEqual(model.logs.map(({ visible }) => visible));
}

/** How many partitions the broker had to look into for each fetch. */
function sessionSizes({ fetches }) {
  const session = new Set();
  return fetches.map(({ sessionEpoch, topics, forgottenTopicsData }) => {
    if (sessionEpoch === 0) session.clear();
    for (const { partition } of topics[0]?.partitions ?? []) session.add(partition);
    for (const partition of forgottenTopicsData[0]?.partitions ?? []) session.delete(partition);
    return session.size;
  });
}

test('thousands of partitions with a backlog take even turns in the session', async () => {
  const { model, records } = backlog();
  await model.until(() => records.filter(({ offset }) => offset === 0).length === PARTITIONS);
  expect(records.filter(({ offset }) => offset === BATCHES - 1)).toEqual([]);
  expect(new Set(sessionSizes(model).slice(1))).toEqual(new Set([1_001]));
  await model.until(() => records.length === PARTITIONS * BATCHES && sessionSizes(model).at(-1) > PARTITIONS);
  expectAllInOrder(model, records);
});

test('a partition that has caught up waits for no turn', async () => {
  const { model, records } = backlog();
  await model.until(() => records.length >= PARTITIONS);
  model.logs[PARTITIONS].append(keys(1));
  await model.until(() => records.some(({ partition }) => partition === PARTITIONS));
  expect(records.length).toBeLessThan(PARTITIONS + 1_500);
});

test('partitions whose backlog does not come keep no others out', async () => {
  const { model, records } = backlog();
  await model.until(() => records.length > 0);
  for (const log of model.logs.slice(0, 1_500)) log.read = () => Buffer.alloc(0);
  const ofTheRest = () => records.filter(({ partition }) => partition >= 1_500);
  await model.until(() => ofTheRest().length === 1_000 * BATCHES);
  expect(ofTheRest().filter(({ offset }) => offset === BATCHES - 1)).toHaveLength(1_000);
});

test.for([1, 2, 3])('turns survive lost replies, lost sessions and new leaders, seed %i', async (seed) => {
  const { model, records } = backlog(seed);
  await model.until(() => records.length > 0);
  model.faultRate = 0.1;
  for (const partition of range(PARTITIONS)) if (model.random() < 0.1) model.moveLeader(partition);
  await model.until(() => records.length >= PARTITIONS * BATCHES);
  expectAllInOrder(model, records);
});
