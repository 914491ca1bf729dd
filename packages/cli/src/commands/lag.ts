import { setTimeout as sleep } from 'node:timers/promises';
import type { Admin, GroupLag } from '@x/admin';
import { KafkaError } from '@x/protocol';
import { codeOf, explain, Failure, isInterrupt, misuse } from '../failure.ts';
import { type Cell, table } from '../terminal/table.ts';
import type { Terminal } from '../terminal/terminal.ts';
import { counted } from '../terminal/words.ts';
import { type AdminFlags, type Call, withAdmin } from './admin.ts';

const WATCH_MS = 1_000;
const GROUPS_AT_ONCE = 16;

interface Snapshot {
  group: string;
  /** In ms since the Unix epoch. */
  timestamp: number;
  lag: number;
  partitions: GroupLag[];
}

/** One look at a group, with a row for each partition, or at all groups, with a row for each group. */
interface Report {
  timestamp: number;
  lag: number;
  snapshots: Snapshot[];
  head: string[];
  rows: { lag: number; cells: Cell[] }[];
  /** Why some groups are left out. */
  faults: string[];
}

export async function showLag(
  terminal: Terminal,
  group: string | undefined,
  flags: AdminFlags & { watch?: boolean; all?: boolean },
): Promise<void> {
  if ((group === undefined) === !flags.all) throw misuse('Name one group, or give --all for every group.');
  await withAdmin(terminal, flags, async (admin, call) => {
    const look = () => (group === undefined ? reportAll(admin, call) : reportOne(admin, group, call));
    if (flags.watch) return watch(terminal, look, flags);
    const report = await look();
    if (flags.json) {
      for (const snapshot of report.snapshots) await terminal.json(snapshot);
    } else {
      await terminal.write(`${linesOf(terminal, report).join('\n')}\n`);
      terminal.note(summarize(report));
    }
    const { faults } = report;
    if (faults.length > 0)
      throw new Failure(`The lag of ${counted(faults.length, 'group')} is missing.`, faults);
  });
}

async function measure(admin: Admin, group: string, call: Call): Promise<Snapshot> {
  const partitions = await admin.listGroupLag(group, call);
  const lag = partitions.reduce((sum, each) => sum + (each.lag ?? 0), 0);
  return { group, timestamp: Date.now(), lag, partitions };
}

async function reportOne(admin: Admin, group: string, call: Call): Promise<Report> {
  const snapshot = await measure(admin, group, call);
  return {
    timestamp: snapshot.timestamp,
    lag: snapshot.lag,
    snapshots: [snapshot],
    head: ['TOPIC', 'PARTITION', 'OFFSET', 'END', 'LAG', 'MEMBER'],
    rows: snapshot.partitions.map(({ topic, partition, offset, endOffset, lag, members }) => ({
      lag: lag ?? 0,
      cells: [topic, partition, offset, endOffset, lag, members.join()],
    })),
    faults: [],
  };
}

/** A group that cannot be measured does not hide the others. */
async function reportAll(admin: Admin, call: Call): Promise<Report> {
  const waiting = (await admin.listGroups(call)).values();
  const snapshots: Snapshot[] = [];
  const faults: string[] = [];
  const work = async () => {
    for (const { id } of waiting) {
      try {
        snapshots.push(await measure(admin, id, call));
      } catch (error) {
        if (call.signal.aborted) throw error;
        // A group may be deleted after it was listed.
        if (codeOf(error) !== 'GROUP_ID_NOT_FOUND') faults.push(`${id}: ${explain(error).message}`);
      }
    }
  };
  await Promise.all(Array.from({ length: GROUPS_AT_ONCE }, work));
  snapshots.sort((a, b) => b.lag - a.lag || (a.group < b.group ? -1 : 1));
  return {
    timestamp: Date.now(),
    lag: snapshots.reduce((sum, { lag }) => sum + lag, 0),
    snapshots,
    head: ['GROUP', 'PARTITIONS', 'MEMBERS', 'LAG'],
    rows: snapshots.map(({ group, lag, partitions }) => ({
      lag,
      cells: [
        group,
        partitions.length,
        new Set(partitions.flatMap(({ members }) => members)).size,
        partitions.some((each) => each.lag !== null) ? lag : null,
      ],
    })),
    faults,
  };
}

async function watch(terminal: Terminal, look: () => Promise<Report>, { json }: AdminFlags): Promise<void> {
  const { signal, stdio } = terminal;
  const live = stdio.stdout.isTTY && stdio.env.TERM !== 'dumb';
  let previous: Report | undefined;
  /** The height of the frame that the cursor is under. */
  let drawn = 0;
  for (;;) {
    try {
      if (previous) await sleep(WATCH_MS, undefined, { signal });
      const report = await look();
      const summary = `${new Date(report.timestamp).toTimeString().slice(0, 8)}  ${summarize(report, previous)}`;
      previous = report;
      for (const fault of report.faults) terminal.warn(fault);
      if (report.faults.length > 0) drawn = 0;
      if (json) {
        for (const snapshot of report.snapshots) await terminal.json(snapshot);
      } else if (live) {
        const frame = [summary, ...fitted(terminal, report)];
        // Wrapping is off meanwhile, so that each line takes one row.
        await terminal.write(`${drawn ? `\x1b[${drawn}F` : ''}\x1b[J\x1b[?7l${frame.join('\n')}\x1b[?7h\n`);
        drawn = frame.length;
      } else {
        await terminal.write(`${[summary, ...linesOf(terminal, report)].join('\n')}\n\n`);
      }
    } catch (error) {
      if (isInterrupt(error, signal)) return;
      if (!(previous && error instanceof KafkaError && (error.retriable || error.code === 'TIMED_OUT')))
        throw error;
      terminal.warn(explain(error).message);
      drawn = 0;
    }
  }
}

/** On a screen too short for all, the rows that are furthest behind. */
function fitted(terminal: Terminal, report: Report): string[] {
  const { rows } = report;
  // The summary, the head and the cursor take a row each.
  const room = Math.max(2, (terminal.stdio.stdout.rows || 24) - 3);
  if (rows.length <= room) return linesOf(terminal, report);
  const worst = rows.toSorted((a, b) => b.lag - a.lag).slice(0, room - 1);
  return [
    ...linesOf(terminal, { ...report, rows: worst }),
    `and ${rows.length - worst.length} more that are no further behind`,
  ];
}

function linesOf(terminal: Terminal, { head, rows }: Report): string[] {
  return table(
    terminal,
    head,
    rows.map(({ cells }) => cells),
  );
}

function summarize({ lag, timestamp }: Report, previous?: Report): string {
  const total = `Total lag: ${lag.toLocaleString('en-US')}`;
  if (!previous || previous.lag === lag) return total;
  const rate = Math.round(
    (1000 * Math.abs(lag - previous.lag)) / Math.max(WATCH_MS, timestamp - previous.timestamp),
  );
  return `${total}, ${lag > previous.lag ? 'rising' : 'falling'} by ${rate.toLocaleString('en-US')} a second`;
}
