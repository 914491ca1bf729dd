import type { Admin } from '@x/admin';
import { codeOf, Failure, misuse } from '../failure.ts';
import { commandLine } from '../terminal/command-line.ts';
import type { Terminal } from '../terminal/terminal.ts';
import { counted } from '../terminal/words.ts';
import { type AdminFlags, type Call, withAdmin } from './admin.ts';
import { type PlanFlags, showPlan } from './plan.ts';

export async function removeMembers(
  terminal: Terminal,
  group: string,
  instances: string[],
  flags: PlanFlags & { all?: boolean },
): Promise<void> {
  if ((instances.length === 0) === !flags.all)
    throw misuse('Name the instances to remove, or give --all for every static member.');
  await withAdmin(terminal, flags, async (admin, call) => {
    const members = (await admin.describeGroups([group], call))[0]?.members ?? [];
    const removable = members.flatMap(({ instanceId, clientId, host }) =>
      instanceId === null ? [] : [{ instanceId, clientId, host }],
    );
    const missing = instances.find((id) => !removable.some(({ instanceId }) => instanceId === id));
    if (missing !== undefined)
      throw new Failure(`Nothing was changed, since group "${group}" has no static member "${missing}".`, [
        '"xkafka groups describe" shows their ids under INSTANCE. Other members leave when they stop.',
      ]);
    const plan = removable.filter(({ instanceId }) => flags.all || instances.includes(instanceId));
    await showPlan(terminal, flags, plan, ['INSTANCE', 'CLIENT', 'HOST']);
    if (plan.length === 0) return terminal.warn(`Group "${group}" has no static members.`);
    if (flags.dryRun) return;
    const some = counted(plan.length, 'member');
    if (!flags.yes)
      await terminal.confirm(
        `A member that still runs will join again. Remove ${some} from group "${group}"?`,
      );
    await admin.removeGroupMembers(
      group,
      plan.map(({ instanceId }) => instanceId),
      call,
    );
    if (!flags.json) await terminal.print(`Removed ${some}.`);
  });
}

/** Kafka changes a group's offsets only while it is empty. If it is not, this says how to empty it. */
export async function requireNoMembers(
  admin: Admin,
  group: string,
  flags: AdminFlags,
  call: Call,
): Promise<void> {
  const [description] = await admin.describeGroups([group], call).catch((error) => {
    if (codeOf(error) === 'GROUP_ID_NOT_FOUND') return [];
    throw error;
  });
  const members = description?.members ?? [];
  if (members.length === 0) return;
  const hints = ['Stop its consumers, if they still run. "xkafka groups describe" shows where.'];
  if (members.some(({ instanceId }) => instanceId !== null))
    hints.push(
      'Static members stay in the group after they have stopped. Remove them with this command, and try again:',
      commandLine(flags, ['groups', 'remove-members', '--all'], group),
    );
  throw new Failure(
    `Nothing was changed, since group "${group}" has ${counted(members.length, 'member')}.`,
    hints,
  );
}
