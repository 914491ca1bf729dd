import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { publint } from 'publint';
import { beforeAll, describe, expect, inject, test } from 'vitest';
import { App, OLDEST_NODE, typedUse } from './app.ts';
import { PNPM } from './managers.ts';
import { documented, snapshot } from './shell.ts';

const SUBPATHS = 'broker messages records retry table schema-registry otel kafkajs zookeeper kerberos'.split(
  ' ',
);

const repository = join(inject('scratch'), 'repository');
const fromGit = (heading: string) =>
  documented(heading).replace('file:///path/to/xkafka', pathToFileURL(repository).href);

const app = new App(OLDEST_NODE);
const underPnpm = new App(process.execPath).under(PNPM);
beforeAll(async () => {
  await snapshot(repository);
  await Promise.all([app.sh(fromGit('From git')), underPnpm.sh(fromGit('Under pnpm or Yarn'))]);
  app.useClient('xkafka');
});

test('it is one package, with its build, nothing of the @x scope and no optional peer', async () => {
  const pkgDir = join(app.folder, 'node_modules/xkafka');
  expect(readdirSync(pkgDir)).toEqual(['LICENSE', 'README.md', 'dist', 'package.json']);
  expect(readdirSync(join(app.folder, 'node_modules'))).not.toContain('@x');
  expect((await publint({ pkgDir, pack: false, level: 'warning' })).messages).toEqual([]);
  await app.expectNoPeersOf('xkafka');
});

test('pnpm installs what npm packs', async () => {
  expect(await underPnpm.sh('node command.mjs')).toBe('one\ntwo');
});

describe('with the peers that subpaths import', () => {
  beforeAll(async () => {
    const peers = '@opentelemetry/api@1 node-zookeeper-client@1.1.3';
    await underPnpm.sh(`pnpm add --prefer-offline ${peers}`);
  });

  test.for(inject('nodes'))('the subpaths work together on Node $version', async ({ path }) => {
    const loaded = await underPnpm.on(path).sh('node subpaths.cjs');
    expect(loaded).toBe(['.', ...SUBPATHS].join(' ./'));
  });

  test('the types hold', () =>
    underPnpm.typeCheck(`${typedUse('xkafka')}
${SUBPATHS.map((subpath) => `import 'xkafka/${subpath}';`).join('\n')}
import { topic } from 'xkafka';
import { Table } from 'xkafka/table';
export { startBroker } from 'xkafka/broker';
declare const cluster: Cluster;
Table.open({ cluster, topic: topic('counts', { key: serde.string, value: serde.int32 }) }).then((table) => {
  // @ts-expect-error The table holds numbers.
  const count: string | undefined = table.get('one');
});
`));
});

describe.each(inject('nodes'))('on Node $version', ({ path }) => {
  test.each(['main.mjs', 'main.cjs'])('%s runs', (file) => app.on(path).expectMemberWorks(file));

  test('the command writes to and reads from xkafka/broker', async () => {
    expect(await app.on(path).sh('node command.mjs')).toBe('one\ntwo');
  });
});
