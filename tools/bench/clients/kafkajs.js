import { readFileSync } from 'node:fs';
import { sendArrays } from './arrays.js';

const CODECS = {
  LZ4(require) {
    const { compressFrameSync, decompressFrameSync } = require('lz4-napi');
    return { compress: ({ buffer }) => compressFrameSync(buffer), decompress: decompressFrameSync };
  },
  Snappy(require) {
    const { compressSync, uncompressSync } = require('snappy');
    const decompress = (bytes) => {
      if (bytes[0] !== 0x82 || bytes[1] !== 0x53) return uncompressSync(bytes);
      const blocks = [];
      for (let at = 16; at < bytes.length; at += 4 + bytes.readUInt32BE(at)) {
        blocks.push(uncompressSync(bytes.subarray(at + 4, at + 4 + bytes.readUInt32BE(at))));
      }
      return Buffer.concat(blocks);
    };
    return { compress: ({ buffer }) => compressSync(buffer), decompress };
  },
  ZSTD(require) {
    const { zstdCompressSync, zstdDecompressSync } = require('node:zlib');
    return {
      compress: ({ buffer }) => zstdCompressSync(buffer),
      decompress: (bytes) => zstdDecompressSync(bytes),
    };
  },
};

/** Not idempotent, which in KafkaJS would allow one request at a time. */
export function load(require, job) {
  const { Kafka, CompressionCodecs, CompressionTypes, Partitioners, logLevel } = require('kafkajs');
  const { topic, brokers, headers, json } = job;
  const type = Object.keys(CompressionTypes).find((name) => name.toLowerCase() === job.compression);
  const compression = CompressionTypes[type];
  if (type in CODECS) {
    const codec = CODECS[type](require);
    CompressionCodecs[compression] = () => codec;
  }
  const connect = () =>
    new Kafka({ brokers, ssl: job.caFile && { ca: readFileSync(job.caFile) }, logLevel: logLevel.NOTHING });

  return {
    async producer() {
      const producer = connect().producer({ createPartitioner: Partitioners.DefaultPartitioner });
      await producer.connect();
      const message = ({ key, value }) => ({ key, value: json ? JSON.stringify(value) : value, headers });
      const send = (messages) => producer.send({ topic, messages, acks: -1, compression });
      return {
        send: (sample) => send([message(sample)]),
        sendAll: (count, next) => sendArrays(count, () => message(next()), send),
        close: () => producer.disconnect(),
      };
    },

    async consume(groupId, onRecord) {
      const consumer = connect().consumer({ groupId, maxWaitTimeInMs: 100 });
      await consumer.connect();
      await consumer.subscribe({ topic, fromBeginning: true });
      const take = ({ key, value }) => onRecord(key, json ? JSON.parse(value.toString()) : value);
      const handlers = {
        eachMessage: async ({ message }) => take(message),
        async eachBatch({ batch }) {
          for (const message of batch.messages) take(message);
        },
      };
      await consumer.run({ autoCommitInterval: 5000, [job.api]: handlers[job.api] });
      return () => consumer.disconnect();
    },
  };
}
