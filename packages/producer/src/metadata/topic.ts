import type { KafkaError, PartitionMetadata, TopicMetadata } from '@x/protocol';

/** Stands for the partition of a record without a key, which goes wherever such records are being collected. */
export const ANY_PARTITION = -1;

/** What the producer knows about one topic. */
export class Topic {
  readonly name: string;
  id: string | null = null;
  /** Rises whenever the id changes, which happens when the topic is deleted and created again. */
  incarnation = 0;
  /** The producer's `batchBytes`, or less once a broker has refused a batch as too large. */
  batchBytes: number;
  /** Why the last request for its metadata failed, if it did. */
  lastError: KafkaError | undefined;
  /** When its latest batch began, by the clock's `now()`. */
  usedAt = 0;
  /** Whether any of its partitions has a queue. Queues hold sequence numbers, so such a topic is never dropped. */
  hasQueues = false;
  /** How many of its partitions hold a batch. */
  busyPartitions = 0;
  /** Whether the records in its batches came with `toPartition`. `markPlacement` marks the exceptions. */
  namesPartitions = false;
  /** Whether a broker has said that its message format has no sequence numbers, so that its batches go without. */
  hasOldFormat = false;
  /** The partitions whose leader was in the producer's `rack` at the last update. */
  inOwnRack: readonly number[] = [];
  #partitions: readonly PartitionMetadata[] = [];
  /** The leaders side by side, so that reading thousands of them stays in the processor's cache. */
  #leaders: readonly number[] = [];

  constructor(name: string, batchBytes: number) {
    this.name = name;
    this.batchBytes = batchBytes;
  }

  /** Empty until metadata has shown the topic, and again once the producer has stopped refreshing it. */
  get partitions(): readonly PartitionMetadata[] {
    return this.#partitions;
  }

  set partitions(partitions: readonly PartitionMetadata[]) {
    this.#partitions = partitions;
    this.#leaders = partitions.map(({ leader }) => leader);
  }

  /** A broker id, or -1 if the partition has no leader. */
  leaderOf(partition: number): number {
    return this.#leaders[partition] ?? -1;
  }

  update({ id, partitions }: TopicMetadata): void {
    if (partitions.length === 0) {
      // The topic may be missing only for a moment. So records are still given partitions, and wait for a leader.
      this.partitions = this.partitions.map((partition) => ({ ...partition, leader: -1 }));
      return;
    }
    this.partitions = partitions;
    if (id !== this.id) {
      this.incarnation++;
      this.hasOldFormat = false;
    }
    this.id = id;
  }

  /** Whether the metadata is enough to give a record its partition. */
  canPlace(toPartition: number | undefined): boolean {
    return (toPartition ?? 0) < this.partitions.length;
  }
}
