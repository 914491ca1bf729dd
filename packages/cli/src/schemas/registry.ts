import { type SchemaReference, SchemaRegistry } from '@x/schema-registry';
import { Failure, interrupted, misuse, reasonOf } from '../failure.ts';
import type { Terminal } from '../terminal/terminal.ts';

/** A schema as the registry gives it. Only a subject's has a `version`. */
export interface Registered {
  schema: string;
  /** Left out for Avro. */
  schemaType?: string | null;
  references?: SchemaReference[] | null;
  version?: number;
}

const TIMEOUT_MS = 10_000;
const AUTH_VARIABLE = 'SCHEMA_REGISTRY_AUTH';

/** The registry of `--schema-registry`. A serde serves one format, so the command first looks up which one a schema has. */
export class Registry {
  /** Without credentials, so that it may be printed. */
  readonly url: string;
  readonly #headers: Record<string, string>;
  readonly #signal: AbortSignal;

  constructor(address: string, { stdio, signal }: Terminal) {
    const { url, login } = parseAddress(address);
    const auth = login ?? stdio.env[AUTH_VARIABLE]?.trim();
    this.url = url;
    this.#headers = auth ? { authorization: `Basic ${Buffer.from(auth).toString('base64')}` } : {};
    this.#signal = signal;
  }

  /** A maker of serdes, whose requests end on an interrupt. */
  serdes(modules?: Record<string, unknown>): SchemaRegistry {
    const serdes = new SchemaRegistry({
      url: this.url,
      headers: this.#headers,
      writeTimeoutMs: TIMEOUT_MS,
      modules,
    });
    this.#signal.addEventListener('abort', () => void serdes.close());
    return serdes;
  }

  version(subject: string, version: number | 'latest'): Promise<Registered | undefined> {
    // A schema may refer to a version that has been deleted softly.
    const query = version === 'latest' ? '' : '?deleted=true';
    return this.find(`subjects/${encodeURIComponent(subject)}/versions/${version}${query}`);
  }

  /** Undefined if the registry says that it has no such schema. */
  async find(path: string): Promise<Registered | undefined> {
    const { status, reply } = await this.#get(path);
    if (status === 200 && typeof reply.schema === 'string') return reply as Registered;
    // A wrong path gives a 404 too, but without one of the registry's five-digit codes.
    if (status === 404 && Number(reply.error_code) > 40_400) return undefined;
    const answered = `The schema registry ${this.url} answered HTTP ${status} for ${path}.`;
    if (status === 401 || status === 403)
      throw new Failure(answered, [
        `Give a user that may read it, in the URL or as ${AUTH_VARIABLE}=user:password.`,
      ]);
    throw new Failure(answered, [
      status >= 500 || status === 429 ? 'Try again later.' : 'Check --schema-registry.',
    ]);
  }

  async #get(
    path: string,
  ): Promise<{ status: number; reply: Partial<Registered> & { error_code?: unknown } }> {
    const timeout = AbortSignal.timeout(TIMEOUT_MS);
    try {
      const signal = AbortSignal.any([this.#signal, timeout]);
      // Following a redirect could send the password to another host.
      const response = await fetch(`${this.url}/${path}`, {
        headers: this.#headers,
        redirect: 'manual',
        signal,
      });
      const reply = await response.json().catch(() => signal.throwIfAborted());
      return { status: response.status, reply: Object(reply) };
    } catch (error) {
      if (this.#signal.aborted) throw interrupted(this.#signal);
      const reason = timeout.aborted
        ? `no reply came in ${TIMEOUT_MS} ms`
        : reasonOf(Object(error).cause ?? error);
      throw new Failure(`Cannot reach the schema registry ${this.url}: ${reason}.`);
    }
  }
}

/** The error does not quote the address, which may hold a password. */
function parseAddress(address: string): { url: string; login: string | undefined } {
  try {
    const { protocol, origin, pathname, search, hash, username, password } = new URL(address);
    // A raw "/", "?" or "#" in a password ends the host early, and leaves the rest of the password in the path.
    if (/^https?:$/.test(protocol) && !(pathname + search + hash).includes('@'))
      return {
        url: origin + pathname.replace(/\/+$/, ''),
        login: username ? decodeURIComponent(`${username}:${password}`) : undefined,
      };
  } catch {
    // It gets the same advice as an address of another kind.
  }
  throw misuse(
    '--schema-registry must be a URL such as http://localhost:8081.',
    `Percent-encode a user and password in it, or set ${AUTH_VARIABLE}=user:password.`,
  );
}
