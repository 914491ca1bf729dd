// Confluent's framing. A record names its schema either before its data or in a header, in the same bytes: a zero and a
// 32-bit id, or a one and a 16-byte GUID. For Protobuf, the indexes of a message within that schema follow.
import type { Header, SerdeContext } from '@x/protocol';
import { unreadable } from './errors.ts';
import type { SchemaId } from './rest/client.ts';

const MAGIC_ID = 0;
const MAGIC_GUID = 1;
const ID_BYTES = 5;
const GUID_BYTES = 17;

export const SCHEMA_ID_HEADERS = { key: '__key_schema_id', value: '__value_schema_id' } as const;

/** The value of the last header that names this field's schema. */
export function schemaIdHeader({ headers, field }: SerdeContext): Buffer | null {
  for (let index = headers.length - 1; index >= 0; index--) {
    const header = headers[index] as Header;
    if (header[0] === SCHEMA_ID_HEADERS[field]) return header[1];
  }
  return null;
}

export function readSchemaId(frame: Buffer, context: SerdeContext): SchemaId {
  const magic = frame[0];
  if (magic === MAGIC_ID && frame.length >= ID_BYTES && (frame[1] as number) < 0x80)
    return frame.readInt32BE(1);
  if (magic === MAGIC_GUID && frame.length >= GUID_BYTES)
    return frame.toString('hex', 1, GUID_BYTES).replace(/(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-');
  let problem = `its magic byte is 0x${magic?.toString(16).padStart(2, '0')}, where a schema id begins with 0x00`;
  if (magic === 0x7b) problem += ', and it looks like plain JSON';
  else if (magic === undefined || magic <= MAGIC_GUID)
    problem = `its ${frame.length} bytes hold no schema id`;
  throw unreadable(
    context,
    `${problem}. It was not written for a schema registry, so it needs another serde`,
  );
}

export function sizeOf(id: SchemaId): number {
  return typeof id === 'number' ? ID_BYTES : GUID_BYTES;
}

export function writeSchemaId(id: SchemaId): Buffer {
  const frame = Buffer.alloc(sizeOf(id));
  if (typeof id === 'number') frame.writeInt32BE(id, 1);
  else frame.fill(MAGIC_GUID, 0, 1).write(id.replaceAll('-', ''), 1, 'hex');
  return frame;
}

/** A count and then the indexes, as zigzag varints. The first message of a file, `[0]`, is a single zero. */
export function writeMessageIndexes(indexes: readonly number[]): Buffer {
  if (indexes.length === 1 && indexes[0] === 0) return Buffer.of(0);
  const bytes: number[] = [];
  for (const number of [indexes.length, ...indexes]) {
    let zigzag = number * 2;
    for (; zigzag >= 0x80; zigzag >>>= 7) bytes.push((zigzag & 0x7f) | 0x80);
    bytes.push(zigzag);
  }
  return Buffer.from(bytes);
}

export function readMessageIndexes(frame: Buffer, start: number): { indexes: number[]; end: number } {
  let end = start;
  const next = () => {
    for (let zigzag = 0, shift = 0; shift < 28 && end < frame.length; shift += 7) {
      const byte = frame[end++] as number;
      zigzag |= (byte & 0x7f) << shift;
      if (byte >= 0x80) continue;
      if (zigzag % 2 === 0) return zigzag / 2;
      break;
    }
    throw new Error('its message indexes are missing or malformed');
  };
  const indexes: number[] = [];
  for (let count = next(); count > 0; count--) indexes.push(next());
  return { indexes: indexes.length > 0 ? indexes : [0], end };
}
