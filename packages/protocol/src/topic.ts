import type { Serde } from './contracts/record.ts';
import { KafkaError } from './errors/kafka-error.ts';
import { serde } from './serde.ts';

/** A topic's name with its serdes. It reads a `Key` and a `Value`, and writes the inputs where those are other types. */
export interface Topic<
  Name extends string = string,
  Key = Buffer,
  Value = Buffer,
  KeyInput = Key,
  ValueInput = Value,
> {
  readonly name: Name;
  readonly key: Serde<Key, KeyInput>;
  readonly value: Serde<Value, ValueInput>;
}

/** A typed topic, whatever its types. */
export type AnyTopic = Topic<string, unknown, unknown>;

/**
 * Makes a typed topic, which producers, consumers and tables take in place of a name. They then use its serdes and
 * not their own. A key or value with no serde here is bytes.
 */
export function topic<
  const Name extends string,
  Key = Buffer,
  Value = Buffer,
  KeyInput = Uint8Array | string,
  ValueInput = Uint8Array | string,
>(
  name: Name,
  serdes: { readonly key?: Serde<Key, KeyInput>; readonly value?: Serde<Value, ValueInput> },
): Topic<Name, NoInfer<Key>, NoInfer<Value>, NoInfer<KeyInput>, NoInfer<ValueInput>>;
export function topic<const Name extends string>(
  name: Name,
): Topic<Name, Buffer, Buffer, Uint8Array | string, Uint8Array | string>;
export function topic(name: string, serdes: Partial<Pick<AnyTopic, 'key' | 'value'>> = {}): AnyTopic {
  if (typeof name !== 'string' || !/^(?!\.\.?$)[\w.-]{1,249}$/.test(name))
    throw invalid('the name must be a string of up to 249 letters, digits, dots, hyphens and underscores.');
  if (typeof serdes !== 'object' || serdes === null || Object.keys(serdes).some(isNoField))
    throw invalid(`the serdes of "${name}" must be given as { key, value }, with no other member.`);
  const { key = serde.bytes, value = serde.bytes } = serdes;
  for (const [field, given] of Object.entries({ key, value })) {
    if (typeof given?.serialize !== 'function' || typeof given.deserialize !== 'function')
      throw invalid(`the ${field} of "${name}" must be a serde, such as serde.string or serde.json().`);
  }
  return Object.freeze({ name, key, value });
}

function isNoField(member: string): boolean {
  return member !== 'key' && member !== 'value';
}

function invalid(problem: string): KafkaError {
  return new KafkaError('INVALID_OPTION', `topic(): ${problem}`);
}
