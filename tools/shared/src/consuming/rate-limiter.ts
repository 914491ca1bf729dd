import type { Clock, FromConsumer, RateLimit } from '@x/protocol';
import { Alarm } from '../alarm.ts';
import { checkOptions, type Rules, rule } from '../options.ts';
import { consumerEvents } from './events.ts';

/** A timer is always a little late. Up to this much is made up for, or high rates could not be reached. */
const CATCH_UP_MS = 5;

const RULES: Rules<RateLimit> = {
  perSecond: rule.required(
    rule.custom('a number above 0', (value) => typeof value === 'number' && value > 0),
  ),
};

/** The option `rateLimit`. It spaces records evenly, and saves up nothing while the consumer is idle. */
export class RateLimiter {
  readonly perSecond: number;
  readonly #clock: Clock;
  readonly #source: FromConsumer;
  readonly #alarm: Alarm;
  #nextAt = Number.NEGATIVE_INFINITY;
  #isWaiting = false;

  /** `onOpen` is called when a record that `isOpen` refused may start. */
  constructor(owner: string, options: RateLimit, clock: Clock, source: FromConsumer, onOpen: () => void) {
    checkOptions(`${owner}, rateLimit`, options, RULES);
    this.perSecond = options.perSecond;
    this.#clock = clock;
    this.#source = source;
    this.#alarm = new Alarm(clock, onOpen);
  }

  get isLimiting(): boolean {
    return this.#isWaiting && this.#clock.now() < this.#nextAt;
  }

  /** Whether a handler may start now. If not, that counts as a wait only while there are records to start on. */
  isOpen(hasRecords: boolean): boolean {
    const delayMs = this.#nextAt - this.#clock.now();
    if (delayMs <= 0) return true;
    this.#alarm.ringBy(this.#nextAt);
    if (!hasRecords || this.#isWaiting) return false;
    this.#isWaiting = true;
    consumerEvents.wait.publish({ ...this.#source, reason: 'rate-limit', delayMs, records: [] });
    return false;
  }

  /** A handler starts on this many records. */
  spend(records: number): void {
    const now = this.#clock.now();
    if (now - this.#nextAt > CATCH_UP_MS) this.#nextAt = now;
    this.#nextAt += (records * 1_000) / this.perSecond;
    this.#isWaiting = false;
  }

  close(): void {
    this.#alarm.cancel();
  }
}
