import { messageOf } from '@x/protocol';
import { checkOptions, invalidOption, rule } from '@x/shared';
import type { TlsOptions } from '../connection/settings.ts';
import { providerFailure, resolveProvider, type Source } from './provided.ts';

/** Node ignores a name that it does not know, which would leave a security setting quietly unapplied. */
const TLS_OPTIONS = [
  'ca cert key pfx passphrase crl ciphers sigalgs ecdhCurve dhparam honorCipherOrder minVersion maxVersion',
  'secureContext secureOptions secureProtocol allowPartialTrustChain clientCertEngine privateKeyEngine',
  'privateKeyIdentifier sessionIdContext sessionTimeout ticketKeys session minDHSize servername checkServerIdentity',
  'rejectUnauthorized requestCert requestOCSP enableTrace ALPNProtocols ALPNCallback SNICallback pskCallback',
  'lookup family localAddress autoSelectFamily autoSelectFamilyAttemptTimeout timeout',
].flatMap((names) => names.split(' '));

/** Leaves out what is undefined, which Node would lay over its defaults and over our SNI. */
export function tlsOptionsOf(tls: true | TlsOptions): TlsOptions {
  return Object.fromEntries(Object.entries(tls).filter(([, value]) => value !== undefined));
}

/** `name` is how the application spells the option. */
export function checkTls(tls: TlsOptions, name = 'tls'): void {
  const judgedByNode = rule.custom('', () => true);
  checkOptions<object>(
    `Cluster ${name}`,
    tls,
    Object.fromEntries(TLS_OPTIONS.map((each) => [each, judgedByNode])),
  );
  // Node takes a path as `ca` without complaint, and then trusts nobody.
  if ([tls.ca].flat().some((ca) => typeof ca === 'string' && !ca.includes('-----BEGIN'))) {
    throw invalidOption(
      'Cluster',
      `"${name}.ca" must be the PEM text of a certificate, not its path. Use readFileSync(path).`,
    );
  }
  try {
    process.getBuiltinModule('node:tls').createSecureContext(tls);
  } catch (error) {
    const advice = '"cert" and "key" take PEM text, not paths, and an encrypted key needs "passphrase".';
    throw invalidOption(
      'Cluster',
      `option "${name}" is refused: ${messageOf(error).replace(/\.? ?Received .*/s, '')}. ${advice}`,
    );
  }
}

/** The function cannot turn TLS off: one that forgets to return must not send a password in the clear. */
export function tlsSource(provider: () => TlsOptions | PromiseLike<TlsOptions>): Source<TlsOptions> {
  return {
    async ask() {
      const tls = await resolveProvider('tls', provider);
      try {
        checkTls(tls);
      } catch (error) {
        throw providerFailure(`the \`tls\` function gave options that cannot be used. ${messageOf(error)}`);
      }
      return tlsOptionsOf(tls);
    },
  };
}

/** When the client's own certificate expired, if it has. A broker that refuses it does not say why. */
export function expiryOfOwnCertificate({ cert }: TlsOptions, wallTime: number): string | undefined {
  const [pem] = [cert].flat();
  if (!pem) return undefined;
  const { X509Certificate } = process.getBuiltinModule('node:crypto');
  try {
    const { validTo } = new X509Certificate(pem);
    return Date.parse(validTo) <= wallTime ? validTo : undefined;
  } catch {
    // Beside a `secureContext`, Node has not read `cert`, so it may be anything.
    return undefined;
  }
}
