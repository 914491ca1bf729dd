import { ShareGroup } from '@x/group-coordinator';
import { ShareConsumer } from '@x/share-consumer';
import { test as base } from '@x/testkit/fixtures/consumers';

export { gate, offsetsOf, take } from '@x/testkit/fixtures/consumers';

export const test = base.extend({
  /** Makes a topic with this many records, which the test's group reads from the start. */
  queue: async ({ admin, createTopic, fill, groupId, requires }, use) => {
    await requires('share-groups');
    await use(async (count, { lockMs = 30_000, partitions = 1, configs = {}, ...options } = {}) => {
      const set = {
        'share.auto.offset.reset': 'earliest',
        'share.record.lock.duration.ms': `${lockMs}`,
        ...configs,
      };
      await admin.alterConfigs([{ type: 'group', name: groupId, set }]);
      const topic = await createTopic({ partitions });
      await fill(topic, count, { partitions, ...options });
      return topic;
    });
  },

  /** Makes a member of the test's group that has subscribed, and closes with the test. */
  member: ({ connect, groupId, own, warnings }, use) =>
    use((topic, { dial = undefined, ...options } = {}) => {
      // A proxy's `dial` always brings a warning about the heartbeat thread.
      const warn = (text) => text.includes('heartbeat thread') || warnings.push(text);
      const logger = { debug() {}, info() {}, error() {}, warn };
      const cluster = connect({ dial, logger, metadataMaxAgeMs: 300 });
      const group = new ShareGroup({ id: groupId });
      const consumer = own(new ShareConsumer({ cluster, group, fetchMaxWaitMs: 100, ...options }));
      consumer.subscribe([topic]);
      return consumer;
    }),

  /** What a new member is given before a record that is written now: `[offset, deliveryCount]` pairs. */
  remaining: ({ fill, member }, use) =>
    use(async (topic) => {
      await fill(topic, 1, { text: () => 'last' });
      const consumer = member(topic);
      const found = [];
      for await (const { offset, value, deliveryCount } of consumer) {
        if (`${value}` === 'last') break;
        found.push([offset, deliveryCount]);
      }
      await consumer.commit();
      await consumer.close();
      return found;
    }),
});
