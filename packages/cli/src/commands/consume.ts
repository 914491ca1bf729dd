import { fstatSync } from 'node:fs';
import { Admin } from '@x/admin';
import { Consumer } from '@x/consumer';
import type { ConsumerRecord, PartitionOffset } from '@x/protocol';
import { type ConnectionFlags, withCluster } from '../config/connect.ts';
import { explain, Failure, interrupted, isInterrupt, misuse } from '../failure.ts';
import { filterFor, hasFilter } from '../records/filter.ts';
import { formatJsonLines, type PrintedRecord } from '../records/json-lines.ts';
import { formatRaw, formatShown, withJsonAsBytes } from '../records/plain.ts';
import type { Decoder } from '../schemas/decode.ts';
import type { Terminal } from '../terminal/terminal.ts';
import { counted, megabytes } from '../terminal/words.ts';
import { checkRange, findRange, type Range, type RangeFlags } from './consume-range.ts';

export interface ConsumeFlags extends ConnectionFlags, RangeFlags {
  json?: boolean;
  raw?: boolean;
  keySeparator?: string;
  schemaRegistry?: string;
  count?: number;
  untilEnd?: boolean;
}

interface Reading {
  consumer: Consumer;
  stops: Range['stops'];
  decoder: Decoder | undefined;
  count: number;
  isEndless: boolean;
  stopsAtEnd: boolean;
  /**
   * With `'polled'` each poll marks the records before it as done, which is right when all of them were printed. Where some
   * may be left unprinted, `'printed'` commits exact offsets after each write.
   */
  commits: 'nothing' | 'polled' | 'printed';
}

const RECORDS_PER_WRITE = 1_000;
/** For a commit and for leaving the group, should the brokers be away. */
const CLOSE_MS = 10_000;
const EXPLAIN_WAIT_MS = 1_000;
const UNUSED_SETTINGS = {
  'group.id': 'Use --group.',
  'auto.offset.reset': 'Use --from.',
  'isolation.level': 'Only committed records are read.',
};

export async function consume(terminal: Terminal, topic: string, flags: ConsumeFlags): Promise<void> {
  checkRange(flags);
  const { from, to, schemaRegistry, count = flags.raw ? 1 : Number.POSITIVE_INFINITY } = flags;
  if (flags.raw && count !== 1)
    throw misuse('--raw writes one value, since nothing would part several. Leave out --count.');
  if (flags.grep?.some(({ source }) => /^\\\/.+\\\/[gi]{1,2}$/.test(source)))
    terminal.warn('--grep takes no slashes or flags around its pattern, so it searches for those too.');
  // A commit would also pass the records that a filter hides, which the group would then never handle.
  const group = hasFilter(flags) ? undefined : flags.group;
  const mayLeaveSome = to !== undefined || schemaRegistry !== undefined;
  const commits = group === undefined ? 'nothing' : mayLeaveSome ? 'printed' : 'polled';
  const stopsAtEnd = flags.untilEnd || to !== undefined;
  const isEndless = !stopsAtEnd && count === Number.POSITIVE_INFINITY;
  const decoder =
    schemaRegistry === undefined
      ? undefined
      : new (await import('../schemas/decode.ts')).Decoder(
          schemaRegistry,
          terminal,
          group === undefined ? 'warn' : 'stop',
        );
  try {
    await withCluster(terminal, flags, UNUSED_SETTINGS, async (cluster) => {
      const { assignment, stops } = await findRange(terminal, new Admin({ cluster }), topic, flags);
      const consumer = new Consumer({
        cluster,
        group:
          group === undefined
            ? undefined
            : new (await import('@x/group-coordinator')).ConsumerGroup({ id: group }),
        autoCommit: commits === 'printed' ? false : undefined,
        startFrom: typeof from === 'number' ? undefined : from,
        stopAt: stopsAtEnd ? 'end' : undefined,
      });
      const close = () => {
        // What was not printed is given back, so that the close need not wait for it.
        consumer.rewind();
        return consumer.close({ signal: AbortSignal.timeout(CLOSE_MS) });
      };
      try {
        if (assignment) consumer.assign(assignment);
        else consumer.subscribe([topic]);
        await print(terminal, { consumer, stops, decoder, count, isEndless, stopsAtEnd, commits }, flags);
      } catch (error) {
        await close().catch((second) => terminal.warn(explain(second).message));
        throw error;
      }
      await close();
    });
  } catch (error) {
    // With no end of its own, an interrupt is the way to finish.
    if (!(isEndless && isInterrupt(error, terminal.signal))) throw error;
  }
  decoder?.finish();
}

/** A group never commits what the output has not taken. */
async function print(terminal: Terminal, reading: Reading, flags: ConsumeFlags): Promise<void> {
  const { signal, stdio } = terminal;
  const { consumer, stops, decoder, count, commits } = reading;
  const format = formatterFor(terminal, flags);
  const filter = hasFilter(flags) ? filterFor(flags) : undefined;
  let printed = 0;
  let bytes = 0;
  // Behind a pipe, another program may be writing to the same terminal.
  const toFile = stdio.stdout.fd !== undefined && fstatSync(stdio.stdout.fd).isFile();
  const endProgress = toFile
    ? terminal.progress(() => `Writing: ${counted(printed, 'record')}, ${megabytes(bytes)}`)
    : undefined;
  if (stdio.stdout.isTTY && reading.isEndless) terminal.note('Waiting for records. Ctrl-C stops.');
  // A search that finds too little would look like a hang.
  const patience =
    'This waits for new records until it has found enough. --until-end stops where the topic ends now.';
  const timer =
    reading.isEndless || reading.stopsAtEnd
      ? undefined
      : setTimeout(() => terminal.note(patience), EXPLAIN_WAIT_MS);
  try {
    while (printed < count && !consumer.ended && !signal.aborted) {
      const maxRecords = filter ? RECORDS_PER_WRITE : Math.min(RECORDS_PER_WRITE, count - printed);
      const polled = await consumer
        .poll({ maxRecords, signal })
        .catch((error) => (signal.aborted ? [] : Promise.reject(error)));
      const inRange = stops ? keepBefore(stops, polled, consumer) : polled;
      const decoded = await decoder?.decode(inRange);
      let records: PrintedRecord[] = decoded?.records ?? inRange;
      if (filter) records = records.filter(filter).slice(0, count - printed);
      if (records.length > 0) {
        const output = format(records);
        await terminal.write(output);
        printed += records.length;
        bytes += output.length;
        decoder?.notePrinted(records);
        if (commits === 'printed') await commit(consumer, offsetsAfter(records));
      }
      if (decoded?.failure) throw decoded.failure;
    }
  } finally {
    clearTimeout(timer);
    endProgress?.();
  }
  const finished = printed === count || consumer.ended;
  if (commits === 'polled' && printed > 0) await commit(consumer);
  if (!finished) throw interrupted(signal, `${counted(printed, 'record')} had been printed.`);
  if (flags.raw && printed === 0) throw new Failure('There is no such record, so no value was written.');
  if (toFile || printed === 0) terminal.note(`Read ${counted(printed, 'record')}.`);
}

/** A partition that has reached its stop is sent on to its end, where the consumer counts it as finished. */
function keepBefore(
  stops: ReadonlyMap<number, number>,
  records: ConsumerRecord[],
  consumer: Consumer,
): ConsumerRecord[] {
  const isBefore = ({ partition, offset }: ConsumerRecord) => offset < (stops.get(partition) ?? 0);
  const kept = records.filter(isBefore);
  const past = new Map(
    records.filter((record) => !isBefore(record)).map(({ topic, partition }) => [partition, topic]),
  );
  for (const [partition, topic] of past)
    consumer.seek({ topic, partition, offset: 'latest', skipUnfinished: true });
  return kept;
}

function offsetsAfter(records: readonly ConsumerRecord[]): PartitionOffset[] {
  const last = new Map(records.map((record) => [record.partition, record]));
  return [...last.values()].map(({ topic, partition, offset }) => ({ topic, partition, offset: offset + 1 }));
}

async function commit(consumer: Consumer, offsets?: PartitionOffset[]): Promise<void> {
  try {
    await consumer.commit(offsets, { signal: AbortSignal.timeout(CLOSE_MS) });
  } catch (error) {
    throw new Failure('The last commit failed, so the group may print some records again.', [
      explain(error).message,
    ]);
  }
}

function formatterFor(
  terminal: Terminal,
  { json, raw, keySeparator, schemaRegistry }: ConsumeFlags,
): (records: PrintedRecord[]) => string | Buffer {
  if (json) return formatJsonLines;
  const absent = terminal.style('dim', '(null)');
  const format = (records: ConsumerRecord[]) => {
    if (terminal.stdio.stdout.isTTY) return formatShown(records, keySeparator, absent);
    if (!raw) return formatRaw(records, keySeparator);
    const value = records[0]?.value;
    if (!value) terminal.warn('The value is null, so nothing was written.');
    return value ?? '';
  };
  return schemaRegistry === undefined ? format : (records) => format(records.map(withJsonAsBytes));
}
