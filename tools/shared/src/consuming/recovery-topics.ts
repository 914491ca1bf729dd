import { type ClusterMetadata, isRetriable, type Recoverer, type Transport } from '@x/protocol';
import { ignore, sleep } from '../waiting.ts';
import type { Subscription } from './subscription.ts';

const PAUSE_MS = 1_000;

export interface RecoveryTopicsHost {
  /** Aborts when the consumer stops. */
  readonly signal: AbortSignal;
  /** `resolve` now has an answer. */
  prepared(): void;
  fail(error: Error): void;
}

/** Holds a subscription back until the dead-letter and retry topics of its topics exist. */
export class RecoveryTopics {
  readonly #recoverer: Recoverer;
  readonly #cluster: Transport;
  readonly #host: RecoveryTopicsHost;
  readonly #retryTopics = new Map<string, readonly string[]>();
  #isPreparing = false;

  constructor(recoverer: Recoverer, cluster: Transport, host: RecoveryTopicsHost) {
    this.#recoverer = recoverer;
    this.#cluster = cluster;
    this.#host = host;
  }

  /**
   * The topics to read, each with its retry topics, or undefined while some are being prepared. A pattern would also
   * match dead letters and other groups' retries, so those of `matched` count only if they are named too.
   */
  resolve(
    matched: readonly string[],
    { names, patterns }: Pick<Subscription, 'names' | 'patterns'>,
    { topics }: ClusterMetadata,
  ) {
    try {
      const copies = this.#recoverer.copiesAmong(matched, patterns);
      const sources = matched.filter((topic) => !copies.has(topic) || names.includes(topic));
      // A missing topic is prepared once it appears, since its retry topics get as many partitions as it has.
      const unprepared = sources.filter(
        (topic) => !this.#retryTopics.has(topic) && topics.get(topic)?.partitions.length,
      );
      if (unprepared.length === 0)
        return new Map(sources.map((topic) => [topic, this.#retryTopics.get(topic) ?? []]));
      if (!this.#isPreparing) void this.#prepare(unprepared);
    } catch (error) {
      this.#host.fail(error as Error);
    }
    return undefined;
  }

  async #prepare(topics: readonly string[]): Promise<void> {
    const { signal } = this.#host;
    this.#isPreparing = true;
    try {
      await this.#recoverer.prepare(topics, { signal });
      for (const topic of topics) this.#retryTopics.set(topic, this.#recoverer.retryTopicsOf(topic));
    } catch (error) {
      if (signal.aborted) return;
      if (!isRetriable(error)) return this.#host.fail(error as Error);
      this.#cluster.logger.warn(`The consumer keeps trying to prepare its recovery. ${error.message}`);
      await sleep(this.#cluster.clock, PAUSE_MS, signal).catch(ignore);
    }
    this.#isPreparing = false;
    if (!signal.aborted) this.#host.prepared();
  }
}
