import type { Socket } from 'node:net';
import { KafkaError, messageOf } from '@x/protocol';
import { ignore, invalidOption, isPromiseLike } from '@x/shared';
import { describeBroker } from './address.ts';
import type { Circumstances } from './diagnosis.ts';
import type { TlsOptions } from './settings.ts';

/** What the application's `tls` and `dial` options gave for one connection. */
export interface Route {
  readonly tls: TlsOptions | undefined;
  /** The TCP socket, if `dial` has opened it. */
  readonly dialed: Socket | undefined;
}

/** `error` is set once the connection has ended, as it does at `connectTimeoutMs`. */
type Attempt = Circumstances & { readonly error: KafkaError | undefined };

/** Calls those options, and returns a promise only if one of them does. */
export function findRoute(attempt: Attempt): Route | Promise<Route> {
  const { tls } = attempt.settings;
  if (typeof tls !== 'function') return dialWith(tls, attempt);
  return tls().then(
    (options) => dialWith(options, attempt),
    ({ code, message, retriable }: KafkaError) => {
      throw new KafkaError(code, `Cannot connect to ${describeBroker(attempt.broker)}: ${message}`, {
        retriable,
      });
    },
  );
}

function dialWith(tls: TlsOptions | undefined, attempt: Attempt): Route | Promise<Route> {
  const { dial } = attempt.settings;
  if (!dial || attempt.error) return { tls, dialed: undefined };
  const { host, port } = attempt.broker;
  const failed = (error: unknown): never => {
    if (error instanceof KafkaError) throw error;
    // No `cause`: the error of a proxy's client holds its options, and with them the proxy's password.
    const reason = messageOf(error).trim().replace(/\.$/, '');
    const message = `Cannot connect to ${describeBroker(attempt.broker)}: the \`dial\` function failed: ${reason}. Check the proxy or tunnel, and that it can reach this address.`;
    throw new KafkaError('CONNECTION_FAILED', message, { retriable: true });
  };
  const take = (socket: Socket): Route => {
    if (typeof socket?.setNoDelay !== 'function')
      throw invalidOption('Cluster', 'option "dial" must return a net.Socket, or a promise of one.');
    // The socket may fail before the connection listens to it, or after the connection has given up on it.
    socket.on('error', ignore);
    return socket.destroyed ? failed('its socket is closed') : { tls, dialed: socket };
  };
  let dialed: ReturnType<typeof dial>;
  try {
    dialed = dial({ host, port });
  } catch (error) {
    return failed(error);
  }
  return isPromiseLike(dialed) ? Promise.resolve(dialed).then(take, failed) : take(dialed);
}
