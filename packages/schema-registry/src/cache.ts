import { isRetriable } from '@x/protocol';
import { systemClock } from '@x/shared';
import { LRUCache } from 'lru-cache';

/** A bounded cache of things that take a request to make. All who ask for a key meanwhile share one promise. */
export class SharedCache<Key extends string | number, Value extends object> {
  readonly #entries: LRUCache<Key, Value | Promise<Value>>;
  readonly #load: (key: Key) => Promise<Value>;
  readonly #keepFailureMs: number;

  /** A lasting failure is kept for `keepFailureMs`, so that a run of bad records does not make a request each. */
  constructor(max: number, load: (key: Key) => Promise<Value>, keepFailureMs = 0) {
    this.#entries = new LRUCache({ max });
    this.#load = load;
    this.#keepFailureMs = keepFailureMs;
  }

  /** The value itself once it is known, so that the caller can stay synchronous. */
  get(key: Key): Value | Promise<Value> {
    return this.#entries.get(key) ?? this.#start(key);
  }

  #start(key: Key): Promise<Value> {
    const entries = this.#entries;
    const loading = this.#load(key);
    const forget = () => entries.peek(key) === loading && entries.delete(key);
    entries.set(key, loading);
    loading.then(
      (value) => entries.set(key, value),
      (error) => {
        if (this.#keepFailureMs === 0 || isRetriable(error)) forget();
        else systemClock.setTimer(this.#keepFailureMs, forget, { background: true });
      },
    );
    return loading;
  }
}
