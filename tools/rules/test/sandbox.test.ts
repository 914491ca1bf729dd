import { expect, test } from 'vitest';
import { checkSandboxUse } from '../src/sandbox.ts';

const check = (text, name = 'net') => checkSandboxUse({ package: name, path: 'src/a.ts', text });

test.for([
  'const due = Date.now() + 1;',
  'log(new Date().toISOString());',
  'process.nextTick(go);',
  'go({ signal: AbortSignal.timeout(5) });',
  'globalThis.setTimeout(go, 5);',
  'listener?.[Symbol.dispose]();',
  'if (a && cause instanceof Error) go();',
])('a package may not have %s, but the command may', (text) => {
  expect(check(text)).toEqual([expect.stringContaining("fails in users' tests")]);
  expect(check(text, 'cli')).toEqual([]);
});

test('comments, given dates and our own classes pass', () => {
  expect(
    check('// Date.now()\ngo(new Date(5), e instanceof KafkaError, { [Symbol.dispose]: close });'),
  ).toEqual([]);
});
