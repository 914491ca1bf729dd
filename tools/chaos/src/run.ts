import { join } from 'node:path';
import type { JavaClient } from '@x/tool-kafka';
import { FaultProxy } from '@x/tool-proxy';
import { startBrokers } from './brokers.ts';
import { Drafts } from './drafts.ts';
import { isChosen } from './faults.ts';
import { type Entry, History } from './history.ts';
import { type Log, readDeadLetters, readLog, readTopic, uncommitted } from './log.ts';
import { storm } from './nemesis.ts';
import { CLIENTS, DRAFTS, GROUPS, type Plan, type Role, TOPICS } from './plan.ts';
import { Progress } from './progress.ts';
import { Random } from './random.ts';
import { Seat } from './seat.ts';
import { secureProxy } from './security.ts';
import { silenceBroker, spreadLeaders } from './silence.ts';
import { watchCommits, watchHeartbeats } from './wire.ts';

/** After each storm the clients must recover by themselves. Otherwise the next kill would hide one that is stuck. */
const STORM_BEATS = 60;

/** Runs the workload through the plan's faults and lets it drain. The history is kept in `folder`. */
export async function run(
  plan: Plan,
  java: JavaClient,
  folder: string,
): Promise<{ history: readonly Entry[]; log: Log }> {
  await using owned = new AsyncDisposableStack();
  const historyFile = join(folder, 'history.jsonl');
  const history = owned.use(new History(historyFile, 'chaos'));
  const proxy = owned.adopt(await FaultProxy.start(), (started) => started.close());
  const brokers = await startBrokers(plan, proxy, owned);
  const ca = plan.wide ? await secureProxy(proxy, folder) : undefined;
  const described = await brokers.admin.describeTopics(TOPICS);
  for (const [index, topic] of TOPICS.entries())
    history.add({ type: 'created', topic, topicId: described[index]?.id ?? '' });
  const drafts = plan.programs && owned.use(new Drafts(plan, brokers, history));
  await drafts?.make(2);
  watchCommits(proxy, history);
  watchHeartbeats(proxy, plan, history);
  const seats = (Object.keys(CLIENTS) as Role[]).flatMap((role) =>
    Array.from({ length: CLIENTS[role] }, (_, index) =>
      owned.use(
        new Seat(
          { plan, role, seat: `${role}${index + 1}`, historyFile, ca, ...brokers.forClients },
          history,
        ),
      ),
    ),
  );
  const retire = (role: Role) =>
    Promise.all(seats.filter((seat) => seat.role === role).map((seat) => seat.retire()));

  const progress = new Progress(history, seats, plan.partitions);
  const targets = { brokers, drafts, proxy, seats };
  let healthy = await progress.recovered();
  const rounds = Math.ceil((plan.seconds * 1000) / (STORM_BEATS * plan.beatMs));
  for (let round = 0; round < rounds && healthy; round++) {
    await storm(plan, round, (plan.seconds * 1000) / rounds, targets, history);
    const calmAt = performance.now();
    healthy = await progress.recovered();
    if (healthy) history.add({ type: 'recovered', ms: Math.round(performance.now() - calmAt) });
    if (!healthy || !isChosen(plan, 'silent-broker')) continue;
    healthy = await progress.until(async () => ({ 'leader not moved': await spreadLeaders(brokers) }));
    if (!healthy) continue;
    await silenceBroker(plan, targets, history, new Random(plan.seed, round, 'silence'));
    healthy = await progress.recovered();
  }

  await Promise.all([retire('writer'), drafts?.stop()]);
  if (healthy) await drain(plan, progress, java, brokers.direct);
  await Promise.all([retire('copier'), retire('reader')]);
  const log = await readLog(java, brokers.direct, history.read());
  const deadLetters = plan.failures ? await readDeadLetters(java, brokers.direct) : [];
  return { log: { ...log, deadLetters }, history: history.read() };
}

/** Goes by the log, which also has records whose writer never heard of them. */
async function drain(
  plan: Plan,
  progress: Progress,
  java: JavaClient,
  brokers: readonly string[],
): Promise<void> {
  const events = await readTopic(java, brokers, 'events');
  const drafts = plan.programs ? await readTopic(java, brokers, DRAFTS) : [];
  if (!(await progress.drained([...events, ...drafts]))) return;
  // A share group has no offsets.
  const read =
    plan.protocol === 'share' ? [] : [...events, ...drafts, ...(await readTopic(java, brokers, 'copies'))];
  await progress.until(async () => ({
    'not committed by the copiers': await uncommitted(java, brokers, GROUPS.copier, events),
    'not committed by the readers':
      read.length > 0 ? await uncommitted(java, brokers, GROUPS.reader, read) : [],
  }));
}
