import type { SchemaReference } from '../options.ts';
import type { Dependency, SchemaSource, SchemaType } from '../rest/client.ts';

/** Decodes the records that were written under one schema. It throws a reason that does not quote the record. */
export interface Reader {
  /** `start` is just past the schema's id in `frame`. The data follows, unless `frame` is a header and `data` is given. */
  read(frame: Buffer, start: number, data: Buffer | undefined): unknown;
}

/** Checks a value and gives its bytes, without a schema id. It throws a reason that does not quote the value. */
export type Encode = (value: unknown) => Uint8Array;

export interface Writer {
  readonly encode: Encode;
  /** What follows the schema's id. Only Protobuf has it. */
  readonly messageIndexes?: Buffer;
}

/** Makes sure that a subject has a schema, and gives that version. */
export type FindVersion = (subject: string, source: SchemaSource) => Promise<number>;

/** The schema that the program gave the serde. */
export interface OwnSchema {
  readonly recordName: string | undefined;
  /** The registered schemas without which it cannot be compiled. */
  readonly references: readonly SchemaReference[];
  /** Set when it can encode before the registry has answered. */
  readonly encode: Encode | undefined;
  source(findVersion: FindVersion): SchemaSource | Promise<SchemaSource>;
}

/** What differs between Avro, Protobuf and JSON Schema. It does no I/O, and is handed each schema's dependencies. */
export interface Format {
  readonly schemaType: SchemaType;
  readonly own: OwnSchema | undefined;
  reader(schema: string, dependencies: readonly Dependency[], ofOwn: readonly Dependency[]): Reader;
  /** Encodes for a schema that the registry holds. */
  writer(schema: string, dependencies: readonly Dependency[]): Writer;
}

/** Gives one of the optional libraries by its module name. */
export type LoadModule = <Module>(name: string) => Module;
