// The same fault strikes KafkaJS and the adapter. Both must get over it, or both crash in the same way.
import {
  ErrorCode,
  Fetch,
  FindCoordinator,
  Heartbeat,
  JoinGroup,
  ListOffsets,
  Metadata,
  OffsetCommit,
  OffsetFetch,
  Produce,
  SyncGroup,
} from '@x/protocol/messages';
import { until, waitTogether } from '@x/testkit/fixtures';
import { differential, listen, numbered, outcome, shapeOf } from '@x/testkit/fixtures/differential';

waitTogether();

const FOR_GOOD = { times: Number.POSITIVE_INFINITY };

function inject(proxy, api, fault, match) {
  const errorCode = ErrorCode[fault];
  if (fault === 'cut') return proxy.dropReply(api, match);
  if (api !== FindCoordinator) return proxy.failReply(api, errorCode, match);
  // Its later versions have an error code for each key, and none for the whole reply.
  const refuse = (reply) =>
    reply.coordinators.length > 0
      ? { ...reply, coordinators: reply.coordinators.map((each) => ({ ...each, errorCode })) }
      : { ...reply, errorCode };
  return proxy.rewrite(api, refuse, match);
}

for (const [api, fault] of [
  [Fetch, 'cut'],
  [Fetch, 'NOT_LEADER_OR_FOLLOWER'],
  [FindCoordinator, 'COORDINATOR_NOT_AVAILABLE'],
  [JoinGroup, 'cut'],
  [JoinGroup, 'COORDINATOR_LOAD_IN_PROGRESS'],
  [SyncGroup, 'REBALANCE_IN_PROGRESS'],
  [Heartbeat, 'cut'],
  [Heartbeat, 'REBALANCE_IN_PROGRESS'],
  [Heartbeat, 'UNKNOWN_MEMBER_ID'],
  [OffsetFetch, 'COORDINATOR_LOAD_IN_PROGRESS'],
  [ListOffsets, 'NOT_LEADER_OR_FOLLOWER'],
  [OffsetCommit, 'cut'],
  [OffsetCommit, 'NOT_COORDINATOR'],
  [OffsetCommit, 'REBALANCE_IN_PROGRESS'],
  [OffsetCommit, 'ILLEGAL_GENERATION'],
]) {
  differential(
    `a consumer gets over ${fault} at ${api.name}`,
    { faults: true, expected: { seen: ['0', '1', '2', '3'], fatal: [] } },
    async ({ consumer: connect, send, committed }, proxy) => {
      await send(numbered(2));
      // A member that the coordinator still counts holds up the next rebalance for this long.
      const consumer = await connect({ rebalanceTimeout: 1_000 });
      const crashes = listen(consumer, 'CRASH');
      const seen = new Set();
      const struck = inject(proxy, api, fault);
      await consumer.run({ eachMessage: async ({ message }) => seen.add(message.offset) });
      await until(() => struck.hits > 0);
      await send(numbered(2));
      await until(async () => seen.size === 4 && (await committed())[0] === '4');
      return { seen: [...seen], fatal: crashes.filter(([, { restart }]) => !restart) };
    },
  );
}

for (const [api, fault] of [
  [Fetch, 'TOPIC_AUTHORIZATION_FAILED'],
  [FindCoordinator, 'GROUP_AUTHORIZATION_FAILED'],
  [JoinGroup, 'INCONSISTENT_GROUP_PROTOCOL'],
  [Heartbeat, 'GROUP_AUTHORIZATION_FAILED'],
  [OffsetFetch, 'GROUP_AUTHORIZATION_FAILED'],
  [ListOffsets, 'TOPIC_AUTHORIZATION_FAILED'],
  [OffsetCommit, 'GROUP_AUTHORIZATION_FAILED'],
  [OffsetCommit, 'OFFSET_METADATA_TOO_LARGE'],
]) {
  differential(
    `a consumer crashes for good on ${fault} at ${api.name}`,
    { faults: true, expected: { restart: false } },
    async ({ consumer: connect, send }, proxy) => {
      await send(numbered(2));
      const consumer = await connect();
      const events = listen(consumer, 'STOP', 'DISCONNECT', 'CRASH');
      // The adapter may heartbeat during its join, where KafkaJS does not.
      if (api !== Heartbeat) inject(proxy, api, fault, FOR_GOOD);
      await consumer.run({ eachMessage: async () => {} });
      if (api === Heartbeat) inject(proxy, api, fault, FOR_GOOD);
      const [, { error, restart }] = await until(() => events.find(([key]) => key === 'CRASH'));
      return {
        restart,
        error: shapeOf(error),
        cause: shapeOf(error.cause),
        events: events.map(([key]) => key),
      };
    },
  );
}

for (const [what, make, calls] of [
  ['an Error', () => new Error('Down'), 3],
  ['a string', () => 'Down', 3],
  ['a SyntaxError', () => new SyntaxError('Bad JSON'), 1],
  ['an error that is not retriable', (lib) => new lib.KafkaJSNonRetriableError('No'), 1],
  ['a retriable KafkaJSError', (lib) => new lib.KafkaJSError('Later'), 3],
]) {
  for (const handler of ['eachMessage', 'eachBatch']) {
    differential(
      `${handler} that throws ${what} is called ${calls} times before the crash`,
      { expected: { calls, committed: ['1'] } },
      async ({ lib, consumer: connect, send, committed }) => {
        await send(numbered(3));
        const retry = { retries: 2, initialRetryTime: 10, restartOnFailure: async () => false };
        const consumer = await connect({ retry });
        const crashes = listen(consumer, 'CRASH');
        let count = 0;
        const eachMessage = async ({ message }) => {
          if (message.offset === '1' && ++count) throw make(lib);
        };
        const eachBatch = async ({ batch, resolveOffset }) => {
          for (const message of batch.messages)
            await eachMessage({ message }).then(() => resolveOffset(message.offset));
        };
        await consumer.run({ [handler]: { eachMessage, eachBatch }[handler] });
        const [, { error, restart }] = await until(() => crashes[0]);
        return {
          calls: count,
          restart,
          error: shapeOf(error),
          message: error.message,
          committed: await committed(),
        };
      },
    );
  }
}

differential(
  'a consumer with no retry option has five retries, whatever its Kafka says',
  { config: { retry: { retries: 9, initialRetryTime: 1, maxRetryTime: 20 } }, expected: { retryCount: 5 } },
  async ({ consumer: connect, send }) => {
    await send(numbered(1));
    const consumer = await connect({ retry: undefined });
    const crashes = listen(consumer, 'CRASH');
    await consumer.run({ eachMessage: () => Promise.reject(new Error('Down')) });
    const [, { error }] = await until(() => crashes[0]);
    return shapeOf(error);
  },
);

for (const [fault, match, expected] of [
  ['cut', {}, { value: 1 }],
  ['NOT_LEADER_OR_FOLLOWER', { times: 2 }, { value: 1 }],
  ['NOT_ENOUGH_REPLICAS', FOR_GOOD, { name: 'KafkaJSNumberOfRetriesExceeded' }],
  ['TOPIC_AUTHORIZATION_FAILED', FOR_GOOD, { type: 'TOPIC_AUTHORIZATION_FAILED' }],
  ['RECORD_LIST_TOO_LARGE', FOR_GOOD, { type: 'RECORD_LIST_TOO_LARGE' }],
]) {
  differential(
    `a send that meets ${fault} ends in the same way`,
    { faults: true, config: { requestTimeout: 2_500, retry: { retries: 5 } }, expected },
    async ({ send }, proxy) => {
      await send(numbered(1));
      inject(proxy, Produce, fault, match);
      return outcome(async () => (await send(numbered(1))).length);
    },
  );
}

differential(
  'a send to a topic that may not be described ends in the same way',
  { faults: true, expected: { name: 'KafkaJSNonRetriableError', cause: 'KafkaJSProtocolError' } },
  async ({ producer: connect, topic }, proxy) => {
    const producer = await connect();
    const errorCode = ErrorCode.TOPIC_AUTHORIZATION_FAILED;
    const refuse = (reply) => ({
      ...reply,
      topics: reply.topics.map((each) => ({ ...each, errorCode, partitions: [] })),
    });
    proxy.rewrite(Metadata, refuse, FOR_GOOD);
    return outcome(() => producer.send({ topic, messages: numbered(1) }));
  },
);
