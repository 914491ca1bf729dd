import type { ProducerRecord } from '@x/producer';
import type { Header, SerdeContext } from '@x/protocol';
import { codeOf, Failure, reasonOf } from '../failure.ts';
import type { Encoded } from '../records/json-lines.ts';
import { BadLine } from '../records/lines.ts';
import { Mismatch, parseExact, type Write } from './format.ts';
import { formatOf } from './format-of.ts';
import type { Registry } from './registry.ts';

export interface Encoder {
  fields: Encoded;
  /** Encodes the fields that are text. Bytes from Base64 and tombstones stay as they are. */
  encode(record: ProducerRecord): Promise<ProducerRecord>;
}

/** Writes under the latest schema of `TOPIC-value`, and of `TOPIC-key` if there is one. It never registers a schema. */
export async function encoderFor(registry: Registry, topic: string): Promise<Encoder> {
  const writerOf = async (subject: string) => {
    const schema = await registry.version(subject, 'latest');
    if (!schema) return undefined;
    return (await formatOf(schema)).writer(registry, schema).catch((error) => {
      throw error instanceof Failure
        ? error
        : new Failure(`The schema of subject "${subject}" cannot be used: ${reasonOf(error)}.`);
    });
  };
  const writeValue = await writerOf(`${topic}-value`);
  if (!writeValue)
    throw new Failure(`The schema registry ${registry.url} has no subject "${topic}-value".`, [
      'Register a schema for the topic first. The command never does that.',
    ]);
  const writeKey = await writerOf(`${topic}-key`);
  return {
    fields: { key: writeKey !== undefined, value: true },
    async encode(record) {
      let { key, value } = record;
      // A serde takes out the header that names the record's former schema, so each record needs a list of its own.
      const headers = [...((record.headers ?? []) as Header[])];
      if (writeKey && typeof key === 'string')
        key = await encodeField(writeKey, key, { topic, field: 'key', headers });
      if (typeof value === 'string')
        value = await encodeField(writeValue, value, { topic, field: 'value', headers });
      return { ...record, key, value, headers };
    },
  };
}

async function encodeField(write: Write, text: string, context: SerdeContext): Promise<Uint8Array | string> {
  let value: unknown;
  try {
    value = parseExact(text, context);
  } catch {
    // Nobody types the quotes of a key whose schema is a string.
    if (context.field === 'key') return encodeField(write, JSON.stringify(text), context);
    throw new BadLine('is not valid JSON. --schema-registry takes one value a line, as "jq -c" prints them.');
  }
  try {
    return await write(value, context, text);
  } catch (error) {
    if (!(error instanceof Mismatch) && codeOf(error) !== 'SERIALIZATION_FAILED') throw error;
    const reason = reasonOf(error).replace(/^.*?does not match its schema: |\.$/g, '');
    throw new BadLine(`has a ${context.field} that does not match its schema: ${reason}.`);
  }
}
