import { Consumer } from '@x/consumer';
import { ShareGroup } from '@x/group-coordinator';
import { Producer } from '@x/producer';
import { serde, topic } from '@x/protocol';
import { RetryTopics, replayDeadLetters } from '@x/retry';
import { SchemaRegistry } from '@x/schema-registry';
import { ShareConsumer } from '@x/share-consumer';
import { expect, until } from '@x/testkit/fixtures';
import { test as base } from '@x/testkit/fixtures/consumers';
import { RegistryStandIn } from '@x/testkit/fixtures/registry';

const ORDER = { type: 'record', name: 'Order', fields: [{ name: 'id', type: 'long' }] };

const test = base.extend({
  producer: ({ cluster, own }, use) => use(own(new Producer({ cluster }))),
  /** Two typed topics and a plain one, with a record each. */
  three: async ({ createTopic, producer }, use) => {
    const [first, second, plain] = await Promise.all([createTopic(), createTopic(), createTopic()]);
    const json = topic(first, { key: serde.string, value: serde.json() });
    const counts = topic(second, { value: serde.int32 });
    await producer.sendMany([
      { topic: json, key: 'k', value: { a: 1 } },
      { topic: counts, key: 'k', value: 7 },
      { topic: plain, key: 'k', value: 'text' },
    ]);
    const expected = { [first]: ['k', { a: 1 }], [second]: [Buffer.from('k'), 7], [plain]: ['k', 'text'] };
    await use({ topics: [json, counts, plain], expected });
  },
});

const serdes = { key: serde.string, value: serde.string };
const byTopic = (records) =>
  Object.fromEntries(records.map(({ topic, key, value }) => [topic, [key, value]]));

test.concurrent.for(['iterator', 'run', 'runBatches'])(
  "under %s each typed topic has its serdes, and a name has the consumer's",
  async (way, { three: { topics, expected }, consumerWith }) => {
    const consumer = consumerWith({ topics, ...serdes, stopAt: 'end' });
    const records = way === 'iterator' ? await Array.fromAsync(consumer) : [];
    if (way === 'run') await consumer.run((record) => records.push(record));
    if (way === 'runBatches') await consumer.runBatches((batch) => records.push(...batch.records));
    expect(byTopic(records)).toEqual(expected);
    expect(records.map(({ leaderEpoch }) => leaderEpoch)).toEqual([0, 0, 0]);
  },
);

test.concurrent('subscribe and pause take typed topics, on a consumer that had no serde', async ({
  three,
  consumerWith,
  cluster,
}) => {
  const [json, counts] = three.topics;
  const consumer = consumerWith();
  consumer.subscribe([json, counts]);
  consumer.pause([json]);
  expect(await consumer.poll({ timeoutMs: 20_000 })).toMatchObject([{ value: 7 }]);
  consumer.resume([json]);
  expect(await consumer.poll({ timeoutMs: 20_000 })).toMatchObject([{ value: { a: 1 } }]);
  expect(() => consumer.subscribe([json, topic(json.name)])).toThrow('given twice');
  expect(() => new Consumer({ cluster, topics: json })).toThrow('option "topics" must be an array');
});

test.concurrent('a share consumer takes typed topics', async ({ requires, three, connect, own, groupId }) => {
  await requires('share-groups');
  const group = new ShareGroup({ id: groupId });
  const consumer = own(new ShareConsumer({ cluster: connect(), group, topics: three.topics, ...serdes }));
  const records = [];
  for await (const record of consumer) if (records.push(record) === 3) break;
  expect(byTopic(records)).toEqual(three.expected);
});

test.concurrent("Avro waits out the registry, and keeps its topic's serde through a retry topic and a replay", async ({
  createTopic,
  producer,
  consumerWith,
  group,
  groupId,
  own,
  committed,
}) => {
  const name = await createTopic();
  const [retries, dead] = await Promise.all(
    ['retry-0', 'dlt'].map((end) => createTopic({ name: `${name}.${groupId}.${end}` })),
  );
  const server = own(await RegistryStandIn.start());
  const registry = own(new SchemaRegistry({ url: server.url }));
  const orders = topic(name, { value: registry.avro(ORDER, { register: true, schemaIdIn: 'header' }) });
  await producer.send({ topic: orders, value: { id: 2n ** 60n } });

  const statuses = [503, 401, 403];
  server.fault = (_, response) => statuses.length > 0 && response.writeHead(statuses.shift()).end();
  const seen = [];
  const phases = [];
  const consumer = consumerWith({
    group: group(),
    topics: [orders],
    autoCommitIntervalMs: 20,
    recovery: new RetryTopics({ producer, delaysMs: [0] }),
    onError: (_error, _record, { phase }) => phases.push(phase),
  });
  const running = consumer.run(({ topic, value }) => {
    if (seen.push([topic, value]) <= 2) throw new Error('Not yet.');
  });
  await until(async () => (await committed(retries)) === 1);
  expect(await replayDeadLetters({ producer, topic: dead, to: orders })).toEqual({ count: 1 });
  await until(() => seen.length === 3);
  await consumer.close();
  await running;
  expect(seen).toEqual([0, 1, 2].map(() => [name, { id: 2n ** 60n }]));
  expect([statuses, phases]).toEqual([[], ['handle', 'handle']]);
});
