import { Consumer } from '@x/consumer';
import { ConsumerGroup, ShareGroup } from '@x/group-coordinator';
import { Producer } from '@x/producer';
import { serde } from '@x/protocol';
import { ShareConsumer } from '@x/share-consumer';
import { expect, test, uniqueName, until } from '@x/testkit/fixtures';
import { MODES, quietLogger } from '@x/testkit/fixtures/members';

const inGroup = (mode) => (options, id) =>
  new Consumer({ ...options, group: new ConsumerGroup({ id, ...MODES[mode] }) });

test.concurrent.for([
  ['no group', (options) => new Consumer(options)],
  ['a classic group', inGroup('cooperative')],
  ['a KIP-848 group', inGroup('KIP-848')],
  ['a share group', (options, id) => new ShareConsumer({ ...options, group: new ShareGroup({ id }) })],
])(
  'a pattern goes on with the topics that may be read, as ACLs come and go: %s',
  async ([, makeConsumer], { admin, cluster, connect, createTopic, groupId, own, security }) => {
    const prefix = uniqueName('pattern');
    const [open, closed, hidden] = await Promise.all(
      ['open', 'closed', 'hidden'].map((name) => createTopic({ name: `${prefix}-${name}` })),
    );
    const sasl = { username: uniqueName('user'), password: 'secret', mechanism: 'scram-sha-256' };
    const acl = (operation, resourceName, resourceType = 'topic') => ({
      principal: `User:${sasl.username}`,
      operation,
      resourceType,
      resourceName,
    });
    await admin.setScramCredentials([sasl]);
    await admin.createAcls([
      acl('all', groupId, 'group'),
      acl('read', open),
      acl('describe', closed),
      acl('read', hidden),
    ]);
    const producer = own(new Producer({ cluster }));
    const logger = quietLogger();
    const reader = connect({ brokers: security.brokers.sasl, sasl, logger, metadataMaxAgeMs: 500 });
    const consumer = own(makeConsumer({ cluster: reader, value: serde.string }, groupId));
    const received = new Set();
    consumer.subscribe([new RegExp(`^${prefix}-`)]);
    const running = consumer.run(({ value }) => void received.add(value));
    const waitFor = (condition) => Promise.race([running, until(condition)]);
    const flows = async (topic) => {
      const value = uniqueName('value');
      await producer.send({ topic, value });
      await waitFor(() => received.has(value));
    };
    const warningsOf = (topic) =>
      logger.warnings.filter((line) => line.includes(`goes on without "${topic}"`)).length;
    const isAssigned = (topic) => consumer.assignment().some((each) => each.topic === topic);

    await flows(open);
    await flows(hidden);
    expect([warningsOf(closed), isAssigned(closed)]).toEqual([1, false]);

    await admin.createAcls([acl('read', closed)]);
    await flows(closed);

    await admin.deleteAcls([acl('read', closed)]);
    await waitFor(() => warningsOf(closed) === 2 && !isAssigned(closed));
    await flows(open);

    await admin.deleteAcls([acl('read', hidden)]);
    await waitFor(() => warningsOf(hidden) === 1 && !isAssigned(hidden));
    await flows(open);
    expect(warningsOf(closed)).toBe(2);
  },
);

test("a named topic that may not be described is an error under KIP-848, though the member's heartbeat is retried", async ({
  admin,
  connect,
  createTopic,
  groupId: id,
  own,
  security,
}) => {
  const topic = await createTopic();
  const sasl = { username: uniqueName('user'), password: 'secret', mechanism: 'scram-sha-256' };
  await admin.setScramCredentials([sasl]);
  await admin.createAcls([
    { principal: `User:${sasl.username}`, operation: 'read', resourceType: 'group', resourceName: id },
  ]);
  const consumer = own(
    inGroup('KIP-848')({ cluster: connect({ brokers: security.brokers.sasl, sasl }) }, id),
  );
  consumer.subscribe([topic]);
  await expect(consumer.run(() => {})).rejects.toMatchObject({ code: 'TOPIC_AUTHORIZATION_FAILED', topic });
});

test('a topic that is named and may not be read is still an error, beside a pattern', async ({
  admin,
  connect,
  createTopic,
  own,
  security,
}) => {
  const topic = await createTopic();
  const sasl = { username: uniqueName('user'), password: 'secret', mechanism: 'scram-sha-256' };
  await admin.setScramCredentials([sasl]);
  await admin.createAcls([
    { principal: `User:${sasl.username}`, operation: 'describe', resourceType: 'topic', resourceName: topic },
  ]);
  const consumer = own(new Consumer({ cluster: connect({ brokers: security.brokers.sasl, sasl }) }));
  consumer.subscribe([topic, new RegExp(topic)]);
  await expect(consumer.run(() => {})).rejects.toMatchObject({ code: 'TOPIC_AUTHORIZATION_FAILED', topic });
});
