import { mkdtempDisposable, readdir, writeFile } from 'node:fs/promises';
import { availableParallelism, cpus, tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { Argument, Command, InvalidArgumentError, Option } from 'commander';
import { Brokers } from './brokers.ts';
import { drawChart } from './chart.ts';
import { measure, type Table } from './measure.ts';
import { CLIENTS, type Client, commandFor } from './peers.ts';
import { formatOverview, formatTable } from './report.ts';
import type { Bench, Highlight, Suite } from './suite.ts';
import { formatSummaryTable, highlighted } from './summary.ts';

interface Options {
  rounds: number;
  scale: number;
  clients: Client[];
  json?: string;
  chart?: string;
}

const suites = new Map<string, Suite>();
for (const file of await readdir(new URL('suites', import.meta.url))) {
  if (file.endsWith('.ts')) suites.set(basename(file, '.ts'), (await import(`./suites/${file}`)).suite);
}
const listing = [...suites].map(
  ([name, { about, byDefault, onlyByName }]) =>
    `  ${name.padEnd(14)}${about}${byDefault ? ' (default)' : ''}${onlyByName ? ' (not in all)' : ''}`,
);

await new Command('pnpm bench')
  .description('Measures xkafka beside other clients, on KAFKA_BROKERS or on a broker that it starts.')
  .addArgument(new Argument('[suite...]', 'what to measure').choices([...suites.keys(), 'all']))
  .option('--rounds <count>', 'runs of each client', (text) => Math.ceil(positive(text)), 3)
  .option('--scale <factor>', 'multiplies the counts of records', positive, 1)
  .addOption(new Option('--clients <name...>', 'which clients run').choices(CLIENTS).default(CLIENTS, 'all'))
  .option('--json <file>', 'also write the figures as JSON')
  .option('--chart <file>', 'also draw them as SVG')
  .addHelpText('after', `\nSuites:\n${listing.join('\n')}`)
  .action(run)
  .parseAsync();

async function run(names: string[], { rounds, scale, clients, json, chart }: Options): Promise<void> {
  await using folder = await mkdtempDisposable(join(tmpdir(), 'xkafka-bench-'));
  await using brokers = new Brokers();
  const bench: Bench = {
    kafka: (route = 'direct') => brokers.open(route),
    scaled: (count) => Math.ceil(count * scale),
    folder: folder.path,
  };
  const machine = `Node ${process.version}, ${process.platform} ${process.arch}, ${availableParallelism()} cores of ${cpus()[0]?.model}`;
  console.log(
    `${machine}. Medians of ${rounds} rounds at scale ${scale}, with the least and the greatest.\n`,
  );

  const tables: Table[] = [];
  const summary: Highlight[] = [];
  for (const [name, suite] of suites) {
    const named = names.includes(name) || (names.includes('all') && !suite.onlyByName);
    if (names.length === 0 ? !suite.byDefault : !named) continue;
    summary.push(...(suite.summary ?? []));
    for await (const work of suite.cases(bench)) {
      const start = performance.now();
      const table = await measure(work, { rounds, clients, install: commandFor, onProgress });
      onProgress('');
      console.log(`${formatTable(table)}\n\nIt took ${Math.round((performance.now() - start) / 1000)} s.\n`);
      tables.push(table);
      // After each table, so that a long run that is cut short keeps what it has.
      if (json) await writeFile(json, `${JSON.stringify({ machine, rounds, scale, tables }, null, 2)}\n`);
    }
  }
  console.log(formatOverview(tables));
  const tablesOf = (highlights: Highlight[]) => highlights.map((each) => highlighted(tables, each));
  if (summary.length > 0) console.log(`\n${formatSummaryTable(tablesOf(summary))}`);
  const charted = summary.length > 0 ? tablesOf(summary.filter((each) => each.charted)) : tables;
  if (chart) await writeFile(chart, drawChart(charted));
  if (tables.some(({ rows }) => rows.some(({ problem }) => problem?.kind === 'failed'))) process.exitCode = 1;
}

function onProgress(text: string): void {
  if (process.stderr.isTTY) process.stderr.write(`\r\x1b[K${text.slice(0, process.stderr.columns - 1)}`);
}

function positive(text: string): number {
  const number = Number(text);
  if (!(number > 0 && Number.isFinite(number))) throw new InvalidArgumentError('Give a number above 0.');
  return number;
}
