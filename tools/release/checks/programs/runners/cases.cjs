// The cases that every test runner runs. `runner` has its `test`, `afterEach`, `load`, and the controls of its fake timers.
const assert = require('node:assert/strict');
const { once } = require('node:events');
const { createServer } = require('node:http');

const PACKAGES = ['@x/kafka', '@x/broker', '@x/retry', '@x/table', '@x/schema-registry', 'kafkajs'];
/** Kafka refuses a record from so far ahead, so the embedded cluster has to follow the fake date too. */
const FAKE_DATE = Date.UTC(2100, 0, 1);
const DAY_MS = 86_400_000;
const TIMEOUT_MS = 60_000;

const CASES = {
  async 'a group reads what a transaction wrote, through a lost reply'({ x, broker, cluster, own, isNow }) {
    const producer = own(new x.Producer({ cluster, transactionalId: 'writer', compression: 'gzip' }));
    const fault = broker.inject({ api: 'Produce', on: 'reply', drop: true });
    await producer.transaction((tx) => tx.send({ topic: 'orders', key: Buffer.from('k'), value: 'one' }));
    const group = new x.ConsumerGroup({ id: 'billing' });
    const consumer = own(new x.Consumer({ cluster, group, value: x.serde.string, startFrom: new Date(0) }));
    consumer.subscribe([/^orders$/]);
    const records = [];
    const stop = new AbortController();
    const running = consumer.run((record) => void records.push(record), { signal: stop.signal });
    await broker.consumed('billing');
    stop.abort();
    await running;

    assert.equal(fault.hits, 1);
    assert.equal(records.map(({ value }) => value).join(), 'one');
    assert.ok(isNow(records[0].timestamp));
  },

  async 'a deadline passes in real time'({ x, broker, cluster, own }) {
    broker.inject({ api: 'Produce', error: 'NOT_ENOUGH_REPLICAS', times: Infinity });
    const producer = own(new x.Producer({ cluster, deliveryTimeoutMs: 200 }));
    await assert.rejects(producer.send({ topic: 'orders', value: 'one' }), { code: 'DELIVERY_TIMED_OUT' });
  },

  async 'a day of fake time ends no connection and no wait'({ x, broker, cluster, own, advance }) {
    const producer = own(new x.Producer({ cluster }));
    await producer.send({ topic: 'orders', value: 'one' });
    const handshakes = broker.inject({ api: 'ApiVersions', delayMs: 1, times: Infinity });
    advance(DAY_MS);
    const sending = producer.send({ topic: 'orders', value: 'two' });
    advance(DAY_MS);

    assert.equal((await sending).offset, 1);
    assert.equal(handshakes.hits, 0);
  },

  async 'a failed record comes back from a retry topic'({ x, broker, cluster, own }) {
    await broker.write('orders', [{ value: 'one' }]);
    const recovery = new x.RetryTopics({ producer: own(new x.Producer({ cluster })), delaysMs: [100] });
    const consumer = own(
      new x.Consumer({ cluster, group: new x.ConsumerGroup({ id: 'billing' }), recovery }),
    );
    consumer.subscribe(['orders']);
    let calls = 0;
    await new Promise((resolve, reject) => {
      const handle = () => (++calls === 1 ? Promise.reject(new Error('Not yet.')) : resolve());
      consumer.run(handle, { retry: { attempts: 1 } }).catch(reject);
    });
    assert.equal(calls, 2);
  },

  async 'a share group and a table read'({ x, broker, cluster, own }) {
    await broker.write('orders', [{ key: 'k', value: 'one' }]);
    const strings = { key: x.serde.string, value: x.serde.string };
    const table = own(await x.Table.open({ cluster, topic: x.topic('orders', strings) }));
    assert.equal(table.get('k'), 'one');

    const consumer = own(
      new x.ShareConsumer({ cluster, group: new x.ShareGroup({ id: 'mail' }), ...strings }),
    );
    consumer.subscribe(['orders']);
    const { value } = await new Promise((resolve, reject) => consumer.run(resolve).catch(reject));
    assert.equal(value, 'one');
  },

  async 'a schema registry answers one request after another'({ x, own }) {
    const server = createServer((_request, response) => response.end('{"schema":"\\"int\\""}'));
    await once(server.listen(0, '127.0.0.1'), 'listening');
    own({ close: () => once(server.close(), 'close', server.closeAllConnections()) });
    const registry = own(new x.SchemaRegistry({ url: `http://127.0.0.1:${server.address().port}` }));
    const context = { topic: 'orders', field: 'value', headers: [] };
    for (const id of [1, 2, 3])
      assert.equal(await registry.avro().deserialize(Buffer.from([0, 0, 0, 0, id, 14]), context), 7);
  },

  async 'the adapter sends, and retries a handler that throws'({ x, broker, own, isNow }) {
    const kafka = new x.Kafka({ brokers: broker.brokers, logLevel: 0, retry: { initialRetryTime: 10 } });
    const clients = [kafka.admin(), kafka.producer(), kafka.consumer({ groupId: 'billing' })];
    const [admin, producer, consumer] = clients;
    for (const client of clients) own({ close: client.disconnect });
    await Promise.all(clients.map((client) => client.connect()));
    await admin.createTopics({ topics: [{ topic: 'mail' }] });
    await producer.send({ topic: 'mail', messages: [{ value: 'one' }] });
    await consumer.subscribe({ topic: 'mail', fromBeginning: true });
    const messages = [];
    await consumer.run({
      async eachMessage({ message }) {
        if (messages.push(message) === 1) throw new Error('Not yet.');
      },
    });
    await broker.consumed('billing');

    assert.equal(messages.map(({ value }) => value).join(), 'one,one');
    assert.ok(isNow(Number(messages[0].timestamp)));
  },
};

/** A socket is listed until a turn or two after it was destroyed. Timers are left out, since the runner has its own. */
async function expectNoSocket() {
  const open = () => process.getActiveResourcesInfo().filter((type) => type.startsWith('TCP'));
  for (let tries = 0; open().length > 0 && tries < 500; tries++)
    await new Promise((resolve) => setTimeout(resolve, 5));
  assert.equal(open().join(), '');
}

/** `modes` says when the timers are faked: 'never', 'after the import' or 'before the import'. */
module.exports = (runner, modes) => {
  let x;
  const owned = [];
  const own = (resource) => owned[owned.push(resource) - 1];
  runner.afterEach(async () => {
    runner.useReal();
    await expectNoSocket();
  });

  for (const mode of modes) {
    for (const [name, run] of Object.entries(CASES)) {
      const body = async () => {
        const startedAt = Date.now();
        const isFake = mode !== 'never';
        if (mode === 'before the import') runner.useFake(FAKE_DATE, name);
        x ??= Object.assign({}, ...(await Promise.all(PACKAGES.map(runner.load))));
        if (mode === 'after the import') runner.useFake(FAKE_DATE, name);
        const isNow = (time) => (isFake ? time === FAKE_DATE : time >= startedAt && time <= Date.now());
        const advance = (ms) => isFake && runner.advance(ms);
        try {
          const broker = own(await x.startBroker({ topics: [{ name: 'orders' }] }));
          const cluster = own(new x.Cluster({ brokers: broker.brokers }));
          await run({ x, broker, cluster, own, isNow, advance });
        } finally {
          for (const resource of owned.splice(0).reverse()) await resource.close();
        }
      };
      runner.test(`${name}, with timers faked ${mode}`, body, TIMEOUT_MS);
    }
  }
};
