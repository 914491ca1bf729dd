import { sleep } from '@x/shared';
import { expect, test } from 'vitest';
import { Producer } from '../src/index.ts';
import { ModelCluster } from './support/model-cluster.ts';

test('a partition whose leader is silent makes the producer degraded, and a long linger does not', async () => {
  const model = new ModelCluster(1, { t: 3 });
  const producer = new Producer({ cluster: model.transport, lingerMs: 8_000 });
  model.latencyMs = (broker) => (broker === 1 ? 20_000 : 1);
  const sent = Promise.all(
    [0, 1].map((toPartition) => producer.send({ topic: 't', toPartition, value: 'v' })),
  );
  await model.until(producer.partitionsFor('t'));
  await model.until(sleep(model.clock, 12_000));
  expect(producer.health()).toMatchObject({ ready: true, state: 'sending', unreachable: [] });
  await model.until(sleep(model.clock, 2_000));
  expect(producer.health()).toMatchObject({
    ready: false,
    state: 'degraded',
    unreachable: [{ topic: 't', partition: 0 }],
  });
  expect(producer.health().bufferedBytes).toBeGreaterThan(0);
  await model.until(sent);
  expect(producer.health()).toEqual({
    ready: true,
    state: 'sending',
    unreachable: [],
    bufferedBytes: 0,
    error: undefined,
  });
});

test("an idle producer follows its cluster's health", () => {
  const error = new Error('No broker answered.');
  const { transport } = new ModelCluster(1, {});
  const cluster = { ...transport, health: () => ({ ready: false, state: 'unreachable', error }) };
  expect(new Producer({ cluster }).health()).toMatchObject({ ready: false, state: 'degraded', error });
});
