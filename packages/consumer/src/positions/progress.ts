import type { ConsumerRecord, PartitionOffset, TopicPartition } from '@x/protocol';
import type { Position } from '../options.ts';
import { Deliveries, NONE } from './deliveries.ts';

/**
 * How far the application has got in one partition: what is delivered, what is done and what is committed. Each is the
 * next offset to read. It knows nothing of fetching, so seeks and rewinds go through `PartitionState`.
 */
export class Progress {
  readonly deliveries = new Deliveries();
  delivered = NONE;
  deliveredEpoch = NONE;
  /** Counts seeks and rewinds, so that work which began before one can be recognised and ignored. */
  version = 0;
  /** What the store is known to hold. */
  committed = NONE;
  /** Where an aborted transaction returns to, if records have been delivered since the last commit. */
  rewindTo: PartitionOffset | undefined;

  readonly #name: TopicPartition;
  /** After a rewind, how far delivery had got. Below that, only the returned records are delivered. */
  #rewoundFrom: { readonly offset: number; readonly leaderEpoch: number } | undefined;
  /** The offsets that a seek went back over before they were done. A later seek among them must not skip them. */
  #unfinished: { readonly start: number; readonly end: number } | undefined;
  /** The record at which reading last stopped with an error, or a loop was left. */
  #failedOffset = NONE;
  /** A handler is running. Its record need not be held, since another handler's seek or rewind may have returned it. */
  #hasHandlers = false;
  /** The topic has been created again, and the application is still at work on records of the deleted one. */
  #holdsDeletedRecords = false;
  /** What `done` was at the last commit that has not failed. */
  #doneAtCommit = NONE;

  constructor(name: TopicPartition) {
    this.#name = name;
  }

  get done(): number {
    const { firstOffset } = this.deliveries;
    return firstOffset === NONE ? this.deliveredEnd : firstOffset;
  }

  /** The first offset that has never been delivered. A rewind does not lower it. */
  get deliveredEnd(): number {
    return this.#rewoundFrom?.offset ?? this.delivered;
  }

  /** Whether delivery is going over records again, of which only the returned ones are delivered. */
  get isRewound(): boolean {
    return this.#rewoundFrom !== undefined;
  }

  get hasMovedSinceCommit(): boolean {
    return this.done !== this.#doneAtCommit;
  }

  /** `done` with its leader epoch, ready to commit. */
  doneOffset(): PartitionOffset {
    const { deliveries } = this;
    if (deliveries.size > 0) return this.#at(deliveries.firstOffset, deliveries.firstEpoch);
    return this.#at(this.deliveredEnd, this.#rewoundFrom?.leaderEpoch ?? this.deliveredEpoch);
  }

  /** Notes that the application gets `record`. */
  deliver(record: ConsumerRecord, leaderEpoch: number): void {
    const { offset } = record;
    if (this.#rewoundFrom !== undefined && offset < this.#rewoundFrom.offset)
      this.deliveries.redeliver(offset, this.version);
    else this.deliveries.add(record, leaderEpoch, this.version);
    if (offset === this.#failedOffset) this.#failedOffset = NONE;
    this.consume(offset, leaderEpoch);
  }

  /** Notes that the application gets the records from index `start` on, which are of one batch in the log. */
  deliverMany(records: readonly ConsumerRecord[], start: number, leaderEpoch: number): void {
    if (this.isRewound) {
      for (const record of records.slice(start)) this.deliver(record, leaderEpoch);
      return;
    }
    const first = (records[start] as ConsumerRecord).offset;
    const last = (records.at(-1) as ConsumerRecord).offset;
    this.deliveries.addMany(records, start, leaderEpoch, this.version);
    if (first <= this.#failedOffset && this.#failedOffset <= last) this.#failedOffset = NONE;
    this.consume(first, leaderEpoch);
    this.pass(last, leaderEpoch);
  }

  /** Passes a record that the application has had, itself or through `onError`. */
  consume(offset: number, leaderEpoch: number): void {
    if (!this.rewindTo || offset < this.rewindTo.offset) this.rewindTo = this.#at(offset, leaderEpoch);
    this.pass(offset, leaderEpoch);
  }

  /** Moves `delivered` past `offset`. */
  pass(offset: number, leaderEpoch: number): void {
    if (this.#rewoundFrom !== undefined) {
      // A returned record that is passed over has left the log, or has been taken by `onError`.
      this.deliveries.finishReturned(this.delivered, offset + 1);
      if (offset + 1 >= this.#rewoundFrom.offset) this.#rewoundFrom = undefined;
    }
    this.delivered = offset + 1;
    this.deliveredEpoch = leaderEpoch;
  }

  /** After a rewind, passes the record at `offset` if it is done or still held. Returns whether it did. */
  passIfDelivered(offset: number, leaderEpoch: number): boolean {
    const rewoundFrom = this.#rewoundFrom;
    if (rewoundFrom === undefined || offset >= rewoundFrom.offset) return false;
    if (leaderEpoch > rewoundFrom.leaderEpoch) {
      // A later leader wrote this record, so the log has been truncated and these offsets hold other records.
      this.deliveries.truncate(this.delivered);
      this.#rewoundFrom = undefined;
      return false;
    }
    if (this.deliveries.isReturned(offset)) return false;
    this.pass(offset, leaderEpoch);
    return true;
  }

  /** Reading has stopped at this record. A seek to the offset after it is then the application's choice to skip it. */
  stoppedAt(offset: number): void {
    this.#failedOffset = offset;
  }

  handlersStarted(): void {
    this.#hasHandlers = true;
  }

  handlersEnded(): void {
    this.#hasHandlers = this.#holdsDeletedRecords = false;
  }

  /** A loop or a poll is no longer at work on any record of the partition. */
  workEnded(): void {
    this.#holdsDeletedRecords &&= this.#hasHandlers;
  }

  /** The store holds `offset`, as was found when the partition's position was loaded. */
  noteStored(offset: number): void {
    this.committed = this.#doneAtCommit = offset;
  }

  commitStarted(): void {
    this.#doneAtCommit = this.done;
  }

  /** Makes the next automatic commit include this partition, even if `done` has not moved. */
  commitAgain(): void {
    this.#doneAtCommit = NONE;
  }

  /** `version` is the one at which the commit started. */
  commitSucceeded(stored: PartitionOffset, version: number): void {
    this.committed = stored.offset;
    if (version !== this.version || !this.rewindTo) return;
    this.rewindTo = stored.offset >= this.delivered ? undefined : stored;
  }

  transactionCommitted(): void {
    this.rewindTo = this.deliveries.held > 0 ? this.doneOffset() : undefined;
  }

  topicRecreated(): void {
    this.noteStored(NONE);
    this.#holdsDeletedRecords ||= this.#hasHandlers || this.deliveries.held > 0;
  }

  /** Makes all work that is under way stale. */
  invalidate(): void {
    this.version++;
  }

  jump(to: Position, leaderEpoch: number): void {
    this.deliveries.clear();
    this.#unfinished = undefined;
    this.#failedOffset = NONE;
    this.#moveTo(to, leaderEpoch);
  }

  /**
   * The application's seek. Only one past what was delivered skips: otherwise the earlier records that are not done
   * stay held or come again. `runsAhead` says that the application cannot know which record was delivered last.
   * Returns false if the seek is ignored.
   */
  seek(to: Position, leaderEpoch: number, runsAhead: boolean): boolean {
    const end = Math.max(this.deliveredEnd, this.#unfinished?.end ?? NONE);
    if (typeof to !== 'number') {
      const unfinished = to === 'latest' ? undefined : this.#unfinishedFrom(0, end);
      this.jump(to, NONE);
      this.#unfinished = unfinished;
      return true;
    }
    // The application took this offset from a record of the deleted topic, so it means nothing in the new one.
    if (this.#holdsDeletedRecords && to > Math.max(0, end)) return false;
    const skipsFailed = to > 0 && to - 1 === this.#failedOffset;
    if (skipsFailed) this.deliveries.finish(to - 1);
    if (to > end || (to === end && !skipsFailed && !runsAhead)) this.jump(to, leaderEpoch);
    else {
      const target = Math.min(to, this.#firstSoughtOver);
      this.#unfinished = this.#unfinishedFrom(target, end);
      this.deliveries.truncate(target);
      this.#moveTo(target, target === to ? leaderEpoch : NONE);
      this.#goBackToReturned();
    }
    return true;
  }

  /** Completes a jump or seek to a time or to an end, with the offset that ListOffsets found. */
  arriveAt(offset: number): void {
    const end = this.#unfinished?.end ?? NONE;
    this.#moveTo(offset < end ? Math.min(offset, this.#firstSoughtOver) : offset, NONE);
  }

  /** Moves `delivered` back to the first held record. */
  rewind(): void {
    this.invalidate();
    this.deliveries.returnHeld();
    this.#goBackToReturned();
  }

  /** The first of `#unfinished` that has yet to be delivered again, or `Infinity`. */
  get #firstSoughtOver(): number {
    const first = Math.max(this.#unfinished?.start ?? 0, this.deliveredEnd);
    return first < (this.#unfinished?.end ?? NONE) ? first : Number.POSITIVE_INFINITY;
  }

  #unfinishedFrom(offset: number, end: number) {
    const start = Math.min(this.deliveries.firstUnfinishedFrom(offset), this.#firstSoughtOver);
    return start < end ? { start, end } : undefined;
  }

  #moveTo(to: Position, leaderEpoch: number): void {
    this.invalidate();
    this.#rewoundFrom = undefined;
    // After a move forward `rewindTo` stays, since the records before the new position are still uncommitted.
    const isBack = typeof to === 'number' ? to <= (this.rewindTo?.offset ?? NONE) : to === 'earliest';
    if (isBack) this.rewindTo = undefined;
    this.delivered = typeof to === 'number' ? to : NONE;
    this.deliveredEpoch = typeof to === 'number' ? leaderEpoch : NONE;
  }

  #goBackToReturned(): void {
    const first = this.deliveries.firstReturned();
    if (!first) return;
    const leaderEpoch = Math.max(this.deliveredEpoch, this.deliveries.lastEpoch);
    this.#rewoundFrom ??= { offset: this.delivered, leaderEpoch };
    this.delivered = first.offset;
    this.deliveredEpoch = first.leaderEpoch;
  }

  #at(offset: number, leaderEpoch: number): PartitionOffset {
    const { topic, partition } = this.#name;
    return leaderEpoch === NONE ? { topic, partition, offset } : { topic, partition, offset, leaderEpoch };
  }
}

/** What other files see of it: no field can be written, and the position cannot be moved. */
export type ProgressView = Readonly<Omit<Progress, 'jump' | 'seek' | 'arriveAt' | 'rewind' | 'pass'>>;
