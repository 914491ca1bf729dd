import { execFileSync, spawnSync } from 'node:child_process';
import { globSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { packages, readManifest, tarballName } from './workspace.ts';

// Nothing is published by default, since the `@x` scope of the public registry is not ours.
const { registry } = parseArgs({ options: { registry: { type: 'string' } } }).values;

if (globSync('.changeset/*.md').length > 0) {
  console.error('Changesets are waiting. Run `pnpm release:version`, and commit what it writes.');
  process.exit(1);
}

if (registry) {
  const target = [`--registry=${registry}`, `--@x:registry=${registry}`];
  for (const manifest of [...packages('.').map(({ manifest }) => manifest), readManifest('.')]) {
    const id = `${manifest.name}@${manifest.version}`;
    const known = spawnSync('npm', ['view', id, 'version', ...target], { encoding: 'utf8' }).stdout?.trim();
    if (known) console.log(`${id} is published already.`);
    else {
      const tarball = join(process.cwd(), 'tarballs', tarballName(manifest));
      execFileSync('npm', ['publish', tarball, ...target, '--access=public'], { stdio: 'inherit' });
    }
  }
}
