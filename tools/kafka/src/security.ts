import { mkdtemp, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Kerberos } from './kdc.ts';
import type { Properties } from './options.ts';
import { runTool } from './toolchain.ts';

export const SECURE_LISTENERS = {
  tls: 'SSL',
  mtls: 'SSL',
  sasl: 'SASL_PLAINTEXT',
  saslTls: 'SASL_SSL',
} as const;
export type SecureListener = keyof typeof SECURE_LISTENERS;

/** Known to PLAIN and both SCRAMs. `app` may do anything; `restricted` only what an ACL allows. */
export const USERS = {
  app: { username: 'app', password: 'app-secret' },
  restricted: { username: 'restricted', password: 'restricted-secret' },
} as const;

/** In PEM. */
export interface Certificates {
  /** Signed the brokers' certificate, which names localhost and 127.0.0.1, and the client's. */
  readonly ca: string;
  /** For mutual TLS, as the super user `CN=app`. */
  readonly cert: string;
  readonly key: string;
}

export interface Security extends Certificates {
  /** The seed addresses of each listener. Those with TLS go by the name localhost. */
  readonly brokers: Readonly<Record<SecureListener, string[]>>;
  readonly users: typeof USERS;
  /** Holds the authority's key, for `issueCertificate`. */
  readonly folder: string;
  /** With the `kerberos` option. */
  readonly kerberos: Kerberos | undefined;
}

/** Also leaves the brokers' key and certificate in the folder, as `keystore.pem`. */
export async function makeCertificates(folder: string): Promise<Certificates> {
  const issue = (name: string, ...args: string[]) => {
    const key = ['-newkey', 'ec', '-pkeyopt', 'ec_paramgen_curve:P-256', '-noenc', '-keyout', `${name}.key`];
    const certificate = ['-days', '7', '-subj', `/CN=${name}`, '-out', `${name}.pem`];
    return runTool('openssl', ['req', '-x509', ...key, ...certificate, ...args], folder);
  };
  const read = (file: string) => readFile(join(folder, file), 'utf8');
  const leaf = ['-CA', 'ca.pem', '-CAkey', 'ca.key', '-addext', 'basicConstraints=CA:FALSE'];
  await issue('ca');
  await issue('broker', ...leaf, '-addext', 'subjectAltName=DNS:localhost,IP:127.0.0.1');
  await issue('app', ...leaf);
  await writeFile(join(folder, 'keystore.pem'), (await read('broker.key')) + (await read('broker.pem')));
  return { ca: await read('ca.pem'), cert: await read('app.pem'), key: await read('app.key') };
}

/** Another certificate for `CN=app` and localhost, from the authority in `folder`, which expires at a chosen second. */
export async function issueCertificate(folder: string, expiresAt: Date): Promise<Omit<Certificates, 'ca'>> {
  const own = await mkdtemp(join(folder, 'certificate-'));
  const settings =
    '[ca]\ndefault_ca=own\n[own]\ndatabase=index\nserial=serial\npolicy=names\ncopy_extensions=copy\n[names]\ncommonName=supplied\n';
  await writeFile(join(own, 'settings'), settings);
  await writeFile(join(own, 'index'), '');
  const key = ['-newkey', 'ec', '-pkeyopt', 'ec_paramgen_curve:P-256', '-noenc', '-keyout', 'key'];
  const names = ['-subj', '/CN=app', '-addext', 'subjectAltName=DNS:localhost,IP:127.0.0.1'];
  await runTool('openssl', ['req', ...key, ...names, '-out', 'request'], own);
  const authority = [
    '-config',
    'settings',
    '-cert',
    '../ca.pem',
    '-keyfile',
    '../ca.key',
    '-rand_serial',
    '-md',
    'sha256',
  ];
  const dates = [
    '-startdate',
    '20200101000000Z',
    '-enddate',
    expiresAt.toISOString().replace(/[-:T]|\.\d+/g, ''),
  ];
  const cert = await runTool(
    'openssl',
    ['ca', '-batch', '-notext', '-outdir', '.', '-in', 'request', ...authority, ...dates],
    own,
  );
  return { cert, key: await readFile(join(own, 'key'), 'utf8') };
}

export function securityProperties(folder: string): Properties {
  return {
    ...loginModules('sasl'),
    ...loginModules('sasltls'),
    ...loginModules('proxied'),
    'sasl.enabled.mechanisms': 'PLAIN,SCRAM-SHA-256,SCRAM-SHA-512,OAUTHBEARER',
    'connections.max.reauth.ms': 5000,
    'ssl.keystore.type': 'PEM',
    'ssl.keystore.location': join(folder, 'keystore.pem'),
    'ssl.truststore.type': 'PEM',
    'ssl.truststore.location': join(folder, 'ca.pem'),
    'listener.name.mtls.ssl.client.auth': 'required',
    'authorizer.class.name': 'org.apache.kafka.metadata.authorizer.StandardAuthorizer',
    'super.users': 'User:ANONYMOUS;User:app;User:CN=app',
  };
}

function loginModules(listener: string): Properties {
  const setting = (mechanism: string, module: string, options = '') => ({
    [`listener.name.${listener}.${mechanism}.sasl.jaas.config`]: `org.apache.kafka.common.security.${module} required ${options};`,
  });
  const passwords = Object.values(USERS).map((user) => `user_${user.username}="${user.password}"`);
  return {
    ...setting('plain', 'plain.PlainLoginModule', passwords.join(' ')),
    ...setting('scram-sha-256', 'scram.ScramLoginModule'),
    ...setting('scram-sha-512', 'scram.ScramLoginModule'),
    ...setting('oauthbearer', 'oauthbearer.OAuthBearerLoginModule', 'unsecuredLoginStringClaim_sub="broker"'),
  };
}

/** The storage tool's flags that create the SCRAM users. */
export function scramFlags(): string[] {
  return Object.values(USERS).flatMap(({ username, password }) =>
    [256, 512].flatMap((bits) => [
      '--add-scram',
      `SCRAM-SHA-${bits}=[name=${username},password=${password}]`,
    ]),
  );
}

/** A token that the OAUTHBEARER listeners accept: an unsigned JWT for the principal `subject`. */
export function unsignedToken(subject: string, lifetimeMs = 3_600_000): string {
  const now = Date.now() / 1000;
  const claims = { sub: subject, iat: Math.floor(now), exp: Math.ceil(now + lifetimeMs / 1000) };
  const encode = (part: object) => Buffer.from(JSON.stringify(part)).toString('base64url');
  return `${encode({ alg: 'none' })}.${encode(claims)}.`;
}
