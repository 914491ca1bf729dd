import { readFileSync } from 'node:fs';

/** With its defaults: idempotent, CRCs checked, read-committed. */
export async function load(_require, job) {
  const [{ Cluster }, { Producer }, { Consumer }, { ConsumerGroup }] = await Promise.all([
    import('@x/net'),
    import('@x/producer'),
    import('@x/consumer'),
    import('@x/group-coordinator'),
  ]);
  const { topic, brokers, compression, protocol } = job;
  const value = job.json ? (await import('@x/protocol')).serde.json() : undefined;
  const connect = () => new Cluster({ brokers, tls: job.caFile && { ca: readFileSync(job.caFile) } });
  const headers = job.headers && Object.entries(job.headers).map(([name, text]) => [name, Buffer.from(text)]);

  return {
    producer() {
      const cluster = connect();
      const lingerMs = job.api.includes('lingerMs') ? job.lingerMs : undefined;
      const producer = new Producer({ cluster, compression, value, lingerMs });
      const record = ({ key, value }) => ({ topic, key, value, headers });
      return {
        send: (sample) => producer.send(record(sample)),
        async sendAll(count, next) {
          let left = count;
          const step = () => (left-- > 0 ? { done: false, value: record(next()) } : { done: true });
          await producer.sendMany({ [Symbol.iterator]: () => ({ next: step }) });
        },
        close: () => producer.close().then(() => cluster.close()),
      };
    },

    consume(id, onRecord) {
      const cluster = connect();
      const consumer = new Consumer({ cluster, group: new ConsumerGroup({ id, protocol }), value });
      consumer.subscribe([topic]);
      let open = true;
      const running = {
        runBatches: () =>
          consumer.runBatches(({ records }) => {
            for (const record of records) onRecord(record.key, record.value);
          }),
        run: () => consumer.run((record) => onRecord(record.key, record.value)),
        async poll() {
          while (open)
            for (const record of await consumer.poll({ timeoutMs: 100 })) onRecord(record.key, record.value);
        },
        async 'for await'() {
          for await (const record of consumer) onRecord(record.key, record.value);
        },
      }[job.api]();
      return async () => {
        open = false;
        if (job.api === 'poll') await running;
        await consumer.close();
        await running;
        await cluster.close();
      };
    },
  };
}
