import type { Header } from './contracts/record.ts';

/**
 * The value of a record's header, as UTF-8 text. Where the name repeats it is the last one's, as with Java's
 * `lastHeader`. It is undefined when there is no such header, and null when the header's value is null.
 */
export function header(
  record: { readonly headers: readonly Header[] },
  name: string,
): string | null | undefined {
  const value = record.headers.findLast(([each]) => each === name)?.[1];
  return value ? value.toString() : value;
}
