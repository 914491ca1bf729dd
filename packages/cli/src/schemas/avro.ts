// Avro as JSON: a long keeps all its digits, bytes are Base64, and a union's value stands alone unless that is ambiguous.
import type Avsc from 'avsc';
import { optional } from '../optional.ts';
import { isObject, Mismatch, mapValues, type Read, type Write } from './format.ts';
import type { Registered, Registry } from './registry.ts';

const NOT_FINITE = ['NaN', 'Infinity', '-Infinity'];

async function load(): Promise<typeof Avsc> {
  return (await optional(import('avsc'), 'Avro', 'avsc@5.7')).default;
}

export async function reader(registry: Registry): Promise<Read> {
  const serde = registry.serdes({ avsc: await load() }).avro();
  return async (bytes, context) => toJson(await serde.deserialize(bytes, context));
}

export async function writer(registry: Registry, schema: Registered): Promise<Write> {
  const avsc = await load();
  const serde = registry.serdes({ avsc }).avro(undefined, { version: schema.version });
  const named = Object.create(null);
  const seen = new Set<string>();
  const parse = async ({ schema: text, references }: Registered): Promise<Avsc.Type> => {
    for (const { name, subject, version } of references ?? []) {
      if (seen.has(name)) continue;
      seen.add(name);
      const referred = await registry.version(subject, version);
      if (referred) await parse(referred);
    }
    // Only the shape is needed here, and avsc by itself refuses a default past 2^53.
    const shape = /^[\w.]+$/.test(text)
      ? text
      : JSON.parse(text, (key, member) => (key === 'default' ? undefined : member));
    return avsc.Type.forSchema(shape, { registry: named });
  };
  const type = await parse(schema);
  return async (value, context) => serde.serialize(fromJson(type, value, ''), context);
}

function toJson(value: unknown): string {
  if (typeof value === 'bigint') return String(value);
  if (typeof value === 'number' && !Number.isFinite(value)) return `"${value}"`;
  if (Buffer.isBuffer(value)) return `"${value.toString('base64')}"`;
  if (Array.isArray(value)) return `[${value.map(toJson).join()}]`;
  if (!isObject(value)) return JSON.stringify(value);
  return `{${Object.entries(value)
    .map(([name, member]) => `${JSON.stringify(name)}:${toJson(member)}`)
    .join()}}`;
}

/** Restores what JSON cannot hold. A value of the wrong type is left as it is, for the serde to refuse. */
function fromJson(type: Avsc.Type, value: unknown, path: string): unknown {
  const within = (name: string | number) => (path ? `${path}.${name}` : `${name}`);
  switch (type.typeName) {
    case 'float':
    case 'double':
      return typeof value === 'bigint' || NOT_FINITE.includes(value as string) ? Number(value) : value;
    case 'bytes':
    case 'fixed': {
      const bytes = typeof value === 'string' ? Buffer.from(value, 'base64') : undefined;
      if (bytes && bytes.toString('base64') === value) return bytes;
      throw new Mismatch(`${path ? `field ${path}` : 'it'} must be bytes in Base64`);
    }
    case 'array': {
      const { itemsType } = type as Avsc.types.ArrayType;
      return Array.isArray(value)
        ? value.map((item, index) => fromJson(itemsType, item, within(index)))
        : value;
    }
    case 'map': {
      const valuesType = (type as Avsc.types.MapType).valuesType as Avsc.Type;
      return isObject(value)
        ? mapValues(value, (member, name) => fromJson(valuesType, member, within(name)))
        : value;
    }
    case 'record':
    case 'error':
      if (!isObject(value)) return value;
      return mapValues(value, (member, name) => {
        const field = (type as Avsc.types.RecordType).fields.find((each) => each.name === name);
        // The serde would drop a misspelt field, and write the default of the one that was meant.
        if (!field) throw new Mismatch(`the schema has no field ${within(name)}`);
        return fromJson(field.type, member, within(name));
      });
    case 'union:wrapped': {
      const { types } = type as Avsc.types.WrappedUnionType;
      if (!isObject(value)) return value;
      return mapValues(value, (member, name) => {
        const branch = types.find(({ branchName }) => branchName === name);
        return branch ? fromJson(branch, member, path) : member;
      });
    }
    case 'union:unwrapped': {
      const { types } = type as Avsc.types.UnwrappedUnionType;
      const [branch] = branchesFor(value).flatMap((name) =>
        types.filter(({ typeName }) => typeName === name),
      );
      return branch ? fromJson(branch, value, path) : value;
    }
    default:
      return value;
  }
}

/** The types that a JSON value may stand for in a union, with the likeliest first. */
function branchesFor(value: unknown): string[] {
  if (Array.isArray(value)) return ['array'];
  if (isObject(value)) return ['record', 'error', 'map'];
  if (typeof value === 'string') return ['string', 'enum', 'bytes', 'fixed', 'double', 'float'];
  return typeof value === 'bigint' ? ['long', 'double', 'float'] : [];
}
