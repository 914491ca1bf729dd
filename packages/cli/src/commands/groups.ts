import type { TopicPartition } from '@x/protocol';
import { printTable } from '../terminal/table.ts';
import type { Terminal } from '../terminal/terminal.ts';
import { type AdminFlags, withAdmin } from './admin.ts';
import { requireNoMembers } from './members.ts';

export function listGroups(terminal: Terminal, flags: AdminFlags): Promise<void> {
  return withAdmin(terminal, flags, async (admin, call) => {
    const groups = (await admin.listGroups(call)).map(({ id, type, state }) => ({ id, type, state }));
    if (flags.json) return terminal.json(groups);
    if (groups.length === 0) return terminal.note('There are no groups.');
    await printTable(terminal, ['GROUP', 'TYPE', 'STATE'], groups.map(Object.values));
  });
}

export function describeGroup(terminal: Terminal, group: string, flags: AdminFlags): Promise<void> {
  return withAdmin(terminal, flags, async (admin, call) => {
    for (const { id, type, state, assignor, members: all } of await admin.describeGroups([group], call)) {
      const members = all.map(({ id, instanceId, clientId, host, assignment }) => ({
        id,
        instanceId,
        clientId,
        host,
        assignment,
      }));
      if (flags.json) return terminal.json({ id, type, state, assignor, members });
      await printTable(
        terminal,
        ['GROUP', 'TYPE', 'STATE', 'ASSIGNOR', 'MEMBERS'],
        [[id, type, state, assignor, members.length]],
      );
      if (members.length === 0) return;
      await terminal.print('');
      await printTable(
        terminal,
        ['MEMBER', 'CLIENT', 'HOST', 'INSTANCE', 'PARTITIONS'],
        members.map(({ id, clientId, host, instanceId, assignment }) => [
          id,
          clientId,
          host,
          instanceId,
          summarize(assignment),
        ]),
      );
    }
  });
}

/** `orders:0,2 payments:1` */
function summarize(assignment: readonly TopicPartition[]): string {
  return assignment
    .map(({ topic, partition }, index) =>
      assignment[index - 1]?.topic === topic ? `,${partition}` : ` ${topic}:${partition}`,
    )
    .join('')
    .trimStart();
}

export function deleteGroups(
  terminal: Terminal,
  given: string[],
  flags: AdminFlags & { yes?: boolean },
): Promise<void> {
  const ids = [...new Set(given)];
  return withAdmin(terminal, flags, async (admin, call) => {
    for (const id of ids) await requireNoMembers(admin, id, flags, call);
    if (!flags.yes) await terminal.confirm(`Delete ${ids.join(', ')}, with every offset?`);
    await admin.deleteGroups(ids, call);
    if (flags.json) return terminal.json(ids.map((id) => ({ id })));
    await terminal.print(...ids.map((id) => `Deleted ${id}.`));
  });
}
