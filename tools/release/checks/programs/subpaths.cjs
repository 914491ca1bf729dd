// Loads every subpath by `require` and by `import`, and fails if they differ or hold two copies of a class.
const assert = require('node:assert/strict');
const { once } = require('node:events');
const { Worker } = require('node:worker_threads');

const SUBPATHS = Object.keys(require('xkafka/package.json').exports).filter(
  (path) => !path.endsWith('.json'),
);
const WRONG = { unheardOf: true };
const MISTAKES = {
  broker: ({ startBroker }) => startBroker(WRONG),
  retry: ({ RetryTopics }) => new RetryTopics(WRONG),
  table: ({ Table }) => Table.open(WRONG),
  'schema-registry': ({ SchemaRegistry }) => new SchemaRegistry(WRONG),
  otel: ({ instrument }) => instrument(WRONG),
  zookeeper: ({ ZooKeeperGroup }) => new ZooKeeperGroup(WRONG),
  kerberos: ({ kerberos }) => kerberos(WRONG),
};

async function check(load) {
  const { Cluster, KafkaError, Producer, serde, topic } = await load('xkafka');
  for (const [subpath, mistake] of Object.entries(MISTAKES)) {
    const error = await Promise.resolve(load(`xkafka/${subpath}`))
      .then(mistake)
      .catch((error) => error);
    assert.equal(error.constructor, KafkaError, subpath);
  }

  const broker = await (await load('xkafka/broker')).startBroker({ topics: [{ name: 'prices' }] });
  const cluster = new Cluster({ brokers: broker.brokers });
  const prices = topic('prices', { key: serde.string, value: serde.string });
  const producer = new Producer({ cluster });
  await producer.send({ topic: prices, key: 'tea', value: '3' });
  const adapter = new (await load('xkafka/kafkajs')).Kafka({ brokers: broker.brokers }).producer();
  await adapter.connect();
  await adapter.send({ topic: 'prices', messages: [{ key: 'milk', value: '1' }] });
  await adapter.disconnect();
  const table = await (await load('xkafka/table')).Table.open({ cluster, topic: prices });
  assert.deepEqual([table.get('tea'), table.get('milk')], ['3', '1']);
  for (const each of [table, producer, cluster, broker]) await each.close();

  // The heartbeat thread makes its own mechanism from this URL.
  const { moduleUrl } = (await load('xkafka/kerberos')).kerberos();
  const source = `import(${JSON.stringify(moduleUrl)}).then((module) =>
    require('node:worker_threads').parentPort.postMessage(module.default.mechanism))`;
  assert.deepEqual(await once(new Worker(source, { eval: true }), 'message'), ['GSSAPI']);

  const modules = await Promise.all(SUBPATHS.map((path) => load(`xkafka${path.slice(1)}`)));
  return modules.map((module) => Object.keys(module).sort());
}

(async () => {
  assert.deepEqual(await check(require), await check((name) => import(name)));
  console.log(SUBPATHS.join(' '));
})();
