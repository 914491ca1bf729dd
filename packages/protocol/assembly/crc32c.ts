import { CRC_TABLES, CRC_TAIL, INPUT } from './layout';

const POLYNOMIAL: u32 = 0x82f63b78;
const WORD: usize = 16;
/** Bytes for each power of x in `folded`. More leave the tables a longer tail; at 1, loads wait for recent stores. */
const STEP: usize = 2;
const TAIL_BYTES: usize = 209 * STEP;

function entry(table: usize, byte: u32): u32 {
  return load<u32>(CRC_TABLES + (table << 10) + ((byte & 0xff) << 2));
}

function fillTables(): void {
  for (let byte: u32 = 0; byte < 256; byte++) {
    let crc = byte;
    for (let table: usize = 0; table < 16; table++) {
      for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? POLYNOMIAL : 0);
      store<u32>(CRC_TABLES + (table << 10) + (byte << 2), crc);
    }
  }
}
fillTables();

function slice(table: usize, bytes: u32): u32 {
  return (
    inline.always(entry(table + 3, bytes)) ^
    inline.always(entry(table + 2, bytes >>> 8)) ^
    inline.always(entry(table + 1, bytes >>> 16)) ^
    inline.always(entry(table, bytes >>> 24))
  );
}

function byTables(crc: u32, at: usize, end: usize): u32 {
  for (; at + WORD <= end; at += WORD) {
    crc =
      inline.always(slice(0, load<u32>(at, 12))) ^
      inline.always(slice(4, load<u32>(at, 8))) ^
      inline.always(slice(8, load<u32>(at, 4))) ^
      inline.always(slice(12, load<u32>(at) ^ crc));
  }
  for (; at < end; at++) crc = (crc >>> 8) ^ entry(0, crc ^ load<u8>(at));
  return crc;
}

/**
 * WebAssembly has no carry-less multiply. But x^209 + x^144 + x^54 + x^39 + x^14 + 1 is a multiple of the polynomial,
 * and so is its 16th power: a byte can be dropped once it is XORed into five later ones.
 */
function folded(at: usize): v128 {
  const from = at - TAIL_BYTES;
  const far = v128.xor(v128.load(from), v128.load(from, 14 * STEP));
  const near = v128.xor(v128.load(from, 39 * STEP), v128.load(from, 54 * STEP));
  return v128.xor(v128.xor(far, near), v128.xor(v128.load(from, 144 * STEP), v128.load(at)));
}

/** Carries the register `crc` over `length` bytes of input, which it overwrites, with up to a word behind them. */
export function crc32c(crc: u32, length: usize): u32 {
  const end = INPUT + length;
  if (length < TAIL_BYTES + 8 * WORD) return byTables(crc, INPUT, end);

  store<u32>(INPUT, load<u32>(INPUT) ^ crc);
  const tail = INPUT + ((length - TAIL_BYTES) & ~(WORD - 1));
  let at = INPUT;
  for (; at < tail; at += WORD) v128.store(at, inline.always(folded(at)));
  // The last bytes are kept, so they must not be folded into one another.
  for (let to = CRC_TAIL; at < end; to += WORD, at += WORD) {
    v128.store(to, inline.always(folded(at)));
    v128.store(at, i32x4.splat(0));
  }
  return byTables(0, CRC_TAIL, CRC_TAIL + end - tail);
}
