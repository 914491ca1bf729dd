import type { TopicPartition } from '@x/protocol';
import { nextTurn, partitionName } from '@x/shared';
import {
  type AnyRecord,
  type Closer,
  checkSoleReader,
  forAll,
  type Holder,
  misuse,
  StreamHolder,
  waitForHolder,
} from '@x/shared/consuming';
import type { ConsumerContext } from '../context.ts';
import type { DeliveredRecord, SeekTarget } from '../options.ts';
import { nameOnly, type PartitionState } from '../positions/partition-state.ts';

/** How many records a stream may read past the first that is not done. Each takes 32 bytes until then. */
const MOST_UNFINISHED = 1_000_000;

/**
 * The records that the application holds from `poll`, a loop or a stream. This class decides which of them are done and
 * which come again, when the application asks for more, commits, or changes to another way of reading.
 */
export class HeldRecords {
  holder: Holder<AnyRecord> | undefined;
  /** The holder fills a buffer, so asking for more does not mean that it has finished a record. */
  isBuffered = false;
  closer: Closer | undefined;
  readonly #context: ConsumerContext;
  /** The partitions that may have held records. */
  readonly #partitions = new Set<PartitionState>();
  /** The partition of the last record, which is the only record that a `for await` loop holds. */
  #last: PartitionState | undefined;
  /** The offsets of records that were held until a seek. They will not be committed, but may still be worked on. */
  readonly #seekedAway = new Map<PartitionState, Set<number>>();
  /** The holder's `steps` at the last `commit()`. */
  #stepsAtCommit: number | undefined;
  /** A partition that was removed while it had records which a `commit()` would have covered. */
  #lost: TopicPartition | undefined;

  constructor(context: ConsumerContext) {
    this.#context = context;
  }

  get hasRecords(): boolean {
    return [...this.#partitions].some((partition) => this.#isAtWorkOn(partition));
  }

  /** Whether a close is waiting for a poll loop, which should therefore poll once more. */
  get isAwaited(): boolean {
    return this.closer !== undefined && this.holder?.via === 'poll' && this.#waitsOnClose && this.hasRecords;
  }

  add(partition: PartitionState): void {
    this.#stepsAtCommit = undefined;
    if (partition === this.#last) return;
    this.#last = partition;
    this.#partitions.add(partition);
  }

  /** Finishes or rewinds the held records, because `holder` asks for more. With no holder, `run` is starting. */
  takeOver(holder: Holder<AnyRecord> | undefined, hasReadBefore = false): void {
    const previous = this.holder;
    if (previous !== holder) {
      if (hasReadBefore) checkSoleReader(previous);
      if (previous?.via === 'poll') this.#finishReached();
      this.rewind();
      this.holder = holder;
    } else if (holder?.via === 'iterator') {
      this.#last?.progress.deliveries.finishHeld();
      this.#last?.progress.workEnded();
      if (this.#seekedAway.size > 0) this.#seekedAway.clear();
    } else return;
    this.#stepsAtCommit = this.#lost = undefined;
    this.#context.conditions.check();
  }

  /** The held records come again: those of some partitions, or all. */
  rewind(only?: readonly PartitionState[]): void {
    const { subscriptions, store, conditions } = this.#context;
    if (this.isBuffered && this.holder?.via === 'iterator' && store())
      for (const partition of only ?? subscriptions.all()) partition.rewindToUncommitted();
    for (const partition of only ?? this.#partitions) {
      partition.progress.workEnded();
      partition.rewind();
      this.#partitions.delete(partition);
      this.#seekedAway.delete(partition);
      if (partition === this.#last) this.#last = undefined;
    }
    conditions.check();
  }

  /** Seeks, and remembers the records that the seek takes away, so that a revocation or close still waits for them. */
  seek(
    partition: PartitionState,
    { offset, leaderEpoch, skipUnfinished }: SeekTarget,
    runsAhead: boolean,
  ): void {
    const { deliveries } = partition.progress;
    const before = this.#partitions.has(partition) ? deliveries.heldOffsets() : [];
    if (skipUnfinished) partition.jump(offset, leaderEpoch);
    else partition.seek(offset, leaderEpoch, runsAhead);
    const taken = this.#seekedAway.get(partition) ?? new Set();
    for (const each of before) if (!deliveries.isHeld(each)) taken.add(each);
    if (taken.size > 0) this.#seekedAway.set(partition, taken);
  }

  /** For `commit()`: the records that the application has reached are done. */
  markDone(): void {
    this.#finishReached();
    this.noteCommit();
  }

  noteCommit(): void {
    this.#stepsAtCommit = this.holder?.steps;
    this.#context.conditions.check();
  }

  /** For `commit(offsets)`: the held records before `end` are done. */
  finishBefore(partition: PartitionState, end: number): void {
    partition.progress.deliveries.finishHeld(end);
    this.#forgetSeekedAway(partition, (offset) => offset < end);
  }

  /** For `done(record)`. */
  finish(partition: PartitionState | undefined, { offset, timestamp }: DeliveredRecord): void {
    if (this.holder instanceof StreamHolder) this.holder.steps++;
    if (!partition) return;
    const { deliveries } = partition.progress;
    // A record that has come again since a seek is being worked on twice, so it takes a second call to let go of it.
    if (!deliveries.isHeld(offset)) this.#seekedAway.get(partition)?.delete(offset);
    deliveries.finish(offset, timestamp);
  }

  /** A partition whose records `commit()` cannot cover, because it has been revoked or lost. */
  takeLost(): TopicPartition | undefined {
    const lost = this.#lost;
    // A poll or a loop clears this when it asks for more. A stream asks all the time, so it is cleared here.
    if (this.holder?.via === 'stream') this.#lost = undefined;
    return lost;
  }

  partitionsLeft(partitions: readonly PartitionState[], change: 'revoked' | 'lost'): void {
    const awaitsCommit = change === 'lost' && !this.#context.settings.autoCommit;
    const lost = partitions.find(
      ({ progress }) => progress.deliveries.held > 0 || (awaitsCommit && progress.rewindTo),
    );
    if (lost && this.holder) this.#lost ??= nameOnly(lost);
    for (const partition of partitions) {
      this.#partitions.delete(partition);
      this.#seekedAway.delete(partition);
    }
  }

  /** Throws when a stream is too far ahead, since one record that is never done would hold up commits in silence. */
  checkUnfinished(): void {
    const sizeOf = ({ progress }: PartitionState) => progress.deliveries.size;
    const partitions = [...this.#partitions];
    if (partitions.reduce((sum, each) => sum + sizeOf(each), 0) < MOST_UNFINISHED) return;
    const worst = partitions.reduce((a, b) => (sizeOf(b) > sizeOf(a) ? b : a));
    throw misuse(
      `The stream is ${MOST_UNFINISHED} records ahead of those that are done: offset ${worst.progress.done} of ` +
        `${partitionName(worst)} is not. Call consumer.done(record) for each record, or commit() now and then.`,
    );
  }

  /** Resolves when the application has let go of these partitions, or cannot be waited for any longer. */
  async drain(partitions: readonly PartitionState[]): Promise<void> {
    const { conditions, settings, committer } = this.#context;
    const isFree = forAll(partitions, (each) => !this.#isAtWorkOn(each) || each.isRemoved);
    const { holder } = this;
    if (!holder) return;
    const wait = (isOver: () => boolean, mayBeAwaited: boolean) =>
      waitForHolder(holder, settings.cluster.clock, conditions, { isOver, mayBeAwaited });
    const isFreeOrClosing = () => isFree() || this.closer !== undefined;
    // A poll or a loop always comes back. A stream's sink may keep records until it gets more, so that wait is bounded.
    if (holder.via === 'stream') await wait(isFreeOrClosing, false);
    else await conditions.until(() => isFreeOrClosing() || holder.hasLeft);
    if (isFree() || !this.closer) return;

    const isOutside = this.closer === 'process listener';
    const hasJustCommitted = () => holder.via !== 'iterator' && this.#stepsAtCommit === holder.steps;
    const goesOn =
      holder instanceof StreamHolder ? isOutside || holder.isWriting : isOutside && holder.isBusy;
    if (hasJustCommitted() && !goesOn) {
      // The close may come from the loop itself, just after its commit. A loop that is still running takes another
      // record as soon as the commit ends, so wait that long to tell the two apart.
      await committer.idle();
      await nextTurn();
      if (hasJustCommitted()) return;
    }
    await wait(() => isFree() || !this.#waitsOnClose, !isOutside);
  }

  /** Waiting keeps the next owner from reading the same records, and lets the last commit cover them. */
  get #waitsOnClose(): boolean {
    const { group, offsets, autoCommit } = this.#context.settings;
    return this.closer !== 'end of block' && (group !== undefined || (offsets !== undefined && autoCommit));
  }

  #finishReached(): void {
    const unreached = this.holder?.unreached() ?? [];
    if (unreached === 'all') return;
    const offsets = this.#offsetsOf(unreached);
    for (const partition of this.#partitions) {
      const except = offsets?.get(partition);
      partition.progress.deliveries.finishHeld(Number.POSITIVE_INFINITY, except);
      this.#forgetSeekedAway(partition, (offset) => !except?.has(offset));
    }
  }

  #forgetSeekedAway(partition: PartitionState, isFinished: (offset: number) => boolean): void {
    const offsets = this.#seekedAway.get(partition);
    for (const offset of offsets ?? []) if (isFinished(offset)) offsets?.delete(offset);
  }

  #isAtWorkOn(partition: PartitionState): boolean {
    return partition.progress.deliveries.held > 0 || (this.#seekedAway.get(partition)?.size ?? 0) > 0;
  }

  #offsetsOf(records: readonly AnyRecord[]): Map<PartitionState, Set<number>> | undefined {
    if (records.length === 0) return undefined;
    const offsets = new Map<PartitionState, Set<number>>();
    const partitions = [...this.#partitions];
    for (const record of records) {
      const named = this.#context.subscriptions.get(record);
      // A program that forwards records may have written another topic into them.
      const owners = named ? [named] : partitions.filter((each) => each.partition === record.partition);
      for (const owner of owners) offsets.set(owner, (offsets.get(owner) ?? new Set()).add(record.offset));
    }
    return offsets;
  }
}
