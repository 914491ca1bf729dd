import type { AclOperation } from '@x/admin';
import type { Command } from 'commander';
import { each, name, oneOf, principal } from '../arguments.ts';
import type { Terminal } from '../terminal/terminal.ts';
import { examples, listing, planning } from './parts.ts';

const OPERATIONS: readonly AclOperation[] = [
  'read',
  'write',
  'describe',
  'create',
  'delete',
  'alter',
  'describe-configs',
  'alter-configs',
  'cluster-action',
  'idempotent-write',
  'two-phase-commit',
  'all',
];

export function addAcls(program: Command, terminal: Terminal): void {
  const load = () => import('../commands/acls.ts');
  const acls = program
    .command('acls')
    .description('list, create and delete access rules')
    .addHelpText(
      'after',
      examples(
        'xkafka acls --topic orders',
        'xkafka acls create --principal User:billing --operation read --topic orders --group billing',
        'xkafka acls delete --principal User:billing',
      ),
    );
  withRuleFlags(listing(acls, 'list the ACLs, or those that apply to a resource (the default)')).action(
    async (_, command) => (await load()).listAcls(terminal, command.optsWithGlobals()),
  );
  withRuleFlags(
    planning(acls, 'create', 'add an ACL for each principal, operation and resource, after showing the plan'),
  ).action(async (_, command) => (await load()).createAcls(terminal, command.optsWithGlobals()));
  withRuleFlags(planning(acls, 'delete', 'delete the ACLs that match, after showing the plan')).action(
    async (_, command) => (await load()).deleteAcls(terminal, command.optsWithGlobals()),
  );
}

function withRuleFlags(command: Command): Command {
  return command
    .option('--principal <type:name>', 'such as User:billing; may repeat', each(principal))
    .option('--operation <name>', `${OPERATIONS.join(', ')}; may repeat`, each(oneOf(OPERATIONS)))
    .option('-t, --topic <name>', "a topic, or '*' for all; may repeat", each(name))
    .option('-g, --group <id>', "a group, or '*' for all; may repeat", each(name))
    .option('--transactional-id <id>', "a transactional id, or '*' for all; may repeat", each(name))
    .option('--cluster', 'the cluster itself')
    .option('--prefixed', 'the names are prefixes')
    .option('--host <address>', "the client's IP address (default: any)", name)
    .option('--deny', 'rules that deny, and not those that allow');
}
