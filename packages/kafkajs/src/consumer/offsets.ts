import type { PartitionOffset, Timer } from '@x/protocol';
import { checkList, checkName, invalid, toInteger, toSetting } from '../client/checks.ts';
import { ignore, keyOf, nest } from '../client/helpers.ts';
import type { Offsets, TopicOffsets, TopicPartitionOffsetAndMetadata } from '../types/common.ts';
import type { Joins } from './joins.ts';
import { NONE, type OwnedPartition } from './owned-partition.ts';
import type { RunContext } from './run-context.ts';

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
/** How often to commit the partitions that have moved with no batch, such as past transaction markers, in ms. */
const CATCH_UP_MS = 1_000;
const NEVER = Number.POSITIVE_INFINITY;

/** Commits what handlers have resolved, when KafkaJS would. */
export class Commits {
  readonly isAutomatic: boolean;
  readonly #run: RunContext;
  readonly #joins: Joins;
  readonly #intervalMs: number;
  readonly #threshold: number;
  #lastAt: number;
  /** The offsets that were resolved since the last commit. */
  #count = 0;
  #latest: Promise<unknown> | undefined;
  #shared: Timer | undefined;
  #catchUp: Timer | undefined;

  constructor(run: RunContext, joins: Joins) {
    const { autoCommit, autoCommitInterval, autoCommitThreshold } = run.plan.config;
    this.#run = run;
    this.#joins = joins;
    this.isAutomatic = Boolean(autoCommit ?? true);
    this.#intervalMs = toSetting(autoCommitInterval, NEVER, 0);
    this.#threshold = toSetting(autoCommitThreshold, NEVER, 0);
    this.#lastAt = run.clock.now();
  }

  /** Whether `autoCommitThreshold` or `autoCommitInterval` has been reached. */
  get isDue(): boolean {
    if (this.#count >= this.#threshold) return true;
    return this.#intervalMs !== NEVER && this.#run.clock.now() >= this.#lastAt + this.#intervalMs;
  }

  resolve(owned: OwnedPartition, next: number): void {
    this.#count += next - owned.resolved;
    owned.resolved = next;
  }

  uncommitted(): Offsets {
    return { topics: nestOffsets(uncommittedOf(this.#run.owned.values())) };
  }

  /** The automatic commit that follows a batch of so many records. */
  async afterBatch(size: number): Promise<void> {
    const { clock } = this.#run;
    if (!this.isAutomatic) return;
    if (size < LARGE_BATCH || clock.now() >= this.#lastAt + 2 * SHARED_COMMIT_MS)
      return this.commitResolved();
    // xkafka logs a failure, and the offsets go with the next commit.
    this.#shared ??= clock.setTimer(SHARED_COMMIT_MS, () => this.commitResolved().catch(ignore));
  }

  commitResolved(): Promise<void> {
    this.#shared?.cancel();
    this.#shared = undefined;
    this.#count = 0;
    return this.commit(uncommittedOf(this.#run.owned.values()));
  }

  async commit(offsets: readonly PartitionOffset[]): Promise<void> {
    const { native, owned, connection, clock } = this.#run;
    if (offsets.length > 0) {
      const covered = offsets.flatMap((each) => owned.get(keyOf(each)) ?? []);
      for (const each of covered) each.offsetAtCommit = each.offset;
      const commit = native.commit(offsets);
      this.#latest = commit.catch(() => {
        for (const each of covered) each.offsetAtCommit = NONE;
      });
      await commit;
      this.noteCommitted(offsets);
      connection.emitter.emit('COMMIT_OFFSETS', { ...this.#joins.identity, topics: nestOffsets(offsets) });
    }
    this.#lastAt = clock.now();
  }

  noteCommitted(offsets: readonly PartitionOffset[]): void {
    for (const each of offsets) {
      const owned = this.#run.owned.get(keyOf(each));
      if (owned) owned.committed = each.offset;
    }
  }

  /** From now on commits what seeks and transaction markers move, which would otherwise show as lag for ever. */
  catchUpIn(delayMs = CATCH_UP_MS): void {
    const { clock, owned, isRunning } = this.#run;
    if (!this.isAutomatic || !isRunning) return;
    this.#catchUp?.cancel();
    this.#catchUp = clock.setTimer(delayMs, () => {
      this.catchUpIn();
      void this.#commitMoved([...owned.values()].filter(({ isHandling }) => !isHandling));
    });
  }

  /** The last commit of partitions that the consumer gives up. */
  async release(leaving: readonly OwnedPartition[]): Promise<void> {
    const { native, plan, isRunning: isRebalance } = this.#run;
    if (!this.isAutomatic) return;
    await this.#latest;
    for (const owned of leaving) {
      // With no committed offset the next owner might start at the end, and skip what this member had yet to handle.
      const hasUnhandled = owned.offset < (native.position(owned)?.highWatermark ?? NONE);
      if (!plan.topics.get(owned.topic) && (isRebalance || hasUnhandled)) owned.hasMoved = true;
    }
    await this.#commitMoved(leaving);
  }

  close(): void {
    this.#shared?.cancel();
    this.#catchUp?.cancel();
  }

  /** A commit of the application's own stands until its partition moves. xkafka logs a failure. */
  #commitMoved(partitions: readonly OwnedPartition[]): Promise<void> {
    const moved = partitions.filter(({ offset, offsetAtCommit }) => offset !== offsetAtCommit);
    // A partition that has an offset already follows its position, also when that was out of range.
    for (const owned of moved) owned.hasMoved ||= owned.committed !== NONE;
    const offsets = uncommittedOf(moved);
    return offsets.length > 0 ? this.commit(offsets).catch(ignore) : Promise.resolve();
  }
}

function uncommittedOf(partitions: Iterable<OwnedPartition>): PartitionOffset[] {
  const offsets: PartitionOffset[] = [];
  for (const owned of partitions) {
    const offset = owned.hasMoved ? owned.offset : NONE;
    if (offset !== NONE && offset !== owned.committed)
      offsets.push({ topic: owned.topic, partition: owned.partition, offset });
  }
  return offsets;
}
