import { type Command, Option } from 'commander';
import { anyName, each, integer, name, position } from '../arguments.ts';
import type { Terminal } from '../terminal/terminal.ts';
import { examples, listing, MAX_INT32, planning, reporting } from './parts.ts';

export function addGroups(program: Command, terminal: Terminal): void {
  const load = () => import('../commands/groups.ts');
  const groups = program
    .command('groups')
    .description('list groups, watch their lag and reset their offsets')
    .addHelpText(
      'after',
      examples('xkafka groups', 'xkafka groups lag billing --watch', 'xkafka groups reset billing --to 2h'),
    );
  listing(groups, 'list the groups (the default)').action(async (_, command) =>
    (await load()).listGroups(terminal, command.optsWithGlobals()),
  );
  reporting(groups, 'describe', "show a group's state and members")
    .argument('<group>', 'its id', anyName)
    .action(async (group, _, command) =>
      (await load()).describeGroup(terminal, group, command.optsWithGlobals()),
    );
  reporting(groups, 'lag', 'show how far a group is behind in each partition')
    .argument('[group]', 'its id', anyName)
    .option('--all', 'show the total of every group, with the largest first')
    .option('-w, --watch', 'look again every second, until Ctrl-C')
    .action(async (group, _, command) =>
      (await import('../commands/lag.ts')).showLag(terminal, group, command.optsWithGlobals()),
    );
  planning(groups, 'reset', "move a stopped group's offsets, after showing the plan")
    .argument('<group>', 'its id', name)
    .option(
      '--to <position>',
      'earliest, latest, an offset, a time such as 2026-01-31T09:00Z, or an age such as 15m',
      position,
    )
    .addOption(
      new Option('--shift-by <number>', 'move by this many offsets; negative is back')
        .argParser(integer())
        .conflicts('to'),
    )
    .option(
      '-t, --topic <name>',
      'only this topic; may repeat (default: wherever the group has an offset)',
      each(name),
    )
    .option(
      '-p, --partition <number>',
      'only this partition of each --topic; may repeat',
      each(integer(0, MAX_INT32)),
    )
    .addHelpText(
      'after',
      examples(
        'xkafka groups reset billing --to earliest',
        'xkafka groups reset billing --topic orders --partition 2 --shift-by 1 --yes',
      ),
    )
    .action(async (group, _, command) =>
      (await import('../commands/reset.ts')).resetGroup(terminal, group, command.optsWithGlobals()),
    );
  planning(groups, 'remove-members', 'remove static members that have stopped, after showing the plan')
    .argument('<group>', 'its id', name)
    .argument('[instances...]', 'their instance ids, which "groups describe" shows', each(name))
    .option('--all', 'remove every static member')
    .action(async (group, instances, _, command) =>
      (await import('../commands/members.ts')).removeMembers(
        terminal,
        group,
        instances,
        command.optsWithGlobals(),
      ),
    );
  reporting(groups, 'delete', 'delete stopped groups and their offsets')
    .argument('<groups...>', 'their ids', each(anyName))
    .option('-y, --yes', 'do not ask first')
    .action(async (ids, _, command) => (await load()).deleteGroups(terminal, ids, command.optsWithGlobals()));
}
