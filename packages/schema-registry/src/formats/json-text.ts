// Schemas and JSON values go through `serde.json`, so that a 64-bit integer in either is never rounded.
import { type SerdeContext, serde } from '@x/protocol';

const NO_RECORD: SerdeContext = { topic: '', field: 'value', headers: [] };
const json = /* @__PURE__ */ serde.json();

export function parseJson(text: Buffer | string): unknown {
  try {
    return json.deserialize(typeof text === 'string' ? Buffer.from(text) : text, NO_RECORD);
  } catch (error) {
    throw new Error('it is not JSON', { cause: Object(error).cause });
  }
}

export function stringifyJson(value: unknown): string {
  try {
    return json.serialize(value, NO_RECORD) as string;
  } catch (error) {
    throw new Error('JSON cannot hold it', { cause: Object(error).cause });
  }
}

/** A schema's text as a registry takes it. `trim` also drops a byte order mark. */
export function schemaText(schema: string | object | boolean): string {
  if (schema === null) throw new Error('it is null. For no schema, pass undefined');
  if (typeof schema === 'string' && /\.(avsc|json)$/.test(schema))
    throw new Error("it is a file's name. Give the text, as readFileSync(path, 'utf8') does");
  if (typeof schema === 'string') return schema.trim();
  return Buffer.isBuffer(schema) ? schema.toString().trim() : stringifyJson(schema);
}
