import type { Topic } from '../metadata/topic.ts';
import type { FullBrokers } from './full-brokers.ts';
import { PartitionQueue } from './partition-queue.ts';
import type { ProducerBatch } from './producer-batch.ts';

/** How many partitions are compared when records without a key move to another. */
const STICKY_CANDIDATES = 8;

/** The partition queues of one topic, and the sticky partition that its records without a key go to (KIP-794). */
export class TopicQueues {
  readonly topic: Topic;
  /** Indexed by partition. Each is made on first use and kept for good, since it holds the sequence numbers. */
  readonly all: (PartitionQueue | undefined)[] = [];
  /**
   * Indexed by partition: the open batch, once it has memory to append to. This spares each record a visit to its
   * queue, which among thousands of partitions would miss the processor's cache.
   */
  readonly appendable: (ProducerBatch | undefined)[] = [];
  /** The batch that records without a key are filling. */
  stickyBatch: ProducerBatch | undefined;
  #stickyPartition: number;
  /** How far it has gone round the topic's `inOwnRack`. */
  #placeInRack: number;

  /** `random` keeps producers that start together from all choosing the same partition. */
  constructor(topic: Topic, random: number) {
    this.topic = topic;
    this.#stickyPartition = Math.floor(random * 2 ** 30);
    this.#placeInRack = Math.floor(random * 2 ** 20);
  }

  get(partition: number): PartitionQueue {
    return this.all[partition] ?? this.#add(partition);
  }

  /** The partition for a record without a key: the same until its batch is full or sent. Undefined if none has room. */
  sticky(fullBrokers: FullBrokers): number | undefined {
    const batch = this.stickyBatch;
    const queue = batch && this.all[batch.partition];
    if (queue && queue.open === batch && queue.leader >= 0 && !fullBrokers.blocks(queue))
      return queue.partition;
    return (this.#nextInOwnRack(fullBrokers) ?? this.#nextSticky(fullBrokers))?.partition;
  }

  /** As `#nextSticky`, among the partitions that are led from the producer's rack and are not in trouble (KIP-1123). */
  #nextInOwnRack(fullBrokers: FullBrokers): PartitionQueue | undefined {
    const { inOwnRack } = this.topic;
    let best: PartitionQueue | undefined;
    let bestStep = 0;
    for (let step = 1; step <= inOwnRack.length; step++) {
      if (best && (load(best) === 0 || step > STICKY_CANDIDATES)) break;
      const queue = this.get(inOwnRack[(this.#placeInRack + step) % inOwnRack.length] ?? 0);
      const isFailing = queue.leader < 0 || (queue.lastError !== undefined && queue.batches.length > 0);
      if (isFailing || fullBrokers.blocks(queue) || (best && load(best) <= load(queue))) continue;
      best = queue;
      bestStep = step;
    }
    this.#placeInRack += bestStep;
    return best;
  }

  /** Goes round the partitions, but prefers those with few batches, so that a slow broker gets fewer records. */
  #nextSticky(fullBrokers: FullBrokers): PartitionQueue | undefined {
    const count = this.topic.partitions.length;
    let best: PartitionQueue | undefined;
    let someLeaderIsFull = false;
    for (let step = 1; step <= count; step++) {
      if (best && (load(best) === 0 || (step > STICKY_CANDIDATES && best.leader >= 0))) break;
      const queue = this.get((this.#stickyPartition + step) % count);
      if (fullBrokers.blocks(queue)) someLeaderIsFull ||= queue.leader >= 0;
      else if (!best || load(queue) < load(best)) best = queue;
    }
    if (!best || (best.leader < 0 && someLeaderIsFull)) return undefined;
    this.#stickyPartition = best.partition;
    return best;
  }

  #add(partition: number): PartitionQueue {
    // The arrays are filled in order, because V8 reads one with holes slowly.
    while (this.all.length <= partition) {
      this.all.push(undefined);
      this.appendable.push(undefined);
    }
    const queue = new PartitionQueue(this.topic, partition, this.appendable);
    this.all[partition] = queue;
    this.topic.hasQueues = true;
    return queue;
  }
}

function load(queue: PartitionQueue): number {
  return queue.leader < 0 ? Number.POSITIVE_INFINITY : queue.batches.length;
}
