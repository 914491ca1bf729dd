import { Failure } from '../failure.ts';
import { type Cell, printTable } from '../terminal/table.ts';
import { ClosedOutput, type Terminal } from '../terminal/terminal.ts';
import type { AdminFlags } from './admin.ts';

export interface PlanFlags extends AdminFlags {
  dryRun?: boolean;
  yes?: boolean;
}

/** Prints what a command is about to do, as JSON or as a table. By default each member of a step is a cell. */
export async function showPlan<Step extends object>(
  terminal: Terminal,
  flags: PlanFlags,
  steps: readonly Step[],
  head: string[],
  cellsOf: (step: Step) => Cell[] = Object.values,
): Promise<void> {
  try {
    if (flags.json) await terminal.json(steps);
    else if (steps.length > 0)
      await printTable(
        terminal,
        head,
        steps.map((step) => cellsOf(step)),
      );
  } catch (error) {
    // A closed pipe would otherwise pass for success.
    throw error instanceof ClosedOutput && !flags.dryRun
      ? new Failure('Nothing was changed, since the plan could not be printed.')
      : error;
  }
}
