import { SchemaRegistry } from '@x/schema-registry';
import { RegistryStandIn } from '@x/testkit/fixtures/registry';
import { runChild } from '../child.ts';
import { avroClient, commandFor } from '../peers.ts';
import type { Suite } from '../suite.ts';

const record = (name: string, fields: Record<string, unknown>) => ({
  type: 'record',
  name,
  fields: Object.entries(fields).map(([name, type]) => ({ name, type })),
});

const SCHEMA = record('Order', {
  id: 'long',
  customer: 'string',
  placedAt: { type: 'long', logicalType: 'timestamp-millis' },
  state: { type: 'enum', name: 'State', symbols: ['NEW', 'PAID', 'SENT'] },
  note: ['null', 'string'],
  lines: { type: 'array', items: record('Line', { sku: 'string', count: 'int', price: 'double' }) },
});

const orders = Array.from({ length: 100 }, (_, index) => ({
  id: 1_000_000 + index,
  customer: `customer-${index * 7919}`,
  placedAt: 1_700_000_000_000 + index,
  state: 'PAID',
  note: index % 2 ? 'Please leave it with the neighbours.' : null,
  lines: [1, 2].map((count) => ({ sku: `SKU-${index * 31 + count}`, count, price: 9.99 })),
}));

export const suite: Suite = {
  about: "Decoding Avro in a schema registry's framing, with no broker",
  async *cases(bench) {
    await using server = await RegistryStandIn.start();
    const serde = new SchemaRegistry({ url: server.url }).avro(SCHEMA, { register: true });
    const encoded = await Promise.all(
      orders.map((order) => serde.serialize(order, { topic: 'orders', field: 'value', headers: [] })),
    );
    const job = {
      url: server.url,
      records: encoded.map((bytes) => Buffer.from(bytes).toString('hex')),
      idSum: orders.reduce((sum, { id }) => sum + id, 0),
    };
    yield {
      title: 'Decode Avro',
      contenders: (['xkafka', 'confluent-registry', 'kafkajs-registry'] as const).map((client) => ({
        name: client,
        client,
        async run() {
          const command = client === 'xkafka' ? avroClient(client) : await commandFor(client);
          // Confluent's takes over ten times as long as the others.
          const count = bench.scaled(client === 'confluent-registry' ? 100_000 : 500_000);
          const { output } = await runChild<{ cpuMicros: number }>(command, { ...job, count });
          return { 'CPU µs/record': output.cpuMicros };
        },
      })),
    };
  },
};
