import type { SaslMechanism } from '@x/net';
import { type LoginOptions, refuseOtherOptions } from './login-module.ts';
import { importOptional } from './optional.ts';
import type { Properties } from './properties.ts';

interface KerberosPackage {
  kerberos(options: Record<'serviceName' | 'principal' | 'keytab', string | undefined>): SaslMechanism;
}

/** The first line is read. The second only tunes Java's own login. */
const OPTIONS = new RegExp(
  '^(serviceName|principal|keyTab|useKeyTab|' +
    'useTicketCache|storeKey|renewTGT|renewTicket|refreshKrb5Config|doNotPrompt|isInitiator|client|debug)$',
);

export async function kerberosOf(file: Properties, options: LoginOptions): Promise<SaslMechanism> {
  refuseOtherOptions(file, options, OPTIONS);
  const { kerberos } = await importOptional<KerberosPackage>(
    file,
    '@x/kerberos',
    "xkafka's @x/kerberos, and kerberos,",
  );
  const javaKeytab = options.get('useKeyTab')?.toLowerCase() === 'true' ? options.get('keyTab') : undefined;
  return kerberos({
    serviceName: file.get('sasl.kerberos.service.name') ?? options.get('serviceName'),
    principal: file.get('sasl.kerberos.principal') ?? options.get('principal'),
    keytab: file.get('sasl.kerberos.keytab') ?? javaKeytab,
  });
}
