import { addAbortListener } from 'node:events';
import { Producer, type ProducerRecord, type SendManyError } from '@x/producer';
import type { Compression } from '@x/protocol';
import type { Pair } from '../arguments.ts';
import { type ConnectionFlags, withCluster } from '../config/connect.ts';
import { explain, Failure, interrupted, misuse } from '../failure.ts';
import { Input } from '../records/input.ts';
import { type Encoded, parseJsonLine } from '../records/json-lines.ts';
import { BadLine } from '../records/lines.ts';
import { parseKeyed } from '../records/plain.ts';
import type { Terminal } from '../terminal/terminal.ts';
import { counted, megabytes } from '../terminal/words.ts';

export interface ProduceFlags extends ConnectionFlags {
  json?: boolean;
  key?: string;
  keySeparator?: string;
  header?: Pair[];
  partition?: number;
  keepPartitions?: boolean;
  compression?: Compression;
  schemaRegistry?: string;
}

/** A failure names a record by its place in a `sendMany`, so each call takes only as many as we keep line numbers for. */
const RECORDS_PER_CALL = 250_000;
const EXPLAIN_WAIT_MS = 500;
const UNUSED_SETTINGS = {
  'compression.type': 'Use --compression.',
  'partitioner.class': "Keys are placed as by Java's default partitioner.",
  'transactional.id': 'Records are sent outside any transaction.',
};

export async function produce(
  terminal: Terminal,
  topic: string,
  file: string | undefined,
  flags: ProduceFlags,
): Promise<void> {
  if (flags.keepPartitions && !flags.json) throw misuse('--keep-partitions needs --json.');
  const { signal, stdio } = terminal;
  const registry =
    flags.schemaRegistry === undefined
      ? undefined
      : new (await import('../schemas/registry.ts')).Registry(flags.schemaRegistry, terminal);
  const input = new Input(file, stdio.stdin);
  try {
    await withCluster(terminal, flags, UNUSED_SETTINGS, async (cluster) => {
      const producer = new Producer({ cluster, compression: flags.compression });
      // Closing ends a sendMany once what it has taken is settled, so the count stays exact.
      const listener = addAbortListener(signal, () => {
        const patience = 'Waiting for the records that are on their way. A second Ctrl-C gives up on them.';
        const timer = setTimeout(() => terminal.note(patience), EXPLAIN_WAIT_MS);
        void producer.close().finally(() => clearTimeout(timer));
      });
      try {
        const { length } = await producer.partitionsFor(topic, { signal });
        if ((flags.partition ?? 0) >= length)
          throw misuse(`Topic "${topic}" has no partition ${flags.partition}. Its last is ${length - 1}.`);
        const encoder =
          registry && (await (await import('../schemas/encode.ts')).encoderFor(registry, topic));
        const parse = parserFor(topic, length, flags, encoder?.fields);
        if (input.isTerminal) terminal.note('Type one record a line. Ctrl-D ends.');
        const sent = await send(
          terminal,
          producer,
          input,
          encoder ? (line) => encoder.encode(parse(line)) : parse,
        );
        terminal.note(`Sent ${counted(sent, 'record')} to ${topic}.`);
      } finally {
        listener[Symbol.dispose]();
        await producer.close();
      }
    });
  } finally {
    input.close();
  }
}

type Parser = (line: string) => ProducerRecord | Promise<ProducerRecord>;

function parserFor(
  topic: string,
  partitions: number,
  flags: ProduceFlags,
  encoded: Encoded | undefined,
): (line: string) => ProducerRecord {
  const { key, keySeparator, header: headers, partition: toPartition } = flags;
  if (keySeparator !== undefined)
    return (line) => ({ topic, headers, toPartition, ...parseKeyed(line, keySeparator) });
  if (!flags.json) return (value) => ({ topic, key, value, headers, toPartition });
  return (line) => {
    const { key, value, timestamp, partition, headers: own } = parseJsonLine(line, encoded);
    if (flags.keepPartitions && partition === undefined) throw new BadLine('has no "partition" to keep.');
    if (flags.keepPartitions && (partition ?? 0) >= partitions)
      throw new BadLine(
        `is for partition ${partition}, but the last of topic "${topic}" is ${partitions - 1}.`,
      );
    return {
      topic,
      key,
      value,
      timestamp,
      headers: own && headers ? [...own, ...headers] : (own ?? headers),
      toPartition: flags.keepPartitions ? partition : toPartition,
    };
  };
}

/** Resolves to the number of records, when the brokers have them all. */
async function send(terminal: Terminal, producer: Producer, input: Input, parse: Parser): Promise<number> {
  let sent = 0;
  let ended = false;
  /** The line of each record of the running call. */
  let lines: number[] = [];
  let settledLine = 0;

  async function* records(): AsyncGenerator<ProducerRecord> {
    while (!ended && lines.length < RECORDS_PER_CALL) {
      const line = input.next();
      if (line === undefined) {
        ended = !(await input.fill());
        continue;
      }
      const parsed = parse(line);
      const record = parsed instanceof Promise ? await parsed : parsed;
      lines.push(input.line);
      yield record;
    }
  }

  const endProgress = input.isTerminal
    ? undefined
    : terminal.progress(() => describe(input, sent + lines.length));
  try {
    while (!ended) {
      sent += (await producer.sendMany(records())).count;
      settledLine = input.line;
      lines = [];
    }
    return sent;
  } catch (error) {
    const { code, cause, outcome, index = 0, written = 0 } = error as Partial<SendManyError>;
    const unread = code === 'SOURCE_FAILED';
    const line = unread ? input.line : (lines[index] ?? (lines.at(-1) ?? settledLine) + 1);
    const tally = describeSent(sent + written, line, written - index, outcome === 'unknown');
    if (code === 'CLOSED' && terminal.signal.aborted) throw interrupted(terminal.signal, tally);
    if (cause instanceof BadLine) throw new Failure(`Line ${line} ${cause.message}`, [tally]);
    const { message, hints } = explain(unread ? cause : error);
    throw new Failure(unread ? message : `Line ${line} failed. ${message}`, [...hints, tally]);
  } finally {
    endProgress?.();
  }
}

function describe({ bytesRead, size }: Input, records: number): string {
  const share = size ? ` (${Math.min(100, Math.floor((100 * bytesRead) / size))}%)` : '';
  return `Sending: ${counted(records, 'record')}, ${megabytes(bytesRead)}${share}`;
}

/** `later` of the `sent` records come after `line`. */
function describeSent(sent: number, line: number, later: number, uncertain: boolean): string {
  const doubt = uncertain ? ` Line ${line} and others after it may have been written too.` : '';
  if (sent === 0)
    return uncertain ? 'No record was confirmed, but some may have been written.' : '0 records were sent.';
  const count = `${counted(sent, 'record')} ${sent === 1 ? 'was' : 'were'} sent`;
  const rest =
    later > 0
      ? `and ${later.toLocaleString('en-US')} after it`
      : uncertain
        ? 'for certain'
        : 'and none from there on';
  return `${count}: all before line ${line}, ${rest}.${doubt}`;
}
