import { type ConsumerRecord, isRetriable, KafkaError, messageOf } from '@x/protocol';
import { abortable, Backoff, ignore, isPromiseLike, sleep } from '@x/shared';
import type { Settings } from './options.ts';
import type { Rows } from './rows.ts';

/** How often a serde's outage is mentioned in the log. */
const WARN_EVERY_MS = 30_000;

/** Decodes records and puts them into the rows. The consumer hands them over as bytes, whose size the rows need. */
export class RecordApplier {
  /** Whether the topic has a single partition. */
  isAlone = false;
  readonly #settings: Settings;
  readonly #rows: Rows;
  readonly #signal: AbortSignal;

  constructor(settings: Settings, rows: Rows, signal: AbortSignal) {
    this.#settings = settings;
    this.#rows = rows;
    this.#signal = signal;
  }

  /** Returns a promise only if a serde does, or fails. A record with no key is left out, as compaction would drop it. */
  apply(record: ConsumerRecord): Promise<void> | undefined {
    if (record.key === null) return undefined;
    let key: unknown;
    let value: unknown;
    try {
      key = this.#decode(record, 'key');
      if (!isPromiseLike(key)) value = this.#decode(record, 'value');
    } catch {
      return this.#applyPatiently(record, undefined, undefined);
    }
    if (isPromiseLike(key)) return this.#applyPatiently(record, key, undefined);
    if (isPromiseLike(value)) return this.#applyPatiently(record, Promise.resolve(key), value);
    this.#rows.apply(record, key, value, this.isAlone);
    return undefined;
  }

  async #applyPatiently(
    record: ConsumerRecord,
    pendingKey: PromiseLike<unknown> | undefined,
    pendingValue: PromiseLike<unknown> | undefined,
  ): Promise<void> {
    pendingValue?.then(undefined, ignore);
    const key = await this.#settle(record, 'key', pendingKey);
    if (!key) return;
    // A value that is skipped deletes its key. Compaction will remove the value before it, so later tables will lack it too.
    const value = await this.#settle(record, 'value', pendingValue);
    this.#signal.throwIfAborted();
    this.#rows.apply(record, key.decoded, value?.decoded, this.isAlone);
  }

  /** Waits out a serde's passing failures. Undefined means that `onError` chose to go on without the field. */
  async #settle(record: ConsumerRecord, field: 'key' | 'value', pending: PromiseLike<unknown> | undefined) {
    const { cluster, onError } = this.#settings;
    const backoff = new Backoff(() => cluster.random());
    for (let attempt = pending, warnAt = 0; ; attempt = undefined) {
      try {
        return {
          decoded: await abortable(Promise.resolve(attempt ?? this.#decode(record, field)), this.#signal),
        };
      } catch (error) {
        this.#signal.throwIfAborted();
        if (!isRetriable(error)) {
          if (!onError)
            throw undecodable(record, error, ' To leave such keys out, give an onError that resolves.');
          await this.#report(onError, error, record);
          return undefined;
        }
        if (cluster.clock.now() >= warnAt) {
          warnAt = cluster.clock.now() + WARN_EVERY_MS;
          cluster.logger.warn(`The table of topic "${record.topic}" waits for its serde. ${error.message}`);
        }
        await sleep(cluster.clock, backoff.next(), this.#signal);
      }
    }
  }

  async #report(onError: NonNullable<Settings['onError']>, error: unknown, record: ConsumerRecord) {
    try {
      await abortable(Promise.resolve(onError(error, record)), this.#signal);
    } catch (thrown) {
      throw undecodable(record, thrown, '');
    }
  }

  #decode(record: ConsumerRecord, field: 'key' | 'value'): unknown {
    const { topic, headers, [field]: bytes } = record;
    return bytes === null
      ? undefined
      : this.#settings.topic[field].deserialize(bytes, { topic, field, headers });
  }
}

function undecodable(
  { topic, partition, offset }: ConsumerRecord,
  cause: unknown,
  advice: string,
): KafkaError {
  const message =
    `The table of topic "${topic}" cannot read the record at partition ${partition}, offset ${offset}: ` +
    `${messageOf(cause).replace(/\.$/, '')}.${advice}`;
  return new KafkaError('DESERIALIZATION_FAILED', message, { topic, partition, offset, cause });
}
