import type { SerdeContext } from '@x/protocol';

export interface Frame {
  /** Where the registry has the schema. */
  path: string;
  /** Where the data begins in the field's bytes. */
  start: number;
}

/** The schema that a field names, in a header or before its data: a zero and an id, or a one and a GUID. */
export function frameOf(bytes: Buffer, { field, headers }: SerdeContext): Frame | undefined {
  const header = headers.findLast(([name]) => name === `__${field}_schema_id`)?.[1];
  const id = header ?? bytes;
  if (id[0] === 0 && id.length >= 5 && id.readInt32BE(1) >= 0)
    return { path: `schemas/ids/${id.readInt32BE(1)}`, start: header ? 0 : 5 };
  if (id[0] !== 1 || id.length < 17) return undefined;
  const guid = id.toString('hex', 1, 17).replace(/(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-');
  return { path: `schemas/guids/${guid}`, start: header ? 0 : 17 };
}
