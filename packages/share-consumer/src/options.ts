import type {
  ErrorContext,
  HandlerContext,
  HandlerSignal,
  KafkaError,
  NeededSerdes,
  RateLimit,
  RecordKinds,
  Recovery,
  RetryOptions,
  Serde,
  ShareMembership,
  Subscribable,
  Transport,
} from '@x/protocol';
import { checkOptions, type Rules, rule } from '@x/shared';
import { DESERIALIZER_RULE, RECOVERY_RULE, Serdes, TOPICS_RULE } from '@x/shared/consuming';
import type { ShareRecord } from './fetching/acquired-record.ts';

export type ShareConsumerOptions<
  Key = Buffer,
  Value = Buffer,
  Topics extends Subscribable = string | RegExp,
> = BaseShareConsumerOptions<Key, Value, Topics> & NeededSerdes<Key, Value>;

interface BaseShareConsumerOptions<Key = unknown, Value = unknown, Topics = Subscribable> {
  cluster: Transport;
  /** Subscribes at once. Typed topics give the records their serdes and types. Default: none, until `subscribe`. */
  topics?: readonly Topics[] | undefined;
  /** A `ShareGroup`. */
  group: ShareMembership;
  /** Default: keys are Buffers. */
  key?: Pick<Serde<Key>, 'deserialize'> | undefined;
  /** Default: values are Buffers. */
  value?: Pick<Serde<Value>, 'deserialize'> | undefined;
  /** Where a new group starts in each partition, unless its `share.auto.offset.reset` is set. Default: 'earliest'. */
  startFrom?: 'earliest' | 'latest' | undefined;
  /**
   * Whether records of aborted and open transactions are hidden. A new group gets it as its `share.isolation.level`.
   * Default: 'read-committed', unless that config is set.
   */
  isolation?: 'read-committed' | 'read-uncommitted' | undefined;
  /**
   * How long a released record stays locked before its last delivery. The waits before that are a quarter, a
   * sixteenth and a 64th of it. 0 releases at once. Default: 64,000 ms.
   *
   * While 1,000 released records wait, the consumer acquires no more. Where the group forbids renewals, the waits
   * are a quarter, a third, half and all of this, and none outlasts the lock.
   */
  maxReleaseDelayMs?: number | undefined;
  /**
   * How many records to acquire beyond those that can be started at once. No other member can have them. Default: 0.
   *
   * When reading ends, they are kept for the next reader for as long as a release would be delayed. Nothing is
   * prefetched where the group forbids renewals.
   */
  prefetchRecords?: number | undefined;
  /**
   * How long a record's lock is renewed for, before the record goes back to the group. Default: 300,000 ms.
   *
   * A consumer that has had no room for a record for this long leaves the group until it reads again.
   */
  maxProcessingMs?: number | undefined;
  /** How long a broker may hold a fetch, and so how long an acknowledgement may wait behind it. Default: 500 ms. */
  fetchMaxWaitMs?: number | undefined;
  /** Verifies each batch's checksum. Default: true. */
  checkCrc?: boolean | undefined;
  /** The most that one batch may decompress to. Default: 128 MiB. */
  maxDecompressedBytes?: number | undefined;
  /** Where this consumer runs, for the broker's assignor. Default: none. */
  rack?: string | undefined;
  /**
   * Takes what a serde threw, or a handler after its retries, with the undecoded record. Resolve to reject the record,
   * unless you have released or accepted it; throw to stop.
   */
  onError?: ((error: unknown, record: ShareRecord, context: ErrorContext) => unknown) | undefined;
  /** `DeadLetters` of `@x/retry`. It takes failed records after `onError`, and those that the group drops. Default: none. */
  recovery?: Recovery | undefined;
  /**
   * Hears of delivered records whose lock was lost or whose acknowledgement failed, so that they may come again.
   * They are undecoded. Throw to stop the consumer. Default: a warning is logged.
   */
  onAcknowledgeError?: ((error: KafkaError, records: ShareRecord[]) => unknown) | undefined;
  /**
   * Takes the records that the group drops, because their last delivery ended with neither an accept nor a reject.
   * They are undecoded. A warning is logged in any case. `close` waits for it. Throw to stop the consumer.
   */
  onDrop?: ((error: KafkaError, records: ShareRecord[]) => unknown) | undefined;
}

export interface ShareRunOptions {
  /** How many handlers may run at once. Records of a share group have no order. Default: 1. */
  concurrency?: number | undefined;
  /**
   * A record stays locked between its attempts, which count as one delivery. Default: a handler is called once.
   *
   * While 1,000 records or 16 MiB wait for a retry, the consumer acquires no more.
   */
  retry?: RetryOptions | undefined;
  /** Default: none. */
  rateLimit?: RateLimit | undefined;
  /** Ends the run as `close` would, and leaves the consumer open. */
  signal?: AbortSignal | undefined;
}

/** A share consumer's record. With typed topics it is a union, which a test of `topic` narrows. */
export type ShareRecordOf<
  Key = Buffer,
  Value = Buffer,
  Topics extends Subscribable = string | RegExp,
> = ShareRecordOfKinds<RecordKinds<Key, Value, Topics>>;

type ShareRecordOfKinds<Kinds> = Kinds extends [infer Name extends string, infer Key, infer Value]
  ? ShareRecord<Key, Value, Name>
  : never;

/** The record is accepted when its handler has resolved. `signal` aborts when its lock is lost. */
export type ShareHandler<Key = Buffer, Value = Buffer, Topics extends Subscribable = string | RegExp> = (
  record: ShareRecordOf<Key, Value, Topics>,
  signal: HandlerSignal,
  context: HandlerContext,
) => unknown;

const RULES: Rules<BaseShareConsumerOptions> = {
  cluster: rule.required(rule.transport),
  topics: TOPICS_RULE,
  group: rule.required(rule.withMethods('a share group, such as new ShareGroup({ id })', 'joinShare')),
  key: DESERIALIZER_RULE,
  value: DESERIALIZER_RULE,
  startFrom: rule.oneOf('earliest', 'latest'),
  isolation: rule.oneOf('read-committed', 'read-uncommitted'),
  maxReleaseDelayMs: rule.integer(0),
  prefetchRecords: rule.integer(0, 1_000_000),
  maxProcessingMs: rule.integer(1),
  fetchMaxWaitMs: rule.integer(1),
  checkCrc: rule.boolean,
  maxDecompressedBytes: rule.integer(1),
  rack: rule.string,
  onError: rule.function,
  recovery: RECOVERY_RULE,
  onAcknowledgeError: rule.function,
  onDrop: rule.function,
};

export const RUN_RULES: Rules<ShareRunOptions> = {
  concurrency: rule.integer(1),
  retry: rule.object,
  rateLimit: rule.object,
  signal: rule.signal,
};

export function resolveSettings(options: BaseShareConsumerOptions, consumer: object) {
  checkOptions('ShareConsumer', options, RULES);
  return {
    ...options,
    serdes: new Serdes(options),
    startFrom: options.startFrom ?? 'earliest',
    maxReleaseDelayMs: options.maxReleaseDelayMs ?? 64_000,
    prefetchRecords: options.prefetchRecords ?? 0,
    maxProcessingMs: options.maxProcessingMs ?? 300_000,
    fetchMaxWaitMs: options.fetchMaxWaitMs ?? 500,
    checkCrc: options.checkCrc ?? true,
    recoverer: options.recovery?.open({
      transport: options.cluster,
      groupId: options.group.id,
      readsRetryTopics: false,
      autoCommit: true,
    }),
    /** What every event says of where it came from. */
    source: { clientId: options.cluster.clientId, groupId: options.group.id, consumer },
  };
}

export type Settings = Readonly<ReturnType<typeof resolveSettings>>;
