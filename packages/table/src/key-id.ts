import { isUtf8 } from 'node:buffer';
import { isUint8Array } from 'node:util/types';
import { KafkaError } from '@x/protocol';

/** Begins the id of every key that is not its own id. */
const MARK = '\0';

/**
 * What a `Map` knows a key by. Keys with equal contents get the same id. Their bytes would not do, since those change with
 * a schema's id, and a serde may need a promise to make them.
 */
export function keyId(key: unknown): unknown {
  if (typeof key === 'string') return key.startsWith(MARK) ? `${MARK}s${key}` : key;
  if (typeof key === 'bigint') return Number.isSafeInteger(Number(key)) ? Number(key) : key;
  if (typeof key !== 'object' || key === null) return key;
  if (!isUint8Array(key)) return `${MARK}o${canonical(key)}`;
  return isUtf8(key) ? keyId(asBuffer(key).toString()) : `${MARK}b${asBuffer(key).toString('latin1')}`;
}

/** Text that does not depend on the order of an object's members. */
function canonical(value: unknown): string {
  if (typeof value === 'string') return JSON.stringify(value);
  if (typeof value !== 'object' || value === null) return String(value);
  if (isUint8Array(value)) return `<${asBuffer(value).toString('base64')}>`;
  if (Array.isArray(value)) return `[${value.map(canonical).join()}]`;
  if ('toJSON' in value && typeof value.toJSON === 'function') return canonical(value.toJSON());
  // A Protobuf message names its type, and the plain object that it was written from does not.
  const members = Object.entries(value).filter(
    ([name, member]) => member !== undefined && name !== '$typeName',
  );
  if (members.length === 0 && (value.constructor?.name ?? 'Object') !== 'Object') {
    const message = `A table cannot compare keys of the class ${value.constructor.name}. Give it a toJSON method, or use plain data.`;
    throw new KafkaError('INVALID_OPTION', message);
  }
  const texts = members.map(([name, member]) => `${JSON.stringify(name)}:${canonical(member)}`);
  return `{${texts.sort().join()}}`;
}

function asBuffer(bytes: Uint8Array): Buffer {
  return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
}
