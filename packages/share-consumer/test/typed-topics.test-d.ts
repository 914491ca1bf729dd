// Checked by tsc, and never run.
import { type ShareMembership, serde, type Transport, topic } from '@x/protocol';
import { expectTypeOf } from 'vitest';
import { ShareConsumer } from '../src/index.ts';

declare const cluster: Transport;
declare const group: ShareMembership;

const topics = [topic('words', { value: serde.string }), topic('counts', { value: serde.int32 })];
const consumer = new ShareConsumer({ cluster, group, topics });
consumer.run((record) => {
  if (record.topic === 'words') expectTypeOf(record.value).toEqualTypeOf<string | null>();
  else expectTypeOf(record.value).toEqualTypeOf<number | null>();
  return record.deliveryCount > 1 ? consumer.reject(record) : undefined;
});

// @ts-expect-error Nothing would turn bytes into a string.
new ShareConsumer<Buffer, string>({ cluster, group });
// @ts-expect-error The consumer's records are typed as bytes.
new ShareConsumer({ cluster, group }).subscribe(topics);
