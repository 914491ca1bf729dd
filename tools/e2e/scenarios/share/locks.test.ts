import { once } from 'node:events';
import {
  ApiVersions,
  ErrorCode,
  ShareAcknowledge,
  ShareFetch,
  ShareGroupDescribe,
  ShareGroupHeartbeat,
} from '@x/protocol/messages';
import { expect, rejection, until, waitTogether } from '@x/testkit/fixtures';
import { gate, take, test } from './support.ts';

waitTogether();

/** A renewal is due after a third of this, which leaves a loaded machine 4 s to make it. */
const lockMs = 6000;

const renewals = (proxy) => proxy.watch(ShareAcknowledge, { when: ({ body }) => body.isRenewAck });

test.concurrent('a handler keeps its record for longer than a lock lasts', async ({
  queue,
  member,
  proxy,
  remaining,
  warnings,
}) => {
  const topic = await queue(1, { lockMs });
  const renewed = renewals(proxy);
  const consumer = member(topic, { dial: proxy.dial });
  const counts = [];
  // The free slot would get the record again, were its lock to run out.
  await consumer.run(
    async ({ deliveryCount }) => {
      counts.push(deliveryCount);
      await until(() => renewed.hits >= 5);
      await consumer.close();
    },
    { concurrency: 2 },
  );
  expect(counts).toEqual([1]);
  expect(warnings.join()).not.toContain('deliver these records again');
  expect(await remaining(topic)).toEqual([]);
});

test.concurrent('a stuck member gives its record back at maxProcessingMs, and makes way for others', async ({
  queue,
  member,
  warnings,
}) => {
  const topic = await queue(1);
  const stuck = member(topic, { maxProcessingMs: 1000 });
  const reasons = [];
  const running = stuck.run((_record, signal) => {
    signal.addEventListener('abort', () => reasons.push(signal.reason));
    return gate().opened;
  });
  await until(() => reasons.length > 0 && stuck.assignment().length === 0);
  expect(reasons).toMatchObject([
    { code: 'ACKNOWLEDGEMENT_FAILED', cause: { code: 'MAX_PROCESSING_EXCEEDED' } },
  ]);
  expect(warnings.join()).toMatch(/may deliver these records again.*maxProcessingMs/);
  expect(await take(member(topic), 1)).toMatchObject([{ deliveryCount: 2 }]);
  await Promise.all([stuck.close(), running]);
});

test.concurrent('renew keeps a record past maxProcessingMs, and the member then reads on', async ({
  fill,
  queue,
  member,
}) => {
  const topic = await queue(1, { lockMs });
  const consumer = member(topic, { maxProcessingMs: 4000 });
  const [record] = await take(consumer, 1);
  const end = performance.now() + 9000;
  await until(() => {
    consumer.renew(record);
    return performance.now() > end;
  });
  await consumer.accept(record);
  await fill(topic, 1);
  expect(await take(consumer, 1)).toMatchObject([{ offset: 1 }]);
});

test.concurrent('a lock that runs out aborts the handler, is reported, and the record comes again', async ({
  queue,
  member,
  proxy,
}) => {
  const topic = await queue(1, { lockMs });
  const held = proxy.holdRequest(ShareAcknowledge);
  const reports = [];
  const consumer = member(topic, {
    dial: proxy.dial,
    onAcknowledgeError: (...report) => reports.push(report),
  });
  const counts = [];
  await consumer.run(async ({ deliveryCount }, { signal }) => {
    if (counts.push(deliveryCount) === 2) return consumer.close();
    await once(signal, 'abort');
    held.clear();
    signal.throwIfAborted();
  });
  expect(counts).toEqual([1, 2]);
  expect(reports).toMatchObject([[{ topic, offset: 0, cause: { code: 'LOCK_EXPIRED' } }, [{ offset: 0 }]]]);
});

test.concurrent.for([
  ['is lost', (proxy) => proxy.dropRequest(ShareAcknowledge)],
  [
    'meets no session',
    (proxy) => proxy.answer(ShareAcknowledge, () => ({ errorCode: ErrorCode.SHARE_SESSION_NOT_FOUND })),
  ],
])(
  'an acknowledgement that %s fails the commit, is logged, and the record comes again',
  async ([, fault], { queue, member, proxy, warnings }) => {
    const topic = await queue(1, { lockMs });
    const consumer = member(topic, { dial: proxy.dial });
    await take(consumer, 1);
    fault(proxy);
    const error = await rejection(consumer.commit());
    expect(error).toMatchObject({ code: 'ACKNOWLEDGEMENT_FAILED', topic, partition: 0, offset: 0 });
    expect(warnings).toContain(error.message);
    expect(await take(consumer, 1)).toMatchObject([{ offset: 0, deliveryCount: 2 }]);
    await consumer.commit();
  },
);

test.concurrent('a refused acknowledgement rejects the close, and a throwing hook stops the consumer', async ({
  queue,
  member,
  proxy,
}) => {
  const topic = await queue(2);
  const refuse = (reply) => {
    for (const { partitions } of reply.responses) partitions[0].errorCode = ErrorCode.INVALID_RECORD_STATE;
    return reply;
  };
  proxy.rewrite(ShareAcknowledge, refuse, { times: Infinity });
  const closing = member(topic, { dial: proxy.dial });
  void closing.accept((await take(closing, 1))[0]);
  expect(await rejection(closing.close())).toMatchObject({ cause: { code: 'INVALID_RECORD_STATE' } });

  const strict = member(topic, { dial: proxy.dial, onAcknowledgeError: (error) => Promise.reject(error) });
  expect(await rejection(strict.run(() => {}))).toMatchObject({ code: 'HOOK_FAILED' });
});

test.concurrent('fetching rides out a broken connection, and stops at an error that will not pass', async ({
  queue,
  member,
  proxy,
}) => {
  const topic = await queue(1);
  const dropped = proxy.dropRequest(ShareFetch, { times: 2 });
  const consumer = member(topic, { dial: proxy.dial });
  expect([await take(consumer, 1), dropped.hits]).toMatchObject([[{ offset: 0 }], 2]);
  proxy.answer(ShareFetch, () => ({ errorCode: ErrorCode.GROUP_AUTHORIZATION_FAILED }));
  expect(await rejection(take(consumer, 1))).toMatchObject({ code: 'GROUP_AUTHORIZATION_FAILED' });
});

test.concurrent.for([
  ['a request', () => ({ errorCode: ErrorCode.UNKNOWN_SERVER_ERROR })],
  [
    'a partition',
    ({ topics: [{ topicId }] }) => ({
      responses: [
        { topicId, partitions: [{ partitionIndex: 0, errorCode: ErrorCode.UNKNOWN_SERVER_ERROR }] },
      ],
    }),
  ],
])("fetching rides out a broker's unexpected error for %s", async ([, answer], { queue, member, proxy }) => {
  const topic = await queue(1);
  const failed = proxy.answer(ShareFetch, answer);
  const records = await take(member(topic, { dial: proxy.dial }), 1);
  expect([records, failed.hits]).toMatchObject([[{ offset: 0 }], 1]);
});

test.concurrent('a broker with only the preview of share groups gives an error that names the version', async ({
  queue,
  member,
  proxy,
}) => {
  const preview = (api) => (api.apiKey === ShareFetch.key ? { ...api, maxVersion: 1 } : api);
  proxy.rewrite(ApiVersions, (reply) => ({ ...reply, apiKeys: reply.apiKeys.map(preview) }), {
    times: Infinity,
  });
  const error = await rejection(take(member(await queue(1), { dial: proxy.dial }), 1));
  expect(error).toMatchObject({ code: 'UNSUPPORTED_VERSION', message: expect.stringContaining('Kafka 4.2') });
});

test.concurrent('so does a broker without share groups', async ({ createTopic, member, proxy }) => {
  const keys = [ShareGroupHeartbeat, ShareGroupDescribe, ShareFetch, ShareAcknowledge].map(({ key }) => key);
  const older = (reply) => ({
    ...reply,
    apiKeys: reply.apiKeys.filter(({ apiKey }) => !keys.includes(apiKey)),
  });
  proxy.rewrite(ApiVersions, older, { times: Infinity });
  const consumer = member(await createTopic(), { dial: proxy.dial });
  const error = await rejection(consumer.run(() => {}));
  expect(error).toMatchObject({ code: 'UNSUPPORTED_VERSION', message: expect.stringContaining('Kafka 4.2') });
});
