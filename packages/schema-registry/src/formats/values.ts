// The formats' libraries read members off whatever they are given. A string, a Map or a promise has none of a record's, and
// would be written as a record of defaults.
import { isDate, isMap, isPromise, isSet } from 'node:util/types';

/** Whether a value keeps its contents in members, as a record, a message or a map must. */
export function hasMembers(value: unknown): value is Record<string, unknown> {
  if (typeof value !== 'object' || value === null) return false;
  return Object.getPrototypeOf(value) === Object.prototype || builtInKind(value) === undefined;
}

/** Names what a value is without quoting it, since it may be private. */
export function describeValue(value: unknown): string {
  if (value === undefined || value === null) return value === null ? 'null' : 'missing';
  if (Number.isInteger(value) && !Number.isSafeInteger(value))
    return 'a number past 2^53, which needs a bigint';
  return builtInKind(value) ?? `of type ${typeof value}`;
}

function builtInKind(value: unknown): string | undefined {
  if (Array.isArray(value)) return 'an array';
  if (ArrayBuffer.isView(value)) return Buffer.isBuffer(value) ? 'a Buffer' : 'a typed array';
  if (isMap(value)) return 'a Map, which Object.fromEntries makes a plain object';
  if (isSet(value)) return 'a Set';
  if (isDate(value)) return 'a Date';
  return isPromise(value) ? 'a promise, which must be awaited' : undefined;
}
