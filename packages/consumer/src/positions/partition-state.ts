import { setMaxListeners } from 'node:events';
import type { HandlerSignal, TopicMetadata, TopicPartition } from '@x/protocol';
import { ErrorCode } from '@x/protocol/messages';
import type { BufferBudget } from '../fetching/buffer-budget.ts';
import { FetchBuffer } from '../fetching/fetch-buffer.ts';
import type { Lease } from '../fetching/memory-pool.ts';
import type { CompletedFetch } from '../fetching/read-batches.ts';
import type { Position } from '../options.ts';
import { NONE } from './deliveries.ts';
import { type FetchState, transition } from './fetch-state.ts';
import { Progress, type ProgressView } from './progress.ts';

export { NONE };

/** The stop offset of a consumer without `stopAt`. */
export const NEVER = Number.POSITIVE_INFINITY;

/** A position that ListOffsets has to find. */
interface Reset {
  readonly to: Exclude<Position, number>;
  /** Set when the log no longer has the former position, which must be reported. */
  readonly gap?: { readonly reason: 'out-of-range' | 'topic-recreated'; readonly from: number } | undefined;
}

/**
 * One partition, for as long as it is assigned: its fetch state, its leader, and what has been fetched. It keeps three
 * positions, each the next offset to read: `progress.done <= progress.delivered <= fetched`.
 */
class State implements TopicPartition {
  readonly topic: string;
  readonly partition: number;
  fetchState: FetchState = 'assigning';
  /** Whether `fetchState` is past `assigning` and before `revoking`. It is stored because every record needs it. */
  isReading = false;
  /** It is a partition of one of the recovery's retry topics. */
  readonly isRetryTopic: boolean;
  paused = false;
  /** Its next record is held back for a time. */
  isDelayed = false;
  /** `run` takes no more of its records for now. */
  blocked = false;
  isBackingOff = false;
  reset: Reset | undefined;
  /** Why the batch at `fetched` cannot be read. */
  error: Error | undefined;

  topicId: string | null = null;
  /** The metadata says that the topic does not exist. */
  deleted = false;
  /** The topic has been deleted and created again while the partition was assigned. */
  isRecreated = false;
  leader = NONE;
  leaderEpoch = NONE;
  /** The preferred read replica that the leader named (KIP-392), and until when it is used. */
  replica: { readonly broker: number; readonly until: number } | undefined;
  highWatermark = NONE;
  /** How far a fetch could read: the last stable offset under read-committed. */
  endOffset = NONE;
  /** Where `stopAt` finishes; `NONE` until the leader has been asked. */
  stopOffset: number;

  buffer: FetchBuffer;
  fetched = NONE;
  fetchedEpoch = NONE;
  /** The size of the batch at `fetched`, if the last fetch cut it short. */
  batchBytes = 0;

  readonly #progress: Progress = new Progress(this);
  readonly progress: ProgressView = this.#progress;
  readonly #budget: BufferBudget;
  readonly #onChange: (partition: State) => void;
  /** The leader epoch under which the position was last found to be in the log. */
  #validatedEpoch = NONE;
  #lost: { controller: AbortController; signal: HandlerSignal } | undefined;

  constructor(
    name: TopicPartition & { isRetryTopic: boolean },
    stopOffset: number,
    budget: BufferBudget,
    onChange: (of: State) => void,
  ) {
    this.topic = name.topic;
    this.partition = name.partition;
    this.isRetryTopic = name.isRetryTopic;
    this.stopOffset = stopOffset;
    this.buffer = new FetchBuffer(budget);
    this.#budget = budget;
    this.#onChange = onChange;
  }

  get isRemoved(): boolean {
    return this.fetchState === 'removed';
  }

  /** It is neither fetched nor delivered for now. */
  get isHeldBack(): boolean {
    return this.paused || this.isDelayed;
  }

  get hasPosition(): boolean {
    return this.#progress.delivered !== NONE;
  }

  /** It has a position, or knows which one to ask ListOffsets for. */
  get hasStart(): boolean {
    return this.hasPosition || this.reset !== undefined;
  }

  /** It has been delivered up to where `stopAt` finishes. */
  get isFinished(): boolean {
    if (!this.hasPosition || this.stopOffset === NONE) return false;
    return this.#progress.delivered >= this.stopOffset && !this.#mayBePastLog;
  }

  get isFetchable(): boolean {
    return this.takesRecords && !this.isHeldBack;
  }

  /** It can use what a Fetch brings. That holds during a pause too, for a Fetch that was already on its way. */
  get takesRecords(): boolean {
    return this.fetchState === 'fetching' && (this.fetched < this.stopOffset || this.#mayBePastLog);
  }

  /** It may have records to deliver, in the buffer or on the broker. */
  get hasBacklog(): boolean {
    if (!this.isReading || this.isHeldBack || this.isFinished) return false;
    return this.endOffset === NONE || this.#progress.delivered < this.endOffset;
  }

  /** It has a record or an error that could be delivered now, unless it is blocked. */
  get hasDelivery(): boolean {
    const { buffer } = this;
    if (this.isHeldBack || !this.isReading) return false;
    return buffer.busy > 0 ? buffer.hasRead : buffer.batch !== undefined || this.error !== undefined;
  }

  /** For its handlers. It aborts when the partition is lost. */
  get signal(): HandlerSignal {
    if (!this.#lost) {
      const controller = new AbortController();
      const { signal } = controller;
      // Every concurrent handler of the partition may listen.
      setMaxListeners(0, signal);
      this.#lost = { controller, signal: Object.assign(signal, { signal }) };
    }
    return this.#lost.signal;
  }

  abortHandlers(reason: Error): void {
    this.#lost?.controller.abort(reason);
  }

  /** Brings the fetch state up to date, and tells the observers. Delivering a record within a batch does not call it. */
  changed(): void {
    if (this.isReading) this.#transitionTo(this.#readingState());
    this.#onChange(this);
  }

  startReading(): void {
    this.#transitionTo('initializing');
    if (this.isReading) this.changed();
  }

  startRevoking(): void {
    this.#transitionTo('revoking');
    this.discardBuffer();
  }

  remove(): void {
    this.#transitionTo('removed');
    this.#progress.invalidate();
    this.discardBuffer();
  }

  setPaused(paused: boolean): void {
    this.paused = paused;
    this.changed();
  }

  setDelayed(isDelayed: boolean): void {
    this.isDelayed = isDelayed;
    this.changed();
  }

  /** `run` calls this for every record, so the observers are not told. */
  setBlocked(blocked: boolean): void {
    this.blocked = blocked;
  }

  backOff(): void {
    this.isBackingOff = true;
    this.replica = undefined;
    this.changed();
  }

  endBackoff(): void {
    this.isBackingOff = false;
    this.changed();
  }

  fail(error: Error): void {
    this.error = error;
    this.changed();
  }

  updateMetadata(topic: TopicMetadata | undefined): void {
    const { leader = NONE, leaderEpoch = NONE } = topic?.partitions[this.partition] ?? {};
    const topicId = topic?.id ?? this.topicId;
    this.deleted = topic?.errorCode === ErrorCode.UNKNOWN_TOPIC_OR_PARTITION;
    if (leader === this.leader && leaderEpoch === this.leaderEpoch && topicId === this.topicId) return;
    const isRecreated = this.topicId !== null && topicId !== this.topicId;
    this.topicId = topicId;
    this.leader = leader;
    this.leaderEpoch = leaderEpoch;
    this.replica = undefined;
    if (isRecreated) this.#startOnNewTopic();
    else this.endBackoff();
  }

  /** Takes these from a Fetch response. `receive` or `changed` must follow, as it must after `preferReplica`. */
  updateEndOffsets(from: { highWatermark: number; lastStableOffset: number }, readCommitted: boolean): void {
    if (from.highWatermark < 0) return;
    this.highWatermark = from.highWatermark;
    this.endOffset = readCommitted && from.lastStableOffset >= 0 ? from.lastStableOffset : from.highWatermark;
  }

  preferReplica(broker: number, until: number): void {
    this.replica = { broker, until };
  }

  expireReplica(now: number): void {
    if (this.replica && this.replica.until <= now) this.replica = undefined;
    this.changed();
  }

  setStopOffset(offset: number): void {
    this.stopOffset = offset;
    this.changed();
  }

  /** The fetched position is out of range. The buffer is kept, since its records can still be delivered. */
  requestReset(to: 'earliest' | 'latest'): void {
    this.reset = { to, gap: { reason: 'out-of-range', from: this.fetched } };
    this.changed();
  }

  completeReset(offset: number): void {
    this.reset = undefined;
    if (!this.hasPosition) {
      this.#progress.arriveAt(offset);
      this.#moved(offset);
    } else if (offset < this.fetched) this.jump(Math.min(offset, this.#progress.done));
    // What was fetched before the gap is still delivered, and what is not done stays so.
    else this.#fetchedTo(offset, NONE, this.buffer.batch === undefined);
  }

  completeValidation(): void {
    this.#validatedEpoch = this.leaderEpoch;
    this.changed();
  }

  /** Moves all three positions. Records that were delivered and are not done no longer hold back commits. */
  jump(to: Position, leaderEpoch = NONE): void {
    this.#progress.jump(to, leaderEpoch);
    this.#moved(to);
  }

  /** The application's seek, which keeps unfinished records as `Progress.seek` describes. */
  seek(to: Position, leaderEpoch: number | undefined, runsAhead: boolean): void {
    if (this.#progress.seek(to, leaderEpoch ?? NONE, runsAhead)) this.#moved(to);
  }

  /** The held records come again, from the retained batches if possible. Those that are done do not. */
  rewind(): void {
    const { buffer } = this;
    if (this.#progress.deliveries.held > 0) {
      this.#progress.rewind();
      this.isDelayed = false;
      const rewound = buffer.rewoundTo(this.#progress.delivered);
      if (rewound) {
        this.buffer = rewound;
        this.changed();
      } else this.discardBuffer();
    }
    buffer.releaseRetained();
  }

  /** All that has been delivered since the last commit comes again, done or not. */
  rewindToUncommitted(): void {
    const { rewindTo } = this.#progress;
    if (rewindTo) this.jump(rewindTo.offset, rewindTo.leaderEpoch);
  }

  /** The fetch's batches are views of `lease`. */
  receive(fetch: CompletedFetch, lease: Lease, error: Error | undefined): void {
    const wasEmpty = this.buffer.batch === undefined;
    this.error = error;
    this.batchBytes = fetch.cutBatchBytes;
    this.buffer.add(fetch.batches, lease);
    this.#fetchedTo(fetch.nextOffset, fetch.leaderEpoch, wasEmpty);
  }

  /** Goes on to the next batch if nothing is left of the open one. Returns whether it did. */
  finishBatch(): boolean {
    const { buffer } = this;
    if (buffer.cursor?.remaining !== 0 || buffer.busy > 0 || buffer.hasRead) return false;
    const freed = buffer.shiftBatch();
    this.#crossGap();
    if (freed) this.changed();
    return true;
  }

  /** Forgets what was fetched and not delivered, so that fetching starts again at the delivered position. */
  discardBuffer(): void {
    this.buffer.discard();
    this.buffer = new FetchBuffer(this.#budget);
    this.fetched = this.#progress.delivered;
    this.fetchedEpoch = this.#progress.deliveredEpoch;
    this.batchBytes = 0;
    this.#validatedEpoch = NONE;
    this.error = undefined;
    if (this.hasPosition) this.reset = undefined;
    this.changed();
  }

  /** A position beyond where `stopAt` finishes may be out of range, which only a Fetch can tell. */
  get #mayBePastLog(): boolean {
    return this.fetched > this.stopOffset && this.fetched > this.highWatermark;
  }

  #transitionTo(next: FetchState): void {
    const state = transition(this.fetchState, next);
    this.fetchState = state;
    this.isReading = state !== 'assigning' && state !== 'revoking' && state !== 'removed';
  }

  #readingState(): FetchState {
    const { fetchedEpoch, leaderEpoch } = this;
    if (this.error) return 'failed';
    if (this.isBackingOff) return 'backing-off';
    if (this.stopOffset === NONE) return 'await-stop-offset';
    if (this.reset) return 'await-reset';
    if (!this.hasPosition) return 'initializing';
    const hasNewLeader = fetchedEpoch !== NONE && leaderEpoch !== NONE && fetchedEpoch !== leaderEpoch;
    return hasNewLeader && this.#validatedEpoch !== leaderEpoch ? 'await-validation' : 'fetching';
  }

  #moved(to: Position, gap?: Reset['gap']): void {
    this.reset = typeof to === 'number' ? undefined : { to, gap };
    this.isBackingOff = this.isDelayed = false;
    this.discardBuffer();
  }

  /** Offsets and epochs of the deleted topic mean nothing in the new one, all of whose records are unread. */
  #startOnNewTopic(): void {
    const from = this.#progress.delivered;
    this.isRecreated = true;
    if (this.stopOffset !== NEVER) this.stopOffset = NONE;
    this.endOffset = this.highWatermark = NONE;
    this.#progress.topicRecreated();
    // Jump even with no position yet, since a committed offset that is being loaded may be the deleted topic's.
    this.#progress.jump('earliest', NONE);
    this.#moved('earliest', from === NONE ? undefined : { reason: 'topic-recreated', from });
  }

  #fetchedTo(offset: number, leaderEpoch: number, wasEmpty: boolean): void {
    this.fetched = offset;
    this.fetchedEpoch = leaderEpoch;
    if (wasEmpty) this.#crossGap();
    this.changed();
  }

  /** Moves `delivered` over markers, aborted batches and compacted offsets, up to the next batch or to `fetched`. */
  #crossGap(): void {
    const { batch } = this.buffer;
    const next = batch ? batch.baseOffset : this.fetched;
    if (next > this.#progress.delivered)
      this.#progress.pass(next - 1, batch ? batch.leaderEpoch : this.fetchedEpoch);
  }
}

/** Other files can read the fields, but change them only through the methods. */
export type PartitionState = Readonly<State>;
export const PartitionState: new (...args: ConstructorParameters<typeof State>) => PartitionState = State;

export function nameOnly({ topic, partition }: TopicPartition): TopicPartition {
  return { topic, partition };
}

/** The known topic ids of these partitions, by topic. */
export function topicIdsOf(
  partitions: readonly { topic: string; topicId: string | null }[],
): Map<string, string> {
  return new Map(partitions.flatMap(({ topic, topicId }) => (topicId === null ? [] : [[topic, topicId]])));
}
