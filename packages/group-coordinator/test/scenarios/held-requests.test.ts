import { DescribeGroups, JoinGroup, LeaveGroup, SyncGroup } from '@x/protocol/messages';
import { describe, expect, test, until, waitTogether } from '@x/testkit/fixtures';
import { all, joinGroup, MODES, quietLogger, settled } from '@x/testkit/fixtures/members';

waitTogether();

/** Longer than any test, so that no request ends by its own deadline. */
const PATIENT = { maxProcessingMs: 3_600_000 };

describe.concurrent('a classic member', () => {
  for (const api of [JoinGroup, SyncGroup]) {
    for (const how of ['holdRequest', 'holdReply']) {
      test(`joins again when its ${api.name} is lost in silence (${how})`, async ({
        own,
        cluster,
        connect,
        proxy,
        createTopic,
        groupId: id,
      }) => {
        const topic = await createTopic({ partitions: 2 });
        const join = (transport) => joinGroup(own, transport, { id, ...MODES.cooperative }, [topic], PATIENT);
        const unheard = join(connect({ dial: proxy.dial, logger: quietLogger() }));
        await settled([unheard], all(topic, 2));
        const silence = proxy[how](api, { times: 1 });
        const other = join(cluster);
        await settled([unheard, other], all(topic, 2));
        expect(silence.hits).toBe(1);
      });
    }
  }

  test('that closes before it has heard its id leaves under that id', async ({
    own,
    cluster,
    connect,
    proxy,
    createTopic,
    groupId: id,
  }) => {
    const topic = await createTopic({ partitions: 1 });
    // The session is longer than the test, so a group that waits for it never settles.
    const join = (transport) =>
      joinGroup(own, transport, { id, ...MODES.eager, sessionTimeoutMs: 300_000 }, [topic], PATIENT);
    const first = join(cluster);
    await settled([first], all(topic, 1));
    const [held, leaves] = [proxy.holdReply(JoinGroup), proxy.watch(LeaveGroup)];
    const { member } = join(connect({ dial: proxy.dial }));
    await held.done;
    const left = member.leave();
    held.clear();
    await left;
    expect(leaves.hits).toBe(1);
    await settled([first, join(cluster)], all(topic, 1));
  });

  test('goes on waiting for a join that the coordinator does hold, though an inquiry is cut', async ({
    own,
    cluster,
    connect,
    proxy,
    createTopic,
    groupId: id,
  }) => {
    const topic = await createTopic({ partitions: 2 });
    const join = (transport) => joinGroup(own, transport, { id, ...MODES.eager }, [topic], PATIENT);
    const [slow, waiting] = [join(cluster), join(connect({ dial: proxy.dial, logger: quietLogger() }))];
    await settled([slow, waiting], all(topic, 2));
    const gate = Promise.withResolvers();
    slow.onRevoke = () => gate.promise;
    const [joins, inquiries] = [proxy.watch(JoinGroup), proxy.watch(DescribeGroups)];
    const cut = proxy.dropReply(DescribeGroups, { times: 1 });
    const third = join(cluster);
    await until(() => inquiries.hits >= 4);
    expect([joins.hits, cut.hits]).toEqual([1, 1]);
    gate.resolve();
    await settled([slow, waiting, third], all(topic, 2));
  });
});
