import type { ConsumerRecord, RestoredRecord, Timer, TopicPartition } from '@x/protocol';
import { consumerEvents, SerdeOutage } from '@x/shared/consuming';
import type { Settings } from '../options.ts';
import { nameOnly, type PartitionState } from '../positions/partition-state.ts';
import type { SubscriptionState } from '../positions/subscription-state.ts';

/** A partition whose next record is held back: it is not due in its retry topic, its serde has an outage, or `rewind` asked. */
export interface DelayedPartition extends TopicPartition {
  readonly reason: 'retry-topic' | 'serde' | 'rewind';
  /** When it is looked at again, in ms since the Unix epoch. */
  readonly until: number;
}

/** Holds partitions back for a time. Like paused ones, they are not fetched, and give up their memory if need be. */
export class DelayedPartitions {
  readonly #settings: Settings;
  readonly #delays = new Map<PartitionState, { readonly timer: Timer; readonly status: DelayedPartition }>();
  /** An outage lasts for as long as its partition stands at the record that it began with. */
  readonly #outages = new Map<PartitionState, { readonly outage: SerdeOutage; readonly delivered: number }>();

  constructor(settings: Settings, subscriptions: SubscriptionState) {
    this.#settings = settings;
    subscriptions.observe((partition) => {
      if (this.#delays.size + this.#outages.size > 0) this.#forgetEnded(partition);
    });
  }

  /** The error of a serde that has been failing for several seconds. */
  get error(): Error | undefined {
    for (const partition of this.#outages.keys()) this.#forgetEnded(partition);
    return [...this.#outages].find(([{ paused }, { outage }]) => outage.error && !paused)?.[1].outage.error;
  }

  list(): DelayedPartition[] {
    return [...this.#delays.values()].map(({ status }) => status);
  }

  /** Delays the partition of a retry topic if its next record is not due. Returns whether it did. */
  delayUntilDue(partition: PartitionState, { record, dueAt }: RestoredRecord): boolean {
    const { cluster, source } = this.#settings;
    const delayMs = dueAt - cluster.clock.wallTime();
    if (delayMs <= 0) return false;
    consumerEvents.wait.publish({ ...source, reason: 'retry-topic', delayMs, records: [record] });
    this.delay(partition, delayMs, 'retry-topic');
    return true;
  }

  delayForSerde(partition: PartitionState, record: ConsumerRecord, error: unknown): void {
    this.#forgetEnded(partition);
    const outage = this.#outages.get(partition)?.outage ?? new SerdeOutage(this.#settings);
    this.#outages.set(partition, { outage, delivered: partition.progress.delivered });
    this.delay(partition, outage.failed(record, error), 'serde');
  }

  delay(partition: PartitionState, delayMs: number, reason: DelayedPartition['reason']): void {
    const { clock } = this.#settings.cluster;
    this.#delays.get(partition)?.timer.cancel();
    const timer = clock.setTimer(delayMs, () => partition.setDelayed(false), { background: true });
    const status = { ...nameOnly(partition), reason, until: Math.ceil(clock.wallTime() + delayMs) };
    this.#delays.set(partition, { timer, status });
    partition.setDelayed(true);
  }

  #forgetEnded(partition: PartitionState): void {
    const { isDelayed, isRemoved, progress } = partition;
    if (isRemoved || this.#outages.get(partition)?.delivered !== progress.delivered)
      this.#outages.delete(partition);
    if (isDelayed && !isRemoved) return;
    this.#delays.get(partition)?.timer.cancel();
    this.#delays.delete(partition);
  }
}
