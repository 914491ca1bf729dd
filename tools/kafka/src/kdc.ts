import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Properties } from './options.ts';
import { HOST } from './ports.ts';
import { missingTools, runTool } from './toolchain.ts';
import { killOnExit } from './watchdog.ts';

const REALM = 'XKAFKA.TEST';

export const hasKdc = () => missingTools(['krb5kdc', 'kdb5_util', 'kadmin.local']).length === 0;

export interface Kerberos {
  /** The seed addresses of the listener for GSSAPI, whose principal is `kafka/localhost`. */
  readonly brokers: string[];
  /** The KDC's port on loopback. */
  readonly port: number;
  /** The path of a krb5.conf, for `KRB5_CONFIG`. */
  readonly config: string;
  /** The path of a keytab for `app`, for `brief`, whose tickets last 3 s, and with an outdated key for `rekeyed`. */
  readonly keytab: string;
  /** The path of the KDC's log, which has a line for each ticket. */
  readonly log: string;
}

/** Starts MIT's KDC on loopback, with all of its files in `folder`. It makes no use of DNS. */
export async function startKdc(
  folder: string,
  port: number,
): Promise<{ server: ChildProcess; facts: Omit<Kerberos, 'brokers'> }> {
  const [config, keytab, log] = [configIn(folder), join(folder, 'clients.keytab'), join(folder, 'kdc.log')];
  await writeFile(
    config,
    `[libdefaults]
default_realm = ${REALM}
dns_lookup_kdc = false
dns_lookup_realm = false
dns_canonicalize_hostname = false
qualify_shortname = ""
rdns = false
udp_preference_limit = 1
[realms]
${REALM} = {
  kdc = ${HOST}:${port}
  database_name = ${join(folder, 'principals')}
  key_stash_file = ${join(folder, 'stash')}
}
[kdcdefaults]
kdc_listen = ${HOST}:${port}
kdc_tcp_listen = ${HOST}:${port}
[logging]
kdc = FILE:${log}
default = FILE:${join(folder, 'kadmin.log')}
`,
  );
  const env = [`KRB5_CONFIG=${config}`, `KRB5_KDC_PROFILE=${config}`];
  await runTool('env', [...env, 'kdb5_util', 'create', '-s', '-P', 'master-secret']);
  const admin = (...command: string[]) => runTool('env', [...env, 'kadmin.local', '-p', 'admin', ...command]);
  await admin('addprinc', '-randkey', 'kafka/localhost');
  await admin('addprinc', '-randkey', '+requires_preauth', 'app');
  await admin('addprinc', '-randkey', '+requires_preauth', 'rekeyed');
  await admin('addprinc', '-randkey', '-maxlife', '3s', 'brief');
  await admin('ktadd', '-k', join(folder, 'broker.keytab'), 'kafka/localhost');
  await admin('ktadd', '-k', keytab, 'app', 'brief', 'rekeyed');
  await admin('cpw', '-randkey', 'rekeyed');
  const server = spawn('env', [...env, 'krb5kdc', '-n'], {
    detached: true,
    stdio: ['ignore', 'ignore', 'pipe'],
  });
  killOnExit(server);
  // It says "starting..." once it listens, and otherwise why it cannot.
  const [said] = await Promise.race([once(server.stderr, 'data'), once(server, 'exit')]);
  if (!String(said).includes('starting')) throw new Error(`The KDC did not start: ${said}`);
  return { server, facts: { port, config, keytab, log } };
}

export function configIn(folder: string): string {
  return join(folder, 'krb5.conf');
}

/** The broker only accepts tickets, so it never talks to the KDC. */
export function kerberosProperties(folder: string): Properties {
  const login = `useKeyTab=true storeKey=true isInitiator=false keyTab="${join(folder, 'broker.keytab')}" principal="kafka/localhost@${REALM}"`;
  return {
    'listener.name.kerberos.sasl.enabled.mechanisms': 'GSSAPI',
    'listener.name.kerberos.gssapi.sasl.jaas.config': `com.sun.security.auth.module.Krb5LoginModule required ${login};`,
    'sasl.kerberos.service.name': 'kafka',
  };
}
