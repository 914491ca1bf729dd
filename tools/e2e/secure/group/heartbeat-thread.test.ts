import { test, uniqueName, unsignedToken } from '@x/testkit/fixtures';
import { expectCovered, startMembers } from '@x/testkit/fixtures/blocked';
import { MODES } from '@x/testkit/fixtures/members';
import { vi } from 'vitest';
import { CLIENT, hasKerberos, socksProxy, tokenEndpoint } from '../support/services.ts';

test('blocked members are covered over TLS, mutual TLS and every mechanism, through SASL sessions of 5 s', async ({
  runNode,
  security: { brokers, ca, cert, key, users, kerberos },
  createTopic,
}) => {
  const [endpoint, socks] = [await tokenEndpoint(), await socksProxy(brokers.mtls)];
  const mechanisms = {
    plain: { mechanism: 'plain', ...users.app },
    scram256: { mechanism: 'scram-sha-256', ...users.app },
    scram512: { mechanism: 'scram-sha-512', ...users.app },
    oauth: {
      mechanism: 'oauthbearer',
      token: unsignedToken(users.app.username),
      extensions: { traceId: 'a' },
    },
    clientCredentials: { mechanism: 'oauthbearer', tokenEndpoint: endpoint.url, ...CLIENT },
    own: { moduleUrl: `${new URL('./own-mechanism.ts', import.meta.url)}?${new URLSearchParams(users.app)}` },
  };
  const clusters = [
    ['tls', { brokers: brokers.tls, tls: { ca } }],
    ['mtls', { brokers: brokers.mtls, tls: { ca, cert, key } }],
    ['functions', { brokers: brokers.saslTls, tls: { ca }, sasl: mechanisms.scram512, asFunctions: true }],
    ['socks', { brokers: brokers.mtls, tls: { ca, cert, key }, dialUrl: socks.dialUrl, asFunctions: true }],
    ['no-tls', { brokers: brokers.sasl, sasl: mechanisms.scram256 }],
    ...Object.entries(mechanisms).map(([name, sasl]) => [
      name,
      { brokers: brokers.saslTls, tls: { ca }, sasl },
    ]),
  ];
  if (hasKerberos(kerberos)) {
    vi.stubEnv('KRB5_CONFIG', kerberos.config).stubEnv('KRB5CCNAME', undefined);
    const query = new URLSearchParams({ principal: 'app', keytab: kerberos.keytab });
    const moduleUrl = `${new URL('./kerberos-mechanism.ts', import.meta.url)}?${query}`;
    clusters.push(['kerberos', { brokers: kerberos.brokers, sasl: { moduleUrl } }]);
  }
  const groups = clusters.map(([name, cluster], index) => ({
    id: uniqueName(name),
    // A broker that has just started is slow over its first handshakes.
    cluster: { ...cluster, connectTimeoutMs: 40_000 },
    ...(index % 2 ? MODES['KIP-848'] : MODES.cooperative),
  }));
  await expectCovered(await startMembers(runNode, { topic: await createTopic(), groups }), groups.length);
});
