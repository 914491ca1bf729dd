import { type Command, Option } from 'commander';

export const MAX_INT32 = 2 ** 31 - 1;

export function examples(...lines: string[]): string {
  return `\nExamples:\n${lines.map((line) => `  ${line}`).join('\n')}`;
}

/** A subcommand that can answer in JSON. */
export function reporting(parent: Command, commandName: string, description: string): Command {
  return parent
    .command(commandName, { isDefault: commandName === 'list' })
    .description(description)
    .option('--json', 'print JSON');
}

/** `list` is the default, so it is also handed a misspelt subcommand, or a name that lacks one. */
export function listing(parent: Command, description: string): Command {
  return reporting(parent, 'list', description)
    .allowExcessArguments()
    .hook('preAction', (list) => {
      const known = parent.commands.map((command) => command.name()).join(', ');
      if (list.args.length > 0)
        parent.error(`error: unknown command '${list.args[0]}'. Use one of: ${known}.`);
    });
}

/** A subcommand that shows a plan, and asks before it carries that out. */
export function planning(parent: Command, commandName: string, description: string): Command {
  return reporting(parent, commandName, description)
    .addOption(new Option('--dry-run', 'only show the plan').conflicts('yes'))
    .option('-y, --yes', 'do not ask first');
}
