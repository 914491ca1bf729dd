import { setMaxListeners } from 'node:events';
import { type HandlerContext, KafkaError } from '@x/protocol';

/** The `stopping` signal of some handlers. */
export class Stopping {
  hasBegun = false;
  /** It is made when a handler first asks for the signal. */
  #controller: AbortController | undefined;
  readonly #first = this.#newContext(1);

  /**
   * Whether a handler that throws now may be doing so because of the signal. Libraries wrap an abort in errors of
   * their own, so the error cannot tell. Its records are then neither retried nor given up: they come again.
   */
  get mayHaveInterrupted(): boolean {
    return this.hasBegun && this.#controller !== undefined;
  }

  contextOf(attempt: number): HandlerContext {
    return attempt === 1 ? this.#first : this.#newContext(attempt);
  }

  begin(): void {
    this.hasBegun = true;
    const message = 'The consumer is closing, or giving the partition up.';
    this.#controller?.abort(new KafkaError('ABORTED', message));
  }

  #signal(): AbortSignal {
    if (!this.#controller) {
      this.#controller = new AbortController();
      // Every concurrent handler may listen.
      setMaxListeners(0, this.#controller.signal);
      if (this.hasBegun) this.begin();
    }
    return this.#controller.signal;
  }

  #newContext(attempt: number): HandlerContext {
    const signal = () => this.#signal();
    return {
      attempt,
      get stopping() {
        return signal();
      },
    };
  }
}
