import { readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { checkPackage, createPackageFromTarballData } from '@arethetypeswrong/core';
import { publint } from 'publint';
import { formatMessage } from 'publint/utils';
import { describe, expect, inject, test } from 'vitest';
import { apiReports } from '../src/api-report.ts';
import { packages, ROOT, tarballName } from '../src/workspace.ts';

describe.each(packages().map(({ manifest }) => manifest))('$name', (manifest) => {
  const { name, exports } = manifest;
  const bytes = new Uint8Array(readFileSync(join(inject('tarballs'), tarballName(manifest))));
  const contents = createPackageFromTarballData(bytes);
  const folder = `/node_modules/${name}/`;

  test('holds its build, README and licence, and a manifest that names nothing else', () => {
    const files = contents.listFiles().map((path) => path.slice(folder.length));
    const loose = files.filter((path) => !/^dist\/.*\.(c?js|d\.c?ts)$/.test(path));
    // Tracers read KafkaJS's version from this one.
    const inner = name === '@x/kafkajs' ? ['dist/node_modules/kafkajs/package.json'] : [];
    expect(loose.sort()).toEqual(['LICENSE', 'README.md', ...inner, 'package.json']);
    expect(contents.readFile(`${folder}package.json`)).not.toMatch(/workspace:|@x\/source|"scripts"/);
  });

  test('has a README under its own name', () => {
    expect(contents.readFile(`${folder}README.md`).split('\n')[0]).toBe(`# ${name}`);
  });

  test('passes publint', async () => {
    const { messages, pkg } = await publint({ pack: { tarball: bytes.buffer }, level: 'warning' });
    expect(messages.map((message) => formatMessage(message, pkg))).toEqual([]);
  });

  test.runIf(exports?.['.'])('passes attw', async () => {
    const result = await checkPackage(contents);
    expect(result.types).toMatchObject({ kind: 'included' });
    // TypeScript's `node10` resolution knows no `exports`, and so no subpath.
    const problems = (result.types ? result.problems : []).filter(
      (problem) =>
        !(
          problem.kind === 'NoResolution' &&
          problem.resolutionKind === 'node10' &&
          problem.entrypoint !== '.'
        ),
    );
    expect(problems).toEqual([]);
  });
});

test('each API report is up to date', () => {
  const reports = apiReports();
  expect(reports.length).toBeGreaterThan(0);
  for (const { path, text } of reports) {
    const advice = `The API differs from ${relative(ROOT, path)}. If that is meant, run \`pnpm api\``;
    expect.soft(text, advice).toBe(readFileSync(path, 'utf8'));
  }
});
