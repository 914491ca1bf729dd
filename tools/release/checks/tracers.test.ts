// Each tracer watches the same traffic on KafkaJS and on the adapter, and must report the same.
import { isDeepStrictEqual } from 'node:util';
import { startBroker } from '@x/broker';
import { Cluster } from '@x/net';
import { beforeAll, describe, expect, test } from 'vitest';
import { App, installTools } from './app.ts';
import { type Span, startCollector } from './collector.ts';
import { NPM, PNPM } from './managers.ts';
import { documented } from './shell.ts';

// Before another version of a tracer runs here, read what it sends and where, and switch that off in programs/tracers.
const TOOLS = [
  'dd-trace@6.21.0',
  '@sentry/node@11.27.0',
  '@opentelemetry/api@1.10.0',
  '@opentelemetry/instrumentation-kafkajs@0.33.0',
  '@opentelemetry/sdk-trace-node@2.12.2',
  '@msgpack/msgpack@3.1.3',
];

const TRACERS = [
  { tracer: 'dd-trace', header: 'x-datadog-trace-id', paths: ['/v0.1/pipeline_stats', '/v0.4/traces'] },
  { tracer: 'sentry', header: 'sentry-trace', paths: ['/api/1/envelope/'] },
  { tracer: 'opentelemetry', header: 'traceparent', paths: ['/spans'] },
];

/** Ids, and the wording of errors, which is our own. */
const VARYING =
  /^(runtime-id|process_id|_dd\.(p\.tid|span_links|tags\.process)|error\.(message|stack)|sentry\.(segment\.id|status\.message))$/;

let tools: string;
const apps: Record<string, App> = {};
beforeAll(async () => {
  // dd-trace's optional packages are native code that publishes the process to an agent on the same host.
  tools = await installTools([...TOOLS, '--no-optional']);
  const installs = {
    original: 'npm install kafkajs@2.2.4',
    npm: documented('In place of KafkaJS'),
    pnpm: documented('In place of KafkaJS, under pnpm'),
  };
  await Promise.all(
    Object.entries(installs).map(([name, script]) => {
      apps[name] = new App(process.execPath, tools).under(name === 'pnpm' ? PNPM : NPM);
      return apps[name].sh(script);
    }),
  );
});

/** Names each span's parent and links by what they are, since ids differ from run to run. */
function comparable(spans: Span[]) {
  const own = ({ name, facts }: Span) => ({
    name,
    facts: Object.fromEntries(
      Object.entries(facts)
        .filter(([key]) => !VARYING.test(key))
        .sort(),
    ),
  });
  const find = (id?: string) => spans.filter((span) => span.id === id).map(own)[0];
  return spans
    .filter(({ name }) => !name.includes('warm-up'))
    .map((span) => ({ ...own(span), parent: find(span.parent), links: span.links.map(find) }))
    .sort((a, b) => JSON.stringify(a).localeCompare(JSON.stringify(b)));
}

async function trace(tracer: string, app: string) {
  const topics = ['warm-up', 'orders', 'parcels'].map((name) => ({ name }));
  await using broker = await startBroker({ topics });
  await using collector = await startCollector(tools);
  // With no other variable, no setting or proxy of this machine can send a tracer elsewhere.
  const env = `env -i COLLECTOR=${collector.url} KAFKA_BROKERS=${broker.brokers.join()}`;
  const output = await apps[app]?.sh(`timeout 120 ${env} '${process.execPath}' tracers/${tracer}.cjs`);
  await using cluster = new Cluster({ brokers: broker.brokers });
  const { clusterId } = await cluster.refreshMetadata();
  const text = JSON.stringify(collector.spans)
    .replaceAll(broker.brokers.join(), 'the brokers')
    .replaceAll(String(clusterId), 'the cluster')
    .replace(/(?<="pathway\.hash":")\d+/g, "a hash of the cluster's id");
  const spans = comparable(JSON.parse(text));
  return { spans, headers: JSON.parse(output ?? ''), paths: [...collector.paths].sort() };
}

describe.each(TRACERS)('$tracer', ({ tracer, header, paths }) => {
  let expected: Awaited<ReturnType<typeof trace>>;
  beforeAll(async () => {
    expected = await trace(tracer, 'original');
  });

  test('follows a message on KafkaJS from its send to its handler, and reports nothing else', () => {
    const handled = expected.spans.find(({ name }) => name.startsWith('handle a'));
    const consumed = expected.spans.find(({ name, facts }) =>
      isDeepStrictEqual({ name, facts }, handled?.parent),
    );
    expect(consumed?.parent?.name).toMatch(/^(send|kafka\.produce) orders$/);
    expect(expected.headers.a).toEqual(expect.arrayContaining([header, 'own']));
    expect(expected.paths).toEqual(paths);
  });

  test.for(['npm', 'pnpm'])('gives the same spans and headers on the adapter, under %s', async (manager) => {
    expect(await trace(tracer, manager)).toEqual(expected);
  });
});

test('the hooks of Instana and New Relic see each call once', async () => {
  const { spans } = await trace('by-path', 'pnpm');
  expect(spans.map(({ name }) => name)).toEqual([
    'eachBatch',
    ...Array(4).fill('eachMessage'),
    'new Client',
    ...Array(5).fill('send'),
    'sendBatch',
  ]);
});
