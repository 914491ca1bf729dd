import { eventually, expect, test } from '@x/testkit/fixtures';
import { numbered, ours, stageFor } from '@x/testkit/fixtures/differential';

test('without fromBeginning, an offset that has aged out resumes at the start, and one past the end there', async ({
  brokers,
  createTopic,
  own,
}) => {
  const {
    consumer: connect,
    send,
    topic,
    groupId,
    admin,
    committed,
  } = await stageFor(ours, { brokers, createTopic, own }, 2);
  await send([...numbered(5, 0), ...numbered(5, 1)]);
  const partitions = ['1', '99'].map((offset, partition) => ({ partition, offset }));
  await (await admin()).setOffsets({ groupId, topic, partitions });
  await (await admin()).deleteTopicRecords({ topic, partitions: [{ partition: 0, offset: '3' }] });
  const seen = [];
  const consumer = await connect({}, { fromBeginning: false });
  await consumer.run({
    eachMessage: async ({ partition, message }) => seen.push(`${partition}:${message.offset}`),
  });
  await eventually(async () => expect(await committed()).toEqual(['5', '5']));
  expect(seen).toEqual(['0:3', '0:4']);
});
