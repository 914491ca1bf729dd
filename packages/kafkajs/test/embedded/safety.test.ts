import { Socket } from 'node:net';
import { Fetch, Heartbeat, InitProducerId, JoinGroup, OffsetCommit, Produce } from '@x/protocol/messages';
import {
  test as base,
  describe,
  eventually,
  expect,
  range,
  rejection,
  until,
  waitTogether,
} from '@x/testkit/fixtures';
import { listen, numbered, ours, stageFor, through } from '@x/testkit/fixtures/differential';
import { readBack } from '@x/testkit/fixtures/read-back';

waitTogether();

const test = base.extend({
  /** The adapter, with every socket through the fault proxy. */
  stage: ({ brokers, createTopic, own, proxy }, use) =>
    use((partitions = 1, config = {}) =>
      stageFor(ours, { brokers, createTopic, own }, partitions, { socketFactory: through(proxy), ...config }),
    ),
});

const values = (messages) => messages.map(({ value }) => String(value));

describe.concurrent('a producer', () => {
  test('keeps the order of calls that nobody awaits, however large, and disconnect waits for them', async ({
    stage,
  }) => {
    const { producer: connect, topic, read } = await stage();
    const producer = await connect();
    const large = range(60).map((n) => ({ key: String(n), value: Buffer.alloc(100_000) }));
    const sends = [large, [{ key: '60', value: '' }], [{ key: '61', value: '' }]].map((messages, n) =>
      producer.send({ topic, messages, compression: n }),
    );
    await producer.disconnect();
    expect((await Promise.all(sends)).map(([{ baseOffset }]) => baseOffset)).toEqual(['0', '60', '61']);
    expect((await read(62)).map(({ key }) => Number(key))).toEqual(range(62));
  });

  test('writes once when a reply is lost', async ({ stage, proxy }) => {
    const { send, read } = await stage(1, {
      requestTimeout: 1_000,
      retry: { retries: 60, maxRetryTime: 1_000 },
    });
    proxy.dropReply(Produce);
    await send(numbered(2));
    expect(await send([{ value: 'last' }])).toMatchObject([{ baseOffset: '2' }]);
    expect(values(await read(3))).toEqual(['m0', 'm1', 'last']);
  });

  test('says when it cannot know whether it wrote, and reports the timeouts', async ({ stage, proxy }) => {
    const { producer: connect, topic } = await stage(1, {
      requestTimeout: 1_500,
      retry: { retries: 1, initialRetryTime: 1_500 },
    });
    const producer = await connect();
    const timeouts = listen(producer, 'REQUEST_TIMEOUT');
    await until(() => producer.send({ topic, messages: numbered(1) }));
    proxy.holdReply(Produce, { times: Number.POSITIVE_INFINITY });
    const error = await rejection(producer.send({ topic, messages: numbered(1) }));
    expect(error).toMatchObject({ name: 'KafkaJSNumberOfRetriesExceeded', outcome: 'unknown' });
    await eventually(() =>
      expect(timeouts[0][1]).toMatchObject({ apiName: 'Produce', broker: expect.stringMatching(/:\d+$/) }),
    );
  });

  test('has the retry defaults that KafkaJS has under NODE_ENV=test', async ({ stage, proxy }) => {
    const { send } = await stage(1, { requestTimeout: 1_500, retry: { maxRetryTime: 10 } });
    await until(() => send(numbered(1)));
    // NOT_ENOUGH_REPLICAS
    proxy.failReply(Produce, 19, { times: Number.POSITIVE_INFINITY });
    expect([process.env.NODE_ENV, (await rejection(send(numbered(1)))).retryCount]).toEqual(['test', 15]);
  });

  test('asks for no producer id under idempotent: false', async ({ stage, proxy }) => {
    const { producer, topic } = await stage();
    const asked = proxy.watch(InitProducerId);
    await (await producer({ idempotent: false })).send({ topic, messages: numbered(1) });
    expect(asked.requests).toHaveLength(0);
    await (await producer()).send({ topic, messages: numbered(1) });
    expect(asked.requests).toHaveLength(1);
  });

  test('has every codec, in transactions too, and never calls a registered one', async ({ stage, proxy }) => {
    const { producer: connect, topic, read, groupId } = await stage();
    ours.CompressionCodecs[ours.CompressionTypes.Snappy] = () => expect.unreachable();
    const produced = proxy.watch(Produce);
    const transaction = await (await connect({ transactionalId: groupId })).transaction();
    const value = 'abc'.repeat(500);
    for (const compression of range(5)) await transaction.send({ topic, compression, messages: [{ value }] });
    await transaction.commit();
    // The low bits of a batch's attributes.
    expect(produced.requests.map(({ body }) => body.topicData[0].partitionData[0].records[22] & 7)).toEqual(
      range(5),
    );
    expect(values(await read(5))).toEqual(range(5).map(() => value));
  });

  test('takes a timestamp from before 1970', async ({ stage, cluster }) => {
    const { send, topic } = await stage();
    await send([{ value: 'a', timestamp: '-157766400000' }]);
    expect(await readBack(cluster, topic)).toMatchObject([{ timestamp: -157_766_400_000 }]);
  });

  test('writes nothing of a call with a bad message, and commits no transaction that had one', async ({
    stage,
  }) => {
    const { producer: connect, send, topic, read, groupId } = await stage();
    for (const bad of [
      { value: 7 },
      { value: 'a', headers: { n: 1 } },
      { value: 'a', timestamp: 'noon' },
      { value: 'a', partition: -1 },
      null,
    ])
      expect(await rejection(send([{ value: 'good' }, bad]))).toMatchObject({
        name: 'KafkaJSNonRetriableError',
      });
    const transaction = await (await connect({ transactionalId: groupId })).transaction();
    await transaction.send({ topic, messages: [{ value: 'half' }] });
    await rejection(transaction.send({ topic, messages: [{ value: 7 }] }));
    expect((await rejection(transaction.commit())).message).toMatch(/its value is of type number/);
    await transaction.abort();
    await send([{ value: 'only' }]);
    expect(values(await read(1))).toEqual(['only']);
  });

  test('waits for a socket that its factory connects later', async ({ stage }) => {
    const socketFactory = ({ host, port, onConnect }) => {
      const socket = new Socket();
      setTimeout(() => socket.connect(port, host, onConnect), 20);
      return socket;
    };
    expect(await (await stage(1, { socketFactory })).send(numbered(1))).toMatchObject([{ baseOffset: '0' }]);
  });
});

describe.concurrent('a consumer', () => {
  test('does not resolve the rest of a batch that isRunning cut short', async ({ stage }) => {
    const { consumer: connect, send, committed } = await stage();
    await send(numbered(5));
    const consumer = await connect();
    const entered = Promise.withResolvers();
    await consumer.run({
      async eachBatch({ resolveOffset, isRunning }) {
        resolveOffset('1');
        entered.resolve();
        await until(() => !isRunning());
      },
    });
    await entered.promise;
    await consumer.stop();
    expect(await committed()).toEqual(['2']);
  });

  test('ends a batch at its next heartbeat when the group rebalances, and nothing comes twice', async ({
    stage,
  }) => {
    const { consumer: connect, send } = await stage();
    await send(numbered(3));
    const seen = [];
    let interruption: unknown;
    const eachBatch = async ({ batch, resolveOffset, heartbeat }) => {
      for (const { offset } of batch.messages) {
        seen.push(offset);
        resolveOffset(offset);
        if (offset !== '0') continue;
        interruption = await until(() => heartbeat().catch((error) => error));
        throw interruption;
      }
    };
    const first = await connect();
    const events = listen(first, 'GROUP_JOIN', 'REBALANCING', 'CRASH');
    await first.run({ eachBatch });
    await until(() => seen.length > 0);
    await (await connect()).run({ eachBatch });
    await until(() => seen.includes('2') && events.length === 3);
    expect(interruption).toMatchObject({ type: 'REBALANCE_IN_PROGRESS' });
    expect(seen).toEqual(['0', '1', '2']);
    expect(events.map(([key]) => key)).toEqual(['GROUP_JOIN', 'REBALANCING', 'GROUP_JOIN']);
  });

  test('commits nothing for a partition that it lost, and reads it again', async ({ stage, proxy }) => {
    const { consumer: connect, send, committed } = await stage();
    await send(numbered(2));
    const consumer = await connect();
    const commits = proxy.watch(OffsetCommit);
    let batches = 0;
    await consumer.run({
      async eachBatch({ isStale }) {
        if (++batches > 1) return;
        // ILLEGAL_GENERATION
        proxy.failReply(Heartbeat, 22);
        await until(isStale);
      },
    });
    await eventually(async () => expect(await committed()).toEqual(['2']));
    expect([batches, commits.requests.length]).toEqual([2, 1]);
  });

  test('keeps a first message that failed, though it started at the end', async ({ stage }) => {
    const { consumer: connect, send } = await stage();
    await send([{ value: 'old' }]);
    const consumer = await connect({ retry: { retries: 0, initialRetryTime: 1 } }, { fromBeginning: false });
    const crashes = listen(consumer, 'CRASH');
    const seen = [];
    await consumer.run({
      eachMessage: async ({ message }) =>
        crashes.length > 0 ? seen.push(message) : Promise.reject(new Error('Down')),
    });
    await send([{ value: 'new' }]);
    await until(() => seen.length > 0);
    expect(values(seen)).toEqual(['new']);
  });

  test('does not restart after a disconnect that came while restartOnFailure was deciding', async ({
    stage,
  }) => {
    const { consumer: connect, send } = await stage();
    await send(numbered(1));
    const restartOnFailure = () => consumer.disconnect().then(() => true);
    const consumer = await connect({ retry: { retries: 0, restartOnFailure } });
    const crashes = listen(consumer, 'CRASH');
    await consumer.run({ eachMessage: () => Promise.reject(new Error('Down')) });
    expect((await until(() => crashes[0]))[1].restart).toBe(false);
  });

  test('goes on with other partitions beside a slow one, whose backlog it leaves on the broker', async ({
    stage,
    proxy,
  }) => {
    const { consumer: connect, send } = await stage(2);
    for (const _ of range(40)) await send([{ partition: 0, value: Buffer.alloc(10_000) }]);
    const fetches = proxy.watch(Fetch);
    const consumer = await connect({ maxBytesPerPartition: 20_000, maxBytes: 40_000 });
    const slow = Promise.withResolvers();
    const seen = [[], []];
    await consumer.run({
      partitionsConsumedConcurrently: 2,
      async eachMessage({ partition, message }) {
        seen[partition].push(Number(message.offset));
        if (partition === 0) await slow.promise;
      },
    });
    for (const count of [1, 2, 3]) {
      await send(numbered(1, 1));
      await until(() => seen[1].length === count && seen[0].length === 1);
    }
    const offsets = fetches.requests.flatMap(({ body }) =>
      body.topics.flatMap(({ partitions }) => partitions.map(({ fetchOffset }) => fetchOffset)),
    );
    slow.resolve();
    expect(Math.max(...offsets)).toBeLessThan(20);
    await eventually(() => expect(seen[0]).toEqual(range(40)));
  });

  test('commits past a marker that comes after its messages were handled', async ({ stage }) => {
    const { consumer: connect, producer, topic, groupId, committed } = await stage();
    const transaction = await (await producer({ transactionalId: groupId })).transaction();
    await transaction.send({ topic, messages: numbered(2) });
    await (await connect({ readUncommitted: true })).run({ eachMessage: async () => {} });
    await eventually(async () => expect(await committed()).toEqual(['2']));
    await transaction.commit();
    await eventually(async () => expect(await committed()).toEqual(['3']));
  });

  test('loses nothing when a seek lands out of range and the first message then fails', async ({ stage }) => {
    const { consumer: connect, send, topic } = await stage();
    await send(numbered(2));
    const consumer = await connect();
    const seen = [];
    await consumer.run({
      eachMessage: async ({ message }) => seen.push(message.offset) > 1 || Promise.reject(new Error('Down')),
    });
    consumer.seek({ topic, partition: 0, offset: '1000' });
    await eventually(() => expect(seen).toEqual(['0', '0', '1']));
  });

  test('honours an offset that is resolved after its batch, during a pause', async ({ stage }) => {
    const { consumer: connect, send } = await stage();
    await send(numbered(2));
    const consumer = await connect();
    const ends = listen(consumer, 'END_BATCH_PROCESS');
    const batches = [];
    await consumer.run({
      eachBatchAutoResolve: false,
      eachBatch: async (payload) => batches.push({ ...payload, resume: payload.pause() }),
    });
    await until(() => ends.length > 0);
    batches[0].resolveOffset('0');
    batches[0].resume();
    expect((await until(() => batches[1])).batch.firstOffset()).toBe('1');
  });

  test('commits large batches that it has handled, while a later one hangs', async ({ stage }) => {
    const { consumer: connect, send, committed } = await stage();
    await send(range(900).map(() => ({ value: Buffer.alloc(84) })));
    const hanging = Promise.withResolvers();
    let handled = '0';
    const eachBatch = async ({ batch }) => {
      if (batch.offsetLag() === '0') await hanging.promise;
      else handled = String(Number(batch.lastOffset()) + 1);
    };
    await (await connect({ maxBytesPerPartition: 30_000 })).run({ eachBatch });
    await eventually(async () =>
      expect(await committed()).toEqual([Number(handled) >= 600 && handled]),
    ).finally(hanging.resolve);
  });

  test('seeks to either end, and resets an idle group to either', async ({ stage }) => {
    const { consumer: connect, send, topic, groupId, admin, committed } = await stage();
    await send([{ value: 'a', headers: { constructor: 'b', ['__proto__']: 'c' } }, { value: 'd' }]);
    const consumer = await connect({}, { fromBeginning: false });
    const seen = [];
    await consumer.run({ eachMessage: async ({ message }) => seen.push(message) });
    consumer.seek({ topic, partition: 0, offset: '-2' });
    await until(() => seen.length === 2);
    await consumer.stop();
    expect(Object.entries(seen[0].headers).join()).toBe('constructor,b,__proto__,c');
    for (const [earliest, offset] of [
      [false, '2'],
      [true, '0'],
    ]) {
      await (await admin()).resetOffsets({ groupId, topic, earliest });
      expect(await committed()).toEqual([offset]);
    }
    await consumer.run({ eachMessage: async ({ message }) => seen.push(message) });
    consumer.seek({ topic, partition: 0, offset: '-1' });
    await eventually(async () => expect(await committed()).toEqual(['2']));
    expect(seen).toHaveLength(2);
  });

  test('reads a pattern whose subscribe was not awaited, and lets disconnect overtake one', async ({
    stage,
  }) => {
    const { newConsumer, send, topic } = await stage();
    await send(numbered(2));
    const [consumer, hasty] = [newConsumer(), newConsumer()];
    const seen = [];
    void consumer.subscribe({ topic: new RegExp(`^${topic}$`), fromBeginning: true });
    await consumer.run({ eachMessage: async ({ message }) => seen.push(message) });
    await eventually(() => expect(values(seen)).toEqual(['m0', 'm1']));
    await expect(Promise.all([hasty.subscribe({ topic }), hasty.disconnect()])).resolves.toHaveLength(2);
  });

  test('keeps each batch within its bytes, and tells the group its own rebalanceTimeout', async ({
    stage,
    proxy,
  }) => {
    const { consumer: connect, send } = await stage();
    await send([100, 100, 900, 100].map((size) => ({ value: Buffer.alloc(size) })));
    const joins = proxy.watch(JoinGroup);
    const sizes = [];
    const consumer = await connect({ maxBytesPerPartition: 250, rebalanceTimeout: 12_345 });
    await consumer.run({ eachBatch: async ({ batch }) => sizes.push(batch.messages.length) });
    await eventually(() => expect(sizes).toEqual([2, 1, 1]));
    expect(joins.requests[0].body.rebalanceTimeoutMs).toBe(12_345);
  });

  test('goes on with a topic that was made again while its handler ran', async ({
    stage,
    admin,
    createTopic,
  }) => {
    const { consumer: connect, send, producer, topic, committed } = await stage();
    await send(numbered(5));
    const consumer = await connect({ metadataMaxAge: 50 });
    const crashes = listen(consumer, 'CRASH');
    const remade = Promise.withResolvers();
    const seen = [];
    await consumer.run({
      eachBatch: async ({ batch }) => seen.push(...values(batch.messages)) && remade.promise,
    });
    await until(() => seen.length > 0);
    await admin.deleteTopics([topic]);
    await createTopic({ name: topic });
    await (await producer()).send({ topic, messages: [{ value: 'new' }] });
    remade.resolve();
    await eventually(async () => expect([seen.at(-1), await committed()]).toEqual(['new', ['1']]));
    expect(crashes).toEqual([]);
  });

  test('gives a partition that an assigner hands to two members to one, and reports a stray topic', async ({
    stage,
  }) => {
    const { consumer: connect, topic } = await stage();
    const toEverybody = (context) => ({
      ...ours.PartitionAssigners.roundRobin(context),
      async assign({ members }) {
        const memberAssignment = ours.AssignerProtocol.MemberAssignment.encode({
          version: 0,
          assignment: { [topic]: [0], stray: [0] },
        });
        return members.map(({ memberId }) => ({ memberId, memberAssignment }));
      },
    });
    const consumers = await Promise.all(range(2).map(() => connect({ partitionAssigners: [toEverybody] })));
    const strays = consumers.map((consumer) => listen(consumer, 'RECEIVED_UNSUBSCRIBED_TOPICS'));
    await Promise.all(consumers.map((consumer) => consumer.run({ eachMessage: async () => {} })));
    await eventually(async () => {
      const { members, state } = await consumers[0].describeGroup();
      const shares = members.map(
        ({ memberAssignment }) =>
          ours.AssignerProtocol.MemberAssignment.decode(memberAssignment).assignment[topic],
      );
      expect([state, shares.length, shares.filter(Boolean)]).toEqual(['Stable', 2, [[0]]]);
    });
    expect(strays.flat()[0][1]).toMatchObject({ topicsNotSubscribed: ['stray'], topicsSubscribed: [topic] });
  });
});
