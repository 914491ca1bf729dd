import { createServer } from 'node:tls';
import { inspect } from 'node:util';
import { expect, rejection, test, uniqueName, until } from '@x/testkit/fixtures';
import { issueCertificate } from '@x/tool-kafka';
import { CLIENT, listen, socksProxy, tokenEndpoint } from '../support/services.ts';
import { startTraffic } from '../support/traffic.ts';

const fromNow = (ms) => new Date(Date.now() + ms);

test.concurrent('traffic through a SOCKS proxy crosses the expiry and renewal of its certificate', async ({
  connect,
  own,
  createTopic,
  security,
  onTestFinished,
}) => {
  const { brokers, ca, cert, key, folder } = security;
  const socks = await socksProxy(brokers.mtls, onTestFinished);
  let identity = { cert, key };
  const options = { brokers: brokers.mtls, dial: socks.dial, tls: async () => ({ ca, ...identity }) };
  const traffic = await startTraffic({ connect, own }, await createTopic(), options);

  // Renewed in time: the new certificate is taken up by the next connections.
  identity = await issueCertificate(folder, fromNow(3_600_000));
  socks.cut();
  await traffic.flows();
  // Renewed too late, and with a moment in which the two files do not match.
  identity = await issueCertificate(folder, fromNow(-60_000));
  socks.cut();
  await traffic.refusedWith(/client certificate .* expired on/);
  const renewed = await issueCertificate(folder, fromNow(3_600_000));
  identity = { ...identity, cert: renewed.cert };
  await traffic.refusedWith(/`tls` function gave options that cannot be used/);
  identity = renewed;
  await traffic.finish(renewed.key.split('\n')[1], 'proxy-secret');
});

test.concurrent('traffic crosses a change of password, and an outage of the store that holds it', async ({
  connect,
  own,
  admin,
  createTopic,
  security,
  onTestFinished,
}) => {
  const username = uniqueName('user');
  const setPassword = (password) =>
    admin.setScramCredentials([{ username, mechanism: 'scram-sha-512', password }]);
  await setPassword('first-secret');
  await admin.createAcls(
    ['topic', 'group'].map((resourceType) => ({
      principal: `User:${username}`,
      resourceType,
      resourceName: '*',
      operation: 'all',
    })),
  );
  const socks = await socksProxy(security.brokers.sasl, onTestFinished);
  let readPassword = async () => 'first-secret';
  const sasl = { mechanism: 'scram-sha-512', username: () => username, password: () => readPassword() };
  const options = { brokers: security.brokers.sasl, dial: socks.dial, sasl };
  const traffic = await startTraffic({ connect, own }, await createTopic(), options);

  await setPassword('second-secret');
  socks.cut();
  await traffic.refusedWith(/have worked before/);
  readPassword = () => Promise.reject(Object.assign(new Error('sealed'), { token: 'store-secret' }));
  await traffic.refusedWith(/`sasl.password` function failed: sealed/);
  readPassword = async () => 'second-secret';
  await traffic.finish('first-secret', 'second-secret', 'store-secret');
});

test.concurrent('traffic outlives its OAuth tokens, and an outage of the token endpoint', async ({
  connect,
  own,
  createTopic,
  security,
  onTestFinished,
}) => {
  const { brokers, ca, folder } = security;
  const tls = await issueCertificate(folder, fromNow(3_600_000));
  const endpoint = await tokenEndpoint({ lifetimeMs: 3_000, tls, onFinished: onTestFinished });
  const sasl = {
    mechanism: 'oauthbearer',
    tokenEndpoint: endpoint.url,
    tokenEndpointTls: { ca },
    scope: 'kafka',
    ...CLIENT,
  };
  const traffic = await startTraffic({ connect, own }, await createTopic(), {
    brokers: brokers.saslTls,
    tls: { ca },
    sasl,
  });
  expect(endpoint.requests[0]).toEqual({ grant_type: 'client_credentials', scope: 'kafka' });
  endpoint.down = true;
  await traffic.refusedWith(/token endpoint .* is failing/);
  expect(traffic.logged.filter((line) => line.includes('could not be renewed'))).toHaveLength(1);
  endpoint.down = false;
  await traffic.finish(CLIENT.clientSecret);
});

test("an expired certificate, the client's or the broker's, fails the first call with the cause", async ({
  connect,
  security: { brokers, ca, folder },
}) => {
  const expired = await issueCertificate(folder, new Date('2021-02-03T04:05:06Z'));
  for (const maxVersion of ['TLSv1.2', 'TLSv1.3']) {
    const cluster = connect({ brokers: brokers.mtls, tls: { ca, maxVersion, ...expired } });
    expect(await rejection(cluster.refreshMetadata())).toMatchObject({
      code: 'TLS_FAILED',
      retriable: false,
      message: expect.stringMatching(/client certificate .* expired on Feb +3 04:05:06 2021.* Renew it/),
    });
  }
  const { port } = await listen(createServer(expired));
  const cluster = connect({ brokers: [`127.0.0.1:${port}`], tls: () => ({ ca }) });
  await expect(cluster.refreshMetadata()).rejects.toThrow(/its certificate.* has expired.*Have it renewed/);
});

test("a proxy's refusal is named, and its password is not", async ({ connect, security: { brokers } }) => {
  const dial = await (await socksProxy(brokers.sasl)).dialWith('wrong-secret');
  const cluster = connect({ brokers: brokers.sasl, dial });
  const error = await until(() => cluster.health().error);
  expect(error.message).toMatch(/the `dial` function failed: Socks5 Authentication failed/);
  expect(inspect(error, { depth: null })).not.toContain('wrong-secret');
});
