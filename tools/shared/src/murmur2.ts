const MULTIPLIER = 0x5bd1e995;
const SEED = 0x9747b28c;
/** Past this length, Node encodes a string faster than a loop does. */
const SHORT_KEY = 64;
const scratch = /* @__PURE__ */ Buffer.allocUnsafeSlow(1024);

/** The hash of Java's `Utils.murmur2`, as a signed 32-bit integer. */
export function murmur2(key: string | Uint8Array): number {
  if (typeof key !== 'string') return hashBytes(key, key.length);
  if (key.length <= SHORT_KEY && copyAscii(key)) return hashBytes(scratch, key.length);
  if (key.length * 3 <= scratch.length) return hashBytes(scratch, scratch.write(key));
  return murmur2(Buffer.from(key));
}

function copyAscii(key: string): boolean {
  let seen = 0;
  for (let i = 0; i < key.length; i++) {
    const code = key.charCodeAt(i);
    seen |= code;
    scratch[i] = code;
  }
  return seen < 0x80;
}

function hashBytes(bytes: Uint8Array, length: number): number {
  const whole = length & ~3;
  let hash = SEED ^ length;
  for (let i = 0; i < whole; i += 4) {
    let word =
      (bytes[i] ?? 0) |
      ((bytes[i + 1] ?? 0) << 8) |
      ((bytes[i + 2] ?? 0) << 16) |
      ((bytes[i + 3] ?? 0) << 24);
    word = Math.imul(word, MULTIPLIER);
    hash = Math.imul(hash, MULTIPLIER) ^ Math.imul(word ^ (word >>> 24), MULTIPLIER);
  }
  if (whole < length) {
    for (let i = whole; i < length; i++) hash ^= (bytes[i] ?? 0) << (8 * (i - whole));
    hash = Math.imul(hash, MULTIPLIER);
  }
  hash = Math.imul(hash ^ (hash >>> 13), MULTIPLIER);
  return hash ^ (hash >>> 15);
}
