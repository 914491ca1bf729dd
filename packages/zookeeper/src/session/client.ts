import type { Socket } from 'node:net';
import type { Clock } from '@x/protocol';
import zookeeper, { type Client } from 'node-zookeeper-client';

/** For one server to accept a session. It doubles each time that it runs out, in case the server is only slow. */
const HANDSHAKE_TIMEOUT_MS = 2000;

/** The library's inside, which is why its version is pinned. Nothing outside this file touches it. */
interface ConnectionManager {
  socket?: Socket;
  pendingBuffer: Buffer | null;
  connectTimeoutHandler?: NodeJS.Timeout;
  findNextServer(dial: (server: unknown) => void): void;
}

/** The library's client, with the controls that it lacks. */
export interface Controls {
  readonly client: Client;
  /** Why the latest socket failed. The library swallows that. */
  lastError(): Error | undefined;
  /** Makes it try the next server. By itself it waits for ever on one that has gone silent. */
  dropSocket(): void;
  /** Stops it in any state. Its own `close` works only while it is connected. */
  destroy(): void;
}

export function startClient(connect: string, sessionTimeoutMs: number, clock: Clock): Controls {
  const client = zookeeper.createClient(connect, { sessionTimeout: sessionTimeoutMs, spinDelay: 250 });
  const manager = (client as Client & { connectionManager: ConnectionManager }).connectionManager;
  const findNextServer = manager.findNextServer.bind(manager);
  let destroyed = false;
  let lastError: Error | undefined;
  let handshakeTimeoutMs = HANDSHAKE_TIMEOUT_MS;

  // A server that is frozen, or still starting, takes the connection and never answers.
  function supervise(socket: Socket): void {
    const timer = clock.setTimer(handshakeTimeoutMs, () => {
      handshakeTimeoutMs *= 2;
      socket.destroy();
    });
    socket.once('data', () => {
      timer.cancel();
      handshakeTimeoutMs = HANDSHAKE_TIMEOUT_MS;
    });
    socket.once('close', () => timer.cancel());
    socket.on('error', (error) => {
      lastError = error;
    });
  }

  manager.findNextServer = (dial) => {
    // biome-ignore lint/style/noRestrictedGlobals: The library set this timer with the global.
    clearTimeout(manager.connectTimeoutHandler);
    if (destroyed) return;
    findNextServer((server) => {
      if (destroyed) return;
      // Half a frame from the last socket would be taken for the start of this one's first.
      manager.pendingBuffer = null;
      dial(server);
      if (manager.socket) supervise(manager.socket);
    });
  };
  client.connect();

  return {
    client,
    lastError: () => lastError,
    dropSocket: () => manager.socket?.destroy(),
    destroy: () => {
      destroyed = true;
      manager.socket?.destroy();
    },
  };
}
