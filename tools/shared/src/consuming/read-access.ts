import type { Transport } from '@x/protocol';
import { ErrorCode, Metadata, type MetadataResponse } from '@x/protocol/messages';
import { ignore } from '../waiting.ts';
import type { Subscription } from './subscription.ts';

/** Bits of a topic's authorized operations (KIP-430). A broker that lists a topic and gives these always sets `DESCRIBE`. */
const READ = 1 << 3;
const DESCRIBE = 1 << 8;
const FIRST_VERSION_WITH_OPERATIONS = 8;
const NAMES_IN_WARNING = 10;

/** `'refused'` is a topic that was being read until a broker refused it, and has yet to be asked about. */
type Access = 'allowed' | 'refused' | 'denied';

/**
 * Leaves out of a subscription the topics that a pattern matches and this user may not read. A member that kept them would
 * fail on them, and in a group would hold partitions that another member might be allowed to read.
 */
export class ReadAccess {
  readonly #cluster: Transport;
  readonly #host: { readonly signal: AbortSignal; changed(): void };
  /** Has only the topics that a pattern matches now. */
  readonly #access = new Map<string, Access>();
  #subscription: Subscription | undefined;
  #isAsking = false;
  /** Whether the last call of `filter` gave undefined. */
  #isAwaited = false;

  constructor(cluster: Transport, host: { readonly signal: AbortSignal; changed(): void }) {
    this.#cluster = cluster;
    this.#host = host;
  }

  /**
   * Gives those of `matched` that are named or may be read. While some have yet to be asked about it gives undefined, and
   * calls `changed` later. Call it at each refresh of the metadata, which is when a denied topic is asked about again.
   */
  filter(matched: readonly string[], subscription: Subscription): string[] | undefined {
    this.#subscription = subscription;
    const byName = new Set(subscription.names);
    const byPattern = new Set(matched.filter((topic) => !byName.has(topic)));
    const gone = [...this.#access].filter(([topic]) => !byPattern.has(topic));
    for (const [topic] of gone) this.#access.delete(topic);
    const lost = gone.flatMap(([topic, access]) =>
      access !== 'denied' && this.#isByPattern(topic) ? [topic] : [],
    );
    if (lost.length > 0) this.#warnOfHidden(lost).catch(ignore);

    const toAsk = [...byPattern].filter((topic) => this.#access.get(topic) !== 'allowed');
    if (toAsk.length > 0 && !this.#isAsking) void this.#ask(toAsk);
    this.#isAwaited = toAsk.some((topic) => !this.#access.has(topic));
    return this.#isAwaited ? undefined : matched.filter((topic) => this.#access.get(topic) !== 'denied');
  }

  /**
   * Takes a broker's refusal of a topic. If only a pattern asked for the topic it returns true: the caller then retries,
   * and refreshes the metadata, until the topic is read again or has left the subscription.
   */
  absorbs(topic: string): boolean {
    if (this.#access.get(topic) === 'allowed') this.#access.set(topic, 'refused');
    return this.#isByPattern(topic);
  }

  #isByPattern(topic: string): boolean {
    return this.#subscription?.covers(topic) === true && !this.#subscription.names.includes(topic);
  }

  async #ask(topics: readonly string[]): Promise<void> {
    this.#isAsking = true;
    const verdicts = await this.#mayRead(topics).catch(() => undefined);
    this.#isAsking = false;
    if (this.#host.signal.aborted) return;
    const denied: string[] = [];
    let hasChanged = this.#isAwaited;
    for (const topic of topics) {
      const before = this.#access.get(topic);
      // Before Kafka 2.3 a broker does not say, so a topic is tried, and one refusal settles it.
      const mayRead = verdicts ? (verdicts.get(topic) ?? before === undefined) : before !== 'denied';
      this.#access.set(topic, mayRead ? 'allowed' : 'denied');
      if (!mayRead && before !== 'denied') denied.push(topic);
      hasChanged ||= mayRead === (before === 'denied');
    }
    this.#warn(denied);
    if (hasChanged) this.#host.changed();
  }

  /** Leaves out a topic of which the broker does not say. */
  async #mayRead(names: readonly string[]): Promise<Map<string, boolean>> {
    const verdicts = new Map<string, boolean>();
    for (const { name, topicAuthorizedOperations: operations } of await this.#describe(names))
      if (name !== null && operations & DESCRIBE) verdicts.set(name, (operations & READ) !== 0);
    return verdicts;
  }

  /** A topic that may no longer be described drops out of the listing, as a deleted one does. Asking by name tells which. */
  async #warnOfHidden(names: readonly string[]): Promise<void> {
    const topics = await this.#describe(names);
    this.#warn(
      topics.flatMap(({ name, errorCode }) =>
        name && errorCode === ErrorCode.TOPIC_AUTHORIZATION_FAILED ? [name] : [],
      ),
    );
  }

  async #describe(names: readonly string[]): Promise<MetadataResponse['topics']> {
    const request = (version: number) => ({
      topics: names.map((name) => ({ name })),
      allowAutoTopicCreation: false,
      includeTopicAuthorizedOperations: version >= FIRST_VERSION_WITH_OPERATIONS,
    });
    const { signal } = this.#host;
    return (await this.#cluster.send('any', Metadata, request, { repeatable: true, signal })).body.topics;
  }

  #warn(topics: readonly string[]): void {
    if (topics.length === 0) return;
    const names = topics.slice(0, NAMES_IN_WARNING).map((topic) => JSON.stringify(topic));
    const more = topics.length > names.length ? ` and ${topics.length - names.length} more` : '';
    this.#cluster.logger.warn(
      `The consumer goes on without ${names.join(', ')}${more}, which its pattern matches but this user may not read. Allow Read there, or narrow the pattern.`,
    );
  }
}
