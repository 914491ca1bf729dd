// The headers of dead letters and retries. Users store these, so no name or encoding may ever change. They are Spring
// Kafka's: text is UTF-8, and numbers are big-endian. docs/failures.md lists them.
import type { ConsumerRecord, Header, RecordFailure } from '@x/protocol';
import { describeError } from './describe-error.ts';

const TOPIC = 'kafka_dlt-original-topic';
const PARTITION = 'kafka_dlt-original-partition';
const OFFSET = 'kafka_dlt-original-offset';
const TIMESTAMP = 'kafka_dlt-original-timestamp';
const GROUP = 'kafka_dlt-original-consumer-group';
const ERROR_NAME = 'kafka_dlt-exception-fqcn';
const CAUSE_NAME = 'kafka_dlt-exception-cause-fqcn';
const ERROR_MESSAGE = 'kafka_dlt-exception-message';
const ERROR_STACK = 'kafka_dlt-exception-stacktrace';
const ATTEMPTS = 'kafka_deliveryAttempt';
/** Spring counts the record's own topic as its first round, and names the round that is to come. */
const NEXT_ROUND = 'retry_topic-attempts';
const DUE_AT = 'retry_topic-backoff-timestamp';

const ORIGIN: readonly string[] = [TOPIC, PARTITION, OFFSET, TIMESTAMP, GROUP];
const ALL = new Set([
  ...ORIGIN,
  ERROR_NAME,
  CAUSE_NAME,
  ERROR_MESSAGE,
  ERROR_STACK,
  ATTEMPTS,
  NEXT_ROUND,
  DUE_AT,
]);

const MOST_NAME_BYTES = 256;
const MOST_MESSAGE_BYTES = 1024;
const MOST_STACK_BYTES = 4096;
const LARGEST_INT32 = 2 ** 31 - 1;
const LARGEST_INT64 = 2n ** 63n - 1n;

/** What the headers of a dead letter, or of a record in a retry topic, say. */
export interface DeadLetter {
  /** The record that failed: its own topic, partition, offset, timestamp and headers. A number that is missing is -1. */
  readonly record: ConsumerRecord;
  readonly group: string | undefined;
  /** How often it was tried. */
  readonly attempts: number | undefined;
  readonly error: {
    readonly name: string | undefined;
    readonly message: string | undefined;
    readonly stack: string | undefined;
  };
}

/** Where a record stands on its way through the retry topics. */
export interface Round {
  /** How many retry topics it has been written to, the one that it is in included. */
  readonly rounds: number;
  readonly dueAt: number | undefined;
}

/** The record's own headers, followed by those that say where it came from and why it failed. */
export function headersOf(
  failure: RecordFailure,
  group: string | undefined,
  round: Round | undefined,
): Header[] {
  const { record, error, attempts } = failure;
  const { name, causeName, message, stack } = describeError(error);
  const ours: [string, Buffer | false][] = [
    [TOPIC, Buffer.from(record.topic)],
    [PARTITION, int32(record.partition)],
    [OFFSET, int64(record.offset)],
    [TIMESTAMP, int64(record.timestamp)],
    [GROUP, group !== undefined && Buffer.from(group)],
    [ERROR_NAME, bounded(name, MOST_NAME_BYTES)],
    [CAUSE_NAME, causeName !== undefined && bounded(causeName, MOST_NAME_BYTES)],
    [ERROR_MESSAGE, bounded(message, MOST_MESSAGE_BYTES)],
    [ERROR_STACK, stack !== undefined && bounded(stack, MOST_STACK_BYTES)],
    [ATTEMPTS, int32(attempts)],
    [NEXT_ROUND, round !== undefined && int32(round.rounds + 1)],
    [DUE_AT, round?.dueAt !== undefined && int64(round.dueAt)],
  ];
  return [...record.headers, ...ours.filter((header): header is [string, Buffer] => header[1] !== false)];
}

/** Reads a dead letter of ours or of Spring Kafka. Returns undefined for a record that names no original topic. */
export function readDeadLetter(letter: ConsumerRecord): DeadLetter | undefined {
  const { own, added } = divide(letter.headers);
  const text = (name: string) => added.get(name)?.toString();
  const number = (name: string) => integerIn(added.get(name));
  const topic = text(TOPIC);
  if (!topic) return undefined;
  const [partition = -1, offset = -1, timestamp = -1] = [PARTITION, OFFSET, TIMESTAMP].map(number);
  return {
    record: {
      topic,
      partition,
      offset,
      timestamp,
      key: letter.key,
      value: letter.value,
      headers: own,
      leaderEpoch: -1,
    },
    group: text(GROUP),
    attempts: number(ATTEMPTS),
    error: { name: text(ERROR_NAME), message: text(ERROR_MESSAGE), stack: text(ERROR_STACK) },
  };
}

export function readRound({ headers }: ConsumerRecord): Round {
  const { added } = divide(headers);
  return {
    rounds: Math.max(0, (integerIn(added.get(NEXT_ROUND)) ?? 1) - 1),
    dueAt: integerIn(added.get(DUE_AT)),
  };
}

/** The headers of a dead letter without its failure: its own, and those that say where it came from. */
export function withoutFailure(headers: readonly Header[]): Header[] {
  const { own, added } = divide(headers);
  return [...own, ...[...added].filter(([name]) => ORIGIN.includes(name))];
}

/**
 * Tells the headers of the latest failure from the record's own, which may include those of an earlier one. Ours begin
 * with the original topic. Spring writes those of the error just before it.
 */
function divide(headers: readonly Header[]): { own: Header[]; added: Map<string, Buffer | null> } {
  let start = headers.findLastIndex(([name]) => name === TOPIC);
  if (start < 0) return { own: [...headers], added: new Map() };
  if (!headers.slice(start).some(([name]) => name === ERROR_NAME))
    while (headers[start - 1]?.[0].startsWith('kafka_dlt-exception-')) start--;
  const isAdded = ([name]: Header, index: number) =>
    index >= start && (ALL.has(name) || name.startsWith('kafka_dlt-'));
  return {
    own: headers.filter((header, index) => !isAdded(header, index)),
    added: new Map(headers.filter(isAdded)),
  };
}

/** Cuts between characters, never within one. */
function bounded(text: string, mostBytes: number): Buffer {
  const bytes = Buffer.alloc(mostBytes);
  return bytes.subarray(0, bytes.write(text));
}

function int32(value: number): Buffer {
  const bytes = Buffer.alloc(4);
  bytes.writeInt32BE(Math.min(value, LARGEST_INT32));
  return bytes;
}

/** Java's largest timestamp is read as the number above it. */
function int64(value: number): Buffer {
  const bytes = Buffer.alloc(8);
  bytes.writeBigInt64BE(value < LARGEST_INT64 ? BigInt(Math.ceil(value)) : LARGEST_INT64);
  return bytes;
}

/** Takes any length up to eight bytes, since Spring writes a due time in as few as it needs. */
function integerIn(bytes: Buffer | null | undefined): number | undefined {
  if (!bytes?.length || bytes.length > 8) return undefined;
  return Number(BigInt.asIntN(bytes.length * 8, BigInt(`0x${bytes.toString('hex')}`)));
}
