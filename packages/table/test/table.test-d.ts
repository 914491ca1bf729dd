// Checked by tsc, and never run.
import { type Serde, serde, type Transport, topic } from '@x/protocol';
import { expectTypeOf } from 'vitest';
import { Table } from '../src/index.ts';

declare const cluster: Transport;
declare const user: Serde<{ born: Date }, { born: string }>;

const users = await Table.open({ cluster, topic: topic('users', { key: serde.string, value: user }) });
expectTypeOf(users).toEqualTypeOf<Table<string, { born: Date }>>();
expectTypeOf(users.get('ann')).toEqualTypeOf<{ born: Date } | undefined>();
// @ts-expect-error The keys are strings.
users.get(1);

const raw = await Table.open({ cluster, topic: 'users' });
expectTypeOf(raw.get('ann')).toEqualTypeOf<Buffer | undefined>();
// @ts-expect-error A name carries no serdes.
await Table.open<string, number>({ cluster, topic: 'users' });
