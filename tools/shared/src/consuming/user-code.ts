import { AsyncLocalStorage, AsyncResource } from 'node:async_hooks';
import { ignore, isPromiseLike } from '../waiting.ts';

/** Applies `maxProcessingMs` to a hook. */
interface Watchdog {
  watch<T>(work: () => T | PromiseLike<T>): T | PromiseLike<T>;
}

/** Runs the application's handlers and hooks, so that `close` can tell when one of them is its caller. */
export class UserCode {
  /** How many handlers and hooks are under way. */
  running = 0;
  readonly #scope = new AsyncLocalStorage<object | true>();
  readonly #watchdog: Watchdog;

  constructor(watchdog: Watchdog = { watch: (work) => work() }) {
    this.#watchdog = watchdog;
  }

  /** The `owner` of the calling handler's context, true for a hook, and undefined for any other caller. */
  get caller(): object | true | undefined {
    return this.running > 0 ? this.#scope.getStore() : undefined;
  }

  /** A context for handlers, which is a copy of the caller's. */
  handlerScope(owner: object | true = true): HandlerScope {
    return this.#scope.run(owner, () => new HandlerScope());
  }

  /** Marks all that `work` starts as the application's code. One call covers many handlers, and whatever they await. */
  enter(work: () => void): void {
    this.#scope.run(true, work);
  }

  async callHook<T>(hook: () => T | PromiseLike<T>): Promise<T> {
    this.running++;
    try {
      return await this.#watchdog.watch(() => this.#scope.run(true, hook));
    } finally {
      this.running--;
    }
  }

  /** Call on close: before Node 24, an `AsyncLocalStorage` that is in use slows every promise of the process. */
  release(): void {
    this.#scope.disable();
  }
}

/** Starts each call in the async context in which it was made, whatever an earlier call set with `enterWith`. */
export class HandlerScope {
  static #keepsStores: boolean | undefined;
  readonly #resource = new AsyncResource('xkafka:handler');
  /** Before Node 24, `enterWith` writes to the resource, so each call needs one of its own, which costs more. */
  readonly #needsCopies: boolean;

  constructor() {
    HandlerScope.#keepsStores ??= resourcesKeepStores();
    this.#needsCopies = HandlerScope.#keepsStores;
  }

  call<First, Second, Third, Result>(
    handler: (first: First, second: Second, third: Third) => Result,
    first: First,
    second: Second,
    third: Third,
  ): Result {
    const resource = this.#needsCopies ? this.#resource.runInAsyncScope(newResource) : this.#resource;
    return resource.runInAsyncScope(handler, undefined, first, second, third);
  }
}

function newResource(): AsyncResource {
  return new AsyncResource('xkafka:handler');
}

function resourcesKeepStores(): boolean {
  const storage = new AsyncLocalStorage<true>();
  const resource = newResource();
  resource.runInAsyncScope(() => storage.enterWith(true));
  const isKept = resource.runInAsyncScope(() => storage.getStore()) === true;
  storage.disable();
  return isKept;
}

/** What to wait for when a handler has given `result`. One that returns `records.map(async ...)` is still at work. */
export function completionOf(result: unknown): unknown {
  return Array.isArray(result) && result.some(isPromiseLike) ? Promise.all(result).then(ignore) : result;
}
