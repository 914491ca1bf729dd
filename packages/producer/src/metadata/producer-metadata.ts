import { setMaxListeners } from 'node:events';
import {
  type ClusterMetadata,
  KafkaError,
  type MetadataWatch,
  type PartitionMetadata,
  type TopicMetadata,
} from '@x/protocol';
import { brokerError, ErrorCode, isRetriableCode, isTopicName } from '@x/protocol/messages';
import { restate, retry } from '@x/shared';
import { asKafkaError, unsent } from '../errors.ts';
import type { Settings } from '../options.ts';
import { Topic } from './topic.ts';

/** Like Java's `metadata.max.idle.ms`: a topic that is not written to for this long is no longer refreshed. */
const IDLE_MS = 300_000;

export interface MetadataListener {
  /** Whether any record has yet to enter a batch. */
  hasWaitingRecords(): boolean;
  /** Leaders may have changed, or a Metadata request has ended. */
  refreshed(): void;
  /** The topic was created again with fewer partitions. */
  shrunk(topic: Topic): void;
  /** The topic's partitions from `count` up cannot be written. */
  unavailable(topic: Topic, count: number, error: KafkaError): void;
}

/** The topics that the producer writes to. It keeps their metadata fresh, and decides when one is missing. */
export class ProducerMetadata {
  readonly #settings: Settings;
  readonly #listener: MetadataListener;
  readonly #topics = new Map<string, Topic>();
  /** The metadata that each topic was last updated from. */
  readonly #applied = new WeakMap<Topic, TopicMetadata>();
  readonly #missingSince = new WeakMap<Topic, number>();
  /** The topics for the next Metadata request, each with the highest partition that is needed. */
  #wanted = new Map<Topic, number>();
  #refreshing = false;
  #watch: MetadataWatch | undefined;
  /** The topics that the transport keeps refreshing. One that is missing or idle is taken out. */
  readonly #watched = new Set<string>();
  #watchIsStale = false;
  readonly #closed = new AbortController();

  constructor(settings: Settings, listener: MetadataListener) {
    this.#settings = settings;
    this.#listener = listener;
    setMaxListeners(0, this.#closed.signal);
  }

  get(name: string): Topic {
    return this.#topics.get(name) ?? this.#add(name);
  }

  /** Has the next `refresh` ask about a partition that is unknown, leaderless or not where it was thought to be. */
  requestUpdate(topic: Topic, partition: number): void {
    this.#setWatched(topic, true);
    this.#wanted.set(topic, Math.max(partition, this.#wanted.get(topic) ?? 0));
  }

  /** Sends one Metadata request for all the updates requested so far. The transport spaces such requests out. */
  refresh(): void {
    const { transport } = this.#settings;
    if (this.#watchIsStale) {
      this.#watchIsStale = false;
      const interest = { topics: [...this.#watched] };
      if (this.#watch) this.#watch.update(interest);
      else this.#watch = transport.watchMetadata(interest, (metadata) => this.#apply(metadata));
    }
    if (this.#refreshing || this.#wanted.size === 0) return;
    const wanted = this.#wanted;
    this.#wanted = new Map();
    this.#refreshing = true;
    void this.#ask(wanted);
  }

  /** Answers from memory when it can. Otherwise it waits for the topic as a record would. */
  async partitionsOf(name: string): Promise<readonly PartitionMetadata[]> {
    const { transport, deliveryTimeoutMs: timeoutMs } = this.#settings;
    const { signal } = this.#closed;
    const topic = this.get(name);
    const giveUpAt = transport.clock.now() + this.#settings.missingTopicWaitMs;
    if (topic.partitions.length > 0) return topic.partitions;
    this.#setWatched(topic, true);
    this.#listener.refreshed();
    return retry(transport, { timeoutMs, signal, what: `Looking up topic "${name}"` }, async () => {
      const metadata = await transport.refreshMetadata({ topics: [name], create: true }, { signal });
      const known = metadata.topics.get(name);
      const error = known && problemWith(known, 0);
      if (!error) return known?.partitions ?? [];
      const missing = error.code === 'UNKNOWN_TOPIC_OR_PARTITION' && transport.clock.now() >= giveUpAt;
      throw missing ? restate(error, { retriable: false }) : error;
    });
  }

  close(error: KafkaError): void {
    this.#closed.abort(error);
    this.#watch?.close();
  }

  #add(name: string): Topic {
    if (typeof name !== 'string' || !isTopicName(name)) {
      const shown =
        typeof name === 'string' ? JSON.stringify(name.slice(0, 300)) : `A value of type ${typeof name}`;
      const message = `${shown} is no topic name. Use up to 249 letters, digits, ".", "_" and "-".`;
      throw unsent('INVALID_TOPIC_EXCEPTION', message);
    }
    const { transport, batchBytes } = this.#settings;
    const topic = new Topic(name, batchBytes);
    this.#topics.set(name, topic);
    this.#setWatched(topic, true);
    this.#update(topic, transport.metadata());
    return topic;
  }

  async #ask(wanted: ReadonlyMap<Topic, number>): Promise<void> {
    const topics = [...wanted.keys()].map((topic) => topic.name);
    const { signal } = this.#closed;
    try {
      const metadata = await this.#settings.transport.refreshMetadata({ topics, create: true }, { signal });
      // Updates that were requested meanwhile are dropped. The next drain requests them again if it still needs them.
      for (const topic of wanted.keys()) this.#wanted.delete(topic);
      for (const [topic, partition] of wanted) this.#checkAnswer(topic, partition, metadata);
    } catch (thrown) {
      const error = asKafkaError(thrown);
      for (const topic of wanted.keys()) {
        topic.lastError = error;
        if (!error.retriable) this.#giveUp(topic, 0, error);
      }
    }
    this.#refreshing = false;
    this.#listener.refreshed();
  }

  #apply(metadata: ClusterMetadata): void {
    let changed = false;
    for (const topic of this.#topics.values()) {
      if (!this.#watched.has(topic.name)) continue;
      changed = this.#update(topic, metadata) || changed;
      if (this.#isUnused(topic)) this.#forget(topic);
    }
    if (changed || this.#watchIsStale) this.#listener.refreshed();
  }

  #isUnused(topic: Topic): boolean {
    if (this.#refreshing || this.#wanted.has(topic) || this.#listener.hasWaitingRecords()) return false;
    const missing = this.#applied.get(topic)?.partitions.length === 0;
    const idle = this.#settings.transport.clock.now() - topic.usedAt >= IDLE_MS;
    return (missing || idle) && topic.busyPartitions === 0;
  }

  /** Stops refreshing the topic. Its next record will wait for metadata, as its first did. */
  #forget(topic: Topic): void {
    this.#setWatched(topic, false);
    this.#applied.delete(topic);
    topic.partitions = [];
    // A topic that was ever written to is kept, for its sequence numbers.
    if (!topic.hasQueues) this.#topics.delete(topic.name);
  }

  #update(topic: Topic, metadata: ClusterMetadata): boolean {
    const known = metadata.topics.get(topic.name);
    const previous = this.#applied.get(topic);
    if (!known || known === previous) return false;
    this.#applied.set(topic, known);
    if (known.partitions.length > (previous?.partitions.length ?? 0)) this.#missingSince.delete(topic);
    const count = topic.partitions.length;
    topic.update(known);
    const { rack } = this.#settings;
    if (rack !== undefined) {
      const near = known.partitions.filter(({ leader }) => metadata.brokers.get(leader)?.rack === rack);
      topic.inOwnRack = near.map(({ partition }) => partition);
    }
    if (topic.partitions.length < count) this.#listener.shrunk(topic);
    return true;
  }

  /** Gives up on a partition after an error that is not retriable, or once it is missing for `missingTopicWaitMs`. */
  #checkAnswer(topic: Topic, partition: number, metadata: ClusterMetadata): void {
    const { transport, missingTopicWaitMs } = this.#settings;
    this.#update(topic, transport.metadata());
    const known = metadata.topics.get(topic.name);
    const error = known && problemWith(known, partition);
    topic.lastError = error;
    if (!known || !error) {
      this.#missingSince.delete(topic);
    } else if (error.code === 'UNKNOWN_TOPIC_OR_PARTITION') {
      const now = transport.clock.now();
      const since = this.#missingSince.get(topic) ?? now;
      this.#missingSince.set(topic, since);
      if (now - since >= missingTopicWaitMs) this.#giveUp(topic, known.partitions.length, error);
    } else if (!isRetriableCode(known.errorCode)) {
      this.#giveUp(topic, 0, error);
    }
  }

  #giveUp(topic: Topic, count: number, error: KafkaError): void {
    this.#missingSince.delete(topic);
    this.#wanted.delete(topic);
    this.#listener.unavailable(topic, count, error);
    // Records that wait for memory have been given partitions, so the topic must keep them.
    const needed = topic.partitions.length > 0 && this.#listener.hasWaitingRecords();
    if (count === 0 && !needed) this.#forget(topic);
  }

  #setWatched(topic: Topic, watched: boolean): void {
    const { name } = topic;
    if (this.#watched.has(name) === watched) return;
    topic.usedAt = this.#settings.transport.clock.now();
    if (watched) this.#watched.add(name);
    else this.#watched.delete(name);
    this.#watchIsStale = true;
  }
}

/** Why `partition` of the topic cannot be written, if so. */
function problemWith(topic: TopicMetadata, partition: number): KafkaError | undefined {
  const { name, errorCode, partitions } = topic;
  if (partition < partitions.length) return undefined;
  if (partitions.length === 0) {
    const code = errorCode || ErrorCode.UNKNOWN_TOPIC_OR_PARTITION;
    return brokerError(code, { what: `Looking up topic "${name}"`, topic: name });
  }
  const message = `Topic "${name}" has no partition ${partition}: its partitions are 0 to ${partitions.length - 1}.`;
  return new KafkaError('UNKNOWN_TOPIC_OR_PARTITION', message, { topic: name, retriable: true });
}
