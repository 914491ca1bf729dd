import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';
import { beforeAll, describe, expect, inject, test } from 'vitest';
import { packages } from '../src/workspace.ts';
import { App, OLDEST_NODE, typedUse } from './app.ts';
import { closeScope, documented } from './shell.ts';

/** Commands such as `bun,deno run -A`. */
const { OTHER_RUNTIMES } = process.env;

/** What programs import of KafkaJS besides its main entry. */
const DEEP_IMPORTS = `
import { Kafka, KafkaJSError, KafkaJSProtocolError, logLevel } from 'kafkajs';
import * as index from 'kafkajs/index.js';
import * as errors from 'kafkajs/src/errors';
import * as types from 'kafkajs/types';
// @ts-expect-error A message needs a value.
const message: types.Message = {};
const error = new KafkaJSProtocolError({ message: 'Join again.', type: 'ILLEGAL_GENERATION' });
console.log(
  index.Kafka === Kafka && types.logLevel === logLevel,
  errors.KafkaJSError === KafkaJSError,
  errors.isKafkaJSError(error),
  errors.isRebalancing(error),
  errors.isRebalancing(new Error()),
);
`;

test('a forgotten tarball fails the install, and no registry is asked for it', async () => {
  const app = new App(process.execPath);
  await expect(app.sh(`${closeScope()}npm install ./vendor/x-producer-*.tgz`)).rejects.toThrow(
    'ERR_INVALID_URL',
  );
});

const alone = new App(OLDEST_NODE);
const adapter = new App(OLDEST_NODE);
const every = new App(OLDEST_NODE);
beforeAll(async () => {
  adapter.writeOldLibrary();
  every.useClient('@x/kafka');
  await Promise.all([
    alone.sh(documented('Only what you use')),
    adapter.sh(`${documented('In place of KafkaJS')}npm install --install-links ./library`),
    every.sh(`${closeScope()}npm install ./vendor/x-*.tgz`),
  ]);
  adapter.write({ 'entries.ts': DEEP_IMPORTS });
  await adapter.compileCommonJs('entries.ts');
});

test("the command's optional peers do not come with it", () => every.expectNoPeersOf('@x/cli'));

describe.each(inject('nodes'))('on Node $version', ({ version, path }) => {
  test('protocol, net and producer work alone', async () => {
    const app = alone.on(path);

    expect(await app.sh('node -p process.versions.node')).toBe(version);
    expect(readdirSync(join(app.folder, 'node_modules/@x'))).toEqual(['net', 'producer', 'protocol']);
    expect(await app.outputOf('producer-alone.mjs')).toEqual({ offset: 1, isKafkaError: true });
  });

  test('the adapter replaces KafkaJS, for a library that depends on it too', async () => {
    const app = adapter.on(path);

    expect(await app.outputOf('kafkajs.mjs')).toEqual({ baseOffset: '0', shared: true, name: '@x/kafkajs' });
    expect(await app.sh('node entries.js')).toBe('true true true true false');
  });

  describe('with every package', () => {
    const libraries = packages().flatMap(({ manifest }) => (manifest.exports?.['.'] ? [manifest.name] : []));
    let app: App;
    beforeAll(() => {
      app = every.on(path);
    });

    test('import and require give the same names', async () => {
      app.write({
        'names.cjs': `(async () => {
          const names = (module) => Object.keys(module).filter((name) => !/^(default|module.exports)$/.test(name)).sort();
          const all = [];
          for (const name of ${JSON.stringify(libraries)}) all.push([name, names(require(name)), names(await import(name))]);
          console.log(JSON.stringify(all));
        })();`,
      });
      const all = JSON.parse(await app.sh('node names.cjs'));
      expect(all).toHaveLength(libraries.length);
      for (const [name, required, imported] of all) {
        expect(required, name).not.toEqual([]);
        expect(imported, name).toEqual(required);
      }
    });

    test.each(['main.mjs', 'main.cjs'])('%s runs', (file) => app.expectMemberWorks(file));

    test.runIf(path === process.execPath).each(OTHER_RUNTIMES?.split(',') ?? [])(
      '%s runs it',
      async (command) => {
        // Deno refuses the line that closes the scope.
        await app.sh('rm -f .npmrc');
        for (const file of ['main.mjs', 'main.cjs']) await app.expectMemberWorks(file, command.split(' '));
      },
    );

    test('the command runs', async () => {
      expect(await app.sh('node_modules/.bin/xkafka --help')).toContain('consume');
    });

    test.each(['esm', 'cjs'] as const)('a minified %s bundle runs with nothing beside it', async (format) => {
      const bundled = new App(path);
      const file = format === 'esm' ? 'bundle.mjs' : 'bundle.cjs';
      await build({
        entryPoints: [join(app.folder, 'main.mjs')],
        outfile: join(bundled.folder, file),
        bundle: true,
        minify: true,
        platform: 'node',
        format,
      });
      await bundled.expectMemberWorks(file);
    });

    test.runIf(path === process.execPath)('the types hold', () =>
      app.typeCheck(typedUse('@x/kafka') + libraries.map((name) => `import '${name}';`).join('\n')),
    );

    test.runIf(path === process.execPath)("an import leaves Node's heavier modules unloaded", async () => {
      const loaded = JSON.parse(await app.sh('node heavy-modules.mjs'));
      expect(loaded).toContain('net');
      expect(loaded.filter((name: string) => /^(crypto|tls|zlib|worker_threads)$/.test(name))).toEqual([]);
    });
  });
});
