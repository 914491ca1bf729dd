import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeEach, expect, test, vi } from 'vitest';
import { kerberos } from '../src/index.ts';

const folder = mkdtempSync(join(tmpdir(), 'xkafka-keytabs-'));
afterAll(() => rmSync(folder, { recursive: true }));
beforeEach(() => void vi.stubEnv('KRB5_CLIENT_KTNAME', undefined).stubEnv('KRB5CCNAME', undefined));

function file(name, content) {
  writeFileSync(join(folder, name), content);
  return join(folder, name);
}
const EMPTY_KEYTAB = Buffer.of(5, 2);

test.for([
  [{ serviceName: 'kafka/host@REALM' }, /no host or realm/],
  [{ keytab: join(folder, 'absent') }, /cannot be read \(ENOENT\)/],
  [{ keytab: file('encoded', 'BQIAAABH') }, /decode one that came as base64/],
  [{ keyTab: 'x' }, /Did you mean "keytab"/],
])('%j is refused at once', ([options, message]) => {
  expect(() => kerberos(options)).toThrow(message);
});

test('a keytab that was given in place of its path is not printed', () => {
  const keytab = `BQIAAABH${'k3y'.repeat(20)}`;
  expect(() => kerberos({ keytab })).toThrow(/that path cannot be read/);
});

test("a keytab's tickets stay out of the user's own cache, and a second keytab is refused", () => {
  const keytab = file('first', EMPTY_KEYTAB);
  kerberos({ keytab });
  kerberos({ keytab });
  expect(process.env).toMatchObject({ KRB5_CLIENT_KTNAME: `FILE:${keytab}`, KRB5CCNAME: 'MEMORY:xkafka' });
  expect(() => kerberos({ keytab: file('second', EMPTY_KEYTAB) })).toThrow(/one keytab/);
});
