import { setMaxListeners } from 'node:events';
import { Consumer } from '@x/consumer';
import { type ClusterMetadata, isRetriable, KafkaError } from '@x/protocol';
import { Backoff, ignore, sleep } from '@x/shared';
import { endOffsets } from './end-offsets.ts';
import type { Settings } from './options.ts';
import { RecordApplier } from './record-applier.ts';
import { Rows } from './rows.ts';

/** How often to look for added partitions. A cluster refreshes its metadata by itself only every few minutes. */
const REFRESH_MS = 5_000;
/** A consumer passes transaction markers without a word, so its position is looked at this often while a caller waits. */
const POSITION_CHECK_MS = 5;
const TRANSACTION_CHECK_MS = 50;

/** The log no longer continues what was read, so only reading it from its start gives the right rows. */
const OUTDATING: readonly KafkaError['code'][] = ['OFFSET_OUT_OF_RANGE', 'LOG_TRUNCATED', 'UNKNOWN_TOPIC_ID'];

export function isOutdated(error: unknown): error is KafkaError {
  return error instanceof KafkaError && OUTDATING.includes(error.code);
}

/** Reads a topic from its start into one set of rows, and follows it until it is stopped or fails. */
export class TableReader {
  readonly rows: Rows;
  /** Resolves once the consumer has closed, to the reason. */
  readonly ended: Promise<unknown>;
  readonly #settings: Settings;
  readonly #consumer: Consumer;
  readonly #applier: RecordApplier;
  readonly #stopped = new AbortController();
  #topicId: string | null = null;

  constructor(settings: Settings) {
    const { signal } = this.#stopped;
    setMaxListeners(0, signal);
    this.#settings = settings;
    this.rows = new Rows(settings.maxBytes);
    this.#applier = new RecordApplier(settings, this.rows, signal);
    // There is no group to leave, and a serde's outage may last any time.
    const maxProcessingMs = 2 ** 31 - 1;
    this.#consumer = new Consumer({ cluster: settings.cluster, onOutOfRange: 'error', maxProcessingMs });
    this.ended = this.#run();
  }

  stop(reason: unknown): void {
    this.#stopped.abort(reason);
  }

  /** Resolves when the rows have all that was written before the call. It rejects with the reason if the reader stops. */
  async catchUp(cancel?: AbortSignal): Promise<void> {
    const { cluster, topic, transactionWaitMs } = this.#settings;
    const stopped = this.#stopped.signal;
    const signal = cancel ? AbortSignal.any([stopped, cancel]) : stopped;
    const giveUpAt = cluster.clock.now() + transactionWaitMs;
    try {
      // A commit is acknowledged before its markers are written, and an open transaction hides later records from
      // readers. So the aim is the high watermark, for as long as the transactions before it may take to end.
      let written: readonly number[] | undefined;
      for (;;) {
        const isLastTry = cluster.clock.now() >= giveUpAt;
        const ends = await endOffsets(cluster, topic.name, signal);
        written ??= ends.written;
        const readable = written.map((end, partition) => Math.min(end, ends.readable[partition] ?? 0));
        await this.#reach(readable, signal);
        if (isLastTry || written.every((end, partition) => end === readable[partition])) break;
        await sleep(cluster.clock, TRANSACTION_CHECK_MS, signal);
      }
    } finally {
      stopped.throwIfAborted();
    }
  }

  /** A record counts as done once the next poll has begun, by when it is in the rows. */
  async #reach(ends: readonly number[], signal: AbortSignal): Promise<void> {
    const { cluster, topic } = this.#settings;
    for (const [partition, end] of ends.entries()) {
      while ((this.#consumer.position({ topic: topic.name, partition })?.done ?? 0) < end) {
        await sleep(cluster.clock, POSITION_CHECK_MS, signal);
        // The end of a topic that has been deleted would never be reached. Asking for it again throws that.
        if (!cluster.metadata().topics.get(topic.name)?.partitions.length)
          await endOffsets(cluster, topic.name, signal);
      }
    }
  }

  async #run(): Promise<unknown> {
    const { cluster, topic } = this.#settings;
    const watch = cluster.watchMetadata({ topics: [topic.name] }, (metadata) => this.#onMetadata(metadata));
    try {
      this.#consumer.subscribe([topic.name]);
      void this.#maintain();
      await this.#follow();
    } catch (error) {
      this.stop(error);
    }
    watch.close();
    await this.#consumer[Symbol.asyncDispose]().catch(ignore);
    return this.#stopped.signal.reason;
  }

  async #follow(): Promise<void> {
    const { cluster } = this.#settings;
    const { signal } = this.#stopped;
    const backoff = new Backoff(() => cluster.random());
    for (;;) {
      try {
        for (const record of await this.#consumer.poll({ maxRecords: 1_000, signal })) {
          signal.throwIfAborted();
          const pending = this.#applier.apply(record);
          if (pending) await pending;
        }
        backoff.reset();
      } catch (error) {
        if (!isRetriable(error) || isOutdated(error)) throw error;
        await sleep(cluster.clock, backoff.next(), signal);
      }
    }
  }

  async #maintain(): Promise<void> {
    const { cluster, topic } = this.#settings;
    const { signal } = this.#stopped;
    while (!signal.aborted) {
      try {
        await sleep(cluster.clock, REFRESH_MS, signal);
        await cluster.refreshMetadata({ topics: [topic.name] }, { signal });
        if (!this.rows.hasTombstones) continue;
        const forget = this.rows.markTombstones();
        await this.#reach((await endOffsets(cluster, topic.name, signal)).readable, signal);
        forget();
      } catch {
        // The consumer meets any fault that lasts, and the next round tries again.
      }
    }
  }

  /** The consumer learns of a new topic from the same metadata, so none of that topic's records get into these rows. */
  #onMetadata({ topics }: ClusterMetadata): void {
    const { name } = this.#settings.topic;
    const found = topics.get(name);
    if (!found?.partitions.length) return;
    this.#applier.isAlone = found.partitions.length === 1;
    this.#topicId ??= found.id;
    if (found.id === null || found.id === this.#topicId) return;
    this.stop(
      new KafkaError('UNKNOWN_TOPIC_ID', `Topic "${name}" was deleted and made again.`, { topic: name }),
    );
  }
}
