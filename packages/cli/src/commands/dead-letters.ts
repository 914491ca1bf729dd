import type { Admin } from '@x/admin';
import { type AssignedPartition, Consumer } from '@x/consumer';
import type { Cluster } from '@x/net';
import { Producer } from '@x/producer';
import type { ConsumerRecord } from '@x/protocol';
import { readDeadLetter, replayDeadLetters } from '@x/retry';
import { explain, Failure, interrupted, misuse } from '../failure.ts';
import { membersOf } from '../records/json-lines.ts';
import { printableBytes } from '../terminal/escape.ts';
import { type Cell, printTable } from '../terminal/table.ts';
import type { Terminal } from '../terminal/terminal.ts';
import { counted } from '../terminal/words.ts';
import { type AdminFlags, type Call, withAdmin } from './admin.ts';
import { type PlanFlags, showPlan } from './plan.ts';

interface ListFlags extends AdminFlags {
  replayGroup?: string;
  all?: boolean;
  count?: number;
}

interface ReplayFlags extends PlanFlags {
  replayGroup?: string;
  toTopic?: string;
}

/** The dead letters of one partition that go to one topic. */
interface Step {
  partition: number;
  firstOffset: number;
  lastOffset: number;
  toTopic: string;
  records: number;
}

/** A table is held in memory until its widths are known. */
const TABLE_ROWS = 100;
const HEAD = ['PARTITION', 'OFFSET', 'FAILED', 'ORIGIN', 'KEY', 'ATTEMPTS', 'ERROR'];

export function listDeadLetters(terminal: Terminal, topic: string, flags: ListFlags): Promise<void> {
  const { replayGroup = `${topic}.replay`, count = flags.json ? Number.POSITIVE_INFINITY : TABLE_ROWS } =
    flags;
  return withAdmin(terminal, flags, async (admin, call, cluster) => {
    const starts = await startsOf(admin, topic, flags.all ? undefined : replayGroup, call);
    const rows: Cell[][] = [];
    let seen = 0;
    for await (const letter of read(cluster, starts, call)) {
      if (++seen > count) break;
      if (flags.json) await terminal.json(describe(letter));
      else rows.push(cellsOf(letter));
    }
    if (rows.length > 0) await printTable(terminal, HEAD, rows);
    if (seen === 0)
      terminal.note(flags.all ? 'There are no dead letters.' : 'No dead letter waits for a replay.');
    if (seen > count && flags.count === undefined)
      terminal.warn(`These are the first ${count}. For more, give --count or --json.`);
  });
}

export async function replay(terminal: Terminal, topic: string, flags: ReplayFlags): Promise<void> {
  const { replayGroup: group = `${topic}.replay`, toTopic: to } = flags;
  if (to === topic) throw misuse("--to-topic must be another topic than the dead letters' own.");
  await withAdmin(terminal, flags, async (admin, call, cluster) => {
    const starts = await startsOf(admin, topic, group, call);
    const plan = await planReplay(read(cluster, starts, call), to);
    if (plan.length > 0) await admin.describeTopics([...new Set(plan.map(({ toTopic }) => toTopic))], call);
    await showPlan(terminal, flags, plan, ['PARTITION', 'FIRST', 'LAST', 'TO-TOPIC', 'RECORDS']);
    if (plan.length === 0) return terminal.note('No dead letter waits for a replay.');
    if (flags.dryRun) return;
    const planned = plan.reduce((sum, { records }) => sum + records, 0);
    if (!flags.yes)
      await terminal.confirm(
        `Every group that reads those topics will get them. Replay ${counted(planned, 'record')}?`,
      );
    if (JSON.stringify(await startsOf(admin, topic, group, call)) !== JSON.stringify(starts))
      throw new Failure(`Nothing was sent, since group "${group}" has moved after the plan was made.`, [
        'Another replay may have run. Run the command again for a new plan.',
      ]);

    // Dead letters that came after the plan are left for the next replay.
    const before: Record<number, number> = {};
    for (const { partition, lastOffset } of plan)
      before[partition] = Math.max(before[partition] ?? 0, lastOffset + 1);
    const resume = 'Some records may have been sent. The same command goes on from where this one stopped.';
    const producer = new Producer({ cluster });
    const { count } = await replayDeadLetters({ producer, topic, to, group, before, ...call })
      .catch((error) => {
        if (call.signal.aborted) throw interrupted(call.signal, resume);
        const { message, hints } = explain(error);
        throw new Failure(message, [...hints, resume]);
      })
      .finally(() => producer.close());
    const tally = `Replayed ${count.toLocaleString('en-US')} of ${counted(planned, 'record')}.`;
    if (count < planned && call.signal.aborted) throw interrupted(call.signal, tally);
    if (count < planned)
      throw new Failure(tally, ['The others have been deleted, or another replay has taken them.']);
    if (!flags.json) await terminal.print(`Replayed ${counted(count, 'record')}.`);
  });
}

async function planReplay(letters: AsyncIterable<ConsumerRecord>, to: string | undefined): Promise<Step[]> {
  const steps = new Map<string, Step>();
  for await (const letter of letters) {
    const { partition, offset } = letter;
    const toTopic = to ?? readDeadLetter(letter)?.record.topic;
    if (toTopic === undefined)
      throw new Failure(
        `Nothing was sent, since the record at partition ${partition}, offset ${offset} is no dead letter.`,
        [
          'Its headers name no original topic. Name the dead-letter topic, such as orders.billing.dlt, or give --to-topic.',
        ],
      );
    const key = `${partition} ${toTopic}`;
    const step = steps.get(key) ?? {
      partition,
      firstOffset: offset,
      lastOffset: offset,
      toTopic,
      records: 0,
    };
    step.lastOffset = offset;
    step.records++;
    steps.set(key, step);
  }
  return [...steps.values()].sort((a, b) => a.partition - b.partition || a.firstOffset - b.firstOffset);
}

/** Every partition of the topic, with the offset that the replays of `group` have reached, if any. */
async function startsOf(
  admin: Admin,
  topic: string,
  group: string | undefined,
  call: Call,
): Promise<AssignedPartition[]> {
  const [description] = await admin.describeTopics([topic], call);
  const offsets =
    group === undefined ? [] : await admin.listGroupOffsets(group, { ...call, topics: [topic] });
  const reached = new Map(offsets.map(({ partition, offset }) => [partition, offset]));
  return (description?.partitions ?? []).map(({ partition }) => ({
    topic,
    partition,
    offset: reached.get(partition),
  }));
}

/** Reads up to the present end, and commits nothing. */
async function* read(
  cluster: Cluster,
  starts: AssignedPartition[],
  call: Call,
): AsyncGenerator<ConsumerRecord> {
  const consumer = new Consumer({ cluster, stopAt: 'end' });
  try {
    consumer.assign(starts);
    while (!consumer.ended) yield* await consumer.poll(call);
  } finally {
    consumer.rewind();
    await consumer.close();
  }
}

function describe(letter: ConsumerRecord): object {
  const { partition, offset, timestamp } = letter;
  const { record, group = null, attempts = null, error } = readDeadLetter(letter) ?? {};
  const { name = null, message = null, stack = null } = error ?? {};
  return {
    partition,
    offset,
    timestamp,
    group,
    attempts,
    error: error ? { name, message, stack } : null,
    record: membersOf(record ?? letter),
  };
}

function cellsOf(letter: ConsumerRecord): Cell[] {
  const { partition, offset, timestamp, key } = letter;
  const { record, attempts = null, error } = readDeadLetter(letter) ?? {};
  return [
    partition,
    offset,
    // A timestamp that no date can hold gives null.
    new Date(timestamp).toJSON(),
    record ? `${record.topic}:${record.partition}@${record.offset}` : null,
    key && cut(printableBytes(key), 40),
    attempts,
    error ? cut([error.name, error.message].filter(Boolean).join(': '), 120) : '(not a dead letter)',
  ];
}

function cut(text: string, length: number): string {
  return text.length > length ? `${text.slice(0, length - 3)}...` : text;
}
