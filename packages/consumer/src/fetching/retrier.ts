import { type BrokerMetadata, isRetriable, KafkaError } from '@x/protocol';
import { brokerError, ErrorCode, errorName } from '@x/protocol/messages';
import { Alarm, Backoff, groupBy, ignore } from '@x/shared';
import { consumerEvents } from '@x/shared/consuming';
import type { ConsumerContext } from '../context.ts';
import { listPartitions } from '../errors.ts';
import { listOffsets } from '../positions/offset-requests.ts';
import { nameOnly, type PartitionState } from '../positions/partition-state.ts';

/** A failure that lasts this long is more than a leader election. */
const LASTING_FAILURE_MS = 8_000;
const WARNING_INTERVAL_MS = 60_000;
const BROKERS_TRIED_AT_ONCE = 3;

interface RetryState {
  readonly since: number;
  readonly backoff: Backoff;
  until: number;
}

/** Handles partitions whose request failed: they back off while metadata is refreshed, or the reader gets the error. */
export class Retrier {
  readonly #context: ConsumerContext;
  readonly #retries = new Map<PartitionState, RetryState>();
  readonly #alarm: Alarm;
  #hasReachedBroker = false;
  /** The brokers that have been sent a request only to see whether they answer. */
  readonly #tried = new Set<number>();
  #warnAfter = 0;

  constructor(context: ConsumerContext) {
    this.#context = context;
    this.#alarm = new Alarm(context.settings.cluster.clock, () => this.#endBackoffs(), { background: true });
    context.subscriptions.observe((partition) => {
      if (partition.isRemoved) this.#retries.delete(partition);
    });
  }

  /** Whether the partition's last request failed. */
  hasFailed(partition: PartitionState): boolean {
    return this.#retries.has(partition);
  }

  /** Whether the partition's requests have been failing for `LASTING_FAILURE_MS`. */
  isFailing(partition: PartitionState): boolean {
    const since = this.#retries.get(partition)?.since ?? Number.POSITIVE_INFINITY;
    return this.#context.settings.cluster.clock.now() - since >= LASTING_FAILURE_MS;
  }

  /** A broker has answered for the partition, with no error. */
  succeeded(partition: PartitionState): void {
    this.#hasReachedBroker = true;
    if (!partition.isBackingOff) this.#retries.delete(partition);
  }

  /** A request got no answer. */
  unanswered(partitions: readonly PartitionState[], error: Error): void {
    if (error instanceof KafkaError && error.code === 'CLOSED') this.#context.fail(error);
    else if (this.#hasReachedBroker) this.failed(partitions, error);
    // If no broker has ever answered, `advertised.listeners` is probably wrong, so stop retrying and report it.
    else if (partitions.some((each) => this.isFailing(each))) {
      for (const partition of partitions) partition.fail(error);
    } else {
      this.#tryOtherBrokers(partitions);
      this.failed(partitions, error);
    }
  }

  /** A response had these error codes. Partitions that fail alike share one error, even if there are thousands. */
  refused(errorCodes: ReadonlyMap<PartitionState, number>, action: string, broker: BrokerMetadata): void {
    if (errorCodes.size === 0) return;
    // A topic that only a pattern asked for is about to leave the subscription, if the refusal lasts.
    const isAbsorbed = ([{ topic }, errorCode]: [PartitionState, number]) =>
      errorCode === ErrorCode.TOPIC_AUTHORIZATION_FAILED && this.#context.readAccess.absorbs(topic);
    const entries = [...errorCodes];
    const absorbed = new Set(entries.filter(isAbsorbed));
    if (absorbed.size > 0) this.#backOff([...absorbed].map(([partition]) => partition));
    for (const [errorCode, alike] of groupBy(
      entries.filter((entry) => !absorbed.has(entry)),
      ([, errorCode]) => errorCode,
    )) {
      const partitions = alike.map(([partition]) => partition);
      const { topic, partition } = partitions[0] ?? {};
      const what = `${action} ${listPartitions(partitions)}`;
      // A broker that is starting or stopping may answer UNKNOWN_SERVER_ERROR, and a read is safe to repeat.
      const retriable = errorName(errorCode) === 'UNKNOWN_SERVER_ERROR' ? true : undefined;
      this.failed(partitions, brokerError(errorCode, { what, broker, topic, partition, retriable }));
    }
  }

  failed(partitions: readonly PartitionState[], error: Error): void {
    if (partitions.length === 0) return;
    if (!isRetriable(error)) {
      for (const partition of partitions) partition.fail(error);
      return;
    }
    if (consumerEvents.retry.hasSubscribers) {
      const event = { partitions: partitions.map(nameOnly), error: error as KafkaError };
      consumerEvents.retry.publish({ ...this.#context.settings.source, ...event });
    }
    this.#warn(partitions, error.message);
    this.#backOff(partitions);
  }

  /** The metadata names no leader, or has yet to arrive. */
  leaderless(partitions: readonly PartitionState[]): void {
    const failing = partitions.filter((partition) => this.isFailing(partition));
    if (failing.every(({ deleted }) => deleted)) this.#warn(failing, 'The topic does not exist.');
    else this.#warn(failing, 'No leader is known. Check that the brokers are up.');
    this.#backOff(partitions);
  }

  close(): void {
    this.#alarm.cancel();
  }

  /** If any other broker answers, the addresses are right: the leader has crashed, and will be replaced. */
  #tryOtherBrokers(partitions: readonly PartitionState[]): void {
    const { settings, signal } = this.#context;
    for (const { leader } of partitions) this.#tried.add(leader);
    const others = [...settings.cluster.metadata().brokers.keys()].filter((id) => !this.#tried.has(id));
    for (const broker of others.slice(0, BROKERS_TRIED_AT_ONCE)) {
      this.#tried.add(broker);
      listOffsets(settings, broker, [], () => 'latest', signal).then(() => {
        this.#hasReachedBroker = true;
      }, ignore);
    }
  }

  /** Partitions that fail together get the same backoff, so that one request retries them all. */
  #backOff(partitions: readonly PartitionState[]): void {
    const { cluster } = this.#context.settings;
    const now = cluster.clock.now();
    let until: number | undefined;
    for (const partition of partitions) {
      if (!partition.isReading) continue;
      const retry = this.#retries.get(partition) ?? {
        since: now,
        backoff: new Backoff(() => cluster.random()),
        until: now,
      };
      const delayMs = retry.backoff.next();
      until ??= now + delayMs;
      retry.until = until;
      this.#retries.set(partition, retry);
      partition.backOff();
    }
    if (until === undefined) return;
    this.#alarm.ringBy(until);
    cluster.refreshMetadata().catch(ignore);
  }

  #endBackoffs(): void {
    const now = this.#context.settings.cluster.clock.now();
    for (const [partition, { until }] of this.#retries) {
      if (!partition.isBackingOff) continue;
      if (until > now) this.#alarm.ringBy(until);
      else partition.endBackoff();
    }
  }

  #warn(partitions: readonly PartitionState[], cause: string): void {
    const { cluster } = this.#context.settings;
    const now = cluster.clock.now();
    if (now < this.#warnAfter || !partitions.some((partition) => this.isFailing(partition))) return;
    this.#warnAfter = now + WARNING_INTERVAL_MS;
    cluster.logger.warn(`The consumer cannot read ${listPartitions(partitions)}, and keeps trying. ${cause}`);
  }
}
