export { type KerberosOptions, kerberos } from './mechanism.ts';
