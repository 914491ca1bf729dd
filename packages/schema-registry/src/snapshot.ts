import { isDate, isUint8Array } from 'node:util/types';

/** A deep copy of the arrays, plain objects, bytes and dates in a value. `structuredClone` would not keep Buffers. */
export function snapshot(value: unknown): unknown {
  if (typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value)) return value.map(snapshot);
  if (isUint8Array(value)) return Buffer.from(value);
  if (isDate(value)) return new Date(value);
  // An instance of a class may have private fields, which no copy can take.
  const prototype = Object.getPrototypeOf(value);
  if (prototype !== null && Object.getPrototypeOf(prototype) !== null) return value;
  return Object.fromEntries(Object.entries(value).map(([name, member]) => [name, snapshot(member)]));
}
