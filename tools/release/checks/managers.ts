import { delimiter, join } from 'node:path';
import { inject } from 'vitest';

export interface Manager {
  readonly name: string;
  /** The command that adds a dependency. */
  readonly add: string;
  /** What runs a program. Yarn 4 makes no node_modules, so it has to start Node itself. */
  readonly node: string;
  readonly env: NodeJS.ProcessEnv;
}

/** Yarn's packages are installed by setup.ts, and keep their caches in the scratch folder. */
function yarnEnv(name: string): NodeJS.ProcessEnv {
  const folder = join(inject('scratch'), name);
  return {
    PATH: [join(folder, 'node_modules/.bin'), process.env.PATH].join(delimiter),
    YARN_CACHE_FOLDER: join(folder, 'cache'),
    YARN_GLOBAL_FOLDER: join(folder, 'global'),
  };
}

export const NPM: Manager = { name: 'npm', add: 'npm install', node: 'node', env: {} };

export const PNPM: Manager = { name: 'pnpm', add: 'pnpm add', node: 'node', env: { PATH: process.env.PATH } };

export const YARN_1: Manager = {
  name: 'Yarn 1',
  add: 'yarn add',
  node: 'node',
  env: { ...yarnEnv('yarn1'), YARN_REGISTRY: inject('registry'), YARN_DISABLE_SELF_UPDATE_CHECK: 'true' },
};

export const YARN_4: Manager = {
  name: 'Yarn 4',
  add: 'yarn add',
  node: 'yarn node',
  env: {
    ...yarnEnv('yarn4'),
    // It reads none of npm's settings.
    YARN_NPM_REGISTRY_SERVER: inject('registry'),
    YARN_UNSAFE_HTTP_WHITELIST: new URL(inject('registry')).hostname,
    YARN_ENABLE_TELEMETRY: 'false',
  },
};
