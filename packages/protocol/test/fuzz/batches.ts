import assert from 'node:assert';
import zlib from 'node:zlib';
import { codecFor } from '../../src/compression/index.ts';
import { buildBatch, COMPRESSIONS, openBatch } from '../../src/records/index.ts';
import { legacyMessage, legacyWrapper, resealLegacy } from '../records/legacy-support.ts';
import { batchesOf, drain, recordsOf, reseal, sampleBytes, withBody } from '../records/support.ts';
import { mutate } from './mutate.ts';

const MIB = 2 ** 20;
const LIMIT = 8 * MIB;

/** The CRC does not cover a batch's offset or leader epoch. */
const contentOf = (records) => records.map(({ offset, leaderEpoch, ...content }) => content);

export function* batches(rounds) {
  const records = Array.from({ length: 8 }, (_, index) => ({
    timestamp: index * 1000,
    key: `key-${index}`,
    value: sampleBytes(index, index * 40),
    headers: [['trace', index % 2 ? null : 'abc']],
  }));
  const plain = buildBatch(records);
  const written = contentOf(recordsOf(plain));
  for (const compression of COMPRESSIONS) {
    const batch = buildBatch(records, { compression });
    const compress = (body) => (compression === 'none' ? [body] : codecFor(compression).compress(body));
    for (let round = 0; round < rounds; round++) {
      yield () => {
        const read = recordsOf(mutate(batch, 0), LIMIT);
        // With nothing read it was a fragment, past which no position moves.
        if (read.length > 0) assert.deepStrictEqual(contentOf(read), written);
      };
      // With a right CRC, the damage reaches the codec; under a right codec, it reaches the records.
      yield () => recordsOf(reseal(mutate(mutate(batch, 21), 21)), LIMIT);
      if (round % 4 === 0)
        yield () => recordsOf(withBody(batch, ...compress(mutate(plain.subarray(61), 0))), LIMIT);
    }
    assert.deepStrictEqual(contentOf(recordsOf(batch)), written, `Bad input has left ${compression} broken`);
  }
}

export function* legacyBatches(rounds) {
  for (const magic of [0, 1]) {
    const messages = Array.from({ length: 8 }, (_, offset) =>
      legacyMessage({
        magic,
        offset,
        timestamp: offset,
        key: `key-${offset}`,
        value: sampleBytes(offset, 40),
      }),
    );
    const inner = Buffer.concat(messages);
    for (const compression of COMPRESSIONS.slice(0, 4)) {
      const wrap = (bytes) => legacyWrapper({ magic, offset: 7, compression }, bytes);
      const batch = compression === 'none' ? messages[7] : wrap(inner);
      const written = contentOf(recordsOf(batch));
      for (let round = 0; round < rounds / 2; round++) {
        yield () => {
          const read = recordsOf(mutate(batch, 0), LIMIT);
          if (read.length > 0) assert.deepStrictEqual(contentOf(read), written);
        };
        yield () => recordsOf(resealLegacy(mutate(mutate(batch, 17), 17)), LIMIT);
        if (compression !== 'none') yield () => recordsOf(wrap(mutate(inner, 0)), LIMIT);
      }
    }
  }
}

/** Batches large enough for the thread pool, and for several blocks. */
export function* largeBatches(rounds) {
  const value = sampleBytes(1, 300_000, 256);
  for (const compression of COMPRESSIONS.slice(1)) {
    const batch = buildBatch([{ value }], { compression });
    for (let round = 0; round < rounds / 50; round++) yield () => openInBackground(reseal(mutate(batch, 61)));
  }
}

export function* bombs() {
  for (const bytes of bombBatches()) {
    yield () => recordsOf(bytes, LIMIT);
    yield () => openInBackground(bytes);
  }
  // Within the limit, but in a million pieces. What they hold is no record.
  const [frameHeader, endMark] = codecFor('lz4').compress(Buffer.alloc(0));
  const blocks = Buffer.alloc(1_000_000 * 5, '0100008061', 'hex');
  yield () =>
    recordsOf(withBody(buildBatch([{}], { compression: 'lz4' }), frameHeader, blocks, endMark), LIMIT);
}

async function openInBackground(bytes) {
  for (const batch of batchesOf(bytes)) drain(await openBatch(batch, LIMIT));
}

/** Each would take hundreds of MiB. */
function* bombBatches() {
  const zeros = Buffer.alloc(MIB);
  const bomb = (compression, ...body) => withBody(buildBatch([{}], { compression }), ...body);
  const times = (count, pieces) => Array(count).fill(Buffer.concat(pieces));

  yield bomb('gzip', ...times(1024, [zlib.gzipSync(zeros)]));
  yield legacyMessage({ attributes: 1, value: Buffer.concat(times(1024, [zlib.gzipSync(zeros)])) });
  yield bomb('zstd', ...times(1024, [zlib.zstdCompressSync(zeros)]));
  // One frame of unstated size, whose every four bytes are a run of 128 KiB.
  yield bomb('zstd', Buffer.from(`28b52ffd0058${'02001000'.repeat(65_536)}03001000`, 'hex'));
  const [frameHeader, ...blocks] = codecFor('lz4').compress(zeros);
  yield bomb('lz4', frameHeader, ...times(1024, blocks.slice(0, -1)), blocks.at(-1));
  const [xerialHeader, ...chunks] = codecFor('snappy').compress(zeros);
  yield bomb('snappy', xerialHeader, ...times(512, chunks));
  // One raw block that says 512 MiB and holds nearly as much.
  yield bomb('snappy', Buffer.from('80808080020000', 'hex'), Buffer.alloc(24 * MIB, 'fe0100', 'hex'));
  const frame = zlib.zstdCompressSync('a');
  yield bomb('zstd', Buffer.alloc(200_000 * frame.length, frame));
  // A well-formed record with three million headers of two bytes.
  const record = Buffer.concat([
    Buffer.from('92b6dc05' + '0000000101' + '809bee02', 'hex'),
    Buffer.alloc(6_000_000),
  ]);
  yield bomb('gzip', zlib.gzipSync(record));
}
