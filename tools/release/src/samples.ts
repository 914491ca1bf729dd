import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import MarkdownIt from 'markdown-it';
import { packages, ROOT, workspaces } from './workspace.ts';

export interface Page {
  readonly path: string;
  readonly text: string;
}

interface Sample {
  readonly page: string;
  /** The line of the opening fence. */
  readonly line: number;
  readonly extension: string;
  readonly code: string;
}

/** What a sample may use without making it. */
const GIVEN = `
declare const cluster: import('@x/net').Cluster;
declare const producer: import('@x/producer').Producer;
declare const consumer: import('@x/consumer').Consumer;
declare const admin: import('@x/admin').Admin;
declare const broker: import('@x/broker').EmbeddedBroker;
declare const { afterEach, beforeEach, expect, jest, test }: typeof import('@jest/globals');
`;

function extensionOf(language: string, code: string): string | undefined {
  if (/^(ts|typescript)\b/.test(language)) return 'mts';
  if (/^([cm]?js|javascript)\b/.test(language)) return /\brequire\(/.test(code) ? 'cjs' : 'mjs';
  return undefined;
}

function samplesOf({ path, text }: Page): Sample[] {
  return new MarkdownIt().parse(text, {}).flatMap(({ type, info, content, map }) => {
    const extension = type === 'fence' && extensionOf(info.trim(), content);
    return extension && map ? [{ page: path, line: map[0] + 1, extension, code: content }] : [];
  });
}

/** Our packages under the names that users give them, and whatever any workspace installs. */
function linkModules(folder: string): void {
  const targets = new Map<string, string>();
  for (const { folder, manifest } of workspaces('{.,examples,packages/*,tools/*}')) {
    for (const name of Object.keys({ ...manifest.dependencies, ...manifest.devDependencies })) {
      targets.set(name, join(folder, 'node_modules', name));
    }
  }
  for (const { folder, manifest } of packages()) targets.set(manifest.name, folder);
  targets.set('xkafka', ROOT).set('kafkajs', join(ROOT, 'packages/kafkajs'));
  for (const [name, target] of targets) {
    const link = join(folder, 'node_modules', name);
    mkdirSync(dirname(link), { recursive: true });
    symlinkSync(target, link, 'junction');
  }
}

/** Type-checks each sample as a module of its own. Problems are named by page and line. */
export function checkSamples(pages: readonly Page[]): { count: number; problems: string } {
  const samples = pages.flatMap(samplesOf);
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'xkafka-samples-')));
  try {
    linkModules(folder);
    writeFileSync(join(folder, 'given.d.ts'), GIVEN);
    for (const [index, { line, extension, code }] of samples.entries()) {
      writeFileSync(join(folder, `sample-${index}.${extension}`), '\n'.repeat(line) + code);
    }
    const compilerOptions = { allowJs: true, checkJs: true, moduleDetection: 'force' };
    const project = { extends: join(ROOT, 'tsconfig.json'), compilerOptions, include: ['*'] };
    writeFileSync(join(folder, 'tsconfig.json'), JSON.stringify(project));

    const tsc = join(ROOT, 'node_modules/@typescript/native/bin/tsc');
    const { status, stdout, stderr } = spawnSync(process.execPath, [tsc], { cwd: folder, encoding: 'utf8' });
    const output = `${stdout}${stderr}`.trim() || `tsc ended with status ${status}.`;
    const problems = output.replace(/sample-(\d+)\.\w+/g, (name, index) => samples[index]?.page ?? name);
    return { count: samples.length, problems: status === 0 ? '' : problems };
  } finally {
    rmSync(folder, { recursive: true });
  }
}
