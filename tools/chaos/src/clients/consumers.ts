import { Consumer, type ConsumerOptions } from '@x/consumer';
import { ShareGroup } from '@x/group-coordinator';
import type { ConsumerRecord, TopicPartition } from '@x/protocol';
import { ShareConsumer } from '@x/share-consumer';
import { assignedName, type Order } from '../history.ts';
import { idOf, topicOf } from '../payload.ts';
import { BEATS, GROUPS } from '../plan.ts';
import { type Context, consumerGroup } from './context.ts';

export type Raw = ConsumerRecord<Buffer, Buffer>;

/** How often each partition has been assigned to this process. Each assignment makes a new map. */
export type Tenures = ReadonlyMap<string, number>;

export const CONCURRENCY = 16;

type Handling = Pick<ConsumerOptions, 'recovery' | 'value'>;

export interface Hooks {
  onAssign?(partitions: readonly TopicPartition[]): Promise<void>;
  onRevoke?(lost: boolean): Promise<void>;
}

/** A member of the readers' group under the classic protocol or KIP-848, which notes what it is assigned. */
export function groupMember(
  context: Context,
  hooks: Hooks = {},
  handling: Handling = {},
): { consumer: Consumer; tenures(): Tenures } {
  const { plan, seat, cluster, history } = context;
  let tenures: Tenures = new Map();
  const consumer = new Consumer({
    ...handling,
    cluster,
    group: consumerGroup(GROUPS.reader, context),
    autoCommitIntervalMs: plan.beatMs / 4,
    maxProcessingMs: BEATS.processing * plan.beatMs,
    // A small budget fills the replies, so that partitions have to take turns.
    prefetchBytes: seat.endsWith('1') ? 65_536 : undefined,
    // No fault here removes a record from a topic that remains, so a position must never be out of range.
    onOutOfRange: 'error',
    async onAssign(assigned) {
      const partitions = assigned.map(assignedName);
      tenures = new Map([
        ...tenures,
        ...partitions.map((name) => [name, (tenures.get(name) ?? 0) + 1] as const),
      ]);
      history.add({ type: 'assigned', partitions });
      await hooks.onAssign?.(assigned);
    },
    async onRevoke(revoked, { lost }) {
      history.add({ type: lost ? 'lost' : 'revoked', partitions: revoked.map(assignedName) });
      await hooks.onRevoke?.(lost);
    },
  });
  return { consumer, tenures: () => tenures };
}

export function shareMember({ plan, cluster, history }: Context, handling: Handling = {}): ShareConsumer {
  return new ShareConsumer({
    ...handling,
    cluster,
    group: new ShareGroup({ id: GROUPS.reader }),
    prefetchRecords: 200,
    fetchMaxWaitMs: 100,
    maxProcessingMs: BEATS.processing * plan.beatMs,
    onAcknowledgeError: (error, records) =>
      history.add({ type: 'note', text: `${records.length} may come again: ${error.message}` }),
  });
}

/** `tenures` are those from when the record was delivered: its partition may since have been lost and assigned again. */
export function noteDone(
  { plan, history }: Context,
  record: Raw,
  order: Order,
  tenures: Tenures | undefined,
): void {
  const { partition, offset } = record;
  const id = idOf(record.value);
  const tenure = tenures?.get(assignedName(record));
  const topic = topicOf(record.topic, id);
  history.add({
    type: 'done',
    id,
    topic,
    partition,
    offset,
    order,
    tenure,
    ...(plan.programs && { mayRepeat: true }),
  });
}
