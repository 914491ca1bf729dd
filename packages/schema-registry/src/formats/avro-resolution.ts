// avsc refuses a writer's whole schema if one branch of a union, or one symbol of an enum, is unknown to the reader. By
// Avro's specification only the records that use it fail, and the others must not be lost for it.
import { isError } from '@x/shared';
import type Avsc from 'avsc';
import type { AvroCursor } from './avro-cursor.ts';
import { inUnion } from './avro-leniency.ts';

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
    if (types) return unionResolver(types.map((branch) => attempt(createResolver, branch, options)));
    if ('types' in reader) return branchResolver(reader, writer, options);
    try {
      return reader.createResolver(writer, options) as Decoder;
    } catch (error) {
      if (reader.typeName !== 'enum' || writer.typeName !== 'enum' || shortName(reader) !== shortName(writer))
        throw error;
      return enumResolver(reader as Avsc.types.EnumType, writer as Avsc.Type & Decoder);
    }
  }

  return Object.create(reader, { createResolver: { value: createResolver } });
}

function attempt(
  createResolver: (writer: Avsc.Type, options: ResolveOptions) => unknown,
  writer: Avsc.Type,
  options: ResolveOptions,
): Decoder | Error {
  try {
    // A failure leaves unfinished resolvers in the registry, so it is tried on a copy.
    const copy = { ...options, registry: { ...options.registry } };
    const resolver = createResolver(writer, copy) as Decoder;
    if (options.registry) Object.assign(options.registry, copy.registry);
    return resolver;
  } catch (error) {
    return error as Error;
  }
}

/**
 * Reads a type as a branch of the reader's union. As in Java, the branch of the same name comes before any that it could
 * be promoted to. avsc takes the first that fits, and so reads a long as a double, or bytes as a string.
 */
function branchResolver(union: Avsc.Type, writer: Avsc.Type, options: ResolveOptions): Decoder {
  const branches: readonly Avsc.Type[] = Object(union).types;
  const same =
    branches.find(({ branchName }) => branchName === writer.branchName) ??
    branches.find(({ aliases }) => aliases?.includes(String(writer.branchName)));
  for (const branch of same ? [same] : branches) {
    const resolver = attempt(branch.createResolver.bind(branch), writer, options);
    if (!('_read' in resolver)) {
      if (same) throw resolver;
    } else if (union.typeName !== 'union:wrapped') return resolver;
    else return { _read: (cursor) => inUnion(union, branch, resolver._read(cursor)) };
  }
  const names = branches.map(({ branchName }) => branchName).join(', ');
  throw new Error(`cannot read "${writer.branchName}" as any of ${names}`);
}

/** avsc reads nothing as a logical type that has no `_resolve` method. This lets such a class read what it wrote. */
export function resolvingItself({ types: { LogicalType } }: typeof Avsc, given: unknown): unknown {
  const Given = given as typeof LogicalType;
  if (Object(Given.prototype)._resolve !== Object(LogicalType.prototype)._resolve) return given;
  return class extends Given {
    override _resolve(writer: Avsc.Type) {
      const isSame = writer instanceof Given && writer.underlyingType.equals(this.underlyingType);
      return isSame ? (value: unknown) => value : undefined;
    }
  };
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
