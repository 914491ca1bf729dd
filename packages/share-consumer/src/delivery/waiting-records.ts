import type { Clock, Timer } from '@x/protocol';
import type { AcquiredRecord } from '../fetching/acquired-record.ts';
import type { ShareFetcher } from '../fetching/share-fetcher.ts';

/** Fetching stops while this many records, or bytes of them, wait. What failed them would probably fail new ones too. */
const MOST_RECORDS = 1_000;
const MOST_BYTES = 16 * 1024 * 1024;

interface Wait {
  readonly timer: Timer;
  readonly bytes: number;
  readonly reason: 'retry' | 'serde';
}

/** Records that stay locked while they wait for another attempt. That uses up none of their deliveries. */
export class WaitingRecords {
  readonly #clock: Clock;
  readonly #fetcher: ShareFetcher;
  readonly #waits = new Map<AcquiredRecord, Wait>();
  #bytes = 0;

  constructor(clock: Clock, fetcher: ShareFetcher) {
    this.#clock = clock;
    this.#fetcher = fetcher;
  }

  get isFull(): boolean {
    return this.#waits.size >= MOST_RECORDS || this.#bytes >= MOST_BYTES;
  }

  count(reason: Wait['reason']): number {
    return [...this.#waits.values()].filter((wait) => wait.reason === reason).length;
  }

  /** After `delayMs`, the record is the next that a reader gets. */
  add(acquired: AcquiredRecord, delayMs: number, reason: Wait['reason']): void {
    const { key, value, headers } = acquired.record;
    const fields = [key, value, ...headers.map(([, bytes]) => bytes)];
    const bytes = fields.reduce((sum, field) => sum + (field?.length ?? 0), 0);
    const timer = this.#clock.setTimer(delayMs, () => this.#end(acquired), { background: true });
    this.#waits.set(acquired, { timer, bytes, reason });
    this.#bytes += bytes;
    this.#fetcher.allow(acquired, delayMs);
  }

  endAll(): void {
    for (const acquired of this.#waits.keys()) this.#end(acquired);
  }

  #end(acquired: AcquiredRecord): void {
    const wait = this.#waits.get(acquired);
    wait?.timer.cancel();
    this.#bytes -= wait?.bytes ?? 0;
    this.#waits.delete(acquired);
    this.#fetcher.requeue([acquired]);
  }
}
