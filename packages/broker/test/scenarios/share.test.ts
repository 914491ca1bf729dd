// Bare requests of a share group, to hold the embedded broker to the very answers of real Kafka.

import { randomUUID } from 'node:crypto';
import type { Init } from '@x/protocol';
import {
  ConsumerGroupHeartbeat,
  errorName,
  JoinGroup,
  OffsetCommit,
  OffsetDelete,
  ShareAcknowledge,
  ShareFetch,
  type ShareFetchRequest,
  ShareGroupHeartbeat,
} from '@x/protocol/messages';
import { buildBatch } from '@x/protocol/records';
import { eventually, expect, range, rejection, uniqueName, until } from '@x/testkit/fixtures';
import { batchOf, only } from '@x/testkit/fixtures/wire';
import { test as base } from './fixtures.ts';

const [GAP, ACCEPT, RELEASE, REJECT, RENEW] = [0, 1, 2, 3, 4];

const span = (firstOffset: number, lastOffset: number, ...acknowledgeTypes: number[]) => ({
  firstOffset,
  lastOffset,
  acknowledgeTypes,
});

/** A share group that has been assigned a topic, which has one batch of each size. */
const test = base.extend('queue', ({ admin, cluster, groupId, own, partition, requires }) => {
  return async (sizes: number[], configs: Record<string, string | number> = {}) => {
    await requires(ShareFetch, 2);
    const set = { 'share.auto.offset.reset': 'earliest', ...configs };
    await admin.alterConfigs([{ type: 'group', name: groupId, set }]);
    const { topic, produce } = await partition();
    for (const size of sizes) await produce(batchOf(range(size).map(String)));
    const coordinator = { coordinator: 'group', key: groupId } as const;
    const heartbeat = async (memberEpoch: number, memberId = 'founder') => {
      const request = { groupId, memberId, memberEpoch, subscribedTopicNames: [topic] };
      return (await cluster.send(coordinator, ShareGroupHeartbeat, request)).body;
    };
    const { topicId } = await until(async () => (await heartbeat(0)).assignment?.topicPartitions[0]);

    function member() {
      const lane = cluster.lane('share');
      own({ close: async () => lane.close() });
      const leader = { leader: { topic, partition: 0 } };
      const ids = { groupId, memberId: randomUUID() };
      let epoch = 0;
      const topicsOf = (acknowledgementBatches: ReturnType<typeof span>[]) => [
        { topicId, partitions: [{ partitionIndex: 0, acknowledgementBatches }] },
      ];
      return {
        disconnect: () => lane.close(),
        /** What was acquired, as `offset` and delivery count, or the error. */
        async fetch(
          maxRecords: number,
          request: Init<ShareFetchRequest> = {},
          acks: ReturnType<typeof span>[] = [],
        ) {
          const { body } = await lane.send(leader, ShareFetch, {
            ...ids,
            shareSessionEpoch: request.shareSessionEpoch ?? epoch++,
            maxRecords,
            batchSize: maxRecords,
            shareAcquireMode: 1,
            maxWaitMs: 20_000,
            minBytes: 1,
            topics: topicsOf(acks),
            ...request,
          });
          if (body.errorCode) return errorName(body.errorCode);
          const acquired = body.responses.flatMap((each) => only(each.partitions).acquiredRecords);
          return acquired
            .flatMap(({ firstOffset, lastOffset, deliveryCount }) =>
              range(lastOffset - firstOffset + 1).map((index) => `${firstOffset + index}x${deliveryCount}`),
            )
            .join(' ');
        },
        async acknowledge(acks: ReturnType<typeof span>[], request = {}) {
          const { body } = await lane.send(leader, ShareAcknowledge, {
            ...ids,
            shareSessionEpoch: 'shareSessionEpoch' in request ? undefined : epoch++,
            topics: acks.length > 0 ? topicsOf(acks) : [],
            ...request,
          });
          return errorName(body.errorCode || (body.responses[0]?.partitions[0]?.errorCode ?? 0));
        },
      };
    }
    return { topic, coordinator, heartbeat, member, produce };
  };
});

const briefly = { maxWaitMs: 200 };

test.concurrent('records are acquired up to the limit, or by the batch, and verdicts decide what comes again', async ({
  queue,
  admin,
  groupId,
}) => {
  const { member } = await queue([3, 3, 1]);
  const [a, b] = [member(), member()];
  expect(await a.fetch(3)).toBe('0x1 1x1 2x1');
  expect(await b.fetch(1, { shareAcquireMode: 0 })).toBe('3x1 4x1 5x1');
  expect(await a.acknowledge([span(0, 2, ACCEPT, RELEASE, REJECT)])).toBe('NONE');
  expect(await b.fetch(1, {}, [span(3, 3, GAP)])).toBe('1x2');
  await eventually(async () => expect(await admin.listGroupLag(groupId)).toMatchObject([{ lag: 4 }]));
  expect(await admin.listGroupOffsets(groupId)).toMatchObject([{ offset: 1 }]);
});

test.concurrent('wrong acknowledgements are refused, all of a partition together', async ({ queue }) => {
  const { member } = await queue([4]);
  const [a, b] = [member(), member()];
  await a.fetch(2);
  await b.fetch(1);
  expect({
    anothers: await a.acknowledge([span(0, 0, ACCEPT), span(2, 2, ACCEPT)]),
    unacquired: await a.acknowledge([span(3, 3, ACCEPT)]),
    beyond: await a.acknowledge([span(4, 4, ACCEPT)]),
    descending: await a.acknowledge([span(1, 1, ACCEPT), span(0, 0, ACCEPT)]),
    miscounted: await a.acknowledge([span(0, 1, ACCEPT, ACCEPT, ACCEPT)]),
    unknownType: await a.acknowledge([span(0, 0, 5)]),
    unannouncedRenewal: await a.acknowledge([span(0, 0, RENEW)]),
    renewal: await a.acknowledge([span(0, 1, RENEW)], { isRenewAck: true }),
    first: await a.acknowledge([span(1, 1, ACCEPT)]),
    again: await a.acknowledge([span(1, 1, ACCEPT)]),
  }).toEqual({
    anothers: 'INVALID_RECORD_STATE',
    unacquired: 'INVALID_RECORD_STATE',
    beyond: 'INVALID_REQUEST',
    descending: 'INVALID_REQUEST',
    miscounted: 'INVALID_REQUEST',
    unknownType: 'INVALID_REQUEST',
    unannouncedRenewal: 'INVALID_REQUEST',
    renewal: 'NONE',
    first: 'NONE',
    again: 'INVALID_RECORD_STATE',
  });
});

test.concurrent('a session counts its requests, and its end frees its records', async ({ queue }) => {
  const { member } = await queue([2], { 'share.record.lock.duration.ms': 60_000 });
  const [a, b, c] = [member(), member(), member()];
  expect(await a.fetch(1, { shareSessionEpoch: 1 })).toBe('SHARE_SESSION_NOT_FOUND');
  expect(await a.fetch(1, { shareSessionEpoch: 0 }, [span(0, 0, ACCEPT)])).toBe('INVALID_REQUEST');
  expect(await a.fetch(2)).toBe('0x1 1x1');
  expect(await a.fetch(1, { shareSessionEpoch: 5 })).toBe('INVALID_SHARE_SESSION_EPOCH');
  expect(await a.acknowledge([], { shareSessionEpoch: 0 })).toBe('INVALID_SHARE_SESSION_EPOCH');
  expect(await a.acknowledge([span(0, 0, ACCEPT)], { shareSessionEpoch: -1 })).toBe('NONE');
  expect(await b.fetch(2)).toBe('1x2');
  b.disconnect();
  expect(await c.fetch(2)).toBe('1x3');
});

test.concurrent('a lock runs out, and at the delivery limit the record is dropped', async ({ queue }) => {
  const { member } = await queue([1], {
    'share.record.lock.duration.ms': 1000,
    'share.delivery.count.limit': 2,
  });
  const [a, b] = [member(), member()];
  expect([await a.fetch(1), await b.fetch(1)]).toEqual(['0x1', '0x2']);
  expect(await a.acknowledge([span(0, 0, ACCEPT)])).toBe('INVALID_RECORD_STATE');
  // This wait outlasts the second lock.
  expect(await a.fetch(1, { maxWaitMs: 1500 })).toBe('');
});

test.concurrent('records that keep coming back come in smaller numbers, and alone at the last', async ({
  queue,
}) => {
  const a = (await queue([4])).member();
  const rounds = [];
  for (const _ of range(7)) {
    const acquired = await a.fetch(10);
    const offsets = acquired.split(' ').map((each) => Number.parseInt(each, 10));
    rounds.push(acquired);
    await a.acknowledge(offsets.map((offset) => span(offset, offset, RELEASE)));
  }
  expect(rounds.slice(2)).toEqual(['0x3 1x3 2x3 3x3', '0x4 1x4', '0x5', '1x5', '2x4 3x4']);
});

test.concurrent('a record that is not done holds back those that are too far behind it', async ({
  queue,
}) => {
  const a = (await queue([60, 60, 60], { 'share.partition.max.record.locks': 100 })).member();
  expect((await a.fetch(500)).split(' ')).toHaveLength(100);
  // The rest of a batch that was split still comes.
  expect((await a.fetch(500)).split(' ')).toHaveLength(20);
  await a.acknowledge([span(1, 119, ACCEPT)]);
  expect(await a.fetch(1, briefly)).toBe('');
  expect(await a.fetch(1, {}, [span(0, 0, ACCEPT)])).toBe('120x1');
});

test.concurrent('a group starts a while back if it is told to, and passes deleted records', async ({
  queue,
  admin,
}) => {
  const { member, produce, topic } = await queue([], { 'share.auto.offset.reset': 'by_duration:PT1H' });
  await produce(buildBatch([{ value: 'old', timestamp: Date.now() - 7_200_000 }]));
  for (const value of ['a', 'b', 'c']) await produce(batchOf([value]));
  const a = member();
  expect(await a.fetch(1)).toBe('1x1');
  await a.acknowledge([span(1, 1, RELEASE)]);
  await admin.deleteRecords([{ topic, partition: 0, offset: 3 }]);
  expect(await until(() => a.fetch(5, briefly))).toBe('3x1');
});

test.concurrent('members are fenced by epoch, and no other type of group takes the id', async ({
  queue,
  cluster,
  groupId,
}) => {
  const { heartbeat, coordinator, topic } = await queue([]);
  const { memberEpoch } = await heartbeat(0);
  const error = async (reply: Promise<{ errorCode: number }>) => errorName((await reply).errorCode);
  expect(await error(heartbeat(memberEpoch + 5))).toBe('FENCED_MEMBER_EPOCH');
  expect(await error(heartbeat(memberEpoch, 'stranger'))).toBe('UNKNOWN_MEMBER_ID');
  expect(await error(heartbeat(-1))).toBe('NONE');

  const topics = [{ name: topic, partitions: [{ partitionIndex: 0 }] }];
  const join = { groupId, sessionTimeoutMs: 9000, protocolType: 'consumer', protocols: [{ name: 'range' }] };
  const beat = {
    groupId,
    memberId: 'm',
    rebalanceTimeoutMs: 9000,
    subscribedTopicNames: [],
    topicPartitions: [],
  };
  const { body } = await cluster.send(coordinator, OffsetCommit, { groupId, topics }, { maxVersion: 9 });
  const codes = [
    (await cluster.send(coordinator, JoinGroup, join)).body,
    (await cluster.send(coordinator, ConsumerGroupHeartbeat, beat)).body,
    (await cluster.send(coordinator, OffsetDelete, { groupId, topics })).body,
    only(only(body.topics).partitions),
  ].map(({ errorCode }) => errorName(errorCode));
  expect(codes).toEqual(['INCONSISTENT_GROUP_PROTOCOL', ...Array(3).fill('GROUP_ID_NOT_FOUND')]);
});

test.concurrent('an operator describes a group, and moves, forgets and deletes it once it is empty', async ({
  queue,
  admin,
  groupId,
}) => {
  const { heartbeat, member, topic } = await queue([3]);
  const at = (offset: number) => [{ topic, partition: 0, offset }];
  await heartbeat(0);
  expect(await admin.describeGroups([groupId])).toMatchObject([
    {
      type: 'share',
      state: 'Stable',
      assignor: 'simple',
      members: [{ assignment: [{ topic, partition: 0 }] }],
    },
  ]);
  expect(await admin.listGroups()).toContainEqual(expect.objectContaining({ id: groupId, type: 'share' }));
  expect(await rejection(admin.setGroupOffsets(groupId, at(2)))).toMatchObject({ code: 'NON_EMPTY_GROUP' });
  await heartbeat(-1);
  await admin.setGroupOffsets(groupId, at(2));
  expect(await admin.listGroupOffsets(groupId)).toMatchObject(at(2));
  expect(await member().fetch(5)).toBe('2x1');
  await admin.deleteGroupOffsets(groupId, [{ topic }]);
  expect(await admin.listGroupOffsets(groupId)).toEqual([]);
  await admin.setGroupOffsets(groupId, at(1));
  await admin.deleteGroups([groupId]);
  expect(await rejection(admin.describeGroups([groupId]))).toMatchObject({ code: 'GROUP_ID_NOT_FOUND' });
  await heartbeat(0);
  expect(await admin.listGroupOffsets(groupId)).toEqual([]);
});

test.concurrent('group configs are checked', async ({ admin, requires }) => {
  await requires(ShareFetch, 2);
  for (const set of [
    { 'share.auto.offset.reset': 'none' },
    { 'share.auto.offset.reset': 'by_duration:1h' },
    { 'share.delivery.count.limit': 11 },
    { 'share.isolation.level': 'committed' },
    { 'share.partition.max.record.locks': 4001 },
    { 'share.record.lock.duration.ms': 999 },
    { 'share.session.timeout.ms': 5000, 'share.heartbeat.interval.ms': 5000 },
    { 'share.lock.ms': 1000 },
  ]) {
    const error = await rejection(admin.alterConfigs([{ type: 'group', name: uniqueName('group'), set }]));
    expect([set, error.code]).toEqual([set, 'INVALID_CONFIG']);
  }
});
