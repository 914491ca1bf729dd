import { isRetriable, KafkaError, messageOf, type SerdeContext } from '@x/protocol';
import { Backoff, restate, sleep, systemClock } from '@x/shared';
import { SharedCache } from './cache.ts';
import { checkSchemaType } from './deserializer.ts';
import { compiling, unwritable } from './errors.ts';
import type { Encode, Format } from './formats/format.ts';
import type { SerdeOptions } from './options.ts';
import type { RegisteredSchema, Registration, RegistryClient, SchemaSource } from './rest/client.ts';
import { snapshot } from './snapshot.ts';
import { SCHEMA_ID_HEADERS, writeSchemaId } from './wire-format.ts';

/** How a topic's keys or values are written. */
interface Target {
  readonly encode: Encode;
  /** The schema's id, with Protobuf's message indexes. */
  readonly frame: Buffer;
}

/** Writes a key or value under the schema of its subject. It waits out a registry that is away, up to a deadline. */
export class Serializer {
  readonly #client: RegistryClient;
  readonly #format: Format;
  readonly #options: SerdeOptions;
  readonly #timeoutMs: number;
  /** By topic. */
  readonly #targets: Record<SerdeContext['field'], SharedCache<string, Target>>;

  constructor(client: RegistryClient, format: Format, options: SerdeOptions, limits: SerializerLimits) {
    this.#client = client;
    this.#format = format;
    this.#options = options;
    this.#timeoutMs = limits.writeTimeoutMs;
    const cacheFor = (field: SerdeContext['field']) =>
      new SharedCache(limits.maxSchemas, (topic: string) => this.#awaitTarget(topic, field));
    this.#targets = { key: cacheFor('key'), value: cacheFor('value') };
  }

  /** Returns a promise only while the schema's id is not cached. */
  serialize(value: unknown, context: SerdeContext): Buffer | Promise<Buffer> {
    const target = this.#targets[context.field].get(context.topic);
    if (target instanceof Promise) return this.#serializeLater(value, context, target);
    return this.#frame(encoded(target.encode, value, context), target, context);
  }

  /** The sender may change the value as soon as this returns, so it is encoded or copied before the wait. */
  async #serializeLater(value: unknown, context: SerdeContext, pending: Promise<Target>): Promise<Buffer> {
    const encode = this.#options.version === undefined ? this.#format.own?.encode : undefined;
    if (encode) return this.#frame(encoded(encode, value, context), await pending, context);
    const copy = snapshot(value);
    const target = await pending;
    return this.#frame(encoded(target.encode, copy, context), target, context);
  }

  #frame(data: Uint8Array, { frame }: Target, { headers, field }: SerdeContext): Buffer {
    // A forwarded record may still have the header of its old schema, which a reader would believe over the prefix.
    const name = SCHEMA_ID_HEADERS[field];
    for (let index = headers.length - 1; index >= 0; index--)
      if (headers[index]?.[0] === name) headers.splice(index, 1);
    if (this.#options.schemaIdIn === 'header') {
      headers.push([name, frame]);
      return Buffer.from(data.buffer, data.byteOffset, data.length);
    }
    const bytes = Buffer.allocUnsafe(frame.length + data.length);
    bytes.set(frame);
    bytes.set(data, frame.length);
    return bytes;
  }

  async #awaitTarget(topic: string, field: SerdeContext['field']): Promise<Target> {
    const { http, signal } = this.#client;
    const subject = this.#subjectOf(topic, field);
    const deadline = systemClock.now() + this.#timeoutMs;
    const backoff = new Backoff(Math.random, { maxMs: 2_000 });
    for (;;) {
      try {
        return await this.#targetOf(subject);
      } catch (error) {
        if (!isRetriable(error)) throw error;
        const isPassing =
          error.code === 'SCHEMA_REGISTRY_UNAUTHORIZED' ? http.hasWorked : PASSING.includes(error.code);
        if (!isPassing) throw restate(error, { retriable: false });
        const remaining = deadline - systemClock.now();
        if (remaining <= 0) throw error;
        await sleep(systemClock, Math.min(backoff.next(), remaining), signal);
      }
    }
  }

  async #targetOf(subject: string): Promise<Target> {
    const client = this.#client;
    const format = this.#format;
    const { own } = format;
    const { version, schemaIdIn } = this.#options;
    const source =
      own && version === undefined
        ? await own.source((name, imported) => this.#versionOf(name, imported))
        : undefined;
    const found = source
      ? await this.#find(subject, source)
      : await client.version(subject, version ?? 'latest');
    let registered = { ...found, ...source } as RegisteredSchema;
    // Only the registry's own copy of a Protobuf file says what its message indexes are.
    if (source?.schemaType === 'PROTOBUF') registered = await client.schema(found.id);
    checkSchemaType(registered, format, found.id);
    refuseEncryption(registered, subject);
    const dependencies = await client.dependencies(registered.references);
    const writer = compiling(`Schema ${found.id}`, () => format.writer(registered.schema, dependencies));
    const id = schemaIdIn === 'header' ? found.guid : found.id;
    if (id === undefined || id === null)
      throw new KafkaError(
        'INVALID_OPTION',
        `"schemaIdIn: 'header'" needs a registry that gives schemas a GUID, as Confluent Platform 8 does.`,
      );
    const frame = Buffer.concat([writeSchemaId(id), writer.messageIndexes ?? Buffer.alloc(0)]);
    return { encode: writer.encode, frame };
  }

  #find(subject: string, source: SchemaSource): Promise<Registration> {
    const { register, normalize = false } = this.#options;
    return this.#client[register ? 'register' : 'lookUp'](subject, source, normalize);
  }

  /** Older registries answer a registration with the id alone. */
  async #versionOf(subject: string, source: SchemaSource): Promise<number> {
    const { version } = await this.#find(subject, source);
    return (
      version ?? (await this.#client.lookUp(subject, source, this.#options.normalize ?? false)).version ?? -1
    );
  }

  #subjectOf(topic: string, field: SerdeContext['field']): string {
    const { subject = 'topic' } = this.#options;
    const recordName = this.#format.own?.recordName;
    if (typeof subject === 'function') return subject({ topic, field, recordName });
    if (subject === 'topic') return `${topic}-${field}`;
    return subject === 'record' ? `${recordName}` : `${topic}-${recordName}`;
  }
}

export interface SerializerLimits {
  readonly maxSchemas: number;
  readonly writeTimeoutMs: number;
}

/** What waiting may cure. A refused credential counts only once it has worked, so that a wrong one fails at once. */
const PASSING: readonly KafkaError['code'][] = ['SCHEMA_REGISTRY_UNAVAILABLE', 'TOKEN_PROVIDER_FAILED'];

function encoded(encode: Encode, value: unknown, context: SerdeContext): Uint8Array {
  try {
    return encode(value);
  } catch (error) {
    throw unwritable(context, `it does not match its schema: ${messageOf(error)}`, error);
  }
}

/** Rules are not run here, so fields that the schema says to encrypt would be written in the clear. */
function refuseEncryption({ ruleSet }: RegisteredSchema, subject: string): void {
  const rules = Object.values(Object(ruleSet)).flat().map(Object);
  if (!rules.some(({ type, disabled }) => String(type).startsWith('ENCRYPT') && !disabled)) return;
  const message = `The schema of subject ${JSON.stringify(subject)} has a rule that encrypts data, which this serde cannot run. Write with a client that can.`;
  throw new KafkaError('INVALID_SCHEMA', message);
}
