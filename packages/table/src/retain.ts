// Approximate sizes on V8's heap.
import { isUint8Array } from 'node:util/types';

const SLOT_BYTES = 8;
const NUMBER_BYTES = 16;
const STRING_BYTES = 24;
const OBJECT_BYTES = 56;
const BUFFER_BYTES = 200;
/** Deeper members are not looked at, which also ends the walk of a value that contains itself. */
const MAX_DEPTH = 64;

/** Prepares decoded keys and values to be kept, and estimates the memory that they take. */
export class Retainer {
  /** The size of all that was retained since `begin`. */
  bytes = 0;
  #objectsLeft = 0;

  /** A value may lead to large things that it shares with others, so the walk is limited by the record's size. */
  begin(recordBytes: number): void {
    this.bytes = 0;
    this.#objectsLeft = 64 + 4 * recordBytes;
  }

  /** Bytes that are a view get memory of their own, since they would keep all that was fetched with them. */
  retain(value: unknown, depth = 0): unknown {
    if (typeof value === 'string')
      this.bytes += STRING_BYTES + value.length * (/[^\0-\xff]/.test(value) ? 2 : 1);
    else if (typeof value !== 'object' || value === null) this.bytes += isInline(value) ? 0 : NUMBER_BYTES;
    else if (isUint8Array(value)) {
      this.bytes += BUFFER_BYTES + value.length;
      if (value.buffer.byteLength > value.length) return ownCopy(value);
    } else if (depth < MAX_DEPTH && this.#objectsLeft-- > 0) {
      this.bytes += OBJECT_BYTES;
      if (Array.isArray(value)) for (const index of value.keys()) this.#retainMember(value, index, depth);
      else for (const name of Object.keys(value)) this.#retainMember(value, name, depth);
    }
    return value;
  }

  #retainMember(holder: object, name: string | number, depth: number): void {
    const member: unknown = Reflect.get(holder, name);
    const kept = this.retain(member, depth + 1);
    this.bytes += SLOT_BYTES;
    if (!Object.is(kept, member)) Reflect.set(holder, name, kept);
  }
}

function isInline(value: unknown): boolean {
  return typeof value === 'number' ? (value | 0) === value : typeof value !== 'bigint';
}

function ownCopy(view: Uint8Array): Uint8Array {
  const copy = Buffer.isBuffer(view) ? Buffer.allocUnsafeSlow(view.length) : new Uint8Array(view.length);
  copy.set(view);
  return copy;
}
