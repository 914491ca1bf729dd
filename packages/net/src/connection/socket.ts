import { connect, isIP, type LookupFunction, type OnReadOpts, type Socket } from 'node:net';
import { queueMicrotask } from '@x/shared';
import type { FrameReader } from './frame-reader.ts';
import type { Route } from './route.ts';
import type { Address } from './settings.ts';

const KEEP_ALIVE_MS = 60_000;
const SCRATCH_BYTES = 64 * 1024;
/** A frame that lacks less than this is read through the scratch memory, along with whatever follows it. */
const DIRECT_READ_BYTES = 4 * 1024;

/** Every socket can share this, since each read is copied out before the next begins. */
let scratch: Buffer | undefined;

export interface SocketEvents {
  /** TCP is up. */
  connected(): void;
  /** TLS, if there is any, is up too. */
  ready(): void;
  /** `error` is undefined when the peer closed the socket. */
  ended(error: unknown): void;
}

/** Opens a TCP or TLS socket whose bytes go to `frames`. */
export function openSocket(
  address: Address,
  { tls, dialed }: Route,
  lookup: LookupFunction | undefined,
  frames: FrameReader,
  events: SocketEvents,
): Socket {
  const { host, port } = address;
  const receive = (bytes: number, buffer: Buffer, inPlace: boolean) => {
    try {
      if (inPlace) frames.advance(bytes);
      else frames.push(buffer, bytes);
    } catch (error) {
      events.ended(error);
    }
  };
  // Reading straight into the frame saves a copy of every fetched byte.
  const onread: OnReadOpts = {
    buffer() {
      scratch ??= Buffer.allocUnsafeSlow(SCRATCH_BYTES);
      return frames.missing >= DIRECT_READ_BYTES ? frames.gap() : scratch;
    },
    callback(bytes, buffer) {
      receive(bytes, buffer as Buffer, buffer !== scratch);
      return true;
    },
  };

  const direct = { host, port, onread, lookup, autoSelectFamily: false };
  const route = dialed ? { host, socket: dialed } : direct;
  const socket = tls
    ? process.getBuiltinModule('node:tls').connect({ servername: serverNameOf(host), ...tls, ...route })
    : (dialed ?? connect(direct));
  // A proxy's client may hand its socket over paused.
  if (dialed) socket.on('data', (chunk: Buffer) => receive(chunk.length, chunk, false)).resume();

  const connected = () => {
    socket.setNoDelay(true).setKeepAlive(true, KEEP_ALIVE_MS);
    events.connected();
    if (!tls) events.ready();
  };
  const tcp = dialed ?? socket;
  if (tcp.connecting) tcp.once('connect', connected);
  else queueMicrotask(connected);
  if (tls) socket.once('secureConnect', events.ready);
  socket.on('error', events.ended);
  socket.on('close', () => events.ended(undefined));
  return socket;
}

/**
 * SNI carries no IP address and no trailing dot (RFC 6066), and a Java broker ends the handshake on a name with an
 * underscore. Such a name is left out, as Java's client does, and the certificate is still checked against it.
 */
function serverNameOf(host: string): string | undefined {
  const name = host.replace(/\.$/, '');
  const isLegal = name.split('.').every((label) => /^(?!-)[a-z\d-]{1,63}(?<!-)$/i.test(label));
  return isLegal && !isIP(name) ? name : undefined;
}
