import { createRequire } from 'node:module';
import { pathToFileURL } from 'node:url';
import type { SaslConversation, SaslMechanism } from '@x/net';
import { KafkaError } from '@x/protocol';
import { checkOptions, restate, rule } from '@x/shared';
import { guardExit } from './exit-guard.ts';
import { beginContext, callAddon, kerberosFailure } from './gssapi.ts';
import { useKeytab } from './keytab.ts';

export interface KerberosOptions {
  /** The first part of the brokers' principal, as in `kafka/HOST@REALM`. Default: `'kafka'`. */
  serviceName?: string | undefined;
  /** Who to log in as, such as `billing@EXAMPLE.COM`. Default: the ticket cache's principal, or else the keytab's first. */
  principal?: string | undefined;
  /**
   * The path of a keytab, from which tickets are got and renewed. It applies to the whole process.
   * Default: `KRB5_CLIENT_KTNAME`, or else the tickets that `kinit` has left.
   */
  keytab?: string | undefined;
}

/** RFC 4752 has the server answer once, so more rounds than this mean that it will never finish. */
const MOST_ROUNDS = 5;

/** SASL GSSAPI, for the `sasl` option of a `Cluster`. The system's Kerberos library does the work, by its `krb5.conf`. */
export function kerberos(options: KerberosOptions = {}): SaslMechanism {
  checkOptions('kerberos', options, {
    serviceName: rule.custom('a name such as "kafka", with no host or realm', (name) =>
      /^[^/@\s]+$/.test(`${name}`),
    ),
    principal: rule.string,
    keytab: rule.string,
  });
  const { serviceName = 'kafka', principal, keytab } = options;
  if (keytab !== undefined) useKeytab(keytab);
  guardExit();
  let hasWorked = false;
  return {
    mechanism: 'GSSAPI',
    moduleUrl: moduleUrlFor({ serviceName, principal }),
    async authenticate(conversation) {
      try {
        await converse(conversation, serviceName, principal);
        hasWorked = true;
      } catch (error) {
        // A ticket or a keytab that has worked may be in the middle of being replaced.
        const mayPass = hasWorked && error instanceof KafkaError && error.code === 'KERBEROS_FAILED';
        throw mayPass ? restate(error, { retriable: true }) : error;
      }
    },
  };
}

async function converse(
  { host, exchange }: SaslConversation,
  serviceName: string,
  principal: string | undefined,
) {
  const service = { name: serviceName, host };
  const send = async (token: string | null) =>
    (await exchange(Buffer.from(token ?? '', 'base64'))).toString('base64');
  const { client, token } = await beginContext(service, principal);
  // The broker proves that it has the service's key, and then offers its security layers.
  let challenge = await send(token);
  for (let round = 0; !client.contextComplete; round++) {
    if (round === MOST_ROUNDS || challenge === '')
      throw kerberosFailure(
        'it did not prove that it has the key of its principal, so it may be an impostor.',
      );
    challenge = await send(await callAddon(() => client.step(challenge), service));
  }
  const offer = await callAddon(() => client.unwrap(challenge), service);
  // The answer chooses no layer, since Kafka has none and leaves encryption to TLS.
  await send(await callAddon(() => client.wrap(offer, { user: client.username }), service));
}

/**
 * A module that makes the same mechanism on the heartbeat thread, which shares the process's keytab and tickets. It names
 * the installed package and not this file, which a bundler may have made part of the application.
 */
function moduleUrlFor(options: KerberosOptions): string | undefined {
  let path: string;
  try {
    path = createRequire(import.meta.url).resolve('@x/kerberos');
  } catch {
    return undefined;
  }
  const from = JSON.stringify(pathToFileURL(path).href);
  const source = `import { kerberos } from ${from}; export default kerberos(${JSON.stringify(options)});`;
  return `data:text/javascript,${encodeURIComponent(source)}`;
}
