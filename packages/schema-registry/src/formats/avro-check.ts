import type Avsc from 'avsc';
import { describeValue, hasMembers } from './values.ts';

type ErrorHook = (value: unknown, type: Avsc.Type) => void;

/** The methods by which avsc's types write and check each other. */
interface Encoder extends Avsc.Type {
  _write(tap: unknown, value: unknown): void;
  _check(value: unknown, flags: number, hook?: ErrorHook, path?: string[]): boolean;
}

/** A record or a map that refuses what avsc would write as a record of defaults, or as an empty map. */
export function refusingNonObjects(type: Avsc.Type): Avsc.Type {
  if (type.typeName !== 'record' && type.typeName !== 'map') return type;
  const inner = type as Encoder;
  const fits = (value: unknown) => hasMembers(value) && !isWrapped(type, value);
  const write: Encoder['_write'] = (tap, value) => {
    if (!fits(value)) throw new Error('it is not a plain object');
    inner._write(tap, value);
  };
  const check: Encoder['_check'] = (value, flags, hook, path) => {
    if (fits(value)) return inner._check(value, flags, hook, path);
    hook?.(value, type);
    return false;
  };
  return Object.create(type, { _write: { value: write }, _check: { value: check } });
}

/** Whether a record is under its type's name, as Avro's JSON has it in every union. */
function isWrapped(type: Avsc.Type, value: unknown): boolean {
  const { name } = type;
  if (name === undefined || !hasMembers(value) || !Object.hasOwn(value, name)) return false;
  return !(type as Avsc.types.RecordType).field(name) && Object.keys(value).length === 1;
}

/** avsc's own message quotes the value, and does not say where it is. */
export function describeMismatch(type: Avsc.Type, value: unknown): string {
  let first: string | undefined;
  type.isValid(value, {
    errorHook(path, found, expected) {
      const place = path.length > 0 ? `field ${path.join('.')}` : 'it';
      const actual = isWrapped(expected, found) ? 'wrapped in an object of that name' : describeValue(found);
      first ??= `${place} must be ${describeType(expected)}, and is ${actual}`;
    },
  });
  return first ?? 'a logical type refused it';
}

function describeType(type: Avsc.Type): string {
  const { types, symbols }: { types?: Avsc.Type[]; symbols?: string[] } = Object(type);
  if (symbols) return `one of ${symbols.join(', ')}`;
  if (type.typeName === 'union:wrapped')
    return `an object with one member that names its type (${types?.map((each) => each.branchName).join(', ')})`;
  if (types) return types.map(describeType).join(' or ');
  return type.branchName === 'bytes' ? 'bytes in a Buffer' : (type.branchName ?? type.typeName);
}
