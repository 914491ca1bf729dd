import { Consumer } from '@x/consumer';
import { ConsumerGroup, ShareGroup } from '@x/group-coordinator';
import { Cluster } from '@x/net';
import { Producer } from '@x/producer';
import { isTopicName } from '@x/protocol/messages';
import { ShareConsumer } from '@x/share-consumer';
import { expect, test } from 'vitest';
import { DeadLetters, RetryTopics } from '../src/index.ts';
import { TopicNames } from '../src/topic-names.ts';

// Nothing here connects.
const cluster = new Cluster({ brokers: ['127.0.0.1:1'] });
const producer = new Producer({ cluster });
const recovery = new RetryTopics({ producer, delaysMs: [1] });
const member = () => new Consumer({ cluster, group: new ConsumerGroup({ id: 'g' }), recovery });

test.for([
  [() => new DeadLetters({}), '"producer" is required'],
  [() => new DeadLetters({ producer, topic: 'dead' }), 'unknown option "topic"'],
  [() => new DeadLetters({ producer: new Producer({ cluster, acks: 0, idempotent: false }) }), 'acks: 0'],
  [() => new RetryTopics({ producer, delaysMs: [] }), 'from 1 to 100 delays'],
  [() => new RetryTopics({ producer, delaysMs: ['1m'] }), '"delaysMs" must be'],
  [() => new Consumer({ cluster, recovery: DeadLetters }), '"recovery" must be'],
  [() => new Consumer({ cluster, recovery }), 'needs a "group"'],
  [
    () => new ShareConsumer({ cluster, group: new ShareGroup({ id: 'g' }), recovery }),
    'cannot read retry topics',
  ],
  [
    () => new Consumer({ cluster, group: new ConsumerGroup({ id: 'g' }), recovery, autoCommit: false }),
    'nothing would commit',
  ],
  [() => member().assign([{ topic: 't', partition: 0 }]), 'use subscribe'],
  [() => member().stream(), 'is read with run or runBatches'],
])('%s is refused', ([make, message]) => expect(make).toThrow(message));

test('any group has legal names of its own', () => {
  const groups = ['a b', 'a_b', 'a/b', 'é', 'x'.repeat(300), `${'x'.repeat(300)}y`];
  const names = groups.map((group) => new TopicNames('', group, {}).retryTopic('orders', 5));
  expect(names.filter(isTopicName)).toEqual(names);
  expect(new Set(names).size).toBe(groups.length);
  expect(names.slice(0, 2)).toEqual([
    expect.stringMatching(/^orders\.a_b-\w{8}\.retry-5$/),
    'orders.a_b.retry-5',
  ]);
});

test('a function that names a topic after itself is refused', () => {
  const names = new TopicNames('DeadLetters', 'g', { deadLetterTopic: (topic) => topic });
  expect(() => names.deadLetterTopic('orders')).toThrow('must give another topic');
});

test('a pattern leaves copies out, unless it is looking for them', () => {
  const names = new TopicNames('', 'g', { deadLetterTopic: (topic) => `${topic}-dead` });
  const topics = ['a', 'a-dead', 'a.g.retry-5', 'a.other.dlt', 'b.g.dlt', 'a.b'];
  expect([...names.copiesAmong(topics, [/./], [5])].sort()).toEqual([
    'a-dead',
    'a.g.retry-5',
    'a.other.dlt',
    'b.g.dlt',
  ]);
  expect([...names.copiesAmong(['b.g.dlt', 'b.g.dlt.h.dlt'], [/\.dlt$/], [])]).toEqual(['b.g.dlt.h.dlt']);
});
