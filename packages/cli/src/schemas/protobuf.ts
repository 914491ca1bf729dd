// Protobuf's own JSON mapping, in which a 64-bit integer is a string. That mapping needs a message's descriptor, which only
// the serde has. So the serde is given the library with two functions wrapped, and those see the descriptor.
import type * as Protobuf from '@bufbuild/protobuf';
import { optional } from '../optional.ts';
import { isObject, Mismatch, mapValues, type Read, type Write } from './format.ts';
import type { Registered, Registry } from './registry.ts';

/** JSON that has yet to become a message. */
class Unparsed {
  readonly json: Protobuf.JsonValue;

  constructor(json: unknown) {
    this.json = json as Protobuf.JsonValue;
  }
}

async function load(registry: Registry) {
  const core = await optional(import('@bufbuild/protobuf'), 'Protobuf', '@bufbuild/protobuf');
  const wkt = await import('@bufbuild/protobuf/wkt');
  const typeOf = new WeakMap<object, Protobuf.DescMessage>();
  const registries = new WeakMap<Protobuf.DescFile, Protobuf.Registry>();
  /** An `Any` may hold a message of the same file or of one that it imports. */
  const optionsFor = ({ file }: Protobuf.DescMessage) => {
    if (!registries.has(file)) {
      const files = new Set([file]);
      for (const each of files) for (const imported of each.dependencies) files.add(imported);
      registries.set(file, core.createRegistry(...files));
    }
    return { registry: registries.get(file) as Protobuf.Registry };
  };
  const wrapped = {
    ...core,
    fromBinary(type: Protobuf.DescMessage, bytes: Uint8Array) {
      const message = core.fromBinary(type, bytes);
      typeOf.set(message, type);
      return message;
    },
    create: (type: Protobuf.DescMessage, init?: Record<string, unknown>) =>
      init instanceof Unparsed ? core.fromJson(type, init.json, optionsFor(type)) : core.create(type, init),
  };
  return {
    serdes: registry.serdes({ '@bufbuild/protobuf': wrapped, '@bufbuild/protobuf/wkt': wkt }),
    toJson(message: Protobuf.Message) {
      const type = typeOf.get(message) as Protobuf.DescMessage;
      return core.toJsonString(type, message, optionsFor(type));
    },
  };
}

export async function reader(registry: Registry): Promise<Read> {
  const { serdes, toJson } = await load(registry);
  const serde = serdes.protobuf();
  return async (bytes, context) => toJson((await serde.deserialize(bytes, context)) as Protobuf.Message);
}

export async function writer(registry: Registry, { version }: Registered): Promise<Write> {
  const serde = (await load(registry)).serdes.protobuf(undefined, { version });
  return async (value, context) => serde.serialize(new Unparsed(withLongsAsText(value)), context);
}

function withLongsAsText(value: unknown): unknown {
  if (typeof value === 'bigint') return String(value);
  // Plain digits of this size are a bigint by now, so this number had a fraction or an exponent, and may have been rounded.
  if (typeof value === 'number' && Math.abs(value) >= 2 ** 53 && Math.abs(value) <= 2 ** 64)
    throw new Mismatch('a number past 2^53 must be written in plain digits, or as a string');
  if (Array.isArray(value)) return value.map(withLongsAsText);
  return isObject(value) ? mapValues(value, withLongsAsText) : value;
}
