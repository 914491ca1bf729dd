import { Admin } from '@x/admin';
import { startBroker } from '@x/broker';
import { Metadata } from '@x/protocol/messages';
import { expect, range, rejection } from '@x/testkit/fixtures';
import { T0, test } from '@x/testkit/fixtures/own-broker';
import { batchOf, wire } from '@x/testkit/fixtures/wire';

test.for([
  [{ node: 3 }, 'Did you mean "nodes"'],
  [{ nodes: 0 }, '"nodes" must be a whole number from 1 to 16'],
  [{ nodes: 2, port: 65_535 }, 'would pass port 65535'],
  [{ timing: 'kafka', consumerSessionTimeoutMs: 6000 }, 'must be at least 45000'],
  [{ topics: ['orders'] }, '"topics" must be an array, each item an object'],
  [{ topics: [{ name: 'a', partition: 2 }] }, 'Did you mean "partitions"'],
  [{ topics: [{ name: 'a b' }] }, 'letters, digits'],
  [{ topics: [{ name: 'a' }, { name: 'a' }] }, 'already exists'],
  [
    { topics: [{ name: 'a', replicationFactor: 2 }] },
    '"replicationFactor" must be a whole number from 1 to 1',
  ],
  [
    { topics: [{ name: 'a', configs: { 'retention.ms': 'soon' } }] },
    'retention.ms: it must be a whole number',
  ],
] as const)('refuses the options %j', async ([options, words]) => {
  const error = await rejection(startBroker(options as never));
  expect(error).toMatchObject({ code: 'INVALID_OPTION', message: expect.stringContaining(words) });
});

test('takes a fixed port, says when it is in use, and frees it on close', async ({ start }) => {
  const { broker } = await start();
  const port = Number(broker.brokers[0]?.split(':')[1]);
  expect(await rejection(startBroker({ port }))).toMatchObject({ code: 'LISTEN_FAILED' });
  await Promise.all([broker.close(), broker.close()]);
  expect((await start({ port })).broker.brokers).toEqual([`127.0.0.1:${port}`]);
  expect(await rejection(broker.startNode(1))).toMatchObject({ code: 'CLOSED' });
});

test('creates a missing topic only when both broker and client want that', async ({ start }) => {
  const created = [];
  for (const autoCreateTopics of [false, true]) {
    const { cluster } = await start({ autoCreateTopics });
    for (const allowAutoTopicCreation of [false, true]) {
      const { body } = await cluster.send('any', Metadata, {
        topics: [{ name: 'new' }],
        allowAutoTopicCreation,
      });
      created.push(body.topics[0]?.partitions.length);
    }
  }
  expect(created).toEqual([0, 0, 0, 1]);
});

test('spreads leaders over the nodes', async ({ start }) => {
  const { cluster } = await start({ nodes: 3, topics: [{ name: 't', partitions: 6 }] });
  const [topic] = await new Admin({ cluster }).describeTopics(['t']);
  expect(topic?.partitions.map(({ leader }) => leader)).toEqual([1, 2, 3, 1, 2, 3]);
});

test.for([
  ['the broker', { retentionBytes: 10_000 }],
  ['the topic', { topics: [{ name: 't', configs: { 'retention.bytes': '10000' } }] }],
] as const)('the byte limit of %s holds on every replica', async ([, options], { start }) => {
  const { broker, cluster } = await start({ nodes: 2, ...options });
  for (const _ of range(50)) await wire(cluster, 't').produce(batchOf(['x'.repeat(900)]));
  await broker.moveLeader(T0, 2);
  const follower = wire(cluster, 't', 2);
  expect((await follower.fetch()).error).toBe('OFFSET_OUT_OF_RANGE');
  const { offset } = await follower.offset(-2);
  expect(offset).toBeGreaterThanOrEqual(39);
  expect(offset).toBeLessThanOrEqual(42);
});

test('a process that has closed its broker ends by itself, whatever was pending', async ({ runNode }) => {
  const program = runNode(new URL('./programs/close-while-busy.ts', import.meta.url));
  await program.succeeded();
  expect(program.lines).toEqual(['closed']);
});
