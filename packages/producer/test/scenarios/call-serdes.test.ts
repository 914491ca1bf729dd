import { Producer } from '@x/producer';
import { serde } from '@x/protocol';
import { test } from '@x/testkit/fixtures';
import { expect } from 'vitest';

test("a call's serdes take the place of the producer's, for that call alone", async ({
  cluster,
  createTopic,
  own,
  kcat,
}) => {
  const topic = await createTopic();
  const producer = own(new Producer({ cluster, key: serde.string, value: serde.json() }));

  await Promise.all([
    producer.send({ topic, key: 'a', value: 'json' }),
    producer.send({ topic, key: 'b', value: Buffer.from('raw') }, { value: serde.bytes }),
    producer.sendMany([{ topic, key: { id: 1 }, value: 'text' }], { key: serde.json(), value: serde.string }),
    producer.sendMany([{ topic, key: 'd', value: 'json' }]),
  ]);

  const lines = await kcat(['-C', '-t', topic, '-e', '-q', '-f', '%k=%s ']);
  expect(String(lines)).toBe('a="json" b=raw {"id":1}=text d="json" ');
});

test('what is no serde is refused, and nothing is written', async ({ cluster, own }) => {
  const producer = own(new Producer({ cluster }));
  const record = { topic: 'unused', value: 'a' };
  await expect(producer.send(record, serde.json())).rejects.toMatchObject({
    code: 'INVALID_OPTION',
    outcome: 'not-written',
  });
  await expect(producer.sendMany([record], { value: 'json' })).rejects.toThrow('must be a serde');
});
