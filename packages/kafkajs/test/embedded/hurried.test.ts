// Calls that nobody awaits, in programs that would lose messages, stall or crash on KafkaJS.
import { test as base, describe, eventually, expect, waitTogether } from '@x/testkit/fixtures';
import { numbered, ours, stageFor } from '@x/testkit/fixtures/differential';

waitTogether();

const test = base.extend({
  stage: ({ brokers, createTopic, own }, use) =>
    use((config = {}) => stageFor(ours, { brokers, createTopic, own }, 1, config)),
});

describe.concurrent('a hurried program', () => {
  test('may empty its arrays as soon as it has called send', async ({ stage }) => {
    const { producer: connect, topic, read } = await stage();
    const producer = await connect();
    const messages = [{ value: 'a' }];
    const topicMessages = [{ topic, messages: [{ value: 'b' }] }];
    const sends = [producer.send({ topic, messages }), producer.sendBatch({ topicMessages })];
    messages.length = 0;
    topicMessages.length = 0;
    expect(await Promise.all(sends)).toMatchObject([[{ baseOffset: '0' }], [{ baseOffset: '1' }]]);
    expect((await read(2)).map(({ value }) => String(value))).toEqual(['a', 'b']);
  });

  test('may disconnect while it connects, and hears of it only if it awaits connect', async ({ stage }) => {
    const { kafka, newConsumer } = await stage();
    for (const client of [kafka.producer(), kafka.admin(), newConsumer()]) {
      // An unhandled rejection would fail the run.
      void client.connect();
      const awaited = expect(client.connect()).rejects.toThrow('disconnect() was called before');
      await client.disconnect();
      await awaited;
    }
  });

  for (const end of ['stop', 'disconnect']) {
    test(`may run again without awaiting ${end}`, async ({ stage }) => {
      const { consumer: connect, send, committed } = await stage();
      const consumer = await connect();
      await consumer.run({ eachMessage: async () => {} });
      const seen = [];
      void consumer[end]();
      const running = consumer.run({ eachMessage: async ({ message }) => seen.push(message.offset) });
      expect(() => consumer.pause([])).toThrow('Await run() first');
      await running;
      await send(numbered(2));
      await eventually(async () => expect([seen, await committed()]).toEqual([['0', '1'], ['2']]));

      await Promise.all([consumer[end](), consumer.run({ eachMessage: async () => {} }), consumer[end]()]);
      expect(() => consumer.pause([])).toThrow('not running');
    });
  }

  test('is told of a misspelt handler, and of a subscription that is no object', async ({ stage }) => {
    const warnings = [];
    const logCreator = () => (entry) => warnings.push(entry.log.message);
    const consumer = await (await stage({ logLevel: ours.logLevel.WARN, logCreator })).consumer();
    for (const subscription of ['orders', undefined])
      await expect(consumer.subscribe(subscription)).rejects.toThrow("such as { topics: ['orders'] }");
    await consumer.run({ eachmessage() {} });
    expect(warnings).toContainEqual(expect.stringContaining('neither eachMessage nor eachBatch'));
  });
});
