// The tarballs under each package manager. install.test.ts has the single packages under npm.
import { beforeAll, describe, expect, test } from 'vitest';
import { App } from './app.ts';
import { NPM, PNPM, YARN_1, YARN_4 } from './managers.ts';
import { documented } from './shell.ts';

const ADVICE = [
  /^xkafka\/otel needs the package "@opentelemetry\/api"\. Install it/,
  /^xkafka\/zookeeper needs the package "node-zookeeper-client"\. Install it/,
  /needs the package "avsc"\. Install it/,
  /Install the package "kerberos"/,
].map((pattern) => expect.stringMatching(pattern));

describe.each([NPM, PNPM, YARN_1, YARN_4])('xkafka under $name', (manager) => {
  const app = new App(process.execPath).under(manager);
  beforeAll(async () => {
    await app.sh(documented('From tarballs').replace(NPM.add, manager.add));
    app.useClient('xkafka');
  });

  test('the client runs', () => app.expectMemberWorks('main.mjs', manager.node.split(' ')));

  test('no optional peer comes along, and a subpath says which to install', async () => {
    await app.expectNoPeersOf('xkafka', manager.node);
    expect(JSON.parse(await app.sh(`${manager.node} missing-peers.cjs`))).toEqual([...ADVICE, ...ADVICE]);
  });
});

test.for([
  { ...PNPM, heading: 'In place of KafkaJS, under pnpm' },
  { ...YARN_1, heading: 'In place of KafkaJS, under Yarn' },
  { ...YARN_4, heading: 'In place of KafkaJS, under Yarn' },
])('under $name the adapter replaces KafkaJS, and single packages install', async (manager) => {
  const app = new App(process.execPath).under(manager);
  app.writeOldLibrary();
  const singles = ['protocol', 'net', 'producer'].map(
    (name) => `"@x/${name}@file:$(echo ./vendor/x-${name}-*.tgz)"`,
  );
  await app.sh(
    `${documented(manager.heading)}${manager.add} old-library@file:./library ${singles.join(' ')}`,
  );

  expect(await app.outputOf('kafkajs.mjs', manager.node)).toEqual({
    baseOffset: '0',
    shared: true,
    name: '@x/kafkajs',
  });
  expect(await app.outputOf('producer-alone.mjs', manager.node)).toEqual({ offset: 1, isKafkaError: true });
});
