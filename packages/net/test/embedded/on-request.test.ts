import { ListGroups } from '@x/protocol/messages';
import { expect, rejection, test } from '@x/testkit/fixtures';

test('onRequest hears of look-ups and of calls, with their replies and failures', async ({
  connect,
  proxy,
}) => {
  const heard = [];
  const cluster = connect({ dial: proxy.dial, onRequest: (request) => heard.push(request) });
  const [broker] = (await cluster.refreshMetadata()).brokers.keys();
  const { body, version } = await cluster.send({ broker }, ListGroups, {});
  proxy.dropReply(ListGroups);
  await rejection(cluster.send({ broker }, ListGroups, {}));

  expect(heard[0].api.name).toBe('Metadata');
  const [answered, cut] = heard.filter(({ api }) => api.key === ListGroups.key);
  expect(answered).toMatchObject({ version, broker: { id: broker } });
  expect(await answered.ended).toMatchObject({ reply: body, error: undefined });
  expect((await answered.ended).replyBytes).toBeGreaterThan(0);
  expect(await cut.ended).toMatchObject({ reply: undefined, error: { code: 'CONNECTION_LOST' } });
});

test('a cluster with onRequest can still be taken to another thread', ({ connect }) => {
  const { settings } = connect({ onRequest() {} }).portable();
  expect(structuredClone(settings)).toHaveProperty('requestTimeoutMs');
});
