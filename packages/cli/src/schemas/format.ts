import { type SerdeContext, serde } from '@x/protocol';
import type { Registered, Registry } from './registry.ts';

/** Gives the JSON text of a key or value. */
export type Read = (bytes: Buffer, context: SerdeContext) => Promise<string>;
/** Encodes a key or value, given both as its JSON `text` and as what `parseExact` makes of that. */
export type Write = (value: unknown, context: SerdeContext, text: string) => Promise<Uint8Array | string>;

/** Translates between JSON and the records of one type of schema. */
export interface Format {
  reader(registry: Registry): Promise<Read>;
  writer(registry: Registry, schema: Registered): Promise<Write>;
}

/** The JSON is not what the schema describes. The message goes on from "does not match its schema: ". */
export class Mismatch extends Error {}

const json = serde.json();

/** Integers past 2^53 become bigints. */
export function parseExact(text: string, context: SerdeContext): unknown {
  return json.deserialize(Buffer.from(text), context);
}

export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function mapValues(object: object, convert: (value: unknown, name: string) => unknown): object {
  return Object.fromEntries(Object.entries(object).map(([name, value]) => [name, convert(value, name)]));
}
