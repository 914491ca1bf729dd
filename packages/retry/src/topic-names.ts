import { isTopicName } from '@x/protocol/messages';
import { invalidOption } from '@x/shared';

const LONGEST_NAME = 249;
/** How the name of any group's dead-letter or retry topic ends, unless a function has chosen it. */
const USUAL_ENDING = /\.(dlt|retry-\d+)$/;

/** The functions that name topics, where the application gives them. */
export interface Namers {
  readonly deadLetterTopic?: ((topic: string, group: string | undefined) => string) | undefined;
  readonly retryTopic?: ((topic: string, group: string, delayMs: number) => string) | undefined;
}

/** Names one group's dead-letter and retry topics. */
export class TopicNames {
  readonly #owner: string;
  readonly #group: string | undefined;
  readonly #namers: Namers;

  constructor(owner: string, group: string | undefined, namers: Namers) {
    this.#owner = owner;
    this.#group = group;
    this.#namers = namers;
  }

  deadLetterTopic(topic: string): string {
    const { deadLetterTopic } = this.#namers;
    if (!deadLetterTopic) return this.#usual(topic, 'dlt');
    return this.#checked(topic, deadLetterTopic(topic, this.#group));
  }

  retryTopic(topic: string, delayMs: number): string {
    const { retryTopic } = this.#namers;
    if (!retryTopic) return this.#usual(topic, `retry-${delayMs}`);
    return this.#checked(topic, retryTopic(topic, this.#group ?? '', delayMs));
  }

  /**
   * Those of `topics` that are a dead-letter or retry topic, of this group or any other. A pattern that spells out
   * "dlt" or "retry" is looking for such topics, and loses only those of the others that it matches.
   */
  copiesAmong(
    topics: readonly string[],
    patterns: readonly RegExp[],
    delaysMs: readonly number[],
  ): Set<string> {
    const all = new Set(topics);
    const isSought = (name: string) =>
      patterns.some((each) => /dlt|retry/.test(each.source) && name.search(each) >= 0);
    const extendsAnother = (name: string) =>
      [...name.matchAll(/\./g)].some(({ index }) => all.has(name.slice(0, index)));
    const copies = new Set(
      topics.filter((name) => USUAL_ENDING.test(name) && (!isSought(name) || extendsAnother(name))),
    );
    // Shorter names come first, so that a function is seldom asked about a name that it has made itself.
    for (const topic of topics.toSorted((a, b) => a.length - b.length)) {
      if (copies.has(topic)) continue;
      const names = [
        this.#namers.deadLetterTopic?.(topic, this.#group) ?? this.#usual(topic, 'dlt'),
        ...delaysMs.map((ms) => this.#uncheckedRetryTopic(topic, ms)),
      ];
      for (const name of names) if (name !== topic && all.has(name)) copies.add(name);
    }
    return copies;
  }

  /** The delays for which `topic` has a retry topic among `existing`, whether or not they are still in use. */
  delaysAmong(existing: readonly string[], topic: string): number[] {
    const { retryTopic } = this.#namers;
    const candidates = existing.filter((name) =>
      retryTopic ? name.includes(topic) : name.startsWith(topic),
    );
    return candidates.flatMap((name) =>
      Array.from(name.matchAll(/\d{1,11}/g), Number).filter(
        (ms) => this.#uncheckedRetryTopic(topic, ms) === name,
      ),
    );
  }

  /** For comparing with the names of existing topics, where a bad name simply matches none. */
  #uncheckedRetryTopic(topic: string, delayMs: number): string {
    const chosen = this.#namers.retryTopic?.(topic, this.#group ?? '', delayMs);
    return chosen ?? this.#usual(topic, `retry-${delayMs}`);
  }

  /** A group's id may be any text, and a topic's name may not. A hash keeps apart the names that had to be changed. */
  #usual(topic: string, ending: string): string {
    const start = this.#group === undefined ? topic : `${topic}.${this.#group}`;
    if (isTopicName(`${start}.${ending}`)) return `${start}.${ending}`;
    const hash = process.getBuiltinModule('node:crypto').createHash('sha256').update(start).digest('hex');
    const end = `-${hash.slice(0, 8)}.${ending}`;
    return start.replace(/[^\w.-]/g, '_').slice(0, LONGEST_NAME - end.length) + end;
  }

  #checked(topic: string, name: unknown): string {
    if (typeof name === 'string' && isTopicName(name) && name !== topic) return name;
    const given = typeof name === 'string' ? JSON.stringify(name) : typeof name;
    throw invalidOption(
      this.#owner,
      `the function that names topics gave ${given} for "${topic}". It must give another topic's name: up to ` +
        `${LONGEST_NAME} letters, digits, ".", "_" and "-".`,
    );
  }
}
