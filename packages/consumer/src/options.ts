import { isDate } from 'node:util/types';
import type {
  ConsumerRecord,
  ErrorContext,
  HandlerContext,
  HandlerSignal,
  Membership,
  NeededSerdes,
  OffsetStore,
  PartitionOffset,
  RateLimit,
  RecordKinds,
  Recovery,
  RetryOptions,
  Serde,
  Subscribable,
  TopicPartition,
  Transport,
} from '@x/protocol';
import { checkOptions, type Rule, type Rules, rule, withoutRecordEpoch } from '@x/shared';
import { DESERIALIZER_RULE, RECOVERY_RULE, Serdes, TOPICS_RULE } from '@x/shared/consuming';

/** An offset, either end of a partition, or the first record at or after a time. */
export type Position = number | 'earliest' | 'latest' | Date;

/** Where to go on reading in a partition. */
export interface SeekTarget extends TopicPartition {
  readonly offset: Position;
  /** The leader epoch that was stored with a numeric offset, which lets the consumer detect truncation. */
  readonly leaderEpoch?: number | undefined;
  /** Gives up the records before `offset` that are not done, which would otherwise still come. Default: false. */
  readonly skipUnfinished?: boolean | undefined;
}

/** A partition for `assign`. Without an offset it starts at the committed one, or else at `startFrom`. */
export interface AssignedPartition extends TopicPartition {
  readonly offset?: Position | undefined;
  /** The leader epoch that was stored with a numeric offset, which lets the consumer detect truncation. */
  readonly leaderEpoch?: number | undefined;
}

/** What `done` needs of a record. */
export interface DeliveredRecord extends TopicPartition {
  readonly offset: number;
  /** Tells the record from one at the same offset of a topic that has been made again. */
  readonly timestamp?: number | undefined;
}

/** One value for all topics, or one for each by its name. A topic that is left out has the default. */
export type ByTopic<Value> = Value | Readonly<Record<string, Value>>;

type Awaitable<T> = T | PromiseLike<T>;

export type ConsumerOptions<
  Key = Buffer,
  Value = Buffer,
  Topics extends Subscribable = string | RegExp,
> = BaseConsumerOptions<Key, Value, Topics> & NeededSerdes<Key, Value>;

interface BaseConsumerOptions<Key = unknown, Value = unknown, Topics = Subscribable> {
  cluster: Transport;
  /** Subscribes at once. Typed topics give the records their serdes and types. Default: none, until `subscribe`. */
  topics?: readonly Topics[] | undefined;
  /** Shares the partitions of `subscribe` with other consumers, and keeps the offsets. Default: none. */
  group?: Membership | undefined;
  /** Keeps the offsets in place of the group. Default: none. */
  offsets?: OffsetStore | undefined;
  /** Default: keys are Buffers. */
  key?: Pick<Serde<Key>, 'deserialize'> | undefined;
  /** Default: values are Buffers. */
  value?: Pick<Serde<Value>, 'deserialize'> | undefined;
  /** Where a partition with no committed offset starts. Default: `'earliest'`. */
  startFrom?: ByTopic<'earliest' | 'latest' | Date> | undefined;
  /**
   * Whether a start at `'latest'` is stored before reading, so that a restart skips nothing. Default: true.
   *
   * It is stored under `autoCommit: false` too, except by a group beside `assign`, whose offsets may be another
   * program's.
   */
  storeStarts?: boolean | undefined;
  /** `'end'` notes each partition's end when it is first assigned, and finishes there. Default: never finish. */
  stopAt?: 'end' | undefined;
  /**
   * Where to go when the position is not in the log. `'nearest'` is the closer end. Default: `'earliest'`, with a
   * warning.
   *
   * A stored offset whose `leaderEpoch` the log never had also counts as out of range, after 8 s in case the
   * metadata is behind.
   */
  onOutOfRange?: ByTopic<'earliest' | 'latest' | 'nearest' | 'error'> | undefined;
  /** Whether records of open and aborted transactions are hidden. Default: `'read-committed'`. */
  isolation?: 'read-committed' | 'read-uncommitted' | undefined;
  /** Verifies each batch's checksum. Default: true. */
  checkCrc?: boolean | undefined;
  /**
   * Commits what is done at an interval, before a revocation and on close. Default: true.
   *
   * Under `assign`, offsets that have not moved are committed again each hour, since the group would expire them.
   */
  autoCommit?: boolean | undefined;
  /** Default: every 5,000 ms, and also half a second after the consumer has gone idle. */
  autoCommitIntervalMs?: number | undefined;
  /** How long a handler, or the time between two polls, may take before the member leaves. Default: 300,000 ms. */
  maxProcessingMs?: number | undefined;
  /** Where this consumer runs, so that brokers can send it to the nearest replica. Default: none. */
  rack?: string | undefined;
  /** The memory for records that are fetched and have no handler yet, decompressed ones included. Default: 16 MiB. */
  prefetchBytes?: number | undefined;
  /** The most that one fetch asks of one partition. A larger batch still arrives. Default: 2 MiB. */
  partitionFetchBytes?: number | undefined;
  /** A broker holds a fetch until it has this much. Default: 1 byte. */
  fetchMinBytes?: number | undefined;
  /** How long a broker may hold a fetch. Default: 500 ms. */
  fetchMaxWaitMs?: number | undefined;
  /** The most that one batch may decompress to. Default: 128 MiB. */
  maxDecompressedBytes?: number | undefined;
  /**
   * Awaited before the partitions are fetched. It may return where they start.
   *
   * Name each member of a start. In a spread record, `{ ...record, offset }`, the `leaderEpoch` is ignored.
   */
  onAssign?:
    | ((partitions: TopicPartition[]) => Awaitable<readonly SeekTarget[] | undefined> | Awaitable<void>)
    | undefined;
  /** Awaited before the partitions are committed and given up. Lost ones may have another owner already. */
  onRevoke?: ((partitions: TopicPartition[], context: { lost: boolean }) => unknown) | undefined;
  /** Takes what a serde threw, or a handler after its retries, with the undecoded record. Resolve to skip it; throw to stop. */
  onError?: ((error: unknown, record: ConsumerRecord, context: ErrorContext) => unknown) | undefined;
  /** Where failed records go under `run` and `runBatches`, after `onError`: see `@x/retry`. Default: none. */
  recovery?: Recovery | undefined;
}

/** The options that `run` and `runBatches` share. */
export interface CommonRunOptions {
  /** How many handlers may run at once. Default: 1. */
  concurrency?: number | undefined;
  /**
   * Retries a handler that throws. Default: it is not called again.
   *
   * Each attempt gets the record freshly decoded. Records that wait for a retry may take half of `prefetchBytes`,
   * and then their partitions stop.
   */
  retry?: RetryOptions | undefined;
  /** Default: none. */
  rateLimit?: RateLimit | undefined;
  /** Ends the run as `close` would, and leaves the consumer open. */
  signal?: AbortSignal | undefined;
}

export interface RunOptions extends CommonRunOptions {
  /**
   * Which records wait for each other. Keys compare by bytes, and null keys have no order. Default: `'partition'`.
   *
   * Under `'key'`, a revocation gives the records that later ones have overtaken 5 s to catch up, so that finished
   * work is not repeated.
   */
  orderBy?: 'partition' | 'key' | 'none' | undefined;
}

export interface RunBatchesOptions extends CommonRunOptions {
  /** The most records in a batch. Default: 500. */
  maxRecords?: number | undefined;
  /** The most bytes of keys, values and headers in a batch of several records. Default: half of `prefetchBytes`. */
  maxBytes?: number | undefined;
  /**
   * How long after its first record a batch is handed over, full or not. Default: 0, with what has been fetched.
   *
   * A batch also goes early when the batches that wait take half of `prefetchBytes`.
   */
  maxWaitMs?: number | undefined;
}

/** A consumer's record. With typed topics it is a union, which a test of `topic` narrows. */
export type RecordOf<
  Key = Buffer,
  Value = Buffer,
  Topics extends Subscribable = string | RegExp,
> = RecordOfKinds<RecordKinds<Key, Value, Topics>>;

type RecordOfKinds<Kinds> = Kinds extends [infer Name extends string, infer Key, infer Value]
  ? ConsumerRecord<Key, Value, Name>
  : never;

export interface RewindOptions {
  /** Those that the consumer does not own are ignored. Default: all. */
  partitions?: readonly TopicPartition[] | undefined;
  /** How long these partitions then deliver nothing. A seek or a revocation ends the wait. Default: 0 ms. */
  delayMs?: number | undefined;
}

export interface ReadyOptions {
  /** Default: 60,000 ms. */
  timeoutMs?: number | undefined;
  signal?: AbortSignal | undefined;
}

/** A record is done when its handler has returned, or the promise that it returned has resolved. */
export type Handler<Key = Buffer, Value = Buffer, Topics extends Subscribable = string | RegExp> = (
  record: RecordOf<Key, Value, Topics>,
  signal: HandlerSignal,
  context: HandlerContext,
) => unknown;

/** Records of one partition, in order. There is at least one. */
export interface Batch<Key = Buffer, Value = Buffer, Name extends string = string> extends TopicPartition {
  readonly topic: Name;
  readonly records: ConsumerRecord<Key, Value, Name>[];
  /**
   * Says that the handler is getting on, which starts `maxProcessingMs` anew for it.
   *
   * A close or revocation still waits no longer than `maxProcessingMs`.
   */
  readonly keepAlive: () => void;
}

/** A consumer's batch. With typed topics it is a union, which a test of `topic` narrows. */
export type BatchOf<
  Key = Buffer,
  Value = Buffer,
  Topics extends Subscribable = string | RegExp,
> = BatchOfKinds<RecordKinds<Key, Value, Topics>>;

type BatchOfKinds<Kinds> = Kinds extends [infer Name extends string, infer Key, infer Value]
  ? Batch<Key, Value, Name>
  : never;

/** A batch is done when its handler has returned, or the promise that it returned has resolved. */
export type BatchHandler<Key = Buffer, Value = Buffer, Topics extends Subscribable = string | RegExp> = (
  batch: BatchOf<Key, Value, Topics>,
  signal: HandlerSignal,
  context: HandlerContext,
) => unknown;

const MIB = 1024 * 1024;

const date = rule.custom('a Date', (value) => isDate(value) && value.getTime() >= 0);
const offset = rule.integer(0, Number.MAX_SAFE_INTEGER);
const position = rule.either(offset, rule.oneOf('earliest', 'latest'), date);

function isForEachTopic(given: unknown): given is Record<string, unknown> {
  return Object.prototype.toString.call(given) === '[object Object]';
}

function byTopicRule(one: Rule): Rule {
  const accepts = (given: unknown) => isForEachTopic(given) && Object.values(given).every(one.accepts);
  return rule.either(one, rule.custom('an object with one of those for each topic', accepts));
}

function byTopic<Value>(given: ByTopic<Value> | undefined, fallback: Value): (topic: string) => Value {
  if (!isForEachTopic(given)) return () => given ?? fallback;
  const values = new Map(Object.entries(given as Record<string, Value>));
  return (topic) => values.get(topic) ?? fallback;
}

const CONSUMER_RULES: Rules<BaseConsumerOptions> = {
  cluster: rule.required(rule.transport),
  topics: TOPICS_RULE,
  group: rule.withMethods('a group, such as new ConsumerGroup({ id })', 'join', 'load', 'store'),
  offsets: rule.withMethods('an object with the methods load and store', 'load', 'store'),
  key: DESERIALIZER_RULE,
  value: DESERIALIZER_RULE,
  startFrom: byTopicRule(rule.either(rule.oneOf('earliest', 'latest'), date)),
  storeStarts: rule.boolean,
  stopAt: rule.oneOf('end'),
  onOutOfRange: byTopicRule(rule.oneOf('earliest', 'latest', 'nearest', 'error')),
  isolation: rule.oneOf('read-committed', 'read-uncommitted'),
  checkCrc: rule.boolean,
  autoCommit: rule.boolean,
  autoCommitIntervalMs: rule.integer(1),
  maxProcessingMs: rule.integer(1),
  rack: rule.string,
  prefetchBytes: rule.integer(1024),
  partitionFetchBytes: rule.integer(1),
  fetchMinBytes: rule.integer(1),
  fetchMaxWaitMs: rule.integer(1),
  maxDecompressedBytes: rule.integer(1),
  onAssign: rule.function,
  onRevoke: rule.function,
  onError: rule.function,
  recovery: RECOVERY_RULE,
};

const COMMON_RUN_RULES: Rules<CommonRunOptions> = {
  concurrency: rule.integer(1),
  retry: rule.object,
  rateLimit: rule.object,
  signal: rule.signal,
};

export const RUN_RULES: Rules<RunOptions> = {
  ...COMMON_RUN_RULES,
  orderBy: rule.oneOf('partition', 'key', 'none'),
};

export const RUN_BATCHES_RULES: Rules<RunBatchesOptions> = {
  ...COMMON_RUN_RULES,
  maxRecords: rule.integer(1),
  maxBytes: rule.integer(1),
  maxWaitMs: rule.integer(0),
};

export const REWIND_RULES: Rules<RewindOptions> = {
  partitions: rule.listOf(rule.object),
  delayMs: rule.integer(0),
};

export const READY_RULES: Rules<ReadyOptions> = { timeoutMs: rule.integer(1), signal: rule.signal };

export function resolveSettings(options: BaseConsumerOptions, consumer: object) {
  checkOptions('Consumer', options, CONSUMER_RULES);
  return {
    ...options,
    serdes: new Serdes(options),
    startFrom: byTopic(options.startFrom, 'earliest'),
    storeStarts: options.storeStarts ?? true,
    onOutOfRange: byTopic(options.onOutOfRange, 'earliest'),
    readCommitted: options.isolation !== 'read-uncommitted',
    checkCrc: options.checkCrc ?? true,
    autoCommit: options.autoCommit ?? true,
    maxProcessingMs: options.maxProcessingMs ?? 300_000,
    prefetchBytes: options.prefetchBytes ?? 16 * MIB,
    partitionFetchBytes: options.partitionFetchBytes ?? 2 * MIB,
    fetchMinBytes: options.fetchMinBytes ?? 1,
    fetchMaxWaitMs: options.fetchMaxWaitMs ?? 500,
    recoverer: options.recovery?.open({
      transport: options.cluster,
      groupId: options.group?.id,
      readsRetryTopics: true,
      autoCommit: options.autoCommit ?? true,
    }),
    /** What every event says of where it came from. */
    source: { clientId: options.cluster.clientId, groupId: options.group?.id, consumer },
  };
}

export type Settings = Readonly<ReturnType<typeof resolveSettings>>;

const PARTITION = { topic: rule.required(rule.string), partition: rule.required(rule.integer(0)) };
const leaderEpoch = rule.integer(-1);
const text = rule.custom('a string', (value) => typeof value === 'string');

/** Allows extra fields, so that a record can name its partition, unless one may be a misspelt `offset`. */
function fieldChecker<Item>(list: string, fields: Record<string, Rule>) {
  const names = Object.keys(fields);
  return (owner: string, items: readonly Item[]): void => {
    checkOptions(owner, { [list]: items }, { [list]: rule.required(rule.listOf(rule.object)) });
    for (const item of items as readonly Record<string, unknown>[]) {
      const lacksOffset = 'offset' in fields && !('offset' in item);
      const known = Object.fromEntries(names.map((name) => [name, item[name]]));
      checkOptions(owner, lacksOffset ? item : known, fields);
    }
  };
}

export const checkPartitions = /* @__PURE__ */ fieldChecker<TopicPartition>('partitions', PARTITION);
export const checkAssigned = /* @__PURE__ */ fieldChecker<AssignedPartition>('partitions', {
  ...PARTITION,
  offset: position,
  leaderEpoch,
});
export const checkSeekTargets = /* @__PURE__ */ fieldChecker<SeekTarget>('targets', {
  ...PARTITION,
  offset: rule.required(position),
  skipUnfinished: rule.boolean,
  leaderEpoch,
});
export const checkDelivered = /* @__PURE__ */ fieldChecker<DeliveredRecord>('records', {
  ...PARTITION,
  offset: rule.required(offset),
});
export const checkOffsets = /* @__PURE__ */ fieldChecker<PartitionOffset>('offsets', {
  ...PARTITION,
  offset: rule.required(offset),
  leaderEpoch,
  metadata: text,
});

/** The start offsets in what `onAssign` returned. Other values are ignored, as an arrow function may return any. */
export function startsIn(returned: unknown): readonly SeekTarget[] {
  const isObject = (value: unknown) => typeof value === 'object' && value !== null;
  const isLone = isObject(returned) && 'offset' in returned && 'partition' in returned;
  const starts = isLone ? [returned] : returned;
  if (!Array.isArray(starts) || !starts.some(isObject)) return [];
  checkSeekTargets('What onAssign returned', starts);
  return starts.map(withoutRecordEpoch);
}
