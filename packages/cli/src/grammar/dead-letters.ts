import type { Command } from 'commander';
import { integer, name } from '../arguments.ts';
import type { Terminal } from '../terminal/terminal.ts';
import { examples, planning } from './parts.ts';

export function addDeadLetters(program: Command, terminal: Terminal): void {
  const load = () => import('../commands/dead-letters.ts');
  const letters = program
    .command('dead-letters')
    .description('list the records that failed, and send them again')
    .addHelpText(
      'after',
      examples(
        'xkafka dead-letters list orders.billing.dlt',
        'xkafka dead-letters replay orders.billing.dlt',
      ),
    );
  // `list` is not the default here, since a misspelt `replay` would pass for its topic.
  withTopic(letters.command('list').description('show the dead letters that have not been replayed'))
    .option('--json', 'print JSON, with the whole record and error')
    .option('--all', 'include those that have been replayed')
    .option('-n, --count <number>', 'stop after this many (default: 100, or all with --json)', integer(1))
    .action(async (topic, _, command) =>
      (await load()).listDeadLetters(terminal, topic, command.optsWithGlobals()),
    );
  withTopic(planning(letters, 'replay', 'send the dead letters again, after showing the plan'))
    .option(
      '--to-topic <name>',
      "where they go, such as a group's retry topic (default: each one's own topic)",
      name,
    )
    .action(async (topic, _, command) => (await load()).replay(terminal, topic, command.optsWithGlobals()));
}

function withTopic(command: Command): Command {
  return command
    .argument('<topic>', 'the dead-letter topic, such as orders.billing.dlt', name)
    .option(
      '--replay-group <id>',
      'the group that remembers what has been replayed (default: TOPIC.replay)',
      name,
    );
}
