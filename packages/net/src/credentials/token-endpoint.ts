import type { IncomingMessage } from 'node:http';
import { type Clock, KafkaError, messageOf } from '@x/protocol';
import type { TlsOptions } from '../connection/settings.ts';
import { isToken } from '../sasl/oauthbearer.ts';

const MAX_REPLY_BYTES = 1024 * 1024;

export interface TokenRequest {
  readonly url: URL;
  readonly clientId: string;
  readonly clientSecret: string;
  readonly scope: string | undefined;
  readonly tls: TlsOptions | undefined;
  readonly timeoutMs: number;
  readonly clock: Clock;
}

export interface IssuedToken {
  readonly value: string;
  /** Undefined when neither the reply nor the token says. */
  readonly lifetimeMs: number | undefined;
}

interface Answer {
  readonly status: number;
  readonly fields: Readonly<Record<string, unknown>>;
}

/** Gets a token by OAuth's client credentials grant (RFC 6749, section 4.4). It follows no redirect. */
export async function requestToken(request: TokenRequest): Promise<IssuedToken> {
  const { url, clientId, clientSecret, timeoutMs, clock } = request;
  const deadline = new AbortController();
  const timer = clock.setTimer(timeoutMs, () => deadline.abort(), { background: true });
  // Java's client sends the id and the secret as they are, and the RFC has them URL-encoded. Servers follow either.
  const plain = `${clientId}:${clientSecret}`;
  const encoded = `${formEncode(clientId)}:${formEncode(clientSecret)}`;
  let answer: Answer;
  try {
    answer = await post(request, plain, deadline.signal);
    if (isRefusal(answer) && encoded !== plain) answer = await post(request, encoded, deadline.signal);
  } catch (error) {
    const { code = '' } = error as NodeJS.ErrnoException;
    const reason = deadline.signal.aborted
      ? `no answer within ${timeoutMs} ms`
      : messageOf(error).trim() || code;
    const advice = /CERT|SELF_SIGNED|UNABLE_TO_/.test(code)
      ? 'Check its certificate, and that `sasl.tokenEndpointTls.ca` holds its authority.'
      : 'Check `sasl.tokenEndpoint`, and that it can be reached from here.';
    throw failure(url, `cannot be reached: ${reason}. ${advice}`, true);
  } finally {
    timer.cancel();
  }
  const { status, fields } = answer;
  // A token that cannot be sent must not reach the cache, which would keep it for its whole lifetime.
  if (status === 200 && isToken(fields.access_token))
    return { value: fields.access_token, lifetimeMs: lifetimeOf(fields.access_token, fields, clock) };
  const secrets = [base64(plain), base64(encoded), clientSecret, formEncode(clientSecret)];
  throw explain(url, answer, secrets);
}

async function post(
  { url, scope, tls }: TokenRequest,
  credentials: string,
  signal: AbortSignal,
): Promise<Answer> {
  const { request } =
    url.protocol === 'https:'
      ? process.getBuiltinModule('node:https')
      : process.getBuiltinModule('node:http');
  const headers = {
    accept: 'application/json',
    authorization: `Basic ${base64(credentials)}`,
    // Tokens are asked for rarely, and a socket that was kept that long is likely to be closed by now.
    connection: 'close',
    'content-type': 'application/x-www-form-urlencoded',
  };
  const body = new URLSearchParams({ grant_type: 'client_credentials', ...(scope && { scope }) });
  const response = await new Promise<IncomingMessage>((resolve, reject) => {
    request(url, { ...tls, method: 'POST', headers, signal }, resolve)
      // A broker's connection that waits for the token keeps the process alive. A closed cluster must not.
      .on('socket', (socket) => socket.unref())
      .on('error', reject)
      .end(body.toString());
  });
  const chunks: Buffer[] = [];
  let bytes = 0;
  for await (const chunk of response) {
    bytes += chunk.length;
    if (bytes > MAX_REPLY_BYTES) break;
    chunks.push(chunk);
  }
  return { status: response.statusCode ?? 0, fields: parseObject(Buffer.concat(chunks)) };
}

function isRefusal({ status }: Answer): boolean {
  return status === 400 || status === 401 || status === 403;
}

/** Of the reply, only the two fields that OAuth has for errors are shown, and a server may repeat a secret in those. */
function explain(url: URL, answer: Answer, secrets: readonly string[]): KafkaError {
  const { status, fields } = answer;
  const said = [fields.error, fields.error_description].filter((text) => typeof text === 'string').join(': ');
  const safe = secrets.reduce((text, secret) => text.replaceAll(secret, '***'), said).slice(0, 300);
  const what = `HTTP ${status}${safe && `, ${JSON.stringify(safe)}`}`;
  if (isRefusal(answer))
    return failure(
      url,
      `refused the client (${what}). Check \`sasl.clientId\`, \`sasl.clientSecret\` and \`sasl.scope\`.`,
    );
  if (status >= 500 || status === 408 || status === 429)
    return failure(url, `is failing or overloaded (${what}). Check the identity provider.`, true);
  return failure(
    url,
    `gave no access_token (${what}). Set \`sasl.tokenEndpoint\` to the identity provider's token_endpoint.`,
  );
}

/** The URL's query is left out, since it may hold a key. */
function failure({ origin, pathname }: URL, problem: string, retriable = false): KafkaError {
  return new KafkaError('TOKEN_PROVIDER_FAILED', `the token endpoint ${origin}${pathname} ${problem}`, {
    retriable,
  });
}

/** Brokers go by a JWT's own `exp`, so the shorter of that and `expires_in` counts. */
function lifetimeOf(token: string, { expires_in }: Answer['fields'], clock: Clock): number | undefined {
  const { exp } = parseObject(Buffer.from(token.split('.')[1] ?? '', 'base64url'));
  const stated = [Number(expires_in) * 1000, Number(exp) * 1000 - clock.wallTime()].filter((ms) => ms > 0);
  return stated.length > 0 ? Math.min(...stated) : undefined;
}

function parseObject(bytes: Buffer): Answer['fields'] {
  try {
    // The decoder drops a byte order mark.
    return Object(JSON.parse(new TextDecoder().decode(bytes)));
  } catch {
    return {};
  }
}

function formEncode(text: string): string {
  return new URLSearchParams({ '': text }).toString().slice(1);
}

function base64(text: string): string {
  return Buffer.from(text).toString('base64');
}
