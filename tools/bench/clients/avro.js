// Decodes Avro records whose schema is already cached, and prints the CPU for each. Usage: avro.js CLIENT HOME JOB
import { createRequire } from 'node:module';
import { join } from 'node:path';

const [client, home, job] = process.argv.slice(2);
const { url, count, records, idSum } = JSON.parse(job);
const require = createRequire(join(home, 'index.js'));
const topic = 'orders';

const DECODERS = {
  async xkafka() {
    const { SchemaRegistry } = await import('@x/schema-registry');
    const serde = new SchemaRegistry({ url }).avro();
    return (bytes) => serde.deserialize(bytes, { topic, field: 'value', headers: [] });
  },
  confluent() {
    const { AvroDeserializer, SchemaRegistryClient, SerdeType } = require('@confluentinc/schemaregistry');
    const registry = new SchemaRegistryClient({ baseURLs: [url], createAxiosDefaults: { proxy: false } });
    // Its default strategy asks the registry for the topic's subject, which a reader does not need.
    const deserializer = new AvroDeserializer(registry, SerdeType.VALUE, {
      subjectNameStrategyType: 'TOPIC',
    });
    return (bytes) => deserializer.deserialize(topic, bytes);
  },
  kafkajs() {
    const { SchemaRegistry } = require('@kafkajs/confluent-schema-registry');
    const registry = new SchemaRegistry({ host: url });
    return (bytes) => registry.decode(bytes);
  },
};

const decode = await DECODERS[client]();
const samples = records.map((hex) => Buffer.from(hex, 'hex'));

/** Awaits only a promise, as a consumer does. */
async function decodeAll(rounds) {
  for (let round = 0; round < rounds; round++) {
    let sum = 0;
    for (const bytes of samples) {
      const decoded = decode(bytes);
      sum += (decoded instanceof Promise ? await decoded : decoded).id;
    }
    if (sum !== idSum) throw new Error('The records were decoded wrongly.');
  }
}

const rounds = Math.ceil(count / samples.length);
await decodeAll(Math.ceil(rounds / 5));
const before = process.cpuUsage();
await decodeAll(rounds);
const { user, system } = process.cpuUsage(before);
console.log(JSON.stringify({ cpuMicros: (user + system) / (rounds * samples.length) }));
