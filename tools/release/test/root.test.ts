import { expect, test } from 'vitest';
import { packages, ROOT, readManifest } from '../src/workspace.ts';

const root = readManifest(ROOT);
const needs = (list: 'dependencies' | 'peerDependencies') =>
  Object.fromEntries(
    packages()
      .flatMap(({ manifest }) => Object.entries(manifest[list] ?? {}))
      .filter(([name]) => !name.startsWith('@x/')),
  );

test('the root depends on exactly what the packages in its bundle need of others', () => {
  const { 'node-zookeeper-client': zookeeper, ...dependencies } = needs('dependencies');

  expect(root.dependencies).toEqual(dependencies);
  expect(root.peerDependencies).toEqual({ ...needs('peerDependencies'), 'node-zookeeper-client': zookeeper });
});

test('each peer of the root is optional', () => {
  const optional = Object.keys(root.peerDependencies ?? {}).map((name) => [name, { optional: true }]);
  expect(root.peerDependenciesMeta).toEqual(Object.fromEntries(optional));
});
