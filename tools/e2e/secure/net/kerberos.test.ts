import { readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { kerberos } from '@x/kerberos';
import { test as base, expect, rejection, uniqueName } from '@x/testkit/fixtures';
import { vi } from 'vitest';
import { file, xkafka } from '../../../../packages/cli/test/support.ts';
import { forward, hasKerberos, listen, socksProxy } from '../support/services.ts';
import { startTraffic } from '../support/traffic.ts';

/** Each test has a ticket cache of its own, and reaches the KDC through a relay that it controls. */
const test = base.extend({
  realm: async ({ security, skip }, use) => {
    if (!hasKerberos(security.kerberos)) skip('Kerberos needs a KDC and .ci/build-kerberos');
    const { config, port } = security.kerberos;
    const realm = { ...security.kerberos, serve: (socket) => forward(socket, port) };
    const relay = await listen(createServer((socket) => realm.serve(socket)));
    const relayed = `${config}.${relay.port}`;
    writeFileSync(relayed, readFileSync(config, 'utf8').replaceAll(`:${port}`, `:${relay.port}`));
    vi.stubEnv('KRB5_CONFIG', relayed).stubEnv('KRB5CCNAME', `MEMORY:${uniqueName('cache')}`);
    vi.stubEnv('KRB5_CLIENT_KTNAME', undefined);
    await use(realm);
  },
});

test('traffic outlives its tickets, and an outage of the KDC', async ({
  realm,
  connect,
  own,
  admin,
  createTopic,
}) => {
  await admin.createAcls(
    ['topic', 'group'].map((resourceType) => ({
      principal: 'User:brief',
      resourceType,
      resourceName: '*',
      operation: 'all',
    })),
  );
  const logins = () => readFileSync(realm.log, 'utf8').match(/AS_REQ.*ISSUE.* brief@/g).length;
  const socks = await socksProxy(realm.brokers);
  const sasl = kerberos({ principal: 'brief', keytab: realm.keytab });
  const traffic = await startTraffic({ connect, own }, await createTopic(), {
    brokers: realm.brokers,
    sasl,
    dial: socks.dial,
  });
  const { serve } = realm;
  realm.serve = (socket) => socket.destroy();
  // The broker's sessions of 5 s outlast the ticket, so renewing one needs the KDC.
  await traffic.refusedWith(/Kerberos said/);
  const before = logins();
  realm.serve = serve;
  socks.cut();
  await traffic.finish();
  expect(logins()).toBeGreaterThan(before);
});

test.for([
  ['an outdated key', { principal: 'rekeyed' }, /Preauthentication failed.*current key/],
  ['a principal that the keytab lacks', { principal: 'nobody' }, /Run kinit, or give a `keytab`/],
  ['no keytab and no ticket', { keytab: undefined }, /Run kinit/],
  ['another service name', { serviceName: 'kafak' }, /KDC has the principal kafak\/localhost/],
])('%s fails the first call, with the fix', async ([, options, message], { realm, connect }) => {
  const sasl = kerberos({ keytab: realm.keytab, ...options });
  expect(await rejection(connect({ brokers: realm.brokers, sasl }).refreshMetadata())).toMatchObject({
    code: 'KERBEROS_FAILED',
    retriable: false,
    message: expect.stringMatching(message),
  });
});

test.for([
  ['hangs up', (socket) => socket.destroy(), /Cannot contact any KDC.*krb5.conf/],
  ['is silent', () => {}, /the KDC gave no ticket within 5000 ms.*krb5.conf/],
])('a KDC that %s fails the first call', async ([, serve, message], { realm, connect }) => {
  realm.serve = serve;
  const sasl = kerberos({ principal: 'app', keytab: realm.keytab });
  await expect(connect({ brokers: realm.brokers, sasl }).refreshMetadata()).rejects.toThrow(message);
});

test('a process exits cleanly while another thread is getting a ticket', async ({ realm, runNode }) => {
  const program = runNode(new URL('./kerberos-exit.ts', import.meta.url), { args: [realm.keytab] });
  expect(await program.exited).toEqual({ code: 0, signal: null });
});

test("doctor reads Java's settings for Kerberos, and names the step that fails", async ({ realm }) => {
  const steps = async (principal) => {
    vi.stubEnv('KRB5CCNAME', `MEMORY:${uniqueName('cache')}`);
    const config = file(`bootstrap.servers=${realm.brokers}
security.protocol=SASL_PLAINTEXT
sasl.kerberos.service.name=kafka
sasl.jaas.config=com.sun.security.auth.module.Krb5LoginModule required useKeyTab=true storeKey=true \\
  keyTab="${realm.keytab}" principal="${principal}@XKAFKA.TEST";`);
    return JSON.parse((await xkafka(['doctor', '--json', '--config', config])).stdout).checks.slice(4);
  };
  expect(await steps('app')).toMatchObject(
    ['ticket', 'sasl', 'advertised'].map((step) => ({ step, status: 'ok' })),
  );
  expect(await steps('rekeyed')).toMatchObject([
    {
      step: 'ticket',
      status: 'failed',
      detail: expect.stringMatching(/Preauth/),
      fix: expect.stringMatching(/keytab/),
    },
  ]);
});
