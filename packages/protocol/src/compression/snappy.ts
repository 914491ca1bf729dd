import { AREA_BYTES, instantiate, type Wasm, wasm } from '../wasm/module.ts';
import { type CompressionCodec, OutputLimitError, take } from './codec.ts';
import { WasmOutput } from './wasm-output.ts';

/** The magic of xerial's snappy-java, then its version and the oldest version that can read it. */
const XERIAL_HEADER = Buffer.from('82534e41505059000000000100000001', 'hex');
const XERIAL_MAGIC = XERIAL_HEADER.subarray(0, 8);
const BLOCK_BYTES = 32 * 1024;
/** The best that the format can do is 64 bytes from 3. */
const MAX_RATIO = 22;

/** Writes xerial's framing, as Java does. Reads that, and the single raw block of other clients. */
export const snappy: CompressionCodec = {
  compress(input) {
    const pieces: Uint8Array[] = [XERIAL_HEADER];
    for (let at = 0; at < input.length; at += BLOCK_BYTES) {
      pieces.push(compressBlock(input.subarray(at, at + BLOCK_BYTES)));
    }
    return pieces;
  },

  decompress(input, maxBytes, allocate) {
    const output = new WasmOutput(maxBytes);
    for (const block of blocksOf(input)) decompressBlock(block, output);
    return output.join(allocate);
  },
};

function* blocksOf(input: Buffer): Generator<Buffer> {
  if (!XERIAL_MAGIC.equals(input.subarray(0, XERIAL_MAGIC.length))) return yield input;
  for (let at = XERIAL_HEADER.length; at < input.length; ) {
    const block = take(input, at + 4, take(input, at, 4).readUInt32BE());
    yield block;
    at += 4 + block.length;
  }
}

function compressBlock(block: Buffer): Buffer {
  const module = wasm();
  module.input.set(block);
  const length = module.snappyCompress(block.length);
  const framed = Buffer.allocUnsafe(4 + length);
  framed.writeUInt32BE(length);
  module.output.copy(framed, 4, 0, length);
  return framed;
}

function decompressBlock(block: Buffer, output: WasmOutput): void {
  const { size, elements } = readBlock(block);
  if (size > block.length * MAX_RATIO) throw new Error('a block claims more bytes than it can hold');
  if (size > output.room) throw new OutputLimitError();
  if (Math.max(size, elements.length) <= AREA_BYTES) {
    decode(wasm(), elements, output.reserve(size), size);
    output.advance(size);
  } else {
    const module = instantiate(elements.length, size);
    decode(module, elements, 0, size);
    output.add(Buffer.from(module.output.subarray(0, size)));
  }
}

function decode(module: Wasm, elements: Buffer, start: number, size: number): void {
  module.input.set(elements);
  const to = module.output.byteOffset + start;
  if (!module.snappyDecompress(elements.length, to, size)) throw new Error('a block is malformed');
}

/** A block is its decompressed size, as a varint, and then its elements. */
function readBlock(block: Buffer): { size: number; elements: Buffer } {
  let size = 0;
  for (const [index, byte] of block.subarray(0, 5).entries()) {
    size += (byte & 0x7f) * 2 ** (7 * index);
    if (byte < 0x80) return { size, elements: block.subarray(index + 1) };
  }
  throw new Error('a block has no length');
}
