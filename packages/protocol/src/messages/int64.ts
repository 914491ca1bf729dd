/**
 * Exact up to 2^53. What fits 32 bits comes back as V8's small integer. Arithmetic would make a float of it, and the
 * first float stored in a field has V8 rebuild every object of that class: each partition, several times over.
 */
export function readInt64(bytes: Buffer, at: number): number {
  const high = bytes.readInt32BE(at);
  const low = bytes.readInt32BE(at + 4);
  return high === low >> 31 ? low : high * 2 ** 32 + (low >>> 0);
}
