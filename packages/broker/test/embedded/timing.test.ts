// The broker runs on a fake clock, so that Kafka's delays take no time. The client's clock is real.

import { Admin } from '@x/admin';
import type { BrokerOptions } from '@x/broker';
import { Cluster } from '@x/net';
import { Producer } from '@x/producer';
import { ConsumerGroupHeartbeat, errorName, JoinGroup, ShareGroupHeartbeat } from '@x/protocol/messages';
import { FakeClock } from '@x/testkit';
import { test as base, expect, rejection, until } from '@x/testkit/fixtures';
import { T0 } from '@x/testkit/fixtures/own-broker';
import { wire } from '@x/testkit/fixtures/wire';
import { startBrokerOn } from '../../src/broker.ts';

const test = base.extend('start', ({ own }) => async (options: BrokerOptions = {}) => {
  const clock = new FakeClock();
  const topics = [{ name: 't', partitions: 2, configs: { 'message.timestamp.type': 'LogAppendTime' } }];
  const broker = own(await startBrokerOn(clock, { timing: 'kafka', topics, ...options }));
  const cluster = own(new Cluster({ brokers: broker.brokers }));
  await cluster.refreshMetadata({ topics: ['t'] });
  return { clock, broker, cluster };
});

const coordinator = { coordinator: 'group', key: 'g' } as const;

test('a crash is noticed after 9 s, and until then the node leads and holds up writes', async ({ start }) => {
  const { broker, clock } = await start({ nodes: 2 });
  await broker.stopNode(1);
  expect(await rejection(broker.write('t', [{ value: 'v', toPartition: 0 }]))).toMatchObject({
    code: 'LEADER_NOT_AVAILABLE',
  });
  const writing = broker.write('t', [{ value: 'v', toPartition: 1 }]);
  await clock.advance(8999);
  expect([broker.leader(T0), broker.records('t').length]).toEqual([1, 0]);
  await clock.advance(1);
  expect([broker.leader(T0), broker.records('t').length]).toEqual([2, 1]);
  await writing;
});

test('a node that is back sooner gives up its partitions, and is not taken for crashed later', async ({
  start,
}) => {
  const { broker, clock, cluster } = await start({ nodes: 2 });
  await broker.stopNode(1);
  await broker.startNode(1);
  expect(broker.leader(T0)).toBe(2);
  await clock.advance(9000);
  expect((await cluster.refreshMetadata({ topics: ['t'] })).brokers.size).toBe(2);
  await broker.stopNode(2);
  await broker.close();
});

test('a classic group needs a session of 6 s, and waits 3 s for its first members', async ({
  start,
  own,
}) => {
  const { broker, clock, cluster } = await start();
  const join = async (sessionTimeoutMs: number) => {
    const request = { groupId: 'g', sessionTimeoutMs, rebalanceTimeoutMs: 60_000, protocolType: 'p' };
    const protocols = [{ name: 'n' }];
    const { body } = await cluster.send(coordinator, JoinGroup, { ...request, protocols }, { maxVersion: 3 });
    return errorName(body.errorCode);
  };
  expect(await join(5999)).toBe('INVALID_SESSION_TIMEOUT');
  const joining = join(6000);
  const admin = new Admin({ cluster: own(new Cluster({ brokers: broker.brokers })) });
  const state = async () => (await admin.listGroups())[0]?.state;
  await until(state);
  await clock.advance(2999);
  expect(await state()).toBe('PreparingRebalance');
  await clock.advance(1);
  expect(await joining).toBe('NONE');
});

test.for([
  ['KIP-848', ConsumerGroupHeartbeat],
  ['share', ShareGroupHeartbeat],
] as const)('a %s group beats every 5 s, and assigns once a second at most', async ([, api], { start }) => {
  const { clock, cluster } = await start();
  const join = async (memberId: string) => {
    const request = {
      groupId: 'g',
      memberId,
      subscribedTopicNames: ['t'],
      rebalanceTimeoutMs: 9000,
      topicPartitions: [],
    };
    return (await cluster.send(coordinator, api as typeof ConsumerGroupHeartbeat, request)).body;
  };
  expect(await join('a')).toMatchObject({ heartbeatIntervalMs: 5000, memberEpoch: 2 });
  await clock.advance(999);
  expect(await join('b')).toMatchObject({ memberEpoch: 2, assignment: { topicPartitions: [] } });
  await clock.advance(1);
  expect(await join('b')).toMatchObject({ memberEpoch: 3 });
});

test("a group's configs have Kafka's lower limits", async ({ start }) => {
  const admin = new Admin({ cluster: (await start()).cluster });
  const limits = {
    'consumer.session.timeout.ms': 45_000,
    'share.heartbeat.interval.ms': 5000,
    'share.record.lock.duration.ms': 15_000,
  };
  for (const [name, least] of Object.entries(limits)) {
    const set = (value: number) => admin.alterConfigs([{ type: 'group', name: 'g', set: { [name]: value } }]);
    expect(await rejection(set(least - 1))).toMatchObject({ code: 'INVALID_CONFIG' });
    await set(least);
  }
});

test('a commit returns before its markers are written', async ({ start, own }) => {
  const { broker, clock, cluster } = await start();
  const producer = own(new Producer({ cluster, transactionalId: 'p' }));
  await producer.transaction((tx) => tx.send({ topic: 't', value: 'v' }));
  expect(broker.records('t')).toEqual([]);
  await clock.advance(20);
  expect(broker.records('t')).toHaveLength(1);
});

test('a transaction whose time is up is aborted at the next check, which comes every 10 s', async ({
  start,
  own,
}) => {
  const { clock, cluster } = await start();
  const producer = own(new Producer({ cluster, transactionalId: 'p', transactionTimeoutMs: 61_000 }));
  const stableOffset = async () => (await wire(cluster, 't').offset(-1, 1)).offset;
  await clock.advance(10_000 - (clock.now() % 10_000));
  const offsets: number[] = [];
  const late = producer.transaction(async (tx) => {
    await tx.send({ topic: 't', value: 'v', toPartition: 0 });
    for (const ms of [69_999, 21]) {
      await clock.advance(ms);
      offsets.push(await stableOffset());
    }
  });
  await rejection(late);
  expect(offsets).toEqual([0, 2]);
});
