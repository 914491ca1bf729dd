import type { ConsumerRecord, TopicPartition } from '@x/protocol';
import { partitionName } from '@x/shared';
import { nameOnly, type PartitionState } from '../positions/partition-state.ts';
import type { Task } from './task.ts';

type Place = TopicPartition & { readonly offset: number };

/** The records of one task, which are all of one original partition. */
interface Retried {
  readonly origin: string;
  /** The offset in the retry topic, by the original offset. */
  readonly offsets: ReadonlyMap<number, number>;
}

/**
 * Handlers get the records of a retry topic under their original topic, partition and offset, and pass those to `done`,
 * `seek`, `commit` and `rewind`. This finds the places in the retry topics that such calls are about.
 */
export class RunningRetries {
  readonly #byTask = new Map<Task, Retried>();

  add(task: Task, raws: readonly ConsumerRecord[], originals: readonly ConsumerRecord[]): void {
    const offsets = new Map(
      originals.map(({ offset }, index) => [offset, (raws[index] as ConsumerRecord).offset]),
    );
    this.#byTask.set(task, { origin: partitionName(originals[0] as ConsumerRecord), offsets });
  }

  delete(task: Task): void {
    if (this.#byTask.size > 0) this.#byTask.delete(task);
  }

  /** Where the record is in its retry topic, if a handler has it from there. With `after`, `place` is the one after it. */
  find(place: Place, { after = false } = {}): Place | undefined {
    for (const [{ window }, { origin, offsets }] of this.#byTask) {
      const offset = origin === partitionName(place) ? offsets.get(place.offset - Number(after)) : undefined;
      if (offset !== undefined) return { ...nameOnly(window.partition), offset: offset + Number(after) };
    }
    return undefined;
  }

  /** The partitions of retry topics from which handlers have records of `origin`. */
  partitionsOf(origin: TopicPartition): PartitionState[] {
    const tasks = [...this.#byTask].filter(([, retried]) => retried.origin === partitionName(origin));
    return tasks.map(([{ window }]) => window.partition);
  }
}
