import { onEvent } from '@x/net';
import { ErrorCode, ShareAcknowledge, ShareFetch } from '@x/protocol/messages';
import { expect, range, rejection } from '@x/testkit/fixtures';
import {
  activeId,
  idOf,
  linksOf,
  offsetOf,
  parentOf,
  startTelemetry,
  traceparentOf,
} from '@x/testkit/fixtures/telemetry';
import { take, test } from './support.ts';

test('a share consumer continues traces, ours and those that kcat wrote', async ({
  queue,
  member,
  kcat,
  groupId,
  listen,
}) => {
  const { spans, total } = startTelemetry();
  const assignments = listen('xkafka:consumer:assignment');
  const acknowledgements = listen('xkafka:consumer:acknowledge');
  const topic = await queue(3);
  const sends = spans('send');
  expect(`${await kcat(['-C', '-e', '-q', '-t', topic, '-f', '%h\n'])}`.trim().split('\n')).toEqual(
    sends.map((span) => `traceparent=${traceparentOf(span)}`),
  );
  const foreign = '00f067aa0ba902b7';
  await kcat(['-P', '-t', topic, '-H', `traceparent=00-${'4b'.repeat(16)}-${foreign}-01`], 'foreign\n');

  const active = [];
  const ended = new AbortController();
  const consumer = member(topic, { onError: () => active.push(activeId()) });
  await take(consumer, 1);
  expect(spans('poll').map(linksOf)).toEqual([[idOf(sends[0])]]);
  using _ending = onEvent('xkafka:consumer:failure', () => ended.abort());
  await consumer.run(
    async (record) => {
      // This makes the consumer fetch again from inside the span.
      if (record.offset === 1) await consumer.accept(record);
      if (record.offset === 3) throw new TypeError('Not ours.');
    },
    { concurrency: 2, signal: ended.signal },
  );
  await consumer.close();

  const processes = spans('process').sort((a, b) => offsetOf(a) - offsetOf(b));
  expect(processes.map(parentOf)).toEqual([idOf(sends[1]), idOf(sends[2]), foreign]);
  expect(processes[2].attributes).toMatchObject({
    'error.type': 'TypeError',
    'messaging.consumer.group.name': groupId,
  });
  expect(active).toEqual([undefined]);
  expect(await total('messaging.client.consumed.messages')).toBe(4);
  const verdicts = acknowledgements.flatMap((event) => event.verdicts).sort((a, b) => a.offset - b.offset);
  expect(verdicts).toEqual(
    range(4).map((offset) => ({ topic, partition: 0, offset, verdict: offset < 3 ? 'accept' : 'reject' })),
  );
  expect(spans('acknowledge').map(({ attributes }) => attributes['messaging.batch.message_count'])).toEqual(
    acknowledgements.map((event) => event.verdicts.length),
  );
  expect(assignments.map((event) => [event.type, event.consumer === consumer])).toEqual([
    ['assigned', true],
    ['revoked', true],
  ]);
});

test('a failed share fetch counts as a retry, and a failed acknowledgement marks its span', async ({
  queue,
  member,
  proxy,
}) => {
  const { spans, points } = startTelemetry();
  const topic = await queue(1);
  proxy.answer(ShareFetch, () => ({ errorCode: ErrorCode.SHARE_SESSION_NOT_FOUND }));
  const consumer = member(topic, { dial: proxy.dial });
  await take(consumer, 1);
  expect(await points('xkafka.consumer.retries')).toMatchObject([
    {
      attributes: { 'error.type': 'SHARE_SESSION_NOT_FOUND', 'messaging.destination.name': topic },
      value: 1,
    },
  ]);

  proxy.rewrite(ShareAcknowledge, (reply) => {
    reply.responses[0].partitions[0].errorCode = ErrorCode.INVALID_RECORD_STATE;
    return reply;
  });
  await rejection(consumer.commit());
  expect(spans('acknowledge').map(({ attributes }) => attributes['error.type'])).toEqual([
    'INVALID_RECORD_STATE',
  ]);
});

test('a record that a share consumer fails to decode has a failed span and is counted', async ({
  queue,
  member,
}) => {
  const { spans, total } = startTelemetry();
  const topic = await queue(2);
  let calls = 0;
  const value = { deserialize: () => (calls++ === 0 ? JSON.parse('bad') : 'good') };
  await take(member(topic, { value, onError() {} }), 1);
  expect(spans('process')).toMatchObject([
    { attributes: { 'error.type': 'DESERIALIZATION_FAILED', 'messaging.kafka.offset': 0 } },
  ]);
  expect(await total('xkafka.consumer.undecodable.messages')).toBe(1);
});
