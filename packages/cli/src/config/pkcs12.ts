import type Forge from 'node-forge';
import { reasonOf } from '../failure.ts';
import { optional } from '../optional.ts';

export interface Store {
  /** In DER. */
  certificates: Buffer[];
  /** In PEM, perhaps encrypted. */
  keys: string[];
}

/** Node's own reader refuses a store without a key, which every truststore is, and the ciphers of Java 8's keytool. */
export async function parsePkcs12(bytes: Buffer, password: string): Promise<Store | 'locked' | 'foreign'> {
  const forge = await optional(import('node-forge'), 'Reading a PKCS12 store', 'node-forge');
  const { asn1, pkcs12, pki } = forge.default;
  let bags: Forge.pkcs12.Bag[];
  try {
    const { safeContents } = pkcs12.pkcs12FromAsn1(asn1.fromDer(bytes.toString('binary')), password);
    bags = safeContents.flatMap(({ safeBags }) => safeBags);
  } catch (error) {
    return /password|decrypt/i.test(reasonOf(error)) ? 'locked' : 'foreign';
  }
  const store: Store = { certificates: [], keys: [] };
  // Forge parses what is RSA, and hands anything else over as it was stored.
  for (const { type, cert, key, asn1: stored } of bags) {
    if (type === pki.oids.certBag) {
      store.certificates.push(
        Buffer.from(asn1.toDer(cert ? pki.certificateToAsn1(cert) : stored).getBytes(), 'binary'),
      );
    } else {
      store.keys.push(key ? pki.privateKeyToPem(key) : pki.privateKeyInfoToPem(stored));
    }
  }
  return store;
}
