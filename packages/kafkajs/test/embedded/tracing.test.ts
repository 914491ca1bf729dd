import { expect, test } from '@x/testkit/fixtures';
import { ours, stageFor } from '@x/testkit/fixtures/differential';
import { startTelemetry } from '@x/testkit/fixtures/telemetry';

test('@x/otel gives spans and trace headers through the adapter', async ({ brokers, createTopic, own }) => {
  const { spans } = startTelemetry();
  const { send, read, topic } = await stageFor(ours, { brokers, createTopic, own });
  await send([{ value: 'traced' }]);
  const [{ headers }] = await read(1);
  const [sent, polled] = ['send', 'process'].map((verb) =>
    spans().find(({ name }) => name === `${verb} ${topic}`),
  );
  const { spanId } = sent.spanContext();
  expect(String(headers.traceparent)).toContain(spanId);
  expect(polled.links.map(({ context }) => context.spanId)).toEqual([spanId]);
});
