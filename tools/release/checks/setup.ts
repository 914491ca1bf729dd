import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { TestProject } from 'vitest/node';
import { ROOT } from '../src/workspace.ts';
import { sh, userEnv, writeFiles } from './shell.ts';

/** The oldest that `engines` allows. */
const OLDEST_NODE = '20.16.0';

declare module 'vitest' {
  interface ProvidedContext {
    /** A folder outside the checkout. */
    scratch: string;
    tarballs: string;
    /** The one that npm is configured with, for other makers' packages. */
    registry: string;
    /** Each Node to test on, the oldest first. */
    nodes: { version: string; path: string }[];
  }
}

export default async function setup(project: TestProject) {
  const scratch = realpathSync(mkdtempSync(join(tmpdir(), 'xkafka-packages-')));
  const tarballs = join(scratch, 'tarballs');
  const install = (name: string, spec: string) => {
    writeFiles(join(scratch, name), { 'package.json': '{}' });
    return sh(`npm install ${spec}`, join(scratch, name), userEnv(process.execPath));
  };
  const [registry] = await Promise.all([
    sh('npm config get registry', scratch, userEnv(process.execPath)),
    sh(`pnpm pack --filter "./packages/*" --pack-destination '${tarballs}'`, ROOT),
    sh(`pnpm pack --pack-destination '${tarballs}'`, ROOT),
    install('node', `node@${OLDEST_NODE}`),
    install('yarn1', 'yarn@1.22.22'),
    install('yarn4', '@yarnpkg/cli-dist@4.19.0'),
  ]);
  project.provide('registry', registry);
  project.provide('scratch', scratch);
  project.provide('tarballs', tarballs);
  project.provide('nodes', [
    { version: OLDEST_NODE, path: join(scratch, 'node/node_modules/node/bin/node') },
    { version: process.versions.node, path: process.execPath },
  ]);
  return () => rmSync(scratch, { recursive: true });
}
