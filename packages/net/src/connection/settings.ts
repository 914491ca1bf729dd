import type { Socket } from 'node:net';
import type { ConnectionOptions } from 'node:tls';
import type { Clock } from '@x/protocol';
import { systemClock } from '@x/shared';
import type { SaslMechanism } from '../sasl/mechanism.ts';
import type { SentRequest } from './sent-request.ts';

export interface Address {
  readonly host: string;
  readonly port: number;
}

/** Node's own TLS options. */
export type TlsOptions = Omit<ConnectionOptions, 'host' | 'port' | 'path' | 'socket'>;

/** Opens a TCP socket, which may still be connecting. */
export interface Dialer {
  (address: Address): Socket | PromiseLike<Socket>;
  /**
   * The URL of a module whose default export is this function. Neither functions nor sockets can cross threads, so
   * without it heartbeats stay on the main thread.
   */
  readonly moduleUrl?: string | undefined;
}

/** All that it takes to open and keep a connection. */
export interface LinkSettings {
  readonly clientId: string;
  /** A function is called for each connection, and rejects with a `KafkaError`. */
  readonly tls: TlsOptions | (() => Promise<TlsOptions>) | undefined;
  readonly sasl: SaslMechanism | undefined;
  readonly dial: Dialer | undefined;
  readonly onRequest?: ((request: SentRequest) => unknown) | undefined;
  readonly connectTimeoutMs: number;
  readonly requestTimeoutMs: number;
  readonly idleTimeoutMs: number;
  readonly maxResponseBytes: number;
  readonly clock: Clock;
  readonly random: () => number;
}

/** Fills in the defaults. */
export function linkSettings(
  given: { [Name in keyof LinkSettings]?: LinkSettings[Name] | undefined },
): LinkSettings {
  return {
    clientId: given.clientId ?? 'xkafka',
    tls: given.tls,
    sasl: given.sasl,
    dial: given.dial,
    onRequest: given.onRequest,
    connectTimeoutMs: given.connectTimeoutMs ?? 8_000,
    requestTimeoutMs: given.requestTimeoutMs ?? 30_000,
    // Cloud load balancers silently drop a link that is idle for four minutes or more.
    idleTimeoutMs: given.idleTimeoutMs ?? 180_000,
    maxResponseBytes: given.maxResponseBytes ?? 256 * 1024 * 1024,
    clock: given.clock ?? systemClock,
    random: given.random ?? Math.random,
  };
}
