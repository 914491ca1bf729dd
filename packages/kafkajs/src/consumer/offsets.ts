import type { Consumer } from '@x/consumer';
import type { GroupIdentity, PartitionOffset, Timer } from '@x/protocol';
import { systemClock } from '@x/shared';
import { checkList, checkName, invalid, toInteger } from '../client/checks.ts';
import type { Emitter } from '../client/events.ts';
import { ignore, keyOf, nest } from '../client/helpers.ts';
import type { Offsets, TopicOffsets, TopicPartitionOffsetAndMetadata } from '../types/common.ts';
import type { ConsumerRunConfig } from '../types/consumer.ts';
import { type Lane, NONE } from './lane.ts';

export function toNativeOffset({
  topic,
  partition,
  offset,
  metadata,
}: TopicPartitionOffsetAndMetadata): PartitionOffset {
  checkName('topic', topic);
  if (typeof (metadata ?? '') !== 'string') throw invalid('offset metadata', metadata, 'a string or null');
  const place = { topic, partition: toInteger('partition', partition), offset: toInteger('offset', offset) };
  return metadata ? { ...place, metadata } : place;
}

export function flattenOffsets(topics: TopicOffsets[]): PartitionOffset[] {
  checkList('topics', topics);
  return topics.flatMap(({ topic, partitions }) =>
    partitions.map((each) => toNativeOffset({ ...each, topic })),
  );
}

function nestOffsets(offsets: readonly PartitionOffset[]): TopicOffsets[] {
  return nest(offsets, ({ partition, offset, metadata }) => ({
    partition,
    offset: String(offset),
    ...(metadata && { metadata }),
  }));
}

/** Quick handlers get through a backlog in batches this large faster than a commit returns, so those share one. */
const LARGE_BATCH = 250;
const SHARED_COMMIT_MS = 100;

export interface CommitHost {
  readonly native: Consumer;
  readonly lanes: ReadonlyMap<string, Lane>;
  readonly emitter: Emitter;
  identity(): GroupIdentity;
}

/** Commits what handlers have resolved, when KafkaJS would. */
export class Commits {
  readonly isAutomatic: boolean;
  readonly #host: CommitHost;
  readonly #intervalMs: number | null;
  readonly #threshold: number | null;
  #lastAt = systemClock.now();
  /** The offsets that were resolved since the last commit. */
  #count = 0;
  #delayed: Timer | undefined;

  constructor(host: CommitHost, config: ConsumerRunConfig) {
    this.#host = host;
    this.isAutomatic = config.autoCommit ?? true;
    this.#intervalMs = config.autoCommitInterval ?? null;
    this.#threshold = config.autoCommitThreshold ?? null;
  }

  /** Whether `autoCommitThreshold` or `autoCommitInterval` has been reached. */
  get isDue(): boolean {
    if (this.#threshold !== null && this.#count >= this.#threshold) return true;
    return this.#intervalMs !== null && systemClock.now() >= this.#lastAt + this.#intervalMs;
  }

  resolve(lane: Lane, next: number): void {
    this.#count += next - (lane.resolved === NONE ? lane.start : lane.resolved);
    lane.resolved = next;
    lane.pulse++;
  }

  uncommitted(): Offsets {
    return { topics: nestOffsets(resolvedOf(this.#host.lanes.values())) };
  }

  /** The automatic commit that follows a batch of so many records. */
  async afterBatch(size: number): Promise<void> {
    if (!this.isAutomatic) return;
    if (size < LARGE_BATCH || systemClock.now() >= this.#lastAt + 2 * SHARED_COMMIT_MS)
      return this.commitResolved();
    // xkafka logs a failure, and the offsets go with the next commit.
    this.#delayed ??= systemClock.setTimer(SHARED_COMMIT_MS, () => this.commitResolved().catch(ignore), {
      background: true,
    });
  }

  /** Of all lanes, unless some are given. */
  commitResolved(lanes?: readonly Lane[]): Promise<void> {
    if (!lanes) {
      this.#delayed?.cancel();
      this.#delayed = undefined;
      this.#count = 0;
    }
    return this.commit(resolvedOf(lanes ?? this.#host.lanes.values()));
  }

  async commit(offsets: readonly PartitionOffset[]): Promise<void> {
    const { native, emitter } = this.#host;
    if (offsets.length > 0) {
      await native.commit(offsets);
      this.noteCommitted(offsets);
      const { groupId, memberId, generation: groupGenerationId } = this.#host.identity();
      emitter.emit('COMMIT_OFFSETS', { groupId, memberId, groupGenerationId, topics: nestOffsets(offsets) });
    }
    this.#lastAt = systemClock.now();
  }

  noteCommitted(offsets: readonly PartitionOffset[]): void {
    for (const each of offsets) {
      const lane = this.#host.lanes.get(keyOf(each));
      if (lane) lane.committed = each.offset;
    }
  }
}

function resolvedOf(lanes: Iterable<Lane>): PartitionOffset[] {
  const offsets: PartitionOffset[] = [];
  for (const lane of lanes) {
    const { topic, partition, resolved: offset } = lane;
    if (lane.isUncommitted && lane.phase !== 'gone') offsets.push({ topic, partition, offset });
  }
  return offsets;
}
