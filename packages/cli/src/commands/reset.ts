import type { OffsetReset, PartitionSelector } from '@x/admin';
import type { Position } from '../arguments.ts';
import { Failure, misuse } from '../failure.ts';
import type { Terminal } from '../terminal/terminal.ts';
import { counted } from '../terminal/words.ts';
import { withAdmin } from './admin.ts';
import { requireNoMembers } from './members.ts';
import { type PlanFlags, showPlan } from './plan.ts';
import { refuseUnixTime } from './unix-time.ts';

interface ResetFlags extends PlanFlags {
  to?: Position;
  shiftBy?: number;
  topic?: string[];
  partition?: number[];
}

export async function resetGroup(terminal: Terminal, group: string, flags: ResetFlags): Promise<void> {
  const to = targetOf(flags);
  if (flags.partition && !flags.topic) throw misuse('--partition needs --topic.');
  await withAdmin(terminal, flags, async (admin, call) => {
    const chosen =
      chosenIn(flags) ??
      (await admin.listGroupOffsets(group, call)).map(({ topic, partition }) => ({ topic, partition }));
    if (chosen.length === 0)
      throw new Failure(`Group "${group}" has no offsets.`, [
        '"xkafka groups" lists the groups. To give a new one offsets, add --topic.',
      ]);
    const plan = await admin.planGroupOffsets(
      group,
      chosen.map((each) => ({ ...each, to })),
      call,
    );
    refuseUnixTime(
      to,
      plan.map(({ offset }) => offset),
    );
    await showPlan(
      terminal,
      flags,
      plan.map(({ topic, partition, previous, offset }) => ({ topic, partition, previous, offset })),
      ['TOPIC', 'PARTITION', 'FROM', 'TO', 'CHANGE'],
      (step) => [...Object.values(step), step.previous === null ? null : step.offset - step.previous],
    );
    if (flags.dryRun) return;
    await requireNoMembers(admin, group, flags, call);
    if (!flags.yes) await terminal.confirm(`Move ${counted(plan.length, 'offset')} of group "${group}"?`);
    await admin.setGroupOffsets(group, plan, call);
    if (!flags.json) await terminal.print(`Moved ${counted(plan.length, 'offset')}.`);
  });
}

function targetOf({ to, shiftBy }: ResetFlags): OffsetReset['to'] {
  if (shiftBy !== undefined) return { shiftBy };
  if (to === undefined)
    throw misuse('Say where to move the offsets, such as --to earliest, --to 2h or --shift-by -10.');
  if (typeof to === 'number' && to < 0)
    throw misuse(`An offset is never negative. To go back, use --shift-by ${to}.`);
  return to;
}

function chosenIn({ topic: topics, partition: partitions }: ResetFlags): PartitionSelector[] | undefined {
  return (
    topics &&
    [...new Set(topics)].flatMap((topic) =>
      [...new Set(partitions ?? [undefined])].map((partition) => ({ topic, partition })),
    )
  );
}
