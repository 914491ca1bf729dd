import type { Recoverer, Recovery, RecoveryContext } from '@x/protocol';
import { checkOptions, invalidOption, type Rules, rule } from '@x/shared';
import { type AnyProducer, checkProducer, PRODUCER_RULE } from './forward.ts';
import { Forwarder, type ForwarderOptions } from './forwarder.ts';

const MOST_DELAYS = 100;
const YEAR_MS = 365 * 24 * 3_600_000;

export interface DeadLettersOptions {
  /** Writes the copies as raw bytes, whatever its serdes. Close it after the consumer. */
  producer: AnyProducer;
  /**
   * Names the dead-letter topic of a topic. Default: `TOPIC.GROUP.dlt`, or `TOPIC.dlt` with no group.
   *
   * If a default name would be too long or have illegal characters, those are cut or replaced and a hash is added.
   */
  deadLetterTopic?: ((topic: string, group: string | undefined) => string) | undefined;
}

export interface RetryTopicsOptions extends DeadLettersOptions {
  /** How long a record waits after each failure. After one more failure it is a dead letter. */
  delaysMs: readonly number[];
  /**
   * Names the retry topic for one of the delays. Default: `TOPIC.GROUP.retry-MS`.
   *
   * It must give each group its own names.
   */
  retryTopic?: ((topic: string, group: string, delayMs: number) => string) | undefined;
  /** Says whether an error is worth a later attempt. If not, the record is a dead letter at once. Default: all are. */
  when?: ((error: unknown) => boolean | PromiseLike<boolean>) | undefined;
}

const DEAD_LETTERS_RULES: Rules<DeadLettersOptions> = {
  producer: PRODUCER_RULE,
  deadLetterTopic: rule.function,
};

const RETRY_TOPICS_RULES: Rules<RetryTopicsOptions> = {
  ...DEAD_LETTERS_RULES,
  delaysMs: rule.required(rule.listOf(rule.integer(0, YEAR_MS))),
  retryTopic: rule.function,
  when: rule.function,
};

/** A consumer's `recovery` that writes each failed record to a dead-letter topic, so that reading goes on. */
export class DeadLetters implements Recovery {
  readonly #options: ForwarderOptions;

  constructor(options: DeadLettersOptions) {
    const owner = 'DeadLetters';
    checkOptions(owner, options, DEAD_LETTERS_RULES);
    checkProducer(owner, options.producer);
    this.#options = { ...options, owner, delaysMs: [] };
  }

  /** For a consumer; applications do not call it. */
  open(context: RecoveryContext): Recoverer {
    return new Forwarder(this.#options, context);
  }
}

/**
 * A consumer's `recovery` that has a failed record come again after each of some delays, and then makes it a dead
 * letter. It waits in Kafka, so later records overtake it, those of the same key too.
 *
 * Retry topics are read from their beginning, whatever `startFrom` says. `attempt` goes on counting, and `retry`
 * applies in each round. Their partitions show in `assignment()` and `lag()`, but not in `onAssign` or `onRevoke`,
 * and pausing a topic pauses its retries. Under `stopAt: 'end'`, a run waits for the retries that were there at its
 * start, and leaves later ones for the next run.
 */
export class RetryTopics implements Recovery {
  readonly #options: ForwarderOptions;

  constructor(options: RetryTopicsOptions) {
    const owner = 'RetryTopics';
    checkOptions(owner, options, RETRY_TOPICS_RULES);
    checkProducer(owner, options.producer);
    const delaysMs = [...options.delaysMs];
    if (delaysMs.length === 0 || delaysMs.length > MOST_DELAYS)
      throw invalidOption(
        owner,
        `option "delaysMs" must list from 1 to ${MOST_DELAYS} delays. For none, use DeadLetters.`,
      );
    this.#options = { ...options, owner, delaysMs };
  }

  /** For a consumer; applications do not call it. */
  open(context: RecoveryContext): Recoverer {
    const { owner } = this.#options;
    if (!context.readsRetryTopics)
      throw invalidOption(
        owner,
        'a share consumer cannot read retry topics. Give it DeadLetters, and "retry" in run.',
      );
    if (context.groupId === undefined)
      throw invalidOption(
        owner,
        'the consumer needs a "group", which shares out the retry topics and keeps their offsets.',
      );
    if (!context.autoCommit)
      throw invalidOption(
        owner,
        'with "autoCommit: false" nothing would commit the retry topics. Leave that out, or use DeadLetters.',
      );
    return new Forwarder(this.#options, context);
  }
}
