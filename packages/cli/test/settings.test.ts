import { join } from 'node:path';
import { expect, test } from 'vitest';
import { loadSettings } from '../src/config/settings.ts';
import { file, folder, utf16le } from './support.ts';

const SECRET = 'hunter2';
const jaas = (options) =>
  `sasl.jaas.config=org.apache.kafka.common.security.plain.PlainLoginModule required ${options}`;
const SASL = 'security.protocol=SASL_PLAINTEXT\nsasl.mechanism=PLAIN\n';
const OAUTH =
  'security.protocol=SASL_SSL\nsasl.mechanism=OAUTHBEARER\nsasl.oauthbearer.token.endpoint.url=https://127.0.0.1:1/\n';
const SSL = 'security.protocol=SSL\n';
const load = (content) => loadSettings({ config: file(content) }, { KAFKA_BROKERS: 'env.invalid:1' });

const HOSTED = `# For the café
bootstrap.servers = SASL_SSL://a.invalid:9092, [::1]:9093
security.protocol=SASL_SSL
sasl.jaas.config=\\
  org.apache.kafka.common.security.plain.PlainLoginModule required \\
  username='KEY' \\
  password='a/b+c=';
sasl.mechanism=PLAIN
! Others
ssl.endpoint.identification.algorithm=https
client.dns.lookup=use_all_dns_ips
acks=all
client.id:mine
basic.auth.user.info={{ SR_API_KEY }}:{{ SR_API_SECRET }}
`;

test.each([
  ['as it is', HOSTED],
  ['with a BOM and CRLF', `\ufeff${HOSTED.replaceAll('\n', '\r\n')}`],
  ['in UTF-16', utf16le(HOSTED.replaceAll('\n', '\r\n'))],
  ['in Latin-1', Buffer.from(HOSTED, 'latin1')],
])("a hosted service's file is read %s", async (_, content) => {
  expect(await load(content)).toEqual({
    bootstrapServers: [
      { host: 'a.invalid', port: 9092 },
      { host: '::1', port: 9093 },
    ],
    source: expect.stringMatching(/^bootstrap.servers/),
    client: { clientId: 'mine', tls: {}, sasl: { mechanism: 'PLAIN', username: 'KEY', password: 'a/b+c=' } },
    ignored: ['client.dns.lookup', 'acks', 'basic.auth.user.info'],
  });
});

test.each([
  [
    jaas('username="$ConnectionString" password="Endpoint=sb://x/;Key=a=";'),
    '$ConnectionString',
    'Endpoint=sb://x/;Key=a=',
  ],
  [
    jaas(String.raw`username = a-b_c.d /* why */ password="q\\"b\\\\s\u00e9'\\101" ; // end`),
    'a-b_c.d',
    `q"b\\sé'A`,
  ],
  [jaas('username="a"\u00a0password="b\u00a0c";'), 'a', 'b\u00a0c'],
  ['sasl.username=a\nsasl.password=b c ', 'a', 'b c'],
])('the login in %s is found', async (lines, username, password) => {
  expect((await load(SASL + lines)).client.sasl).toEqual({ mechanism: 'PLAIN', username, password });
});

test("librdkafka's names are understood", async () => {
  const { client } = await load(
    'security.protocol=sasl_ssl\nsasl.mechanisms=scram-sha-512\nsasl.username=a\nsasl.password=b',
  );
  expect(client).toEqual({ tls: {}, sasl: { mechanism: 'SCRAM-SHA-512', username: 'a', password: 'b' } });
});

test.each([
  [SASL + jaas(`username="a" password="${SECRET}"`), /end it with a semicolon/],
  [SASL + jaas(`username="a"\n password="${SECRET}";`), /backslash/],
  [SASL + jaas(`username=“a” password=“${SECRET}”;`), /straight quotes/],
  [SASL + jaas(`password="${SECRET}";`), /needs a username/],
  [SASL + jaas(`username="a" password="${SECRET}" tokenauth="true";`), /delegation tokens/],
  [SASL + jaas(`username='{{ CLUSTER_API_KEY }}' password='${SECRET}';`), /PLACEHOLDER/],
  [`${SASL}config.providers=env\nsasl.username=a\nsasl.password=\${env:${SECRET}}`, /config.providers/],
  [
    Buffer.from(`${SASL}sasl.username=a\nsasl.password=é${SECRET}`, 'latin1'),
    /sasl.password is not valid UTF-8/,
  ],
  [
    `${SASL}sasl.username=a\nsasl.password=b\nsasl.login.class=${SECRET}`,
    /sasl.login.class is not supported/,
  ],
  ['security.protocol=SASL_SSL\nsasl.mechanism=OAUTHBEARER', /needs sasl.oauthbearer.token.endpoint.url/],
  [`${OAUTH}${jaas(`clientSecret="${SECRET}";`)}`, /needs a client id/],
  [`${OAUTH}${jaas(`clientId="a" clientSecert="${SECRET}";`)}`, /option clientSecert .* not supported/],
  [`${OAUTH}sasl.login.callback.handler.class=com.example.Own`, /only Java can run/],
  [
    `${OAUTH}${jaas(`clientId=a clientSecret="${SECRET}" ssl.trustore.location=x;`)}`,
    /ssl.trustore.location/,
  ],
  ['security.protocol=SASL_SSL\nsasl.mechanism=AWS_MSK_IAM', /Set AWS_REGION/],
  [
    `security.protocol=SASL_SSL\nsasl.mechanism=AWS_MSK_IAM\n${jaas(`awsRoleSecretAccessKey="${SECRET}";`)}`,
    /not supported/,
  ],
  [`security.protocol=SASL_SSL\n${jaas(`username="a" password="${SECRET}";`)}`, /no sasl.mechanism/],
  [`secuirty.protocol=SASL_SSL\nsasl.password=${SECRET}`, /no security.protocol/],
  ['security.protocl=SSL', /security.protocl is not supported/],
  [`security.protocol=SASL_SSL sasl.password=${SECRET}`, /must be one of PLAINTEXT/],
  [`${SSL}ssl.trustore.location=ca.pem`, /ssl.trustore.location is not supported/],
  [`${SSL}ssl.truststore.location=C:\\certs\\ca.pem`, /no such file.*On Windows/s],
  [`${SSL}ssl.keystore.location=-----BEGIN PRIVATE KEY-----${SECRET}`, /not PEM text/],
  [
    `${SSL}ssl.keystore.key=-----BEGIN PRIVATE KEY-----\n${SECRET}\n-----END PRIVATE KEY-----`,
    /with a backslash/,
  ],
  [`${SSL}ssl.keystore.key=-----BEGIN PRIVATE KEY----- ${SECRET} -----END PRIVATE KEY-----`, /damaged/],
  [`${SSL}ssl.ca.pem=-----BEGIN CERTIFICATE----- AAAA -----END CERTIFICATE-----`, /damaged/],
  [`${SSL}ssl.enabled.protocols=TLSv1`, /must include/],
  [`${SSL}enable.ssl.certificate.verification=false`, /always verified/],
  [`bootstrap.servers=app:${SECRET}@a.invalid:9092`, /An entry in bootstrap.servers/],
  ['bootstrap.servers=a.invalid', /"a.invalid" in bootstrap.servers .* is not host:port/],
  ['request.timeout.ms=30s', /whole number/],
  [`bootstrap.servers=a.invalid:9092,${SECRET.repeat(4)}`, /An entry in bootstrap.servers/],
  [`bootstrap.servers=Endpoint=sb://a.invalid/;SharedAccessKey=${SECRET}=`, /An entry in bootstrap.servers/],
  [`{"password": "${SECRET}"}`, /has no settings/],
  [Buffer.from(SSL, 'utf16le'), /not a text file/],
])('fault %# is named, with no secret', async (content, fault) => {
  const { message, hints, exitCode } = await load(content).catch((error) => error);
  const said = [message, ...hints].join('\n');
  expect(said).toMatch(fault);
  expect(said).not.toContain(SECRET);
  expect(exitCode).toBe(2);
});

test('a store that cannot be read says what it is', async () => {
  const trusting = (bytes) => load(`${SSL}ssl.truststore.location=${file(bytes, 'store')}`);
  await expect(trusting(Buffer.from('feedfeed00000002', 'hex'))).rejects.toMatchObject({
    message: expect.stringContaining('is a JKS store'),
    hints: [expect.stringContaining('keytool -importkeystore')],
  });
  await expect(trusting('hello')).rejects.toThrow('neither PEM nor a PKCS12');
});

test('a config that is no file is refused', async () => {
  await expect(loadSettings({ config: folder() }, {})).rejects.toThrow('it is a directory');
  await expect(loadSettings({ config: join(folder(), 'gone') }, {})).rejects.toThrow('no such file');
  await expect(loadSettings({ config: `sasl.password=${SECRET}` }, {})).rejects.toThrow(
    /^--config takes the path of a client.properties file.$/,
  );
});

test('the flag comes before the file, and the file before the environment', async () => {
  const config = file('bootstrap.servers=file.invalid:1');
  const host = async (flags) =>
    (await loadSettings(flags, { KAFKA_BROKERS: 'env.invalid:1' })).bootstrapServers[0].host;
  expect(await host({ brokers: 'flag.invalid:1', config })).toBe('flag.invalid');
  expect(await host({ config })).toBe('file.invalid');
  expect(await host({ config: file('client.id=a') })).toBe('env.invalid');
  await expect(host({ brokers: '' })).rejects.toThrow('--brokers is empty');
  await expect(loadSettings({}, { KAFKA_BROKERS: '' })).rejects.toThrow('No brokers are given');
});
