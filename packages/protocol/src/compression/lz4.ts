import { xxHash32 } from '../wasm/checksums.ts';
import { wasm } from '../wasm/module.ts';
import { type CompressionCodec, take } from './codec.ts';
import { WasmOutput } from './wasm-output.ts';

const MAGIC = 0x184d2204;
const VERSION_1 = 0x40;
const INDEPENDENT_BLOCKS = 0x20;
const BLOCK_CHECKSUMS = 0x10;
const CONTENT_SIZE = 0x08;
const CONTENT_CHECKSUM = 0x04;
/** In a block's length: it is stored as it is. */
const STORED = 0x8000_0000;

const BLOCK_BYTES = 64 * 1024;
/** The magic, independent blocks of 64 KiB with no checksums, and the hash of that choice: as Java writes. */
const FRAME_HEADER = Uint8Array.of(0x04, 0x22, 0x4d, 0x18, VERSION_1 | INDEPENDENT_BLOCKS, 0x40, 0x82);
const END_MARK = Uint8Array.of(0, 0, 0, 0);

/** The LZ4 frame format, as far as Kafka's brokers accept it. */
export const lz4: CompressionCodec = {
  compress(input) {
    const pieces: Uint8Array[] = [FRAME_HEADER];
    for (let at = 0; at < input.length; at += BLOCK_BYTES) {
      pieces.push(compressBlock(input.subarray(at, at + BLOCK_BYTES)));
    }
    return [...pieces, END_MARK];
  },

  decompress(input, maxBytes, allocate) {
    const { flags, blockBytes, length } = readFrameHeader(input);
    const output = new WasmOutput(maxBytes);
    let at = length;
    for (;;) {
      const word = take(input, at, 4).readUInt32LE();
      at += 4;
      if (word === 0) break;
      const block = take(input, at, word % STORED);
      if (block.length > blockBytes) throw new Error('a block is larger than its frame allows');
      at += block.length;
      if (flags & BLOCK_CHECKSUMS) {
        verify(block, take(input, at, 4));
        at += 4;
      }
      if (word >= STORED) output.add(block);
      else decompressBlock(block, blockBytes, output);
    }
    const content = output.join(allocate);
    if (flags & CONTENT_CHECKSUM) verify(content, take(input, at, 4));
    return content;
  },
};

function compressBlock(block: Buffer): Buffer {
  const module = wasm();
  module.input.set(block);
  const length = module.lz4Compress(block.length);
  const shrank = length < block.length;
  const body = shrank ? module.output.subarray(0, length) : block;
  const framed = Buffer.allocUnsafe(4 + body.length);
  framed.writeUInt32LE(shrank ? length : STORED + block.length);
  framed.set(body, 4);
  return framed;
}

function decompressBlock(block: Buffer, blockBytes: number, output: WasmOutput): void {
  const module = wasm();
  module.input.set(block);
  const length = module.lz4Decompress(block.length, output.reserve(blockBytes), blockBytes);
  if (length < 0) throw new Error('a block is malformed');
  output.advance(length);
}

function readFrameHeader(input: Buffer): { flags: number; blockBytes: number; length: number } {
  if (take(input, 0, 6).readUInt32LE() !== MAGIC) throw new Error('it is not an LZ4 frame');
  const flags = input.readUInt8(4);
  const sizeCode = input.readUInt8(5);
  // The lowest bits ask for a dictionary or are reserved.
  if ((flags & 0xc3) !== VERSION_1 || (sizeCode & 0xcf) !== 0x40) {
    throw new Error('its frame has options that Kafka does not allow');
  }
  if (!(flags & INDEPENDENT_BLOCKS)) throw new Error('its blocks are linked, which Kafka does not allow');
  const end = flags & CONTENT_SIZE ? 14 : 6;
  if (take(input, end, 1).readUInt8() !== ((xxHash32(input.subarray(4, end)) >>> 8) & 0xff)) {
    throw new Error('the checksum of its frame header is wrong');
  }
  return { flags, blockBytes: 1 << (8 + 2 * (sizeCode >> 4)), length: end + 1 };
}

function verify(bytes: Buffer, checksum: Buffer): void {
  if (xxHash32(bytes) !== checksum.readUInt32LE()) throw new Error('a checksum is wrong');
}
