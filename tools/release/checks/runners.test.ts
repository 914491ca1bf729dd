// Users' test runners, on the packed packages. With WHOLE_MATRIX set, each runs on each Node.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, inject, test } from 'vitest';
import { ROOT } from '../src/workspace.ts';
import { App, installTools } from './app.ts';
import { documented, sh, userEnv, writeFiles } from './shell.ts';

const { WHOLE_MATRIX } = process.env;
const MATRIX = WHOLE_MATRIX
  ? ['Jest 29', 'Jest 30', 'vitest', 'node:test'].flatMap((runner) =>
      [20, 22, 24].map((node) => ({ runner, node })),
    )
  : [
      { runner: 'Jest 29', node: 20 },
      { runner: 'node:test', node: 22 },
      { runner: 'Jest 30', node: 24 },
      { runner: 'vitest', node: 24 },
    ];

const LIMIT_S = 100;

const TOOLS = ['avsc@5.7.9', 'jest29@npm:jest@29.7.0', 'jest30@npm:jest@30.5.2', 'vitest@5.1.2'];
/** The last vitest and Vite that run on our oldest Node. */
const OLD_VITEST = ['avsc@5.7.9', 'vitest@3.2.4', 'vite@6.4.1'];

/** A package is loaded once in a file, so faking the timers before that takes a file of its own. */
const FILES = { after: ['never', 'after the import'], before: ['before the import'] };
/** Three modes of seven cases. */
const CASES = 21;

/** The first code block under a heading of docs/testing.md. */
function sample(heading: string): string {
  const page = readFileSync(join(ROOT, 'docs/testing.md'), 'utf8');
  const block = new RegExp(`^#+ ${heading}$.*?^\`\`\`[jt]s\\n(.*?)^\`\`\``, 'ms').exec(page)?.[1];
  if (!block) throw new Error(`docs/testing.md has no code under "${heading}".`);
  return block;
}

async function appWith(tools: string[]): Promise<App> {
  const app = new App(process.execPath, await installTools(tools));
  const others =
    'npm install ./vendor/x-{kafka,share-consumer,broker,retry,table,schema-registry}-*.tgz ./vendor/xkafka-*.tgz';
  await app.sh(documented('In place of KafkaJS') + others);
  for (const [name, modes] of Object.entries(FILES)) {
    const list = JSON.stringify(modes);
    app.write({
      [`jest/${name}.test.js`]: `require('../runners/jest.cjs')(${list});`,
      [`vitest/${name}.test.mjs`]: `import run from '../runners/vitest.mjs'; run(${list});`,
      [`node/${name}.test.mjs`]: `import run from '../runners/node.mjs'; run(${list});`,
    });
  }
  app.write({ 'jest/manual.test.js': sample('Under Jest'), 'vitest/manual.test.ts': sample('Under vitest') });
  return app;
}

async function installNode22(): Promise<string> {
  const folder = join(inject('scratch'), 'node22');
  writeFiles(folder, { 'package.json': '{}' });
  await sh('npm install node@22.24.0', folder, userEnv(process.execPath));
  return join(folder, 'node_modules/node/bin/node');
}

let app: App;
let nodes: string[];
beforeAll(async () => {
  const [made, node22] = await Promise.all([appWith(TOOLS), installNode22()]);
  app = made;
  nodes = [node22, ...inject('nodes').map(({ path }) => path)];
});

/** A runner that a handle keeps alive is ended, and fails. */
async function run(where: App, major: number, command: string): Promise<string> {
  const versions = await Promise.all(nodes.map((path) => where.sh(`'${path}' -v`)));
  const node = nodes[versions.findIndex((version) => version.startsWith(`v${major}.`))];
  return where.sh(`timeout ${LIMIT_S} '${node}' ${command}`, userEnv(node ?? ''));
}

test.for(MATRIX)('$runner passes on Node $node, and exits by itself', async ({ runner, node }) => {
  if (runner === 'node:test') {
    const report = await run(app, node, '--test --test-reporter=tap node/*.test.mjs');
    expect(report).toMatch(new RegExp(`^# pass ${CASES}\\n# fail 0$`, 'm'));
  } else if (runner === 'vitest') {
    const where = node === 20 ? await appWith(OLD_VITEST) : app;
    const command = '../node_modules/vitest/vitest.mjs run --dir vitest --maxWorkers=1 --reporter=tap-flat';
    expect((await run(where, node, command)).match(/^(not )?ok/gm)).toEqual(Array(CASES + 1).fill('ok'));
  } else {
    const jest = `../node_modules/jest${runner.slice(-2)}/bin/jest.js`;
    const config = JSON.stringify({ roots: ['jest'], transform: {}, cacheDirectory: '<rootDir>/.cache' });
    const report = JSON.parse(
      await run(app, node, `${jest} --config '${config}' --detectOpenHandles --json`),
    );
    expect(report).toMatchObject({ success: true, numPassedTests: CASES + 1, openHandles: [] });
  }
});
