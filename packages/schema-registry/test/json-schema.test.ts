import { expect } from 'vitest';
import { framed, read, test, write } from './support.ts';

const JSON_TYPE = { schemaType: 'JSON' };
const ORDER = {
  title: 'Order',
  type: 'object',
  properties: { id: { type: 'integer', 'connect.index': 0 }, at: { type: 'string', format: 'date-time' } },
  required: ['id'],
};
const hexOf = (text) => Buffer.from(text).toString('hex');

test('values are checked as the JSON that is written, and a 64-bit integer stays exact', async ({
  registry,
}) => {
  const serde = registry.json(ORDER, { register: true });
  const bytes = await write(serde, { id: 2n ** 63n - 1n, at: new Date(0) });
  expect(bytes).toEqual(framed(1, hexOf('{"id":9223372036854775807,"at":"1970-01-01T00:00:00.000Z"}')));
  for (const reader of [serde, registry.json()])
    expect(await read(reader, bytes)).toEqual({ id: 2n ** 63n - 1n, at: '1970-01-01T00:00:00.000Z' });
  await expect(write(serde, { id: 'seven' })).rejects.toThrow('value/id must be integer');
});

test("a record is checked against the serde's schema, or else its own, unless that is turned off", async ({
  server,
  registry,
}) => {
  const bytes = framed(server.add('s', ORDER, JSON_TYPE), hexOf('{"name":1}'));
  await expect(read(registry.json(), bytes)).rejects.toThrow("required property 'id'");
  expect(await read(registry.json({ required: ['name'] }), bytes)).toEqual({ name: 1 });
  expect(await read(registry.json(undefined, { validateReads: false }), bytes)).toEqual({ name: 1 });
  await expect(read(registry.json(), framed(1, '7b'))).rejects.toThrow('it is not JSON');
});

test.for([
  ['http://json-schema.org/draft-04/schema#', { items: [{ minimum: 0, exclusiveMinimum: true }] }],
  ['http://json-schema.org/draft-06/schema#', { id: 'old', items: [{ exclusiveMinimum: 0 }] }],
  [
    'https://json-schema.org/draft/2019-09/schema',
    { contains: { const: 0 }, minContains: 0, maxContains: 0 },
  ],
  ['https://json-schema.org/draft/2020-12/schema', { prefixItems: [{ exclusiveMinimum: 0 }] }],
])('%s is checked by its own rules', async ([$schema, keywords], { registry }) => {
  const serde = registry.json({ $schema, ...keywords }, { register: true });
  expect(await read(serde, await write(serde, [1]))).toEqual([1]);
  await expect(write(serde, [0])).rejects.toMatchObject({ code: 'SERIALIZATION_FAILED' });
});

test.for([undefined, 'urn:shop:list', 'https://shop.example/list.json'])(
  'a $ref is resolved by its reference, under the $id %s',
  async ($id, { server, registry }) => {
    const name = $id?.startsWith('urn') ? 'urn:shop:order' : 'order.json';
    server.add('order', ORDER, JSON_TYPE);
    const references = [{ name, subject: 'order', version: 1 }];
    const serde = registry.json({ $id, items: { $ref: name } }, { register: true, references });
    expect(await read(registry.json(), await write(serde, [{ id: 1 }]))).toEqual([{ id: 1 }]);
    await expect(write(serde, [{}])).rejects.toThrow("value/0 must have required property 'id'");
  },
);

test('a validator is not taken for a schema that allows anything', ({ registry }) => {
  expect(() => registry.json({ '~standard': {} })).toThrow('not a JSON Schema');
});

test("Ajv's $async does not turn checking off, and a pattern may have Java's escapes", async ({
  registry,
}) => {
  const serde = registry.json(
    { $async: true, type: 'string', pattern: '^[a-z\\_]+\\@$' },
    { register: true },
  );
  expect(await read(serde, await write(serde, 'a_b@'))).toBe('a_b@');
  await expect(write(serde, 'A')).rejects.toThrow('must match pattern');
});
