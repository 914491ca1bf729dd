import { messageOf, type Transport } from '@x/protocol';
import { deferred, handled, ignore } from '@x/shared';
import type { IssuedToken } from './token-endpoint.ts';

/** A token is renewed after about this share of its lifetime, which leaves the rest to ride out an outage of its issuer. */
const RENEW_AT = 0.6;
/** A token that does not say when it expires is taken to last this long. */
const ASSUMED_LIFETIME_MS = 60_000;
/** The issuer is asked at most this often, however many connections fail. */
const PAUSE_MS = 1_000;
/** A token that a broker has refused is replaced, but not sooner than this after it was issued. */
const REFUSED_PAUSE_MS = 5_000;
/** While the old token is valid, a connection waits only this long for a new one. */
const RENEWAL_WAIT_MS = 1_000;

type Host = Pick<Transport, 'clock' | 'random' | 'logger'>;

/** Times are by the wall clock, which goes on while a process is suspended. */
interface Cached {
  readonly value: string;
  readonly issuedAt: number;
  readonly expiresAt: number;
  renewAt: number;
  hasWarned: boolean;
}

/** Gives all connections one token, and renews it early with one request at a time. */
export class TokenCache {
  readonly #issue: () => Promise<IssuedToken>;
  readonly #host: Host;
  #cached: Cached | undefined;
  /** The request in flight, or the last one until `#pausedUntil`. */
  #request: Promise<string> | undefined;
  #pausedUntil = Number.NEGATIVE_INFINITY;

  constructor(issue: () => Promise<IssuedToken>, host: Host) {
    this.#issue = issue;
    this.#host = host;
  }

  async get(): Promise<string> {
    const { clock } = this.#host;
    const old = this.#cached;
    if (old && clock.wallTime() < old.renewAt) return old.value;
    if (!this.#request || clock.now() >= this.#pausedUntil) this.#request = handled(this.#renew());
    const request = this.#request;
    if (!old || clock.wallTime() + RENEWAL_WAIT_MS >= old.expiresAt) return request;
    const waited = deferred();
    const timer = clock.setTimer(RENEWAL_WAIT_MS, waited.resolve, { background: true });
    await Promise.race([request.catch(ignore), waited.promise]);
    timer.cancel();
    return (this.#cached ?? old).value;
  }

  /** A broker has refused `token`. It may have been revoked, or signed with a key that has been replaced. */
  refused(token: string): void {
    const cached = this.#cached;
    if (cached?.value === token)
      cached.renewAt = Math.min(cached.renewAt, cached.issuedAt + REFUSED_PAUSE_MS);
  }

  async #renew(): Promise<string> {
    const { clock } = this.#host;
    this.#pausedUntil = Number.POSITIVE_INFINITY;
    try {
      const { value, lifetimeMs = ASSUMED_LIFETIME_MS } = await this.#issue();
      const issuedAt = clock.wallTime();
      const renewAt = issuedAt + lifetimeMs * (RENEW_AT + 0.05 * this.#host.random());
      this.#cached = { value, issuedAt, renewAt, expiresAt: issuedAt + lifetimeMs, hasWarned: false };
      return value;
    } catch (error) {
      this.#warnOnce(error);
      throw error;
    } finally {
      this.#pausedUntil = clock.now() + PAUSE_MS;
    }
  }

  /** Nothing fails while the old token lasts, so without a warning nobody would know in time. */
  #warnOnce(error: unknown): void {
    const cached = this.#cached;
    if (!cached || cached.hasWarned) return;
    cached.hasWarned = true;
    const seconds = Math.max(0, Math.round((cached.expiresAt - this.#host.clock.wallTime()) / 1000));
    this.#host.logger.warn(
      `The OAuth token has ${seconds} s left and could not be renewed: ${messageOf(error)} Still trying.`,
    );
  }
}
