import type { PasswordSaslOptions, SaslOptions } from '@x/net';
import type { Surroundings } from './client-settings.ts';
import { kerberosOf } from './kerberos.ts';
import { EXAMPLE, type LoginOptions, loginOptionsOf } from './login-module.ts';
import { mskIamOf, namesAwsHandler } from './msk-iam.ts';
import { clientCredentialsOf } from './oauth.ts';
import type { Properties } from './properties.ts';

const MECHANISMS = [
  'PLAIN',
  'SCRAM-SHA-256',
  'SCRAM-SHA-512',
  'OAUTHBEARER',
  'AWS_MSK_IAM',
  'GSSAPI',
] as const;

export async function saslOf(file: Properties, surroundings: Surroundings): Promise<SaslOptions> {
  const named = file.choice(['sasl.mechanism', 'sasl.mechanisms'], MECHANISMS);
  // GSSAPI is Java's default. A file with no sign of Kerberos has more likely lost its line.
  const isKerberos =
    file.peek('sasl.kerberos.service.name') || file.peek('sasl.jaas.config')?.includes('Krb5');
  const mechanism = named ?? (isKerberos ? 'GSSAPI' : undefined);
  if (!mechanism) throw file.fault(`It has no sasl.mechanism. Set that to one of ${MECHANISMS.join(', ')}.`);
  const options = loginOptionsOf(file);
  switch (mechanism) {
    case 'GSSAPI':
      return kerberosOf(file, options);
    case 'AWS_MSK_IAM':
      return mskIamOf(file, options, surroundings);
    case 'OAUTHBEARER':
      return namesAwsHandler(file)
        ? mskIamOf(file, options, surroundings)
        : clientCredentialsOf(file, options);
    default:
      return passwordOf(file, options, mechanism);
  }
}

function passwordOf(
  file: Properties,
  options: LoginOptions,
  mechanism: PasswordSaslOptions['mechanism'],
): PasswordSaslOptions {
  if (options.get('tokenauth')?.toLowerCase() === 'true')
    throw file.fault('sasl.jaas.config has tokenauth, but delegation tokens are not supported.');
  const [username, password] = (['username', 'password'] as const).map((name) => {
    const own = file.get(`sasl.${name}`);
    const value = options.get(name) ?? own;
    if (value) return value;
    throw file.fault(`${mechanism} needs a ${name}. Give it as sasl.${name}, or like this:`, EXAMPLE);
  }) as [string, string];
  return { mechanism, username, password };
}
