import type { Row, Table } from './measure.ts';
import type { Client } from './peers.ts';

const NODE_PEERS: readonly Client[] = [
  'kafkajs',
  'platformatic',
  'confluent',
  'kafkajs-registry',
  'confluent-registry',
];

/** The headline comes first. */
export function columnsOf({ rows }: Table): string[] {
  return [...new Set(rows.flatMap((row) => Object.keys(row.figures)))];
}

/** Less is better, but for a rate. A row without the figure costs most. */
function costOf({ figures }: Row, column: string): number {
  const median = figures[column]?.median;
  if (median === undefined) return Number.POSITIVE_INFINITY;
  return column.endsWith('/s') ? 1 / median : median;
}

export function bestOf(rows: readonly Row[], column: string): Row | undefined {
  return rows.reduce<Row | undefined>(
    (best, row) => (best && costOf(best, column) <= costOf(row, column) ? best : row),
    undefined,
  );
}

export const isOurs = ({ client }: Row) => client === 'xkafka' || client === 'adapter';

export function ourRows({ rows }: Table): Row[] {
  return rows.filter(isOurs);
}

/** For each other client, the API that does best on this figure. */
export function peerRows({ rows }: Table, column: string): Row[] {
  const peers = new Set(rows.filter((row) => !isOurs(row)).map(({ client }) => client));
  return [...peers].flatMap(
    (peer) =>
      bestOf(
        rows.filter(({ client }) => client === peer),
        column,
      ) ?? [],
  );
}

/** How many times better `ours` does than the best Node peer; below 1, it loses. */
export function leadOf(ours: Row, { rows }: Table, column: string): { over: Row; times: number } | undefined {
  const over = bestOf(
    rows.filter(({ client }) => NODE_PEERS.includes(client)),
    column,
  );
  if (!over?.figures[column] || !ours.figures[column]) return undefined;
  const times = costOf(over, column) / costOf(ours, column);
  // A count of zero has no ratio.
  return Number.isFinite(times) ? { over, times } : undefined;
}
