// A record of this format holds JSON already. Its text is passed on as it is, so that no number loses a digit.
import { optional } from '../optional.ts';
import type { Read, Write } from './format.ts';
import type { Registered, Registry } from './registry.ts';
import { frameOf } from './wire.ts';

/** A zero, and the schema's id. */
const PREFIX_BYTES = 5;

export async function reader(): Promise<Read> {
  return async (bytes, context) => {
    const text = bytes.toString('utf8', frameOf(bytes, context)?.start).trim();
    JSON.parse(text);
    return text;
  };
}

export async function writer(registry: Registry, { version }: Registered): Promise<Write> {
  const ajv = await optional(import('ajv'), 'Checking a JSON Schema', 'ajv');
  const serde = registry.serdes({ ajv: ajv.default }).json(undefined, { version });
  return async (value, context, text) => {
    const checked = (await serde.serialize(value, context)) as Uint8Array;
    return Buffer.concat([checked.subarray(0, PREFIX_BYTES), Buffer.from(text.trim())]);
  };
}
