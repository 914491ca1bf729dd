import type { LookupFunction, Socket } from 'node:net';
import { type Api, type BrokerMetadata, type Init, KafkaError } from '@x/protocol';
import { ApiVersions, frameRequest, parseResponse } from '@x/protocol/messages';
import { Alarm, type Deferred, deferred, ignore, restate } from '@x/shared';
import Deque from 'denque';
import { describeBroker } from './address.ts';
import { explainEnd, explainSilence, explainSlowHandshake, noteWorking, type Stage } from './diagnosis.ts';
import { FrameReader } from './frame-reader.ts';
import { findRoute, type Route } from './route.ts';
import type { LinkSettings, TlsOptions } from './settings.ts';
import { openSocket } from './socket.ts';

/** If a deadline's timer fires this many ms late, the event loop was blocked and the broker may not be at fault. */
const BLOCKED_MS = 250;

export type ApiShape = Omit<Api<unknown, unknown>, 'request' | 'response'>;

/** A request that has been written to the socket. A post is one that expects no reply (`acks: 0`). */
export interface InFlightRequest {
  readonly api: ApiShape;
  readonly version: number;
  readonly body: readonly Uint8Array[];
  /** How long the broker is allowed to hold it, such as a Fetch's `maxWaitMs`. */
  readonly waitMs: number;
  /** As in `RequestOptions`. */
  readonly replyMemory?: ((bytes: number) => Buffer) | undefined;
  /** Takes the reply's body; what it throws ends the connection. For a post the body is empty. */
  complete(body: Buffer): void;
  fail(error: KafkaError): void;
}

/** One socket to one broker: pipelines requests, matches replies, and ends on the first fault of any kind. */
export class Connection {
  readonly broker: BrokerMetadata;
  readonly settings: LinkSettings;
  stage: Stage = 'route';
  /** The TLS options of this connection, once it has them. */
  tls: TlsOptions | undefined;
  /** The broker reads nothing from this socket until this time, to enforce a quota (KIP-219). */
  throttledUntil = Number.NEGATIVE_INFINITY;
  /** Why it ended, once it has. */
  error: KafkaError | undefined;
  /** Whether it ended with requests in flight. Any earlier post counts, since a broker refuses one by closing the socket. */
  heldWork = false;
  /** The id of the latest request. */
  correlationId = 0;

  readonly #lookup: LookupFunction | undefined;
  readonly #onEnd: (error: KafkaError) => void;
  readonly #alarm: Alarm;
  readonly #ready = deferred();
  readonly #ended = deferred<never>();
  readonly #inFlight = new Deque<{ correlationId: number; request: InFlightRequest }>();
  readonly #posts = new Deque<InFlightRequest>();
  #socket: Socket | undefined;
  #drained: Deferred<void> | undefined;
  #heldMs = 0;
  #handshaking = false;
  #posted = false;
  /** The broker takes requests one at a time, so each one's time counts from the end of the one before. */
  #progressAt = 0;
  #progressWallTime = 0;
  #graceUntil = Number.NEGATIVE_INFINITY;

  constructor(
    broker: BrokerMetadata,
    settings: LinkSettings,
    onEnd: (error: KafkaError) => void,
    lookup?: LookupFunction,
  ) {
    this.broker = broker;
    this.settings = settings;
    this.#lookup = lookup;
    this.#onEnd = onEnd;
    this.#alarm = new Alarm(settings.clock, () => this.#judgeDeadline(), { background: true });
  }

  get pending(): number {
    return this.#inFlight.length + this.#posts.length;
  }

  /** The sum of the in-flight requests' `waitMs`: how long a request that is written now may wait behind them. */
  get heldMs(): number {
    return this.#heldMs;
  }

  /** Whether it has been idle for `idleTimeoutMs`. This uses the wall clock, since timers stop in a suspended process. */
  get stale(): boolean {
    const { clock, idleTimeoutMs } = this.settings;
    return this.pending === 0 && clock.wallTime() - this.#progressWallTime >= idleTimeoutMs;
  }

  /** Dials if need be and runs `steps`, all under the connect timeout. A failure ends the connection. */
  async handshake<T>(steps: () => Promise<T>): Promise<T> {
    this.#handshaking = true;
    this.#noteProgress();
    try {
      if (this.#socket) this.#socket.ref();
      else this.#open();
      return await Promise.race([this.#ready.promise.then(steps), this.#ended.promise]);
    } catch (error) {
      this.end(error instanceof KafkaError ? error : explainEnd(error, this));
      throw this.error;
    } finally {
      this.#handshaking = false;
      this.#noteProgress();
    }
  }

  /** A request of the handshake. */
  call<Request, Response>(
    api: Api<Request, Response>,
    version: number,
    request: Init<Request>,
  ): Promise<Response> {
    return new Promise((resolve, fail) => {
      const complete = (body: Buffer) => resolve(api.response.decode(body, version));
      this.write(
        { api, version, body: api.request.encode(request, version), waitMs: 0, complete, fail },
        true,
      );
    });
  }

  write(request: InFlightRequest, expectReply: boolean): void {
    const socket = this.#socket;
    if (this.error || !socket) {
      request.fail(this.error ?? explainEnd(undefined, this));
      return;
    }
    const wasIdle = this.pending === 0;
    this.correlationId = (this.correlationId + 1) & 0x7fff_ffff;
    if (expectReply) this.#inFlight.push({ correlationId: this.correlationId, request });
    else this.#posts.push(request);
    this.#posted ||= !expectReply;
    this.#heldMs += request.waitMs;
    if (wasIdle && !this.#handshaking) {
      socket.ref();
      this.#noteProgress();
    }
    const { api, version, body } = request;
    const chunks = frameRequest(api, version, this.correlationId, this.settings.clientId, body);
    socket.cork();
    chunks.forEach((chunk, index) => {
      socket.write(chunk, !expectReply && index === chunks.length - 1 ? this.#flushed : undefined);
    });
    socket.uncork();
  }

  /** Resolves when nothing is pending. */
  drained(): Promise<void> {
    if (this.pending === 0) return Promise.resolve();
    this.#drained ??= deferred();
    return this.#drained.promise;
  }

  /** Destroys the socket and fails what is on it, oldest first. */
  end(error: KafkaError): void {
    if (this.error) return;
    this.error = error;
    this.#alarm.cancel();
    this.#socket?.destroy();
    this.#ended.reject(error);
    const cut = [...this.#inFlight.toArray().map(({ request }) => request), ...this.#posts.toArray()];
    this.heldWork = cut.length > 0 || this.#posted;
    this.#inFlight.clear();
    this.#posts.clear();
    for (const request of cut) request.fail(restate(error, { outcome: 'unknown' }));
    this.#drained?.resolve();
    this.#onEnd(error);
  }

  #open(): void {
    const route = findRoute(this);
    if (!(route instanceof Promise)) {
      this.#dial(route);
      return;
    }
    // There is no socket yet to keep the process alive, and the deadline's own timer does not.
    const { clock, connectTimeoutMs } = this.settings;
    const keepAlive = clock.setTimer(2 * connectTimeoutMs, ignore);
    this.#ended.promise.catch(() => keepAlive.cancel());
    route
      .then((found) => {
        keepAlive.cancel();
        if (this.error) found.dialed?.destroy();
        else this.#dial(found);
      })
      .catch((error) => this.end(error instanceof KafkaError ? error : explainEnd(error, this)));
  }

  #dial(route: Route): void {
    this.stage = 'tcp';
    this.tls = route.tls;
    const memoryFor = (bytes: number) =>
      this.#inFlight.peekFront()?.request.replyMemory?.(bytes) ?? Buffer.allocUnsafe(bytes);
    const frames = new FrameReader(
      this.settings.maxResponseBytes,
      (frame) => this.#receive(frame),
      memoryFor,
    );
    this.#socket = openSocket(this.broker, route, this.#lookup, frames, {
      connected: () => {
        this.stage = 'tls';
      },
      ready: () => {
        this.stage = 'connected';
        this.#ready.resolve();
      },
      ended: (error) => this.end(explainEnd(error, this)),
    });
    this.#socket.ref();
  }

  #receive(frame: Buffer): void {
    const head = this.#inFlight.peekFront();
    const correlationId = frame.readInt32BE(0);
    if (correlationId !== head?.correlationId) {
      // Event Hubs answers writes that ask for no answer.
      if (this.#posted) return;
      const awaited = head ? `request ${head.correlationId} was next` : 'none was waiting';
      throw new KafkaError('INVALID_FRAME', `it answered request ${correlationId}, but ${awaited}.`);
    }
    const { request } = head;
    // It stays in flight until it is decoded, so that a malformed reply fails it with the rest.
    request.complete(parseResponse(frame, request.api, request.version).body);
    this.#inFlight.shift();
    if (this.stage !== 'working') {
      // An old broker answers ApiVersions twice, the first time to refuse our version.
      this.stage = request.api.key === ApiVersions.key ? 'negotiated' : 'working';
      if (this.stage === 'working') noteWorking(this);
    }
    this.#finish(request);
  }

  readonly #flushed = (error?: Error | null): void => {
    const request = error ? undefined : this.#posts.shift();
    if (!request) return;
    request.complete(Buffer.alloc(0));
    this.#finish(request);
  };

  #finish(request: InFlightRequest): void {
    this.#heldMs -= request.waitMs;
    if (this.pending === 0) this.#drained?.resolve();
    if (!this.#handshaking) this.#noteProgress();
  }

  #noteProgress(): void {
    if (this.error) return;
    this.#progressAt = this.settings.clock.now();
    this.#progressWallTime = this.settings.clock.wallTime();
    if (this.pending === 0 && !this.#handshaking) this.#socket?.unref();
    this.#alarm.ringBy(this.#deadline());
  }

  #oldest(): InFlightRequest | undefined {
    return this.#inFlight.peekFront()?.request ?? this.#posts.peekFront();
  }

  #allowedMs(): number {
    const { connectTimeoutMs, requestTimeoutMs, idleTimeoutMs } = this.settings;
    if (this.#handshaking) return connectTimeoutMs;
    const oldest = this.#oldest();
    return oldest ? requestTimeoutMs + oldest.waitMs : idleTimeoutMs;
  }

  #deadline(): number {
    return Math.max(Math.max(this.#progressAt, this.throttledUntil) + this.#allowedMs(), this.#graceUntil);
  }

  #judgeDeadline(): void {
    const now = this.settings.clock.now();
    const lateMs = now - this.#deadline();
    const oldest = this.#oldest();
    // After a blocked event loop, allow the full timeout once more: a handshake or a large reply needs several reads.
    if (lateMs > BLOCKED_MS && (oldest || this.#handshaking) && this.#graceUntil < this.#progressAt) {
      this.#graceUntil = now + this.#allowedMs();
    }
    if (now < this.#deadline()) this.#alarm.ringBy(this.#deadline());
    else if (this.#handshaking) this.end(explainSlowHandshake(this));
    else if (oldest) this.end(explainSilence(oldest.api.name, this.#allowedMs(), this));
    else this.retire();
  }

  /** Ends an idle connection, which is no fault. */
  retire(): void {
    this.#posted = false;
    this.end(
      new KafkaError('CONNECTION_LOST', `Closed an idle connection to ${describeBroker(this.broker)}.`, {
        retriable: true,
      }),
    );
  }
}
