import type { Clock, Logger } from '@x/protocol';
import { checkOptions, ignore, invalidOption, isPromiseLike, rule } from '@x/shared';
import type { SentRequest } from './connection/sent-request.ts';
import type { Dialer, TlsOptions } from './connection/settings.ts';
import type { Provider } from './credentials/provided.ts';
import { checkTls } from './credentials/tls.ts';
import { type BootstrapServers, parseBootstrapServers } from './routing/bootstrap-servers.ts';
import { checkSasl, type SaslOptions } from './sasl/options.ts';

export interface ClusterOptions {
  /**
   * Where to make the first contact. The client returns here when no known broker answers, or when a broker asks it to
   * (KIP-1102). A function is called each time.
   */
  brokers: BootstrapServers;
  /** Names this client in the brokers' logs, metrics and quotas. Default: `'xkafka'`. */
  clientId?: string | undefined;
  /**
   * `true`, Node's own TLS options, or a function that gives those for every new connection. Certificates are verified
   * unless the options say otherwise. The host name is sent as SNI, without a trailing dot. A name that SNI cannot carry,
   * such as one with an underscore, is verified but not sent; `servername` overrides that. Default: false.
   */
  tls?: boolean | Provider<TlsOptions> | undefined;
  sasl?: SaslOptions | undefined;
  /** Default: warnings and errors go to the console, and the rest nowhere. */
  logger?: Logger | undefined;
  /** The time for TCP, TLS and SASL together, in ms. Default: 8,000. */
  connectTimeoutMs?: number | undefined;
  /** The time for a reply, beyond what the request lets the broker wait, in ms. Default: 30,000. */
  requestTimeoutMs?: number | undefined;
  /** A socket that was idle this many ms is replaced. Keep it below any proxy's limit. Default: 180,000. */
  idleTimeoutMs?: number | undefined;
  /** How often to look for new partitions and topics, in ms. Default: 10,000. */
  metadataMaxAgeMs?: number | undefined;
  /** The largest reply that is accepted, in bytes. Default: 256 MiB. */
  maxResponseBytes?: number | undefined;
  /** Lets brokers that allow it create a missing topic that is sent or subscribed to. Default: false. */
  autoCreateTopics?: boolean | undefined;
  /** Opens each TCP socket, for proxies and tunnels. TLS is laid over it. Default: `net.connect`. */
  dial?: Dialer | undefined;
  /** Hears of each request as it is written, apart from handshakes. Default: none. */
  onRequest?: ((request: SentRequest) => unknown) | undefined;
  /** For tests that replay a schedule. Default: the system's. */
  clock?: Clock | undefined;
  /** For tests that replay a schedule. Default: `Math.random`. */
  random?: (() => number) | undefined;
}

export const defaultLogger: Logger = {
  debug: ignore,
  info: ignore,
  warn: (message) => console.warn(`xkafka: ${message}`),
  error: (message) => console.error(`xkafka: ${message}`),
};

export function checkClusterOptions(options: ClusterOptions): void {
  checkOptions('Cluster', options, {
    brokers: rule.required(
      rule.secret(rule.either(rule.custom('an array of "host:port" strings', Array.isArray), rule.function)),
    ),
    clientId: rule.custom(
      'a string of at most 32,767 bytes',
      (id) => typeof id === 'string' && Buffer.byteLength(id) <= 32_767,
    ),
    tls: rule.secret(rule.either(rule.boolean, rule.object, rule.function)),
    sasl: rule.secret(rule.object),
    logger: rule.withMethods('a logger, such as pino or console', 'debug', 'info', 'warn', 'error'),
    connectTimeoutMs: rule.integer(1),
    requestTimeoutMs: rule.integer(1),
    idleTimeoutMs: rule.integer(1),
    metadataMaxAgeMs: rule.integer(1),
    maxResponseBytes: rule.integer(1_024),
    autoCreateTopics: rule.boolean,
    dial: rule.function,
    onRequest: rule.function,
    clock: rule.withMethods('a clock', 'now', 'wallTime', 'setTimer'),
    random: rule.function,
  });
  if (typeof options.brokers !== 'function') parseBootstrapServers(options.brokers);
  if (options.sasl) checkSasl(options.sasl);
  // A promise has no keys of its own, so it would pass for options that are all left out.
  if (isPromiseLike(options.tls))
    throw invalidOption(
      'Cluster',
      'option "tls" is a promise. Await it, or give the function that returns it.',
    );
  if (typeof options.tls === 'object') checkTls(options.tls);
}
