import { Producer } from '@x/producer';
import { KafkaError, serde, topic } from '@x/protocol';
import { range, test } from '@x/testkit/fixtures';
import { expect } from 'vitest';

const read = async (kcat, { name }) => String(await kcat(['-C', '-t', name, '-e', '-q', '-f', '%k=%s ']));

test("a typed topic's serdes take the place of the producer's, in every way of sending", async ({
  cluster,
  createTopic,
  own,
  kcat,
}) => {
  const json = topic(await createTopic(), { key: serde.json(), value: serde.json() });
  const raw = topic(await createTopic());
  const serdes = { value: { serialize: (value) => `<${value}>` } };
  const producer = own(new Producer({ cluster, ...serdes }));
  const transactional = own(new Producer({ cluster, ...serdes, transactionalId: json.name }));

  expect(await producer.send({ topic: json, key: 1, value: 'a' })).toMatchObject({ topic: json.name });
  await producer.sendMany([
    { topic: json, key: 2, value: { b: 1 } },
    { topic: raw, key: 'k', value: 'typed' },
    { topic: raw.name, key: 'k', value: 'named' },
  ]);
  await transactional.transaction(async (tx) => {
    await tx.send({ topic: json, key: 3, value: [] });
    await tx.sendMany([{ topic: json, key: 4, value: null }]);
  });
  await producer.send({ topic: json, key: 5, value: true });

  expect(await producer.partitionsFor(json)).toHaveLength(1);
  expect(await read(kcat, raw)).toBe('k=typed k=<named> ');
  await expect.poll(() => read(kcat, json), { timeout: 10_000 }).toBe('1="a" 2={"b":1} 3=[] 4= 5=true ');
});

test('a later send does not overtake the rest of an array, whether the topic is typed or named', async ({
  cluster,
  createTopic,
  own,
}) => {
  const typed = topic(await createTopic(), { value: serde.string });
  const producer = own(new Producer({ cluster, bufferBytes: 16_384 }));
  const many = producer.sendMany(range(500).map(() => ({ topic: typed, value: 'x'.repeat(200) })));
  expect(await producer.send({ topic: typed.name, value: 'last' })).toMatchObject({ offset: 500 });
  await many;
});

test('a record with two sets of serdes, or with what is no topic, is refused', async ({ cluster, own }) => {
  const producer = own(new Producer({ cluster }));
  const typed = topic('unused', { value: serde.json() });
  await expect(producer.send({ topic: typed, value: 'a' }, { value: serde.bytes })).rejects.toMatchObject({
    code: 'INVALID_RECORD',
    outcome: 'not-written',
    message: expect.stringContaining("pass the topic's `name`"),
  });
  await expect(producer.send({ topic: { name: 'unused' }, value: 'a' })).rejects.toThrow('result of topic()');
});

test("a serde's passing failure stays retriable", async ({ cluster, own }) => {
  const cause = new KafkaError('TIMED_OUT', 'The service is away.', { retriable: true });
  const producer = own(new Producer({ cluster, value: { serialize: () => Promise.reject(cause) } }));
  await expect(producer.send({ topic: 'unused', value: 'a' })).rejects.toMatchObject({
    code: 'SERIALIZATION_FAILED',
    retriable: true,
    cause,
  });
});
