import type { Admin } from '@x/admin';
import type { Pair } from '../arguments.ts';
import { explain, Failure, misuse } from '../failure.ts';
import type { Terminal } from '../terminal/terminal.ts';
import { type Call, withAdmin } from './admin.ts';
import { type PlanFlags, showPlan } from './plan.ts';

interface AlterFlags extends PlanFlags {
  set?: Pair[];
  unset?: string[];
  partitions?: number;
}

interface Change<Value> {
  name: string;
  previous: Value | null;
  /** Null puts a config back to its default. */
  value: Value | null;
}

export async function alterTopic(terminal: Terminal, topic: string, flags: AlterFlags): Promise<void> {
  const wanted = wantedConfigs(flags);
  if (wanted.size === 0 && flags.partitions === undefined)
    throw misuse('Say what to change, with --set NAME=VALUE, --unset NAME or --partitions N.');
  await withAdmin(terminal, flags, async (admin, call) => {
    const previous = (await admin.describeTopics([topic], call))[0]?.partitions.length ?? 0;
    const { partitions = previous } = flags;
    if (partitions < previous)
      throw misuse(
        `Topic "${topic}" has ${previous} partitions, and Kafka cannot take any away.`,
        '--partitions is how many it is to have in all.',
      );
    const configs = await planConfigs(admin, topic, wanted, call);
    const grows = partitions > previous;

    const apply = async (validateOnly: boolean) => {
      const options = { ...call, validateOnly };
      const set = Object.fromEntries(
        configs.flatMap(({ name, value }) => (value === null ? [] : [[name, value]])),
      );
      const unset = configs.filter(({ value }) => value === null).map(({ name }) => name);
      if (configs.length > 0)
        await admin.alterConfigs([{ type: 'topic', name: topic, set, delete: unset }], options);
      if (!grows) return;
      await admin.createPartitions([{ name: topic, partitions }], options).catch((error) => {
        if (validateOnly || configs.length === 0) throw error;
        throw new Failure('The configs were changed, but adding the partitions failed.', [
          explain(error).message,
        ]);
      });
    };
    // The brokers check both parts first, so that a refusal of one does not leave the other done.
    await apply(true);
    const plan: Change<string | number>[] = grows
      ? [...configs, { name: 'partitions', previous, value: partitions }]
      : configs;
    await showPlan(terminal, flags, plan, ['SETTING', 'FROM', 'TO'], (change) => [
      change.name,
      String(change.previous ?? ''),
      String(change.value ?? '(default)'),
    ]);
    if (plan.length === 0) return terminal.note(`Topic "${topic}" is like that already.`);
    if (flags.dryRun) return;
    const caution = grows ? 'Keys will move to other partitions, and that cannot be undone. ' : '';
    if (!flags.yes) await terminal.confirm(`${caution}Alter topic "${topic}"?`);
    await apply(false);
    if (!flags.json) await terminal.print(`Altered ${topic}.`);
  });
}

function wantedConfigs({ set = [], unset = [] }: AlterFlags): Map<string, string | null> {
  const wanted = new Map<string, string | null>();
  for (const [name, value] of [...set, ...unset.map((name) => [name, null] as const)]) {
    if (wanted.has(name) && wanted.get(name) !== value) throw misuse(`${name} is given twice. Keep one.`);
    wanted.set(name, value);
  }
  return wanted;
}

/** Leaves out what would change nothing. */
async function planConfigs(
  admin: Admin,
  topic: string,
  wanted: ReadonlyMap<string, string | null>,
  call: Call,
): Promise<Change<string>[]> {
  if (wanted.size === 0) return [];
  const [description] = await admin.describeConfigs([{ type: 'topic', name: topic }], call);
  const present = new Map(Object.entries(description?.configs ?? {}));
  return [...wanted].flatMap(([name, value]) => {
    const entry = present.get(name);
    // Kafka refuses to set a config that it does not know, but not to delete one.
    if (!entry && value === null) throw misuse(`Topic "${topic}" has no config "${name}" to unset.`);
    const own = entry?.source === 'topic' ? entry.value : null;
    return own === value ? [] : [{ name, previous: entry?.value ?? null, value }];
  });
}
