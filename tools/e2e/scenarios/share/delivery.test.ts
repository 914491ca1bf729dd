import { Producer } from '@x/producer';
import { serde } from '@x/protocol';
import { expect, range, rejection, uniqueName, until, waitTogether } from '@x/testkit/fixtures';
import { gate, offsetsOf, take, test } from './support.ts';

waitTogether();

const ascending = (numbers) => numbers.toSorted((a, b) => a - b);

test.concurrent('three members split one partition, and each record is handled once', async ({
  queue,
  member,
  remaining,
}) => {
  const topic = await queue(300, { compression: 'lz4' });
  const shares = [[], [], []];
  const allBusy = gate();
  const members = shares.map(() => member(topic, { value: serde.string }));
  const runs = members.map((consumer, index) =>
    consumer.run(
      async ({ value }) => {
        shares[index].push(Number(value));
        await allBusy.opened;
      },
      { concurrency: 4 },
    ),
  );
  // The 300 records are one batch, of which nobody takes more than it can start on.
  await until(() => shares.every((share) => share.length === 4));
  expect(ascending(shares.flat())).toEqual(range(12));
  allBusy.open();
  await until(() => shares.flat().length >= 300);
  await Promise.all([...members.map((consumer) => consumer.close()), ...runs]);
  expect(ascending(shares.flat())).toEqual(range(300));
  expect(await remaining(topic)).toEqual([]);
});

test.concurrent("a killed member's records come again, and only those", async ({
  queue,
  groupId,
  runNode,
  member,
}) => {
  const topic = await queue(10, { lockMs: 8000 });
  const worker = runNode(new URL('./stuck-worker.ts', import.meta.url), { args: [groupId, topic] });
  await worker.waitFor(({ offset }) => offset === 2);
  await worker.kill();
  const records = await take(member(topic), 10);
  const counts = records.toSorted((a, b) => a.offset - b.offset).map(({ deliveryCount }) => deliveryCount);
  expect(counts).toEqual([2, 2, 2, 1, 1, 1, 1, 1, 1, 1]);
});

test.concurrent('a close that is cut short lets the process exit with handlers stuck', async ({
  queue,
  groupId,
  runNode,
}) => {
  const worker = runNode(new URL('./stuck-worker.ts', import.meta.url), { args: [groupId, await queue(10)] });
  await worker.waitFor('started');
  expect(await worker.stop()).toEqual({ code: 0, signal: null });
  expect(worker.named('ended')).toEqual([{ name: 'ended', code: 'ABORTED' }]);
});

test.concurrent('accepted and rejected records are gone; released and undecided ones come again', async ({
  queue,
  member,
  remaining,
}) => {
  const topic = await queue(4);
  const consumer = member(topic);
  const records = await until(async () => {
    const polled = await consumer.poll();
    return polled.length > 0 && polled;
  });
  expect(structuredClone(records[0])).toMatchObject({
    topic,
    partition: 0,
    offset: 0,
    key: null,
    deliveryCount: 1,
  });
  await Promise.all([consumer.accept(records[0]), consumer.release(records[1]), consumer.reject(records[2])]);
  expect(() => consumer.release(records[0])).toThrow(/already "accept"/);
  expect(() => consumer.accept({ ...records[3] })).toThrow(/not a copy/);
  await consumer.close();
  expect(await remaining(topic)).toEqual([
    [1, 2],
    [3, 2],
  ]);
});

test.concurrent('asking for more accepts what was delivered, and break accepts nothing', async ({
  queue,
  member,
  remaining,
}) => {
  const topic = await queue(5);
  const consumer = member(topic);
  expect(offsetsOf(await take(consumer, 2))).toEqual([0, 1]);
  for await (const { offset } of consumer) if (offset === 3) break;
  await consumer.close();
  expect(await remaining(topic)).toEqual([
    [3, 2],
    [4, 1],
  ]);
});

test.concurrent('a failing handler stops the run, and its record comes again', async ({
  queue,
  member,
  remaining,
}) => {
  const topic = await queue(4);
  const consumer = member(topic);
  const failing = ({ offset }) => offset === 2 && Promise.reject(new Error('no ink'));
  expect(await rejection(consumer.run(failing))).toMatchObject({
    code: 'HANDLER_FAILED',
    topic,
    partition: 0,
    offset: 2,
  });
  await consumer.close();
  expect(await remaining(topic)).toEqual([
    [2, 2],
    [3, 1],
  ]);
});

test.concurrent('onError rejects a record by resolving, and may release it instead', async ({
  queue,
  member,
  remaining,
}) => {
  const topic = await queue(3, { text: (index) => (index === 0 ? '{' : `${index}`) });
  const failed = [];
  const onError = (_error, raw) => failed.push(`${raw.value}`) && raw.offset === 1 && consumer.release(raw);
  const consumer = member(topic, { value: serde.json(), onError });
  const handled = [];
  await consumer.run(({ value, deliveryCount }) => {
    if (value === 1 && deliveryCount === 1) throw new Error('not yet');
    if (handled.push(value) === 2) void consumer.close();
  });
  expect([failed, ascending(handled)]).toEqual([
    ['{', '1'],
    [1, 2],
  ]);
  expect(await remaining(topic)).toEqual([]);
});

test.concurrent('poll delivers what came before an undecodable record, and then rejects', async ({
  queue,
  member,
  remaining,
}) => {
  const topic = await queue(3);
  const value = {
    deserialize: async (bytes) =>
      `${bytes}` === '2' ? Promise.reject(new Error('unknown schema')) : `${bytes}`,
  };
  const consumer = member(topic, { value });
  expect((await consumer.poll({ timeoutMs: 45_000 })).map((record) => record.value)).toEqual(['0', '1']);
  expect(await rejection(consumer.poll())).toMatchObject({ code: 'DESERIALIZATION_FAILED', offset: 2 });
  await consumer.close();
  expect(await remaining(topic)).toEqual([[2, 2]]);
});

test.concurrent('markers and aborted records are passed over', async ({
  admin,
  cluster,
  groupId,
  member,
  own,
  queue,
  remaining,
}) => {
  const topic = await queue(0);
  await admin.alterConfigs([
    { type: 'group', name: groupId, set: { 'share.isolation.level': 'read_committed' } },
  ]);
  const producer = own(new Producer({ cluster, transactionalId: uniqueName('share') }));
  for (const value of ['a', 'aborted', 'b']) {
    const transaction = producer.transaction(async (tx) => {
      await tx.send({ topic, value });
      if (value === 'aborted') throw new Error(value);
    });
    await (value === 'aborted' ? rejection(transaction) : transaction);
  }
  const consumer = member(topic, { value: serde.string });
  expect((await take(consumer, 2)).map(({ value }) => value)).toEqual(['a', 'b']);
  await consumer.commit();
  await consumer.close();
  expect(await remaining(topic)).toEqual([]);
});

test.concurrent('a pattern takes in a new topic, and a record outlasts its subscription', async ({
  createTopic,
  fill,
  member,
  queue,
  remaining,
}) => {
  const topic = await queue(1);
  const consumer = member(topic);
  const [record] = await take(consumer, 1);
  consumer.subscribe([new RegExp(`^${topic}-`)]);
  const late = await createTopic({ name: `${topic}-late`, partitions: 2 });
  await until(
    () => consumer.assignment().length === 2 && consumer.assignment().every((each) => each.topic === late),
  );
  await consumer.accept(record);
  await fill(late, 4, { partitions: 2 });
  expect((await take(consumer, 4)).map((each) => each.topic)).toEqual([late, late, late, late]);
  expect(await remaining(topic)).toEqual([]);
});

test.concurrent("a run's signal ends it, and leaves the consumer open", async ({ queue, member }) => {
  const consumer = member(await queue(2));
  const stop = new AbortController();
  const running = consumer.run(() => stop.abort(), { signal: stop.signal });
  expect(await rejection(consumer.poll())).toMatchObject({ code: 'INVALID_STATE' });
  await running;
  expect(await take(consumer, 1)).toMatchObject([{ offset: 1, deliveryCount: 1 }]);
  const waiting = consumer[Symbol.asyncIterator]().next();
  await consumer.close();
  expect((await waiting).done).toBe(true);
  expect(await rejection(consumer.poll())).toMatchObject({ code: 'CLOSED' });
});

test.concurrent("a member shares the work with Java's", async ({ fill, groupId, java, member, queue }) => {
  const topic = await queue(3);
  const consumer = member(topic);
  const held = await until(async () => (await consumer.poll()).length);
  const other = await java.verifiableShareConsumer({ topic, 'group-id': groupId, verbose: true });
  await fill(topic, 2);
  const theirs = () => other.named('record_data').map(({ offset }) => offset);
  await until(() => theirs().length === 2);
  await consumer.close();
  await until(() => theirs().length === 5);
  expect([held, theirs()]).toEqual([3, [3, 4, 0, 1, 2]]);
});
