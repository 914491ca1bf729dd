import { setMaxListeners } from 'node:events';
import { createRequire } from 'node:module';
import { KafkaError, type Serde } from '@x/protocol';
import { checkOptions, invalidOption } from '@x/shared';
import { Deserializer } from './deserializer.ts';
import { AvroFormat } from './formats/avro.ts';
import type { Format, LoadModule } from './formats/format.ts';
import { JsonSchemaFormat } from './formats/json-schema.ts';
import { ProtobufFormat } from './formats/protobuf.ts';
import {
  AVRO_RULES,
  type AvroOptions,
  JSON_SCHEMA_RULES,
  type JsonSchemaOptions,
  type MessageInit,
  PROTOBUF_RULES,
  type ProtobufOptions,
  type ProtobufType,
  REGISTRY_RULES,
  type SchemaRegistryOptions,
  type SerdeOptions,
} from './options.ts';
import { RegistryClient } from './rest/client.ts';
import { RegistryHttp } from './rest/http.ts';
import { Serializer, type SerializerLimits } from './serializer.ts';

/** Makes serdes whose schemas are kept in a registry with Confluent's REST API. It connects on first use. */
export class SchemaRegistry implements AsyncDisposable {
  readonly #client: RegistryClient;
  readonly #limits: SerializerLimits;
  readonly #load: LoadModule;
  readonly #closed = new AbortController();

  constructor(options: SchemaRegistryOptions) {
    checkOptions('SchemaRegistry', options, REGISTRY_RULES);
    const { maxSchemas = 1_000, writeTimeoutMs = 60_000, modules } = options;
    const { signal } = this.#closed;
    setMaxListeners(0, signal);
    this.#client = new RegistryClient(new RegistryHttp(options, signal), signal, maxSchemas);
    this.#limits = { maxSchemas, writeTimeoutMs };
    this.#load = <Module>(name: string) => (modules?.[name] ?? loadPeer(name)) as Module;
  }

  /**
   * An Avro serde. It writes under `schema`, and reads every record as that schema by Avro's rules of resolution.
   * With no schema it reads each record as it was written, and writes under the subject's latest version.
   *
   * An enum symbol or union branch that `schema` lacks fails only the records that use it. A `Map`, or JSON text, is
   * refused in place of a record. In the name of a union's branch, a character that Avro does not allow in a
   * namespace becomes an underscore.
   */
  avro<T = unknown>(schema?: string | object, options: AvroOptions = {}): Serde<T> {
    checkOptions('SchemaRegistry.avro', options, AVRO_RULES);
    return this.#serde('avro', new AvroFormat(this.#load, schema, options), options);
  }

  /**
   * A Protobuf serde for a generated type. With no type it reads each record by its registered schema, and writes
   * the first message of the subject's latest version.
   *
   * Fields must have their generated names and types, and members that match no field are left out. Reading a record
   * that holds another message is an error.
   */
  protobuf<T = unknown>(
    type?: ProtobufType<NoInfer<T>>,
    options: ProtobufOptions = {},
  ): Serde<T, MessageInit<T>> {
    checkOptions('SchemaRegistry.protobuf', options, PROTOBUF_RULES);
    const format = new ProtobufFormat(this.#load, type as ProtobufType | undefined, options);
    return this.#serde('protobuf', format, options);
  }

  /**
   * A JSON Schema serde, which checks values against `schema` both ways. With no schema it checks each record against the
   * one that it names, and writes under the subject's latest version.
   */
  json<T = unknown>(schema?: string | object, options: JsonSchemaOptions = {}): Serde<T> {
    checkOptions('SchemaRegistry.json', options, JSON_SCHEMA_RULES);
    return this.#serde('json', new JsonSchemaFormat(this.#load, schema, options), options);
  }

  /** Ends the requests and waits that are under way, and makes no more. Schemas that are cached still work. */
  async close(): Promise<void> {
    // It is retriable so that a consumer that outlives the registry does not skip records.
    const message = 'The SchemaRegistry is closed. Close it after the clients that use its serdes.';
    this.#closed.abort(new KafkaError('CLOSED', message, { retriable: true }));
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }

  #serde<T, Input>(method: string, format: Format, options: SerdeOptions): Serde<T, Input> {
    const conflict = conflictIn(options, format);
    if (conflict) throw invalidOption(`SchemaRegistry.${method}`, conflict);
    const serializer = new Serializer(this.#client, format, options, this.#limits);
    const deserializer = new Deserializer(this.#client, format, this.#limits.maxSchemas);
    return {
      serialize: (value, context) => serializer.serialize(value, context),
      deserialize: (bytes, context) => deserializer.deserialize(bytes, context) as T | Promise<T>,
    };
  }
}

function conflictIn({ register, version, subject }: SerdeOptions, { own }: Format): string | undefined {
  if (register && !own) return '"register: true" needs a schema.';
  if (register && version !== undefined) return 'give "register" or "version", and not both.';
  if ((subject === 'record' || subject === 'topic-record') && !own?.recordName)
    return `"subject: '${subject}'" needs a schema with a name, or for JSON Schema a title.`;
  return undefined;
}

/** Loads synchronously, so that a wrong schema fails where its serde is made. */
function loadPeer(name: string): unknown {
  try {
    return createRequire(import.meta.url)(name);
  } catch (cause) {
    const [library] = /^(@[^/]+\/)?[^/]+/.exec(name) ?? [];
    const message = `This format needs the package "${library}". Install it, or in a bundle pass "${name}" in the option "modules".`;
    // A reader may meet this at a record, which is not at fault and must not be skipped.
    throw new KafkaError('LIBRARY_MISSING', message, { retriable: true, cause });
  }
}
