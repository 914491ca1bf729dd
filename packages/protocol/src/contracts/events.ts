import type { KafkaError } from '../errors/kafka-error.ts';
import type { GroupIdentity } from './membership.ts';
import type { BrokerMetadata, TopicPartition } from './metadata.ts';
import type { PartitionOffset } from './offset-store.ts';
import type { ErrorContext } from './reading.ts';
import type { ConsumerRecord, Header } from './record.ts';

interface FromClient {
  readonly clientId: string;
}

export interface FromProducer extends FromClient {
  /** The `Producer` itself, since several may share a client id. */
  readonly producer: object;
  readonly transactionalId: string | undefined;
}

export interface FromConsumer extends FromClient {
  /** The `Consumer` or `ShareConsumer` itself, since several may share a client id. */
  readonly consumer: object;
  readonly groupId: string | undefined;
}

interface HandlerCall extends FromConsumer {
  /** 1 at first, and one more with each retry. */
  readonly attempt: number;
  /** Call it at once, to give the handler an async context: `scope` calls `start` before it returns. */
  within(scope: (start: () => void) => void): void;
  /** Call it at once, to hear how the handler ends. A thrown value that is no `Error` is the `cause` of one. */
  onSettled(listener: (error: Error | undefined) => void): void;
}

/** How an operation ended. */
interface Ended {
  readonly durationMs: number;
  /** Undefined when it succeeded. */
  readonly error: KafkaError | undefined;
}

/**
 * Every `diagnostics_channel` that xkafka publishes on, with its event. Channels and members may be added.
 * A subscriber is called synchronously, and must change nothing that is not said to be open to change.
 */
export interface KafkaEvents {
  /** A connection was made, has ended, or could not be made. */
  'xkafka:net:connection': FromClient & {
    readonly broker: BrokerMetadata;
    /** What the socket is for, such as producing or one consumer's fetches. */
    readonly purpose: string;
    readonly state: 'connected' | 'disconnected';
    /** Why it ended, or could not be made. */
    readonly error: KafkaError | undefined;
  };
  /** A broker enforces a quota. */
  'xkafka:net:throttle': FromClient & {
    readonly broker: BrokerMetadata;
    readonly api: string;
    readonly throttleTimeMs: number;
  };

  /** A record was handed over. Published in the sender's async context, before any serde. */
  'xkafka:producer:send': FromProducer & {
    readonly topic: string;
    /** As the application gave it. */
    readonly key: unknown;
    /** As the application gave it. */
    readonly value: unknown;
    /** A copy of the record's headers, which is what gets written: a subscriber may change it. */
    readonly headers: Header[];
    /** Call it at once, to hear the record's error or its place. `listener` runs in no particular async context. */
    onSettled(
      listener: (
        error: KafkaError | undefined,
        result: (TopicPartition & { readonly offset: number }) | undefined,
      ) => void,
    ): void;
  };
  /** A batch was written, or failed for good. `durationMs` counts from when its first record was handed over. */
  'xkafka:producer:batch': FromProducer &
    TopicPartition &
    Ended & {
      /** Of records. */
      readonly count: number;
      /** Before compression. */
      readonly bytes: number;
      /** 0 when it failed without ever being sent. */
      readonly attempts: number;
    };
  /** A batch failed, and will go again, whole or in parts. */
  'xkafka:producer:retry': FromProducer &
    TopicPartition & {
      /** Of records. */
      readonly count: number;
      /** The attempt that failed, from 1. */
      readonly attempt: number;
      readonly error: KafkaError;
    };
  /** After each turn of the event loop in which the producer did something, and last when it has closed. */
  'xkafka:producer:buffer': FromProducer & {
    readonly usedBytes: number;
    /** The option `bufferBytes`; 0 once the producer has closed. */
    readonly capacityBytes: number;
    /** Records that wait for room, metadata or a serde. */
    readonly waitingRecords: number;
  };
  /** A transaction has ended. Published in the async context of the call of `transaction`. */
  'xkafka:producer:transaction': FromProducer & {
    readonly transactionalId: string;
    readonly outcome: 'committed' | 'aborted' | 'unknown';
    readonly durationMs: number;
    /** What `transaction` rejects with, which is anything that its function may throw. */
    readonly error: unknown;
  };

  /** `run` is about to call its handler. */
  'xkafka:consumer:handle': HandlerCall & {
    /** Undecoded. */
    readonly record: ConsumerRecord;
  };
  /** `runBatches` is about to call its handler. */
  'xkafka:consumer:batch': HandlerCall & {
    /** Undecoded, of one partition, and never none. */
    readonly records: readonly ConsumerRecord[];
  };
  /**
   * Records are held back: before a `retry`, until they are due in a retry topic, while a serde's error says
   * `retriable`, or by `rateLimit`. A close or revocation ends the wait early.
   */
  'xkafka:consumer:wait': FromConsumer & {
    readonly reason: 'retry' | 'retry-topic' | 'serde' | 'rate-limit';
    readonly delayMs: number;
    /** Undecoded. None for the rate limit, which holds back whatever comes next. */
    readonly records: readonly ConsumerRecord[];
    /** The attempt that failed, from 1. */
    readonly attempt?: number;
    /** What the handler or serde threw. */
    readonly error?: unknown;
  };
  /** A record has failed, and will not be retried in place. Published once the `outcome` is certain. */
  'xkafka:consumer:failure': FromConsumer &
    ErrorContext & {
      /** Undecoded. */
      readonly record: ConsumerRecord;
      readonly error: unknown;
      /** After `'stopped'` the record is not done, and the reader rejects. */
      readonly outcome: 'skipped' | 'retry-topic' | 'dead-letter' | 'stopped';
      /** The topic that its copy was written to. */
      readonly destination: string | undefined;
    };
  /** `poll` or the iterator is handing out records. Published in the async context of that call. */
  'xkafka:consumer:deliver': FromConsumer & {
    readonly via: 'poll' | 'iterator';
    /** The very objects that the application gets. Never empty. */
    readonly records: readonly ConsumerRecord<unknown, unknown>[];
    /** How long the call took. */
    readonly durationMs: number;
  };
  /** A serde has failed on a record whose turn it was. Published before `onError` is called or the reader rejects. */
  'xkafka:consumer:undecodable': FromConsumer & {
    readonly record: ConsumerRecord;
    /** What the serde threw. */
    readonly error: unknown;
  };
  /** A `Consumer`'s fetch was answered. It lists the partitions that the broker had news of. */
  'xkafka:consumer:fetch': FromConsumer & {
    readonly broker: BrokerMetadata;
    readonly durationMs: number;
    /** The consumer's memory in use for prefetch, after this fetch. */
    readonly bufferedBytes: number;
    /** `lag` counts from the first record that is not done. */
    readonly partitions: readonly (TopicPartition & { readonly bytes: number; readonly lag: number })[];
  };
  /** A request for these partitions failed, and will be repeated. */
  'xkafka:consumer:retry': FromConsumer & {
    readonly partitions: readonly TopicPartition[];
    readonly error: KafkaError;
  };
  /** A `Consumer`'s commit has ended. */
  'xkafka:consumer:commit': FromConsumer & Ended & { readonly offsets: readonly PartitionOffset[] };
  /** A `ShareConsumer` has told a broker its verdicts on these records. With an `error`, some may come again. */
  'xkafka:consumer:acknowledge': FromConsumer &
    Ended & {
      readonly verdicts: readonly (TopicPartition & {
        readonly offset: number;
        readonly verdict: 'accept' | 'release' | 'reject';
      })[];
    };
  /** The position `from` was gone, and reading goes on at `to`. */
  'xkafka:consumer:gap': FromConsumer &
    TopicPartition & {
      readonly reason: 'out-of-range' | 'topic-recreated';
      readonly from: number;
      readonly to: number;
    };
  /** A new leader lacks the records from `to` up to `from`, which had been delivered. */
  'xkafka:consumer:truncation': FromConsumer &
    TopicPartition & { readonly from: number; readonly to: number };
  /** The consumer has taken on these partitions, or has let them go. */
  'xkafka:consumer:assignment': FromConsumer & {
    readonly type: 'assigned' | 'revoked' | 'lost';
    readonly partitions: readonly TopicPartition[];
  };

  /** A step in a member's rebalance. All but `started` are published before the consumer is told. */
  'xkafka:group:rebalance': FromClient &
    GroupIdentity &
    (
      | { readonly type: 'started'; readonly reason: string }
      | { readonly type: 'revoked'; readonly partitions: readonly TopicPartition[] }
      | { readonly type: 'lost'; readonly partitions: readonly TopicPartition[]; readonly reason: string }
      /** Ends a rebalance, and lists only what it added. */
      | {
          readonly type: 'assigned';
          readonly partitions: readonly TopicPartition[];
          /** Since the first `started` of this rebalance. */
          readonly durationMs: number;
        }
    );
  /** A heartbeat was answered. */
  'xkafka:group:heartbeat': FromClient &
    GroupIdentity & {
      /** `worker` when the heartbeat thread sent it, because the event loop was blocked. */
      readonly thread: 'main' | 'worker';
    };
}
