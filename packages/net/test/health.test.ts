import { FakeClock } from '@x/testkit';
import { expect, test } from 'vitest';
import { mockBroker, openCluster, until } from './support/mock-broker.ts';

test('health makes the first contact, and then follows whether brokers answer', async () => {
  const [mock, clock] = [await mockBroker(), new FakeClock()];
  const cluster = openCluster([mock.address], { clock });
  expect(cluster.health()).toEqual({ ready: false, state: 'starting', error: undefined });
  await until(() => cluster.health().ready);
  for (let probe = 0; probe < 10; probe++) cluster.health();
  expect(mock.seen('Metadata')).toHaveLength(1);

  const thaw = Promise.withResolvers();
  mock.on.Metadata = () => thaw.promise;
  await clock.advance(10_000);
  await until(() => mock.seen('Metadata').length > 1);
  await clock.advance(4_000);
  expect(cluster.health().state).toBe('connected');
  await clock.advance(1_000);
  expect(cluster.health()).toMatchObject({ ready: false, state: 'unreachable' });
  thaw.resolve({ brokers: [mock.node] });
  await until(() => cluster.health().ready);

  await cluster.close();
  expect(cluster.health()).toMatchObject({ ready: false, state: 'closed' });
});

test('health gives the reason why the first contact fails', async () => {
  const mock = await mockBroker({ SaslAuthenticate: () => ({ errorCode: 58, errorMessage: 'No' }) });
  const cluster = openCluster([mock.address], { sasl: { mechanism: 'plain', username: 'u', password: 'p' } });
  await until(() => cluster.health().error);
  expect(cluster.health()).toMatchObject({
    ready: false,
    state: 'starting',
    error: { code: 'SASL_AUTHENTICATION_FAILED' },
  });
});
