import { Command } from 'commander';
import manifest from '../package.json' with { type: 'json' };
import { each, integer, topicWithPartitions } from './arguments.ts';
import { addAcls } from './grammar/acls.ts';
import { addDeadLetters } from './grammar/dead-letters.ts';
import { addGroups } from './grammar/groups.ts';
import { examples, reporting } from './grammar/parts.ts';
import { addConsume, addProduce } from './grammar/records.ts';
import { addTopics } from './grammar/topics.ts';
import { printable } from './terminal/escape.ts';
import type { Terminal } from './terminal/terminal.ts';

/** An unknown flag may be a guess such as --password=secret. */
function withoutValue(error: string): string {
  return error.replace(/^(error: unknown option '[^=']*)=.*'/, "$1'");
}

/** The grammar of the command line. A command's packages are loaded when it runs, so that start-up is quick. */
export function createProgram(terminal: Terminal): Command {
  const { stdout, stderr } = terminal.stdio;
  const program = new Command('xkafka')
    .description('A command line for Apache Kafka.')
    .option(
      '-b, --brokers <list>',
      'host:port addresses, separated by commas (default: those in the --config file, or else $KAFKA_BROKERS)',
    )
    .option('-c, --config <file>', 'a client.properties file, for TLS and SASL')
    .version(manifest.version, '--version', 'print the version')
    .helpOption('-h, --help', 'print this help')
    .helpCommand('help [command]', "print a command's help")
    .configureHelp({ showGlobalOptions: true })
    .configureOutput({
      writeOut: (text) => stdout.write(text),
      writeErr: (text) => stderr.write(text),
      outputError: (text, write) => write(withoutValue(text).split('\n').map(printable).join('\n')),
    })
    .showHelpAfterError('  Add --help for the flags and some examples.')
    .exitOverride()
    .addHelpText(
      'after',
      examples(
        'xkafka broker --topic orders:3 &',
        'export KAFKA_BROKERS=127.0.0.1:9092',
        'echo hello | xkafka produce orders',
        'xkafka consume orders --until-end',
        'xkafka doctor --config client.properties',
      ),
    );
  for (const add of [
    addProduce,
    addConsume,
    addTopics,
    addGroups,
    addDeadLetters,
    addAcls,
    addBroker,
    addDoctor,
  ])
    add(program, terminal);
  return program;
}

function addBroker(program: Command, terminal: Terminal): void {
  reporting(
    program,
    'broker',
    'Run a cluster on 127.0.0.1 until Ctrl-C, and print its addresses. It keeps its data in memory.',
  )
    .summary('run a cluster in memory, for local work')
    .configureHelp({ showGlobalOptions: false })
    .option(
      '--port <number>',
      'of the first node; the others follow it, and 0 takes free ports',
      integer(0, 65_535),
      9092,
    )
    .option('--nodes <number>', 'how many nodes', integer(1, 16), 1)
    .option(
      '-t, --topic <name[:partitions]>',
      'a topic that exists from the start; may repeat',
      each(topicWithPartitions),
    )
    .option('--auto-create-topics', 'create a missing topic for a client that asks for that')
    .addHelpText(
      'after',
      examples('xkafka broker --topic orders:3 --topic payments', 'xkafka broker --nodes 3 --port 0'),
    )
    .action(async (flags) => (await import('./commands/broker.ts')).runBroker(terminal, flags));
}

function addDoctor(program: Command, terminal: Terminal): void {
  reporting(
    program,
    'doctor',
    'Check the name, port, TLS and SASL of each broker, and then the addresses that the cluster advertises.',
  )
    .summary('find out why a cluster cannot be reached')
    .addHelpText(
      'after',
      examples('xkafka doctor --brokers kafka-1:9092', 'xkafka doctor --config client.properties'),
    )
    .action(async (_, command) =>
      (await import('./commands/doctor.ts')).doctor(terminal, command.optsWithGlobals()),
    );
}
