// The traffic that each tracer watches. It prints the headers that arrived, and ends when all is handled.
module.exports = async ({ Kafka }, within) => {
  const retry = { initialRetryTime: 10 };
  const kafka = new Kafka({ brokers: process.env.KAFKA_BROKERS.split(','), logLevel: 0, retry });
  const producer = kafka.producer();
  const transactional = kafka.producer({ transactionalId: 'writer', idempotent: true });
  await Promise.all([producer.connect(), transactional.connect()]);
  // KafkaJS learns the cluster's id only with its first send, so the spans of these two are not compared.
  for (const each of [producer, transactional])
    await each.send({ topic: 'warm-up', messages: [{ value: '' }] });

  await within('checkout', async () => {
    await producer.send({
      topic: 'orders',
      messages: [{ key: 'a', value: 'one', headers: { own: 'kept' } }],
    });
    await producer.sendBatch({
      topicMessages: [
        { topic: 'orders', messages: [{ key: 'b', value: null, partition: 0 }] },
        {
          topic: 'parcels',
          messages: [
            { key: 'c', value: 'three' },
            { key: 'd', value: 'four' },
          ],
        },
      ],
    });
    const transaction = await transactional.transaction();
    await transaction.send({ topic: 'orders', messages: [{ key: 'e', value: 'five' }] });
    await transaction.commit();
    await producer.send({ topic: 'refused', messages: [{ key: 'no value' }] }).catch(() => {});
  });

  const headers = {};
  const read = async (topic, lastKey, handlers) => {
    const consumer = kafka.consumer({ groupId: topic, maxWaitTimeInMs: 50 });
    await consumer.connect();
    await consumer.subscribe({ topic, fromBeginning: true });
    await new Promise((resolve, reject) => {
      const note = (message) =>
        within(`handle ${message.key}`, async () => {
          headers[message.key] = Object.keys(message.headers).sort();
          if (String(message.key) === lastKey) resolve();
        });
      consumer.run(handlers(note)).catch(reject);
    });
    await consumer.disconnect();
  };
  let failures = 0;
  await read('orders', 'e', (note) => ({
    async eachMessage({ message }) {
      if (String(message.key) === 'b' && failures++ === 0) throw new Error('Not yet.');
      await note(message);
    },
  }));
  await read('parcels', 'd', (note) => ({ eachBatch: ({ batch }) => Promise.all(batch.messages.map(note)) }));
  await Promise.all([producer.disconnect(), transactional.disconnect()]);
  console.log(JSON.stringify(headers));
};
