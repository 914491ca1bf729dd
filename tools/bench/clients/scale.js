// Writes or reads one topic, and reports the CPU that it took and the memory that the open client then holds.
import { queryObjects } from 'node:v8';
import { Consumer } from '@x/consumer';
import { ConsumerGroup } from '@x/group-coordinator';
import { Cluster } from '@x/net';
import { Producer } from '@x/producer';

const { work, brokers, topic, partitions, stretch, keys, count, warmUpCount, bufferBytes, group } =
  JSON.parse(process.argv[2]);
const value = Buffer.alloc(100, 'x');
const KEYS = Array.from({ length: keys ?? 0 }, (_, index) => String(index).padStart(10, 'k'));

function heldBytes() {
  // It collects the garbage first.
  queryObjects(Cluster);
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return { heap: heapUsed, buffers: arrayBuffers };
}

function* inStretches(total) {
  for (let index = 0; index < total; index++)
    yield { topic, value, toPartition: Math.floor(index / stretch) % partitions };
}

function* keyed(total) {
  for (let index = 0; index < total; index++) yield { topic, value, key: KEYS[index % keys] };
}

const records = keys ? keyed : inStretches;

/** Each calls `begin` when it has connected and warmed up, and leaves its client open. */
const WORK = {
  async produce(cluster, begin) {
    const producer = new Producer({ cluster, bufferBytes });
    const warmUp = await producer.sendMany(records(warmUpCount));
    begin();
    const { count: measured } = await producer.sendMany(records(count));
    return { client: producer, measured, total: warmUp.count + measured };
  },
  async consume(cluster, begin) {
    const consumer = new Consumer({ cluster, group: new ConsumerGroup({ id: group }) });
    consumer.subscribe([topic]);
    let total = (await consumer.poll({ timeoutMs: 120_000 })).length;
    const warmUp = total;
    begin();
    while (total < count) total += (await consumer.poll()).length;
    await consumer.commit();
    return { client: consumer, measured: total - warmUp, total };
  },
};

const before = heldBytes();
const cluster = new Cluster({ brokers });
let cpuAtStart;
let startedAt;
const { client, measured, total } = await WORK[work](cluster, () => {
  cpuAtStart = process.cpuUsage();
  startedAt = performance.now();
});
const { user, system } = process.cpuUsage(cpuAtStart);
const perSecond = measured / ((performance.now() - startedAt) / 1000);
const after = heldBytes();
const held = { heapBytes: after.heap - before.heap, bufferBytes: after.buffers - before.buffers };
console.log(JSON.stringify({ total, cpuUs: (user + system) / measured, perSecond, ...held }));
await client.close();
await cluster.close();
