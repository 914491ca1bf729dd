import { expect, rejection, test, uniqueName, until } from '@x/testkit/fixtures';
import { Producer } from '../../src/index.ts';

test('a producer turns ready with no send, fails when it is fenced, and ends closed', async ({
  cluster,
  createTopic,
  own,
}) => {
  const [topic, transactionalId] = [await createTopic(), uniqueName('id')];
  const [producer, successor] = [0, 1].map(() => own(new Producer({ cluster, transactionalId })));
  expect(producer.health()).toMatchObject({ ready: false, state: 'starting' });
  await until(() => producer.health().ready);
  await producer.ready();
  await successor.ready();
  await rejection(producer.transaction((tx) => tx.send({ topic, value: 'v' })));
  await until(() => producer.health().state === 'failed');
  expect(producer.health()).toMatchObject({ ready: false, error: { code: 'PRODUCER_FENCED' } });
  await producer.close();
  expect(producer.health().state).toBe('closed');
});
