import { setMaxListeners } from 'node:events';
import { type Abortable, KafkaError, type Lane, type Requester, type Transport } from '@x/protocol';
import { abortError, deferred, onAbort, type Rules, rule } from '@x/shared';

/** What every method of `Admin` takes. */
export interface CallOptions extends Abortable {
  /** The deadline of the whole call, retries included, in ms. Default: the `Admin`'s `timeoutMs`. */
  timeoutMs?: number | undefined;
}

export interface ValidateOptions extends CallOptions {
  /** Have the cluster check the request and change nothing. Default: false. */
  validateOnly?: boolean | undefined;
}

export const CALL_RULES: Rules<CallOptions> = { signal: rule.signal, timeoutMs: rule.integer(1) };
export const VALIDATE_RULES: Rules<ValidateOptions> = { ...CALL_RULES, validateOnly: rule.boolean };

/** One run of a method: all of its requests share one deadline and one signal. */
export class Call {
  /** Such as `Admin.createTopics`. */
  readonly name: string;
  readonly transport: Transport;
  readonly #lane: Lane;
  readonly #deadline: number;
  readonly #controller = new AbortController();
  readonly #release: () => void;

  constructor(name: string, transport: Transport, lane: Lane, timeoutMs: number, signal?: AbortSignal) {
    this.name = name;
    this.transport = transport;
    this.#lane = lane;
    // Every request in flight listens, and a call may ask each broker of a large cluster at once.
    setMaxListeners(0, this.signal);
    this.#deadline = transport.clock.now() + timeoutMs;
    const timer = transport.clock.setTimer(timeoutMs, () => {
      const message = `The call did not finish within its timeoutMs of ${timeoutMs} ms.`;
      this.abort(new KafkaError('TIMED_OUT', message, { retriable: true }));
    });
    if (signal?.aborted) this.abort(abortError(signal));
    const listener = signal && onAbort(signal, () => this.abort(abortError(signal)));
    this.#release = () => {
      timer.cancel();
      listener?.remove();
    };
  }

  get signal(): AbortSignal {
    return this.#controller.signal;
  }

  /** How long a broker may work on a request, in ms. */
  get remainingMs(): number {
    return Math.max(1, Math.floor(this.#deadline - this.transport.clock.now()));
  }

  readonly send: Requester['send'] = (target, api, body, options) =>
    this.#lane.send(target, api, body, { ...options, signal: this.signal });

  /** Waits for `promise` for at most `patienceMs`, and for no more than a quarter of the time that is left. */
  async within<T>(patienceMs: number, promise: Promise<T>): Promise<T | undefined> {
    const late = deferred<undefined>();
    const timer = this.transport.clock.setTimer(Math.min(patienceMs, this.remainingMs / 4), () =>
      late.resolve(undefined),
    );
    return Promise.race([promise, late.promise]).finally(() => timer.cancel());
  }

  abort(reason: KafkaError): void {
    this.#controller.abort(reason);
  }

  end(): void {
    this.#release();
  }
}
