// Tracers know KafkaJS by the path of each file that is loaded: the folder after the last `node_modules` must be named
// `kafkajs`, and the rest must be one of KafkaJS's own paths. pnpm keeps a package's real name in its path whatever it is
// installed as, so the build carries such a folder inside itself, and the entry goes through it.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { defineConfig, type Options } from 'tsup';
import { packageBuild } from '../../tsup.config.ts';
import manifest from './package.json' with { type: 'json' };

const INNER = 'node_modules/kafkajs';

/** Where KafkaJS has each file of src/tracing/hooked. */
const HOOKED: Record<string, string> = {
  'producer.ts': 'src/producer/index.js',
  'message-producer.ts': 'src/producer/messageProducer.js',
  'consumer.ts': 'src/consumer/index.js',
  'runner.ts': 'src/consumer/runner.js',
};

const ENTRIES = {
  'index.cjs': `module.exports = require('./${INNER}/index.js');`,
  [`${INNER}/package.json`]: JSON.stringify({
    name: 'kafkajs',
    version: manifest.version,
    description: `The paths by which tracers hook ${manifest.name}`,
    license: manifest.license,
    private: true,
    type: 'commonjs',
    main: 'index.js',
  }),
  // OpenTelemetry patches the class that the main file exports.
  [`${INNER}/index.js`]: `const Kafka = require('./src/index.js');
module.exports = { ...require('../../adapter.cjs'), Kafka };`,
  // dd-trace replaces this class with a subclass, and New Relic rewrites the constructor of the class named `Client`.
  [`${INNER}/src/index.js`]: `const { Kafka } = require('../../../adapter.cjs');
module.exports = class Client extends Kafka {
  constructor(config) {
    super(config);
  }
};`,
};

function write(path: string, text: string): void {
  const file = join('dist', path);
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, `${text.trimEnd()}\n`);
}

const kafkajsLayout: NonNullable<Options['esbuildPlugins']>[number] = {
  name: 'kafkajs-layout',
  setup(build) {
    build.onResolve({ filter: /\/hooked\/[\w-]+\.ts$/ }, async ({ path, resolveDir }) => {
      const target = `${INNER}/${HOOKED[basename(path)]}`;
      const source = readFileSync(join(resolveDir, path), 'utf8');
      const { code } = await build.esbuild.transform(source, { loader: 'ts', target: 'node20' });
      write(target, `'use strict';\n${code.replace('export default ', 'module.exports = ')}`);
      return { path: `./${target}`, external: true };
    });
    build.onEnd(() => {
      for (const [path, text] of Object.entries(ENTRIES)) write(path, text);
    });
  },
};

export default defineConfig(() => {
  const build = packageBuild();
  const { index: adapter, ...others } = build.entry;
  return { ...build, entry: { ...others, ...(adapter && { adapter }) }, esbuildPlugins: [kafkajsLayout] };
});
