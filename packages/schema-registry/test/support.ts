import { create, createFileRegistry, toBinary } from '@bufbuild/protobuf';
import { FileDescriptorProtoSchema, file_google_protobuf_timestamp } from '@bufbuild/protobuf/wkt';
import { RegistryStandIn } from '@x/testkit/fixtures/registry';
import { test as base } from 'vitest';
import { SchemaRegistry } from '../src/index.ts';

export const test = base.extend({
  // biome-ignore lint/correctness/noEmptyPattern: vitest reads a fixture's dependencies from this pattern
  server: async ({}, use) => {
    await using server = await RegistryStandIn.start();
    await use(server);
  },
  registry: async ({ server }, use) => {
    await using registry = new SchemaRegistry({ url: server.url });
    await use(registry);
  },
});

export const context = (more = {}) => ({ topic: 'orders', field: 'value', headers: [], ...more });
export const write = async (serde, value, more = {}) => serde.serialize(value, context(more));
export const read = async (serde, bytes, more = {}) => serde.deserialize(bytes, context(more));
/** Confluent's prefix, and then `hex`. */
export const framed = (id, hex = '') => Buffer.from(`00${id.toString(16).padStart(8, '0')}${hex}`, 'hex');

export const record = (name, fields, more = {}) => ({
  type: 'record',
  name,
  fields: Object.entries(fields).map(([name, type]) => ({ name, ...(type.field ?? { type }) })),
  ...more,
});

export const ORDER = record('Order', { id: 'long', item: 'string' }, { namespace: 'shop' });

const [INT64, STRING, MESSAGE, ENUM] = [3, 9, 11, 14];
const field = (name, number, type, more = {}) => ({ name, jsonName: name, number, type, label: 1, ...more });

export const MONEY_FILE = {
  name: 'money.proto',
  package: 'common',
  syntax: 'proto3',
  messageType: [{ name: 'Money', field: [field('cents', 1, INT64)] }],
};

/** As protoc describes it: full type names, and a map's entry before the nested message that follows the map. */
export const SHOP_FILE = {
  name: 'shop.proto',
  package: 'shop',
  syntax: 'proto3',
  dependency: ['money.proto', 'google/protobuf/timestamp.proto'],
  enumType: [{ name: 'State', value: ['NEW', 'PAID'].map((name, number) => ({ name, number })) }],
  messageType: [
    { name: 'Ping', field: [field('note', 1, STRING)] },
    {
      name: 'Order',
      field: [
        field('id', 1, INT64),
        field('total', 2, MESSAGE, { typeName: '.common.Money' }),
        field('at', 3, MESSAGE, { typeName: '.google.protobuf.Timestamp' }),
        field('state', 4, ENUM, { typeName: '.shop.State' }),
        field('tags', 5, MESSAGE, { typeName: '.shop.Order.TagsEntry', label: 3 }),
        field('lines', 6, MESSAGE, { typeName: '.shop.Order.Line', label: 3 }),
      ],
      nestedType: [
        {
          name: 'TagsEntry',
          options: { mapEntry: true },
          field: [field('key', 1, STRING), field('value', 2, STRING)],
        },
        { name: 'Line', field: [field('item', 1, STRING)] },
      ],
    },
  ],
};

const fileOf = (file) => create(FileDescriptorProtoSchema, structuredClone(file));
export const base64Of = (file) =>
  Buffer.from(toBinary(FileDescriptorProtoSchema, fileOf(file))).toString('base64');
export const shop = createFileRegistry(fileOf(SHOP_FILE), (name) =>
  name === 'money.proto' ? fileOf(MONEY_FILE) : file_google_protobuf_timestamp,
);
