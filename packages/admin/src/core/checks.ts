import { isMap } from 'node:util/types';
import type { TopicPartition } from '@x/protocol';
import { checkOptions, invalidOption, type Rule, type Rules, rule } from '@x/shared';
import type { Call } from './call.ts';

export const NAME = rule.required(rule.string);
export const OFFSET = rule.integer(0, Number.MAX_SAFE_INTEGER);
export const BROKER_IDS = rule.listOf(rule.integer(0));
export const PARTITION_RULES: Rules<TopicPartition> = {
  topic: NAME,
  partition: rule.required(rule.integer(0)),
};

/** An object whose values all pass `value`. */
export function recordOf(value: Rule): Rule {
  return rule.custom(
    `a plain object, each value ${value.expected}`,
    (given) => rule.object.accepts(given) && !isMap(given) && Object.values(given ?? {}).every(value.accepts),
  );
}

export function checkName(call: Call, argument: string, name: string): void {
  if (!rule.string.accepts(name))
    throw invalidOption(call.name, `the ${argument} must be a non-empty string.`);
}

export function checkNames(call: Call, names: readonly string[]): void {
  if (!rule.listOf(rule.string).accepts(names)) throw invalidOption(call.name, 'expected an array of names.');
}

export function checkItems<Item>(call: Call, items: readonly Item[], rules: Rules<NoInfer<Item>>): void {
  if (!rule.listOf(rule.object).accepts(items))
    throw invalidOption(call.name, 'expected an array of objects.');
  for (const [index, item] of items.entries()) checkOptions(`${call.name}, item ${index}`, item, rules);
}

/** Lets other fields pass, so that what one call returns can be given to the next. */
export function checkFields<Item extends object>(
  call: Call,
  items: readonly Item[],
  rules: Rules<NoInfer<Item>>,
): void {
  const known = (item: Item) => Object.fromEntries(Object.entries(item).filter(([name]) => name in rules));
  checkItems<object>(call, rule.listOf(rule.object).accepts(items) ? items.map(known) : items, rules);
}
