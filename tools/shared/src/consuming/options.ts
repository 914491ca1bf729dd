import { isRegExp } from 'node:util/types';
import type { Abortable, PollOptions, Subscribable } from '@x/protocol';
import { checkOptions, type Rules, rule } from '../options.ts';

export const DESERIALIZER_RULE = rule.withMethods(rule.serde.expected, 'deserialize');

export const POLL_RULES: Rules<PollOptions> = {
  timeoutMs: rule.custom('0 or more', (value) => typeof value === 'number' && value >= 0),
  maxRecords: rule.integer(1),
  signal: rule.signal,
};

export const ABORTABLE_RULES: Rules<Abortable> = { signal: rule.signal };

const pattern = rule.custom('a RegExp', (value) => isRegExp(value));
export const TOPICS_RULE = rule.listOf(rule.either(rule.string, pattern, rule.typedTopic));

export function checkTopics(owner: string, topics: readonly Subscribable[]): void {
  checkOptions(owner, { topics }, { topics: rule.required(TOPICS_RULE) });
}

export const RECOVERY_RULE = rule.withMethods('a recovery, such as new DeadLetters({ producer })', 'open');
