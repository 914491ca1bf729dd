import { codeOf, reasonOf } from '../failure.ts';
import { parsePkcs12, type Store } from './pkcs12.ts';
import { type Properties, readSmallFile, textOf } from './properties.ts';

const PEM_BLOCK = /-----BEGIN ([A-Z ]+)-----([\s\S]*?)-----END \1-----/g;
const JAVA_MAGIC = ['feedfeed', 'cececece'];

/** A properties file joins the lines of a PEM text, which OpenSSL then refuses. */
function parsePem(text: string): Store {
  const store: Store = { certificates: [], keys: [] };
  for (const [block, label = '', body = ''] of text.matchAll(PEM_BLOCK)) {
    if (label === 'CERTIFICATE') store.certificates.push(Buffer.from(body, 'base64'));
    if (!label.endsWith('PRIVATE KEY')) continue;
    const lines = body.replace(/\s/g, '').replace(/.{1,64}/g, '$&\n');
    // OpenSSL's older kind of encrypted key has header lines, which must stay.
    store.keys.push(
      body.includes(':') ? block : `-----BEGIN ${label}-----\n${lines}-----END ${label}-----\n`,
    );
  }
  return store;
}

export function readInline(file: Properties, key: string): Store {
  const store = parsePem(file.get(key) ?? '');
  if (store.certificates.length + store.keys.length > 0) return store;
  throw file.fault(
    `${key} must be PEM text, from -----BEGIN to -----END. End each of its lines but the last with a backslash.`,
  );
}

export async function readStore(file: Properties, key: string, passwordKey: string): Promise<Store> {
  const path = file.get(key) ?? '';
  if (path.includes('-----BEGIN')) throw file.fault(`${key} must be the path of a file, not PEM text.`);
  let bytes: Buffer;
  try {
    bytes = readSmallFile(path);
  } catch (error) {
    const hints =
      codeOf(error) === 'ENOENT'
        ? ['A relative path starts at the current directory. On Windows, write / or \\\\ for each \\.']
        : [];
    throw file.fault(`Cannot read ${key} "${path}": ${reasonOf(error)}.`, ...hints);
  }
  if (JAVA_MAGIC.includes(bytes.toString('hex', 0, 4))) {
    throw file.fault(
      `${key} "${path}" is a JKS store, which only Java reads. Convert it to PKCS12, and name the new file:`,
      'keytool -importkeystore -srckeystore OLD.jks -destkeystore NEW.p12 -deststoretype PKCS12',
    );
  }
  const text = textOf(bytes);
  if (text.includes('-----BEGIN')) return parsePem(text);
  // Every PKCS12 store begins with an ASN.1 sequence, and for any other file there is no need to install a reader.
  const store = bytes[0] === 0x30 ? await parsePkcs12(bytes, file.get(passwordKey) ?? '') : 'foreign';
  if (store === 'locked') throw file.fault(`Cannot open ${key} "${path}". Check ${passwordKey}.`);
  if (store === 'foreign')
    throw file.fault(`${key} "${path}" is neither PEM nor a PKCS12 store that can be read.`);
  return store;
}
