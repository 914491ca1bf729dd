import { createServer } from 'node:http';
import { connect } from 'node:net';
import { inspect } from 'node:util';
import { ErrorCode, Heartbeat } from '@x/protocol/messages';
import { FakeClock } from '@x/testkit';
import { describe, expect, test } from 'vitest';
import { Cluster, onEvent } from '../src/index.ts';
import { closedPort, failure, listen, mockBroker, openCluster, until } from './support/mock-broker.ts';

const accepting = () => mockBroker({ SaslAuthenticate: () => ({}) });
const presented = (mock) => mock.seen('SaslAuthenticate').map(({ request }) => request.authBytes.toString());
/** Each lane has a connection of its own. */
const connectAnew = (cluster) => cluster.lane('test').send({ broker: 1 }, Heartbeat, {});
const never = () => new Promise(() => {});

describe('functions', () => {
  test('give the name and password of each connection, and the latest to another thread', async () => {
    const mock = await accepting();
    let version = 1;
    const sasl = { mechanism: 'plain', username: () => `u${version}`, password: async () => `p${version}` };
    const cluster = openCluster([mock.address], { sasl });
    await cluster.refreshMetadata();
    version = 2;
    await connectAnew(cluster);
    expect(presented(mock)).toEqual(['\0u1\0p1', '\0u2\0p2']);
    version = 3;
    await cluster.refreshCredentials(0);
    expect(structuredClone(cluster.portable().settings).sasl).toMatchObject({
      username: 'u3',
      password: 'p3',
    });
  });

  test('a slow call does not replace the value of a later one, and a bad value replaces nothing', async () => {
    const slow = Promise.withResolvers();
    const answers = [slow.promise, { servername: 'new' }, { ca: '/a/path' }];
    const cluster = openCluster(['127.0.0.1:1'], { tls: () => answers.shift() });
    const first = cluster.refreshCredentials(0);
    await cluster.refreshCredentials(0);
    slow.resolve({ servername: 'old' });
    await Promise.all([first, cluster.refreshCredentials(0)]);
    expect(cluster.portable().settings.tls).toEqual({ servername: 'new' });
  });

  test.for([
    [{ tls: () => undefined }, /`tls` function gave options that cannot be used/],
    [{ tls: () => false }, /`tls` function gave options that cannot be used/],
    [{ tls: () => ({ rejectUnautorized: true }) }, /Did you mean "rejectUnauthorized"/],
    [
      { sasl: { mechanism: 'plain', username: 'u', password: () => Buffer.from('hunter2') } },
      /Read a file as 'utf8'/,
    ],
  ])(
    'a value that cannot be used fails the first call, and nothing is sent (%#)',
    async ([options, message]) => {
      const mock = await accepting();
      const error = await failure(openCluster([mock.address], options).refreshMetadata());
      expect(error).toMatchObject({
        code: 'CREDENTIALS_PROVIDER_FAILED',
        message: expect.stringMatching(message),
      });
      expect(error.message).not.toContain('hunter2');
      expect(presented(mock)).toEqual([]);
    },
  );

  test.for([
    [{ tls: never }, /`tls` function has not answered/],
    [{ dial: never }, /`dial` function has not answered/],
    [{ sasl: { mechanism: 'plain', username: 'u', password: never } }, /gives the credentials, is slow/],
    [{ dial: async () => connect(1, '127.0.0.1').destroy() }, /its socket is closed/],
  ])('one that hangs or gives a dead socket is named (%#)', async ([options, message]) => {
    const cluster = openCluster([(await accepting()).address], { ...options, connectTimeoutMs: 300 });
    const errors = [];
    using _ = onEvent('xkafka:net:connection', ({ error }) => errors.push(error?.message));
    cluster.health();
    await until(() => errors.some((text) => message.test(text)));
  });

  test('a socket that `dial` hands over paused is read, and one that comes too late is closed', async () => {
    const mock = await accepting();
    await openCluster([mock.address], {
      dial: async ({ host, port }) => connect(port, host).pause(),
    }).refreshMetadata();
    const late = Promise.withResolvers();
    let dials = 0;
    const cluster = openCluster([mock.address], { dial: () => ++dials && late.promise });
    cluster.health();
    await until(() => dials > 0);
    await cluster.close();
    const socket = connect(mock.port, '127.0.0.1');
    late.resolve(socket);
    await until(() => socket.destroyed);
  });

  test.for([
    { mechanism: 'plain', username: 'u', password: () => JSON.parse('hunter2') },
    { mechanism: 'oauthbearer', token: () => JSON.parse('hunter2') },
  ])('one that cannot parse its secret does not show it ($mechanism)', async (sasl) => {
    const cluster = openCluster([(await accepting()).address], { sasl });
    const errors = [];
    using _ = onEvent('xkafka:net:connection', ({ error }) => errors.push(error));
    cluster.health();
    await until(() => errors.some((error) => /SyntaxError/.test(error?.message)));
    expect(inspect(errors, { depth: null })).not.toContain('hunter2');
  });

  test('a promise in place of the `tls` function is refused', () => {
    expect(() => new Cluster({ brokers: ['b:1'], tls: Promise.resolve({}) })).toThrow(/is a promise/);
  });
});

describe('client credentials', () => {
  const SECRET = 'hunter2+%';

  async function setUp(answer, options = {}) {
    const mock = await accepting();
    const logins = [];
    const endpoint = await listen(
      createServer((request, response) => {
        logins.push(atob(request.headers.authorization.slice('Basic '.length)));
        const [status, body] = issuer.answer(logins.length, logins.at(-1)) ?? [];
        if (status) response.writeHead(status).end(typeof body === 'string' ? body : JSON.stringify(body));
      }),
    );
    const issuer = { answer };
    const tokenEndpoint = `http://${endpoint.address}/token?key=hunter2`;
    const sasl = { mechanism: 'oauthbearer', tokenEndpoint, clientId: 'id', clientSecret: `${SECRET}\r\n` };
    const cluster = openCluster([mock.address], { sasl, ...options });
    const nextToken = () =>
      connectAnew(cluster).then(() => /Bearer ([\w.]+)/.exec(presented(mock).at(-1))[1]);
    return { mock, cluster, logins, issuer, nextToken };
  }
  const numbered = (count) => [200, { access_token: `t${count}`, expires_in: '100' }];

  test('one token serves all connections, is renewed early, and is kept while the issuer is away', async () => {
    const [clock, warnings] = [new FakeClock(), []];
    const logger = { debug() {}, info() {}, warn: (line) => warnings.push(line), error() {} };
    const { nextToken, logins, issuer } = await setUp(numbered, { clock, logger, metadataMaxAgeMs: 1e9 });
    expect(await Promise.all([nextToken(), nextToken(), nextToken()])).toEqual(['t1', 't1', 't1']);
    await clock.advance(59_000);
    expect(await nextToken()).toBe('t1');
    await clock.advance(7_000);
    expect(await nextToken()).toBe('t2');
    issuer.answer = () => [503, ''];
    await clock.advance(66_000);
    expect([await nextToken(), await nextToken()]).toEqual(['t2', 't2']);
    expect(logins).toEqual(Array(3).fill(`id:${SECRET}`));
    expect(warnings).toEqual([expect.stringMatching(/has 34 s left.*HTTP 503/)]);
    issuer.answer = () => [401, ''];
    await clock.advance(34_000);
    expect(await failure(nextToken())).toMatchObject({ code: 'TOKEN_PROVIDER_FAILED', retriable: true });
  });

  test("a JWT's own expiry counts, and a token that a broker refuses is replaced", async () => {
    const clock = new FakeClock();
    const claims = () =>
      Buffer.from(JSON.stringify({ exp: clock.wallTime() / 1000 + 50 })).toString('base64url');
    const jwt = (count) => [200, `\uFEFF{"access_token":"t${count}.${claims()}."}`];
    const { mock, nextToken } = await setUp(jwt, { clock, metadataMaxAgeMs: 1e9 });
    expect(await nextToken()).toMatch(/^t1/);
    await clock.advance(33_000);
    expect(await nextToken()).toMatch(/^t2/);
    await clock.advance(5_000);
    mock.on.SaslAuthenticate = ({ authBytes }) =>
      authBytes.includes('Bearer t2') ? { errorCode: ErrorCode.SASL_AUTHENTICATION_FAILED } : {};
    await failure(nextToken());
    expect(await nextToken()).toMatch(/^t3/);
  });

  test('a scope may come from a file', async () => {
    let body = '';
    const endpoint = await listen(
      createServer(async (request, response) => {
        for await (const chunk of request) body += chunk;
        response.end('{"access_token":"t"}');
      }),
    );
    const login = {
      mechanism: 'oauthbearer',
      clientId: 'a',
      clientSecret: 'b',
      scope: '\uFEFFread write\r\n',
    };
    const { nextToken } = await setUp(numbered, {
      sasl: { ...login, tokenEndpoint: `http://${endpoint.address}` },
    });
    await nextToken();
    expect(new URLSearchParams(body).get('scope')).toBe('read write');
  });

  test('an issuer that wants the secret URL-encoded gets it so', async () => {
    const { nextToken } = await setUp((count, login) =>
      login === 'id:hunter2%2B%25' ? numbered(count) : [401, ''],
    );
    expect(await nextToken()).toBe('t2');
  });

  test.for([
    [
      [401, { error: 'invalid_client', error_description: `Not ${SECRET}\n` }],
      /HTTP 401, "invalid_client: Not \*\*\*\\n".*clientSecret/,
    ],
    [[200, '<html>hunter2</html>'], /gave no access_token \(HTTP 200\).*token_endpoint/],
    [[200, { access_token: '', expires_in: 3600 }], /gave no access_token \(HTTP 200\)/],
    [[302, ''], /gave no access_token \(HTTP 302\)/],
    [[200, `{"access_token":"${'a'.repeat(2 ** 21)}"}`], /gave no access_token/],
  ])('a wrong answer fails the first call at once, and shows no secret (%#)', async ([answer, message]) => {
    const { cluster } = await setUp(() => answer);
    const error = await failure(cluster.refreshMetadata());
    expect(error).toMatchObject({
      code: 'TOKEN_PROVIDER_FAILED',
      retriable: false,
      message: expect.stringMatching(message),
    });
    expect(inspect([error, cluster], { depth: null, showHidden: true })).not.toContain('hunter2');
  });

  test('an endpoint that is silent or closed fails the first call with the cause', async () => {
    const silent = await setUp(() => undefined, { connectTimeoutMs: 3_200 });
    const tokenEndpoint = `http://${(await closedPort()).address}/`;
    const closed = await setUp(numbered, {
      sasl: { mechanism: 'oauthbearer', tokenEndpoint, clientId: 'a', clientSecret: 'b' },
    });
    const errors = await Promise.all(
      [silent, closed].map(({ cluster }) => failure(cluster.refreshMetadata())),
    );
    expect(errors[0].message).toMatch(
      /token endpoint .* no answer within 2000 ms. Check `sasl.tokenEndpoint`/,
    );
    expect(errors[1].message).toMatch(/token endpoint .*ECONNREFUSED/);
  });

  test.for([
    [{ tokenEndpoint: 'https://id:hunter2@idp/token' }, /no user or password in it\.$/],
    [{ tokenEndpoint: 'idp/token' }, /https or http URL/],
    [{ tokenEndpoint: undefined }, /"tokenEndpoint" is required/],
    [{ token: () => 'a' }, /unknown option "token"/],
    [{ tokenEndpointTls: { ca: 'ca.pem' } }, /"sasl.tokenEndpointTls.ca" must be the PEM text/],
  ])('%j is refused at construction', ([options, message]) => {
    const sasl = {
      mechanism: 'oauthbearer',
      tokenEndpoint: 'https://idp/',
      clientId: 'a',
      clientSecret: 'b',
      ...options,
    };
    expect(() => new Cluster({ brokers: ['b:1'], sasl })).toThrow(message);
  });
});
