import { KafkaError } from '@x/protocol';
import { suggest } from './suggestions.ts';

/** What one option may be. */
export interface Rule {
  /** Completes "must be ...". */
  readonly expected: string;
  accepts(value: unknown): boolean;
  readonly required?: boolean;
  /** Keeps a refused value out of the error. */
  readonly secret?: boolean;
}

export type Rules<Options> = { readonly [Name in keyof Options]-?: Rule };

const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null;

const custom = (expected: string, accepts: Rule['accepts']): Rule => ({ expected, accepts });

const withMethods = (expected: string, ...methods: string[]): Rule =>
  custom(expected, (value) => isObject(value) && methods.every((name) => typeof value[name] === 'function'));

export const rule = {
  custom,
  withMethods,
  boolean: custom('true or false', (value) => typeof value === 'boolean'),
  string: custom('a non-empty string', (value) => typeof value === 'string' && value !== ''),
  function: custom('a function', (value) => typeof value === 'function'),
  object: custom('an object', (value) => isObject(value) && !Array.isArray(value)),
  signal: withMethods('an AbortSignal', 'addEventListener'),
  transport: withMethods('a Cluster', 'send', 'lane', 'watchMetadata'),
  serde: withMethods('a serde, such as serde.string or serde.json()', 'serialize', 'deserialize'),
  typedTopic: custom('the result of topic()', (value) => {
    const { accepts } = withMethods('', 'deserialize');
    return isObject(value) && typeof value.name === 'string' && accepts(value.key) && accepts(value.value);
  }),
  integer: (min: number, max = 2 ** 31 - 1): Rule =>
    custom(
      `a whole number from ${min} to ${max}`,
      (value) => typeof value === 'number' && Number.isInteger(value) && value >= min && value <= max,
    ),
  oneOf: (...choices: readonly unknown[]): Rule =>
    custom(`one of ${choices.map(describe).join(', ')}`, (value) => choices.includes(value)),
  either: (...rules: Rule[]): Rule =>
    custom(rules.map((each) => each.expected).join(', or '), (value) =>
      rules.some((each) => each.accepts(value)),
    ),
  listOf: (item: Rule): Rule =>
    custom(
      `an array, each item ${item.expected}`,
      (value) => Array.isArray(value) && value.every((each) => item.accepts(each)),
    ),
  required: (inner: Rule): Rule => ({ ...inner, required: true }),
  secret: (inner: Rule): Rule => ({ ...inner, secret: true }),
};

/**
 * Whether a text that was given by mistake may be printed. Words, numbers, paths and addresses may. A connection
 * string, a `user:password` pair and the long run of letters and digits in a key or token may not.
 */
export function isPrintable(text: string): boolean {
  const isPlain = text.length <= 300 && /^(?:[\w .,/*[\]-]|:(?=\/\/|\d{0,5}(?:[\s,/]|$)))*$/.test(text);
  return isPlain && !text.split(/[^A-Za-z0-9]/).some((run) => run.length >= 20 && /\d/.test(run));
}

/** Objects are not shown, since they may hold credentials. */
function describe(value: unknown): string {
  if (typeof value === 'string') return isPrintable(value) ? JSON.stringify(value) : 'this string';
  if (typeof value === 'function') return 'a function';
  if (typeof value === 'bigint') return `the bigint ${value}n`;
  if (Array.isArray(value)) return value.length === 0 ? 'an empty array' : 'this array';
  return isObject(value) ? 'this object' : String(value);
}

export function invalidOption(owner: string, problem: string): KafkaError {
  return new KafkaError('INVALID_OPTION', `${owner}: ${problem}`);
}

/** Throws `INVALID_OPTION` for an option that is unknown, missing or refused. `undefined` counts as left out. */
export function checkOptions<Options>(owner: string, options: Options, rules: Rules<NoInfer<Options>>): void {
  if (!isObject(options) || Array.isArray(options))
    throw invalidOption(owner, 'the options must be an object.');
  const byName: Record<string, Rule> = rules;
  const names = Object.keys(byName);
  for (const name of Object.keys(options)) {
    if (names.includes(name)) continue;
    const list = names.length > 0 && `Known: ${names.join(', ')}.`;
    const sentences = [`unknown option ${JSON.stringify(name)}.`, suggest(name, names), list];
    throw invalidOption(owner, sentences.filter(Boolean).join(' '));
  }
  for (const [name, { accepts, expected, required, secret }] of Object.entries(byName)) {
    const value = options[name];
    if (value === undefined) {
      if (required) throw invalidOption(owner, `option "${name}" is required, and must be ${expected}.`);
    } else if (!accepts(value)) {
      throw invalidOption(
        owner,
        `option "${name}" must be ${expected}${secret ? '' : `, not ${describe(value)}`}.`,
      );
    }
  }
}
