import type { HandlingHealth, TopicPartition } from '@x/protocol';
import type { Rebalancer } from './assignment/rebalancer.ts';
import type { SubscriptionResolver } from './assignment/subscription-resolver.ts';
import type { DelayedPartition } from './delivery/delayed-partitions.ts';
import type { ReaderHost } from './delivery/reader-host.ts';
import type { Retrier } from './fetching/retrier.ts';
import type { AnyRunner } from './handling/runner.ts';
import { NONE, nameOnly, type PartitionState } from './positions/partition-state.ts';

/** Offsets are the next to read, and undefined until they are known. */
export interface PartitionPosition {
  /** The first offset that has not been delivered. */
  readonly delivered: number | undefined;
  /** The first offset that is not done. */
  readonly done: number | undefined;
  /** The leader epoch to store with `done`, where the brokers give one. */
  readonly leaderEpoch: number | undefined;
  /** What this consumer last loaded or committed. */
  readonly committed: number | undefined;
  /** As of the last fetch. */
  readonly highWatermark: number | undefined;
  readonly paused: boolean;
}

export interface ConsumerHealth extends HandlingHealth {
  /** Whether records flow: `state` is `'reading'`, or a rebalance leaves some partitions being read. */
  readonly ready: boolean;
  /**
   * `'starting'` until there is an assignment, and a position in each partition; `'stuck'` past `maxProcessingMs`;
   * `'degraded'` while some partitions are `unreachable`, a named topic is missing or refused, or a serde has a lasting
   * outage; `'failed'` from when reading ends with an error until it begins again.
   */
  readonly state: 'starting' | 'reading' | 'rebalancing' | 'degraded' | 'stuck' | 'failed' | 'closed';
  /** The partitions that have had no leader, or failed requests only, for several seconds. */
  readonly unreachable: readonly TopicPartition[];
  /** The partitions whose next record is held back. */
  readonly delayed: readonly DelayedPartition[];
  /** The memory in use for records that are fetched and have no handler yet. */
  readonly bufferedBytes: number;
  /** Why the state is `'failed'`, or which topic or serde makes it `'degraded'`. */
  readonly error: Error | undefined;
}

const known = (offset: number) => (offset === NONE ? undefined : offset);

export function positionOf({ progress, highWatermark, paused }: PartitionState): PartitionPosition {
  return {
    delivered: known(progress.delivered),
    done: known(progress.done),
    leaderEpoch: progress.doneOffset().leaderEpoch,
    committed: known(progress.committed),
    highWatermark: known(highWatermark),
    paused,
  };
}

interface HealthHost extends ReaderHost {
  readonly resolver: SubscriptionResolver;
  readonly rebalancer: Rebalancer;
  readonly retrier: Retrier;
  readonly runner: AnyRunner | undefined;
}

/** Sums up the consumer's state for a probe. */
export class Health {
  /** What `run`, `poll` or a loop last ended with, until the application reads again. */
  readingError: Error | undefined;
  readonly #host: HealthHost;
  /** The consumer has been `'reading'` since it was last told what to read. */
  #hasStarted = false;

  constructor(host: HealthHost) {
    this.#host = host;
  }

  /** The consumer has been told to read something else. */
  restart(): void {
    this.#hasStarted = false;
  }

  /** Called on a timer, so that `#hasStarted` is right even if the first probe comes during a rebalance. */
  note(): void {
    if (!this.#hasStarted) this.snapshot();
  }

  snapshot(): ConsumerHealth {
    const { subscriptions, retrier, resolver, delays, failures, runner, failure } = this.#host;
    const partitions = subscriptions.all().filter(({ deleted }) => !deleted);
    const unreachable = partitions
      .filter((each) => !each.isHeldBack && retrier.isFailing(each))
      .map(nameOnly);
    const state = this.#state(partitions, unreachable.length > 0);
    this.#hasStarted ||= state === 'reading';
    const flows = this.#hasStarted && partitions.some((each) => each.isReading && each.hasPosition);
    const errors: Partial<Record<typeof state, Error | undefined>> = {
      failed: failure ?? this.readingError,
      degraded: resolver.unreadable ?? delays.error,
    };
    return {
      ready: state === 'reading' || (state === 'rebalancing' && flows),
      state,
      unreachable,
      delayed: delays.list(),
      retrying: runner?.retrying ?? 0,
      rateLimited: runner?.isRateLimited ?? false,
      failures: { ...failures.counts },
      bufferedBytes: subscriptions.budget.used,
      error: errors[state],
    };
  }

  #state(partitions: PartitionState[], hasUnreachable: boolean): ConsumerHealth['state'] {
    const { resolver, rebalancer, watchdog, delays, member, isClosing, failure } = this.#host;
    if (isClosing) return 'closed';
    if (failure || this.readingError) return 'failed';
    if (watchdog.isStuck) return 'stuck';
    if (hasUnreachable || resolver.unreadable || delays.error) return 'degraded';
    if (!rebalancer.hasBeenAssigned || rebalancer.hasWaitingSeeks) return 'starting';
    if (!rebalancer.isSettled || (member && member.state !== 'stable')) return 'rebalancing';
    if (!resolver.isSettled || resolver.isWaitingForTopics) return 'starting';
    if (partitions.every((each) => each.hasPosition && each.stopOffset !== NONE)) return 'reading';
    // Finding the positions of its new partitions is the last step of a rebalance.
    return this.#hasStarted && member ? 'rebalancing' : 'starting';
  }
}
