// Gives the blocked member its mechanism. The URL's query has the options.
import { kerberos } from '@x/kerberos';

export default kerberos(Object.fromEntries(new URL(import.meta.url).searchParams));
