import type { Command } from 'commander';
import { each, integer, name, pair } from '../arguments.ts';
import type { Terminal } from '../terminal/terminal.ts';
import { examples, listing, MAX_INT32, planning, reporting } from './parts.ts';

export function addTopics(program: Command, terminal: Terminal): void {
  const load = () => import('../commands/topics.ts');
  const topics = program
    .command('topics')
    .description('list, describe, create, alter and delete topics')
    .addHelpText(
      'after',
      examples(
        'xkafka topics',
        'xkafka topics create orders --partitions 12 --set retention.ms=86400000',
        'xkafka topics describe orders',
        'xkafka topics alter orders --partitions 24 --unset retention.ms',
      ),
    );
  listing(topics, 'list the topics (the default)')
    .option('--internal', "include Kafka's own topics")
    .action(async (_, command) => (await load()).listTopics(terminal, command.optsWithGlobals()));
  reporting(topics, 'describe', "show a topic's partitions, offsets and own configs")
    .argument('<topic>', 'a topic that exists', name)
    .action(async (topic, _, command) =>
      (await load()).describeTopic(terminal, topic, command.optsWithGlobals()),
    );
  reporting(topics, 'create', 'create topics')
    .argument('<topics...>', 'their names', each(name))
    .option('--partitions <number>', "how many partitions (default: the broker's)", integer(1, MAX_INT32))
    .option(
      '--replication-factor <number>',
      "how many copies of each (default: the broker's)",
      integer(1, 32_767),
    )
    .option('--set <name=value>', 'a topic config, such as cleanup.policy=compact; may repeat', each(pair))
    .option('--if-not-exists', 'leave a topic that exists as it is')
    .action(async (names, _, command) =>
      (await load()).createTopics(terminal, names, command.optsWithGlobals()),
    );
  planning(topics, 'alter', "change a topic's configs or add partitions, after showing the plan")
    .argument('<topic>', 'a topic that exists', name)
    .option('--set <name=value>', 'set a config, such as retention.ms=86400000; may repeat', each(pair))
    .option('--unset <name>', 'put a config back to its default; may repeat', each(name))
    .option('--partitions <number>', 'how many partitions it is to have in all', integer(1, MAX_INT32))
    .action(async (topic, _, command) =>
      (await import('../commands/alter.ts')).alterTopic(terminal, topic, command.optsWithGlobals()),
    );
  reporting(topics, 'delete', 'delete topics and their records')
    .argument('<topics...>', 'their names', each(name))
    .option('-y, --yes', 'do not ask first')
    .action(async (names, _, command) =>
      (await load()).deleteTopics(terminal, names, command.optsWithGlobals()),
    );
}
