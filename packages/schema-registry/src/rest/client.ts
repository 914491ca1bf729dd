import { KafkaError } from '@x/protocol';
import { sleep, systemClock } from '@x/shared';
import { SharedCache } from '../cache.ts';
import { isReference, type SchemaReference } from '../options.ts';
import type { RegistryHttp } from './http.ts';

export type SchemaType = 'AVRO' | 'PROTOBUF' | 'JSON';

/** A schema's number, or its GUID. */
export type SchemaId = number | string;

/** A schema as it is sent to the registry. */
export interface SchemaSource {
  readonly schemaType: SchemaType;
  readonly schema: string;
  readonly references: readonly SchemaReference[];
}

/** A schema as the registry gives it. */
export interface RegisteredSchema {
  readonly schema: string;
  /** Left out for Avro. */
  readonly schemaType?: string | null;
  readonly references?: readonly SchemaReference[] | null;
  readonly ruleSet?: unknown;
}

/** Which schema a subject has. Registries before Confluent Platform 8 give no GUID. */
export interface Registration {
  readonly id: number;
  readonly guid?: string | null;
  readonly version?: number;
}

/** The text of a schema that another refers to, under the name that the other uses. */
export interface Dependency {
  readonly name: string;
  readonly schema: string;
}

/** How long a node that lacks a schema is given to learn of it from the node that registered it. */
const REPLICATION_MS = 250;
const MAX_DEPENDENCIES = 1_000;
/** Asks for a Protobuf schema as a descriptor in base64. Other formats ignore it. */
const SERIALIZED = 'format=serialized';

/** The endpoints of the registry's REST API that serdes need. */
export class RegistryClient {
  readonly http: RegistryHttp;
  /** Aborts when the registry is closed. */
  readonly signal: AbortSignal;
  readonly #byId: SharedCache<SchemaId, RegisteredSchema>;
  readonly #referenced: SharedCache<string, RegisteredSchema>;

  constructor(http: RegistryHttp, signal: AbortSignal, maxSchemas: number) {
    this.http = http;
    this.signal = signal;
    this.#byId = new SharedCache(maxSchemas, (id) => this.#fetchPatiently(id));
    this.#referenced = new SharedCache<string, RegisteredSchema>(maxSchemas, (key) => {
      const [subject, version] = JSON.parse(key);
      // A schema stays readable after one that it refers to has been deleted softly.
      return this.version(subject, version, '&deleted=true');
    });
  }

  schema(id: SchemaId): RegisteredSchema | Promise<RegisteredSchema> {
    return this.#byId.get(id);
  }

  version(subject: string, version: number | 'latest', query = ''): Promise<Registration & RegisteredSchema> {
    return this.http.send({
      what: `Fetching version ${version} of subject ${JSON.stringify(subject)}`,
      path: `${pathOf(subject)}/versions/${version}?${SERIALIZED}${query}`,
      accepts: (reply): reply is Members<Registration & RegisteredSchema> => hasId(reply) && hasSchema(reply),
      ifMissing: "Check the subject's name, or register its schema.",
    });
  }

  /** Finds the version of a subject that equals `source`. */
  lookUp(subject: string, source: SchemaSource, normalize: boolean): Promise<Registration> {
    return this.http.send<Registration>({
      what: `Looking up a schema under subject ${JSON.stringify(subject)}`,
      path: `${pathOf(subject)}?normalize=${normalize}`,
      body: source,
      accepts: hasId,
      ifMissing: 'Register the schema, or give the serde the option "register: true".',
    });
  }

  /** Harmless to repeat, since a subject that has the schema gives its id again. */
  register(subject: string, source: SchemaSource, normalize: boolean): Promise<Registration> {
    return this.http.send<Registration>({
      what: `Registering a schema under subject ${JSON.stringify(subject)}`,
      path: `${pathOf(subject)}/versions?normalize=${normalize}`,
      body: source,
      accepts: hasId,
      ifMissing: 'Register the schemas that it refers to first.',
    });
  }

  /** Everything that `references` lead to. Each comes once, after all that it needs itself. */
  async dependencies(references: readonly SchemaReference[] | null | undefined): Promise<Dependency[]> {
    const found: Dependency[] = [];
    const seen = new Set<string>();
    const visit = async ({ name, subject, version }: SchemaReference) => {
      if (seen.has(name)) return;
      if (seen.add(name).size > MAX_DEPENDENCIES)
        throw new KafkaError('INVALID_SCHEMA', `A schema refers to more than ${MAX_DEPENDENCIES} others.`);
      const { schema, references } = await this.#referenced.get(JSON.stringify([subject, version]));
      for (const each of references ?? []) await visit(each);
      found.push({ name, schema });
    };
    for (const each of references ?? []) await visit(each);
    return found;
  }

  /** A record can arrive sooner than its new schema reaches every node of the registry, so "not found" is asked again. */
  async #fetchPatiently(id: SchemaId): Promise<RegisteredSchema> {
    try {
      return await this.#fetch(id);
    } catch (error) {
      if (!(error instanceof KafkaError && error.code === 'SCHEMA_NOT_FOUND')) throw error;
      await sleep(systemClock, REPLICATION_MS, this.signal);
      return this.#fetch(id);
    }
  }

  #fetch(id: SchemaId): Promise<RegisteredSchema> {
    return this.http.send<RegisteredSchema>({
      what: `Fetching schema ${id}`,
      path: `/schemas/${typeof id === 'number' ? 'ids' : 'guids'}/${id}?${SERIALIZED}`,
      accepts: hasSchema,
      ifMissing: 'The record was written with another registry, or its schema was deleted for good.',
    });
  }
}

type Members<T> = Record<string, unknown> & T;

function hasId(reply: Record<string, unknown>): reply is Members<Registration> {
  return Number.isInteger(reply.id);
}

function hasSchema(reply: Record<string, unknown>): reply is Members<RegisteredSchema> {
  const references = reply.references ?? [];
  return typeof reply.schema === 'string' && Array.isArray(references) && references.every(isReference);
}

function pathOf(subject: string): string {
  // A URL takes one or two dots as a step in the path, however they are encoded.
  if (typeof subject !== 'string' || /^\.{0,2}$/.test(subject))
    throw new KafkaError('INVALID_OPTION', `${JSON.stringify(subject)} cannot be the name of a subject.`);
  return `/subjects/${encodeURIComponent(subject)}`;
}
