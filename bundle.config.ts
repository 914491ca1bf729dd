// Builds the root package, `xkafka`, which holds every other. It reads their sources through the paths of
// tsconfig.bundle.json, and so needs only the root's own dependencies, under any package manager.
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { defineConfig, type Options } from 'tsup';
import { inlineWorker } from './packages/group-coordinator/tsup.config.ts';
import project from './tsconfig.bundle.json' with { type: 'json' };
import { packageBuild } from './tsup.config.ts';

/** The optional peers that an entry imports as it loads, and the names that it takes from each. */
const PEERS = [
  {
    entry: 'otel',
    name: '@opentelemetry/api',
    uses: [
      'ROOT_CONTEXT',
      'SpanKind',
      'SpanStatusCode',
      'context',
      'isSpanContextValid',
      'metrics',
      'propagation',
      'trace',
    ],
  },
  { entry: 'zookeeper', name: 'node-zookeeper-client', uses: [] },
];

/** An `import` cannot be caught, so each of these peers comes through a CommonJS file that says what to install. */
const explainMissingPeers: NonNullable<Options['esbuildPlugins']>[number] = {
  name: 'explain-missing-peers',
  setup(build) {
    for (const { entry, name, uses } of PEERS) {
      const file = `./${entry}-peer.cjs`;
      const loader = `try {
  exports.peer = require('${name}');
} catch (cause) {
  if (cause.code !== 'MODULE_NOT_FOUND') throw cause;
  throw new Error('xkafka/${entry} needs the package "${name}". Install it beside xkafka.', { cause });
}
`;
      writeFileSync(`dist/${file}`, loader);
      build.onResolve({ filter: new RegExp(`^${name}$`) }, () => ({ path: name, namespace: entry }));
      build.onResolve({ filter: /./, namespace: entry }, () => ({ path: file, external: true }));
      build.onLoad({ filter: /./, namespace: entry }, () => ({
        contents: `import { peer } from '${file}'; export default peer; export const { ${uses} } = peer;`,
      }));
    }
  },
};

/** The code names these entries in its messages, and loads Kerberos by name on the heartbeat thread and in the command. */
const useOwnNames = {
  name: 'use-own-names',
  renderChunk: (code: string) => ({
    code: code.replace(/@x\/(?:protocol\/)?(kerberos|messages)\b/g, 'xkafka/$1'),
  }),
};

export default defineConfig(() => {
  rmSync('dist', { recursive: true, force: true });
  mkdirSync('dist');
  const { dts, ...common } = packageBuild('tsconfig.bundle.json', project.compilerOptions.paths);
  const library = {
    ...common,
    clean: false,
    plugins: [...common.plugins, useOwnNames],
    noExternal: PEERS.map(({ name }) => name),
    esbuildPlugins: [inlineWorker, explainMissingPeers],
  };
  return [
    { ...library, dts },
    // Apart from the library, which the command's lazy imports would cut into many chunks.
    { ...library, entry: ['packages/cli/src/main.ts'], outDir: 'dist/cli', format: 'esm', treeshake: false },
  ];
});
