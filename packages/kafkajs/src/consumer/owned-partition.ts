import type { Consumer, Position } from '@x/consumer';
import type { TopicPartition } from '@x/protocol';

/** Stands for an offset that is not known. */
export const NONE = -1;

/** What the adapter knows of an assigned partition, beyond what xkafka's consumer does. */
export class OwnedPartition implements TopicPartition {
  readonly topic: string;
  readonly partition: number;
  /** A copy of the consumer's flag, which `eachMessage` needs for every message. */
  paused = false;
  /** Known from the first batch on. It aborts when the consumer stops, or gives the partition up. */
  stopping: AbortSignal | undefined;
  isHandling = false;
  /** How often in a row the handler has failed without getting any further. */
  failures = 0;
  /** Counts the seeks, so that a batch can tell that one has overtaken it. */
  seeks = 0;
  /** KafkaJS commits nothing for a partition until an offset has been resolved in it, or a seek has moved it. */
  hasMoved = false;
  /** The first offset that the handler of the latest batch has not resolved. */
  resolved = NONE;
  /** What `offset` was at the last commit that has not failed. The application may have committed another. */
  offsetAtCommit = NONE;
  readonly #native: Consumer;
  #batchStart = NONE;
  /** The offset up to which batch events have told of the partition. */
  #reported = NONE;
  #committed: number | undefined;

  constructor(native: Consumer, { topic, partition }: TopicPartition) {
    this.#native = native;
    this.topic = topic;
    this.partition = partition;
  }

  /** The next offset to handle. xkafka's consumer stands at the start of a batch until its handler has returned. */
  get offset(): number {
    const done = this.#native.position(this)?.done ?? NONE;
    return done === this.#batchStart ? this.resolved : done;
  }

  get committed(): number {
    return this.#committed ?? this.#native.position(this)?.committed ?? NONE;
  }

  set committed(offset: number) {
    this.#committed = offset;
  }

  beginBatch(firstOffset: number, end: number, stopping: AbortSignal): void {
    this.#reported = end;
    this.#batchStart = this.resolved = firstOffset;
    this.stopping = stopping;
    this.isHandling = true;
  }

  /** The offsets that have been passed with no batch since the last call. The first call only notes the start. */
  takePassed(): { first: number; last: number } | undefined {
    const { offset } = this;
    const first = this.#reported;
    if (this.isHandling || offset <= first) return undefined;
    this.#reported = offset;
    return first === NONE ? undefined : { first, last: offset - 1 };
  }

  seek(offset: Position): void {
    this.#native.seek({ topic: this.topic, partition: this.partition, offset, skipUnfinished: true });
    this.#batchStart = this.resolved = NONE;
    this.#reported = typeof offset === 'number' ? offset : NONE;
    this.seeks++;
    this.failures = 0;
    this.hasMoved = true;
  }
}
