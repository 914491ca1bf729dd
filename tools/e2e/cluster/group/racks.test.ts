import { Producer } from '@x/producer';
import { eventually, expect, range, test } from '@x/testkit/fixtures';
import { joinGroup, MODES } from '@x/testkit/fixtures/members';

/** Node N is in rack-N. */
const ON_NODES = [2, 1, 2, 1, 1, 2];
const placed = {
  partitions: undefined,
  replicationFactor: undefined,
  assignments: ON_NODES.map((node) => [node]),
};
const numbers = (partitions) => [...partitions].map(({ partition }) => partition).sort();

test.concurrent.for([
  ['range', 'RangeAssignor'],
  ['cooperative-sticky', 'CooperativeStickyAssignor'],
])(
  "%s gives us and Java's consumer the partitions in our own racks, whoever leads",
  async ([assignor, javaClass], { own, connect, admin, java, createTopic, groupId: id }) => {
    const topic = await createTopic(placed);
    const cluster = connect({ metadataMaxAgeMs: 200 });
    const join = () =>
      joinGroup(own, cluster, { id, ...MODES.cooperative, assignors: [assignor] }, [topic], {
        rack: 'rack-1',
      });
    const shares = (ours) => [numbers(ours.owned.values()), numbers(theirs.assignment())];

    const first = join();
    await eventually(() => expect(first.owned.size).toBe(6));
    const theirs = await java.verifiableConsumer(
      {
        topic,
        'group-id': id,
        'group-protocol': 'classic',
        'assignment-strategy': `org.apache.kafka.clients.consumer.${javaClass}`,
      },
      { 'heartbeat.interval.ms': 200, 'client.rack': 'rack-2', 'metadata.max.age.ms': 200 },
    );
    await eventually(() =>
      expect(shares(first)).toEqual([
        [1, 3, 4],
        [0, 2, 5],
      ]),
    );

    // As the leader we notice that replicas have changed racks.
    await admin.reassignPartitions([
      { topic, partition: 0, replicas: [1] },
      { topic, partition: 4, replicas: [2] },
    ]);
    const moved = [
      [0, 1, 3],
      [2, 4, 5],
    ];
    await eventually(() => expect(shares(first)).toEqual(moved));

    await first.member.leave();
    await eventually(() => expect(theirs.assignment()).toHaveLength(6));
    const second = join();
    await eventually(() => expect(shares(second)).toEqual(moved));
  },
);

test.concurrent('a producer sends records without a key to the leaders in its rack', async ({
  own,
  cluster,
  createTopic,
}) => {
  const topic = await createTopic(placed);
  const producer = own(new Producer({ cluster, rack: 'rack-2', batchBytes: 200 }));
  const { partitions } = await producer.sendMany(range(300).map((n) => ({ topic, value: `${n}` })));
  expect(numbers(partitions)).toEqual([0, 2, 5]);
});
