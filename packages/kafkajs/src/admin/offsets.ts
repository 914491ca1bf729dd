import type { Admin as NativeAdmin, OffsetQuery } from '@x/admin';
import type { PartitionOffset, TopicPartition } from '@x/protocol';
import { checkList, checkName, misuse, toInteger, toPosition } from '../client/checks.ts';
import { keyOf, nest } from '../client/helpers.ts';
import { toKafkaJS } from '../client/translate.ts';
import {
  KafkaJSBrokerNotFound,
  KafkaJSDeleteTopicRecordsError,
  KafkaJSNonRetriableError,
} from '../errors.ts';
import type { Admin, SeekEntry } from '../types/admin.ts';
import { failedWith, failuresOf } from './failures.ts';

const NO_OFFSET = -1;

export function offsetMethods(native: () => NativeAdmin) {
  /** KafkaJS asks as a read-committed consumer would. */
  const list = (queries: OffsetQuery[]) => native().listOffsets(queries, { isolation: 'read-committed' });

  /** Replaces -2 and -1 by the offsets that they stand for now. */
  async function resolve(topic: string, entries: SeekEntry[]): Promise<PartitionOffset[]> {
    checkName('topic', topic);
    checkList('partitions', entries, { mayBeEmpty: false });
    const wanted = entries.map((entry) => ({
      topic,
      partition: toInteger('partition', entry.partition),
      at: toPosition(entry.offset),
    }));
    const ends = await list(
      wanted.flatMap(({ at, ...where }) => (typeof at === 'number' ? [] : { ...where, at })),
    );
    const given = wanted.flatMap(({ at, ...where }) =>
      typeof at === 'number' ? { ...where, offset: at } : [],
    );
    return [...given, ...ends.map(bare)];
  }

  /** Deleting cannot be undone, so a call that names a wrong partition deletes from none. */
  async function checkLeaders(topic: string, entries: SeekEntry[]): Promise<void> {
    checkName('topic', topic);
    checkList('partitions', entries, { mayBeEmpty: false });
    const [described] = await native().describeTopics([topic]);
    const led = new Set(
      described?.partitions.flatMap(({ partition, leader }) => (leader < 0 ? [] : partition)),
    );
    const partitions = entries
      .filter(({ partition }) => !led.has(Number(partition)))
      .map(({ partition, offset }) => {
        const message = `Partition ${partition} does not exist, or has no leader.`;
        return { partition, offset, error: new KafkaJSBrokerNotFound(message, { retriable: false }) };
      });
    if (partitions.length > 0) throw new KafkaJSDeleteTopicRecordsError({ topic, partitions });
  }

  async function store(groupId: string, offsets: PartitionOffset[]): Promise<void> {
    await native()
      .setGroupOffsets(groupId, offsets)
      .catch((error: Error) => {
        throw failedWith(error, 'NON_EMPTY_GROUP')
          ? misuse(`The consumer group must have no running instances. ${error.message}`)
          : error;
      });
  }

  return {
    async fetchTopicOffsets(topic) {
      checkName('topic', topic);
      // In this order, so that no start lies past its end.
      const starts = await list([{ topic, at: 'earliest' }]);
      const ends = await list(starts.map(({ partition }) => ({ topic, partition, at: 'latest' })));
      return ends.map(({ partition, offset }, index) => ({
        partition,
        offset: String(offset),
        high: String(offset),
        low: String(starts[index]?.offset),
      }));
    },

    async fetchTopicOffsetsByTimestamp(topic, timestamp) {
      checkName('topic', topic);
      const time = toPosition(timestamp ?? NO_OFFSET);
      const found = await list([{ topic, at: typeof time === 'number' ? new Date(time) : time }]);
      return found.map(({ partition, offset }) => ({ partition, offset: String(offset) }));
    },

    async deleteTopicRecords({ topic, partitions }) {
      await checkLeaders(topic, partitions);
      const offsets = await resolve(topic, partitions);
      try {
        await native().deleteRecords(offsets);
      } catch (error) {
        const failed = failuresOf(error, offsets).map(([{ partition, offset }, reason]) => ({
          partition,
          offset: String(offset),
          error: toKafkaJS(reason),
        }));
        const cause = new KafkaJSDeleteTopicRecordsError({ topic, partitions: failed });
        throw new KafkaJSNonRetriableError(cause, { cause });
      }
    },

    async fetchOffsets({ groupId, topics, resolveOffsets }) {
      checkName('groupId', groupId);
      checkList('topics', topics ?? []);
      const committed = await native().listGroupOffsets(groupId);
      const known = new Map<string, PartitionOffset>(committed.map((each) => [keyOf(each), each]));
      const described = await native().describeTopics([...new Set(topics)]);
      const named = described.flatMap(({ name, partitions }) =>
        partitions.map(({ partition }) => ({ topic: name, partition })),
      );
      const missing = named.filter((each) => !known.has(keyOf(each)));
      if (resolveOffsets && missing.length > 0) {
        const ends = (await list(missing.map((each) => ({ ...each, at: 'latest' })))).map(bare);
        await store(groupId, ends);
        for (const each of ends) known.set(keyOf(each), each);
      }
      return nest<TopicPartition, SeekEntry & { metadata: string | null }>(
        topics?.length ? named : committed,
        (each) => {
          const { offset = NO_OFFSET, metadata } = known.get(keyOf(each)) ?? {};
          return { partition: each.partition, offset: String(offset), metadata: metadata || null };
        },
      );
    },

    async setOffsets({ groupId, topic, partitions }) {
      checkName('groupId', groupId);
      await store(groupId, await resolve(topic, partitions));
    },

    async resetOffsets({ groupId, topic, earliest }) {
      checkName('groupId', groupId);
      checkName('topic', topic);
      await store(groupId, (await list([{ topic, at: earliest ? 'earliest' : 'latest' }])).map(bare));
    },
  } satisfies Partial<Admin>;
}

function bare({ topic, partition, offset }: PartitionOffset): PartitionOffset {
  return { topic, partition, offset };
}
