import { isUtf8 } from 'node:buffer';
import type { ConsumerRecord } from '@x/protocol';
import { printableJson } from '../terminal/escape.ts';
import { BadLine } from './lines.ts';

type Field = string | Buffer | null;
type Members = Record<string, unknown>;

/** The JSON of each field that has a schema, on one line that is safe to print. False if it could not be decoded. */
export type Decoded = Partial<Record<'key' | 'value', string | false>>;

export interface PrintedRecord extends ConsumerRecord {
  readonly decoded?: Decoded;
}

/** The fields that are to be encoded with a schema. */
export type Encoded = Readonly<Record<'key' | 'value', boolean>>;

export interface ParsedRecord {
  key: Field;
  value: Field;
  headers?: [name: string, value: Field][] | undefined;
  timestamp?: number | undefined;
  partition?: number | undefined;
}

const MEMBERS = new Set([
  'topic',
  'partition',
  'offset',
  'timestamp',
  'key',
  'keyBase64',
  'value',
  'valueBase64',
  'headers',
]);
const HEADER_MEMBERS = new Set(['name', 'value', 'valueBase64']);
const AS_VALUES = 'To send each line as a value, leave out --json.';

export function formatJsonLines(records: readonly PrintedRecord[]): string {
  let text = '';
  for (const record of records)
    text += `${record.decoded ? decodedLine(record, record.decoded) : printableJson(membersOf(record))}\n`;
  return text;
}

export function membersOf({
  topic,
  partition,
  offset,
  timestamp,
  key,
  value,
  headers,
}: ConsumerRecord): Members {
  const line: Members = { topic, partition, offset, timestamp };
  put(line, 'key', key);
  put(line, 'value', value);
  line.headers = headers.map(([name, bytes]) => put({ name }, 'value', bytes));
  return line;
}

/**
 * A decoded key or value goes into the line as its own text, so that no number is rounded. One that could not be decoded
 * is always in Base64, since `produce` would take a string for something to encode.
 */
function decodedLine(record: ConsumerRecord, decoded: Decoded): string {
  const members = Object.entries(membersOf(record)).map(([name, member]) => {
    const field = name.startsWith('key') ? 'key' : name.startsWith('value') ? 'value' : undefined;
    const json = field && decoded[field];
    if (!field || json === undefined) return `"${name}":${printableJson(member)}`;
    // A schema's own null is not a tombstone.
    if (json === false || json === 'null') return `"${field}Base64":"${record[field]?.toString('base64')}"`;
    return `"${field}":${json}`;
  });
  return `{${members.join()}}`;
}

/** Integers and Avro are often valid UTF-8 by chance, and their NUL bytes give them away. */
function put(members: Members, name: 'key' | 'value', bytes: Buffer | null): Members {
  if (bytes === null || (isUtf8(bytes) && !bytes.includes(0))) members[name] = bytes?.toString() ?? null;
  else members[`${name}Base64`] = bytes.toString('base64');
  return members;
}

/** A field that is to be `encoded` is given as JSON text, so a string keeps its quotes. */
export function parseJsonLine(line: string, encoded?: Encoded): ParsedRecord {
  const members = parseObject(line);
  for (const name in members) {
    if (!MEMBERS.has(name))
      throw new BadLine(
        `has the member "${name.slice(0, 40)}", but a record has "key", "value" and "headers". ${AS_VALUES}`,
      );
  }
  const value = field(members, 'value', line);
  if (value === undefined) throw new BadLine(`has no "value". A tombstone is "value":null. ${AS_VALUES}`);
  const key = field(members, 'key', line) ?? null;
  return {
    key: encoded?.key && typeof key === 'string' ? sourceOf(line, 'key') : key,
    value: encoded?.value && typeof value === 'string' ? sourceOf(line, 'value') : value,
    headers: headersOf(members.headers),
    timestamp: timestampOf(members.timestamp),
    partition: partitionOf(members.partition),
  };
}

function parseObject(line: string): Members {
  let parsed: unknown;
  try {
    parsed = JSON.parse(line);
  } catch (error) {
    // The parser's own message may quote the line, and so a secret.
    const [, position] = / at position (\d+)/.exec(String(error)) ?? [];
    const where = position ? ` at column ${Number(position) + 1}` : '';
    throw new BadLine(`is not valid JSON${where}. --json takes one object a line, as "jq -c" prints them.`);
  }
  if (isObject(parsed)) return parsed;
  const fix = Array.isArray(parsed) ? `"jq -c '.[]'" gives each item of an array a line.` : AS_VALUES;
  throw new BadLine(`is not an object such as {"value":"text"}. ${fix}`);
}

function isObject(value: unknown): value is Members {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** With `line`, any other JSON stands for its own text there. */
function field(members: Members, name: 'key' | 'value', line?: string): Field | undefined {
  const plain = members[name];
  const encoded = name === 'key' ? members.keyBase64 : members.valueBase64;
  if (encoded !== undefined) {
    if (plain !== undefined) throw new BadLine(`has both "${name}" and "${name}Base64". Keep one.`);
    const bytes = typeof encoded === 'string' ? Buffer.from(encoded, 'base64') : undefined;
    // Node's decoder passes over what it does not understand.
    if (bytes?.toString('base64') === encoded) return bytes;
    throw new BadLine(`has a "${name}Base64" that is not standard Base64 with its padding.`);
  }
  if (plain === undefined || plain === null) return plain;
  if (typeof plain === 'string') return wellFormed(plain);
  if (line === undefined)
    throw new BadLine('has a header whose value is neither a string nor null. Put it in quotes.');
  return sourceOf(line, name);
}

function wellFormed(text: string): string {
  if (!/\p{Surrogate}/u.test(text)) return text;
  throw new BadLine('has half of a surrogate pair, which UTF-8 cannot hold. Give such bytes in Base64.');
}

/** The text of a member of an object that is valid JSON. Parsing and printing it would round large numbers. */
function sourceOf(json: string, wanted: string): string {
  let source = '';
  let depth = 0;
  let start = 0;
  let colon = 0;
  for (let at = 0; at < json.length; at++) {
    const character = json[at];
    if (character === '"') {
      for (at++; json[at] !== '"'; at++) if (json[at] === '\\') at++;
    } else if (depth === 1 && character === ':') {
      colon = at;
    } else if (depth === 1 && (character === ',' || character === '}')) {
      if (JSON.parse(json.slice(start, colon)) === wanted) source = json.slice(colon + 1, at).trim();
      start = at + 1;
    } else if (character === '{' || character === '[') {
      if (depth++ === 0) start = at + 1;
    } else if (character === '}' || character === ']') {
      depth--;
    }
  }
  return source;
}

function headersOf(headers: unknown): ParsedRecord['headers'] {
  if (headers === undefined || headers === null) return undefined;
  const list = isObject(headers)
    ? Object.entries(headers).map(([name, value]) => ({ name, value }))
    : headers;
  const refuse = () =>
    new BadLine('has "headers" that are neither {"a":"b"} nor [{"name":"a","value":"b"}].');
  if (!Array.isArray(list)) throw refuse();
  return list.map((header: unknown) => {
    if (!isObject(header) || Object.keys(header).some((name) => !HEADER_MEMBERS.has(name))) throw refuse();
    const value = field(header, 'value');
    if (typeof header.name !== 'string' || value === undefined) throw refuse();
    return [wellFormed(header.name), value];
  });
}

/** Any 64-bit integer, since a topic may hold times before 1970 or in another unit. */
function timestampOf(value: unknown): number | undefined {
  if (value === undefined || value === null) return undefined;
  if (typeof value === 'number' && Number.isInteger(value) && Math.abs(value) <= 2 ** 63) return value;
  throw new BadLine('has a "timestamp" that is not a whole number of ms since 1970.');
}

function partitionOf(value: unknown): number | undefined {
  if (value === undefined || value === null) return undefined;
  if (typeof value === 'number' && Number.isSafeInteger(value) && value >= 0) return value;
  throw new BadLine('has a "partition" that is not a whole number from 0 up.');
}
