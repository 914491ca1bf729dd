import { KafkaError, type Transport } from '@x/protocol';
import type { LinkSettings, TlsOptions } from '../connection/settings.ts';
import type { ClusterOptions } from '../options.ts';
import type { SaslMechanism } from '../sasl/mechanism.ts';
import { checkToken, oauthBearer, type SaslExtensions } from '../sasl/oauthbearer.ts';
import {
  type ClientCredentialsSaslOptions,
  isCustom,
  isOAuthBearer,
  isSecretText,
  type OAuthBearerSaslOptions,
  type PasswordSaslOptions,
} from '../sasl/options.ts';
import { type Login, passwordMechanism } from '../sasl/password.ts';
import { Provided, type Provider, providerFailure, resolveProvider, safeMessageOf } from './provided.ts';
import { tlsOptionsOf, tlsSource } from './tls.ts';
import { TokenCache } from './token-cache.ts';
import { requestToken } from './token-endpoint.ts';

/** A request for a token gets this share of `connectTimeoutMs`, so that its own error comes first and names the cause. */
const TOKEN_SHARE_OF_TIMEOUT = 0.625;

type Host = Pick<Transport, 'clock' | 'random' | 'logger'> & Pick<LinkSettings, 'connectTimeoutMs'>;

/** What SASL needs, as data that another thread can take. */
export type PortableSasl =
  | Login
  | { readonly latestToken: string; readonly extensions: SaslExtensions | undefined }
  | { readonly moduleUrl: string | undefined };

/** Turns the `tls` and `sasl` options into what a connection uses, and keeps the latest values of those that change. */
export class Credentials {
  readonly tls: LinkSettings['tls'];
  readonly sasl: SaslMechanism | undefined;
  readonly #host: Host;
  readonly #changing: Provided<unknown>[] = [];
  #latestTls: (() => TlsOptions | undefined) | undefined;
  #latestSasl: (() => PortableSasl) | undefined;

  constructor({ tls, sasl }: Pick<ClusterOptions, 'tls' | 'sasl'>, host: Host) {
    this.#host = host;
    if (tls) this.tls = this.#useTls(tls);
    if (!sasl) return;
    if (isCustom(sasl)) this.sasl = this.#useCustom(sasl);
    else this.sasl = isOAuthBearer(sasl) ? this.#useTokens(sasl) : this.#usePassword(sasl);
  }

  /** The values that were used or refreshed last. */
  latest(): { tls: TlsOptions | undefined; sasl: PortableSasl | undefined } {
    return { tls: this.#latestTls?.(), sasl: this.#latestSasl?.() };
  }

  async refresh(maxAgeMs: number): Promise<void> {
    await Promise.all(this.#changing.map((provided) => provided.refresh(maxAgeMs)));
  }

  #keep<T>(provided: Provided<T>): Provided<T> {
    this.#changing.push(provided);
    return provided;
  }

  #useTls(tls: true | Provider<TlsOptions>): LinkSettings['tls'] {
    if (typeof tls !== 'function') {
      const options = tlsOptionsOf(tls);
      this.#latestTls = () => options;
      return options;
    }
    const provided = this.#keep(new Provided(tlsSource(tls), this.#host.clock));
    this.#latestTls = () => provided.latest ?? {};
    return () => provided.obtain();
  }

  #useCustom(mechanism: SaslMechanism): SaslMechanism {
    this.#latestSasl = () => ({ moduleUrl: mechanism.moduleUrl });
    return mechanism;
  }

  #usePassword(options: PasswordSaslOptions): SaslMechanism {
    const { mechanism, username, password, maxIterations } = options;
    // The two are asked for together and kept together, so that a new name never goes with an old password.
    const ask = async (): Promise<Login> => {
      const [name, secret] = await Promise.all([
        resolveText('sasl.username', username),
        resolveText('sasl.password', password),
      ]);
      return { mechanism, maxIterations, username: name, password: secret };
    };
    const provided = this.#keep(new Provided({ ask }, this.#host.clock));
    this.#latestSasl = () => provided.latest ?? { mechanism, username: '', password: '' };
    return {
      mechanism: mechanism.toUpperCase(),
      authenticate: async (conversation) =>
        passwordMechanism(await provided.obtain()).authenticate(conversation),
    };
  }

  #useTokens(options: OAuthBearerSaslOptions | ClientCredentialsSaslOptions): SaslMechanism {
    const { extensions } = options;
    const tokens = hasEndpoint(options) ? this.#cacheFor(options) : fromFunction(options.token);
    const provided = this.#keep(
      new Provided<string>({ ask: () => tokens.get(), check: checkToken }, this.#host.clock),
    );
    this.#latestSasl = () => ({ latestToken: provided.latest ?? '', extensions });
    return oauthBearer(
      () => provided.obtain(),
      extensions,
      (token) => tokens.refused?.(token),
    );
  }

  #cacheFor(options: ClientCredentialsSaslOptions): Tokens {
    const { tokenEndpoint, tokenEndpointTls, clientId, clientSecret, scope } = options;
    const { clock, connectTimeoutMs } = this.#host;
    const fixed = {
      url: new URL(tokenEndpoint),
      tls: tokenEndpointTls && tlsOptionsOf(tokenEndpointTls),
      timeoutMs: Math.ceil(connectTimeoutMs * TOKEN_SHARE_OF_TIMEOUT),
      scope: scope?.trim(),
      clock,
    };
    const ask = () =>
      Promise.all([resolveText('sasl.clientId', clientId), resolveText('sasl.clientSecret', clientSecret)]);
    return new TokenCache(async () => {
      // All connections share this request, so a function that never answers must not hold it for good.
      const [id, secret] = await inTime(ask(), fixed.timeoutMs, clock);
      // OAuth allows neither a line break nor a byte order mark in these, so those came from a file.
      return requestToken({ ...fixed, clientId: id.trim(), clientSecret: secret.trim() });
    }, this.#host);
  }
}

interface Tokens {
  get(): Promise<string>;
  refused?(token: string): void;
}

function hasEndpoint(
  options: OAuthBearerSaslOptions | ClientCredentialsSaslOptions,
): options is ClientCredentialsSaslOptions {
  return 'tokenEndpoint' in options;
}

function fromFunction(provider: OAuthBearerSaslOptions['token']): Tokens {
  return {
    async get() {
      try {
        return await provider();
      } catch (error) {
        // No `cause`: an HTTP client's error holds the request, and with it the client secret.
        const message = `the token provider failed: ${safeMessageOf(error)}`;
        throw new KafkaError('TOKEN_PROVIDER_FAILED', message, { retriable: true });
      }
    },
  };
}

async function resolveText(name: string, provider: Provider<string>): Promise<string> {
  const text = await resolveProvider(name, provider);
  if (isSecretText(text)) return text;
  throw providerFailure(
    `the \`${name}\` function must give a non-empty string with no NUL. Read a file as 'utf8'.`,
  );
}

function inTime<T>(work: Promise<T>, timeoutMs: number, clock: Host['clock']): Promise<T> {
  return new Promise((resolve, reject) => {
    const problem = `the \`sasl.clientId\` or \`sasl.clientSecret\` function gave nothing within ${timeoutMs} ms.`;
    const timer = clock.setTimer(timeoutMs, () => reject(providerFailure(problem, true)), {
      background: true,
    });
    work.then(resolve, reject).then(() => timer.cancel());
  });
}
