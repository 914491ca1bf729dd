import type { ClientSettings, Surroundings } from './client-settings.ts';
import { Properties } from './properties.ts';
import { saslOf } from './sasl.ts';
import { tlsOf } from './tls.ts';

const PROTOCOLS = ['PLAINTEXT', 'SSL', 'SASL_PLAINTEXT', 'SASL_SSL'] as const;

/** These tune Java, or serve a mechanism that is not in use. Any other may be a safeguard, or a misspelt one. */
const HARMLESS =
  /^(ssl\.(protocol|provider|(key|trust)manager\.algorithm|secure\.random\.implementation)|security\.providers|sasl\.(kerberos|oauthbearer|login\.(refresh|retry|connect|read))\..*)$/;

export interface ClientProperties {
  brokers: string | undefined;
  client: ClientSettings;
  ignored: string[];
}

/** Reads a client.properties file, with Java's keys or librdkafka's. */
export async function loadClientProperties(
  path: string,
  { brokers: flagged, env }: Surroundings,
): Promise<ClientProperties> {
  const file = new Properties(path);
  const protocol = file.choice(['security.protocol'], PROTOCOLS);
  const orphan = file.keys().find((key) => /^(ssl|sasl)\./.test(key));
  if (!protocol && orphan)
    throw file.fault(
      `It has ${orphan} but no security.protocol. Set that to one of ${PROTOCOLS.join(', ')}.`,
    );
  const brokers = file.get('bootstrap.servers', 'metadata.broker.list');
  const client = {
    clientId: file.get('client.id'),
    requestTimeoutMs: milliseconds(file, 'request.timeout.ms'),
    sasl: protocol?.startsWith('SASL')
      ? await saslOf(file, { brokers: flagged ?? brokers ?? env.KAFKA_BROKERS, env })
      : undefined,
    tls: protocol?.endsWith('SSL') ? await tlsOf(file) : undefined,
  };
  const inForce = ['security.', client.tls && 'ssl.', client.sasl && 'sasl.'];
  const ignored = file.unused();
  const unknown = ignored.find(
    (key) =>
      inForce.some((prefix) => prefix && key.startsWith(prefix)) && !HARMLESS.test(key) && !file.isEmpty(key),
  );
  if (unknown)
    throw file.fault(
      `${unknown} is not supported, and a security setting is never ignored. Check its spelling, or remove it.`,
    );
  return { brokers, client, ignored };
}

function milliseconds(file: Properties, key: string): number | undefined {
  const value = file.get(key);
  if (value === undefined) return undefined;
  if (/^[1-9]\d{0,8}$/.test(value)) return Number(value);
  throw file.fault(`${key} must be a whole number of milliseconds.`);
}
