import { once } from 'node:events';
import { promisify } from 'node:util';
import { sendArrays } from './arrays.js';

const QUEUED = 50_000;

/** Through its promise API, and through the faster callback API that it has from node-rdkafka. */
export function load(require, job) {
  const { KafkaJS, Producer, KafkaConsumer } = require('@confluentinc/kafka-javascript');
  const { topic, headers, json } = job;
  const connection = {
    'bootstrap.servers': job.brokers?.join(),
    'socket.nagle.disable': true,
    ...(job.caFile && { 'security.protocol': 'ssl', 'ssl.ca.location': job.caFile }),
  };
  const producing = {
    ...connection,
    acks: -1,
    'linger.ms': job.lingerMs,
    'compression.codec': job.compression,
  };
  // By default a full queue stops fetching for a whole second.
  const consuming = {
    ...connection,
    'fetch.wait.max.ms': 100,
    'fetch.queue.backoff.ms': 10,
    ...(job.protocol && { 'group.protocol': job.protocol }),
  };
  const encode = (value) => (json ? Buffer.from(JSON.stringify(value)) : value);
  const decode = (value) => (json ? JSON.parse(value.toString()) : value);
  const kafka = () => new KafkaJS.Kafka({ log_level: 3 });

  async function promiseProducer() {
    const producer = kafka().producer(producing);
    await producer.connect();
    const message = ({ key, value }) => ({ key, value: encode(value), headers });
    const send = (messages) => producer.send({ topic, messages });
    return {
      send: (sample) => send([message(sample)]),
      sendAll: (count, next) => sendArrays(count, () => message(next()), send),
      close: () => producer.disconnect(),
    };
  }

  async function callbackProducer() {
    const producer = new Producer({ ...producing, dr_cb: true });
    await once(producer.connect(), 'ready');
    producer.setPollInBackground(true);
    const list = headers && Object.entries(headers).map(([name, value]) => ({ [name]: value }));
    producer.on('delivery-report', (error, { opaque }) => (error ? opaque.reject(error) : opaque.resolve()));
    const send = ({ key, value }) => {
      const outcome = Promise.withResolvers();
      producer.produce(topic, null, encode(value), key, undefined, outcome, list);
      return outcome.promise;
    };
    const sendAll = (count, next) =>
      new Promise((resolve, reject) => {
        let sent = 0;
        let acknowledged = 0;
        const fill = () => {
          for (; sent < count && sent - acknowledged < QUEUED; sent++) {
            const { key, value } = next();
            producer.produce(topic, null, encode(value), key, undefined, undefined, list);
          }
        };
        producer.removeAllListeners('delivery-report').on('delivery-report', (error) => {
          if (error) reject(error);
          else if (++acknowledged === count) resolve();
          else if (acknowledged % 1000 === 0) fill();
        });
        fill();
      });
    return { send, sendAll, close: () => promisify(producer.disconnect).call(producer) };
  }

  async function promiseConsumer(group, onRecord) {
    const settings = { 'group.id': group, 'auto.offset.reset': 'earliest', 'js.consumer.max.batch.size': -1 };
    const consumer = kafka().consumer({ ...consuming, ...settings });
    await consumer.connect();
    await consumer.subscribe({ topics: [topic] });
    await consumer.run({
      async eachBatch({ batch }) {
        for (const message of batch.messages) onRecord(message.key, decode(message.value));
      },
    });
    return () => consumer.disconnect();
  }

  async function callbackConsumer(group, onRecord) {
    const consumer = new KafkaConsumer(
      { ...consuming, 'group.id': group },
      { 'auto.offset.reset': 'earliest' },
    );
    await once(consumer.connect(), 'ready');
    consumer.subscribe([topic]);
    if (job.api === 'flowing') {
      // By default its thread sleeps for half a second whenever it has found nothing.
      consumer.setDefaultConsumeLoopTimeoutDelay(0);
      consumer.setDefaultConsumeTimeout(100);
      consumer.on('data', (message) => onRecord(message.key, decode(message.value))).consume();
      return () => promisify(consumer.disconnect).call(consumer);
    }
    // A call waits this long for more records before it gives those that it has.
    consumer.setDefaultConsumeTimeout(10);
    const take = promisify(consumer.consume).bind(consumer, job.lingerMs === 0 ? 1 : 1000);
    let open = true;
    const running = (async () => {
      while (open) for (const message of await take()) onRecord(message.key, decode(message.value));
    })();
    return async () => {
      open = false;
      await running;
      await promisify(consumer.disconnect).call(consumer);
    };
  }

  return {
    producer: job.api === 'callback' && job.work !== 'end-to-end' ? callbackProducer : promiseProducer,
    consume: job.api === 'eachBatch' ? promiseConsumer : callbackConsumer,
  };
}
