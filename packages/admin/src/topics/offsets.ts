import { isDate } from 'node:util/types';
import { KafkaError, type PartitionOffset, type TopicPartition } from '@x/protocol';
import { DeleteRecords, ErrorCode, ListOffsets } from '@x/protocol/messages';
import { type Rules, rule } from '@x/shared';
import { CALL_RULES, type Call, type CallOptions } from '../core/call.ts';
import { checkFields, checkItems, OFFSET, PARTITION_RULES } from '../core/checks.ts';
import { type Answer, type Ask, perform } from '../core/operation.ts';
import { aboutPartitions, nest, unnest } from '../core/partitions.ts';
import { andThen, type Settled, unwrap } from '../core/results.ts';
import { toLeader } from '../core/routes.ts';
import { expand, type PartitionSelector, SELECTOR_RULES } from './describe.ts';

export interface OffsetQuery extends PartitionSelector {
  /** A `Date` finds the first record from that time on, or else the end. `'latest'` is the end. */
  at: 'earliest' | 'latest' | 'max-timestamp' | Date;
}

export interface ListedOffset extends TopicPartition {
  offset: number;
  /** That of the record at `offset`, in ms since the Unix epoch, when one was found by time. */
  timestamp: number | null;
}

export interface IsolationOptions extends CallOptions {
  /** Under `'read-committed'` a partition ends at its first open transaction. Default: `'read-uncommitted'`. */
  isolation?: 'read-committed' | 'read-uncommitted' | undefined;
}

export const ISOLATION_RULES: Rules<IsolationOptions> = {
  ...CALL_RULES,
  isolation: rule.oneOf('read-committed', 'read-uncommitted'),
};

// The protocol gives negative timestamps other meanings.
export const DATE = rule.custom('a Date from 1970 on', (value) => isDate(value) && value.getTime() >= 0);

const TIMESTAMPS = { latest: -1, earliest: -2, 'max-timestamp': -3 };

type Query = OffsetQuery & TopicPartition;

export async function listOffsets(
  call: Call,
  queries: readonly OffsetQuery[],
  options: IsolationOptions,
): Promise<ListedOffset[]> {
  const at = rule.required(rule.either(rule.oneOf(...Object.keys(TIMESTAMPS)), DATE));
  checkItems(call, queries, { ...SELECTOR_RULES, at });
  return unwrap(await andThen(await expand(call, queries), (items) => lookUpOffsets(call, items, options)));
}

export function lookUpOffsets(
  call: Call,
  queries: readonly Query[],
  { isolation }: IsolationOptions,
): Promise<Settled<ListedOffset>[]> {
  const isolationLevel = isolation === 'read-committed' ? 1 : 0;
  return perform(call, queries, {
    route: toLeader,
    ...aboutPartitions('Listing the offsets of'),
    async send(items, ask) {
      const list = (some: Query[]) => askOffsets(ask, some, isolationLevel, call.remainingMs);
      const searches = items.filter(({ at }) => at !== 'earliest' && at !== 'latest');
      // The ends come first: taken after a search that found nothing, an end could lie past a record that matches.
      const ends = searches.length > 0 ? await list(searches.map((item) => ({ ...item, at: 'latest' }))) : [];
      const endByKey = new Map(ends.map((end) => [end[0], end]));
      return (await list(items)).map((answer) => {
        const [key, verdict, { offset }] = answer;
        const nothingFound = offset < 0 && 'errorCode' in verdict && verdict.errorCode === ErrorCode.NONE;
        return (nothingFound && endByKey.get(key)) || answer;
      });
    },
  });
}

export async function deleteRecords(
  call: Call,
  offsets: readonly PartitionOffset[],
): Promise<PartitionOffset[]> {
  checkFields<TopicPartition & { offset: number }>(call, offsets, {
    ...PARTITION_RULES,
    offset: rule.required(OFFSET),
  });
  const results = await perform(call, offsets, {
    route: toLeader,
    changes: true,
    ...aboutPartitions('Deleting records of'),
    async send(items, ask) {
      const timeoutMs = call.remainingMs;
      const topics = nest(items, ({ offset }) => ({ offset }));
      const reply = await ask(DeleteRecords, { topics, timeoutMs }, { waitMs: timeoutMs });
      return unnest(reply.topics, ({ lowWatermark }) => ({ offset: lowWatermark })).map(retryUnknown);
    },
  });
  return unwrap(results);
}

async function askOffsets(
  ask: Ask,
  items: Query[],
  isolationLevel: number,
  timeoutMs: number,
): Promise<Answer<ListedOffset>[]> {
  const topics = nest(items, ({ at }) => ({ timestamp: isDate(at) ? at.getTime() : TIMESTAMPS[at] }));
  const minVersion = items.some(({ at }) => at === 'max-timestamp') ? 7 : undefined;
  const reply = await ask(
    ListOffsets,
    { replicaId: -1, isolationLevel, topics, timeoutMs },
    { waitMs: timeoutMs, minVersion, requires: { feature: "at: 'max-timestamp'", kafka: '3.0' } },
  );
  return unnest(reply.topics, ({ offset, timestamp }) => ({
    offset,
    timestamp: timestamp < 0 ? null : timestamp,
  })).map(retryUnknown);
}

/** A leader that does not know its partition is behind. If the topic is really gone, the next routing says so. */
function retryUnknown<Value>(answer: Answer<Value>): Answer<Value> {
  const [key, verdict, value] = answer;
  if (!('errorCode' in verdict) || verdict.errorCode !== ErrorCode.UNKNOWN_TOPIC_OR_PARTITION) return answer;
  const message = 'Its leader has not heard of it yet.';
  return [key, new KafkaError('UNKNOWN_TOPIC_OR_PARTITION', message, { retriable: true }), value];
}
