// avsc refuses a writer's whole schema if one branch of a union, or one symbol of an enum, is unknown to the reader. By
// Avro's specification only the records that use it fail, and the others must not be lost for it.
import { isError } from '@x/shared';
import type Avsc from 'avsc';
import type { AvroCursor } from './avro-cursor.ts';

/** A type, or a resolver that reads one type as another. */
export interface Decoder {
  _read(cursor: AvroCursor): unknown;
}

interface ResolveOptions extends Partial<Avsc.CreateResolverOptions> {
  /** The resolvers of records so far, through which avsc resolves a record that contains itself. */
  registry?: object;
}

/** The same type of a reader's schema, with resolvers that fail only at a value that it cannot hold. */
export function resolvingByValue(reader: Avsc.Type): Avsc.Type {
  function createResolver(writer: Avsc.Type, options: ResolveOptions): Decoder {
    const { types }: { types?: Avsc.Type[] } = Object(writer);
    if (types) return unionResolver(types.map((branch) => attempt(branch, options)));
    try {
      return reader.createResolver(writer, options) as Decoder;
    } catch (error) {
      if (reader.typeName !== 'enum' || writer.typeName !== 'enum' || shortName(reader) !== shortName(writer))
        throw error;
      return enumResolver(reader as Avsc.types.EnumType, writer as Avsc.Type & Decoder);
    }
  }

  function attempt(branch: Avsc.Type, options: ResolveOptions): Decoder | Error {
    try {
      // A failure leaves unfinished resolvers in the registry, so it is tried on a copy.
      const copy = { ...options, registry: { ...options.registry } };
      const resolver = createResolver(branch, copy);
      if (options.registry) Object.assign(options.registry, copy.registry);
      return resolver;
    } catch (error) {
      return error as Error;
    }
  }

  return Object.create(reader, { createResolver: { value: createResolver } });
}

function unionResolver(branches: readonly (Decoder | Error)[]): Decoder {
  if (branches.every((branch) => isError(branch))) throw branches[0];
  return {
    _read(cursor) {
      const branch = branches[cursor.readLong()] ?? new Error('it names a branch that its union lacks');
      if (!('_read' in branch)) throw branch;
      return branch._read(cursor);
    },
  };
}

function enumResolver(reader: Avsc.types.EnumType, writer: Decoder): Decoder {
  const known = new Set<unknown>(reader.symbols);
  return {
    _read(cursor) {
      const symbol = writer._read(cursor);
      if (!known.has(symbol))
        throw new Error(`the serde's own enum ${reader.name} lacks the symbol ${symbol}`);
      return symbol;
    },
  };
}

function shortName({ name }: Avsc.Type): string | undefined {
  return name?.split('.').at(-1);
}
