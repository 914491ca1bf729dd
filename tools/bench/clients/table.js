// Opens a table of small keys, and prints what that took. Usage: node --expose-gc table.js JOB
import { Cluster } from '@x/net';
import { serde, topic } from '@x/protocol';
import { Table } from '@x/table';

const { brokers, name, count } = JSON.parse(process.argv[2]);
const users = topic(name, { key: serde.string, value: serde.json() });

function heapUsed() {
  globalThis.gc();
  return process.memoryUsage().heapUsed;
}

const heapBefore = heapUsed();
const [start, cpuBefore] = [performance.now(), process.cpuUsage()];
const table = await Table.open({ cluster: new Cluster({ brokers }), topic: users });
const [ms, { user, system }] = [performance.now() - start, process.cpuUsage(cpuBefore)];
if (table.size !== count) throw new Error(`The table has ${table.size} keys of ${count}.`);
const figures = {
  'CPU ms': (user + system) / 1000,
  ms,
  'Heap MB': (heapUsed() - heapBefore) / 1e6,
  'Estimate MB': table.bytes / 1e6,
};
console.log(JSON.stringify(figures));
