import type { ConsumerRecord } from '@x/protocol';
import { printableBytes } from '../terminal/escape.ts';
import type { PrintedRecord } from './json-lines.ts';
import { BadLine } from './lines.ts';

const NEWLINE = Buffer.from('\n');

/** The first separator ends the key. An empty key is none, which is how a null key is printed. */
export function parseKeyed(line: string, separator: string): { key: string | null; value: string } {
  const split = line.indexOf(separator);
  if (split < 0)
    throw new BadLine(`has no "${separator}" to end its key. For no key, begin the line with it.`);
  return { key: line.slice(0, split) || null, value: line.slice(split + separator.length) };
}

/** Puts the JSON of each decoded field in the place of its bytes. */
export function withJsonAsBytes({ decoded, ...record }: PrintedRecord): ConsumerRecord {
  const { key, value } = decoded ?? {};
  return {
    ...record,
    key: key ? Buffer.from(key) : record.key,
    value: value ? Buffer.from(value) : record.value,
  };
}

/** For a file or a pipe: the bytes as they are, and nothing for null. */
export function formatRaw(records: readonly ConsumerRecord[], separator: string | undefined): Buffer {
  const between = separator === undefined ? undefined : Buffer.from(separator);
  const parts: Buffer[] = [];
  for (const { key, value } of records) {
    if (between && key) parts.push(key);
    if (between) parts.push(between);
    if (value) parts.push(value);
    parts.push(NEWLINE);
  }
  return Buffer.concat(parts);
}

/** For a terminal: one line for each record, whatever it holds. */
export function formatShown(
  records: readonly ConsumerRecord[],
  separator: string | undefined,
  absent: string,
): string {
  const show = (bytes: Buffer | null) => (bytes ? printableBytes(bytes) : absent);
  return records
    .map(({ key, value }) => `${separator === undefined ? '' : show(key) + separator}${show(value)}\n`)
    .join('');
}
