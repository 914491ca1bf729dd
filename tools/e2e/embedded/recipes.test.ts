import { once } from 'node:events';
import { globSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { createServer, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { type EmbeddedBroker, startBroker } from '@x/broker';
import { header } from '@x/protocol';
import { test as base, eventually, expect, type Program, until } from '@x/testkit/fixtures';
import { openShop, placeOrder } from '../../../examples/outbox.shop.ts';

const root = new URL('../../../', import.meta.url);
const example = (name: string) => new URL(`examples/${name}.ts`, root);
const page = readFileSync(new URL('docs/recipes.md', root), 'utf8');
const FOREVER = Number.POSITIVE_INFINITY;

const test = base.extend<{ broker: EmbeddedBroker }>({
  // biome-ignore lint/correctness/noEmptyPattern: vitest reads a fixture's dependencies from this pattern
  broker: async ({}, use) => {
    await using broker = await startBroker({ topics: [{ name: 'orders' }] });
    await use(broker);
  },
  brokers: ({ broker }, use) => use([...broker.brokers]),
});

/** Gives a function that gets a path from the program's server, as the status and the body. */
async function clientOf(program: Program) {
  const { port } = (await program.waitFor('listening')).address as AddressInfo;
  return async (path: string) => {
    const response = await fetch(`http://127.0.0.1:${port}${path}`);
    return `${response.status} ${await response.text()}`;
  };
}

/** A server that leaves each request unanswered, so that a test decides when a handler ends. */
async function startReceiver() {
  const held: ServerResponse[] = [];
  const server = createServer((_request, response) => held.push(response));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return { url, held, close: async () => server.close().closeAllConnections() };
}

base('the page links every example, and no other', () => {
  const linked = new Set(page.match(/(?<=\]\(\.\.\/examples\/)[^)]+/g));
  expect([...linked].sort()).toEqual(globSync('*.ts', { cwd: new URL('examples/', root) }).sort());
});

test.concurrent('the outbox loses no event, whether its relay dies before or after a commit', async ({
  broker,
  own,
  runNode,
}) => {
  const folder = mkdtempSync(join(tmpdir(), 'xkafka-outbox-'));
  own({ close: async () => rmSync(folder, { recursive: true }) });
  const file = join(folder, 'shop.db');
  using shop = openShop(file);
  const place = (id: number) => placeOrder(shop, { id, customer: 'ann', item: 'lamp' });
  const start = () => runNode(example('outbox'), { args: ['orders', file] });
  const published = () =>
    broker
      .records('orders')
      .map((record) => `${header(record, 'event-id')}:${JSON.parse(`${record.value}`).id}`);
  const crashAtReplyTo = async (api: 'Produce' | 'EndTxn') => {
    const fault = broker.inject({ api, on: 'reply', delayMs: FOREVER });
    const relay = start();
    await until(() => fault.hits > 0);
    await relay.kill();
    fault.clear();
  };

  place(10);
  expect(() => place(10)).toThrow('UNIQUE');
  place(20);
  await crashAtReplyTo('Produce');
  expect(published()).toEqual([]);
  await crashAtReplyTo('EndTxn');
  await eventually(() => expect(published()).toEqual(['1:10', '2:20']));

  const relay = start();
  await relay.waitFor('published');
  place(30);
  await eventually(() => expect(published()).toEqual(['1:10', '2:20', '1:10', '2:20', '3:30']));
  expect(await relay.stop()).toMatchObject({ code: 0 });
  expect(shop.prepare('SELECT * FROM outbox').all()).toEqual([]);
});

test.concurrent('a pod is live while it waits for Kafka, and finishes its record on SIGTERM', async ({
  admin,
  broker,
  own,
  runNode,
}) => {
  const { url, held } = own(await startReceiver());
  const joining = broker.inject({ api: 'JoinGroup', delayMs: FOREVER });
  const pod = runNode(example('kubernetes'), { args: ['orders', 'notifier', url, '0'] });
  const get = await clientOf(pod);
  const probes = () => Promise.all([get('/live'), get('/ready')]);
  expect(await probes()).toEqual(['200 starting', '503 starting']);
  joining.clear();
  await eventually(async () => expect(await probes()).toEqual(['200 reading', '200 reading']));

  await broker.write('orders', [{ value: 'one' }, { value: 'two' }]);
  await until(() => held.length > 0);
  const stopped = pod.stop();
  await eventually(async () => expect(await probes()).toEqual(['200 closed', '503 closed']));
  held[0].end();
  expect(await stopped).toMatchObject({ code: 0 });
  expect(held).toHaveLength(1);
  expect(await admin.listGroupOffsets('notifier')).toMatchObject([{ offset: 1 }]);
  expect(await admin.describeGroups(['notifier'])).toMatchObject([{ members: [] }]);
});

test.concurrent('a pod with a stuck handler is not live, and its successor gets the record', async ({
  broker,
  own,
  runNode,
}) => {
  const { url, held } = own(await startReceiver());
  const start = (limit: string) =>
    runNode(example('kubernetes'), { args: ['orders', 'notifier', url, '0', limit] });
  await broker.write('orders', [{ value: 'one' }]);
  const stuck = start('1000');
  const get = await clientOf(stuck);
  await eventually(async () => expect(await get('/live')).toBe('503 stuck'));

  start('60000');
  await until(() => held.length === 2);
  held[1].end();
  await broker.consumed('notifier');
});

test.concurrent('Prometheus gets every metric and label that the page queries', async ({
  broker,
  runNode,
}) => {
  await broker.write('orders', [{ value: 'one' }, { value: 'two' }]);
  const program = runNode(example('prometheus'), { args: ['orders', 'printer', '0'] });
  const get = await clientOf(program);
  await broker.consumed('printer');
  const metrics = await get('/metrics');

  expect(metrics).toMatch(/^messaging_client_consumed_messages_total\{.*\} 2$/m);
  expect(metrics).toMatch(/^xkafka_consumer_lag\{.*messaging_consumer_group_name="printer".*\} 0$/m);
  const queried = page.match(/\b(messaging|xkafka)_\w+/g);
  expect(queried).toContain('xkafka_consumer_lag');
  expect(queried.filter((name) => !new RegExp(`\\b${name}[{=]`).test(metrics))).toEqual([]);
  expect(await program.stop()).toMatchObject({ code: 0 });
});
