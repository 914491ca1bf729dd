import * as conventions from '@opentelemetry/semantic-conventions/incubating';
import { startBroker } from '@x/broker';
import { Consumer } from '@x/consumer';
import { Cluster } from '@x/net';
import { Producer } from '@x/producer';
import { eventually, expect, range, until } from '@x/testkit/fixtures';
import { gate, readAll, ready, test } from '@x/testkit/fixtures/consumers';
import { startTelemetry } from '@x/testkit/fixtures/telemetry';

const LAG = 'xkafka.consumer.lag';

test("every name is the conventions' own, or starts with xkafka", async ({
  cluster,
  createTopic,
  consumerWith,
  group,
  groupId,
}) => {
  const { spans, metrics } = startTelemetry({ captureKeys: true });
  const topic = await createTopic();
  await using producer = new Producer({ cluster, transactionalId: groupId });
  await producer.transaction((tx) => tx.sendMany(range(2).map(() => ({ topic, key: 'k', value: null }))));
  const consumer = consumerWith({ group: group(), stopAt: 'end', onError() {} });
  consumer.subscribe([topic]);
  await until(async () => (await consumer.poll({ maxRecords: 1 })).length);
  await consumer.run(() => Promise.reject(new Error('No.')));

  const named = (prefix) =>
    Object.entries(conventions).flatMap(([name, value]) => (name.startsWith(prefix) ? [value] : []));
  const all = await metrics();
  const strangers = (names, prefix) =>
    names.filter((name) => !name.startsWith('xkafka.') && !named(prefix).includes(name));
  const keys = new Set(
    [...spans(), ...all.flatMap(({ dataPoints }) => dataPoints)].flatMap(({ attributes }) =>
      Object.keys(attributes),
    ),
  );
  expect(keys.size).toBe(17);
  expect(strangers([...keys], 'ATTR_')).toEqual([]);
  expect(
    all
      .map(({ descriptor }) => [descriptor.name, descriptor.unit])
      .filter(([name]) => !name.startsWith('xkafka.'))
      .sort(),
  ).toEqual([
    [conventions.METRIC_MESSAGING_CLIENT_CONSUMED_MESSAGES, '{message}'],
    [conventions.METRIC_MESSAGING_CLIENT_OPERATION_DURATION, 's'],
    [conventions.METRIC_MESSAGING_CLIENT_SENT_MESSAGES, '{message}'],
    [conventions.METRIC_MESSAGING_PROCESS_DURATION, 's'],
  ]);
});

test('lag grows while a consumer is stuck with a full buffer, and is 0 once it has caught up', async ({
  topicOf,
  fill,
  consumerWith,
}) => {
  const text = () => 'x'.repeat(10_000);
  const topic = await topicOf(20, { text });
  const consumer = consumerWith({ prefetchBytes: 65_536 });
  consumer.subscribe([topic]);
  const [stuck, freed] = [gate(), gate()];
  const running = consumer.run(({ offset }) => {
    if (offset !== 5) return;
    stuck.open();
    return freed.opened;
  });
  // A consumer that exists already is found too.
  const { total } = startTelemetry();
  await stuck.opened;
  expect(
    await total(LAG, { 'messaging.destination.name': topic, 'messaging.destination.partition.id': '0' }),
  ).toBe(15);
  expect(await total('xkafka.consumer.buffer.usage')).toBeGreaterThan(65_536);
  await fill(topic, 30, { text });
  expect(await total(LAG)).toBe(45);
  freed.open();
  await until(() => consumer.position({ topic, partition: 0 }).done === 50);
  expect(await total(LAG)).toBe(0);
  await consumer.close();
  await running;
});

test('a rebalance is counted, and a partition that has moved leaves no lag behind', async ({
  topicOf,
  connect,
  consumerWith,
  group,
  groupId,
}) => {
  const { total } = startTelemetry();
  const topic = await topicOf(10, { partitions: 2 });
  const join = (clientId) => {
    const consumer = consumerWith({ cluster: connect({ clientId }), group: group() });
    consumer.subscribe([topic]);
    return consumer;
  };
  const of = (clientId) => ({ 'messaging.client.id': clientId, 'messaging.consumer.group.name': groupId });
  const first = join('first');
  await ready(first);
  expect(await total(LAG, of('first'))).toBe(10);
  expect(await total('xkafka.group.rebalance.duration', of('first'))).toBe(1);

  const second = join('second');
  await until(() => second.assignment().length === 1);
  await eventually(async () =>
    expect([await total(LAG, of('first')), await total(LAG, of('second'))]).toEqual([5, 5]),
  );
  expect(await total('xkafka.group.rebalance.duration', of('first'))).toBeGreaterThan(1);
  await Promise.all([first.close(), second.close()]);
  expect([await total(LAG), await total(LAG), await total('xkafka.consumer.buffer.usage')]).toEqual([
    0, 0, 0,
  ]);
});

test('buffer use, retries and resets follow the faults of a broker', async () => {
  const { total, spans } = startTelemetry();
  await using broker = await startBroker({ topics: [{ name: 't' }] });
  const logger = { debug() {}, info() {}, warn() {}, error() {} };
  await using cluster = new Cluster({ brokers: broker.brokers, logger });
  const levels = () =>
    Promise.all(
      ['buffer.usage', 'buffer.limit', 'waiting.messages'].map((name) => total(`xkafka.producer.${name}`)),
    );

  await using producer = new Producer({ cluster, bufferBytes: 8192 });
  await using other = new Producer({ cluster, bufferBytes: 1024 });
  await other.send({ topic: 't', value: 'first' });
  const hold = broker.inject({ api: 'Produce', delayMs: Number.POSITIVE_INFINITY });
  await producer.partitionsFor('t');
  const sends = range(10).map(() => producer.send({ topic: 't', value: 'x'.repeat(1000) }));
  await until(() => hold.hits > 0);
  const [used, limit, waiting] = await levels();
  expect([used > 4096, limit, waiting > 0]).toEqual([true, 8192 + 1024, true]);
  hold.clear();
  await Promise.all(sends);
  await eventually(async () => expect(await levels()).toEqual([0, 8192 + 1024, 0]));

  broker.inject({ api: 'Produce', error: 'NOT_ENOUGH_REPLICAS', times: 2 });
  await producer.send({ topic: 't', value: 'last' });
  expect(await total('xkafka.producer.retries', { 'error.type': 'NOT_ENOUGH_REPLICAS' })).toBe(2);
  expect([await total('messaging.client.sent.messages'), spans('send').length]).toEqual([12, 12]);
  await producer.close();
  expect(await levels()).toEqual([0, 1024, 0]);

  broker.inject({ api: 'Fetch', error: 'NOT_LEADER_OR_FOLLOWER' });
  await using consumer = new Consumer({ cluster, stopAt: 'end' });
  consumer.assign([{ topic: 't', partition: 0 }]);
  expect(await readAll(consumer)).toHaveLength(12);
  expect(await total('xkafka.consumer.retries', { 'error.type': 'NOT_LEADER_OR_FOLLOWER' })).toBe(1);

  await using astray = new Consumer({ cluster });
  astray.assign([{ topic: 't', partition: 0, offset: 99 }]);
  await until(async () => (await astray.poll({ maxRecords: 2 })).length === 2);
  expect(await total('xkafka.consumer.resets', { 'xkafka.reset.reason': 'out-of-range' })).toBe(1);

  // With no answer from the leader, the lag is as of the last fetch.
  await consumer.close();
  const silence = broker.inject({
    api: 'ListOffsets',
    delayMs: Number.POSITIVE_INFINITY,
    times: Number.POSITIVE_INFINITY,
  });
  await astray.poll({ maxRecords: 1 });
  expect(await total(LAG)).toBe(10);
  silence.clear();
});
