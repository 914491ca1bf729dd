import { checkOptions, invalidOption, rule } from '@x/shared';
import type { TlsOptions } from '../connection/settings.ts';
import type { Provider } from '../credentials/provided.ts';
import { checkTls } from '../credentials/tls.ts';
import type { SaslMechanism } from './mechanism.ts';
import { areExtensions, type SaslExtensions } from './oauthbearer.ts';

type EitherCase<Name extends string> = Name | Uppercase<Name>;

export interface PasswordSaslOptions {
  readonly mechanism: EitherCase<'plain' | 'scram-sha-256' | 'scram-sha-512'>;
  /** A function is called for every connection and renewal, and for the heartbeat thread. So is one for `password`. */
  readonly username: Provider<string>;
  readonly password: Provider<string>;
  /** The most SCRAM iterations that a broker may ask for. Default: 65,536; Kafka stores at most 16,384. */
  readonly maxIterations?: number | undefined;
}

export interface OAuthBearerSaslOptions {
  readonly mechanism: EitherCase<'oauthbearer'>;
  /** Gives a valid token. It is called for every connection and renewal, and for the heartbeat thread, so it should cache. */
  readonly token: () => string | PromiseLike<string>;
  /** Sent with the token, such as Confluent Cloud's `logicalCluster`. */
  readonly extensions?: SaslExtensions | undefined;
}

/** OAUTHBEARER with tokens from an identity provider, by the client credentials grant (KIP-768). */
export interface ClientCredentialsSaslOptions {
  readonly mechanism: EitherCase<'oauthbearer'>;
  /**
   * The identity provider's `token_endpoint`. The id and secret go in a Basic header as they are, which is Java's way,
   * and URL-encoded if that is refused. Redirects are not followed. All connections share one token.
   */
  readonly tokenEndpoint: string | URL;
  /** A function is called whenever a token is requested. So is one for `clientSecret`. */
  readonly clientId: Provider<string>;
  readonly clientSecret: Provider<string>;
  /** Scopes, with spaces between them. Default: the identity provider's. */
  readonly scope?: string | undefined;
  /** Node's own TLS options for the endpoint, such as `ca`. Default: Node's authorities are trusted. */
  readonly tokenEndpointTls?: TlsOptions | undefined;
  /** Sent with the token, such as Confluent Cloud's `logicalCluster`. */
  readonly extensions?: SaslExtensions | undefined;
}

export type SaslOptions =
  PasswordSaslOptions | OAuthBearerSaslOptions | ClientCredentialsSaslOptions | SaslMechanism;

const OWNER = 'Cluster sasl';
const BUILT_IN = ['plain', 'scram-sha-256', 'scram-sha-512', 'oauthbearer'];

export function isSecretText(value: unknown): value is string {
  return typeof value === 'string' && /^[^\0]+$/.test(value);
}

const credential = rule.required(
  rule.secret(rule.either(rule.custom('a non-empty string with no NUL', isSecretText), rule.function)),
);

const extensions = rule.secret(
  rule.custom('an object of ASCII text under names of letters, other than "auth"', areExtensions),
);

const endpoint = rule.custom('an https or http URL with no user or password in it', (value) => {
  const url = URL.canParse(String(value)) ? new URL(String(value)) : undefined;
  return url !== undefined && /^https?:$/.test(url.protocol) && !url.username && !url.password;
});

export function isCustom(options: SaslOptions): options is SaslMechanism {
  return 'authenticate' in options;
}

export function isOAuthBearer(
  options: SaslOptions,
): options is OAuthBearerSaslOptions | ClientCredentialsSaslOptions {
  return !isCustom(options) && options.mechanism.toLowerCase() === 'oauthbearer';
}

export function checkSasl(options: SaslOptions): void {
  const { mechanism } = options;
  if (!isCustom(options) && /^(gssapi|kerberos)$/i.test(String(mechanism)))
    throw invalidOption(OWNER, 'for Kerberos, give `sasl: kerberos()`, which comes from @x/kerberos.');
  if (typeof mechanism !== 'string' || !(isCustom(options) || BUILT_IN.includes(mechanism.toLowerCase()))) {
    const known = BUILT_IN.map((name) => `"${name}"`).join(', ');
    throw invalidOption(
      OWNER,
      `option "mechanism" must be one of ${known}, or a name that comes with "authenticate".`,
    );
  }
  if (isCustom(options)) {
    // It may be an instance of a class, with fields of its own.
    const { authenticate, moduleUrl } = options;
    checkOptions(
      OWNER,
      { authenticate, moduleUrl },
      { authenticate: rule.required(rule.function), moduleUrl: rule.string },
    );
  } else if (isOAuthBearer(options)) {
    checkOAuthBearer(options);
  } else {
    checkOptions(OWNER, options, {
      mechanism: rule.string,
      username: credential,
      password: credential,
      maxIterations: rule.integer(4_096),
    });
  }
}

function checkOAuthBearer(options: OAuthBearerSaslOptions | ClientCredentialsSaslOptions): void {
  if (!['tokenEndpoint', 'clientId', 'clientSecret'].some((name) => name in options)) {
    const token = { ...rule.function, expected: 'a function, unless there is a "tokenEndpoint"' };
    checkOptions<object>(OWNER, options, {
      mechanism: rule.string,
      token: rule.required(rule.secret(token)),
      extensions,
    });
    return;
  }
  const client = options as ClientCredentialsSaslOptions;
  checkOptions(OWNER, client, {
    mechanism: rule.string,
    tokenEndpoint: rule.required(rule.secret(endpoint)),
    clientId: credential,
    clientSecret: credential,
    scope: rule.string,
    tokenEndpointTls: rule.secret(rule.object),
    extensions,
  });
  if (client.tokenEndpointTls) checkTls(client.tokenEndpointTls, 'sasl.tokenEndpointTls');
}
