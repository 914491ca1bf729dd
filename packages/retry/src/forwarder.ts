import {
  type Abortable,
  type ConsumerRecord,
  type Header,
  KafkaError,
  messageOf,
  type RecordFailure,
  type Recoverer,
  type RecoveryContext,
  type RestoredRecord,
} from '@x/protocol';
import { invalidOption } from '@x/shared';
import { askWhen } from '@x/shared/consuming';
import { createMissing, type Destination, listTopics } from './create-topics.ts';
import { type AnyProducer, forward, placeIn } from './forward.ts';
import { headersOf, readDeadLetter, readRound } from './headers.ts';
import { type Namers, TopicNames } from './topic-names.ts';

/** How far the clock of whoever wrote a retry may be ahead of ours, before its due time is not believed. */
const MOST_SKEW_MS = 60_000;

export interface ForwarderOptions extends Namers {
  /** Names the class that the application made, for errors. */
  readonly owner: string;
  readonly producer: AnyProducer;
  /** None, if failed records go straight to the dead letters. */
  readonly delaysMs: readonly number[];
  readonly when?: ((error: unknown) => boolean | PromiseLike<boolean>) | undefined;
}

/** Takes one consumer's failed records through its retry topics, and at last to its dead letters. */
export class Forwarder implements Recoverer {
  readonly #options: ForwarderOptions;
  readonly #context: RecoveryContext;
  readonly #names: TopicNames;
  #longestDelayMs: number;
  /** By topic, the delays that its existing retry topics stand for. Those of an earlier release may still hold records. */
  readonly #foundDelays = new Map<string, readonly number[]>();
  /** By topic. */
  readonly #prepared = new Map<string, Promise<void>>();
  /** By retry topic, a topic whose records it takes. */
  readonly #sources = new Map<string, string>();

  constructor(options: ForwarderOptions, context: RecoveryContext) {
    this.#options = options;
    this.#context = context;
    this.#names = new TopicNames(options.owner, context.groupId, options);
    this.#longestDelayMs = Math.max(0, ...options.delaysMs);
  }

  copiesAmong(topics: readonly string[], patterns: readonly RegExp[]): ReadonlySet<string> {
    return this.#names.copiesAmong(topics, patterns, this.#options.delaysMs);
  }

  retryTopicsOf(topic: string): readonly string[] {
    const delaysMs = [...this.#options.delaysMs, ...(this.#foundDelays.get(topic) ?? [])];
    return [...new Set(delaysMs.map((delayMs) => this.#names.retryTopic(topic, delayMs)))];
  }

  prepare(topics: readonly string[], { signal }: Abortable): Promise<void> {
    const prepared = this.#prepare(topics, signal).catch((error: unknown) => {
      for (const topic of topics) this.#prepared.delete(topic);
      throw error;
    });
    for (const topic of topics) this.#prepared.set(topic, prepared);
    return prepared;
  }

  restore(retry: ConsumerRecord): RestoredRecord {
    const letter = readDeadLetter(retry);
    const { rounds, dueAt = 0 } = readRound(retry);
    const latest = this.#context.transport.clock.wallTime() + this.#longestDelayMs + MOST_SKEW_MS;
    // Somebody else has written this record. It has no place in its topic, and must not pass for one that has.
    const stray = {
      ...retry,
      topic: this.#sources.get(retry.topic) ?? retry.topic,
      partition: -1,
      offset: -1,
    };
    return {
      record: letter?.record ?? stray,
      attempts: Math.max(0, letter?.attempts ?? 0),
      rounds,
      dueAt: dueAt > latest ? 0 : dueAt,
    };
  }

  async recover(failure: RecordFailure): Promise<{ topic: string; isDeadLetter: boolean }> {
    const { delaysMs, when } = this.#options;
    const { record, rounds, phase, error } = failure;
    // A topic that appears while the consumer runs may be read before it has been prepared.
    await (this.#prepared.get(record.topic) ?? this.prepare([record.topic], {}));
    const mayRetry =
      phase === 'handle' && rounds < delaysMs.length && (!when || (await askWhen(when, error)));
    const delayMs = mayRetry ? delaysMs[rounds] : undefined;
    const topic =
      delayMs === undefined
        ? this.#names.deadLetterTopic(record.topic)
        : this.#names.retryTopic(record.topic, delayMs);
    const dueAt = delayMs === undefined ? undefined : this.#context.transport.clock.wallTime() + delayMs;
    const round = delaysMs.length > 0 ? { rounds: rounds + 1, dueAt } : undefined;
    const headers = headersOf(failure, this.#context.groupId, round);
    try {
      await this.#write(topic, record, headers).catch(async (error: unknown) => {
        if (!hasCode(error, 'UNKNOWN_TOPIC_OR_PARTITION')) throw error;
        // The topic has been deleted since the start.
        await this.prepare([record.topic], {});
        return this.#write(topic, record, headers);
      });
    } catch (cause) {
      const reason = hasCode(cause, 'CLOSED')
        ? 'the producer is closed. Close it after the consumer.'
        : messageOf(cause);
      throw new KafkaError('RECOVERY_FAILED', `Writing to topic "${topic}" failed: ${reason}`, {
        topic,
        cause,
      });
    }
    return { topic, isDeadLetter: delayMs === undefined };
  }

  async #write(topic: string, { partition, key, value }: ConsumerRecord, headers: Header[]): Promise<void> {
    const { producer } = this.#options;
    await forward(producer, [
      { topic, toPartition: await placeIn(producer, topic, partition), key, value, headers },
    ]);
  }

  async #prepare(topics: readonly string[], signal: AbortSignal | undefined): Promise<void> {
    const { owner, producer, delaysMs } = this.#options;
    const clusters = { from: this.#context.transport, to: producer.cluster };
    const deadLetters = topics.map(
      (source): Destination => ({ source, name: this.#names.deadLetterTopic(source) }),
    );
    const retries = topics.flatMap((source) =>
      // Where delays share a topic, the longest comes last and decides its retention.
      delaysMs
        .toSorted((a, b) => a - b)
        .map((delayMs) => ({ source, delayMs, name: this.#names.retryTopic(source, delayMs) })),
    );
    const taken = new Set([...topics, ...deadLetters.map(({ name }) => name)]);
    const clash = retries.find(({ name }) => taken.has(name));
    if (clash)
      throw invalidOption(
        owner,
        `retry topic "${clash.name}" is also a dead-letter topic, or is subscribed to by name.`,
      );
    if (retries.length > 0) {
      const ids = [clusters.from, clusters.to].map(
        async (each) => (await each.refreshMetadata({ topics }, { signal })).clusterId,
      );
      if (new Set(await Promise.all(ids)).size > 1)
        throw invalidOption(
          owner,
          "the producer writes to another cluster than the consumer's, so no retry would come back.",
        );
    }
    await createMissing(clusters, [...deadLetters, ...retries], signal);
    await this.#findRetryTopics(topics, signal);
    for (const source of topics)
      for (const name of this.retryTopicsOf(source)) this.#sources.set(name, source);
  }

  /** A change of `delaysMs` changes the topics' names, and must not strand the records that wait under the old ones. */
  async #findRetryTopics(topics: readonly string[], signal: AbortSignal | undefined): Promise<void> {
    const { transport, groupId, readsRetryTopics, autoCommit } = this.#context;
    if (groupId === undefined || !readsRetryTopics || !autoCommit) return;
    const existing = await listTopics(transport, signal);
    for (const topic of topics) {
      const delaysMs = this.#names.delaysAmong(existing, topic);
      this.#foundDelays.set(topic, delaysMs);
      this.#longestDelayMs = Math.max(this.#longestDelayMs, ...delaysMs);
    }
  }
}

function hasCode(error: unknown, code: KafkaError['code']): boolean {
  return error instanceof KafkaError && error.code === code;
}
