import { isBuiltin } from 'node:module';
import { posix } from 'node:path';
import ts from 'typescript';

const BASE = ['protocol', 'net', 'shared'];
const CLIENT = ['protocol', 'net', 'producer', 'consumer', 'group-coordinator', 'share-consumer', 'admin'];

/** What each package may import of ours. A bare name allows every entry; `name/entry` allows that alone. */
const ALLOWED: Readonly<Record<string, readonly string[]>> = {
  protocol: [],
  shared: ['protocol'],
  net: ['protocol', 'shared'],
  producer: BASE,
  consumer: BASE,
  'group-coordinator': BASE,
  'share-consumer': BASE,
  admin: BASE,
  otel: BASE,
  kerberos: BASE,
  'schema-registry': ['protocol', 'shared'],
  table: ['protocol', 'shared', 'consumer'],
  zookeeper: [...BASE, 'group-coordinator/assignment'],
  broker: [...BASE, 'group-coordinator'],
  retry: [...BASE, 'producer', 'consumer', 'group-coordinator', 'admin'],
  kafka: CLIENT,
  kafkajs: [...CLIENT, 'shared'],
  cli: [...CLIENT, 'broker', 'retry', 'schema-registry'],
};

/** These prove that the main entries are enough for an application. */
const MAIN_ENTRIES_ONLY = ['kafka', 'kafkajs', 'cli'];

/** It is never published. A package lists it under `devDependencies`, and its build takes a copy. */
const BUNDLED = '@x/shared';

/** `@x/protocol` does no I/O. */
const PURE_BUILTINS = [
  'node:buffer',
  'node:crypto',
  'node:stream',
  'node:util',
  'node:util/types',
  'node:worker_threads',
  'node:zlib',
];

export interface SourceFile {
  /** Its package's name, without the scope. */
  readonly package: string;
  /** From the package's folder, with forward slashes. */
  readonly path: string;
  readonly text: string;
  /** The names under `dependencies` and `peerDependencies`. */
  readonly dependencies: readonly string[];
  readonly devDependencies: readonly string[];
}

function objection(file: SourceFile, specifier: string, entries: readonly string[]): string | undefined {
  const allowed = ALLOWED[file.package];
  if (!allowed) return 'the package has no row in tools/rules/src/imports.ts';
  if (specifier.startsWith('.')) {
    const leaves = posix.join(posix.dirname(file.path), specifier).startsWith('..');
    return leaves ? 'it lies outside the package' : undefined;
  }
  if (isBuiltin(specifier)) {
    return file.package === 'protocol' && !PURE_BUILTINS.includes(specifier)
      ? '@x/protocol does no I/O'
      : undefined;
  }
  const [name = specifier] = /^(@[^/]+\/)?[^/]+/.exec(specifier) ?? [];
  if (name.startsWith('@x/')) {
    if (!allowed.some((each) => `@x/${each}` === name || `@x/${each}` === specifier)) {
      return `of ours it may import only ${allowed.join(', ') || 'nothing'}`;
    }
    if (specifier.split('/').includes('internal') || !entries.includes(specifier)) {
      return `that is no promised entry of ${name}, and nothing internal may cross a package`;
    }
    if (MAIN_ENTRIES_ONLY.includes(file.package) && specifier !== name) return 'it may use main entries only';
  }
  const list = name === BUNDLED ? 'devDependencies' : 'dependencies';
  return file[list].includes(name) ? undefined : `it is not among the ${list} in package.json`;
}

/** One line for each import that breaks a rule. `entries` are all that our packages export, such as `@x/net/connection`. */
export function checkImports(file: SourceFile, entries: readonly string[]): string[] {
  // A built-in module that is loaded on first use counts too.
  const text = file.text.replaceAll('process.getBuiltinModule(', 'import(');
  return ts.preProcessFile(text, true, true).importedFiles.flatMap(({ fileName }) => {
    const reason = objection(file, fileName, entries);
    return reason ? [`${file.path} of @x/${file.package} imports ${fileName}, but ${reason}.`] : [];
  });
}
