// Checked by tsc, and never run.
import { type Duration, type Timestamp, TimestampSchema } from '@bufbuild/protobuf/wkt';
import { type Serde, type SerdeContext, topic } from '@x/protocol';
import { expectTypeOf } from 'vitest';
import type { SchemaRegistry } from '../src/index.ts';

declare const registry: SchemaRegistry;
declare const context: SerdeContext;

expectTypeOf(registry.avro()).toEqualTypeOf<Serde<unknown>>();
expectTypeOf(topic('t', { value: registry.avro<{ id: number }>({}) }).value).toEqualTypeOf<
  Serde<{ id: number }>
>();

const times = registry.protobuf<Timestamp>(TimestampSchema);
times.serialize({ seconds: 1n }, context);
expectTypeOf(await times.deserialize(Buffer.alloc(0), context)).toEqualTypeOf<Timestamp>();
// @ts-expect-error A 64-bit field is a bigint.
times.serialize({ seconds: 1 }, context);
// @ts-expect-error The descriptor is of another message.
registry.protobuf<Duration>(TimestampSchema);
