import { nextTurn } from '@x/shared';
import {
  type Closer,
  type Conditions,
  checkSoleReader,
  forAll,
  type Holder,
  StreamHolder,
  waitForHolder,
} from '@x/shared/consuming';
import type { AcknowledgeType, AcquiredRecord, AnyShareRecord } from '../fetching/acquired-record.ts';
import type { ShareFetcher } from '../fetching/share-fetcher.ts';
import type { GroupConfig } from '../group-config.ts';
import type { Settings } from '../options.ts';

export interface HeldRecordsHost {
  readonly settings: Settings;
  readonly fetcher: ShareFetcher;
  readonly groupConfig: GroupConfig;
  readonly conditions: Conditions;
  findAcquired(record: AnyShareRecord): AcquiredRecord | undefined;
  confirmation(records: readonly AcquiredRecord[]): Promise<Error | undefined>;
}

/**
 * The records that the application holds from `poll`, a loop or a stream. This class decides which of them are accepted
 * and which come again, when the application asks for more, commits, or changes to another way of reading.
 */
export class HeldRecords {
  holder: Holder<AnyShareRecord> | undefined;
  closer: Closer | undefined;
  readonly #host: HeldRecordsHost;
  /** In the order of delivery. Except under a stream, acknowledged ones stay until `commit()` has confirmed them. */
  readonly #records = new Set<AcquiredRecord>();
  /** The first held record whose lock was lost, which fails the next `commit()`. */
  #lost: AcquiredRecord | undefined;
  /** The holder's `steps` at the last `commit()`, unless a record has been delivered since. */
  #stepsAtCommit: number | undefined;

  constructor(host: HeldRecordsHost) {
    this.#host = host;
  }

  get hasRecords(): boolean {
    for (const acquired of this.#records) if (acquired.isPending) return true;
    return false;
  }

  /** Whether a close is waiting for a poll loop, which should therefore poll once more. */
  get isAwaited(): boolean {
    return this.#waitsOnClose && this.holder?.via === 'poll' && this.hasRecords;
  }

  add(acquired: AcquiredRecord): void {
    this.#records.add(acquired);
    this.#stepsAtCommit = undefined;
  }

  /** Accepts or requeues the held records, because `holder` asks for more. With no holder, `run` is starting. */
  takeOver(holder: Holder<AnyShareRecord> | undefined, hasReadBefore = false): void {
    const previous = this.holder;
    const isSame = previous === holder;
    if (isSame && holder?.via === 'stream') return;
    if (!isSame && hasReadBefore) checkSoleReader(previous);
    if (isSame || previous?.via === 'poll') this.#acceptReached();
    this.#host.fetcher.requeue(this.#takePending());
    this.holder = holder;
    this.#stepsAtCommit = this.#lost = undefined;
  }

  /** Releases the records that the application has reached, so that they back off. The rest are requeued. */
  rewind(): void {
    const { fetcher, groupConfig } = this.#host;
    // Under a stream, `unreached` says what has been written, not what has been seen.
    const unreached = this.holder?.via === 'poll' ? this.#acquiredOf(this.holder.unreached()) : undefined;
    const pending = this.#takePending();
    for (const acquired of pending) {
      const wouldBeDropped = groupConfig.deliveryLimit.isLast(acquired.deliveryCount);
      if (!wouldBeDropped && !unreached?.has(acquired)) fetcher.acknowledge(acquired, 'release');
    }
    fetcher.requeue(pending);
    this.#lost = undefined;
  }

  /** For `commit()`: accepts the records that the application has reached. Returns those that it must confirm. */
  markDone(): AcquiredRecord[] {
    this.#acceptReached();
    const covered = [...this.#records].filter((acquired) => !acquired.isPending);
    for (const acquired of covered) this.#records.delete(acquired);
    if (this.#lost) covered.push(this.#lost);
    this.#lost = undefined;
    this.#stepsAtCommit = this.holder?.steps;
    return covered;
  }

  noteAcknowledged(acquired: AcquiredRecord, ackType: AcknowledgeType): void {
    if (!(this.holder instanceof StreamHolder)) return;
    // A sink that only releases or rejects some records still leaves the others to `commit()`.
    if (ackType === 'accept') this.holder.steps++;
    this.#records.delete(acquired);
  }

  noteLoss(acquired: AcquiredRecord): void {
    if (this.#records.delete(acquired)) this.#lost ??= acquired;
  }

  /** For a close: resolves when the application has let go of its records, or cannot be waited for any longer. */
  async drain(cutShort: AbortSignal): Promise<void> {
    const { fetcher, conditions, settings } = this.#host;
    const { holder } = this;
    const isFree = forAll([...this.#records], (acquired) => !acquired.isPending);
    const isOver = () => isFree() || !this.#waitsOnClose || cutShort.aborted;
    if (!holder || isOver()) return;

    const isOutside = this.closer === 'process listener';
    const hasJustCommitted = () => this.#stepsAtCommit === holder.steps;
    if (hasJustCommitted() && !(isOutside && holder.isBusy)) {
      // The close may come from the loop itself, just after its commit. A loop that is still running takes another
      // record as soon as the commit ends, so wait that long to tell the two apart.
      await this.#host.confirmation(fetcher.records());
      await nextTurn();
      if (hasJustCommitted()) return;
    }
    await waitForHolder(holder, settings.cluster.clock, conditions, { isOver, mayBeAwaited: !isOutside });
    // A `commit()` may follow the end of the loop or pipeline.
    await nextTurn();
  }

  get #waitsOnClose(): boolean {
    return this.closer !== undefined && this.closer !== 'end of block';
  }

  #acceptReached(): void {
    const given = this.holder?.unreached() ?? 'all';
    if (given === 'all') return;
    const unreached = this.#acquiredOf(given);
    for (const acquired of this.#records)
      if (!unreached.has(acquired)) this.#host.fetcher.acknowledge(acquired, 'accept');
  }

  #acquiredOf(given: readonly AnyShareRecord[] | 'all'): ReadonlySet<AcquiredRecord | undefined> {
    return given === 'all' ? this.#records : new Set(given.map((record) => this.#host.findAcquired(record)));
  }

  /** Forgets all held records, and returns those that were not acknowledged. */
  #takePending(): AcquiredRecord[] {
    const pending = [...this.#records].filter((acquired) => acquired.isPending);
    this.#records.clear();
    return pending;
  }
}
