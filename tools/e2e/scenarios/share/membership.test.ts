import { ShareGroup } from '@x/group-coordinator';
import { ShareGroupHeartbeat } from '@x/protocol/messages';
import { describe, eventually, expect, test, until } from '@x/testkit/fixtures';
import { all, joinGroup, Listener, quietLogger, settled } from '@x/testkit/fixtures/members';

function joinShare(own, transport, id, topics) {
  const listener = new Listener();
  const member = new ShareGroup({ id }).joinShare({ transport, topics, listener, maxProcessingMs: 30_000 });
  own({ close: (options) => member.leave(options) });
  return Object.assign(listener, { member });
}

describe.concurrent('share groups', () => {
  test.beforeEach(({ requires }) => requires('share-groups'));

  test('members share one partition, and follow a new subscription', async ({
    own,
    cluster,
    createTopic,
    groupId,
  }) => {
    const [topic, other] = [await createTopic(), await createTopic({ partitions: 2 })];
    const members = [[topic], [topic], []].map((topics) => joinShare(own, cluster, groupId, topics));
    const owned = () => members.map((each) => each.error ?? [...each.owned.keys()].sort());
    await eventually(() => expect(owned()).toEqual([all(topic, 1), all(topic, 1), []]));
    members[2].member.subscribe([other]);
    members[1].member.subscribe([]);
    await eventually(() => expect(owned()).toEqual([all(topic, 1), [], all(other, 2)]));
  });

  test('an assignment arrives even when the reply that first carried it is lost', async ({
    own,
    connect,
    proxy,
    createTopic,
    groupId,
  }) => {
    const [topic, other] = [await createTopic(), await createTopic()];
    const only = joinShare(own, connect({ dial: proxy.dial, logger: quietLogger() }), groupId, [topic]);
    await settled([only], all(topic, 1));
    let cut = false;
    const cutOnce = (reply) => {
      if (cut || !(reply.assignment?.topicPartitions.length > 1)) return reply;
      cut = true;
      proxy.cut();
      return reply;
    };
    proxy.rewrite(ShareGroupHeartbeat, cutOnce, { times: Number.POSITIVE_INFINITY });
    only.member.subscribe([topic, other]);
    await settled([only], [...all(topic, 1), ...all(other, 1)]);
    expect([cut, only.all('lost')]).toEqual([true, []]);
  });

  test('the id of a consumer group is refused', async ({ own, cluster, createTopic, groupId: id }) => {
    const topic = await createTopic();
    await settled([joinGroup(own, cluster, { id }, [topic])], all(topic, 1));
    const intruder = joinShare(own, cluster, id, [topic]);
    expect((await until(() => intruder.error)).message).toMatch(new RegExp(`${id}.*GROUP_ID_NOT_FOUND`));
  });
});
