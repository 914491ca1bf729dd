import { once } from 'node:events';
import type { BrokerMetadata, ClusterMetadata } from '@x/protocol';
import { type ConnectionFlags, formatAddress, loadSettings, type Settings } from '../config/settings.ts';
import { type Finding, type Walk, walk } from '../doctor/walk.ts';
import { Failure, interrupted } from '../failure.ts';
import { printable } from '../terminal/escape.ts';
import type { Terminal } from '../terminal/terminal.ts';
import { counted } from '../terminal/words.ts';

type Check = Finding & { address: string };

const STYLES = { ok: 'green', skipped: 'dim', failed: 'red' } as const;

export async function doctor(terminal: Terminal, flags: ConnectionFlags & { json?: boolean }): Promise<void> {
  const { signal } = terminal;
  const settings = await loadSettings(flags, terminal.stdio.env);
  const { source, ignored } = settings;
  if (!flags.json) {
    await terminal.print(`Brokers are from ${source}.`);
    if (ignored.length > 0) await terminal.print(`These settings are ignored: ${ignored.join(', ')}.`);
  }
  const stopped = signal.aborted ? Promise.resolve() : once(signal, 'abort');
  const checks: Check[] = [];
  for (const sections = examine(settings); ; ) {
    const endProgress = terminal.progress(() => 'Waiting for an answer...');
    const next = await Promise.race([sections.next(), stopped.then(() => undefined)]).finally(endProgress);
    if (!next) throw interrupted(signal);
    if (next.done) break;
    checks.push(...next.value.checks);
    if (!flags.json) await terminal.write(render(terminal, next.value));
  }
  const failure = checks.find(({ status }) => status === 'failed');
  await (flags.json
    ? terminal.json({ ok: !failure, checks })
    : terminal.print('', ...(failure ? [] : ['Every step works.'])));
  if (failure) throw new Failure(`The ${failure.step} step fails at ${failure.address}.`);
}

interface Section {
  title: string;
  checks: Check[];
}

/** A section for each bootstrap server, and then one for what the first that works advertises. */
async function* examine({ bootstrapServers, client }: Settings): AsyncGenerator<Section> {
  const walks = new Map(bootstrapServers.map((server) => [formatAddress(server), walk(server, client)]));
  let cluster: ClusterMetadata | undefined;
  for (const [address, walking] of walks) {
    const { findings, metadata } = await walking;
    cluster ??= metadata;
    if (metadata && metadata.clusterId !== cluster?.clusterId) {
      const detail = `it belongs to another cluster, ${metadata.clusterId}`;
      findings.push({
        step: 'advertised',
        status: 'failed',
        detail,
        fix: 'List the brokers of one cluster only.',
      });
    }
    yield { title: address, checks: findings.map((finding) => ({ address, ...finding })) };
  }
  if (!cluster) return;
  const { clusterId } = cluster;
  const brokers = [...cluster.brokers.values()].sort((a, b) => a.id - b.id);
  const checks = brokers.map(async (broker) => {
    const address = formatAddress(broker);
    return { address, ...judge(broker, clusterId, await (walks.get(address) ?? walk(broker, client))) };
  });
  yield {
    title: `Cluster ${clusterId}, with ${counted(brokers.length, 'broker')}`,
    checks: await Promise.all(checks),
  };
}

function judge(broker: BrokerMetadata, clusterId: string | null, { findings, metadata }: Walk): Finding {
  const step = 'advertised';
  const name = `broker ${broker.id} at ${formatAddress(broker)}`;
  if (metadata && metadata.clusterId === clusterId) return { step, status: 'ok', detail: name };
  const last = findings.at(-1);
  const unreached = metadata || !['tls', 'token', 'ticket', 'sasl'].includes(last?.step ?? '');
  return {
    step,
    status: 'failed',
    detail: metadata
      ? `${name} leads to another cluster`
      : `${name} fails the ${last?.step} step: ${last?.detail}`,
    fix: unreached
      ? 'After the first contact, clients use only the addresses that brokers advertise. Make this one reach the broker from here, or change its advertised.listeners.'
      : last?.fix,
  };
}

function render(terminal: Terminal, { title, checks }: Section): string {
  const lines = checks.flatMap(({ step, status, detail, fix }) => [
    `  ${terminal.style(STYLES[status], status.padEnd(7))}  ${step.padEnd(10)}  ${printable(detail)}`,
    ...(fix ? [`${' '.repeat(23)}${printable(fix)}`] : []),
  ]);
  return `\n${terminal.style('bold', printable(title))}\n${lines.join('\n')}\n`;
}
