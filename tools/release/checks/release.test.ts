import { fork } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, mkdtempSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, inject, test } from 'vitest';
import { ROOT, readManifest, tarballName } from '../src/workspace.ts';
import { App, installTools } from './app.ts';
import { NPM, PNPM, YARN_1 } from './managers.ts';
import { sh, userEnv, writeFiles } from './shell.ts';

const RELEASE = `node '${join(ROOT, 'tools/release/src/release.ts')}'`;
/** Each takes two runs of npm to publish, so these stand for all. */
const FOLDERS = ['.', 'packages/protocol', 'packages/net', 'packages/producer'];

/** A workspace of a few packages, which are packed. */
function workspace(): string {
  const folder = mkdtempSync(join(inject('scratch'), 'release-'));
  for (const path of FOLDERS) cpSync(join(ROOT, path, 'package.json'), join(folder, path, 'package.json'));
  cpSync(inject('tarballs'), join(folder, 'tarballs'), { recursive: true });
  return folder;
}

/** A registry on loopback. It has no uplink, so it serves only what the test publishes. */
async function startVerdaccio() {
  const folder = await installTools(['verdaccio@6.10.4']);
  const config = {
    storage: './storage',
    auth: { htpasswd: { file: './htpasswd' } },
    packages: { '**': { access: '$all', publish: '$authenticated' } },
    web: { enable: false },
    log: { type: 'stdout', format: 'json', level: 'fatal' },
  };
  // It has a process of its own, since it takes over signals.
  const program = `process.on('disconnect', () => process.exit());
    require('verdaccio').runServer(require.resolve('./config.yaml')).then((server) =>
      server.listen(0, '127.0.0.1', () => process.send(server.address().port)));`;
  writeFiles(folder, { 'config.yaml': JSON.stringify(config), 'main.cjs': program });
  const child = fork(join(folder, 'main.cjs'), { cwd: folder, execArgv: [] });
  const failed = once(child, 'exit').then(() =>
    Promise.reject(new Error('Verdaccio ended before it listened.')),
  );
  const [port] = await Promise.race([once(child, 'message'), failed]);
  return { port, stop: () => child.disconnect() };
}

test('a release is refused while a changeset waits', async () => {
  const folder = workspace();
  writeFiles(folder, { '.changeset/change.md': "---\n'@x/protocol': patch\n---\n\nMend it.\n" });
  await expect(sh(RELEASE, folder)).rejects.toThrow('Changesets are waiting');
});

describe('a release to a registry', () => {
  const folder = workspace();
  let url: string;
  const release = () => sh(`${RELEASE} --registry ${url}`, folder, userEnv(process.execPath));

  beforeAll(async () => {
    const { port, stop } = await startVerdaccio();
    const address = `//127.0.0.1:${port}/`;
    url = `http:${address}`;
    const account = await fetch(`${url}-/user/org.couchdb.user:maintainer`, {
      method: 'PUT',
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify({ name: 'maintainer', password: 'for-this-test' }),
    });
    const { token } = (await account.json()) as { token: string };
    writeFiles(folder, { '.npmrc': `${address}:_authToken="${token}"` });
    await release();
    return stop;
  });

  test('publishes each tarball as it is, and once', async () => {
    expect((await release()).match(/is published already/g)).toHaveLength(FOLDERS.length);
    for (const manifest of FOLDERS.map((path) => readManifest(join(ROOT, path)))) {
      const { name, version } = manifest;
      const served = await fetch(`${url}${name}/-/${name.replace('@x/', '')}-${version}.tgz`);
      const packed = readFileSync(join(folder, 'tarballs', tarballName(manifest)));
      expect(packed.equals(Buffer.from(await served.arrayBuffer())), name).toBe(true);
    }
  });

  test.for([NPM, PNPM, YARN_1])('lets $name install one package, with what it needs', async (manager) => {
    const app = new App(process.execPath).under(manager);
    app.write({ '.npmrc': `@x:registry=${url}` });
    // pnpm lets a program import only what it names.
    await app.sh(`${manager.add} @x/producer ${manager === PNPM ? '@x/net @x/protocol' : ''}`);

    expect(readdirSync(join(app.folder, 'node_modules/@x'))).toEqual(['net', 'producer', 'protocol']);
    expect(await app.outputOf('producer-alone.mjs')).toEqual({ offset: 1, isKafkaError: true });
  });
});
