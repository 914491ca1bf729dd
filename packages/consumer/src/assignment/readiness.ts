import { KafkaError } from '@x/protocol';
import { abortable, type Deferred, deferred } from '@x/shared';
import { closedError } from '@x/shared/consuming';
import type { ConsumerContext } from '../context.ts';
import type { ReadyOptions } from '../options.ts';
import type { Health } from '../status.ts';

/** The calls of `ready` that are waiting. */
export class Readiness {
  readonly #context: ConsumerContext;
  readonly #health: Health;
  readonly #waiting = new Set<Deferred<void>>();

  constructor(context: ConsumerContext, health: Health) {
    this.#context = context;
    this.#health = health;
  }

  async wait({ timeoutMs = 60_000, signal }: ReadyOptions): Promise<void> {
    const waiter = deferred();
    const giveUp = () => waiter.reject(this.#timedOut(timeoutMs));
    const timer = this.#context.settings.cluster.clock.setTimer(timeoutMs, giveUp);
    this.#waiting.add(waiter);
    this.review();
    try {
      await abortable(waiter.promise, signal);
    } finally {
      timer.cancel();
      this.#waiting.delete(waiter);
    }
  }

  /** Settles the calls if the state allows it. It costs nothing while none waits. */
  review(): void {
    if (this.#waiting.size === 0) return;
    const { state, error } = this.#health.snapshot();
    for (const waiter of this.#waiting) {
      if (state === 'reading') waiter.resolve();
      else if (state === 'closed') waiter.reject(closedError());
      else if (state === 'failed') waiter.reject(error);
    }
  }

  #timedOut(timeoutMs: number): KafkaError {
    const { state, error: cause } = this.#health.snapshot();
    const advice = cause?.message ?? 'Check that its brokers can be reached, or raise timeoutMs.';
    const message = `The consumer is not ready after ${timeoutMs} ms: its state is '${state}'. ${advice}`;
    return new KafkaError('TIMED_OUT', message, { retriable: true, cause });
  }
}
