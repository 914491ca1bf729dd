import {
  type Api,
  type BrokerMetadata,
  type Capabilities,
  type Init,
  KafkaError,
  messageOf,
  type Reply,
  type RequestBody,
  type RequestOptions,
} from '@x/protocol';
import { Alarm, abortError, Backoff, ignore, onAbort, queueMicrotask, restate } from '@x/shared';
import Deque from 'denque';
import { events } from '../events.ts';
import { authenticate } from '../sasl/authenticate.ts';
import { describeBroker } from './address.ts';
import { AddressRace } from './address-race.ts';
import type { Connection } from './connection.ts';
import { reportRequest } from './sent-request.ts';
import type { LinkSettings } from './settings.ts';
import { chooseVersion } from './versions.ts';

const MAX_PENDING = 65_536;

/** A connection that has negotiated versions and authenticated. */
interface Ready {
  readonly connection: Connection;
  readonly capabilities: Capabilities;
  /** When SASL has to run again (KIP-368), or `Infinity`. */
  reauthenticateAt: number;
}

/** A request that waits until there is a connection that it may be written to. */
interface Waiter {
  start(ready: Ready): void;
  fail(error: KafkaError): void;
}

export interface LinkObserver {
  dialing(): void;
  connected(): void;
  /** A connection could not be made, or ended with work on it. It returns the error for calls that still wait. */
  failed(error: KafkaError): KafkaError;
  /** The link has neither a socket nor work. */
  idle(): void;
}

/**
 * The connection to one broker for one purpose, such as fetching. It connects on demand, and queues requests in order
 * while it connects, backs off, re-authenticates or is throttled.
 */
export class Link {
  readonly broker: BrokerMetadata;
  readonly #settings: LinkSettings;
  readonly #purpose: string;
  readonly #observer: LinkObserver | undefined;
  readonly #backoff: Backoff;
  readonly #alarm: Alarm;
  readonly #waiters = new Deque<Waiter>();
  /** Set from the first dial until the connection has ended or been dropped. */
  #race: AddressRace<Ready> | undefined;
  /** Undefined during a handshake. */
  #ready: Ready | undefined;
  #reauthenticating = false;
  #reconnectAt = Number.NEGATIVE_INFINITY;
  #closed: KafkaError | undefined;

  constructor(broker: BrokerMetadata, settings: LinkSettings, purpose: string, observer?: LinkObserver) {
    this.broker = broker;
    this.#settings = settings;
    this.#purpose = purpose;
    this.#observer = observer;
    this.#backoff = new Backoff(settings.random);
    this.#alarm = new Alarm(settings.clock, () => this.#pump());
  }

  send<Request, Response>(
    api: Api<Request, Response>,
    body: RequestBody<Request>,
    options?: RequestOptions,
  ): Promise<Reply<Response>> {
    return this.#request(api, body, options, true, (bytes, version, connection) => {
      const response = api.response.decode(bytes, version);
      this.#noteThrottle(response, api.name, connection);
      return { body: response, version, broker: this.broker };
    });
  }

  post<Request, Response>(
    api: Api<Request, Response>,
    body: RequestBody<Request>,
    options?: RequestOptions,
  ): Promise<void> {
    return this.#request(api, body, options, false, () => undefined);
  }

  capabilities(signal?: AbortSignal): Promise<Capabilities> {
    return this.#enqueue(signal, (ready, resolve) => resolve(ready.capabilities));
  }

  /** Fails what waits, and all later calls, with `error`; resolves when nothing is left on the socket. */
  drain(error: KafkaError): Promise<void> {
    this.#closed ??= error;
    this.#failWaiters(error);
    return this.#ready?.connection.drained() ?? Promise.resolve();
  }

  /** Fails what is pending, and all later calls, with `error`. */
  close(
    error = new KafkaError('CLOSED', `The connection to ${describeBroker(this.broker)} is closed.`),
  ): void {
    this.#closed ??= error;
    this.#race?.end(error);
    this.#failWaiters(error);
  }

  #request<Request, Response, Result extends Reply<Response> | undefined>(
    api: Api<Request, Response>,
    body: RequestBody<Request>,
    options: RequestOptions | undefined,
    expectReply: boolean,
    read: (bytes: Buffer, version: number, connection: Connection) => Result,
  ): Promise<Result> {
    const { onRequest, clock } = this.#settings;
    const queuedAt = onRequest ? clock.now() : 0;
    return this.#enqueue(options?.signal, ({ connection, capabilities }, resolve, reject) => {
      const version = chooseVersion(api, connection, capabilities, options);
      const request =
        typeof body === 'function' ? (body as (version: number) => Init<Request>)(version) : body;
      const chunks = api.request.encode(request, version);
      const report =
        onRequest &&
        reportRequest(onRequest, clock, queuedAt, { api, version, broker: this.broker, body: request });
      const fail = (error: KafkaError) => {
        reject(error);
        report?.({ reply: undefined, replyBytes: 0, error });
      };
      const complete = (bytes: Buffer) => {
        const result = read(bytes, version, connection);
        resolve(result);
        report?.({ reply: result?.body, replyBytes: bytes.length, error: undefined });
        this.#backoff.reset();
        if (this.#waiters.length > 0) queueMicrotask(() => this.#pump());
      };
      connection.write(
        {
          api,
          version,
          body: chunks,
          waitMs: options?.waitMs ?? 0,
          replyMemory: options?.replyMemory,
          complete,
          fail,
        },
        expectReply,
      );
    });
  }

  #enqueue<Result>(
    signal: AbortSignal | undefined,
    run: (ready: Ready, resolve: (result: Result) => void, fail: Waiter['fail']) => void,
  ): Promise<Result> {
    return new Promise((resolve, reject) => {
      const refusal = signal?.aborted ? abortError(signal) : (this.#closed ?? this.#overload());
      if (refusal) return reject(unwritten(refusal));
      let started = false;
      const listener =
        signal &&
        onAbort(signal, () => {
          if (!started) this.#withdraw(waiter);
          reject(abortError(signal, { outcome: started ? 'unknown' : 'not-written' }));
        });
      const succeed = (result: Result) => {
        listener?.remove();
        resolve(result);
      };
      const waiter: Waiter = {
        start(ready) {
          started = true;
          run(ready, succeed, waiter.fail);
        },
        fail(error) {
          listener?.remove();
          reject(error);
        },
      };
      this.#waiters.push(waiter);
      this.#pump();
    });
  }

  #overload(): KafkaError | undefined {
    if (this.#waiters.length + (this.#ready?.connection.pending ?? 0) < MAX_PENDING) return undefined;
    const message = `${MAX_PENDING} requests are waiting for ${describeBroker(this.broker)}. Await some before making more.`;
    return new KafkaError('TOO_MANY_REQUESTS', message, { retriable: true });
  }

  #withdraw(waiter: Waiter): void {
    const index = this.#waiters.toArray().indexOf(waiter);
    if (index >= 0) this.#waiters.removeOne(index);
    if (this.#waiters.length === 0) this.#alarm.cancel();
  }

  /** Writes queued requests until one has to wait, and arranges to be called again when that wait is over. */
  #pump(): void {
    if (this.#ready?.connection.stale) this.#drop(this.#ready.connection);
    for (let waiter = this.#waiters.peekFront(); waiter; waiter = this.#waiters.peekFront()) {
      const ready = this.#ready;
      if (!ready && this.#race) return;
      const now = this.#settings.clock.now();
      const pausedUntil = ready ? ready.connection.throttledUntil : this.#reconnectAt;
      if (now < pausedUntil) {
        this.#alarm.ringBy(pausedUntil);
        return;
      }
      if (!ready) {
        this.#connect();
        return;
      }
      // The broker checks the SASL session when it reads a request, which may be only after a held Fetch or JoinGroup.
      if (now + ready.connection.heldMs >= ready.reauthenticateAt) {
        if (ready.connection.pending === 0) this.#reauthenticate(ready);
        return;
      }
      this.#waiters.shift();
      try {
        waiter.start(ready);
      } catch (error) {
        waiter.fail(unwritten(error));
      }
    }
  }

  #connect(): void {
    const race: AddressRace<Ready> = new AddressRace(this.broker, this.#settings, {
      open: async (connection, capabilities) => {
        const reauthenticateAt = await authenticate(connection, capabilities);
        this.#observer?.connected();
        this.#publish('connected');
        return { connection, capabilities, reauthenticateAt };
      },
      opened: (ready) => this.#resume(ready),
      ended: (connection, error) => race === this.#race && this.#ended(connection, error),
    });
    this.#race = race;
    this.#observer?.dialing();
    race.start();
  }

  #reauthenticate(ready: Ready): void {
    this.#ready = undefined;
    this.#reauthenticating = true;
    const { connection, capabilities } = ready;
    // A failure arrives through `#ended`.
    connection
      .handshake(() => authenticate(connection, capabilities))
      .then((reauthenticateAt) => this.#resume({ ...ready, reauthenticateAt }), ignore);
  }

  #resume(ready: Ready): void {
    if (ready.connection.error) return;
    this.#ready = ready;
    this.#reauthenticating = false;
    this.#pump();
  }

  /** Lets a connection go without failing the waiters. */
  #drop(connection: Connection): void {
    this.#race = this.#ready = undefined;
    connection.retire();
  }

  #ended(connection: Connection, error: KafkaError): void {
    const wasReauthenticating = this.#reauthenticating;
    const faulted = !this.#ready || connection.heldWork;
    this.#race = this.#ready = undefined;
    this.#reauthenticating = false;
    this.#publish('disconnected', error);
    if (this.#closed) return;
    if (faulted && !wasReauthenticating) {
      this.#reconnectAt = this.#settings.clock.now() + this.#backoff.next();
      // Fail the queued requests too. Otherwise they would overtake the retries of those that were in flight.
      this.#failWaiters(this.#observer?.failed(error) ?? error);
    } else if (this.#waiters.length > 0) {
      // Reconnect at once. A broker refuses to re-authenticate as another principal, but accepts it on a new connection.
      this.#pump();
    } else {
      this.#observer?.idle();
    }
  }

  #failWaiters(error: KafkaError): void {
    this.#alarm.cancel();
    for (let waiter = this.#waiters.shift(); waiter; waiter = this.#waiters.shift())
      waiter.fail(unwritten(error));
  }

  #noteThrottle(response: unknown, api: string, connection: Connection): void {
    const { throttleTimeMs = 0 } = response as { throttleTimeMs?: number };
    if (throttleTimeMs <= 0) return;
    const { clock, clientId, idleTimeoutMs } = this.#settings;
    // Cap the pause, since queued requests have no other deadline. A socket that is idle for longer is replaced anyway.
    connection.throttledUntil = clock.now() + Math.min(throttleTimeMs, idleTimeoutMs);
    if (events.throttle.hasSubscribers)
      events.throttle.publish({ clientId, broker: this.broker, api, throttleTimeMs });
  }

  #publish(state: 'connected' | 'disconnected', error?: KafkaError): void {
    if (!events.connection.hasSubscribers) return;
    const { clientId } = this.#settings;
    events.connection.publish({ clientId, broker: this.broker, purpose: this.#purpose, state, error });
  }
}

/** Marks the failure of a request that reached no socket. */
export function unwritten(error: unknown): KafkaError {
  return error instanceof KafkaError
    ? restate(error, { outcome: 'not-written' })
    : new KafkaError('INVALID_REQUEST', `Cannot encode a request: ${messageOf(error)}`, {
        cause: error,
        outcome: 'not-written',
      });
}
