import { expect, test } from '@x/testkit/fixtures';
import { issueCertificate } from '@x/tool-kafka';
import { vi } from 'vitest';
import { file, xkafka } from '../../../packages/cli/test/support.ts';
import { mockBroker } from '../../../packages/net/test/support/mock-broker.ts';
import { CLIENT, tokenEndpoint } from './support/services.ts';

const MODULE =
  'sasl.jaas.config=org.apache.kafka.common.security.oauthbearer.OAuthBearerLoginModule required';
const { clientId, clientSecret } = CLIENT;

const oauth = (brokers, { url }, rest) =>
  file(
    `bootstrap.servers=${brokers}
security.protocol=SASL_PLAINTEXT
sasl.mechanism=OAUTHBEARER
sasl.oauthbearer.token.endpoint.url=${url}
${rest}`.replaceAll('\n', '\r\n'),
  );

async function doctor(config) {
  const { stdout, stderr } = await xkafka(['doctor', '--json', '--config', config]);
  expect(stdout + stderr).not.toContain('hunter2');
  return JSON.parse(stdout).checks;
}

test.for([
  [
    'Java before 4.1',
    (
      ca,
    ) => `sasl.login.callback.handler.class=org.apache.kafka.common.security.oauthbearer.OAuthBearerLoginCallbackHandler
${MODULE} clientId="${clientId}" clientSecret="${clientSecret}" scope="kafka" extension_traceId="a" ssl.truststore.location="${ca}";`,
  ],
  [
    'Java',
    (ca) => `sasl.oauthbearer.client.credentials.client.id=${clientId}
sasl.oauthbearer.client.credentials.client.secret=${clientSecret}
sasl.oauthbearer.scope=kafka
${MODULE} ssl.truststore.location="${ca}" ssl.truststore.type=PEM;`,
  ],
  [
    'librdkafka',
    (ca) => `sasl.oauthbearer.method=oidc
sasl.oauthbearer.client.id=${clientId}
sasl.oauthbearer.client.secret=${clientSecret}
sasl.oauthbearer.scope=kafka
sasl.oauthbearer.extensions=traceId=a,pool=b
https.ca.location=${ca}`,
  ],
])('the command gets one token by the settings of %s', async ([, settings], { security, createTopic }) => {
  const endpoint = await tokenEndpoint({
    tls: await issueCertificate(security.folder, new Date(Date.now() + 3_600_000)),
  });
  const config = oauth(security.brokers.sasl, endpoint, settings(file(security.ca, 'ca.pem')));
  const topic = await createTopic();
  expect(await xkafka(['topics', '--config', config])).toMatchObject({
    code: 0,
    stdout: expect.stringContaining(topic),
  });
  expect(endpoint.requests).toEqual([{ grant_type: 'client_credentials', scope: 'kafka' }]);
});

test('doctor has a step for the token', async ({ security }) => {
  const endpoint = await tokenEndpoint();
  const steps = async (secret) =>
    (
      await doctor(
        oauth(security.brokers.sasl, endpoint, `${MODULE} clientId=${clientId} clientSecret="${secret}";`),
      )
    ).slice(4);
  expect(await steps(clientSecret)).toMatchObject(
    ['token', 'sasl', 'advertised'].map((step) => ({ step, status: 'ok' })),
  );
  expect(await steps('hunter2-old')).toMatchObject([
    {
      step: 'token',
      status: 'failed',
      detail: `the token endpoint ${endpoint.url} refused the client (HTTP 401, "invalid_client")`,
      fix: 'Check the client id, its secret and the scope.',
    },
  ]);
});

test('doctor says that the client certificate has expired', async ({ security: { brokers, ca, folder } }) => {
  const { cert, key } = await issueCertificate(folder, new Date('2021-02-03T04:05:06Z'));
  const config = file(`bootstrap.servers=${brokers.mtls}
security.protocol=SSL
ssl.truststore.location=${file(ca, 'ca.pem')}
ssl.keystore.location=${file(key + cert, 'keystore.pem')}`);
  expect((await doctor(config)).at(-1)).toMatchObject({
    step: 'tls',
    detail: expect.stringMatching(/expired on Feb/),
  });
});

test.for([
  `sasl.mechanism=AWS_MSK_IAM
sasl.jaas.config=software.amazon.msk.auth.iam.IAMLoginModule required;
sasl.client.callback.handler.class=software.amazon.msk.auth.iam.IAMClientCallbackHandler`,
  `sasl.mechanism=OAUTHBEARER
${MODULE};
sasl.login.callback.handler.class=software.amazon.msk.auth.iam.IAMOAuthBearerLoginCallbackHandler
sasl.client.callback.handler.class=software.amazon.msk.auth.iam.IAMOAuthBearerLoginCallbackHandler`,
])("MSK's settings log in with a token from AWS's signer (%#)", async (settings) => {
  // With these the signer works offline.
  vi.stubEnv('AWS_ACCESS_KEY_ID', 'EXAMPLEKEY').stubEnv('AWS_SECRET_ACCESS_KEY', 'example');
  vi.stubEnv('AWS_PROFILE', undefined).stubEnv('AWS_EC2_METADATA_DISABLED', 'true');
  const mock = await mockBroker({ SaslAuthenticate: () => ({}) });
  const config = file(`bootstrap.servers=${mock.address}\nsecurity.protocol=SASL_PLAINTEXT\n${settings}`);
  expect(await xkafka(['doctor', '--config', config], { env: { AWS_REGION: 'eu-west-1' } })).toMatchObject({
    code: 0,
  });
  const [, token] = /Bearer ([\w-]+)/.exec(mock.seen('SaslAuthenticate')[0].request.authBytes);
  expect(Object.fromEntries(new URL(Buffer.from(token, 'base64url').toString()).searchParams)).toMatchObject({
    Action: 'kafka-cluster:Connect',
    'X-Amz-Credential': expect.stringMatching(/^EXAMPLEKEY\/\d+\/eu-west-1\/kafka-cluster/),
  });
});
