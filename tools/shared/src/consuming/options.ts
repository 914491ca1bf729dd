import type { Abortable, PollOptions } from '@x/protocol';
import { checkOptions, type Rules, rule } from '../options.ts';

export const DESERIALIZER_RULE = rule.withMethods(rule.serde.expected, 'deserialize');

export const POLL_RULES: Rules<PollOptions> = {
  timeoutMs: rule.custom('0 or more', (value) => typeof value === 'number' && value >= 0),
  maxRecords: rule.integer(1),
  signal: rule.signal,
};

export const ABORTABLE_RULES: Rules<Abortable> = { signal: rule.signal };

export function checkTopics(owner: string, topics: readonly (string | RegExp)[]): void {
  const pattern = rule.custom('a RegExp', (value) => value instanceof RegExp);
  const list = rule.required(rule.listOf(rule.either(rule.string, pattern)));
  checkOptions(owner, { topics }, { topics: list });
}

export const RECOVERY_RULE = rule.withMethods('a recovery, such as new DeadLetters({ producer })', 'open');
