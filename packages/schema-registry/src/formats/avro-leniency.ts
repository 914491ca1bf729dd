// Java, and so a registry, takes some schemas that avsc refuses. Topics have been written under them.
import type Avsc from 'avsc';

/** `wrap` is 2 while avsc reads a field's default. */
type Copier = Avsc.Type & { _copy(value: unknown, options?: { wrap?: number }): unknown };

/** The schema with an underscore for each character of a namespace that avsc refuses, such as a hyphen. */
export function withLegalNamespaces(schema: unknown): unknown {
  if (typeof schema === 'string') return schema.replace(/^.*\./, legal);
  if (Array.isArray(schema)) return schema.map(withLegalNamespaces);
  if (typeof schema !== 'object' || schema === null) return schema;
  const copy: Record<string, unknown> = { ...schema };
  if (typeof copy.namespace === 'string') copy.namespace = legal(copy.namespace);
  for (const member of ['name', 'aliases', 'type', 'items', 'values', 'fields'])
    if (member in copy) copy[member] = withLegalNamespaces(copy[member]);
  return copy;
}

function legal(namespace: string): string {
  return namespace.replace(/[^\w.]|(?<=^|\.)(?=\d)/g, '_');
}

/** A union whose default may be of any branch, as Avro 1.12 allows, and not only of the first. */
export function withAnyDefault(union: Avsc.Type): Avsc.Type {
  const branches: readonly Copier[] = Object(union).types;
  const copy: Copier['_copy'] = (value, options) => {
    if (options?.wrap !== 2) return (union as Copier)._copy(value, options);
    for (const branch of branches) {
      try {
        return inUnion(union, branch, branch._copy(value, options));
      } catch {
        // The next branch may take it.
      }
    }
    throw new Error('no branch of its union takes it');
  };
  return Object.create(union, { _copy: { value: copy } });
}

/** A float or a double whose default may be a whole number past 2^53, which was parsed as a bigint. */
export function withLargeDefault(type: Avsc.Type): Avsc.Type {
  const copy: Copier['_copy'] = (value, options) =>
    (type as Copier)._copy(typeof value === 'bigint' ? Number(value) : value, options);
  return Object.create(type, { _copy: { value: copy } });
}

/** A branch's value as its union gives it: under the branch's name where branches look alike. */
export function inUnion(union: Avsc.Type, branch: Avsc.Type, value: unknown): unknown {
  const isBare = union.typeName !== 'union:wrapped' || branch.typeName === 'null';
  return isBare ? value : { [String(branch.branchName)]: value };
}
