import { type ConsumerRecord, type FromConsumer, KafkaError, messageOf, type Transport } from '@x/protocol';
import { Backoff } from '../retry.ts';
import { consumerEvents } from './events.ts';

/** A failure that lasts this long is logged, and shows in `health()`. */
const LASTING_MS = 8_000;

/** A serde keeps failing with errors that say `retriable`, and the consumer waits for it. */
export class SerdeOutage {
  /** Set once it has lasted for several seconds. */
  error: KafkaError | undefined;
  readonly #cluster: Transport;
  readonly #source: FromConsumer;
  readonly #since: number;
  readonly #backoff: Backoff;

  constructor({ cluster, source }: { cluster: Transport; source: FromConsumer }) {
    this.#cluster = cluster;
    this.#source = source;
    this.#since = cluster.clock.now();
    this.#backoff = new Backoff(() => cluster.random(), { initialMs: 100, maxMs: 2_000 });
  }

  /** Notes one more failure, and returns how long to wait before the next try, in ms. */
  failed(record: ConsumerRecord, cause: unknown): number {
    const { topic, partition, offset } = record;
    const delayMs = this.#backoff.next();
    consumerEvents.wait.publish({
      ...this.#source,
      reason: 'serde',
      delayMs,
      records: [record],
      error: cause,
    });
    if (this.#cluster.clock.now() - this.#since < LASTING_MS) return delayMs;
    const message = `The consumer waits for the serde of topic "${topic}", which keeps failing: ${messageOf(cause)}`;
    if (!this.error) this.#cluster.logger.warn(message);
    const details = { topic, partition, offset, cause, retriable: true };
    this.error = new KafkaError('DESERIALIZATION_FAILED', message, details);
    return delayMs;
  }
}
