// Parses schemas with avsc, and adjusts the types that it makes: longs are exact, arrays and maps are bounded by their
// bytes, and values are plain objects. That takes the `_read` and `_skip` methods by which avsc's types call each other,
// which is why the package asks for one minor version of it.
import type Avsc from 'avsc';
import type { AvroOptions } from '../options.ts';
import type { Dependency } from '../rest/client.ts';
import { refusingNonObjects } from './avro-check.ts';
import { AvroCursor } from './avro-cursor.ts';
import { withAnyDefault, withLargeDefault, withLegalNamespaces } from './avro-leniency.ts';
import { type Decoder, resolvingByValue, resolvingItself } from './avro-resolution.ts';
import { parseJson } from './json-text.ts';

export type AvroType = Avsc.Type & Decoder;

interface Definition {
  readonly type?: unknown;
  readonly logicalType?: string;
  readonly fields?: unknown;
}

type ParseOptions = Partial<Avsc.ForSchemaOptions>;

/**
 * `'decode'` is for the schema that a record was written under. Its defaults play no part, and are left out because avsc
 * refuses some that Java takes. `'resolve'` is for the schema that the record is read as.
 */
export type Purpose = 'encode' | 'decode' | 'resolve';

const KINDS = new Set(
  'null boolean int long float double bytes string record error enum array map fixed'.split(' '),
);
const NUMBERS = new Set(['int', 'long', 'float', 'double']);

export function parseAvro(
  avsc: typeof Avsc,
  text: string,
  dependencies: readonly Dependency[],
  options: AvroOptions,
  purpose: Purpose,
): AvroType {
  const { Type, types } = avsc;
  const logicalTypes = Object.fromEntries(
    Object.entries(options.logicalTypes ?? {}).map(([name, given]) => [
      name,
      purpose === 'resolve' ? resolvingItself(avsc, given) : given,
    ]),
  );
  /** The definitions that the hook has handed back to avsc, which calls it for each of them again. */
  const handedBack = new WeakSet<object>();
  const logical = new WeakSet<object>();

  function build(definition: object, parseOptions: ParseOptions): Avsc.Type {
    handedBack.add(definition);
    return Type.forSchema(definition as Avsc.Schema, parseOptions);
  }

  function typeHook(schema: unknown, parseOptions: ParseOptions): Avsc.Type | undefined {
    const made = typeFor(schema, parseOptions);
    if (purpose === 'encode') {
      const found = made ?? namedType(schema, parseOptions);
      return found && refusingNonObjects(found);
    }
    if (!made || purpose === 'decode') return made;
    const type = resolvingByValue(made);
    if (type.name && parseOptions.registry) parseOptions.registry[type.name] = type;
    return type;
  }

  /** Undefined leaves the schema to avsc. */
  function typeFor(schema: unknown, parseOptions: ParseOptions): Avsc.Type | undefined {
    if (typeof schema !== 'object' || schema === null || handedBack.has(schema)) return undefined;
    if (Array.isArray(schema)) {
      const branches = schema.map((branch) => Type.forSchema(branch, parseOptions));
      const numbers = branches.filter(({ typeName }) => NUMBERS.has(typeName.replace('abstract:', '')));
      // avsc does not know that our long is a number, which a value alone cannot tell from an int or a double.
      const union =
        numbers.length > 1
          ? new types.WrappedUnionType(branches as unknown as Avsc.Schema, {})
          : build(branches, parseOptions);
      return purpose === 'decode' ? union : withAnyDefault(union);
    }
    const definition: Definition = schema;
    const { type, logicalType = '', fields } = definition;
    // A logical type's constructor parses the definition again, and must be the next to make a type.
    if (Object.hasOwn(logicalTypes, logicalType) && !logical.has(schema)) {
      logical.add(schema);
      return undefined;
    }
    if (type === 'long') return plain(exactLong(avsc, options.longs === 'bigint'));
    if (logical.has(schema)) return undefined;
    if (type !== undefined && !KINDS.has(type as string)) return Type.forSchema(type as string, parseOptions);
    if (purpose !== 'decode' && (type === 'float' || type === 'double'))
      return plain(withLargeDefault(build(definition, parseOptions)));
    if (type === 'array') return plain(adjust(build(definition, parseOptions), readArray));
    if (type === 'map') return plain(adjust(build(definition, parseOptions), readMap));
    if (purpose !== 'decode' || !Array.isArray(fields)) return plain(build(definition, parseOptions));
    const bare = fields.map((field) => ({ ...field, default: undefined }));
    return plain(build({ ...definition, fields: bare }, parseOptions));
  }

  // The schemas share `registry`, in which each finds the named types of those before it.
  const shared = { registry: Object.create(null), logicalTypes, typeHook, omitRecordMethods: true };
  const parse = (source: string) => {
    const schema = /^[\w.]+$/.test(source) ? source : parseJson(source);
    return Type.forSchema(withLegalNamespaces(schema) as Avsc.Schema, { ...shared } as ParseOptions);
  };
  for (const dependency of dependencies) parse(dependency.schema);
  return parse(text) as AvroType;
}

/** The type that a name refers to, which may be a record that is still being parsed. */
function namedType(schema: unknown, { registry, namespace }: ParseOptions): Avsc.Type | undefined {
  if (typeof schema !== 'string' || KINDS.has(schema)) return undefined;
  return registry?.[namespace && !schema.includes('.') ? `${namespace}.${schema}` : schema];
}

/** avsc freezes its types, so a changed one inherits from the original. A resolver copies `_read` from it. */
function adjust<Self>(type: Avsc.Type, read: (this: Self, cursor: AvroCursor) => unknown): Avsc.Type {
  return Object.create(type, { _read: { value: read }, _skip: { value: read } });
}

/** Has the type's records, and the wrappers that a union puts around its values, be plain objects. */
function plain(type: Avsc.Type): Avsc.Type {
  const { recordConstructor, _branchConstructor } = Object(type);
  if (recordConstructor) recordConstructor.prototype = Object.prototype;
  if (_branchConstructor) _branchConstructor.prototype = Object.prototype;
  return type;
}

function readArray(this: { itemsType: Decoder }, cursor: AvroCursor): unknown[] {
  const items: unknown[] = [];
  for (let count = cursor.readBlockCount(); count > 0; count = cursor.readBlockCount())
    while (count-- > 0) items.push(this.itemsType._read(cursor));
  return items;
}

function readMap(this: { valuesType: Decoder }, cursor: AvroCursor): Record<string, unknown> {
  const map: Record<string, unknown> = {};
  for (let count = cursor.readBlockCount(); count > 0; count = cursor.readBlockCount()) {
    while (count-- > 0) {
      const key = cursor.readString();
      const value = this.valuesType._read(cursor);
      // Assigning to this key would change the object's prototype, and lose the entry.
      if (key !== '__proto__') map[key] = value;
      else Object.defineProperty(map, key, { value, enumerable: true, writable: true, configurable: true });
    }
  }
  return map;
}

function exactLong(avsc: typeof Avsc, isAlwaysBigint: boolean): Avsc.Type {
  const convert = (value: number | bigint) => (isAlwaysBigint ? BigInt(value) : value);
  const read = (cursor: AvroCursor) => convert(cursor.readExactLong());
  const methods = {
    isValid: isLong,
    toBuffer: encodeLong,
    fromBuffer: (bytes: Buffer) => read(new AvroCursor(bytes, 0)),
    fromJSON(value: unknown) {
      if (!isLong(value)) throw new Error('it is not a long');
      return convert(value);
    },
    toJSON: (value: unknown) => value,
    compare: (a: number | bigint, b: number | bigint) => Number(a > b) - Number(a < b),
  };
  return adjust(avsc.types.LongType.__with(methods, true), read);
}

/** A number past 2^53 is refused, since it may have been rounded already. */
function isLong(value: unknown): value is number | bigint {
  return typeof value === 'bigint' ? BigInt.asIntN(64, value) === value : Number.isSafeInteger(value);
}

function encodeLong(value: number | bigint): Buffer {
  const long = BigInt(value);
  const bytes: number[] = [];
  let zigzag = (long << 1n) ^ (long >> 63n);
  for (; zigzag >= 0x80n; zigzag >>= 7n) bytes.push(Number(zigzag & 0x7fn) | 0x80);
  bytes.push(Number(zigzag));
  return Buffer.from(bytes);
}
