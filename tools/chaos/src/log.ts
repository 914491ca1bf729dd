import type { JavaClient } from '@x/tool-kafka';
import { assignedName, type Entry, type Place } from './history.ts';
import { idOf, topicOf } from './payload.ts';
import { DRAFTS, GROUPS, TOPICS, type Topic } from './plan.ts';

export interface Stored extends Place {
  readonly id: string;
  readonly key: string | null;
}

/** What the brokers hold, as Java's client reads it. Records come by partition and offset. */
export interface Log {
  readonly events: readonly Stored[];
  /** Under read-committed. */
  readonly copies: readonly Stored[];
  /** What read-uncommitted shows of `copies` beyond that. */
  readonly aborted: readonly Stored[];
  /** Of the topic that has this name in the end. */
  readonly drafts: readonly Stored[];
  /** Of the topics that had it before, as far as the history knows. */
  readonly deleted: readonly Stored[];
  /** In a run with failures. Each has the place that its headers give as its origin. */
  readonly deadLetters?: readonly Stored[];
}

export async function readTopic(
  java: JavaClient,
  brokers: readonly string[],
  topic: string,
  isolation: 'read-committed' | 'read-uncommitted' = 'read-committed',
): Promise<Stored[]> {
  return (await java.dump({ brokers, topic, isolation })).map(({ partition, offset, key, value }) => ({
    topic: topicOf(topic, idOf(value)),
    partition,
    offset,
    key: key?.toString() ?? null,
    id: idOf(value),
  }));
}

/** The headers are read here, and not by the package that wrote them. */
export async function readDeadLetters(java: JavaClient, brokers: readonly string[]): Promise<Stored[]> {
  const dumps = await Promise.all(
    TOPICS.map((topic) => java.dump({ brokers, topic: `${topic}.${GROUPS.reader}.dlt` })),
  );
  return dumps.flat().map(({ key, value, headers }) => {
    const origin = (name: string) => new Map(headers).get(`kafka_dlt-original-${name}`);
    return {
      topic: String(origin('topic')) as Topic,
      partition: origin('partition')?.readInt32BE() ?? -1,
      offset: Number(origin('offset')?.readBigInt64BE()),
      key: key?.toString() ?? null,
      id: idOf(value),
    };
  });
}

export async function readLog(
  java: JavaClient,
  brokers: readonly string[],
  history: readonly Entry[],
): Promise<Log> {
  const made = history.flatMap((entry) =>
    entry.type === 'created' && entry.topic.startsWith(DRAFTS) ? entry.topic : [],
  );
  const [events, copies, allCopies, drafts] = await Promise.all([
    readTopic(java, brokers, 'events'),
    readTopic(java, brokers, 'copies'),
    readTopic(java, brokers, 'copies', 'read-uncommitted'),
    made.length > 0 ? readTopic(java, brokers, DRAFTS) : [],
  ]);
  const committed = new Set(copies.map(nameOf));
  const aborted = allCopies.filter((copy) => !committed.has(nameOf(copy)));
  return { events, copies, aborted, drafts, deleted: recall(new Set(made.slice(0, -1)), history) };
}

/** What deleted topics held: the records that were acknowledged, and those of unknown outcome that were read. */
function recall(topics: ReadonlySet<string>, history: readonly Entry[]): Stored[] {
  const records = new Map<string, Stored>();
  for (const entry of history) {
    if ((entry.type !== 'acknowledged' && entry.type !== 'done') || !topics.has(entry.topic)) continue;
    const { topic, partition, offset, id } = entry;
    if (entry.type === 'acknowledged' || !records.has(nameOf(entry)))
      records.set(nameOf(entry), { topic, partition, offset, id, key: null });
  }
  return [...records.values()].sort((a, b) => a.offset - b.offset);
}

/** The partitions in which a group has not committed past these records. */
export async function uncommitted(
  java: JavaClient,
  brokers: readonly string[],
  group: string,
  records: readonly Stored[],
): Promise<string[]> {
  const offsets = (await java.committed({ brokers, group })) as Place[];
  const committed = new Map(offsets.map((place) => [assignedName(place), place.offset]));
  return [
    ...new Set(
      records
        .filter((record) => record.offset >= (committed.get(assignedName(record)) ?? 0))
        .map(partitionOf),
    ),
  ];
}

export function partitionOf({ topic, partition }: { topic: string; partition: number }): string {
  return `${topic}/${partition}`;
}

export function nameOf(place: { topic: string; partition: number; offset: number }): string {
  return `${partitionOf(place)}@${place.offset}`;
}
