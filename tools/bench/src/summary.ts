import type { Row, Table } from './measure.ts';
import type { Client } from './peers.ts';
import { formatBrief, formatNumber, grid } from './report.ts';
import { bestOf } from './standings.ts';
import type { Highlight } from './suite.ts';

/** A maker's registry client goes in that maker's column. */
const MAKERS: Record<string, readonly Client[]> = {
  xkafka: ['xkafka', 'adapter'],
  KafkaJS: ['kafkajs', 'kafkajs-registry'],
  Platformatic: ['platformatic'],
  Confluent: ['confluent', 'confluent-registry'],
  Java: ['java'],
  'franz-go': ['franz-go'],
};

/** A highlight's label has its unit, so its one figure needs no heading. */
const FIGURE = '';

/** The table of one highlight, with a row for each maker that took part. */
export function highlighted(tables: readonly Table[], { label, title, column, ours }: Highlight): Table {
  const table = tables.find((each) => each.title === title);
  if (!table) throw new Error(`The summary asks for "${title}", which is not among the cases.`);
  const rows = Object.entries(MAKERS).flatMap(([name, clients]): Row[] => {
    const entered = table.rows.filter(
      (row) =>
        clients.includes(row.client) &&
        (row.figures[column] || row.problem) &&
        (name !== 'xkafka' || ours === undefined || row.name === ours),
    );
    const best = bestOf(entered, column);
    const figure = best?.figures[column];
    return best ? [{ ...best, name, figures: figure ? { [FIGURE]: figure } : {} }] : [];
  });
  return { title: label, rows };
}

/** One Markdown table for users. A cell is empty where a client did not take part. */
export function formatSummaryTable(highlights: readonly Table[]): string {
  const makers = Object.keys(MAKERS);
  const body = highlights.map(({ title, rows }) => [
    title,
    ...makers.map((maker) => {
      const row = rows.find(({ name }) => name === maker);
      return row?.problem?.kind ?? formatBrief(row?.figures[FIGURE], formatNumber);
    }),
  ]);
  return `## Summary\n\n${grid(['Less is better', ...makers], body)}`;
}
