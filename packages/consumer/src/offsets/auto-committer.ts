import { Alarm } from '@x/shared';
import type { ConsumerContext } from '../context.ts';
import type { PartitionState } from '../positions/partition-state.ts';

const DEFAULT_INTERVAL_MS = 5_000;
/** By default, a consumer that has finished nothing more for this long commits without waiting for the interval. */
const IDLE_MS = 250;
/** A group with no members drops an offset `offsets.retention.minutes` after its commit, even one that is in use. */
const RENEW_OFFSETS_MS = 3_600_000;

/** Commits what is done at an interval. */
export class AutoCommitter {
  readonly #context: ConsumerContext;
  readonly #alarm: Alarm;
  #commitAt: number | undefined;
  #renewAt: number;
  /** Records have come since the consumer was last found idle. */
  #isBusy = false;
  /** The sum of the done offsets at the last look. It changes when any of them moves on. */
  #doneSum = 0;

  constructor(context: ConsumerContext) {
    const { cluster, autoCommitIntervalMs } = context.settings;
    this.#context = context;
    this.#alarm = new Alarm(cluster.clock, () => this.#look(), { background: true });
    this.#renewAt = cluster.clock.now() + RENEW_OFFSETS_MS;
    if (autoCommitIntervalMs !== undefined) return;
    context.subscriptions.observe(({ hasDelivery }) => {
      if (this.#isBusy || !hasDelivery) return;
      this.#isBusy = true;
      this.start();
    });
  }

  start(): void {
    const { settings, store, signal } = this.#context;
    if (!settings.autoCommit || !store() || signal.aborted) return;
    const now = settings.cluster.clock.now();
    this.#commitAt ??= now + (settings.autoCommitIntervalMs ?? DEFAULT_INTERVAL_MS);
    this.#alarm.ringBy(this.#isBusy ? Math.min(this.#commitAt, now + IDLE_MS) : this.#commitAt);
  }

  stop(): void {
    this.#alarm.cancel();
  }

  /** Commits now, if commits are automatic. Never rejects. */
  async commitDone(): Promise<void> {
    const { settings, committer, store } = this.#context;
    if (!settings.autoCommit || !store()) return;
    await committer.idle();
    await committer.commitProgress(this.#reading());
  }

  #look(): void {
    const now = this.#context.settings.cluster.clock.now();
    const partitions = this.#reading();
    const doneSum = partitions.reduce((sum, { progress }) => sum + progress.done, 0);
    const isAtRest = ({ hasDelivery, progress }: PartitionState) =>
      !hasDelivery && progress.deliveries.held === 0;
    const hasGoneIdle = this.#isBusy && doneSum === this.#doneSum && partitions.every(isAtRest);
    this.#doneSum = doneSum;
    if (hasGoneIdle) this.#isBusy = false;
    if (hasGoneIdle || now >= (this.#commitAt ?? now)) {
      this.#commitAt = undefined;
      this.#commit(partitions, now);
    }
    this.start();
  }

  #commit(partitions: readonly PartitionState[], now: number): void {
    const { settings, committer, store } = this.#context;
    if (now >= this.#renewAt && store() === settings.group) {
      this.#renewAt = now + RENEW_OFFSETS_MS;
      for (const { progress } of partitions) if (progress.done === progress.committed) progress.commitAgain();
    }
    void committer.commitProgress(partitions);
  }

  /** Leaves out partitions that are being revoked. Those are committed after `onRevoke`, and only if it succeeds. */
  #reading(): PartitionState[] {
    return this.#context.subscriptions.all().filter(({ isReading }) => isReading);
  }
}
