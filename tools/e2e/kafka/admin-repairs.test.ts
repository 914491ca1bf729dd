import { Admin } from '@x/admin';
import { Producer } from '@x/producer';
import { InitProducerId, LeaveGroup, Produce } from '@x/protocol/messages';
import { buildBatch } from '@x/protocol/records';
import { eventually, expect, rejection, test, until } from '@x/testkit/fixtures';
import { all, joinGroup, MODES, settled } from '@x/testkit/fixtures/members';
import { startKafka } from '@x/tool-kafka';

test.for(['cooperative', 'KIP-848'])(
  'removing a static member hands its partitions over: %s',
  async (mode, { own, cluster, admin, requires, createTopic, groupId: id }) => {
    await (mode === 'KIP-848' ? requires('consumer-protocol') : requires(LeaveGroup, 3));
    const topic = await createTopic({ partitions: 4 });
    const [stays, gone] = ['stays', 'gone'].map((instanceId) =>
      joinGroup(own, cluster, { id, ...MODES[mode], instanceId }, [topic]),
    );
    await settled([stays, gone], all(topic, 4));
    await gone.member.leave();
    const instances = async () =>
      (await admin.describeGroups([id]))[0].members.map(({ instanceId }) => instanceId).sort();
    expect(await instances()).toEqual(['gone', 'stays']);

    expect((await rejection(admin.removeGroupMembers(id, ['gone', 'unheard-of']))).results).toMatchObject([
      { status: 'fulfilled', value: { instanceId: 'gone' } },
      {
        status: 'rejected',
        reason: {
          code: 'UNKNOWN_MEMBER_ID',
          message: expect.stringMatching(/`describeGroups` shows those that do\.$/),
        },
      },
    ]);
    expect(await instances()).toEqual(['stays']);
    await eventually(() => expect(stays.owned.size).toBe(4));
  },
);

test('log directories show the size of each replica', async ({ own, cluster, admin, createTopic }) => {
  const topic = await createTopic({ partitions: 2 });
  await own(new Producer({ cluster })).send({ topic, toPartition: 1, value: 'x'.repeat(1000) });
  const [dir, ...others] = await admin.describeLogDirs();
  expect(others).toEqual([]);
  expect(dir).toMatchObject({ broker: 1, online: true, path: expect.stringContaining('node-1') });
  expect(dir.usableBytes ?? 0).toBeLessThanOrEqual(dir.totalBytes ?? 0);
  expect(dir.replicas.filter((replica) => replica.topic === topic)).toEqual([
    { topic, partition: 0, sizeBytes: 0, offsetLag: 0, future: false },
    { topic, partition: 1, sizeBytes: 1070, offsetLag: 0, future: false },
  ]);
  await expect(admin.describeLogDirs({ brokers: [9] })).rejects.toThrow(/Broker 9 is not running/);
});

test('a hanging transaction is found and aborted, and a live one beside it is not', async ({
  own,
  connect,
}) => {
  // With its check on, a broker refuses the late write that leaves a transaction hanging.
  const kafka = own(await startKafka({ properties: { 'transaction.partition.verification.enable': false } }));
  const cluster = connect({ brokers: kafka.brokers });
  const admin = own(new Admin({ cluster }));
  const place = { topic: 'orders', partition: 0 };
  await admin.createTopics([{ name: 'orders' }]);
  const stableOffset = async () =>
    (await admin.listOffsets([{ ...place, at: 'latest' }], { isolation: 'read-committed' }))[0].offset;

  const transactionalId = 'late';
  const { producerId, producerEpoch } = await until(async () => {
    const target = { coordinator: 'transaction', key: transactionalId };
    const { body } = await cluster.send(target, InitProducerId, {
      transactionalId,
      transactionTimeoutMs: 60_000,
    });
    return body.errorCode === 0 && body;
  });
  const timestamp = Date.now() - 3_600_000;
  const records = buildBatch([{ value: 'late', timestamp }], {
    stamp: { producerId, producerEpoch, baseSequence: 0, transactional: true },
  });
  const topicData = [{ name: 'orders', partitionData: [{ index: 0, records }] }];
  await cluster.send(
    { leader: place },
    Produce,
    { transactionalId, acks: -1, timeoutMs: 30_000, topicData },
    { maxVersion: 11 },
  );

  await own(new Producer({ cluster, transactionalId: 'live' })).transaction(async (tx) => {
    await tx.send({ topic: 'orders', value: 'live', timestamp });
    const hanging = await admin.listHangingTransactions();
    expect(hanging).toEqual([
      { ...place, startOffset: 0, producerId, producerEpoch, coordinatorEpoch: -1, lastTimestamp: timestamp },
    ]);
    expect(await admin.listHangingTransactions({ topics: ['orders'], olderThanMs: 7_200_000 })).toEqual([]);
    expect(await stableOffset()).toBe(0);

    expect(
      (await rejection(admin.abortHangingTransactions([...hanging, { ...place, startOffset: 1 }]))).results,
    ).toMatchObject([
      { status: 'fulfilled', value: { ...place, startOffset: 0, aborted: true } },
      {
        status: 'rejected',
        reason: { code: 'INVALID_TXN_STATE', message: expect.stringContaining('not hanging') },
      },
    ]);
    expect(await stableOffset()).toBe(1);
    expect(await admin.abortHangingTransactions(hanging)).toEqual([
      { ...place, startOffset: 0, aborted: false },
    ]);
  });
  await eventually(async () => expect(await stableOffset()).toBe(4));
});
