import type { Table } from './measure.ts';
import { columnsOf, isOurs, leadOf, ourRows, peerRows } from './standings.ts';
import type { Summary } from './statistics.ts';

export const formatNumber = new Intl.NumberFormat('en', { maximumSignificantDigits: 3 }).format;
const formatCompact = new Intl.NumberFormat('en', { maximumSignificantDigits: 3, notation: 'compact' })
  .format;

/** Markdown that also reads well on a terminal. */
export function formatTable(table: Table): string {
  const columns = columnsOf(table);
  const body = table.rows.map(({ name, figures, problem }) => [
    problem ? `${name} (${problem.kind})` : name,
    ...columns.map((column) => formatSummary(figures[column])),
  ]);
  const problems = table.rows.flatMap(({ name, problem }) => (problem ? `- ${name}: ${problem.reason}` : []));
  const notes = [...comparisons(table), ...problems];
  return [`## ${table.title}`, grid(['', ...columns], body), notes.join('\n')].join('\n\n').trimEnd();
}

/** A table for each figure: every work that has peers, with each peer at its best. */
export function formatOverview(tables: readonly Table[]): string {
  const compared = tables.filter(({ rows }) => !rows.every(isOurs));
  const sections = [...new Set(compared.flatMap(columnsOf))].map((column) => {
    const works = compared.filter((table) => columnsOf(table).includes(column));
    const peers = [...new Set(works.flatMap((table) => peerRows(table, column).map(({ client }) => client)))];
    const body = works.flatMap((table) => overviewRows(table, column, peers));
    return `## Overview: ${column}\n\n${grid(['', 'xkafka', ...peers, 'lead over Node peers'], body)}`;
  });
  return sections.join('\n\n');
}

function overviewRows(table: Table, column: string, peers: readonly string[]): string[][] {
  const best = peerRows(table, column);
  const theirs = peers.map((peer) =>
    formatBrief(best.find(({ client }) => client === peer)?.figures[column]),
  );
  const ours = ourRows(table).filter(({ figures, problem }) => figures[column] || problem);
  return ours.map((row, _, { length }) => {
    const lead = leadOf(row, table, column);
    return [
      length > 1 ? `${table.title}: ${row.name.replace('xkafka ', '')}` : table.title,
      formatBrief(row.figures[column]),
      ...theirs,
      lead ? `${lead.times.toFixed(1)}×` : '',
    ];
  });
}

/** The median, and half the range of the rounds as a part of it. */
export function formatBrief(summary: Summary | undefined, format = formatCompact): string {
  if (!summary) return '';
  const { median, min, max } = summary;
  if (min === max) return format(median);
  return `${format(median)} ±${Math.round((50 * (max - min)) / median)}%`;
}

function formatSummary(summary: Summary | undefined): string {
  if (!summary) return '';
  const { median, min, max } = summary;
  return min === max
    ? formatNumber(median)
    : `${formatNumber(median)} (${formatNumber(min)}–${formatNumber(max)})`;
}

export function grid(head: string[], body: string[][]): string {
  const widths = head.map((_, index) =>
    Math.max(...[head, ...body].map((cells) => cells[index]?.length ?? 0)),
  );
  const rule = widths.map((width) => '-'.repeat(width));
  return [head, rule, ...body]
    .map((cells) => `| ${cells.map((cell, index) => cell.padEnd(widths[index] ?? 0)).join(' | ')} |`)
    .join('\n');
}

function comparisons(table: Table): string[] {
  return ourRows(table).flatMap((row) => {
    const [headline = ''] = Object.keys(row.figures);
    const lead = leadOf(row, table, headline);
    if (!lead) return [];
    const ratio = `${formatNumber(Math.max(lead.times, 1 / lead.times))} times ${lead.times >= 1 ? 'less' : 'more'}`;
    return `- ${row.name}: ${ratio} ${headline} than the best Node peer, ${lead.over.name}`;
  });
}
