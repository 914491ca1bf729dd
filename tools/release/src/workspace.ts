import { globSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

export const ROOT = join(import.meta.dirname, '../../..');

export interface Manifest {
  name: string;
  version: string;
  scripts?: Record<string, string>;
  exports?: Record<string, string | Record<string, string>>;
  dependencies?: Record<string, string>;
  peerDependencies?: Record<string, string>;
  peerDependenciesMeta?: Record<string, { optional: boolean }>;
  devDependencies?: Record<string, string>;
}

export interface Workspace {
  readonly folder: string;
  readonly manifest: Manifest;
}

export function readManifest(folder: string): Manifest {
  return JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
}

export function workspaces(pattern: string, root = ROOT): Workspace[] {
  return globSync(`${pattern}/package.json`, { cwd: root })
    .sort()
    .map((path) => join(root, dirname(path)))
    .map((folder) => ({ folder, manifest: readManifest(folder) }));
}

/** What is published, besides the root. */
export const packages = (root = ROOT) => workspaces('packages/*', root);

export const tarballName = ({ name, version }: Manifest) => `${name.replace('@x/', 'x-')}-${version}.tgz`;
