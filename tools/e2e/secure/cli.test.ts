import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createServer } from 'node:tls';
import { promisify } from 'node:util';
import { expect, test } from '@x/testkit/fixtures';
import { file, folder, on, xkafka } from '../../../packages/cli/test/support.ts';

const STORE_PASSWORD = 'store-secret';

const login = (mechanism, { username, password }) => ({
  'sasl.mechanism': mechanism,
  'sasl.jaas.config': `org.apache.kafka.common.security.scram.ScramLoginModule required username="${username}" password="${password}";`,
});
const inline = (pem) => pem.trim().replaceAll('\n', '\\\n  ');
const trusting = ({ ca }) => ({ 'ssl.truststore.type': 'PEM', 'ssl.truststore.certificates': inline(ca) });

function config(brokers, protocol, ...settings) {
  const all = Object.assign(
    { 'bootstrap.servers': brokers.join(), 'security.protocol': protocol },
    ...settings,
  );
  return [
    '--config',
    file(
      Object.entries(all)
        .map(([key, value]) => `${key}=${value}\n`)
        .join(''),
    ),
  ];
}

/** The step that failed, in words, or 'ok'. */
async function diagnose(flags) {
  const { code, stdout, stderr } = await xkafka(['doctor', '--json', ...flags]);
  expect(stdout + stderr).not.toMatch(/-secret|PRIVATE KEY/);
  if (code === 2) return stderr;
  const failure = JSON.parse(stdout).checks.find(({ status }) => status === 'failed');
  expect(code).toBe(failure ? 1 : 0);
  return failure ? `${failure.step}: ${failure.detail}. ${failure.fix}` : 'ok';
}

test('records go through SASL_SSL with the settings of a properties file', async ({
  security,
  createTopic,
  groupId,
}) => {
  const topic = await createTopic();
  const flags = config(
    security.brokers.saslTls,
    'SASL_SSL',
    trusting(security),
    login('SCRAM-SHA-512', security.users.app),
    { 'group.id': 'other', 'ssl.endpoint.identification.algorithm': '' },
  );
  expect(await xkafka(['produce', topic, ...flags], { input: 'a\n' })).toMatchObject({ code: 0, stderr: '' });
  expect(await xkafka(['consume', topic, '-e', '-g', groupId, ...flags])).toMatchObject({
    code: 0,
    stdout: 'a\n',
    stderr: expect.stringMatching(/^warning: group.id in .* is ignored. Use --group.\n$/),
  });
});

test('the doctor names the step that a wrong setting fails', async ({ security, brokers: plaintext }) => {
  const { brokers, users } = security;
  const trust = trusting(security);
  const app = login('PLAIN', users.app);
  const wrong = login('SCRAM-SHA-256', { username: 'app', password: 'wrong-secret' });
  for (const [flags, verdict] of [
    [config(brokers.saslTls, 'SASL_SSL', trust, app), /^ok$/],
    [config(brokers.tls, 'PLAINTEXT'), /^tls: the listener uses TLS/],
    [config(brokers.saslTls, 'SASL_PLAINTEXT', app), /^tls: the listener uses TLS/],
    [config(plaintext, 'SSL', trust), /^tls: .*does not use TLS/],
    [config(brokers.tls, 'SSL'), /^tls: .*authority that signed/],
    [config(brokers.mtls, 'SSL', trust), /^tls: .*client certificate/],
    [
      config(brokers.mtls, 'SSL', trust, { 'ssl.enabled.protocols': 'TLSv1.2' }),
      /^tls: .*client certificate/,
    ],
    [
      config(brokers.saslTls, 'SSL', trust),
      /^sasl: the listener demands a login, with .*SCRAM-SHA-512.*SASL_SSL/,
    ],
    [config(brokers.tls, 'SASL_SSL', trust, app), /^sasl: the listener does not use SASL/],
    [config(brokers.sasl, 'SASL_PLAINTEXT', wrong), /^sasl: the login is refused.*username and password/],
  ])
    expect.soft(await diagnose(flags)).toMatch(verdict);
});

test("other commands give the client's advice in the words of a properties file", async ({ security }) => {
  const { brokers, users } = security;
  for (const [flags, advice] of [
    [config(brokers.tls, 'SSL'), 'ssl.truststore.location'],
    [config(brokers.tls, 'SASL_SSL', trusting(security), login('PLAIN', users.app)), 'Set security.protocol'],
    [
      config(brokers.sasl, 'SASL_PLAINTEXT', login('PLAIN', { username: 'app', password: 'wrong-secret' })),
      'the --config file',
    ],
  ]) {
    const { code, stderr } = await xkafka(['topics', ...flags]);
    expect([code, stderr]).toEqual([1, expect.stringContaining(advice)]);
    expect(stderr).not.toMatch(/`|-secret| option/);
  }
});

test('stores as keytool and OpenSSL write them pass mutual TLS', async ({ security }) => {
  const cwd = folder();
  const at = (name) => join(cwd, name);
  const run = (line) => promisify(execFile)(line.split(' ')[0], line.split(' ').slice(1), { cwd });
  for (const name of ['ca', 'cert', 'key']) writeFileSync(at(`${name}.pem`), security[name]);
  const bundle = `openssl pkcs12 -export -in cert.pem -inkey key.pem -certfile ca.pem -passout pass:${STORE_PASSWORD}`;
  await Promise.all([
    // Since Java 9 this is PKCS12, whatever its name.
    run(`keytool -importcert -noprompt -file ca.pem -keystore trust.jks -storepass ${STORE_PASSWORD}`),
    run(`${bundle} -out app.p12`),
    run('openssl req -x509 -newkey rsa:2048 -noenc -subj /CN=stranger -keyout rsa.key -out rsa.pem').then(
      () =>
        run(`openssl pkcs12 -export -in rsa.pem -inkey rsa.key -out rsa.p12 -passout pass:${STORE_PASSWORD}`),
    ),
    run(`${bundle} -out java8.p12 -legacy`),
    run(`openssl pkcs8 -topk8 -in key.pem -out locked.pem -passout pass:${STORE_PASSWORD}`),
  ]);
  const locked = readFileSync(at('locked.pem'), 'utf8');
  writeFileSync(at('both.pem'), (security.ca + locked + security.cert).replaceAll('\n', '\r\n'));
  const trust = { 'ssl.truststore.location': at('trust.jks'), 'ssl.truststore.password': STORE_PASSWORD };
  const keystore = (name, password = STORE_PASSWORD) => ({
    'ssl.keystore.location': at(name),
    'ssl.keystore.password': password,
  });
  const unlock = { 'ssl.keystore.type': 'PEM', 'ssl.key.password': STORE_PASSWORD };
  for (const [settings, verdict] of [
    [keystore('app.p12'), /^ok$/],
    [keystore('java8.p12'), /^ok$/],
    [keystore('rsa.p12'), /^tls: the broker refuses the client certificate/],
    [{ 'ssl.keystore.location': at('both.pem'), ...unlock }, /^ok$/],
    [
      {
        'ssl.keystore.key': inline(locked),
        'ssl.keystore.certificate.chain': inline(security.cert),
        ...unlock,
      },
      /^ok$/,
    ],
    [{ 'ssl.certificate.location': at('cert.pem'), 'ssl.key.location': at('key.pem') }, /^ok$/],
    [keystore('app.p12', 'wrong-secret'), /Check ssl.keystore.password/],
    [{ 'ssl.keystore.location': at('both.pem') }, /Check ssl.key.password/],
    [keystore('trust.jks'), /no private key/],
    [
      { 'ssl.certificate.location': at('ca.pem'), 'ssl.key.location': at('key.pem') },
      /belongs to the private key/,
    ],
    // The authority in the keystore is not thereby trusted.
    [{ ...keystore('app.p12'), 'ssl.truststore.location': at('cert.pem') }, /^tls: .*authority that signed/],
  ])
    expect.soft(await diagnose(config(security.brokers.mtls, 'SSL', trust, settings))).toMatch(verdict);
});

test("a certificate for another name is refused, unless Java's switch says otherwise", async ({
  security,
  own,
}) => {
  const server = createServer({ cert: security.cert, key: security.key }, (socket) =>
    socket.on('error', () => {}).once('data', () => socket.end('HTTP/1.1 400 Bad Request\r\n\r\n')),
  );
  own({ close: () => server.close() });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const flags = (settings) =>
    config([`127.0.0.1:${server.address().port}`], 'SSL', trusting(security), settings);
  expect(await diagnose(flags())).toMatch(/^tls: .*a name that the certificate lists/);
  expect(await diagnose(flags({ 'ssl.endpoint.identification.algorithm': '' }))).toMatch(
    /^kafka: it speaks HTTP/,
  );
});

test('ACLs are created, found and deleted as planned, and the broker obeys them', async ({
  brokers,
  security,
  createTopic,
}) => {
  const cli = on(brokers);
  const topic = await createTopic();
  const user = security.users.restricted;
  const who = ['--principal', `User:${user.username}`];
  const produce = () =>
    xkafka(['produce', topic, ...config(security.brokers.sasl, 'SASL_PLAINTEXT', login('PLAIN', user))], {
      input: 'a',
    });
  const listed = async () =>
    (await cli.json(['acls', '--topic', topic, ...who]))[0]
      .filter(({ resourceName }) => resourceName.length >= topic.length - 1)
      .map((acl) => `${acl.permission} ${acl.operation} ${acl.patternType}`);
  const allow = ['--operation', 'Write', '--topic', topic, ...who];
  const deny = ['--operation', 'delete', '--topic', topic.slice(0, -1), '--prefixed', ...who];

  expect((await cli(['acls', 'create', ...allow])).code).toBe(2);
  expect(await listed()).toEqual([]);
  expect((await cli(['acls', 'create', ...allow, '--yes'])).stdout).toContain('Created 1 ACL.');
  expect((await cli(['acls', 'create', ...deny, '--deny', '--yes'])).code).toBe(0);
  expect(await listed()).toEqual(['allow write literal', 'deny delete prefixed']);
  expect(await produce()).toMatchObject({ code: 0, stderr: '' });

  expect((await cli(['acls', 'delete', ...deny, '--yes'])).stderr).toContain('needs --deny');
  expect((await cli(['acls', 'delete', '--topic', topic, '--yes'])).stdout).toContain('Deleted 1 ACL.');
  expect(await listed()).toEqual(['deny delete prefixed']);
  expect((await produce()).code).toBe(1);
  expect((await cli(['acls', 'delete', ...deny, '--deny', '--yes'])).code).toBe(0);
  expect(await listed()).toEqual([]);
});
