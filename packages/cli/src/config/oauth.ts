import type { ClientCredentialsSaslOptions, TlsOptions } from '@x/net';
import { type LoginOptions, refuseOtherOptions } from './login-module.ts';
import { Properties } from './properties.ts';
import { tlsOf } from './tls.ts';

const ENDPOINT = 'sasl.oauthbearer.token.endpoint.url';
/** Kafka's own classes for the client credentials grant. Another class does something else. */
const KAFKA_CLASSES =
  /^org\.apache\.kafka\.common\.security\.oauthbearer\.(secured\.)?(OAuthBearerLoginCallbackHandler|(ClientCredentials|Default)JwtRetriever)$/;

/** Takes Java's keys from before and after Kafka 4.1, and librdkafka's. */
export async function clientCredentialsOf(
  file: Properties,
  options: LoginOptions,
): Promise<ClientCredentialsSaslOptions> {
  for (const key of ['sasl.login.callback.handler.class', 'sasl.oauthbearer.jwt.retriever.class']) {
    const name = file.get(key);
    if (name && !KAFKA_CLASSES.test(name))
      throw file.fault(
        `${key} names a class that only Java can run. The command gets tokens with a client id and secret.`,
      );
  }
  refuseOtherOptions(file, options, /^(clientId|clientSecret|scope|extension_.*|ssl\..*)$/);
  file.choice(['sasl.oauthbearer.method'], ['OIDC']);
  const tokenEndpoint = file.get(ENDPOINT);
  if (!tokenEndpoint || !/^https?:\/\//i.test(tokenEndpoint))
    throw file.fault(
      `OAUTHBEARER needs ${ENDPOINT}, the https URL of the identity provider's token endpoint.`,
    );
  const required = (option: string, name: string) => {
    const key = `sasl.oauthbearer.client.credentials.client.${name}`;
    const value = file.get(key, `sasl.oauthbearer.client.${name}`) ?? options.get(option);
    if (value) return value;
    throw file.fault(
      `OAUTHBEARER needs a client ${name}. Give it as ${key}, or as ${option} in sasl.jaas.config.`,
    );
  };
  return {
    mechanism: 'OAUTHBEARER',
    tokenEndpoint,
    clientId: required('clientId', 'id'),
    clientSecret: required('clientSecret', 'secret'),
    scope: file.get('sasl.oauthbearer.scope') ?? (options.get('scope') || undefined),
    tokenEndpointTls: await endpointTlsOf(file, options),
    extensions: extensionsOf(file, options),
  };
}

/** Java takes the endpoint's ssl settings from the login module's options, and librdkafka has a key for its authority. */
async function endpointTlsOf(file: Properties, options: LoginOptions): Promise<TlsOptions | undefined> {
  const entries = [...options].filter(([name]) => name.startsWith('ssl.'));
  const authority = file.get('https.ca.location');
  if (authority) entries.push(['ssl.ca.location', authority]);
  if (entries.length === 0) return undefined;
  const settings = new Properties(file.path, new Map(entries));
  const tls = await tlsOf(settings);
  const [unknown] = settings.unused().filter((key) => key !== 'ssl.protocol');
  if (unknown)
    throw file.fault(`${unknown} in sasl.jaas.config is not supported. Check its spelling, or remove it.`);
  return tls;
}

function extensionsOf(file: Properties, options: LoginOptions): Record<string, string> {
  const listed = file.get('sasl.oauthbearer.extensions')?.split(',') ?? [];
  return Object.fromEntries([
    ...listed.map((pair) => pair.split(/=(.*)/, 2).map((part) => part.trim())),
    ...[...options].flatMap(([name, value]) =>
      name.startsWith('extension_') ? [[name.slice(10), value]] : [],
    ),
  ]);
}
