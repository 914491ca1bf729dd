import type { EmbeddedBroker } from '@x/broker';
import { type ConsumerRecord, serde, topic } from '@x/protocol';
import { expectTypeOf } from 'vitest';

declare const broker: EmbeddedBroker;
const orders = topic('orders', { key: serde.string, value: serde.json<{ total: number }>() });

await broker.write('plain', [{ key: 'k', value: Uint8Array.of(1) }]);
await broker.write(topic('bytes'), [{ key: 'k', value: 'v' }]);
await broker.write(orders, [{ key: 'k', value: { total: 1 } }, { value: null }]);
// @ts-expect-error A topic without serdes takes strings and bytes.
await broker.write('plain', [{ value: { total: 1 } }]);
// @ts-expect-error The total is a number.
await broker.write(orders, [{ value: { total: '1' } }]);

expectTypeOf(broker.records('plain')).toEqualTypeOf<ConsumerRecord[]>();
expectTypeOf(await broker.records({ name: 'plain' })).toEqualTypeOf<ConsumerRecord[]>();
expectTypeOf(await broker.records(orders)).toEqualTypeOf<ConsumerRecord<string, { total: number }>[]>();
