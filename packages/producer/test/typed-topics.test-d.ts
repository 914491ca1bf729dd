// Checked by tsc, and never run.
import { type Serde, serde, type Topic, type Transport, topic } from '@x/protocol';
import { expectTypeOf } from 'vitest';
import { Producer, type ProducerOptions } from '../src/index.ts';

type Order = { total: number; state: 'new' | 'paid' };
declare const cluster: Transport;
declare const order: Order;
declare const date: Serde<Date, Date | string>;

const orders = topic('orders', { key: serde.string, value: serde.json<Order>() });
const visits = topic('visits', { key: serde.int32, value: date });
const blobs = topic('blobs', { key: serde.string });
const producer = new Producer({ cluster });

expectTypeOf(orders.name).toEqualTypeOf<'orders'>();
// @ts-expect-error A topic with no serde for its values has bytes.
export const claimed: Topic<'t', string, Order> = topic('t', { key: serde.string });

producer.send({ topic: orders, key: 'a', value: { total: 1, state: 'paid' } });
producer.send({ topic: orders, value: null });
producer.send({ topic: visits, key: 1, value: '2020-01-01' });
producer.send({ topic: blobs, value: 'text' });
producer.send({ topic: 'plain', value: 'text' });
// @ts-expect-error The value lacks a member.
producer.send({ topic: orders, value: { total: 1 } });
// @ts-expect-error The key is a string.
producer.send({ topic: orders, key: 1, value: order });
// @ts-expect-error The producer's own type of value does not apply to a typed topic.
producer.send({ topic: orders, value: 'text' });
// @ts-expect-error A name carries no serde.
producer.send({ topic: orders.name, value: order });
// @ts-expect-error A typed topic has its serdes already.
producer.send({ topic: orders, value: 'text' }, { value: serde.string });

producer.sendMany([order].map((value) => ({ topic: orders, value })));
producer.sendMany([
  { topic: orders, value: { total: 1, state: 'new' } },
  { topic: visits, key: 1, value: new Date() },
  { topic: 'plain', value: 'text' },
]);
// @ts-expect-error The value belongs to another topic.
producer.sendMany([{ topic: orders, value: new Date() }]);
// biome-ignore format: the error must stay on one line
// @ts-expect-error Each value belongs to the other topic.
producer.sendMany([{ topic: orders, value: new Date() }, { topic: visits, value: order }]);
// @ts-expect-error The member is called `headers`.
producer.sendMany([{ topic: orders, value: order, header: {} }]);
// @ts-expect-error A name carries no serde.
producer.sendMany([{ topic: 'plain', value: order }]);

producer.transaction(async (tx) => {
  await tx.send({ topic: orders, value: order });
  await tx.sendMany([
    { topic: orders, value: order },
    { topic: visits, value: new Date() },
  ]);
  // @ts-expect-error The value belongs to another topic.
  await tx.send({ topic: visits, value: order });
});

export function publish<Value>(to: Topic<string, string, Value>, value: Value) {
  return [producer.send({ topic: to, value }), producer.sendMany([{ topic: to, value }])];
}

// @ts-expect-error Nothing would turn an Order into bytes.
new Producer<string, Order>({ cluster });
// @ts-expect-error The same, where the types are inferred from the variable.
export const inferred: Producer<string, Order> = new Producer({ cluster });
new Producer<string, string>({ cluster });
new Producer<string, Order>({ cluster, value: serde.json<Order>() });
expectTypeOf(new Producer({ cluster, value: date })).toEqualTypeOf<
  Producer<string | Uint8Array, Date | string>
>();

export const withSerde = <Value>(value: Serde<Value>) => new Producer({ cluster, value });
export const withOptions = <Key, Value>(options: ProducerOptions<Key, Value>) => new Producer(options);
