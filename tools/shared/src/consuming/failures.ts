import type {
  ConsumerRecord,
  ErrorContext,
  FromConsumer,
  Header,
  KafkaError,
  KafkaEvents,
  Logger,
  RecordFailure,
  Recoverer,
} from '@x/protocol';
import { recordFailed, recoveryFailed } from './errors.ts';
import { consumerEvents } from './events.ts';

type Outcome = KafkaEvents['xkafka:consumer:failure']['outcome'];

export interface FailureSettings {
  readonly cluster: { readonly logger: Logger };
  readonly source: FromConsumer;
  readonly recoverer: Recoverer | undefined;
  readonly onError?: ((error: unknown, record: ConsumerRecord, context: ErrorContext) => unknown) | undefined;
}

/** Deals with the records that have failed for good: calls `onError`, then the recovery, and tells observers. */
export class Failures {
  readonly counts = { retried: 0, postponed: 0, deadLettered: 0, skipped: 0 };
  readonly #settings: FailureSettings;

  constructor(settings: FailureSettings) {
    this.#settings = settings;
  }

  /** Whether reading can go on past a failed record. */
  get canSettle(): boolean {
    return this.#settings.onError !== undefined || this.#settings.recoverer !== undefined;
  }

  /** These records are to be tried again in place, after `delayMs`. */
  noteRetry(records: readonly ConsumerRecord[], attempt: number, error: unknown, delayMs: number): void {
    this.counts.retried += records.length;
    const { source } = this.#settings;
    consumerEvents.wait.publish({ ...source, reason: 'retry', delayMs, records, attempt, error });
  }

  /** Reading stops at this record. Returns the error for the reader; `fate` says what becomes of the record. */
  stop(failure: RecordFailure, cause = failure.error, fate?: string): KafkaError {
    this.#publish(failure, 'stopped');
    const code = failure.phase === 'handle' ? 'HANDLER_FAILED' : 'DESERIALIZATION_FAILED';
    return recordFailed(code, failure.record, cause, fate);
  }

  /**
   * Resolves when the record is done. If it is not, this rejects with the error for the reader. No copy is
   * written once `isCurrent` is false, as after a seek by `onError`.
   */
  async settle(failure: RecordFailure, isCurrent = () => true): Promise<void> {
    const { error, record, phase, attempts } = failure;
    try {
      // It gets a copy, so that what it changes does not reach a dead letter.
      await this.#settings.onError?.(error, copyOf(record), { phase, attempts });
    } catch (cause) {
      throw this.stop(failure, cause);
    }
    if (isCurrent()) await this.recover(failure);
  }

  /** Writes the record to its retry topic or dead letters, or without a recovery counts it as skipped. */
  async recover(failure: RecordFailure, fate?: string): Promise<void> {
    const { recoverer } = this.#settings;
    if (!recoverer) {
      this.counts.skipped++;
      this.#publish(failure, 'skipped');
      return;
    }
    try {
      const { topic, isDeadLetter } = await recoverer.recover(failure);
      this.counts[isDeadLetter ? 'deadLettered' : 'postponed']++;
      this.#publish(failure, isDeadLetter ? 'dead-letter' : 'retry-topic', topic);
      if (isDeadLetter) this.#logDeadLetter(failure.record, topic);
    } catch (cause) {
      this.#publish(failure, 'stopped');
      throw recoveryFailed(failure, cause, fate);
    }
  }

  /** Logs the first, the tenth, the hundredth and so on, so that a bad day does not flood the log. */
  #logDeadLetter({ topic, partition, offset }: ConsumerRecord, destination: string): void {
    const count = this.counts.deadLettered;
    if (!Number.isInteger(Math.log10(count))) return;
    this.#settings.cluster.logger.warn(
      `Offset ${offset} of ${topic}-${partition} has failed, and is this consumer's dead letter number ${count}. ` +
        `"xkafka dead-letters list ${destination}" shows why.`,
    );
  }

  #publish({ record, error, phase, attempts }: RecordFailure, outcome: Outcome, destination?: string): void {
    const { source } = this.#settings;
    consumerEvents.failure.publish({ ...source, record, error, phase, attempts, outcome, destination });
  }
}

const copyBytes = (bytes: Buffer | null) => bytes && Buffer.from(bytes);

/** A record that shares nothing with the first, so that no change to either reaches the other. */
export function copyOf<Record extends ConsumerRecord>(record: Record): Record {
  const headers = record.headers.map(([name, value]): Header => [name, copyBytes(value)]);
  return { ...record, key: copyBytes(record.key), value: copyBytes(record.value), headers };
}
