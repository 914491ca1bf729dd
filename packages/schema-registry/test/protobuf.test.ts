import { create, createFileRegistry } from '@bufbuild/protobuf';
import * as wkt from '@bufbuild/protobuf/wkt';
import { expect } from 'vitest';
import { base64Of, framed, MONEY_FILE, read, SHOP_FILE, shop, test, write } from './support.ts';

const [Ping, Order, Line] = ['Ping', 'Order', 'Order.Line'].map((name) => shop.getMessage(`shop.${name}`));
const PROTOBUF = { schemaType: 'PROTOBUF' };
const order = {
  id: 2n ** 63n - 1n,
  total: { cents: 5n },
  at: { seconds: 7n },
  state: 1,
  tags: { a: 'b' },
  lines: [{ item: 'tea' }],
};

/** The file as Confluent's registry makes it from `.proto` text: names as they were written, and map entries last. */
function addAsFromText(server) {
  const file = structuredClone(SHOP_FILE);
  file.name = 'default';
  file.dependency.push('confluent/meta.proto');
  const [, message] = file.messageType;
  message.nestedType.reverse();
  for (const field of message.field.filter(({ typeName }) => typeName)) {
    field.typeName = field.typeName.replace(/^\.(shop\.(Order\.)?)?/, '');
    field.type = undefined;
    field.jsonName = undefined;
  }
  server.add('money', base64Of({ ...MONEY_FILE, name: 'default' }), PROTOBUF);
  const references = [{ name: 'money.proto', subject: 'money', version: 1 }];
  return server.add('orders-value', base64Of(file), { ...PROTOBUF, references });
}

test.for([true, false])(
  'imports are registered first, and indexes name the message (GUIDs: %s)',
  async (hasGuids, { server, registry }) => {
    server.hasGuids = hasGuids;
    const frameOf = (type) => write(registry.protobuf(type, { register: true }), {});
    expect([await frameOf(Ping), await frameOf(Order), await frameOf(Line)]).toEqual(
      ['00', '0202', '040202'].map((indexes) => framed(2, indexes)),
    );
    expect(server.subjects).toEqual(['money.proto', 'orders-value']);
    const bytes = await write(registry.protobuf(Order), order);
    for (const serde of [registry.protobuf(Order), registry.protobuf()])
      expect(await read(serde, bytes)).toMatchObject({ $typeName: 'shop.Order', ...order });
  },
);

test("a schema that was registered as text is read, and indexes count in the registry's copy", async ({
  server,
  registry,
}) => {
  const id = addAsFromText(server);
  const bytes = await write(registry.protobuf(Order, { version: 'latest' }), order);
  expect(await read(registry.protobuf(), bytes)).toMatchObject(order);
  expect(await write(registry.protobuf(Line, { version: 1 }), {})).toEqual(framed(id, '040200'));
  expect(await write(registry.protobuf(), { note: 'a' })).toEqual(framed(id, '000a0161'));
});

test("Connect's types need no reference, and another import says what to pass", async ({
  server,
  registry,
}) => {
  const using = (dependency, typeName) => {
    const messageType = [{ name: 'R', field: [{ name: 'the_value', number: 1, label: 1, typeName }] }];
    const id = server.add(
      typeName,
      base64Of({ syntax: 'proto3', dependency: [dependency], messageType }),
      PROTOBUF,
    );
    return framed(id, '000a020807');
  };
  expect(await read(registry.protobuf(), using('google/type/date.proto', 'google.type.Date'))).toMatchObject({
    theValue: { year: 7 },
  });
  const money = using('money.proto', 'common.Money');
  await expect(read(registry.protobuf(), money)).rejects.toThrow(/common\.Money.*"imports"/);
  const imports = [shop.getFile('money.proto')];
  expect(await read(registry.protobuf(undefined, { imports }), money)).toMatchObject({
    theValue: { cents: 7n },
  });
});

test('a registry that gives only text serves a serde with a generated type', async ({ server, registry }) => {
  server.add('orders-value', 'syntax = "proto3"; message Ping {} message Order {}', PROTOBUF);
  const serde = registry.protobuf(Order, { version: 'latest' });
  const bytes = await write(serde, order);
  expect(await read(serde, bytes)).toMatchObject(order);
  await expect(read(registry.protobuf(), bytes)).rejects.toThrow('Give the serde the generated type');
});

test('another message, bad indexes and bad values name the cause', async ({ server, registry }) => {
  const id = addAsFromText(server);
  const serde = registry.protobuf(Order, { version: 'latest' });
  await expect(read(serde, framed(id, '00'))).rejects.toThrow(
    'it is a shop.Ping, and the serde reads shop.Order',
  );
  await expect(read(serde, framed(id, '0210'))).rejects.toThrow('no message at its indexes');
  for (const hex of ['', '09', 'feffff0f'])
    await expect(read(serde, framed(id, hex))).rejects.toThrow('indexes are missing or malformed');
  await expect(read(serde, framed(id, '020212ff'))).rejects.toMatchObject({ code: 'DESERIALIZATION_FAILED' });
  await expect(write(serde, { $typeName: 'shop.Ping' })).rejects.toThrow('must be a shop.Order');
  await expect(write(serde, { id: 2n ** 63n })).rejects.toMatchObject({ code: 'SERIALIZATION_FAILED' });
  expect(() => registry.protobuf('message Order {}')).toThrow('protoc-gen-es');
});

const Payment = (() => {
  const imports = [wkt.file_google_protobuf_wrappers, wkt.file_google_protobuf_struct];
  const field = [
    { name: 'user_id', type: 3 },
    { name: 'paid', type: 8 },
    { name: 'card', type: 9, oneofIndex: 0 },
    { name: 'note', type: 11, typeName: '.google.protobuf.StringValue' },
    { name: 'extra', type: 11, typeName: '.google.protobuf.Struct' },
  ].map((each, index) => ({ ...each, number: index + 1, label: 1 }));
  const file = create(wkt.FileDescriptorProtoSchema, {
    name: 'payment.proto',
    syntax: 'proto3',
    dependency: imports.map(({ proto }) => proto.name),
    messageType: [{ name: 'Payment', field, oneofDecl: [{ name: 'means' }] }],
  });
  return createFileRegistry(file, (name) => imports.find(({ proto }) => proto.name === name)).getMessage(
    'Payment',
  );
})();

test.for([
  [Order, { id: 2 ** 60 }, 'shop.Order.id must be a bigint, and is a number past 2^53'],
  [Order, { at: new Date(5) }, 'timestampFromDate makes, and is a Date'],
  [Order, { state: 'PAID' }, 'state must be a number'],
  [Order, { tags: new Map([['a', 'b']]) }, 'tags must be a plain object, and is a Map'],
  [Order, { tags: { a: 1 } }, 'tags must be a string'],
  [Order, { lines: [{ item: {} }] }, 'shop.Order.Line.item must be a string'],
  [Order, { lines: 'tea' }, 'lines must be an array'],
  [Order, Promise.resolve({}), 'must be a shop.Order'],
  [Payment, { user_id: 5n }, 'user_id must be given as userId'],
  [Payment, { paid: 'false' }, 'paid must be a boolean'],
  [Payment, { note: 5 }, 'note must be a string'],
  [Payment, { note: { value: 'a' } }, 'note must be a string'],
  [Payment, { card: 'visa' }, "means: { case: 'card', value }"],
  [Payment, { means: { card: 'visa' } }, 'with a case of card'],
])('a value that would be written as another is refused (%#)', async ([type, value, words], { registry }) => {
  await expect(write(registry.protobuf(type, { register: true }), value)).rejects.toThrow(words);
});

test('oneofs, wrappers and structs are written as they are read', async ({ registry }) => {
  const serde = registry.protobuf(Payment, { register: true });
  for (const value of [
    { userId: 5n },
    { means: { case: 'card', value: 'visa' }, note: 'a', extra: { fields: [1] } },
  ]) {
    const message = await read(serde, await write(serde, value));
    expect(message).toMatchObject(value);
    expect(await read(serde, await write(serde, message))).toEqual(message);
  }
});
