import { setMaxListeners } from 'node:events';
import { type BrokerMetadata, type Clock, isRetriable, KafkaError, messageOf, type Reply } from '@x/protocol';
import { deferred, ignore } from '@x/shared';
import { BOOTSTRAP_ID } from '../connection/address.ts';
import type { BrokerOrder } from './broker-order.ts';

/** When a broker has not answered in this many ms, the request also goes to the next. Either may then answer. */
export const HEDGE_MS = 1_000;
/** How long to wait for a second broker's answer before using a first one that may be stale, in ms. */
const SECOND_OPINION_MS = 2 * HEDGE_MS;
/** Only this many known brokers are tried before the bootstrap servers, in case the whole cluster has been replaced. */
const KNOWN_BEFORE_BOOTSTRAP = 3;
/** No other broker would do better after one of these. */
const FINAL_CODES = [
  'ABORTED',
  'CLOSED',
  'CLUSTER_UNREACHABLE',
  'INVALID_OPTION',
  'INVALID_REQUEST',
  'UNSUPPORTED_VERSION',
];

export interface HedgePlan<Response> {
  readonly clock: Clock;
  readonly brokerOrder: BrokerOrder;
  /** Set for the first contact, which must fail soon: after this long, one failure is enough to give up. */
  readonly patienceMs: number | undefined;
  /** Whether the known brokers are to be left out. */
  bootstrapOnly(): boolean;
  bootstrapServers(): Promise<readonly BrokerMetadata[]>;
  attempt(broker: BrokerMetadata, signal: AbortSignal): Promise<Reply<Response>>;
  /** Whether to ask a second broker, whose answer then stands. */
  doubts(reply: Reply<Response>): boolean;
}

export function summarize(
  code: KafkaError['code'],
  opening: string,
  failures: readonly unknown[],
  retriable: boolean,
): KafkaError {
  const reasons = [...new Set(failures.map(messageOf))].slice(0, 5).join(' ');
  return new KafkaError(code, `${opening} ${reasons}`, { retriable, cause: failures[0] });
}

/** Sends one request to one broker after another, each at most once, until there is an answer. */
export class HedgedRequest<Response> {
  readonly failures: unknown[] = [];
  readonly #plan: HedgePlan<Response>;
  readonly #answer = deferred<Reply<Response>>();
  /** Resolves when the outcome is clear enough that silent brokers are not worth waiting for. */
  readonly #enough = deferred();
  readonly #over = new AbortController();
  #doubted: Reply<Response> | undefined;

  constructor(plan: HedgePlan<Response>) {
    this.#plan = plan;
    setMaxListeners(0, this.#over.signal);
  }

  /** Call `stop` afterwards. */
  start(): Promise<Reply<Response>> {
    const { patienceMs } = this.#plan;
    if (patienceMs !== undefined) this.#after(patienceMs, () => this.failures.length > 0 && this.#conclude());
    this.#askEach().then(() => this.#conclude(), ignore);
    return this.#answer.promise;
  }

  stop(): void {
    this.#over.abort();
    this.#answer.reject(this.#over.signal.reason);
  }

  async #askEach(): Promise<void> {
    const attempts: Promise<unknown>[] = [];
    for await (const broker of this.#candidates()) {
      if (this.#over.signal.aborted) return;
      if (!this.#mayBeAsked(broker)) continue;
      const moveOn = deferred();
      const hedge = this.#plan.clock.setTimer(
        HEDGE_MS,
        () => {
          this.#plan.brokerOrder.avoid(broker);
          moveOn.resolve();
        },
        { background: true },
      );
      const attempt = this.#plan.attempt(broker, this.#over.signal).then(
        (reply) => this.#hear(reply),
        (error) => this.#fail(error),
      );
      attempts.push(attempt.then(moveOn.resolve, this.#answer.reject));
      // The answer comes first, so that it wins when both have settled.
      const answered = await Promise.race([this.#answer.promise, moveOn.promise]).finally(() =>
        hedge.cancel(),
      );
      if (answered) return;
    }
    await Promise.race([Promise.all(attempts), this.#enough.promise]);
  }

  async *#candidates(): AsyncGenerator<BrokerMetadata> {
    const { healthy, avoided } = this.#plan.brokerOrder.list();
    yield* healthy.slice(0, KNOWN_BEFORE_BOOTSTRAP);
    try {
      if (!this.#doubted) yield* await this.#plan.bootstrapServers();
    } catch (error) {
      this.#fail(error);
    }
    yield* healthy.slice(KNOWN_BEFORE_BOOTSTRAP);
    yield* avoided;
  }

  #mayBeAsked(broker: BrokerMetadata): boolean {
    if (this.#doubted) return this.#plan.brokerOrder.isHealthy(broker);
    return !this.#plan.bootstrapOnly() || broker.id === BOOTSTRAP_ID;
  }

  #hear(reply: Reply<Response>): void {
    if (this.#doubted || !this.#plan.doubts(reply)) {
      this.#answer.resolve(reply);
      return;
    }
    this.#doubted = reply;
    this.#plan.brokerOrder.passOver(reply.broker);
    this.#enough.resolve();
    this.#after(SECOND_OPINION_MS, () => this.#conclude());
  }

  #fail(error: unknown): void {
    if (!(error instanceof KafkaError) || FINAL_CODES.includes(error.code)) {
      if (!this.#doubted) this.#answer.reject(error);
      return;
    }
    this.failures.push(error);
    if (!error.retriable && this.#plan.patienceMs !== undefined) this.#enough.resolve();
  }

  /** At the first contact one broker's final error, such as a wrong password, is the result. Later, all must give one. */
  #conclude(): void {
    const finals = this.failures.filter((error) => !isRetriable(error));
    const isFinal = this.#plan.patienceMs !== undefined || finals.length === this.failures.length;
    if (this.#doubted) this.#answer.resolve(this.#doubted);
    else if (isFinal && finals.length > 0) this.#answer.reject(finals[0]);
    else this.#answer.reject(summarize('CONNECTION_FAILED', 'No broker answered.', this.failures, true));
  }

  #after(delayMs: number, callback: () => void): void {
    if (this.#over.signal.aborted) return;
    const timer = this.#plan.clock.setTimer(delayMs, callback);
    this.#over.signal.addEventListener('abort', () => timer.cancel());
  }
}
