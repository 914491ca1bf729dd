import { isDate } from 'node:util/types';
import { KafkaError } from '@x/protocol';
import { ErrorCode } from '@x/protocol/messages';
import { groupBy, queueMicrotask } from '@x/shared';
import type { ConsumerContext } from '../context.ts';
import type { Retrier } from '../fetching/retrier.ts';
import type { FetchState } from './fetch-state.ts';
import { epochEndOffsets, listOffsets, type OffsetAnswers } from './offset-requests.ts';
import { epochEndsAt, outOfRange, resetTo } from './offset-reset.ts';
import { NONE, type PartitionState } from './partition-state.ts';
import { keepIf } from './subscription-state.ts';

/** The fetch states that wait for the leader to name an offset, and what an error calls each request. */
const WHAT = {
  'await-stop-offset': 'Finding the end of',
  'await-reset': 'Finding the start offset of',
  'await-validation': 'Validating the position in',
} satisfies Partial<Record<FetchState, string>>;

type Waiting = keyof typeof WHAT;

function isWaiting(state: FetchState): state is Waiting {
  return state in WHAT;
}

/** Sends the ListOffsets and OffsetForLeaderEpoch requests that partitions wait for before they can be fetched. */
export class OffsetFetcher {
  readonly #context: ConsumerContext;
  readonly #retrier: Retrier;
  readonly #waiting = new Set<PartitionState>();
  readonly #asking = new Set<PartitionState>();
  #scheduled = false;

  constructor(context: ConsumerContext, retrier: Retrier) {
    this.#context = context;
    this.#retrier = retrier;
    context.subscriptions.observe((partition) => this.#route(partition));
  }

  #route(partition: PartitionState): void {
    const { fetchState: state, leader } = partition;
    const needsLeader = leader === NONE && (state === 'initializing' || state === 'fetching');
    keepIf(this.#waiting, partition, (needsLeader || isWaiting(state)) && !this.#asking.has(partition));
    if (this.#scheduled || this.#waiting.size === 0) return;
    this.#scheduled = true;
    queueMicrotask(() => this.#flush());
  }

  #flush(): void {
    this.#scheduled = false;
    const waiting = [...this.#waiting];
    this.#waiting.clear();
    for (const [leader, ofLeader] of groupBy(waiting, (partition) => partition.leader)) {
      if (leader === NONE) this.#retrier.leaderless(ofLeader);
      else {
        for (const [state, partitions] of groupBy(ofLeader, (partition) => partition.fetchState)) {
          if (isWaiting(state)) void this.#ask(state, leader, partitions);
        }
      }
    }
  }

  async #ask(state: Waiting, leader: number, partitions: PartitionState[]): Promise<void> {
    // The answer is stale if the leader epoch has changed, or if a seek or an eviction has replaced the buffer.
    const asked = new Map(partitions.map((each) => [each, { buffer: each.buffer, epoch: each.leaderEpoch }]));
    const isCurrent = (each: PartitionState) =>
      each.buffer === asked.get(each)?.buffer && each.leaderEpoch === asked.get(each)?.epoch;
    const stillAsking = () => partitions.filter((each) => isCurrent(each) && each.fetchState === state);
    const { settings, signal } = this.#context;
    for (const partition of partitions) this.#asking.add(partition);
    try {
      const answers = await this.#request(state, leader, partitions);
      this.#apply(state, stillAsking(), answers);
    } catch (error) {
      const cannotValidate =
        state === 'await-validation' && error instanceof KafkaError && error.code === 'UNSUPPORTED_VERSION';
      if (cannotValidate) for (const partition of stillAsking()) epochEndsAt(partition, NONE, settings);
      else if (!signal.aborted) this.#retrier.unanswered(stillAsking(), error as Error);
    }
    for (const partition of partitions) {
      this.#asking.delete(partition);
      this.#route(partition);
    }
  }

  #request(state: Waiting, leader: number, partitions: PartitionState[]): Promise<OffsetAnswers> {
    const { settings, signal } = this.#context;
    if (state === 'await-validation') return epochEndOffsets(settings, leader, partitions, signal);
    if (state === 'await-stop-offset')
      return listOffsets(settings, leader, partitions, () => 'latest', signal);
    return this.#findStarts(leader, partitions);
  }

  /** A time with no record after it means the end. The end is asked for first, so that no new record is skipped. */
  async #findStarts(leader: number, partitions: PartitionState[]): Promise<OffsetAnswers> {
    const { settings, signal } = this.#context;
    const targets = new Map(partitions.map((partition) => [partition, partition.reset?.to ?? 'latest']));
    const targetOf = (partition: PartitionState) => targets.get(partition) ?? 'latest';
    const endOf = (partition: PartitionState) => (targetOf(partition) === 'earliest' ? 'earliest' : 'latest');
    const ends = await listOffsets(settings, leader, partitions, endOf, signal);
    const timed = partitions.filter((partition) => isDate(targetOf(partition)));
    if (timed.length === 0) return ends;
    const { answers } = await listOffsets(settings, leader, timed, targetOf, signal);
    for (const { topic, partition } of timed) {
      const answer = answers.get(topic, partition);
      if (!answer) ends.answers.delete(topic, partition);
      else if (answer.errorCode !== ErrorCode.NONE || answer.offset !== NONE) {
        ends.answers.set(topic, partition, answer);
      }
    }
    return ends;
  }

  #apply(state: Waiting, partitions: PartitionState[], { answers, broker }: OffsetAnswers): void {
    const errors = new Map<PartitionState, number>();
    for (const partition of partitions) {
      const answer = answers.get(partition.topic, partition.partition);
      if (answer?.errorCode !== ErrorCode.NONE || (state !== 'await-validation' && answer.offset < 0)) {
        errors.set(partition, answer?.errorCode || ErrorCode.OFFSET_NOT_AVAILABLE);
      } else if (answer.offset !== NONE || partition.fetchedEpoch < partition.leaderEpoch) {
        this.#retrier.succeeded(partition);
        this.#useOffset(state, partition, answer.offset);
      } else if (this.#retrier.isFailing(partition)) {
        // For seconds no leader has known the position's epoch, so it is from another log, such as a deleted topic's.
        outOfRange(partition, this.#context.settings);
      } else {
        // This broker's epoch is behind the position's, so it may be a former leader. Refresh the metadata and retry.
        errors.set(partition, ErrorCode.UNKNOWN_LEADER_EPOCH);
      }
    }
    this.#retrier.refused(errors, WHAT[state], broker);
  }

  #useOffset(state: Waiting, partition: PartitionState, offset: number): void {
    if (state === 'await-validation') epochEndsAt(partition, offset, this.#context.settings);
    else if (state === 'await-reset') resetTo(partition, offset, this.#context.settings);
    else partition.setStopOffset(offset);
  }
}
