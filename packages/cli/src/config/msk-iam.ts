import type { OAuthBearerSaslOptions } from '@x/net';
import type { Surroundings } from './client-settings.ts';
import { type LoginOptions, refuseOtherOptions } from './login-module.ts';
import { importOptional } from './optional.ts';
import type { Properties } from './properties.ts';

type Signer = Record<
  `generateAuthToken${'' | 'FromProfile' | 'FromRole'}`,
  (options: Record<string, string>) => Promise<{ token: string }>
>;

const HANDLERS = ['sasl.client.callback.handler.class', 'sasl.login.callback.handler.class'];
const AWS_CLASS = 'software.amazon.msk.auth.iam.';
/** A signed token lasts 15 minutes. The signer looks for credentials at each call, which may take requests. */
const REUSE_MS = 60_000;

/** AWS's library for Java has a mechanism of its own, and a handler for OAUTHBEARER. */
export function namesAwsHandler(file: Properties): boolean {
  return HANDLERS.map((key) => file.peek(key)).some((name) => name?.startsWith(AWS_CLASS));
}

/** MSK takes the same IAM identity through OAUTHBEARER, on the same port, which is what AWS's signer for Node is for. */
export async function mskIamOf(
  file: Properties,
  options: LoginOptions,
  { brokers = '', env }: Surroundings,
): Promise<OAuthBearerSaslOptions> {
  for (const key of HANDLERS) if (file.peek(key)?.startsWith(AWS_CLASS)) file.get(key);
  refuseOtherOptions(file, options, /^aws(ProfileName|RoleArn|RoleSessionName|StsRegion|DebugCreds|Max\w+)$/);
  const [awsProfileName, awsRoleArn] = [options.get('awsProfileName'), options.get('awsRoleArn')];
  if (awsProfileName && awsRoleArn)
    throw file.fault('sasl.jaas.config has both awsProfileName and awsRoleArn. Put the role in the profile.');
  const region =
    /\.kafka(?:-serverless)?\.([a-z\d-]+)\.amazonaws\.com/.exec(brokers)?.[1] ||
    env.AWS_REGION ||
    env.AWS_DEFAULT_REGION;
  if (!region)
    throw file.fault("The brokers' names do not show the region, which IAM needs. Set AWS_REGION.");

  const signer = await importOptional<Signer>(file, 'aws-msk-iam-sasl-signer-js');
  const sign = () => {
    if (awsProfileName) return signer.generateAuthTokenFromProfile({ region, awsProfileName });
    if (!awsRoleArn) return signer.generateAuthToken({ region });
    const awsRoleSessionName = options.get('awsRoleSessionName') ?? 'xkafka';
    return signer.generateAuthTokenFromRole({ region, awsRoleArn, awsRoleSessionName });
  };
  let signed = { token: '', reuseUntil: 0 };
  return {
    mechanism: 'OAUTHBEARER',
    async token() {
      if (Date.now() >= signed.reuseUntil)
        signed = { token: (await sign()).token, reuseUntil: Date.now() + REUSE_MS };
      return signed.token;
    },
  };
}
