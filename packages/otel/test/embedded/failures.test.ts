import { Producer } from '@x/producer';
import { RetryTopics } from '@x/retry';
import { expect, until } from '@x/testkit/fixtures';
import { test } from '@x/testkit/fixtures/consumers';
import { idOf, linksOf, parentOf, startTelemetry } from '@x/testkit/fixtures/telemetry';

test("retries, waits and dead letters show in metrics, and in the record's trace", async ({
  cluster,
  createTopic,
  consumerWith,
  group,
  own,
}) => {
  const { spans, total } = startTelemetry();
  const topic = await createTopic();
  const producer = own(new Producer({ cluster }));
  await producer.send({ topic, value: 'poison' });
  const consumer = consumerWith({ group: group(), recovery: new RetryTopics({ producer, delaysMs: [1] }) });
  consumer.subscribe([topic]);
  const run = consumer.run(() => Promise.reject(new RangeError('No.')), {
    retry: { attempts: 2, minDelayMs: 1 },
  });
  await until(() => consumer.health().failures.deadLettered === 1);
  await Promise.all([consumer.close(), run]);

  expect(spans('process').map(({ attributes }) => attributes['xkafka.attempt'])).toEqual([
    undefined,
    2,
    3,
    4,
  ]);
  const marks = spans().filter(
    ({ name, attributes }) =>
      /^(postpone|dead-letter) /.test(name) || attributes['xkafka.wait.reason'] === 'retry',
  );
  expect(marks.map(({ name }) => name)).toEqual(
    ['wait', 'postpone', 'wait', 'dead-letter'].map((name) => `${name} ${topic}`),
  );
  expect(new Set(marks.map(parentOf))).toEqual(new Set([idOf(spans('send')[0])]));
  expect(await total('xkafka.consumer.retried.messages', { 'error.type': 'RangeError' })).toBe(2);
  expect(await total('xkafka.consumer.wait.duration', { 'xkafka.wait.reason': 'retry' })).toBe(2);
  for (const outcome of ['retry-topic', 'dead-letter'])
    expect(await total('xkafka.consumer.failed.messages', { 'xkafka.failure.outcome': outcome })).toBe(1);
  expect(await total('messaging.client.consumed.messages')).toBe(1);
});

test('a batch has one span, which links to its records, and a skip has another', async ({
  cluster,
  createTopic,
  consumerWith,
  own,
}) => {
  const { spans, total } = startTelemetry();
  const topic = await createTopic();
  await own(new Producer({ cluster })).sendMany(['a', 'b'].map((value) => ({ topic, value })));
  const consumer = consumerWith({ stopAt: 'end', onError() {} });
  consumer.subscribe([topic]);
  await consumer.runBatches(({ records }) => records.at(-1).offset === 1 && Promise.reject(new Error('No.')));

  const batches = spans('process');
  expect(batches.map(({ attributes }) => attributes['messaging.batch.message_count'])).toEqual([2, 1, 1]);
  expect(linksOf(batches[0])).toEqual(spans('send').map(idOf));
  expect(spans('skip')).toMatchObject([{ attributes: { 'messaging.kafka.offset': 1 } }]);
  expect(await total('xkafka.consumer.failed.messages', { 'xkafka.failure.outcome': 'skipped' })).toBe(1);
});
