import { inspect } from 'node:util';
import { ErrorCode, Heartbeat } from '@x/protocol/messages';
import { retry } from '@x/shared';
import { FakeClock } from '@x/testkit';
import { describe, expect, onTestFinished, test } from 'vitest';
import { adoptSettings, Link, linkSettings } from '../src/connection/index.ts';
import { plain } from '../src/sasl/plain.ts';
import { scram } from '../src/sasl/scram.ts';
import { failure, mockBroker, openCluster, until } from './support/mock-broker.ts';

describe('SCRAM, on the example of RFC 7677', () => {
  const NONCE = 'rOprNGfwEbeRWgbNEkqO';
  const CHALLENGE = `r=${NONCE}%hvYDpWUa2RaTCAfuxFIlj)hNlF$k0,s=W22ZaJ0SNY7soEsUEjb6gQ==,i=4096`;
  const VERDICT = 'v=6rriTRBi23WpRR/wtup+mMhUZUn/dB5nLTJRsjl95G4=';

  async function converse(...answers) {
    const sent = [];
    const exchange = async (bytes) => Buffer.from(answers[sent.push(bytes.toString()) - 1]);
    await scram(
      { bits: 256, username: 'user', password: 'pencil', maxIterations: 65_536 },
      () => NONCE,
    ).authenticate({ exchange });
    return sent;
  }

  test('gives the published proof', async () => {
    expect((await converse(CHALLENGE, VERDICT))[1]).toMatch(
      /,p=dHzbZapWIk4jUhN\+Ute9ytag9zjfMHgsqmmiz7AndVQ=$/,
    );
  });

  test.for([
    [CHALLENGE, VERDICT.replace('6', '7'), /impostor/],
    [CHALLENGE, '', /impostor/],
    [CHALLENGE.replace('rOpr', 'xxxx'), VERDICT, /nonce/],
    [CHALLENGE.replace('4096', '1'), VERDICT, /iterations/],
    [CHALLENGE.replace('4096', '2000000000'), VERDICT, /maxIterations/],
    ['nonsense', VERDICT, /malformed/],
  ])('refuses a false server: %s %s', async ([challenge, verdict, message]) => {
    await expect(converse(challenge, verdict)).rejects.toThrow(message);
  });
});

async function renewingLink(on) {
  const mock = await mockBroker({ SaslAuthenticate: () => ({ sessionLifetimeMs: 10_000 }), ...on });
  const clock = new FakeClock();
  const link = new Link(mock.broker, linkSettings({ clock, sasl: plain('u', 'p') }), 'test');
  onTestFinished(() => link.close());
  return { mock, clock, beat: (options) => link.send(Heartbeat, {}, options) };
}

test('a session is renewed on its socket, after the replies that are due and before new requests', async () => {
  const gate = Promise.withResolvers();
  const { mock, clock, beat } = await renewingLink({ Heartbeat: () => gate.promise });
  const calls = [beat()];
  await until(() => mock.seen('Heartbeat').length === 1);
  await clock.advance(8_000);
  calls.push(beat(), beat());
  gate.resolve({});
  await Promise.all(calls);
  expect(mock.seen('Heartbeat').map(({ id }) => id)).toEqual([4, 7, 8]);
  expect(mock.seen('SaslAuthenticate').map(({ connection }) => connection)).toEqual([1, 1]);
});

test('a request is not queued behind one that may outlast the session', async () => {
  const gate = Promise.withResolvers();
  const { mock, clock, beat } = await renewingLink({ Heartbeat: () => gate.promise });
  const calls = [beat({ waitMs: 60_000 }), beat()];
  await until(() => mock.seen('Heartbeat').length > 0);
  await clock.advance(20_000);
  gate.resolve({});
  await Promise.all(calls);
  expect(mock.seen('Heartbeat').map(({ id }) => id)).toEqual([4, 7]);
});

test('a refused renewal costs a connection and no request', async () => {
  const { mock, clock, beat } = await renewingLink({
    SaslAuthenticate: (_, { id }) =>
      id > 3 ? { errorCode: ErrorCode.SASL_AUTHENTICATION_FAILED } : { sessionLifetimeMs: 10_000 },
  });
  await beat();
  await clock.advance(8_000);
  await beat();
  expect(mock.seen('Heartbeat').map(({ connection }) => connection)).toEqual([1, 2]);
});

test('wrong credentials are tried once, and no secret shows', async () => {
  const mock = await mockBroker({
    SaslAuthenticate: () => ({ errorCode: ErrorCode.SASL_AUTHENTICATION_FAILED, errorMessage: 'No' }),
  });
  const logged = [];
  const log = (line) => logged.push(line);
  const cluster = openCluster([mock.address], {
    sasl: { mechanism: 'PLAIN', username: 'u', password: 'hunter2' },
    logger: { debug: log, info: log, warn: log, error: log },
  });
  const error = await failure(cluster.send('any', Heartbeat, {}));
  expect(error).toMatchObject({ code: 'SASL_AUTHENTICATION_FAILED', retriable: false });
  expect(mock.seen('SaslAuthenticate')).toHaveLength(1);
  expect(
    inspect([cluster, cluster.lane('x'), error, logged], { depth: null, showHidden: true }),
  ).not.toContain('hunter2');
});

test.for(['p', 'p\n'])(
  'a refusal of the password %j, which has worked, may be tried again',
  async (password) => {
    const mock = await mockBroker({ SaslAuthenticate: () => ({}) });
    const cluster = openCluster([mock.address], { sasl: { mechanism: 'plain', username: 'u', password } });
    await cluster.refreshMetadata();
    const errorCode = ErrorCode.SASL_AUTHENTICATION_FAILED;
    mock.on.SaslAuthenticate = () => ({ errorCode, errorMessage: 'Too many connects' });
    const beat = () => cluster.send({ broker: 1 }, Heartbeat, {});
    expect(await failure(beat())).toMatchObject({
      code: 'SASL_AUTHENTICATION_FAILED',
      retriable: true,
      outcome: 'not-written',
      message: expect.stringMatching(/Too many connects.*have worked before/),
    });
    mock.on.SaslAuthenticate = () => ({});
    await retry(cluster, { what: 'Beating', timeoutMs: 30_000 }, beat);
  },
);

test.for([
  [
    { mechanism: 'plain', username: 'u', password: 'p\r\n' },
    /`sasl.password` begins or ends with white space/,
  ],
  [{ mechanism: 'scram-sha-256', username: '\uFEFFu', password: 'p' }, /`sasl.username` begins or ends/],
  [{ mechanism: 'OWN', authenticate: ({ exchange }) => exchange('text') }, /`exchange` takes bytes/],
])('a refusal names the likely slip in %j', async ([sasl, message]) => {
  const mock = await mockBroker({
    SaslAuthenticate: () => ({ errorCode: ErrorCode.SASL_AUTHENTICATION_FAILED, errorMessage: 'No' }),
  });
  await expect(openCluster([mock.address], { sasl }).refreshMetadata()).rejects.toThrow(message);
});

test.for([
  [undefined, /asks for 70000 SCRAM iterations.*to 65536/],
  [70_000, /impostor/],
])('maxIterations %s decides whether a challenge is taken up', async ([maxIterations, message]) => {
  const mock = await mockBroker({
    SaslAuthenticate: ({ authBytes }) => ({
      authBytes: Buffer.from(`${/r=\w+/.exec(authBytes)[0]}x,s=c2FsdA==,i=70000`),
    }),
  });
  const sasl = { mechanism: 'scram-sha-256', username: 'u', password: 'p', maxIterations };
  await expect(openCluster([mock.address], { sasl }).refreshMetadata()).rejects.toThrow(message);
});

test('a token provider that fails once is tried again', async () => {
  const mock = await mockBroker({ SaslAuthenticate: () => ({}) });
  let calls = 0;
  const token = async () => (calls++ === 0 ? Promise.reject(new Error('503')) : 'abc\r\n');
  await openCluster([mock.address], {
    sasl: { mechanism: 'oauthbearer', token, extensions: { pool: 'p-1' } },
  }).refreshMetadata();
  expect(mock.seen('SaslAuthenticate')[0].request.authBytes.toString()).toBe(
    'n,,\x01auth=Bearer abc\x01pool=p-1\x01\x01',
  );
});

describe('settings for another thread', () => {
  const module = `export default { mechanism: 'OWN', authenticate: ({ exchange }) => exchange(Buffer.from('own')) }`;
  const moduleUrl = `data:text/javascript,${encodeURIComponent(module)}`;

  test.for([
    [{ mechanism: 'plain', username: 'u', password: 'p' }, '\0u\0p'],
    [{ mechanism: 'oauthbearer', token: () => 'abc' }, 'n,,\x01auth=Bearer abc\x01\x01'],
    [{ mechanism: 'OWN', authenticate: async () => {}, moduleUrl }, 'own'],
  ])('carry %o', async ([sasl, message]) => {
    const mock = await mockBroker({ SaslAuthenticate: () => ({}) });
    const cluster = openCluster([mock.address], { sasl });
    await cluster.refreshMetadata();
    const link = new Link(
      mock.broker,
      await adoptSettings(structuredClone(cluster.portable().settings)),
      'worker',
    );
    await link.send(Heartbeat, {});
    link.close();
    expect(mock.seen('SaslAuthenticate').at(-1)).toMatchObject({
      connection: 2,
      request: { authBytes: Buffer.from(message) },
    });
  });

  test('get a new token when the last has aged, and keep it when the provider fails', async () => {
    const clock = new FakeClock();
    const tokens = ['first', 'second'];
    const token = async () => tokens.shift() ?? Promise.reject(new Error('503'));
    const cluster = openCluster(['127.0.0.1:1'], { clock, sasl: { mechanism: 'oauthbearer', token } });
    const seen = [];
    for (const ms of [0, 999, 1, 1_000]) {
      await clock.advance(ms);
      await cluster.refreshCredentials(1_000);
      seen.push(cluster.portable().settings.sasl.latestToken);
    }
    expect(seen).toEqual(['first', 'first', 'second', 'second']);
  });

  test('name what cannot cross', () => {
    const obstacle = (options) => openCluster(['127.0.0.1:1'], options).portable().obstacle;
    expect(obstacle({ tls: { checkServerIdentity: () => undefined } })).toMatch(/tls.checkServerIdentity/);
    expect(obstacle({ sasl: { mechanism: 'OWN', authenticate: async () => {} } })).toMatch(/moduleUrl/);
  });
});
