import { applicationTime } from '@x/shared';
import type { Logger } from '../types/common.ts';
import type { InstrumentationEvent, Payloads } from '../types/events.ts';
import { invalid } from './checks.ts';

type Key = keyof Payloads;
type Listener = (event: InstrumentationEvent<never>) => unknown;

let nextId = 0;

/** The instrumentation events of one producer, consumer or admin. */
export class Emitter {
  readonly #names: Partial<Record<Key, string>>;
  readonly #logger: Logger;
  readonly #listeners = new Map<Key, readonly { listener: Listener }[]>();

  constructor(names: Partial<Record<Key, string>>, logger: Logger) {
    this.#names = names;
    this.#logger = logger;
  }

  readonly on = (name: string, listener: Listener): (() => void) => {
    const key = (Object.keys(this.#names) as Key[]).find((each) => this.#names[each] === name);
    if (!key) throw invalid('event name', name, `one of ${Object.values(this.#names).join(', ')}`);
    const entry = { listener };
    this.#listeners.set(key, [...this.#of(key), entry]);
    return () =>
      void this.#listeners.set(
        key,
        this.#of(key).filter((each) => each !== entry),
      );
  };

  wants(key: Key): boolean {
    return Boolean(this.#listeners.get(key)?.length);
  }

  emit<K extends Key>(key: K, payload?: Payloads[K]): void {
    if (!this.wants(key)) return;
    const event = { id: nextId++, type: this.#names[key], timestamp: applicationTime(), payload };
    for (const { listener } of this.#of(key))
      void this.#call(listener, event as unknown as InstrumentationEvent<never>);
  }

  #of(key: Key): readonly { listener: Listener }[] {
    return this.#listeners.get(key) ?? [];
  }

  async #call(listener: Listener, event: InstrumentationEvent<never>): Promise<void> {
    try {
      await listener(event);
    } catch (error) {
      const { message = error, stack } = Object(error) as Partial<Error>;
      this.#logger.error(`A listener failed: ${message}`, { eventName: event.type, stack });
    }
  }
}
