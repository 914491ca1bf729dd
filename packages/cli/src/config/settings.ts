import type { Address } from '@x/net';
import { misuse } from '../failure.ts';
import type { Stdio } from '../terminal/terminal.ts';
import type { ClientSettings } from './client-settings.ts';

export interface ConnectionFlags {
  brokers?: string;
  config?: string;
}

export interface Settings {
  bootstrapServers: Address[];
  /** Where the bootstrap servers were found, in the user's words. */
  source: string;
  client: ClientSettings;
  /** The keys of the --config file that have no effect. */
  ignored: string[];
}

/** A file's brokers come before the environment's, so that its credentials go to the cluster that they are for. */
export async function loadSettings(flags: ConnectionFlags, env: Stdio['env']): Promise<Settings> {
  const file =
    flags.config === undefined
      ? undefined
      : await (await import('./client-properties.ts')).loadClientProperties(flags.config, {
          brokers: flags.brokers,
          env,
        });
  const sources = [
    ['--brokers', flags.brokers],
    [`bootstrap.servers of ${flags.config}`, file?.brokers],
    ['KAFKA_BROKERS', env.KAFKA_BROKERS || undefined],
  ] as const;
  const [source, list] = sources.find(([, list]) => list !== undefined) ?? [];
  if (source === undefined || list === undefined) {
    throw misuse(
      'No brokers are given.',
      'Pass --brokers host:9092, set KAFKA_BROKERS, or pass a --config file that has bootstrap.servers.',
      '"xkafka broker" runs a cluster on this machine.',
    );
  }
  const entries = list.split(/[\s,]+/).filter(Boolean);
  if (entries.length === 0) throw misuse(`${source} is empty. Give addresses such as localhost:9092.`);
  return {
    bootstrapServers: entries.map((entry) => parseServer(entry, source)),
    source,
    client: file?.client ?? {},
    ignored: file?.ignored ?? [],
  };
}

/** As in Java, a listener's name may stand before the address, and means nothing. */
function parseServer(entry: string, source: string): Address {
  const [, ipv6, name, port] = /^(?:[\w.-]+:\/\/)?(?:\[([\w:.%]+)\]|([\w.-]+)):(\d{1,5})$/.exec(entry) ?? [];
  const host = ipv6 ?? name;
  if (host !== undefined && Number(port) >= 1 && Number(port) <= 65_535) return { host, port: Number(port) };
  // What is more than a name and a port may be a connection string, and a long run of letters and digits a key.
  const shown = /^[\w.-]+(:\d{0,6})?$/.test(entry) && !/[a-z\d]{20}/i.test(entry) ? `"${entry}"` : 'An entry';
  throw misuse(`${shown} in ${source} is not host:port, such as localhost:9092.`);
}

export function formatAddress({ host, port }: Address): string {
  return host.includes(':') ? `[${host}]:${port}` : `${host}:${port}`;
}
