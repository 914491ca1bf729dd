import { Admin } from '@x/admin';
import { ShareGroup } from '@x/group-coordinator';
import { ShareConsumer } from '@x/share-consumer';
import { expect, range, rejection, until } from '@x/testkit/fixtures';
import { take } from '@x/testkit/fixtures/consumers';
import { test as base, T0 } from '@x/testkit/fixtures/own-broker';

const test = base.extend('queue', ({ start, own }) => async (count: number, configs = {}) => {
  const { broker, cluster } = await start({ nodes: 3, topics: [{ name: 't', configs }] });
  await broker.write(
    't',
    range(count).map((index) => ({ key: `${index}`, value: `${index}` })),
  );
  const member = () => {
    const options = { fetchMaxWaitMs: 50, maxReleaseDelayMs: 0, onAcknowledgeError() {} };
    const consumer = own(new ShareConsumer({ cluster, group: new ShareGroup({ id: 'g' }), ...options }));
    consumer.subscribe(['t']);
    return consumer;
  };
  return { broker, member, admin: new Admin({ cluster }) };
});

const counted = (records) => records.map(({ offset, deliveryCount }) => `${offset}x${deliveryCount}`);

test('consumed waits until a share group has accepted or rejected every record', async ({ queue }) => {
  const { broker, member } = await queue(3);
  const consumer = member();
  const [first, second, third] = await take(consumer, 3);
  await Promise.all([consumer.accept(first), consumer.accept(third)]);
  const { message } = await rejection(broker.consumed('g', { timeoutMs: 10 }));
  expect(message).toContain('t-0 from offset 1');
  void consumer.reject(second);
  await broker.consumed('g');
  await consumer[Symbol.asyncDispose]();
  await broker.consumed('g');
});

test.for(['moves', 'crashes'])(
  'when the leader %s, verdicts hold, and what was acquired comes again as if for the first time',
  async (how, { queue }) => {
    const { broker, member } = await queue(3);
    const consumer = member();
    const records = await until(async () => {
      const polled = [...(await consumer.poll())];
      return polled.length > 0 && polled;
    });
    await consumer.accept(records[1]);
    await (how === 'moves' ? broker.moveLeader(T0) : broker.stopNode(broker.leader(T0)));
    expect(await rejection(consumer.accept(records[0]))).toMatchObject({ code: 'ACKNOWLEDGEMENT_FAILED' });
    await consumer[Symbol.asyncDispose]();
    expect(counted(await take(member(), 2))).toEqual(['0x1', '2x1']);
  },
);

test('a new coordinator has the members and their assignments', async ({ queue }) => {
  const { broker, member, admin } = await queue(1);
  await take(member(), 1);
  const before = await admin.describeGroups(['g']);
  await broker.moveCoordinator({ group: 'g' });
  expect(await admin.describeGroups(['g'])).toEqual(before);
  expect(before).toMatchObject([{ members: [{ assignment: [T0] }] }]);
});

test('a released record that compaction has removed is passed over', async ({ queue }) => {
  const { broker, member } = await queue(0, { 'cleanup.policy': 'compact' });
  await broker.write('t', [{ key: 'k', value: 'old' }]);
  const consumer = member();
  await take(consumer, 1);
  await consumer[Symbol.asyncDispose]();
  await broker.write('t', [{ key: 'k', value: 'new' }]);
  broker.compact();
  const offsets: number[] = [];
  void member().run(({ offset }) => offsets.push(offset));
  await broker.consumed('g');
  expect(offsets).toEqual([1]);
});
