import { isIP } from 'node:net';
import type { Acl, AclFilter, AclOperation, Admin } from '@x/admin';
import { Failure, misuse } from '../failure.ts';
import { printTable } from '../terminal/table.ts';
import type { Terminal } from '../terminal/terminal.ts';
import { counted } from '../terminal/words.ts';
import { type Call, withAdmin } from './admin.ts';
import { type PlanFlags, showPlan } from './plan.ts';

interface AclFlags extends PlanFlags {
  principal?: string[];
  operation?: AclOperation[];
  topic?: string[];
  group?: string[];
  transactionalId?: string[];
  cluster?: boolean;
  prefixed?: boolean;
  host?: string;
  deny?: boolean;
}

type Resource = Pick<Acl, 'resourceType' | 'resourceName' | 'patternType'>;

const HEAD = ['PRINCIPAL', 'PERMISSION', 'OPERATION', 'RESOURCE', 'NAME', 'PATTERN', 'HOST'];
const RESOURCE_FLAGS = '--topic, --group, --transactional-id or --cluster';

export function listAcls(terminal: Terminal, flags: AclFlags): Promise<void> {
  return withAdmin(terminal, flags, async (admin, call) => {
    // Whoever asks about a topic also wants the wildcards and prefixes that cover it.
    const resources = resourcesOf(flags).map(
      (each): AclFilter => (flags.prefixed ? each : { ...each, patternType: 'match' }),
    );
    const acls = await find(admin, resources, flags, flags.deny ? 'deny' : 'any', call);
    if (flags.json) return terminal.json(acls);
    if (acls.length === 0) return terminal.note('No ACL matches.');
    await printTable(terminal, HEAD, acls.map(cellsOf));
  });
}

export async function createAcls(terminal: Terminal, flags: AclFlags): Promise<void> {
  const { principal: principals, operation: operations, host = '*' } = flags;
  const resources = resourcesOf(flags);
  if (!principals || !operations || resources.length === 0)
    throw misuse(`An ACL needs --principal, --operation, and ${RESOURCE_FLAGS}.`);
  const starred = resources.find(
    ({ resourceName }) => resourceName.endsWith('*') && (flags.prefixed || resourceName !== '*'),
  );
  if (starred)
    throw misuse(
      `Kafka would take the * in "${starred.resourceName}" as a plain character.`,
      "For a prefix, give --prefixed and leave the * out. For every name, give '*' alone.",
    );
  checkCanApply(flags);
  const permission = flags.deny ? 'deny' : 'allow';
  const plan = ordered(
    principals.flatMap((principal) =>
      operations.flatMap((operation) =>
        resources.map((resource): Acl => ({ ...resource, principal, host, operation, permission })),
      ),
    ),
  );
  await withAdmin(terminal, flags, async (admin, call) => {
    await showPlan(terminal, flags, plan, HEAD, cellsOf);
    if (flags.dryRun) return;
    if (!flags.yes) await terminal.confirm(`Create ${counted(plan.length, 'ACL')}?`);
    await admin.createAcls(plan, call);
    if (!flags.json) await terminal.print(`Created ${counted(plan.length, 'ACL')}.`);
  });
}

export async function deleteAcls(terminal: Terminal, flags: AclFlags): Promise<void> {
  const resources = resourcesOf(flags);
  if (!flags.principal && resources.length === 0)
    throw misuse(`Say which ACLs to delete, with --principal, ${RESOURCE_FLAGS}.`);
  await withAdmin(terminal, flags, async (admin, call) => {
    // Deleting a rule that denies gives access, so it has to be asked for.
    const plan = await find(admin, resources, flags, flags.deny ? 'deny' : 'allow', call);
    if (plan.length === 0)
      throw new Failure('Nothing was changed, since no ACL matches.', [
        '"xkafka acls" lists them. One that denies needs --deny, and one for a prefix needs --prefixed.',
      ]);
    await showPlan(terminal, flags, plan, HEAD, cellsOf);
    if (flags.dryRun) return;
    if (!flags.yes) await terminal.confirm(`Delete ${counted(plan.length, 'ACL')}?`);
    // Each ACL is its own filter, so one that was created after the plan stays.
    const deleted = (await admin.deleteAcls(plan, call)).flat();
    if (!flags.json) await terminal.print(`Deleted ${counted(deleted.length, 'ACL')}.`);
  });
}

/** Kafka stores such rules, but they never match a request, so one that denies would protect nothing. */
function checkCanApply({ principal = [], topic = [], host = '*' }: AclFlags): void {
  const principals = principal.find((each) => /,\s*User:/.test(each));
  if (principals !== undefined)
    throw misuse(`Kafka would take "${principals}" as one principal.`, 'Repeat --principal for each.');
  const impossible = topic.find((each) => !/^(\*|[\w.-]+)$/.test(each));
  if (impossible !== undefined)
    throw misuse(
      `No topic can be called "${impossible}".`,
      'Repeat --topic for each topic. Names have only letters, digits, dots, underscores and hyphens.',
    );
  if (host !== '*' && !isIP(host.replace(/\/\d+$/, '')))
    throw misuse(
      `Kafka compares --host with a client's IP address, so "${host}" would never match.`,
      'Give one IP address.',
    );
}

function resourcesOf({ topic, group, transactionalId, cluster, prefixed }: AclFlags): Resource[] {
  const named = (resourceType: Acl['resourceType'], names: string[] = []) =>
    names.map(
      (resourceName): Resource => ({
        resourceType,
        resourceName,
        patternType: prefixed ? 'prefixed' : 'literal',
      }),
    );
  const resources = [
    ...named('topic', topic),
    ...named('group', group),
    ...named('transactional-id', transactionalId),
  ];
  if (cluster)
    resources.push({ resourceType: 'cluster', resourceName: 'kafka-cluster', patternType: 'literal' });
  return resources;
}

/** The ACLs of any of the resources, or of all if none is given, that the other flags match. */
async function find(
  admin: Admin,
  resources: AclFilter[],
  { principal, operation, host, prefixed }: AclFlags,
  permission: AclFilter['permission'],
  call: Call,
): Promise<Acl[]> {
  const filters: AclFilter[] =
    resources.length > 0 ? resources : [{ patternType: prefixed ? 'prefixed' : 'any' }];
  const found = await Promise.all(
    filters.map((filter) => admin.listAcls({ ...filter, host, permission }, call)),
  );
  const allows = (chosen: string[] | undefined, value: string) => !chosen || chosen.includes(value);
  return ordered(
    found.flat().filter((acl) => allows(principal, acl.principal) && allows(operation, acl.operation)),
  );
}

/** Sorted as the table reads, and without repeats. */
function ordered(acls: Acl[]): Acl[] {
  const byRow = new Map(acls.map((acl) => [JSON.stringify(cellsOf(acl)), acl]));
  return [...byRow].sort(([a], [b]) => (a < b ? -1 : 1)).map(([, acl]) => acl);
}

function cellsOf(acl: Acl): string[] {
  return [
    acl.principal,
    acl.permission,
    acl.operation,
    acl.resourceType,
    acl.resourceName,
    acl.patternType,
    acl.host,
  ];
}
