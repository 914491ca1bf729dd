import { KafkaError, messageOf } from '@x/protocol';
import { abortable, invalidOption, systemClock } from '@x/shared';
import { sentence } from '../errors.ts';
import type { SchemaRegistryOptions } from '../options.ts';

const MEDIA_TYPE = 'application/vnd.schemaregistry.v1+json';
/** A registry keeps each schema in one Kafka record, so a real reply is far smaller. */
const MAX_REPLY_BYTES = 32 * 1024 * 1024;

export interface RegistryRequest<Reply> {
  /** Opens an error's message: `Fetching schema 7`. */
  readonly what: string;
  readonly path: string;
  /** Makes it a POST. */
  readonly body?: object;
  /** Whether a successful reply has the members that this endpoint promises. */
  accepts(reply: Record<string, unknown>): reply is Record<string, unknown> & Reply;
  /** What to do if the registry does not have it. */
  readonly ifMissing: string;
}

interface RegistryNode {
  /** Without credentials, and without a slash at its end. */
  readonly url: string;
  /** The `Authorization` header, where the address had a user and a password. */
  readonly basic: string | undefined;
}

/**
 * Makes requests of a registry, and sorts their failures. Only the registry's own verdict on a schema is lasting. All
 * else, a refused credential included, says nothing about the record in hand, and is `retriable` so that it is not skipped.
 */
export class RegistryHttp {
  /** Whether the registry has ever accepted the credentials. */
  hasWorked = false;
  readonly #options: SchemaRegistryOptions;
  readonly #signal: AbortSignal;
  readonly #nodes: RegistryNode[];
  readonly #headers: Headers;
  /** The node that answered last. */
  #preferred = 0;

  constructor(options: SchemaRegistryOptions, signal: AbortSignal) {
    this.#options = options;
    this.#signal = signal;
    try {
      this.#nodes = [options.url].flat().map(nodeAt);
      this.#headers = new Headers(options.headers);
      this.#headers.set('accept', `${MEDIA_TYPE}, application/json`);
    } catch {
      // The cause quotes the text, which may be a secret.
      throw invalidOption(
        'SchemaRegistry',
        '"headers" has a character that HTTP does not allow, or the credentials in "url" are not percent-encoded.',
      );
    }
  }

  /** Asks each node at most once. */
  async send<Reply>(request: RegistryRequest<Reply>): Promise<Reply> {
    const first = this.#preferred;
    for (let tried = 0; ; tried++) {
      const index = (first + tried) % this.#nodes.length;
      try {
        const reply = await this.#ask(this.#nodes[index] as RegistryNode, request);
        this.#preferred = index;
        return reply;
      } catch (error) {
        const isAway = error instanceof KafkaError && error.code === 'SCHEMA_REGISTRY_UNAVAILABLE';
        if (!isAway || tried + 1 === this.#nodes.length) throw error;
      }
    }
  }

  async #ask<Reply>(node: RegistryNode, request: RegistryRequest<Reply>): Promise<Reply> {
    const failed = `${request.what} failed at the schema registry ${node.url}`;
    const { status, text, authorization } = await this.#exchange(node, request, failed);
    const reply = parseObject(text);
    if (status === 200 && request.accepts(reply)) {
      this.hasWorked = true;
      return reply;
    }
    const code = typeof reply.error_code === 'number' ? reply.error_code : undefined;
    const { message } = reply;
    const words = typeof message === 'string' ? ` It said: ${sentence(redact(message, authorization))}` : '';
    const opening = `${failed}: HTTP ${status}${code ? `, error ${code}` : ''}.${words}`;
    if (status === 401 || status === 403) {
      const fix = status === 401 ? 'Check the option "auth".' : 'Give this user access to the subject.';
      throw new KafkaError('SCHEMA_REGISTRY_UNAUTHORIZED', `${opening} ${fix}`, { retriable: true });
    }
    // A wrong path gives a 404 too, but without one of the registry's own five-digit codes.
    if (status === 404 && code !== undefined && code > 40_400)
      throw new KafkaError('SCHEMA_NOT_FOUND', `${opening} ${request.ifMissing}`);
    if ((status === 409 || status === 422) && request.body)
      throw new KafkaError('SCHEMA_REFUSED', `${opening} Change the schema, or the subject's settings.`);
    const isBusy = status >= 500 || status === 408 || status === 429;
    throw unavailable(isBusy ? opening : `${opening} That is not a registry's reply, so check "url".`);
  }

  async #exchange(node: RegistryNode, { path, body }: RegistryRequest<unknown>, failed: string) {
    const { fetch = globalThis.fetch, requestTimeoutMs = 10_000 } = this.#options;
    const timeout = new AbortController();
    const timer = systemClock.setTimer(requestTimeoutMs, () =>
      timeout.abort(`no reply came in ${requestTimeoutMs} ms`),
    );
    const signal = AbortSignal.any([this.#signal, timeout.signal]);
    try {
      signal.throwIfAborted();
      const headers = new Headers(this.#headers);
      await this.#authorize(headers, node, signal);
      if (body) headers.set('content-type', MEDIA_TYPE);
      // Following a redirect would send the user's own headers to another host.
      const init = { headers, signal, redirect: 'manual' } as const;
      const post = body && { method: 'POST', body: JSON.stringify(body) };
      const response = await abortable(fetch(node.url + path, { ...init, ...post }), signal);
      const text = await abortable(readText(response), signal);
      return { status: response.status, text, authorization: headers.get('authorization') };
    } catch (error) {
      this.#signal.throwIfAborted();
      if (error instanceof KafkaError && error.code === 'TOKEN_PROVIDER_FAILED') throw error;
      // `fetch` says only "fetch failed", and keeps the socket's error as its cause.
      const cause = signal.aborted ? signal.reason : (Object(error).cause ?? error);
      const reason = messageOf(cause) || String(Object(cause).code);
      throw unavailable(`${failed}: ${sentence(reason)} Check that it runs, and can be reached.`, error);
    } finally {
      timer.cancel();
    }
  }

  async #authorize(headers: Headers, node: RegistryNode, signal: AbortSignal): Promise<void> {
    const { auth } = this.#options;
    if (auth && 'token' in auth && auth.token !== undefined)
      headers.set('authorization', `Bearer ${await tokenFrom(auth.token, signal)}`);
    else if (auth && 'username' in auth) headers.set('authorization', basic(auth.username, auth.password));
    else if (node.basic) headers.set('authorization', node.basic);
  }
}

function unavailable(message: string, cause?: unknown): KafkaError {
  return new KafkaError('SCHEMA_REGISTRY_UNAVAILABLE', message, { retriable: true, cause });
}

function nodeAt(address: string): RegistryNode {
  const { origin, pathname, username, password } = new URL(address.trim());
  return {
    url: origin + pathname.replace(/\/+$/, ''),
    basic: username ? basic(decodeURIComponent(username), decodeURIComponent(password)) : undefined,
  };
}

/** HTTP allows no line break in these (RFC 7617), so one at the end came from a file, as did a byte order mark. */
function basic(username: string, password: string): string {
  const parts = [username, password].map((text) => text.replace(/^\uFEFF|[\r\n]+$/g, ''));
  return `Basic ${Buffer.from(parts.join(':')).toString('base64')}`;
}

/** A gateway may repeat the credentials that it refuses. */
function redact(text: string, authorization: string | null): string {
  const [scheme, credentials = ''] = authorization?.split(' ') ?? [];
  const login = scheme === 'Basic' ? Buffer.from(credentials, 'base64').toString() : '';
  const secrets = [credentials, login.slice(login.indexOf(':') + 1)].filter(Boolean);
  return secrets.reduce((safe, secret) => safe.replaceAll(secret, '***'), text);
}

async function tokenFrom(source: string | (() => string | PromiseLike<string>), signal: AbortSignal) {
  try {
    const given = typeof source === 'string' ? source : await abortable(Promise.resolve(source()), signal);
    // A token that was read from a file often ends in a line break.
    const token = typeof given === 'string' ? given.trim() : '';
    if (/^[!-~]+$/.test(token)) return token;
    throw new Error('it must be the token alone, as a string with no spaces and no "Bearer" before it');
  } catch (cause) {
    // No `cause`: an HTTP client's error holds its request, and with it a secret. A parser's message quotes its text.
    const reason = Object(cause).name === 'SyntaxError' ? 'it threw a SyntaxError' : messageOf(cause);
    const message = `Getting the schema registry's token failed: ${sentence(reason)}`;
    throw new KafkaError('TOKEN_PROVIDER_FAILED', message, { retriable: true });
  }
}

async function readText({ body }: Response): Promise<string> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of body ?? []) {
    size += chunk.length;
    if (size > MAX_REPLY_BYTES) throw new Error(`the reply is larger than ${MAX_REPLY_BYTES} bytes`);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks).toString();
}

/** Empty for a reply that is not JSON, such as a proxy's error page. */
function parseObject(text: string): Record<string, unknown> {
  try {
    return Object(JSON.parse(text));
  } catch {
    return {};
  }
}
