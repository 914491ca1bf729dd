import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { isMainThread } from 'node:worker_threads';
import { invalidOption, isPrintable } from '@x/shared';

/** Every keytab begins with this byte, and then its version. */
const KEYTAB_MAGIC = 5;

/**
 * Has the Kerberos library get tickets from the keytab, which it then renews by itself. The addon has no argument for
 * that, so it goes by the library's environment variables.
 */
export function useKeytab(given: string): void {
  const path = resolve(given.replace(/^FILE:/, ''));
  checkFile(path, isPrintable(given) ? `"${given}"` : 'that path');
  const { env } = process;
  const inUse = env.KRB5_CLIENT_KTNAME;
  if (inUse && resolve(inUse.replace(/^FILE:/, '')) !== path) {
    const problem = `a process has one keytab, and KRB5_CLIENT_KTNAME already names "${inUse}". Use that one, or merge the two with ktutil.`;
    throw invalidOption('kerberos', problem);
  }
  if (!inUse && !isMainThread) {
    const problem =
      'a worker thread cannot set the keytab. Set KRB5_CLIENT_KTNAME before the process starts.';
    throw invalidOption('kerberos', problem);
  }
  env.KRB5_CLIENT_KTNAME = `FILE:${path}`;
  // The default cache belongs to whoever is logged in. Their ticket must be neither used nor replaced.
  env.KRB5CCNAME ||= 'MEMORY:xkafka';
}

/** The library treats a keytab that it cannot read as none, and then reports only that there is no ticket. */
function checkFile(path: string, name: string): void {
  let bytes: Buffer;
  try {
    bytes = readFileSync(path);
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    throw invalidOption(
      'kerberos',
      `option "keytab" must be the path of a file, and ${name} cannot be read (${code}).`,
    );
  }
  if (bytes[0] !== KEYTAB_MAGIC)
    throw invalidOption(
      'kerberos',
      `${name} is no keytab. A keytab is binary, so decode one that came as base64.`,
    );
}
