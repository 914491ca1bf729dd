import { ErrorCode } from '@x/protocol/messages';
import { Refusal } from '../refusal.ts';

/** Kafka's numbers for the types, as DescribeConfigs gives them. */
export const ConfigType = { BOOLEAN: 1, STRING: 2, INT: 3, LONG: 5, DOUBLE: 6, LIST: 7 } as const;

export interface ConfigDefinition {
  readonly type: number;
  readonly fallback: string;
  readonly expected: string;
  accepts(value: string): boolean;
}

/** The configs that were set on a topic or a group. */
export type Configs = ReadonlyMap<string, string>;

/** The configs that one kind of resource has. */
export type ConfigDefinitions = ReadonlyMap<string, ConfigDefinition>;

export const MAX_LONG = 2n ** 63n - 1n;

const whole =
  (type: number, limit: bigint) =>
  (fallback: number | bigint, min: number | bigint = -limit - 1n, max: number | bigint = limit) => ({
    type,
    fallback: String(fallback),
    expected: `a whole number from ${min} to ${max}`,
    accepts: (value: string) => /^[-+]?\d+$/.test(value) && BigInt(value) >= min && BigInt(value) <= max,
  });
export const int = whole(ConfigType.INT, 2n ** 31n - 1n);
export const long = whole(ConfigType.LONG, MAX_LONG);

/** The first choice is the default. */
export const oneOf = (...choices: [string, ...string[]]) => ({
  type: ConfigType.STRING,
  fallback: choices[0],
  expected: `one of ${choices.join(', ')}`,
  accepts: (value: string) => choices.includes(value),
});

export const flag = (fallback: boolean) => ({
  type: ConfigType.BOOLEAN,
  fallback: String(fallback),
  expected: 'true or false',
  accepts: (value: string) => /^(true|false)$/i.test(value),
});

export const splitList = (value: string) => (value === '' ? [] : value.split(',').map((item) => item.trim()));

/** The value in force, as Kafka prints it once it has parsed it. */
export function configValue(definitions: ConfigDefinitions, configs: Configs, name: string): string {
  const definition = definitions.get(name);
  const value = configs.get(name) ?? definition?.fallback ?? '';
  if (definition?.type === ConfigType.LIST) return [...new Set(splitList(value))].join();
  return definition?.type === ConfigType.BOOLEAN ? value.toLowerCase() : value;
}

/** Checks each value by itself. */
export function parseConfigs(
  kind: 'topic' | 'group',
  definitions: ConfigDefinitions,
  entries: Iterable<readonly [string, string | null]>,
): Configs | Refusal {
  const configs = new Map<string, string>();
  for (const [name, value] of entries) {
    const definition = definitions.get(name);
    if (!definition) return new Refusal(ErrorCode.INVALID_CONFIG, `Unknown ${kind} config name: ${name}`);
    if (value === null || !definition.accepts(value.trim())) {
      return new Refusal(
        ErrorCode.INVALID_CONFIG,
        `Invalid value ${value} for configuration ${name}: it must be ${definition.expected}.`,
      );
    }
    configs.set(name, value.trim());
  }
  return configs;
}
