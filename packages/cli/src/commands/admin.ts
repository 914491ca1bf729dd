import { Admin } from '@x/admin';
import type { Cluster } from '@x/net';
import { type ConnectionFlags, withCluster } from '../config/connect.ts';
import type { Terminal } from '../terminal/terminal.ts';

export interface AdminFlags extends ConnectionFlags {
  json?: boolean;
}

/** The options that every call of an `Admin` needs. */
export interface Call {
  signal: AbortSignal;
}

/** A person is waiting, so this is half the library's default. */
const TIMEOUT_MS = 30_000;

export function withAdmin(
  terminal: Terminal,
  flags: ConnectionFlags,
  work: (admin: Admin, call: Call, cluster: Cluster) => Promise<void>,
): Promise<void> {
  return withCluster(terminal, flags, {}, (cluster) =>
    work(new Admin({ cluster, timeoutMs: TIMEOUT_MS }), { signal: terminal.signal }, cluster),
  );
}
