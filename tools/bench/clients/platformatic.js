import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { sendArrays } from './arrays.js';

/** Not idempotent, which is its default. */
export async function load(require, job) {
  const { Producer, Consumer, jsonSerializer, jsonDeserializer } = await import(
    pathToFileURL(require.resolve('@platformatic/kafka'))
  );
  const { topic, compression } = job;
  const connection = {
    clientId: 'bench',
    bootstrapBrokers: job.brokers,
    ...(job.caFile && { tls: { ca: readFileSync(job.caFile) } }),
  };
  const headers =
    job.headers && new Map(Object.entries(job.headers).map((pair) => pair.map((text) => Buffer.from(text))));

  return {
    producer() {
      const producer = new Producer({
        ...connection,
        acks: -1,
        compression,
        ...(job.json && { serializers: { value: jsonSerializer } }),
      });
      const message = ({ key, value }) => ({ topic, key, value, headers });
      const send = (messages) => producer.send({ messages });
      const sendAll = {
        arrays: (count, next) => sendArrays(count, () => message(next()), send),
        async stream(count, next) {
          const stream = producer.asStream({ batchSize: 1000, highWaterMark: 5000 });
          for (let left = count; left > 0; left--)
            if (!stream.write(message(next()))) await once(stream, 'drain');
          await stream.close();
        },
      }[job.api];
      return { send: (sample) => send([message(sample)]), sendAll, close: () => producer.close() };
    },

    async consume(groupId, onRecord) {
      const consumer = new Consumer({
        ...connection,
        groupId,
        autocommit: 5000,
        maxWaitTime: 100,
        ...(job.json && { deserializers: { value: jsonDeserializer } }),
        ...(job.protocol && { groupProtocol: job.protocol }),
      });
      // Its default takes all of a fetch's 50 MB from one partition; the others take 1 MiB from each.
      const stream = await consumer.consume({
        topics: [topic],
        mode: 'committed',
        fallbackMode: 'earliest',
        maxBytesPerPartition: 2 ** 20,
      });
      stream.on('data', (message) => onRecord(message.key, message.value));
      return () => consumer.close(true);
    },
  };
}
