import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { Consumer } from '@x/consumer';
import { ShareGroup } from '@x/group-coordinator';
import type { ConsumerRecord } from '@x/protocol';
import { ShareConsumer } from '@x/share-consumer';
import type { Order } from '../history.ts';
import { idOf } from '../payload.ts';
import { BEATS, GROUPS, TOPICS, type Topic } from '../plan.ts';
import { type Context, consumerGroup } from './context.ts';

type Raw = ConsumerRecord<Buffer, Buffer>;

/** What the two kinds of consumer have in common. */
interface Source<Item extends Raw> extends AsyncIterable<Item> {
  readonly ended: boolean;
  subscribe(topics: readonly string[]): void;
  poll(options: { maxRecords: number }): Promise<Item[]>;
  close(): Promise<void>;
}

interface Reading<Item extends Raw> {
  readonly source: Source<Item>;
  run(handler: (record: Item) => Promise<void>): Promise<void>;
  /** Of `run`, and of the other ways to read. */
  readonly order: { readonly run: Order; readonly serial: Order };
  tenure(record: Item): number | undefined;
  /** Tells the broker now that the record is done. */
  commit(record: Item): Promise<unknown>;
}

const CONCURRENCY = 16;

/** Reads both topics at least once, by `run`, `poll` or the iterator. */
export function reader(context: Context): Promise<void> {
  return context.plan.protocol === 'share' ? read(context, shared(context)) : read(context, owned(context));
}

async function read<Item extends Raw>(context: Context, reading: Reading<Item>): Promise<void> {
  const { plan, history, random, stop } = context;
  const { source } = reading;
  const way = random.pick(['run', 'run', 'poll', 'iterate']);
  const order = way === 'run' ? reading.order.run : reading.order.serial;
  history.add({ type: 'note', text: `reads by ${way}, in order of ${order}` });

  async function handle(record: Item, tenure: number | undefined): Promise<void> {
    const { partition, offset, value } = record;
    if (plan.sabotage === 'early-commit' && random.chance(0.05)) await reading.commit(record).catch(() => {});
    // Uneven work, so that handlers overtake each other, and commits and rebalances meet some that still run.
    if (random.chance(0.02)) await sleep(random.between(0, plan.beatMs / (way === 'run' ? 20 : 50)));
    if (way === 'run' && random.chance(0.0003)) await sleep(plan.beatMs);
    const topic = record.topic as Topic;
    history.add({ type: 'done', id: idOf(value), topic, partition, offset, order, tenure });
  }

  async function consume(): Promise<void> {
    if (way === 'run') return reading.run((record) => handle(record, reading.tenure(record)));
    if (way === 'iterate') for await (const record of source) await handle(record, reading.tenure(record));
    while (way === 'poll' && !source.ended) {
      const records = await source.poll({ maxRecords: 50 });
      // A partition may be lost and assigned again while its batch is worked off.
      const tenures = records.map(reading.tenure);
      for (const [index, record] of records.entries()) await handle(record, tenures[index]);
    }
  }

  source.subscribe(TOPICS);
  await Promise.all([consume(), once(stop, 'abort').then(() => source.close())]);
}

function owned({ plan, seat, cluster, history, random }: Context): Reading<Raw> {
  const tenures = new Map<string, number>();
  const nameOf = ({ topic, partition }: { topic: string; partition: number }) => `${topic}/${partition}`;
  const source = new Consumer({
    cluster,
    group: consumerGroup(GROUPS.reader, plan),
    autoCommitIntervalMs: plan.beatMs / 4,
    maxProcessingMs: BEATS.processing * plan.beatMs,
    // A small budget fills the replies, so that partitions have to take turns.
    prefetchBytes: seat.endsWith('1') ? 65_536 : undefined,
    // No fault here removes a record that was readable, so a position must never be out of range.
    onOutOfRange: 'error',
    onAssign(partitions) {
      for (const name of partitions.map(nameOf)) tenures.set(name, (tenures.get(name) ?? 0) + 1);
      history.add({ type: 'note', text: `assigned ${partitions.map(nameOf)}` });
    },
    onRevoke(partitions, { lost }) {
      history.add({ type: 'note', text: `${lost ? 'lost' : 'revoked'} ${partitions.map(nameOf)}` });
    },
  });
  const orderBy = random.pick(['partition', 'key', 'none'] as const);
  return {
    source,
    run: (handler) => source.run(handler, { concurrency: CONCURRENCY, orderBy }),
    order: { run: orderBy, serial: 'partition' },
    tenure: (record) => tenures.get(nameOf(record)),
    commit: ({ topic, partition, offset }) => source.commit([{ topic, partition, offset: offset + 1 }]),
  };
}

function shared({ plan, cluster, history }: Context): Reading<Raw & { deliveryCount: number }> {
  const source = new ShareConsumer({
    cluster,
    group: new ShareGroup({ id: GROUPS.reader }),
    prefetchRecords: 200,
    fetchMaxWaitMs: 100,
    maxProcessingMs: BEATS.processing * plan.beatMs,
    onAcknowledgeError: (error, records) =>
      history.add({ type: 'note', text: `${records.length} may come again: ${error.message}` }),
  });
  return {
    source,
    run: (handler) => source.run(handler, { concurrency: CONCURRENCY }),
    order: { run: 'none', serial: 'none' },
    tenure: () => undefined,
    commit: (record) => source.accept(record),
  };
}
