import avsc from 'avsc';
import * as fc from 'fast-check';
import { expect } from 'vitest';
import { context, framed, ORDER, read, record, test, write } from './support.ts';

test('a value is framed with its id, and read as a plain object with or without a schema', async ({
  server,
  registry,
}) => {
  server.add('other', '"string"');
  const id = server.add('orders-value', ORDER);
  const bytes = await write(registry.avro(ORDER), { id: 3, item: 'tea' });
  expect(bytes).toEqual(framed(id, '0606746561'));
  for (const serde of [
    registry.avro(),
    registry.avro(ORDER),
    registry.avro(`\ufeff${JSON.stringify(ORDER)}\r\n`),
  ])
    expect(await read(serde, bytes)).toStrictEqual({ id: 3, item: 'tea' });
});

test('no long is rounded: it is a number where that is exact, or always a bigint if asked', async ({
  registry,
}) => {
  const serde = registry.avro(['null', 'long'], { register: true });
  const always = registry.avro(undefined, { longs: 'bigint' });
  const first = await write(serde, -(2n ** 63n));
  expect(first.toString('hex', 5)).toBe('02ffffffffffffffffff01');
  await Promise.all([read(serde, first), read(always, first)]);
  const edges = [31n, 32n, 52n, 53n, 62n].flatMap((bits) =>
    [-2n, -1n, 0n, 1n].flatMap((step) => [2n ** bits + step, -(2n ** bits) - step]),
  );
  fc.assert(
    fc.property(fc.bigInt(-(2n ** 63n), 2n ** 63n - 1n), (long) => {
      const expected = Number.isSafeInteger(Number(long)) ? Number(long) : long;
      const bytes = serde.serialize(expected, context());
      expect([serde.deserialize(bytes, context()), always.deserialize(bytes, context())]).toEqual([
        expected,
        long,
      ]);
    }),
    { seed: 1, numRuns: 300, examples: edges.map((each) => [each]) },
  );
  await expect(write(serde, 2 ** 53)).rejects.toThrow('needs a bigint');
  await expect(write(serde, 2n ** 63n)).rejects.toThrow('must be null or long');
});

test("a reader's schema fills in defaults, drops fields, follows aliases and promotes", async ({
  registry,
}) => {
  const gone = { type: 'array', items: { type: 'map', values: 'long' } };
  const old = record('Order', { id: 'int', gone, label: 'string', size: 'long' });
  const next = `{"type": "record", "name": "Order", "fields": [
    {"name": "id", "type": "long"}, {"name": "item", "type": "string", "aliases": ["label"]},
    {"name": "size", "type": "double"}, {"name": "shop", "type": "long", "default": 9007199254740993}]}`;
  const bytes = await write(registry.avro(old, { register: true }), {
    id: 1,
    gone: [{ a: 2n ** 60n }],
    label: 'tea',
    size: 2,
  });
  expect(await read(registry.avro(next), bytes)).toStrictEqual({
    id: 1,
    item: 'tea',
    size: 2,
    shop: 9007199254740993n,
  });
  await expect(read(registry.avro(record('Order', { must: 'int' })), bytes)).rejects.toMatchObject({
    code: 'INVALID_SCHEMA',
    retriable: false,
    message: expect.stringMatching(/Schema 1 .* own schema cannot read it.*Order\.must/),
  });
});

test("a symbol or a branch that the reader's schema lacks fails only the records that use it", async ({
  registry,
}) => {
  const schemaWith = (symbols, note) =>
    record('Node', {
      state: { type: 'enum', name: 'State', symbols },
      was: ['null', 'State'],
      note,
      next: ['null', 'Node'],
    });
  const writer = registry.avro(schemaWith(['SENT', 'NEW'], ['null', 'int', 'string']), { register: true });
  const reader = registry.avro(schemaWith(['NEW'], ['null', 'string']));
  const leaf = { state: 'NEW', was: 'NEW', note: 'a', next: null };
  const copy = async (changes) => read(reader, await write(writer, { ...leaf, ...changes }));
  expect(await copy({ next: leaf })).toStrictEqual({ ...leaf, next: leaf });
  await expect(copy({ state: 'SENT' })).rejects.toThrow('enum State lacks the symbol SENT');
  await expect(copy({ was: 'SENT' })).rejects.toThrow('enum State lacks the symbol SENT');
  await expect(copy({ note: 1 })).rejects.toThrow('cannot read "int"');
});

test('references are followed, each fetched once', async ({ server, registry }) => {
  const to = (name) => ({ name, subject: `types/${name}`, version: 1 });
  server.add('types/Money', record('Money', { cents: 'long' }));
  server.add('types/Line', record('Line', { price: 'Money' }), { references: [to('Money')] });
  const schema = record('Order', { line: 'Line', total: { type: 'Money' } });
  const serde = registry.avro(schema, { register: true, references: [to('Line'), to('Money')] });
  const order = { line: { price: { cents: 1 } }, total: { cents: 2 } };
  const bytes = await write(serde, order);
  expect([await read(serde, bytes), await read(registry.avro(), bytes)]).toEqual([order, order]);
  expect(server.requests.filter((each) => each.includes('Money'))).toEqual([
    'GET /subjects/types%2FMoney/versions/1',
  ]);
});

test('unions, maps, recursion, bytes and logical types', async ({ registry }) => {
  const DateType = class extends avsc.types.LogicalType {
    _fromValue(millis) {
      return new Date(millis);
    }
    _toValue(date) {
      return date instanceof Date ? date.getTime() : undefined;
    }
    _resolve() {
      return this._fromValue;
    }
  };
  const schema = record('Node', {
    next: ['null', 'Node'],
    number: ['int', 'long'],
    names: { type: 'map', values: 'bytes' },
    at: { type: 'long', logicalType: 'timestamp-millis' },
  });
  const names = Object.fromEntries([['__proto__', Buffer.of(1)]]);
  const leaf = { next: null, number: { int: 1 }, names: {}, at: new Date(5) };
  const value = { next: leaf, number: { long: 2n ** 60n }, names, at: new Date(2 ** 41) };
  const logicalTypes = { 'timestamp-millis': DateType };
  const bytes = await write(registry.avro(schema, { register: true, logicalTypes }), value);
  for (const own of [undefined, schema])
    expect(await read(registry.avro(own, { logicalTypes }), bytes)).toStrictEqual(value);
  expect(await read(registry.avro(), bytes)).toMatchObject({ at: 2 ** 41 });
});

test("a writer's default that avsc refuses does not keep its records from being read", async ({
  server,
  registry,
}) => {
  const id = server.add('s', record('R', { note: { field: { type: ['string', 'null'], default: null } } }));
  expect(await read(registry.avro(), framed(id, '02'))).toEqual({ note: null });
});

test('a value that does not match says where, and is not quoted', async ({ registry }) => {
  const serde = registry.avro(record('R', { lines: { type: 'array', items: ORDER } }), { register: true });
  const error = await write(serde, { lines: [{ id: 'secret', item: 'tea' }] }).catch((thrown) => thrown);
  expect(error.code).toBe('SERIALIZATION_FAILED');
  expect(error.message).toContain('field lines.0.id must be long, and is of type string');
  expect(error.message).not.toContain('secret');
});

test.for([
  [ORDER, '060674', 'end too soon'],
  [ORDER, '0601', 'end too soon'],
  [ORDER, '060674656100', 'left over'],
  [ORDER, 'ffffffffffffffffffff01', 'more than 64 bits'],
  ['"int"', '8080808010', 'more than 32 bits'],
  [{ type: 'array', items: 'null' }, '8080808080800100', 'more items'],
  [{ type: 'map', values: 'null' }, 'feffffff0f', 'more items'],
])('%j refuses the bytes %s', async ([schema, hex, words], { server, registry }) => {
  const bytes = framed(server.add('s', schema), hex);
  for (const serde of [registry.avro(), registry.avro(schema)]) {
    await expect(read(serde, bytes)).rejects.toMatchObject({
      code: 'DESERIALIZATION_FAILED',
      retriable: false,
      message: expect.stringMatching(`does not match schema 1: .*${words}`),
    });
  }
});

test('a wrong schema fails where the serde is made', ({ registry }) => {
  for (const schema of [{ type: 'recod' }, '{"type": ', null])
    expect(() => registry.avro(schema)).toThrow(expect.objectContaining({ code: 'INVALID_SCHEMA' }));
});

const NOTE = { field: { type: ['null', 'string'], default: null } };
const copyOf = async (registry, schema, value, own = schema, options = {}) =>
  read(
    registry.avro(own, options),
    await write(registry.avro(schema, { register: true, ...options }), value),
  );

test.for([
  [['double', 'long'], { long: 2n ** 63n - 1n }],
  [['long', 'int'], { int: 1 }],
  [['string', 'bytes'], Buffer.of(0xff)],
  [['bytes', 'string'], 'text'],
  [[record('v1.Paid', { old: NOTE }), record('v2.Paid', { note: NOTE })], { 'v2.Paid': { note: 'kept' } }],
])(
  'a value of the union %j is read as the branch that it was written as',
  async ([union, a], { registry }) => {
    expect(await copyOf(registry, record('R', { a: union }), { a })).toStrictEqual({ a });
  },
);

test("a type that the reader's union lacks is promoted, or found by an alias", async ({ registry }) => {
  expect(await copyOf(registry, 'int', 1, ['null', 'string', 'long'])).toBe(1);
  expect(await copyOf(registry, 'bytes', Buffer.from('text'), 'string')).toBe('text');
  const own = [record('other.Old', {}), record('New', { note: NOTE }, { aliases: ['shop.Old'] })];
  expect(await copyOf(registry, record('shop.Old', { note: NOTE }), { note: 'a' }, own)).toEqual({
    New: { note: 'a' },
  });
});

test.for([
  ['{"note":"a"}', 'it must be shop.R, and is of type string'],
  [Buffer.from('{}'), 'is a Buffer'],
  [[{ note: 'a' }], 'is an array'],
  [Promise.resolve({}), 'is a promise'],
  [{ tags: new Map([['a', 1]]) }, 'field tags must be map, and is a Map'],
  [{ next: new Map() }, 'field next must be shop.R, and is a Map'],
  [{ next: { 'shop.R': { note: 'a' } } }, 'field next must be shop.R, and is wrapped'],
])('what would be written as defaults is refused (%#)', async ([value, words], { registry }) => {
  const tags = { field: { type: { type: 'map', values: 'int' }, default: {} } };
  const next = { field: { type: ['null', 'R'], default: null } };
  const schema = record('R', { note: NOTE, tags, next }, { namespace: 'shop' });
  await expect(copyOf(registry, schema, value)).rejects.toThrow(words);
  const instance = new (class {
    note = 'a';
  })();
  expect(await copyOf(registry, schema, instance)).toEqual({ note: 'a', tags: {}, next: null });
});

test('schemas that Java takes are written and read: hyphens in a namespace, and any default', async ({
  registry,
}) => {
  const schema = `{"type": "record", "name": "R", "namespace": "my-db.1st", "fields": [
    {"name": "next", "type": ["my-db.1st.R", "null"], "default": null},
    {"name": "note", "type": ["null", "string"], "default": "none"},
    {"name": "id", "type": ["int", "long"], "default": 9223372036854775807},
    {"name": "limit", "type": "double", "default": 100000000000000000000}]}`;
  const defaults = { next: null, note: 'none', id: { long: 2n ** 63n - 1n }, limit: 1e20 };
  expect(await copyOf(registry, schema, { next: {} })).toEqual({ ...defaults, next: defaults });
  expect(await copyOf(registry, record('R', {}), {}, schema)).toEqual(defaults);
});

test('a logical type with no _resolve reads what it wrote', async ({ registry }) => {
  class DateType extends avsc.types.LogicalType {
    _fromValue(millis) {
      return new Date(millis);
    }
    _toValue(date) {
      return date instanceof Date ? date.getTime() : undefined;
    }
  }
  const at = { type: 'long', logicalType: 'timestamp-millis' };
  const [schema, value] = [record('R', { at, until: ['null', at] }), { at: new Date(5), until: new Date(6) }];
  const logicalTypes = { 'timestamp-millis': DateType };
  expect(await copyOf(registry, schema, value, schema, { logicalTypes })).toEqual(value);
});

test("a file's name in place of a schema is named", ({ registry }) => {
  expect(() => registry.avro('./order.avsc')).toThrow("it is a file's name");
});
