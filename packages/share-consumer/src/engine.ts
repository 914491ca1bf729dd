import { type ConsumerRecord, KafkaError, messageOf } from '@x/protocol';
import { abortError, groupBy, ignore, isPromiseLike, onAbort, partitionName } from '@x/shared';
import {
  alreadyReading,
  type Closer,
  Conditions,
  closedError,
  copyOf,
  forAll,
  misuse,
  type RateLimiter,
  UserCode,
} from '@x/shared/consuming';
import { Assignment } from './assignment.ts';
import { FailedRecords } from './delivery/failed-records.ts';
import { HeldRecords } from './delivery/held-records.ts';
import { WaitingRecords } from './delivery/waiting-records.ts';
import {
  type AcquiredRecord,
  type AnyShareRecord,
  recordKey,
  type ShareRecord,
  type TopicIdPartition,
} from './fetching/acquired-record.ts';
import type { Loss } from './fetching/acquisition-locks.ts';
import { ShareFetcher } from './fetching/share-fetcher.ts';
import type { AcquiredRange } from './fetching/wire.ts';
import { GroupConfig } from './group-config.ts';
import type { Settings } from './options.ts';
import { dropError, lossError } from './reports.ts';

/** Joins the parts of a share consumer, and owns its life: failing and closing. */
export class Engine {
  readonly settings: Settings;
  readonly groupConfig: GroupConfig;
  readonly fetcher: ShareFetcher;
  readonly assignment: Assignment;
  readonly waiting: WaitingRecords;
  readonly failed: FailedRecords;
  readonly held = new HeldRecords(this);
  readonly conditions = new Conditions();
  readonly userCode = new UserCode();
  /** The records whose handlers are running. */
  readonly running = new Set<AcquiredRecord>();
  /** The topics from which records have been acquired. */
  readonly topicsRead = new Set<string>();
  /** Set while a poll, loop or run is waiting for records. */
  reader: (() => void) | undefined;
  /** That of the run that is under way. */
  limiter: RateLimiter | undefined;
  /** What the last run ended with, until the application reads again. */
  runError: Error | undefined;
  failure: Error | undefined;
  /** From the moment that closing or failing begins. */
  isEnding = false;
  /** Settles when that is over. */
  ending: Promise<void> | undefined;

  readonly #byRecord = new WeakMap<object, AcquiredRecord>();
  readonly #cutShort = new AbortController();
  #dropHooks = 0;
  #isClosed = false;

  constructor(settings: Settings) {
    this.settings = settings;
    this.groupConfig = new GroupConfig(settings);
    this.fetcher = new ShareFetcher(this);
    this.waiting = new WaitingRecords(settings.cluster.clock, this.fetcher);
    this.failed = new FailedRecords(this);
    this.assignment = new Assignment(this);
  }

  changed(): void {
    this.reader?.();
    this.conditions.check();
  }

  setReading(isReading: boolean): void {
    this.assignment.setReading(isReading);
  }

  /** Throws unless a poll, loop, stream or run may ask for records. */
  checkIdle(): void {
    if (!this.assignment.isSubscribed)
      throw misuse('The consumer has nothing to read. Call subscribe first.');
    if (this.reader) throw alreadyReading();
    this.runError = undefined;
  }

  /** Also finds a record by a copy of it, but only while the record is still locked. */
  findAcquired(
    record: Omit<ConsumerRecord, 'key' | 'value' | 'headers' | 'leaderEpoch'>,
  ): AcquiredRecord | undefined {
    const own = this.#byRecord.get(record);
    if (own) return own;
    const { topic, partition, offset, timestamp } = record;
    const topicId = this.settings.cluster.metadata().topics.get(topic)?.id;
    const acquired = topicId ? this.fetcher.find(recordKey({ topicId, partition }, offset)) : undefined;
    return acquired?.seen && acquired.record.timestamp === timestamp ? acquired : undefined;
  }

  rewind(): void {
    this.held.rewind();
    for (const acquired of this.running) {
      if (this.groupConfig.deliveryLimit.isLast(acquired.deliveryCount)) acquired.isRewound = true;
      else this.fetcher.acknowledge(acquired, 'release');
    }
    if (!this.reader) this.fetcher.dismiss();
  }

  acquiredOf(record: AnyShareRecord): AcquiredRecord {
    const acquired = this.#byRecord.get(record);
    if (acquired) return acquired;
    throw misuse(
      'This consumer did not deliver that record. Pass the very object that it gave you, not a copy.',
    );
  }

  /** An undecoded copy for the application, so that what it changes reaches no retry or dead letter. */
  copyOf(acquired: AcquiredRecord): ShareRecord {
    const record = copyOf(acquired.record);
    this.#byRecord.set(record, acquired);
    return record;
  }

  /** The record for the application, or undefined when a serde threw and that has been dealt with. */
  async decode(acquired: AcquiredRecord): Promise<AnyShareRecord | undefined> {
    const raw = this.copyOf(acquired);
    try {
      const decoded = this.settings.serdes.decode?.(raw) ?? raw;
      const fields = isPromiseLike(decoded) ? await decoded : decoded;
      const record = Object.assign(fields, { deliveryCount: acquired.deliveryCount });
      this.#byRecord.set(record, acquired);
      this.failed.serdeSucceeded(acquired);
      return record;
    } catch (error) {
      await this.failed.serdeFailed(acquired, error);
      return undefined;
    }
  }

  /** Waits for the answers to these records' acknowledgements, except delayed releases. Returns the first error. */
  async confirmation(records: readonly AcquiredRecord[]): Promise<Error | undefined> {
    const decided = records.filter((acquired) => !acquired.isPending && acquired.state !== 'delayed');
    // A lost record that the application has seen gets its error only when the loss is reported, so wait for that.
    const isAnswered = ({ state, seen, error }: AcquiredRecord) =>
      state === 'confirmed' || (state === 'lost' && (!seen || !!error));
    await this.conditions.until(forAll(decided, isAnswered));
    return decided.find((acquired) => acquired.error)?.error;
  }

  onAcquired(partitionId: TopicIdPartition, { firstOffset, lastOffset, deliveryCount }: AcquiredRange): void {
    this.topicsRead.add(partitionId.topic);
    if (deliveryCount === 1) return;
    const { cluster, group } = this.settings;
    const limit = this.groupConfig.deliveryLimit;
    this.groupConfig.refresh();
    if (!limit.isLast(deliveryCount)) return;
    // Warn before the record is handled, since it may be one that crashes the process.
    const offsets = firstOffset === lastOffset ? firstOffset : `${firstOffset} to ${lastOffset}`;
    cluster.logger.warn(
      `Share group "${group.id}" delivers ${partitionName(partitionId)} at ${offsets} for ` +
        `${limit.known === undefined ? 'what may be ' : ''}the last time (delivery ${deliveryCount}).`,
    );
  }

  lost({ cause, records: all }: Loss): void {
    const { cluster, group, onAcknowledgeError } = this.settings;
    const limit = this.groupConfig.deliveryLimit;
    for (const [isLast, records] of groupBy(all, ({ deliveryCount }) => limit.isLast(deliveryCount))) {
      const error = lossError(group.id, records, cause, isLast);
      for (const acquired of records) {
        acquired.error = error;
        this.held.noteLoss(acquired);
      }
      for (const acquired of records) acquired.controller?.abort(error);
      if (onAcknowledgeError) void this.#report('onAcknowledgeError', error, records);
      else cluster.logger.warn(error.message);
    }
  }

  dropped(records: readonly AcquiredRecord[]): void {
    const { cluster, group } = this.settings;
    const error = dropError(group.id, records, this.groupConfig.deliveryLimit);
    cluster.logger.warn(error.message);
    this.#dropHooks++;
    const recovered = this.failed.recoverDropped(records, error).catch((cause: Error) => this.fail(cause));
    void Promise.all([recovered, this.#report('onDrop', error, records)]).then(() => {
      this.#dropHooks--;
      this.conditions.check();
    });
  }

  /** Stops for good, in the same order as a close. */
  fail(error: Error): void {
    this.failure ??= error;
    void this.#end();
  }

  close(closer: Closer, signal?: AbortSignal): Promise<void> {
    // The end of an `await using` block must not throw the error that `close()` has already given.
    if (this.#isClosed && closer === 'end of block') return Promise.resolve();
    if (closer === 'end of block' || !this.held.closer) this.held.closer = closer;
    this.conditions.check();
    const isFromUserCode = this.userCode.caller !== undefined;
    const ending = this.#end();
    const cutShort = (aborted: AbortSignal) => {
      const error = abortError(aborted);
      this.failure ??= error;
      this.#cutShort.abort();
      this.fetcher.stop(error);
      this.changed();
    };
    const listener = signal && onAbort(signal, () => cutShort(signal));
    const closed = () => {
      this.#isClosed ||= !isFromUserCode;
      listener?.remove();
    };
    ending.then(closed, closed);
    // A close waits for running handlers and hooks, so one of them that awaited it would deadlock.
    return isFromUserCode ? Promise.resolve() : ending;
  }

  async #report(
    hook: 'onAcknowledgeError' | 'onDrop',
    error: KafkaError,
    records: readonly AcquiredRecord[],
  ): Promise<void> {
    const undecoded = records.map((acquired) => this.copyOf(acquired));
    try {
      await this.userCode.callHook(() => this.settings[hook]?.(error, undecoded));
    } catch (cause) {
      const message = `${hook} failed: ${messageOf(cause)}. The consumer has stopped.`;
      this.fail(new KafkaError('HOOK_FAILED', message, { cause }));
    }
  }

  #end(): Promise<void> {
    if (this.ending) return this.ending;
    this.isEnding = true;
    this.fetcher.stopAcquiring();
    // Start in a microtask, since `fail` may be called while the fetcher is in the middle of changing its state.
    this.ending = Promise.resolve().then(() => this.#shutDown());
    this.ending.catch(ignore);
    return this.ending;
  }

  async #shutDown(): Promise<void> {
    const { fetcher, conditions } = this;
    const { signal } = this.#cutShort;
    const left = this.assignment.close(signal);
    this.waiting.endAll();
    this.changed();
    // A handler whose record is lost has been told to abort, and what it does no longer counts.
    await conditions.until(() => signal.aborted || [...this.running].every(({ state }) => state === 'lost'));
    await this.held.drain(signal);
    const error = await this.confirmation(fetcher.records().filter(({ state }) => state !== 'lost'));
    for (const acquired of fetcher.records()) fetcher.releaseNow(acquired);
    await conditions.until(() => fetcher.isFinished);
    fetcher.stop(closedError());
    await left;
    await conditions.until(() => signal.aborted || this.#dropHooks === 0);
    this.userCode.release();
    if (error && !signal.aborted) throw error;
  }
}
