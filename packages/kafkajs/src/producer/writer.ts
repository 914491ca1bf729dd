import type { Cluster } from '@x/net';
import { Producer, type ProducerOptions, type ProducerRecord, type SendManyResult } from '@x/producer';
import { type Compression, KafkaError, type PartitionMetadata as NativePartition } from '@x/protocol';
import { deferred, ignore, toPartitionMetadata } from '../client/helpers.ts';
import { notRetried, toKafkaJS } from '../client/translate.ts';
import type { PartitionMetadata } from '../types/common.ts';
import type { RecordMetadata, TopicMessages } from '../types/producer.ts';
import { addRecords, type Partitioner, toRecordMetadata } from './records.ts';

/** A producer, or its open transaction. */
export interface Outlet {
  sendMany(records: ProducerRecord[]): Promise<SendManyResult>;
}

/** One of xkafka's producers, taking KafkaJS's calls in the order in which they were made. */
export class Writer {
  readonly native: Producer;
  readonly #cluster: Cluster;
  readonly #partitioner: Partitioner;
  /** What the latest call for each topic asked for. */
  readonly #compressions = new Map<string, Compression>();
  /** By topic: resolves when the latest call has handed over all of its records. */
  readonly #lastCalls = new Map<string, Promise<void>>();
  readonly #lookUps = new Map<string, Promise<readonly NativePartition[]>>();
  readonly #views = new WeakMap<readonly NativePartition[], PartitionMetadata[]>();
  readonly #calls = new Set<Promise<unknown>>();

  constructor(options: ProducerOptions & { cluster: Cluster }, partitioner: Partitioner) {
    this.native = new Producer({
      ...options,
      compression: (topic) => this.#compressions.get(topic) ?? 'none',
    });
    this.#cluster = options.cluster;
    this.#partitioner = partitioner;
  }

  write(
    batch: TopicMessages[],
    compression: Compression,
    outlet: Outlet = this.native,
  ): Promise<RecordMetadata[]> {
    const call = this.#write(batch, compression, outlet);
    const forget = () => this.#calls.delete(call);
    this.#calls.add(call);
    call.then(forget, forget);
    return call;
  }

  async close(): Promise<void> {
    await Promise.allSettled(this.#calls);
    await this.native.close();
  }

  /** It waits for nothing while the topics are known and there is room, so the records are taken before it returns. */
  async #write(given: TopicMessages[], compression: Compression, outlet: Outlet): Promise<RecordMetadata[]> {
    let batch = given;
    const topics = batch.map(({ topic }) => topic);
    const earlier = topics.flatMap((topic) => this.#lastCalls.get(topic) ?? []);
    const unlock = this.#lockTopics(topics);
    try {
      let partitions = topics.map((topic) => this.#known(topic));
      if (earlier.length > 0 || partitions.some(({ length }) => length === 0)) {
        // A program that does not await the call may empty or refill its arrays meanwhile.
        batch = given.map(({ topic, messages }) => ({ topic, messages: [...messages] }));
        const lookUps = Promise.all(topics.map((topic) => this.#lookUp(topic)));
        await Promise.all([...earlier, lookUps.catch(ignore)]);
        partitions = [...(await lookUps.catch(asRefusal))];
      }
      const records: ProducerRecord[] = [];
      for (const [index, each] of batch.entries()) {
        addRecords(records, each, this.#view(partitions[index] ?? []), this.#partitioner);
        this.#compressions.set(each.topic, compression);
      }
      const written = outlet.sendMany(records);
      unlock();
      return toRecordMetadata(await written, topics);
    } finally {
      unlock();
    }
  }

  #lockTopics(topics: readonly string[]): () => void {
    const { promise, resolve } = deferred();
    for (const topic of topics) this.#lastCalls.set(topic, promise);
    return () => {
      for (const topic of topics) if (this.#lastCalls.get(topic) === promise) this.#lastCalls.delete(topic);
      resolve();
    };
  }

  #known(topic: string): readonly NativePartition[] {
    return this.#cluster.metadata().topics.get(topic)?.partitions ?? [];
  }

  /** The calls that come while a topic is unknown share one look-up. */
  #lookUp(topic: string): Promise<readonly NativePartition[]> {
    const lookUp =
      this.#lookUps.get(topic) ?? this.native.partitionsFor(topic).finally(() => this.#lookUps.delete(topic));
    this.#lookUps.set(topic, lookUp);
    return lookUp;
  }

  #view(partitions: readonly NativePartition[]): PartitionMetadata[] {
    const view = this.#views.get(partitions) ?? toPartitionMetadata(partitions);
    this.#views.set(partitions, view);
    return view;
  }
}

/** KafkaJS wraps the error of a topic that the look-up refuses, unlike one from the write itself. */
function asRefusal(error: unknown): never {
  const isRefusal =
    error instanceof KafkaError &&
    ['INVALID_TOPIC_EXCEPTION', 'TOPIC_AUTHORIZATION_FAILED'].includes(error.code);
  throw isRefusal ? Object.assign(notRetried(toKafkaJS(error)), { outcome: 'not-written' }) : error;
}
