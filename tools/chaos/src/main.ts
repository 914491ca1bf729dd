import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { JavaClient, TIMINGS } from '@x/tool-kafka';
import { Command, InvalidArgumentError, Option } from 'commander';
import { check } from './checks/index.ts';
import { FAULT_KINDS, obstacleTo } from './faults.ts';
import { ACTS, type Choices, makePlan, PROTOCOLS, SABOTAGES, WAYS } from './plan.ts';
import {
  addCounts,
  type Counts,
  countRun,
  describePlan,
  describeViolations,
  formatCounts,
  summarize,
} from './report.ts';
import { run } from './run.ts';

const program = new Command('pnpm chaos')
  .description(
    'Runs producers and consumers through seeded faults on three brokers, and checks what they were told against the log.',
  )
  .option('--seed <number>', 'chooses the faults, the workload and the protocols', whole(0), 1)
  .option('--seconds <number>', 'how long each run has faults', whole(1), 60)
  .option('--runs <count>', 'how many consecutive seeds to run', whole(1), 1)
  .option('--rate <records>', 'records written a second', whole(1), 200)
  .option(
    '--partitions <count>',
    'of the topic that is written; its copy has two thirds (default: 6, or 48 if wide)',
    whole(1),
  )
  .option(
    '--beat <ms>',
    'the unit of timeouts and faults (default: 1000; 400 if embedded, 2000 with --timing kafka)',
    whole(200),
  )
  .option('--embedded', 'use the embedded cluster in place of real Kafka')
  .addOption(
    new Option('--timing <whose>', "of real brokers: cut down (the default), or Kafka's own")
      .choices(TIMINGS)
      .conflicts('embedded'),
  )
  .addOption(new Option('--protocol <name>', "the readers' group (default: by the seed)").choices(PROTOCOLS))
  .addOption(
    new Option('--programs [name...]', 'have the readers misbehave, in every way or in these').choices([
      ...WAYS,
      ...ACTS,
    ]),
  )
  .addOption(
    new Option('--failures', 'have records fail, under retries, batches and a recovery').conflicts(
      'programs',
    ),
  )
  .option('--wide', 'add sendMany, TLS and SASL, static members, and more faults of brokers')
  .addOption(new Option('--faults <kind...>', 'only these faults').choices(FAULT_KINDS))
  .addOption(new Option('--sabotage <how>', 'misuse the clients, to see the checks fail').choices(SABOTAGES))
  .option('--keep', 'keep the history and the log of a run that passes too')
  .action(main);
await program.parseAsync();

interface Flags extends Omit<Choices, 'programs'> {
  programs?: Choices['programs'] | true;
  runs: number;
  keep?: boolean;
}

async function main({ runs, keep, programs, ...flags }: Flags): Promise<void> {
  const choices = { ...flags, programs: programs === true ? [...WAYS, ...ACTS] : programs };
  if (choices.programs && !WAYS.some((way) => choices.programs?.includes(way)))
    program.error(`--programs needs a way to read: ${WAYS.join(', ')}.`);
  for (const kind of choices.faults ?? []) {
    const obstacle = obstacleTo(kind, makePlan(choices));
    if (obstacle) program.error(`The fault ${kind} needs ${obstacle}.`);
  }
  using owned = new DisposableStack();
  const java = owned.adopt(await JavaClient.start(), (client) => client.close());
  const total: Counts = {};
  for (let seed = choices.seed; seed < choices.seed + runs; seed++) {
    const plan = makePlan({ ...choices, seed });
    const folder = await mkdtemp(join(tmpdir(), `xkafka-chaos-${seed}-`));
    console.log(describePlan(plan));
    const { history, log } = await run(plan, java, folder);
    const violations = check(history, log);
    const counts = countRun(plan, history, log, violations);
    addCounts(total, counts);
    if (runs > 1) console.log(`  ${summarize(counts)}`);
    if (violations.length > 0) process.exitCode = 1;
    if (violations.length === 0 && !keep) await rm(folder, { recursive: true });
    else {
      await writeFile(join(folder, 'log.json'), JSON.stringify(log));
      console.log(
        [...describeViolations(violations), `  The history and the log are in ${folder}`].join('\n'),
      );
    }
  }
  console.log(`\n${formatCounts(total)}`);
}

function whole(least: number): (text: string) => number {
  return (text) => {
    const number = Number(text);
    if (!/^\d+$/.test(text) || !Number.isSafeInteger(number) || number < least)
      throw new InvalidArgumentError(`Give a whole number, ${least} or more.`);
    return number;
  };
}
