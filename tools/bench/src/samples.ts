import { hash } from 'node:crypto';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';

export const KEY_BYTES = 10;
const SAMPLES = 10_000;
const STATUSES = ['created', 'paid', 'packed', 'shipped'];

/** Writes the keys and values that every client sends, the same on every run. Values are JSON, or only look like it. */
export async function writeSamples(folder: string, valueBytes: number, json = false): Promise<string> {
  const file = join(folder, `samples-${valueBytes}${json ? '-json' : ''}`);
  const textOf = json ? jsonValue : value;
  await writeFile(
    file,
    Array.from(
      { length: SAMPLES },
      (_, index) => `k${String(index).padStart(KEY_BYTES - 1, '0')}${textOf(index, valueBytes)}`,
    ).join(''),
  );
  return file;
}

const centsOf = (index: number) => ((index % SAMPLES) * 7919) % 65_536;

/** The sum of `cents` in the first `count` JSON values, which repeat in a circle. */
export function centsIn(count: number): number {
  let sum = 0;
  for (let index = 0; index < count; index++) sum += centsOf(index);
  return sum;
}

/** An order whose note pads it to `length`. */
export function jsonValue(index: number, length: number): string {
  const noise = hash('md5', String(index), 'buffer');
  const order = {
    order: noise.toString('hex', 0, 6),
    customer: noise.readUInt16BE(6),
    status: STATUSES[noise.readUInt8(8) % STATUSES.length],
    cents: centsOf(index),
    currency: 'EUR',
    note: '',
  };
  return JSON.stringify({ ...order, note: ''.padEnd(length - JSON.stringify(order).length, 'Ring twice. ') });
}

function value(index: number, length: number): string {
  let text = '';
  for (let part = 0; text.length < length; part++) {
    const noise = hash('md5', `${index}/${part}`, 'buffer');
    text += JSON.stringify({
      order: noise.toString('hex', 0, 6),
      customer: noise.readUInt16BE(6),
      status: STATUSES[noise.readUInt8(8) % STATUSES.length],
      total: noise.readUInt16BE(9) / 100,
      currency: 'EUR',
    });
  }
  return text.slice(0, length);
}
