// Runs `changeset version`, and does what that leaves alone: the root package, and the record of bundled code.
import { execSync } from 'node:child_process';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { readChangesets } from '@changesets/read';
import { inc } from 'semver';
import { bundledCode, RELEASED_BUNDLES } from './bundled-code.ts';
import { readManifest } from './workspace.ts';

const TITLE = '# xkafka\n\n';

const writeJson = (path: string, value: unknown) =>
  writeFileSync(path, `${JSON.stringify(value, null, 2)}\n`);

const changesets = await readChangesets(process.cwd());
execSync('changeset version', { stdio: 'inherit' });

// `xkafka` holds every package, so it takes the largest change to any of them, and tells of them all.
const types = changesets.flatMap(({ releases }) => releases.map(({ type }) => type));
const largest = (['major', 'minor', 'patch'] as const).find((type) => types.includes(type));
if (largest) {
  const manifest = readManifest('.');
  const version = inc(manifest.version, largest);
  const entries = changesets.map(({ summary }) => `- ${summary.replace(/\n(?=.)/g, '\n  ')}\n`).join('');
  const earlier = existsSync('CHANGELOG.md')
    ? readFileSync('CHANGELOG.md', 'utf8').replace(/^# .*\s+/, '\n')
    : '';
  writeFileSync('CHANGELOG.md', `${TITLE}## ${version}\n\n${entries}${earlier}`);
  writeJson('package.json', { ...manifest, version });
}
writeJson(RELEASED_BUNDLES, await bundledCode(process.cwd()));
