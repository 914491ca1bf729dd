import { expect, range } from '@x/testkit/fixtures';
import { test as base, readAll } from '@x/testkit/fixtures/consumers';
import { RegistryStandIn } from '@x/testkit/fixtures/registry';

const EXAMPLE = new URL('../../../examples/schema-registry.ts', import.meta.url);
const schema = JSON.stringify({
  type: 'record',
  name: 'Order',
  fields: [
    { name: 'id', type: 'int' },
    { name: 'item', type: 'string' },
  ],
});

const test = base.extend({
  /** Runs the example against a stand-in for the registry, whose subject for the topic has `latest`. */
  copy: ({ own, runNode }, use) =>
    use(async (topic, orders, latest) => {
      const registry = own(await RegistryStandIn.start());
      if (latest) registry.add(`${topic}-value`, latest);
      const program = runNode(EXAMPLE, { args: [topic, registry.url] });
      program.child.stdin.end(JSON.stringify(orders));
      await program.succeeded();
      return { asked: registry.requests, read: program.named('read'), refused: program.named('refused') };
    }),
});

const orders = range(2_000).map((id) => ({ id, item: 'tea' }));

test.concurrent('2,000 records at once cost a few requests, and a bad one fails alone', async ({
  createTopic,
  copy,
  consumerWith,
}) => {
  const topic = await createTopic();
  const { asked, read, refused } = await copy(topic, [{ id: 'first' }, ...orders], schema);
  expect(asked).toEqual([`GET /subjects/${topic}-value/versions/latest`, 'GET /schemas/ids/1']);
  expect(refused).toEqual([{ name: 'refused', why: expect.stringContaining('field id must be int') }]);
  expect(read).toEqual(orders.map((order) => ({ name: 'read', ...order })));

  const consumer = consumerWith({ stopAt: 'end' });
  consumer.subscribe([topic]);
  // Confluent's framing, a zero and the schema's id; then Avro's 3 and "tea".
  expect((await readAll(consumer))[3].value.toString('hex')).toBe('00' + '00000001' + '06' + '06746561');
});

test.concurrent('a missing subject is asked for once, and fails every record', async ({
  createTopic,
  copy,
}) => {
  const { asked, read, refused } = await copy(await createTopic(), orders, undefined);
  expect(asked).toHaveLength(1);
  expect(refused).toEqual(
    orders.map(() => ({ name: 'refused', why: expect.stringMatching(/Subject .* not found/) })),
  );
  expect(read).toEqual([]);
});
