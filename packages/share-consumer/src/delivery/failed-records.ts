import type { ErrorContext, KafkaError, RecordFailure } from '@x/protocol';
import { consumerEvents, Failures, isPassing, SerdeOutage, type UserCode } from '@x/shared/consuming';
import type { AcquiredRecord, ShareRecord } from '../fetching/acquired-record.ts';
import type { ShareFetcher } from '../fetching/share-fetcher.ts';
import type { GroupConfig } from '../group-config.ts';
import type { Settings } from '../options.ts';
import { fateOf } from '../reports.ts';
import type { WaitingRecords } from './waiting-records.ts';

const DROPPED = 'This was its last delivery, so the group drops it.';

export interface FailedRecordsHost {
  readonly settings: Settings;
  readonly fetcher: ShareFetcher;
  readonly groupConfig: GroupConfig;
  readonly userCode: UserCode;
  readonly waiting: WaitingRecords;
  /** An undecoded copy of the record, which the application can give a verdict on. */
  copyOf(acquired: AcquiredRecord): ShareRecord;
}

/** Decides what becomes of a record that a serde or handler has failed on, or that the group drops. */
export class FailedRecords {
  readonly #host: FailedRecordsHost;
  readonly #failures: Failures;
  #outage: SerdeOutage | undefined;

  constructor(host: FailedRecordsHost) {
    const { cluster, source, recoverer } = host.settings;
    this.#host = host;
    this.#failures = new Failures({ cluster, source, recoverer });
  }

  get counts(): Failures['counts'] {
    return this.#failures.counts;
  }

  /** The error of a serde that has been failing for several seconds. */
  get serdeError(): Error | undefined {
    return this.#host.waiting.count('serde') > 0 ? this.#outage?.error : undefined;
  }

  serdeSucceeded(acquired: AcquiredRecord): void {
    if (acquired.hasAwaitedSerde) this.#outage = undefined;
  }

  /** Waits out an error that says `retriable`, and otherwise does as `settle`. */
  async serdeFailed(acquired: AcquiredRecord, error: unknown): Promise<void> {
    const { settings, waiting } = this.#host;
    if (isPassing(error)) {
      this.#outage ??= new SerdeOutage(settings);
      acquired.hasAwaitedSerde = true;
      return waiting.add(acquired, this.#outage.failed(acquired.record, error), 'serde');
    }
    consumerEvents.undecodable.publish({ ...settings.source, record: acquired.record, error });
    acquired.noteFailure(error);
    return this.settle(acquired, 'deserialize');
  }

  retryLater(acquired: AcquiredRecord, delayMs: number): void {
    this.#failures.noteRetry([acquired.record], acquired.attempts, acquired.lastError, delayMs);
    this.#host.waiting.add(acquired, delayMs, 'retry');
  }

  /**
   * Rejects the record once `onError` has resolved and its dead letter is written. With neither of them, or if one
   * fails, this releases the record and throws the error for the reader.
   */
  async settle(acquired: AcquiredRecord, phase: ErrorContext['phase']): Promise<void> {
    const { settings, userCode, fetcher, groupConfig } = this.#host;
    const { onError, recoverer } = settings;
    const failure = failureOf(acquired, phase);
    const { error, attempts } = failure;
    try {
      if (!onError && !recoverer) throw error;
      await userCode.callHook(() => onError?.(error, this.#host.copyOf(acquired), { phase, attempts }));
    } catch (cause) {
      throw this.stop(acquired, phase, cause, failure);
    }
    // A verdict that the application has given itself stands.
    if (!acquired.isPending) return;
    try {
      const isLast = groupConfig.deliveryLimit.isLast(acquired.deliveryCount);
      await this.#failures.recover(failure, isLast ? DROPPED : undefined);
    } catch (thrown) {
      throw this.#release(acquired, thrown as KafkaError);
    }
    fetcher.acknowledge(acquired, 'reject');
  }

  /** Releases the record, and returns the error for the reader. */
  stop(
    acquired: AcquiredRecord,
    phase: ErrorContext['phase'],
    cause: unknown,
    failure = failureOf(acquired, phase),
  ) {
    const fate = fateOf(acquired, this.#host.groupConfig.deliveryLimit);
    return this.#release(acquired, this.#failures.stop(failure, cause, fate));
  }

  /** Writes dead letters for the records that the group drops, if there is a recovery. */
  async recoverDropped(records: readonly AcquiredRecord[], drop: KafkaError): Promise<void> {
    if (!this.#host.settings.recoverer) return;
    const recover = (acquired: AcquiredRecord) =>
      this.#failures.recover(
        { ...failureOf(acquired, 'handle'), error: acquired.lastError ?? drop },
        DROPPED,
      );
    const failed = (await Promise.allSettled(records.map(recover))).find(
      ({ status }) => status === 'rejected',
    );
    if (failed?.status === 'rejected') throw failed.reason;
  }

  #release(acquired: AcquiredRecord, error: KafkaError): KafkaError {
    this.#host.fetcher.acknowledge(acquired, 'release');
    // The reader rejects only after the delay, since a process that exits would release the record at once.
    if (acquired.state === 'delayed') this.#host.settings.cluster.logger.warn(error.message);
    return error;
  }
}

function failureOf(
  { record, lastError, attempts }: AcquiredRecord,
  phase: ErrorContext['phase'],
): RecordFailure {
  return { record, error: lastError, phase, attempts, rounds: 0 };
}
