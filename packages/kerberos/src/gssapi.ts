import { KafkaError, messageOf } from '@x/protocol';
import { abortable, ignore, timeoutSignal } from '@x/shared';
import type { KerberosClient } from 'kerberos';
import { guarded } from './exit-guard.ts';

/** Less than the default `connectTimeoutMs`, so that the error names the KDC. The library itself waits half a minute. */
const KDC_TIMEOUT_MS = 5_000;
/** A call that waits for a KDC blocks one of Node's four pool threads, which files, DNS and zlib need too. */
const MOST_CALLS = 2;

const CHECK_KDC = 'Check the realm and its kdc in krb5.conf, and that the KDC can be reached from here.';
const KDC_AWAY = /Cannot contact any KDC|Cannot resolve network address|Resource temporarily unavailable/i;

/** The brokers' principal is `name/host`. */
export interface Service {
  readonly name: string;
  readonly host: string;
}

const calls = new Set<Promise<unknown>>();

export function kerberosFailure(problem: string, retriable = false): KafkaError {
  return new KafkaError('KERBEROS_FAILED', problem, { retriable });
}

/** Gets a ticket for the service, from the cache or the KDC, and gives the first token to send. */
export async function beginContext(
  service: Service,
  principal: string | undefined,
): Promise<{ client: KerberosClient; token: string }> {
  const { initializeClient, GSS_MECH_OID_KRB5: mechOID } = await guarded(loadAddon);
  const target = [service.name, service.host].join(process.platform === 'win32' ? '/' : '@');
  const begin = async () => {
    const client = await initializeClient(target, { mechOID, ...(principal && { principal }) });
    return { client, token: await client.step('') };
  };
  const signal = timeoutSignal(KDC_TIMEOUT_MS);
  try {
    while (calls.size >= MOST_CALLS) await abortable(Promise.race(calls), signal);
    const call = callAddon(begin, service);
    const ended: Promise<unknown> = call.catch(ignore).then(() => calls.delete(ended));
    calls.add(ended);
    return await abortable(call, signal);
  } catch (error) {
    if (!signal.aborted) throw error;
    throw kerberosFailure(`the KDC gave no ticket within ${KDC_TIMEOUT_MS} ms. ${CHECK_KDC}`, true);
  }
}

async function loadAddon() {
  try {
    return (await import('kerberos')).default;
  } catch (error) {
    const [reason] = messageOf(error).split('\n');
    throw kerberosFailure(
      `the native addon cannot be loaded: ${reason}. Install the package "kerberos", and let its install script run. It needs the system's Kerberos library, which on Debian is libgssapi-krb5-2.`,
    );
  }
}

/** Every call of the addon goes through here. A failure gets the likely fix, after what the Kerberos library says. */
export async function callAddon<T>(call: () => Promise<T>, service: Service): Promise<T> {
  try {
    return await guarded(call);
  } catch (error) {
    const said = messageOf(error)
      .replace(/^Unspecified GSS failure\.\s+Minor code may provide more information: /, '')
      .replace(/\.$/, '');
    throw kerberosFailure(`Kerberos said: ${said}. ${adviceFor(said, service)}`, KDC_AWAY.test(said));
  }
}

function adviceFor(said: string, { name, host }: Service): string {
  if (KDC_AWAY.test(said) || /Cannot find KDC|default realm/i.test(said)) return CHECK_KDC;
  if (/Server .*not found/i.test(said))
    return `Check that the KDC has the principal ${name}/${host}: \`serviceName\` must be the brokers', and the host their full name.`;
  if (/Client .*not found|revoked/i.test(said)) return 'Check `principal`, and that its account is active.';
  if (/Preauthentication|Password incorrect|integrity check|key table|keytab/i.test(said))
    return "Check that the keytab has the principal's current key. Exporting a keytab again makes older ones useless.";
  if (/Clock skew|not yet valid/i.test(said)) return "Check this machine's clock against the KDC's.";
  if (/credential|expired|cache/i.test(said))
    return 'Run kinit, or give a `keytab` that has the key of `principal`.';
  return "Set KRB5_TRACE=/dev/stderr to see the library's steps.";
}
