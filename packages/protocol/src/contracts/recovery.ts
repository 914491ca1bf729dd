import type { ErrorContext } from './reading.ts';
import type { ConsumerRecord } from './record.ts';
import type { Abortable } from './runtime.ts';
import type { Transport } from './transport.ts';

/** Where the records go that a consumer cannot handle, such as `DeadLetters` and `RetryTopics` of `@x/retry`. */
export interface Recovery {
  /** Called by a consumer's constructor. It does no I/O, and throws if it cannot serve that consumer. */
  open(context: RecoveryContext): Recoverer;
}

export interface RecoveryContext {
  readonly transport: Transport;
  readonly groupId: string | undefined;
  /** Whether the consumer can read retry topics, which a share consumer cannot. */
  readonly readsRetryTopics: boolean;
  /** Whether the consumer commits what is done by itself. */
  readonly autoCommit: boolean;
}

/** One consumer's recovery. */
export interface Recoverer {
  /** Those of `topics` that hold copies of other topics' records, and that `patterns` match only by accident. */
  copiesAmong(topics: readonly string[], patterns: readonly RegExp[]): ReadonlySet<string>;
  /** Makes sure that failed records of these topics have somewhere to go. The consumer reads none before that. */
  prepare(topics: readonly string[], options: Abortable): Promise<void>;
  /** The topics from which the failed records of `topic` come back. The consumer subscribes to them. */
  retryTopicsOf(topic: string): readonly string[];
  /** Turns a record of a retry topic back into the one that failed. */
  restore(record: ConsumerRecord): RestoredRecord;
  /** Writes a copy of the record, and resolves once that is acknowledged. The record is then done. */
  recover(failure: RecordFailure): Promise<{ readonly topic: string; readonly isDeadLetter: boolean }>;
}

/** An undecoded record as it was in its own topic, and what it has been through. */
export interface RecordHistory {
  readonly record: ConsumerRecord;
  /** How often a handler has failed on it. */
  readonly attempts: number;
  /** How many retry topics it has been written to. */
  readonly rounds: number;
}

export interface RestoredRecord extends RecordHistory {
  /** It is not handled before this time, in ms since the Unix epoch. */
  readonly dueAt: number;
}

export interface RecordFailure extends RecordHistory, ErrorContext {
  /** What the handler or serde threw last. */
  readonly error: unknown;
}
