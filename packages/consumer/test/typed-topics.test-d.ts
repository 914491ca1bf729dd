// Checked by tsc, and never run.
import { type ConsumerRecord, type Serde, serde, type Transport, topic } from '@x/protocol';
import { expectTypeOf } from 'vitest';
import { Consumer, type ConsumerOptions, type Handler } from '../src/index.ts';

type Order = { total: number };
declare const cluster: Transport;
declare const date: Serde<Date, string>;

const orders = topic('orders', { key: serde.string, value: serde.json<Order>() });
const visits = topic('visits', { key: serde.int32, value: date });

const both = new Consumer({ cluster, topics: [orders, visits] });
both.run((record) => {
  expectTypeOf(record.value).toEqualTypeOf<Order | Date | null>();
  if (record.topic === 'orders') expectTypeOf(record.value).toEqualTypeOf<Order | null>();
  if (record.topic === visits.name) expectTypeOf(record.key).toEqualTypeOf<number | null>();
  // @ts-expect-error The consumer reads no such topic.
  return record.topic === 'order';
});
both.runBatches(({ topic, records }) => {
  if (topic === 'visits') expectTypeOf(records[0]?.value).toEqualTypeOf<Date | null | undefined>();
});
for await (const record of both) if (record.topic === 'visits') record.value?.getTime();
for (const record of await both.poll()) if (record.topic === 'orders') both.done(record);
both.subscribe([orders]);
both.pause([visits, 'orders']);
// @ts-expect-error Its records would be of no type that the consumer has.
both.subscribe(['other']);

const mixed = new Consumer({ cluster, value: serde.string, topics: [orders, 'log'] });
mixed.run((record) => {
  if (record.topic === 'log') expectTypeOf(record.value).toEqualTypeOf<string | null>();
  else expectTypeOf(record.value).toEqualTypeOf<Order | null>();
});
new Consumer({ cluster, topics: [orders, /^audit/] }).run(({ value }) => {
  expectTypeOf(value).toEqualTypeOf<Order | Buffer | null>();
});

// Names alone leave the types as they are without the option.
const named: Consumer = new Consumer({ cluster, topics: ['a', /b/] });
const single = new Consumer({ cluster, topics: ['a'] });
single.subscribe(['b', /c/]);
export const asPlain: Consumer = single;
expectTypeOf(await single.poll()).toEqualTypeOf<ConsumerRecord[]>();
// @ts-expect-error The consumer's records are typed as bytes.
named.subscribe([orders]);
new Consumer({ cluster, key: serde.string, value: serde.json<Order>() }).subscribe([orders]);

// @ts-expect-error Nothing would turn bytes into an Order.
new Consumer<string, Order>({ cluster });
// @ts-expect-error The same for the key alone.
new Consumer<string, Order>({ cluster, value: serde.json<Order>() });
// @ts-expect-error The same, where the types are inferred from the variable.
export const inferred: Consumer<Buffer, Order> = new Consumer({ cluster });
new Consumer<Uint8Array, unknown>({ cluster });

export const wider: Consumer<unknown, unknown> = new Consumer({ cluster, value: serde.string });
export const withOptions = <Key, Value>(options: ConsumerOptions<Key, Value>) => new Consumer(options);
export function each<Value>(
  value: Serde<Value>,
  handler: Handler<Buffer, Value>,
  take: (value: Value | null) => void,
) {
  const consumer = new Consumer({ cluster, value });
  return [consumer.run(handler), consumer.run((record) => take(record.value))];
}
