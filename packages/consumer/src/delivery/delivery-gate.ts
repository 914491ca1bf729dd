import type { PartitionState } from '../positions/partition-state.ts';
import type { Wakeup } from './wakeup.ts';

/** Stops all delivery: while a transaction commits, while reading ends, or until the reader has taken an error. */
export class DeliveryGate {
  readonly #wakeup: Wakeup;
  #closings = 0;
  #pending: { error: Error; partition?: PartitionState; version?: number } | undefined;

  constructor(wakeup: Wakeup) {
    this.#wakeup = wakeup;
  }

  get isOpen(): boolean {
    return this.#closings === 0 && this.#pending === undefined;
  }

  get hasError(): boolean {
    return this.#pending !== undefined;
  }

  /** Stops delivery until the returned function is called. */
  close(): () => void {
    this.#closings++;
    return () => {
      this.#closings--;
      this.#wakeup.wake();
    };
  }

  /** Makes the reader reject, once. Only the first error is kept, since a cause that lasts is raised again. */
  raise(error: Error): void {
    this.#pending ??= { error };
    this.#wakeup.wake();
  }

  /** Raises an error that lapses if the partition is moved, paused or removed before the reader has taken it. */
  raiseAt(partition: PartitionState, error: Error): void {
    this.#pending ??= { error, partition, version: partition.progress.version };
  }

  /** Takes back an error that the reader has not had yet. */
  withdraw(error: Error): void {
    if (this.#pending?.error !== error) return;
    this.#pending = undefined;
    this.#wakeup.wake();
  }

  takeError(): Error | undefined {
    if (!this.#pending) return undefined;
    const { error, partition, version } = this.#pending;
    this.#pending = undefined;
    if (!partition || (partition.progress.version === version && !partition.paused)) return error;
    this.#wakeup.wake();
    return undefined;
  }
}
