import { expect, test } from 'vitest';
import { Producer } from '../src/index.ts';
import { range } from './support/helpers.ts';
import { ModelCluster } from './support/model-cluster.ts';

/** Broker 2 leads partitions 1 and 4. */
function setUp(rack) {
  const model = new ModelCluster(1, { t: 6 });
  const producer = new Producer({ cluster: model.transport, rack });
  async function usedPartitions(key?) {
    const used = new Set();
    for (const n of range(40))
      used.add((await model.until(producer.send({ topic: 't', key: key?.(n), value: 'v' }))).partition);
    return [...used].sort();
  }
  return { model, producer, usedPartitions };
}

test("records without a key go round the partitions led from the producer's rack, and keys go anywhere", async () => {
  const { usedPartitions } = setUp('rack-2');
  expect(await usedPartitions()).toEqual([1, 4]);
  expect(await usedPartitions(String)).toEqual(range(6));
});

test('a rack that leads nothing changes nothing', async () => {
  expect(await setUp('elsewhere').usedPartitions()).toEqual(range(6));
});

test('when its rack loses the leaders, records go to the others', async () => {
  const { model, usedPartitions } = setUp('rack-2');
  await usedPartitions();
  model.moveLeader(model.log('t', 1), 1);
  model.moveLeader(model.log('t', 4), 3);
  expect(await usedPartitions()).toEqual(range(6));
});
