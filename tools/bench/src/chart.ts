import type { Table } from './measure.ts';
import { formatNumber } from './report.ts';
import { columnsOf, isOurs, ourRows, peerRows } from './standings.ts';

const LINE = 20;
const LABEL_WIDTH = 160;
const BAR_WIDTH = 280;
const PANEL_WIDTH = LABEL_WIDTH + BAR_WIDTH + 80;
const WIDTH = 2 * PANEL_WIDTH;

/** An SVG with a panel for each table, two abreast: a bar for each headline figure, and a whisker for its spread. */
export function drawChart(tables: readonly Table[]): string {
  const panels = tables.map(linesOf);
  const placed: string[] = [];
  let top = LINE;
  for (let index = 0; index < panels.length; index += 2) {
    const pair = panels.slice(index, index + 2);
    for (const [side, lines] of pair.entries()) {
      const left = 10 + side * PANEL_WIDTH;
      placed.push(
        ...lines.map((line, at) => `<g transform="translate(${left} ${top + at * LINE})">${line}</g>`),
      );
    }
    top += (Math.max(...pair.map(({ length }) => length)) + 1) * LINE;
  }
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${WIDTH} ${top}" font-family="sans-serif" font-size="13">`,
    '<title>xkafka beside other Kafka clients; shorter bars are better</title>',
    `<rect width="${WIDTH}" height="${top}" fill="#fff"/>`,
    ...placed,
    '</svg>\n',
  ].join('\n');
}

function linesOf(table: Table): string[] {
  const [headline] = columnsOf(table);
  if (headline === undefined) return [];
  const rows = [...ourRows(table), ...peerRows(table, headline)];
  const longest = Math.max(...rows.map((row) => row.figures[headline]?.max ?? 0));
  const scale = (value: number) => Math.round((value / longest) * BAR_WIDTH * 10) / 10;
  const bars = rows.map((row) => {
    const { name, figures, problem } = row;
    const label = `<text>${escapeXml(name)}</text>`;
    const figure = figures[headline];
    if (!figure) return `${label}<text x="${LABEL_WIDTH}">${problem?.kind ?? ''}</text>`;
    return (
      `${label}<g transform="translate(${LABEL_WIDTH})">` +
      `<rect y="-12" height="15" width="${scale(figure.median)}" fill="${isOurs(row) ? '#0969da' : '#afb8c1'}"/>` +
      `<path d="M${scale(figure.min)} -4.5H${scale(figure.max)}" stroke="#24292f"/>` +
      `<text x="${scale(figure.max) + 6}">${formatNumber(figure.median)}</text></g>`
    );
  });
  return [
    `<text font-weight="bold">${escapeXml(`${table.title}${headline && ` (${headline})`}`)}</text>`,
    ...bars,
  ];
}

function escapeXml(text: string): string {
  return text.replace(/[&<>]/g, (character) => `&#${character.charCodeAt(0)};`);
}
