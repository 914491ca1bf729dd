import type { Header } from './contracts/record.ts';
import { KafkaError } from './errors/kafka-error.ts';

/**
 * The value of a record's header, as UTF-8 text. Where the name repeats it is the last one's, as with Java's
 * `lastHeader`. It is undefined when there is no such header, and null when the header's value is null.
 */
export function header(
  record: { readonly headers: readonly Header[] },
  name: string,
): string | null | undefined {
  if (!Array.isArray(record?.headers as unknown))
    throw new KafkaError('INVALID_OPTION', 'header() takes a record that was read, and then the name.');
  const value = record.headers.findLast(([each]) => each === name)?.[1];
  // A record that was posted to a worker has plain Uint8Arrays, whose own `toString` lists their numbers.
  return value ? (Buffer.isBuffer(value) ? value : Buffer.from(value)).toString() : value;
}
