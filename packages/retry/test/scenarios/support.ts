import { Consumer } from '@x/consumer';
import { ConsumerGroup } from '@x/group-coordinator';
import { Producer } from '@x/producer';
import { test as base } from '@x/testkit/fixtures';

export const test = base.extend({
  topic: ({ createTopic }, use) => createTopic({ partitions: 2 }).then(use),
  producer: ({ cluster, own }, use) => use(own(new Producer({ cluster }))),
  /** Makes a member of the test's group that has subscribed to the test's topic. */
  member: ({ connect, own, groupId, topic }, use) =>
    use(({ topics = [topic], id = groupId, ...options }) => {
      const group = new ConsumerGroup({ id, heartbeatIntervalMs: 100 });
      const consumer = own(new Consumer({ cluster: connect(), group, fetchMaxWaitMs: 50, ...options }));
      consumer.subscribe(topics);
      return consumer;
    }),
  /** Reads a topic to its end. */
  read: ({ cluster }, use) =>
    use(async (name) => {
      await using consumer = new Consumer({ cluster, stopAt: 'end' });
      consumer.subscribe([name]);
      return await Array.fromAsync(consumer);
    }),
});

export const fail = (message = 'No.') => Promise.reject(new Error(message));
