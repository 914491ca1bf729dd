import { KafkaError, messageOf, type SerdeContext } from '@x/protocol';
import { SharedCache } from './cache.ts';
import { compiling, unreadable } from './errors.ts';
import type { Format, Reader } from './formats/format.ts';
import type { RegisteredSchema, RegistryClient, SchemaId } from './rest/client.ts';
import { readSchemaId, schemaIdHeader, sizeOf } from './wire-format.ts';

/** How long records with an unknown or unusable schema fail without a new request. */
const KEEP_FAILURE_MS = 1_000;

/** Reads a key or value under the schema that it names. It asks the registry once, and leaves retrying to the consumer. */
export class Deserializer {
  readonly #client: RegistryClient;
  readonly #format: Format;
  readonly #readers: SharedCache<SchemaId, Reader>;
  /** Most records have the schema of the one before. */
  #lastId: SchemaId | undefined;
  #lastReader: Reader | undefined;

  constructor(client: RegistryClient, format: Format, maxSchemas: number) {
    this.#client = client;
    this.#format = format;
    this.#readers = new SharedCache(maxSchemas, (id) => this.#readerFor(id), KEEP_FAILURE_MS);
  }

  /** Returns a promise only while the schema is not cached. */
  deserialize(bytes: Buffer, context: SerdeContext): unknown {
    const header = schemaIdHeader(context);
    const frame = header ?? bytes;
    const data = header ? bytes : undefined;
    const id = readSchemaId(frame, context);
    if (id !== this.#lastId) {
      const reader = this.#readers.get(id);
      if (reader instanceof Promise) return readLater(reader, id, frame, data, context);
      this.#lastId = id;
      this.#lastReader = reader;
    }
    return read(this.#lastReader as Reader, id, frame, data, context);
  }

  async #readerFor(id: SchemaId): Promise<Reader> {
    const format = this.#format;
    const ofOwn = await this.#client.dependencies(format.own?.references).catch(notOfRecord);
    const registered = await this.#client.schema(id);
    checkSchemaType(registered, format, id);
    const dependencies = await this.#client.dependencies(registered.references);
    return compiling(`Schema ${id}`, () => format.reader(registered.schema, dependencies, ofOwn));
  }
}

export function checkSchemaType({ schemaType }: RegisteredSchema, format: Format, id: SchemaId): void {
  const actual = schemaType ?? 'AVRO';
  if (actual === format.schemaType) return;
  const message = `Schema ${id} has the type ${JSON.stringify(actual)}, and the serde is for "${format.schemaType}".`;
  throw new KafkaError('INVALID_SCHEMA', message);
}

/** A wrong reference in the serde's own options would fail every record, and none of them should be skipped for it. */
function notOfRecord(cause: KafkaError): never {
  throw new KafkaError(cause.code, cause.message, { retriable: true, cause });
}

function read(reader: Reader, id: SchemaId, frame: Buffer, data: Buffer | undefined, context: SerdeContext) {
  try {
    return reader.read(frame, sizeOf(id), data);
  } catch (error) {
    throw unreadable(context, `it does not match schema ${id}: ${messageOf(error)}`, error);
  }
}

async function readLater(
  reader: Promise<Reader>,
  id: SchemaId,
  frame: Buffer,
  data: Buffer | undefined,
  context: SerdeContext,
): Promise<unknown> {
  return read(await reader, id, frame, data, context);
}
