// Confluent's serializers judge the bytes, both ways. The Python ones need CONFLUENT_PYTHON to name the interpreter that
// .ci/install-confluent-python prints. Without it their test is skipped, except in CI.
import { execFile } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { create, createMutableRegistry } from '@bufbuild/protobuf';
import confluent from '@confluentinc/schemaregistry';
import { expect } from 'vitest';
import { base64Of, MONEY_FILE, read, record, SHOP_FILE, shop, test, write } from './support.ts';

const AVRO = record('Order', {
  id: 'long',
  item: 'string',
  note: ['null', 'string'],
  price: 'double',
  state: { type: 'enum', name: 'State', symbols: ['NEW', 'PAID'] },
  sizes: { type: 'array', items: 'int' },
  tags: { type: 'map', values: 'boolean' },
});
const JSON_SCHEMA = { title: 'Order', type: 'object', properties: { id: { type: 'integer' } } };
const orderWith = (id) => ({
  id,
  item: 'thé 🍵',
  note: 'hot',
  price: 0.1,
  state: 'PAID',
  sizes: [-1, 300],
  tags: { a: true },
});
const [Order, Line] = ['shop.Order', 'shop.Order.Line'].map((name) => shop.getMessage(name));
const message = {
  id: -(2n ** 63n),
  total: { cents: 5n },
  state: 1,
  tags: { a: 'b' },
  lines: [{ item: 'tea' }],
};

const PLACES = ['prefix', 'header'];
const casesOf = (...formats) => formats.flatMap((format) => PLACES.map((place) => [format, place]));

test.for(casesOf('Avro', 'Json', 'Protobuf'))(
  '%s with the id in a %s is what JavaScript writes and reads',
  async ([format, schemaIdIn], { server, registry }) => {
    const [schema, value] = {
      Avro: [AVRO, orderWith(-(2 ** 40))],
      Json: [JSON_SCHEMA, orderWith(7)],
      Protobuf: [Order, create(Order, message)],
    }[format];
    const headers = [];
    const ours = await write(registry[format.toLowerCase()](schema, { register: true, schemaIdIn }), value, {
      headers,
    });

    const client = new confluent.SchemaRegistryClient({
      baseURLs: [server.url],
      createAxiosDefaults: { proxy: false },
    });
    const serializer = new confluent[`${format}Serializer`](client, confluent.SerdeType.VALUE, {
      ...(format === 'Protobuf' ? { registry: createMutableRegistry(shop) } : { useLatestVersion: true }),
      ...(schemaIdIn === 'header' && { schemaIdSerializer: confluent.HeaderSchemaIdSerializer }),
    });
    const theirHeaders = {};
    const theirs = await serializer.serialize('orders', value, theirHeaders);
    expect([ours, Object.fromEntries(headers)]).toEqual([theirs, theirHeaders]);

    const deserializer = new confluent[`${format}Deserializer`](client, confluent.SerdeType.VALUE, {});
    expect(await deserializer.deserialize('orders', ours, Object.fromEntries(headers))).toEqual(value);
    const reader = registry[format.toLowerCase()]();
    expect(await read(reader, theirs, { headers: Object.entries(theirHeaders) })).toEqual(value);
  },
);

const python = process.env.CONFLUENT_PYTHON;

test.runIf(python || process.env.CI)(
  'Python reads what we write, and we read what it writes',
  { timeout: 30_000 },
  async ({ server, registry }) => {
    expect(python, 'Set CONFLUENT_PYTHON to what .ci/install-confluent-python prints').toBeTruthy();
    const subjects = {
      avro: [AVRO, orderWith(2n ** 63n - 1n)],
      bytes: ['"bytes"', Buffer.from('raw bytes')],
      json: [JSON_SCHEMA, { id: 2n ** 63n - 1n }],
      'shop.Order': [Order, message],
      'shop.Order.Line': [Line, { item: 'green tea' }],
    };
    const methodOf = (kind) => ({ avro: 'avro', bytes: 'avro', json: 'json' })[kind] ?? 'protobuf';
    const sent = [];
    for (const [kind, schemaIdIn] of casesOf(...Object.keys(subjects))) {
      const [schema, value] = subjects[kind];
      const headers = [];
      const serde = registry[methodOf(kind)](schema, { register: true, schemaIdIn });
      const bytes = await write(serde, value, { topic: kind, headers });
      sent.push({ kind, value: bytes.toString('hex'), header: headers[0]?.[1].toString('hex') ?? null });
    }

    const job = { url: server.url, files: [MONEY_FILE, SHOP_FILE].map(base64Of), records: sent };
    const script = fileURLToPath(new URL('confluent_echo.py', import.meta.url));
    const env = { ...process.env, no_proxy: '127.0.0.1' };
    const echoed = JSON.parse(
      (await promisify(execFile)(python, [script, JSON.stringify(job)], { env })).stdout,
    );

    expect(echoed.map(({ kind }) => kind)).toEqual(sent.map(({ kind }) => kind));
    for (const [index, { kind, value, header }] of echoed.entries()) {
      expect({ kind, value, header }).toEqual(sent[index]);
      const headers = header ? [['__value_schema_id', Buffer.from(header, 'hex')]] : [];
      const decoded = await read(registry[methodOf(kind)](), Buffer.from(value, 'hex'), { headers });
      expect(decoded).toMatchObject(subjects[kind][1]);
    }
    expect(echoed.filter(({ seen }) => /9223372036854775807|-9223372036854775808/.test(seen))).toHaveLength(
      6,
    );
  },
);
