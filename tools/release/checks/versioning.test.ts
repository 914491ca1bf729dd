import { appendFileSync, globSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, beforeEach, expect, inject, test } from 'vitest';
import { packages, readManifest } from '../src/workspace.ts';
import { App } from './app.ts';
import { closeScope, commitAll, sh, snapshot, writeFiles } from './shell.ts';

/** A copy of the repository. Each test finds it just released. */
const copy = mkdtempSync(join(inject('scratch'), 'versioning-'));
const versions = () => new Map(packages(copy).map(({ manifest }) => [manifest.name, manifest.version]));
const runVersion = () => sh(readManifest(copy).scripts?.['release:version'] ?? 'false', copy);

function addChangeset(names: string[], type: string, text: string): void {
  const releases = names.map((name) => `'${name}': ${type}\n`).join('');
  writeFiles(copy, { '.changeset/change.md': `---\n${releases}---\n\n${text}\n` });
}

beforeAll(async () => {
  await snapshot(copy);
  await sh('pnpm install --frozen-lockfile --prefer-offline', copy);
  // The changesets that wait must be sound too.
  if (globSync('.changeset/*.md', { cwd: copy }).length > 0) await runVersion();
  await commitAll(copy);
});

beforeEach(async () => {
  await sh('git checkout -q .; git clean -qfd', copy);
});

test('a changeset versions its package and those that depend on it, and no other', async () => {
  const before = versions();
  const root = readManifest(copy);
  // A major change leaves the range that the dependants ask for.
  addChangeset(['@x/producer'], 'major', 'Rename an option.');
  await runVersion();

  const changed = [...versions()].filter(([name, version]) => version !== before.get(name));
  expect(changed.map(([name]) => name)).toEqual([
    '@x/cli',
    '@x/kafka',
    '@x/kafkajs',
    '@x/producer',
    '@x/retry',
  ]);
  expect(versions().get('@x/producer')).toMatch(/^[1-9]\d*\.0\.0$/);
  const { version } = readManifest(copy);
  expect(version).toBe(`${Number.parseInt(root.version, 10) + 1}.0.0`);
  expect(readFileSync(join(copy, 'CHANGELOG.md'), 'utf8')).toContain(
    `# xkafka\n\n## ${version}\n\n- Rename an option.\n\n## ${root.version}\n`,
  );
  expect(readFileSync(join(copy, 'packages/producer/CHANGELOG.md'), 'utf8')).toContain('Rename an option.');
  expect(readFileSync(join(copy, 'packages/kafka/CHANGELOG.md'), 'utf8')).toContain(
    `@x/producer@${versions().get('@x/producer')}`,
  );
});

test("a fix to net's SASL demands a release of the heartbeat thread's copy", async () => {
  appendFileSync(join(copy, 'packages/net/src/sasl/scram.ts'), '// Mended.\n');
  addChangeset(['@x/net'], 'patch', 'Mend SCRAM.');
  await expect(runVersion()).rejects.toThrow(
    /^@x\/group-coordinator needs a changeset.*: packages\/net\/src\/sasl\/scram.ts\.\nRun/m,
  );

  addChangeset(['@x/net', '@x/group-coordinator'], 'patch', 'Mend SCRAM.');
  await runVersion();
  await sh('node tools/release/src/check-changesets.ts', copy);
});

test('a change to a shared helper demands a changeset for each package that bundles it, and no other', async () => {
  appendFileSync(join(copy, 'tools/shared/src/consuming/poll-result.ts'), '// Mended.\n');
  const error = await sh('node tools/release/src/check-changesets.ts', copy).catch((error) => error);
  expect(String(error).match(/^\S+(?= needs a changeset)/gm)).toEqual(['@x/consumer', '@x/share-consumer']);
});

test('the producer of one release sends beside later releases of protocol and net', async () => {
  const app = new App(process.execPath);
  rmSync(join(app.folder, 'vendor'), { recursive: true });
  const release = (name: string, buildFlags = '') =>
    sh(
      `pnpm run build ${buildFlags}; pnpm pack --pack-destination '${join(app.folder, 'vendor')}'`,
      join(copy, 'packages', name),
    );
  const before = versions();
  await release('producer');

  // The later releases gain an export. Minifying gives a new name to all in them that is not promised, chunks included.
  for (const name of ['protocol', 'net'])
    appendFileSync(join(copy, `packages/${name}/src/index.ts`), 'export const later = true;\n');
  addChangeset(['@x/protocol', '@x/net'], 'patch', 'Add an export.');
  await runVersion();
  await release('protocol', '--minify');
  await release('net', '--minify');
  await app.sh(`${closeScope()}npm install ./vendor/*.tgz`);

  const installed = (name: string) => readManifest(join(app.folder, 'node_modules', name));
  expect(installed('@x/producer').dependencies).toMatchObject({
    '@x/protocol': `^${before.get('@x/protocol')}`,
    '@x/net': `^${before.get('@x/net')}`,
  });
  for (const name of ['@x/protocol', '@x/net']) {
    expect(installed(name).version).not.toBe(before.get(name));
    expect(await app.sh(`node -p "require('${name}').later"`)).toBe('true');
  }
  expect(globSync('node_modules/@x/*/node_modules/@x/*', { cwd: app.folder })).toEqual([]);
  expect(await app.outputOf('producer-alone.mjs')).toEqual({ offset: 1, isKafkaError: true });
});
