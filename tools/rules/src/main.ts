import { globSync, readFileSync } from 'node:fs';
import { basename, dirname, join, posix, sep } from 'node:path';
import { checkImports } from './imports.ts';
import { checkSandboxUse } from './sandbox.ts';

const root = join(import.meta.dirname, '../../..');

const packages = globSync('{packages/*,tools/shared}/package.json', { cwd: root }).map((path) => ({
  folder: join(root, dirname(path)),
  manifest: JSON.parse(readFileSync(join(root, path), 'utf8')),
}));
const entries = packages.flatMap(({ manifest }) =>
  Object.keys(manifest.exports).map((subpath) => posix.join(manifest.name, subpath)),
);

const problems = packages.flatMap(({ folder, manifest }) =>
  globSync('src/**/*.ts', { cwd: folder }).flatMap((path) => {
    const file = {
      package: basename(folder),
      path: path.replaceAll(sep, '/'),
      text: readFileSync(join(folder, path), 'utf8'),
      dependencies: Object.keys({ ...manifest.dependencies, ...manifest.peerDependencies }),
      devDependencies: Object.keys(manifest.devDependencies ?? {}),
    };
    return [...checkImports(file, entries), ...checkSandboxUse(file)];
  }),
);

console.log(problems.join('\n') || 'Every source file keeps to the rules.');
process.exitCode = problems.length > 0 ? 1 : 0;
