import { Metadata } from '@x/protocol/messages';
import { until, waitTogether } from '@x/testkit/fixtures';
import { differential, listen, numbered, outcome } from '@x/testkit/fixtures/differential';

waitTogether();

differential(
  'a subscribe that is not awaited counts',
  { expected: ['m0', 'm0'] },
  async ({ newConsumer, send, topic, other }) => {
    const topics = [topic, await other()];
    for (const topic of topics) await send(numbered(1), { topic });
    const consumer = newConsumer();
    const seen = [];
    await consumer.connect();
    for (const topic of topics) void consumer.subscribe({ topic, fromBeginning: true });
    await consumer.run({ eachMessage: async ({ message }) => seen.push(String(message.value)) });
    await until(() => seen.length === 2);
    return seen;
  },
);

differential(
  'a consumer that is paused, or has no partitions, still gives FETCH events',
  { expected: [{ numberOfBatches: 0 }, { numberOfBatches: 0 }] },
  async ({ consumer: connect, topic, groupId }) => {
    const paused = await connect();
    const empty = await connect({ groupId: `${groupId}-2` }, { topics: [/^matches nothing$/] });
    const running = [paused, empty].map((consumer) => consumer.run({ eachMessage: async () => {} }));
    paused.pause([{ topic }]);
    await Promise.all(running);
    const events = [paused, empty].map((consumer) => listen(consumer, 'FETCH_START', 'FETCH'));
    const fetches = (list) => list.filter(([key]) => key === 'FETCH');
    await until(() => events.every((list) => fetches(list).length >= 3 && list.length >= 6));
    return events.map((list) => fetches(list)[0][1]);
  },
);

differential(
  'an aborted transaction gives the events of an empty batch',
  {
    expected: [
      ['START_BATCH_PROCESS', { batchSize: 0, offsetLag: '0' }],
      ['END_BATCH_PROCESS', { lastOffset: '2' }],
    ],
  },
  async ({ consumer: connect, producer, topic, groupId }) => {
    const consumer = await connect();
    const events = listen(consumer, 'START_BATCH_PROCESS', 'END_BATCH_PROCESS');
    const transaction = await (await producer({ transactionalId: groupId })).transaction();
    await transaction.send({ topic, messages: numbered(2) });
    await consumer.run({ eachMessage: async () => {} });
    await transaction.abort();
    await until(() => events.length === 2);
    return events;
  },
);

differential(
  'a request for metadata gives REQUEST, and REQUEST_TIMEOUT when it is not answered',
  { faults: true, config: { requestTimeout: 1_500 }, expected: [{ apiKey: 3 }, { apiKey: 3 }] },
  async ({ newConsumer, topic, other }, proxy) => {
    const consumer = newConsumer();
    const events = ['REQUEST', 'REQUEST_TIMEOUT'].map((key) => listen(consumer, key));
    const second = await other();
    await consumer.connect();
    await consumer.subscribe({ topic });
    const held = proxy.holdReply(Metadata, { times: Number.POSITIVE_INFINITY });
    const subscribed = outcome(() => consumer.subscribe({ topic: second }));
    const found = await Promise.all(
      events.map((list) => until(() => list.find(([, { apiKey }]) => apiKey === 3))),
    );
    held.clear();
    await subscribed;
    return found.map(([, payload]) => ({
      apiKey: payload.apiKey,
      apiName: payload.apiName,
      fields: Object.keys(payload).sort(),
    }));
  },
);

differential(
  'deleteTopicRecords deletes nothing when one partition is unknown',
  { expected: { refused: { name: 'KafkaJSDeleteTopicRecordsError' }, ends: [{ low: '0' }] } },
  async ({ admin: connect, send, topic }) => {
    const admin = await connect();
    await send(numbered(3));
    const before = await admin.fetchTopicOffsets(topic);
    const partitions = [0, 7].map((partition) => ({ partition, offset: '2' }));
    const refused = await outcome(() => admin.deleteTopicRecords({ topic, partitions }));
    return { before, refused, ends: await admin.fetchTopicOffsets(topic) };
  },
);

differential(
  'timeouts may be NaN, fractions or strings',
  {
    config: { requestTimeout: Number.NaN, connectionTimeout: 20_000.5, authenticationTimeout: Number.NaN },
    expected: { created: true, read: ['m0'] },
  },
  async ({ producer, admin: connect, read, topic, groupId }) => {
    const options = { transactionalId: groupId, transactionTimeout: 30_000.5, metadataMaxAge: Number.NaN };
    const transaction = await (await producer(options)).transaction();
    await transaction.send({ topic, messages: numbered(1), timeout: 30_000.5 });
    await transaction.commit();
    const topics = [{ topic: `${topic}-new`, numPartitions: '1', replicationFactor: '1' }];
    const created = await (await connect()).createTopics({
      topics,
      validateOnly: true,
      waitForLeaders: false,
      timeout: '30000',
    });
    const messages = await read(1, {
      sessionTimeout: 100_000 / 3,
      rebalanceTimeout: '60000',
      heartbeatInterval: Number.NaN,
      maxWaitTimeInMs: 100.5,
      maxBytes: 1e7 / 3,
      maxBytesPerPartition: '100000',
      retry: { retries: 8, maxRetryTime: Number.NaN },
    });
    return { created, read: messages.map(({ value }) => String(value)) };
  },
);

differential(
  'a topic name that Kafka does not allow',
  { expected: { send: { cause: 'KafkaJSProtocolError' }, subscribe: { type: 'INVALID_TOPIC_EXCEPTION' } } },
  async ({ kafka, producer, newConsumer, groupId }) => {
    const topic = 'not a name!';
    // KafkaJS remembers the topic, and then fails the same client's later calls.
    const withAdmin = async (call) => {
      const admin = kafka.admin({ retry: { retries: 2 } });
      await admin.connect();
      return outcome(() => call(admin)).finally(() => admin.disconnect());
    };
    const consumer = newConsumer();
    await consumer.connect();
    const calls = {
      send: outcome(async () => (await producer()).send({ topic, messages: numbered(1) })),
      subscribe: outcome(() => consumer.subscribe({ topic })),
      create: withAdmin((admin) => admin.createTopics({ topics: [{ topic }], waitForLeaders: false })),
      describe: withAdmin((admin) => admin.fetchTopicMetadata({ topics: [topic] })),
      ends: withAdmin((admin) => admin.fetchTopicOffsets(topic)),
      byTime: withAdmin((admin) => admin.fetchTopicOffsetsByTimestamp(topic, 1)),
      committed: withAdmin((admin) => admin.fetchOffsets({ groupId, topics: [topic] })),
      reset: withAdmin((admin) => admin.resetOffsets({ groupId, topic })),
      configs: withAdmin((admin) => admin.describeConfigs({ resources: [{ type: 2, name: topic }] })),
      grow: withAdmin((admin) => admin.createPartitions({ topicPartitions: [{ topic, count: 2 }] })),
      remove: withAdmin((admin) => admin.deleteTopics({ topics: [topic] })),
    };
    return Object.fromEntries(
      await Promise.all(Object.entries(calls).map(async ([name, call]) => [name, await call])),
    );
  },
);
