import { type Rules, rule } from '@x/shared';

export interface SchemaRegistryOptions {
  /** The registry's address, or those of its nodes, which are tried in turn. */
  url: string | readonly string[];
  /** Basic or bearer authentication. A `token` function is called for every request. Default: none. */
  auth?:
    | { readonly username: string; readonly password: string }
    | { readonly token: string | (() => string | PromiseLike<string>) }
    | undefined;
  /** Further HTTP headers for every request. Default: none. */
  headers?: Readonly<Record<string, string>> | undefined;
  /** How long one request may take. Default: 10,000 ms. */
  requestTimeoutMs?: number | undefined;
  /** How long serializing waits for a registry that is away. Default: 60,000 ms. */
  writeTimeoutMs?: number | undefined;
  /** How many schemas are kept. The least recently used goes first. Default: 1,000. */
  maxSchemas?: number | undefined;
  /** Makes the requests, for a proxy or a client certificate. Default: the global `fetch`. */
  fetch?: ((url: string, init: RequestInit) => Promise<Response>) | undefined;
  /** The formats' libraries by module name, for a bundle that has no `node_modules`. Default: loaded on first use. */
  modules?: Readonly<Record<string, unknown>> | undefined;
}

/** Says where the registry keeps a schema that another one refers to. */
export interface SchemaReference {
  /** What the referring schema calls it: an Avro type's full name, a Protobuf import or a JSON Schema's `$ref`. */
  readonly name: string;
  readonly subject: string;
  readonly version: number;
}

export interface SubjectContext {
  readonly topic: string;
  readonly field: 'key' | 'value';
  /** The full name of the serde's Avro record or Protobuf message, or its JSON Schema's `title`. */
  readonly recordName: string | undefined;
}

/** These options affect only writing. A reader goes by the schema id in each record. */
export interface SerdeOptions {
  /** The subject is `TOPIC-value` or `TOPIC-key`, the record's name, `TOPIC-NAME`, or yours. Default: `'topic'`. */
  subject?: 'topic' | 'record' | 'topic-record' | ((context: SubjectContext) => string) | undefined;
  /** Registers the schema if the subject does not have it. Default: false. */
  register?: boolean | undefined;
  /** Has the registry normalize the schema when it looks it up or registers it. Default: false. */
  normalize?: boolean | undefined;
  /** Writes under this version of the subject. Default: the one that equals the schema, or with no schema `'latest'`. */
  version?: number | 'latest' | undefined;
  /** Where the schema's id goes: before the data, or in a header as a GUID. Default: `'prefix'`. */
  schemaIdIn?: 'prefix' | 'header' | undefined;
}

export interface AvroOptions extends SerdeOptions {
  /** The registered schemas whose types this one uses. Default: none. */
  references?: readonly SchemaReference[] | undefined;
  /** `'bigint'` reads every `long` as a bigint. Default: `'auto'`, a number up to 2^53 and a bigint past it. */
  longs?: 'auto' | 'bigint' | undefined;
  /** avsc's `LogicalType` classes, by name. Default: none, so a value has its underlying type. */
  logicalTypes?: Readonly<Record<string, unknown>> | undefined;
}

export interface JsonSchemaOptions extends SerdeOptions {
  /** The registered schemas that this one's `$ref`s name. Default: none. */
  references?: readonly SchemaReference[] | undefined;
  /** Whether values that are read are checked. Those that are written always are. Default: true. */
  validateReads?: boolean | undefined;
}

export interface ProtobufOptions extends SerdeOptions {
  /** Generated files that registered schemas import without a reference, such as `google/type/money.proto`. */
  imports?: readonly ProtobufFile[] | undefined;
}

// These shapes stand for the types of `@bufbuild/protobuf`, so that a program without that package compiles.

/** A message's descriptor, such as the `OrderSchema` that `protoc-gen-es` generates. */
export interface ProtobufType<Message = unknown> {
  readonly kind: 'message';
  readonly typeName: Message extends { $typeName: infer Name } ? Name : string;
}

/** A file's descriptor, such as a generated `file_google_type_money`. */
export interface ProtobufFile {
  readonly kind: 'file';
  readonly name: string;
}

/** A Protobuf message, or a plain object with some of its fields. */
export type MessageInit<T> = T extends { $typeName: string }
  ? { [Field in keyof T]?: MessageInit<T[Field]> }
  : T extends Uint8Array
    ? T
    : T extends object
      ? { [Key in keyof T]: MessageInit<T[Key]> }
      : T;

const isRecordOf = (value: unknown, accepts: (member: unknown) => boolean) =>
  rule.object.accepts(value) && Object.values(value as object).every(accepts);

function isAuth(value: unknown): boolean {
  if (!rule.object.accepts(value)) return false;
  const { username, password, token, ...rest } = value as Record<string, unknown>;
  if (Object.keys(rest).length > 0) return false;
  if (token === undefined) return rule.string.accepts(username) && typeof password === 'string';
  return username === undefined && (rule.string.accepts(token) || typeof token === 'function');
}

/** A slash in a password would end the host early, and make the rest of the password a path that errors show. */
function isHttpUrl(value: unknown): boolean {
  if (typeof value !== 'string') return false;
  return /^https?:\/\/[^,/\\?#]+(\/[^,@?#]*)?$/i.test(value.trim()) && URL.canParse(value.trim());
}

export const REGISTRY_RULES: Rules<SchemaRegistryOptions> = {
  url: rule.required(
    rule.secret(
      rule.custom(
        'an address such as "http://localhost:8081", with no query and with any password percent-encoded, or an array of them',
        (value) => (Array.isArray(value) ? value.length > 0 && value.every(isHttpUrl) : isHttpUrl(value)),
      ),
    ),
  ),
  auth: rule.secret(rule.custom('{ username, password } or { token }', isAuth)),
  headers: rule.secret(
    rule.custom('an object of strings', (value) => isRecordOf(value, rule.string.accepts)),
  ),
  requestTimeoutMs: rule.integer(1),
  writeTimeoutMs: rule.integer(0),
  maxSchemas: rule.integer(1, 1_000_000),
  fetch: rule.function,
  modules: rule.object,
};

const SERDE_RULES: Rules<SerdeOptions> = {
  subject: rule.either(rule.oneOf('topic', 'record', 'topic-record'), rule.function),
  register: rule.boolean,
  normalize: rule.boolean,
  version: rule.either(rule.integer(1), rule.oneOf('latest')),
  schemaIdIn: rule.oneOf('prefix', 'header'),
};

export function isReference(value: unknown): value is SchemaReference {
  const { name, subject, version } = Object(value);
  return rule.string.accepts(name) && rule.string.accepts(subject) && rule.integer(-1).accepts(version);
}

const references = rule.listOf(rule.custom('{ name, subject, version }', isReference));

export const AVRO_RULES: Rules<AvroOptions> = {
  ...SERDE_RULES,
  references,
  longs: rule.oneOf('auto', 'bigint'),
  logicalTypes: rule.custom('an object of classes', (value) => isRecordOf(value, rule.function.accepts)),
};

export const JSON_SCHEMA_RULES: Rules<JsonSchemaOptions> = {
  ...SERDE_RULES,
  references,
  validateReads: rule.boolean,
};

export const PROTOBUF_RULES: Rules<ProtobufOptions> = {
  ...SERDE_RULES,
  imports: rule.listOf(rule.custom("a file's descriptor", (value) => Object(value).kind === 'file')),
};
