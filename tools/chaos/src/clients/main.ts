// One client process. It closes when its input ends or on SIGTERM, and must then exit by itself.
import { connect } from 'node:net';
import { Cluster } from '@x/net';
import { KafkaError } from '@x/protocol';
import { History } from '../history.ts';
import { BEATS, type Brief, GAVE_UP } from '../plan.ts';
import { Random } from '../random.ts';
import { securityOf } from '../security.ts';
import type { Context } from './context.ts';

const ROLES = {
  writer: async () => (await import('./writer.ts')).writer,
  copier: async () => (await import('./copier.ts')).copier,
  async reader() {
    if (plan.programs) return (await import('./programs/program.ts')).misbehave;
    return plan.failures
      ? (await import('./failing-reader.ts')).failingReader
      : (await import('./reader.ts')).reader;
  },
};

const brief: Brief = JSON.parse(process.argv[2] ?? '');
const { plan, role, seat, life, brokers, routes } = brief;
const name = `${seat}.${life}`;
const history = new History(brief.historyFile, name);
const note = (text: string) => history.add({ type: 'note', text });
const work: (context: Context) => Promise<void> = await ROLES[role]();

await using cluster = new Cluster({
  brokers,
  clientId: name,
  requestTimeoutMs: BEATS.request * plan.beatMs,
  connectTimeoutMs: BEATS.request * plan.beatMs,
  logger: { debug: note, info: note, warn: note, error: note },
  ...securityOf(brief, new Random(plan.seed, name, 'security')),
  ...(routes && { dial: ({ host, port }) => connect({ host, port: routes[port] ?? 0 }) }),
});

const stopping = new AbortController();
process.stdin.once('end', () => stopping.abort()).resume();
process.on('SIGTERM', () => stopping.abort());
try {
  await work({
    ...brief,
    name,
    cluster,
    history,
    random: new Random(plan.seed, name),
    stop: stopping.signal,
  });
} catch (error) {
  if (!isExpected(error)) throw error;
  note(`gave up: ${error.code} ${error.message}`);
  process.exitCode = GAVE_UP;
}
process.stdin.destroy();

/** The documented ways to fail during an outage: a cluster that was never reached, and a close whose last word is lost. */
function isExpected(error: unknown): error is KafkaError {
  if (!(error instanceof KafkaError)) return false;
  if (error.code === 'CLUSTER_UNREACHABLE') return true;
  // A program that misbehaves also closes by leaving its `await using` block.
  const mayBeClosing = stopping.signal.aborted || plan.programs !== undefined;
  if (['ACKNOWLEDGEMENT_FAILED', 'COMMIT_FAILED'].includes(error.code)) return mayBeClosing;
  return stopping.signal.aborted && error.code === 'TIMED_OUT';
}
