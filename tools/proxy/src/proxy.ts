import { once } from 'node:events';
import { type AddressInfo, connect, createServer, type Server, type Socket } from 'node:net';
import { type SecureContext, TLSSocket } from 'node:tls';
import type { Api, Init } from '@x/protocol';
import { type Effect, Fault, type Match, type Seen } from './fault.ts';
import { type Address, ProxyLink } from './link.ts';
import {
  type AnyApi,
  decodeReply,
  encodeReply,
  type RequestHeader,
  refusesVersion,
  withErrorCode,
} from './wire.ts';

const HOST = '127.0.0.1';

type LinkFilter = (link: ProxyLink) => boolean;

/** Stands between clients and plaintext listeners, on loopback, and does to their traffic what it is told. */
export class FaultProxy {
  /** Added to each frame, each way, in ms. */
  delayMs = 0;
  /** A link that was quiet for longer than this many ms goes half-open, as behind a NAT. */
  idleLimitMs = Infinity;
  /** What becomes of new connections. */
  accepting: 'pass' | 'reset' | 'half-open' = 'pass';
  /** With this, clients speak TLS to the proxy, which ends it there so that it can read their requests. */
  tls: SecureContext | undefined;
  /** How many connections it has been offered. */
  connections = 0;
  readonly links = new Set<ProxyLink>();
  /** Of those that change traffic, the first that matches a request acts on it. */
  readonly faults = new Set<Fault>();
  /** The filters of `silence` that are in force. */
  readonly silences = new Set<LinkFilter>();
  /** What `watchReplies` was given, by API key. */
  readonly replyWatchers = new Map<number, (reply: Buffer, request: RequestHeader) => void>();
  readonly #servers: Server[] = [];
  readonly #dialing = new Map<Socket, Address>();
  #dialPort = 0;

  static async start(): Promise<FaultProxy> {
    const proxy = new FaultProxy();
    proxy.#dialPort = await proxy.#serve((client) => proxy.#dialedBy(client));
    return proxy;
  }

  /** For a `Cluster`'s option of this name: routes its every socket through the proxy. */
  readonly dial = ({ host, port }: Address): Socket => {
    const socket = connect({ host: HOST, port: this.#dialPort });
    this.#dialing.set(socket, { host, port });
    return socket.once('close', () => this.#dialing.delete(socket));
  };

  /** Opens a port that leads to `target`. For `startKafka`'s `proxy` option, which has brokers advertise it. */
  readonly listen = (target: Address): Promise<number> => this.#serve(() => target);

  /** Closes the connections that are open now. */
  cut(only: LinkFilter = () => true): void {
    for (const link of this.links) if (only(link)) link.cut();
  }

  /** Makes the connections that are open now swallow everything, without closing. */
  halfOpen(only: LinkFilter = () => true): void {
    for (const link of this.links) if (only(link)) link.halfOpen();
  }

  /** Makes these connections half-open, later ones too. The result ends that, and cuts those that it struck. */
  silence(only: LinkFilter): () => void {
    this.silences.add(only);
    this.halfOpen(only);
    return () => {
      this.silences.delete(only);
      this.cut(only);
    };
  }

  /** Shows each reply as the broker gave it, whatever a fault then does to it. An API has one watcher at a time. */
  watchReplies<Response>(
    api: Api<unknown, Response>,
    watcher: (reply: Response, request: RequestHeader) => void,
  ): void {
    this.replyWatchers.set(api.key, (reply, request) =>
      watcher(decodeReply(api, request.version, reply), request),
    );
  }

  /** Only records the requests, all of them unless `times` is given. */
  watch<Request>(api: Api<Request, unknown>, match: Match<Request> = {}): Fault<Request> {
    return this.#add(api, { kind: 'watch' }, { times: Infinity, ...match });
  }

  /** The broker never gets the request, and the connection is cut. */
  dropRequest<Request>(api: Api<Request, unknown>, match?: Match<Request>): Fault<Request> {
    return this.#add(api, { kind: 'drop-request' }, match);
  }

  /** The broker acts on the request; the connection is cut in place of its reply. */
  dropReply<Request>(api: Api<Request, unknown>, match?: Match<Request>): Fault<Request> {
    return this.#add(api, { kind: 'drop-reply' }, match);
  }

  /** Keeps the request, and those behind it, until `clear`. They then arrive even if the client has hung up. */
  holdRequest<Request>(api: Api<Request, unknown>, match?: Match<Request>): Fault<Request> {
    return this.#add(api, { kind: 'hold-request' }, match);
  }

  /** Keeps the reply, and those behind it, until `clear`. */
  holdReply<Request>(api: Api<Request, unknown>, match?: Match<Request>): Fault<Request> {
    return this.#add(api, { kind: 'hold-reply' }, match);
  }

  /** Replies in the broker's place; the broker never gets the request. */
  answer<Request, Response>(
    api: Api<Request, Response>,
    reply: (body: Request, request: Seen<Request>) => Init<Response>,
    match?: Match<Request>,
  ): Fault<Request> {
    const encode = (request: Seen<Request>) => encodeReply(api, request, reply(request.body, request));
    return this.#add(api, { kind: 'answer', reply: encode }, match);
  }

  /** The broker acts on the request, and the client gets what `change` makes of its reply. */
  rewrite<Request, Response>(
    api: Api<Request, Response>,
    change: (reply: Response, request: Seen<Request>) => Init<Response>,
    match?: Match<Request>,
  ): Fault<Request> {
    const encode = (request: Seen<Request>, real: Buffer) =>
      refusesVersion(api, real)
        ? real
        : encodeReply(api, request, change(decodeReply(api, request.version, real), request));
    return this.#add(api, { kind: 'rewrite', reply: encode }, match);
  }

  /** The broker acts on the request, but every error code of its reply becomes `code`. */
  failReply<Request>(api: Api<Request, unknown>, code: number, match?: Match<Request>): Fault<Request> {
    return this.rewrite(api, (reply, { version }) => withErrorCode(api, version, reply, code), match);
  }

  /** Ends every fault and setting. Links that are half-open stay so. */
  heal(): void {
    this.delayMs = 0;
    this.idleLimitMs = Infinity;
    this.accepting = 'pass';
    this.silences.clear();
    for (const fault of this.faults) fault.clear();
  }

  async close(): Promise<void> {
    const closed = this.#servers.map((server) => new Promise((resolve) => server.close(resolve)));
    this.cut();
    await Promise.all(closed);
  }

  #add<Request>(api: AnyApi, effect: Effect<Request>, match: Match<Request> = {}): Fault<Request> {
    const fault = new Fault(api, effect, match);
    this.faults.add(fault as Fault);
    void fault.cleared.then(() => this.faults.delete(fault as Fault));
    return fault;
  }

  async #serve(route: (client: Socket) => Address | undefined): Promise<number> {
    const server = createServer({ noDelay: true }, (client) => this.#accept(client, route(client)));
    this.#servers.push(server);
    await once(server.listen(0, HOST), 'listening');
    return (server.address() as AddressInfo).port;
  }

  /** `dial` returns at once, so all its sockets come to one port, and are told apart by their own. */
  #dialedBy(client: Socket): Address | undefined {
    for (const [socket, target] of this.#dialing) if (socket.localPort === client.remotePort) return target;
    return undefined;
  }

  #accept(client: Socket, target: Address | undefined): void {
    const id = ++this.connections;
    if (!target || this.accepting === 'reset') return void client.resetAndDestroy();
    const socket = this.tls ? new TLSSocket(client, { isServer: true, secureContext: this.tls }) : client;
    const link: ProxyLink = new ProxyLink(this, id, socket, target, () => this.links.delete(link));
    this.links.add(link);
    if (this.accepting === 'half-open') link.halfOpen();
  }
}
