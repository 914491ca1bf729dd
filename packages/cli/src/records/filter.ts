import type { ConsumerRecord } from '@x/protocol';
import type { Pair } from '../arguments.ts';
import type { PrintedRecord } from './json-lines.ts';

export interface FilterFlags {
  key?: string[];
  header?: Pair[];
  grep?: RegExp[];
}

export function hasFilter({ key, header, grep }: FilterFlags): boolean {
  return Boolean(key ?? header ?? grep);
}

/** A record passes with any of the keys, all of the headers, and any of the patterns. Decoded fields count as their JSON. */
export function filterFor({
  key: keys,
  header = [],
  grep: patterns,
}: FilterFlags): (record: PrintedRecord) => boolean {
  const keyBytes = keys?.map((key) => Buffer.from(key));
  // Nobody types the quotes of a key whose schema is a string.
  const keyJson = new Set(keys?.flatMap((key) => [key, JSON.stringify(key)]));
  const headers = header.map(([name, value]) => [name, Buffer.from(value)] as const);

  const hasKey = ({ key, decoded }: PrintedRecord) =>
    !keyBytes || (decoded?.key ? keyJson.has(decoded.key) : keyBytes.some((wanted) => key?.equals(wanted)));
  const hasHeaders = (record: ConsumerRecord) =>
    headers.every(([wanted, bytes]) =>
      record.headers.some(([name, value]) => name === wanted && value?.equals(bytes)),
    );
  const hasValue = ({ value, decoded }: PrintedRecord) => {
    if (!patterns) return true;
    const text = decoded?.value || value?.toString();
    return text !== undefined && patterns.some((pattern) => pattern.test(text));
  };
  return (record) => hasKey(record) && hasHeaders(record) && hasValue(record);
}
