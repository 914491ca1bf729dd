// Spreads a CPU-heavy handler over a thread for each core. Records with the same key are still handled in order.
// Usage: worker-threads.ts TOPIC GROUP
import { availableParallelism } from 'node:os';
import { Piscina } from 'piscina';
import { Cluster, Consumer, ConsumerGroup, serde } from 'xkafka';
import type { Task } from './worker-threads.worker.ts';

const [topic = 'tasks', id = 'primes'] = process.argv.slice(2);
const threads = availableParallelism();

// The pool is declared first so that it closes last, when no handler needs it any more.
const filename = new URL('worker-threads.worker.ts', import.meta.url).href;
await using pool = new Piscina<Task, number>({ filename, minThreads: threads, maxThreads: threads });
await using cluster = new Cluster({ brokers: (process.env.KAFKA_BROKERS ?? 'localhost:9092').split(',') });
const group = new ConsumerGroup({ id });
await using consumer = new Consumer({ cluster, group, key: serde.string, value: serde.json<Task>() });
consumer.subscribe([topic]);
// The close lets the running tasks finish, and commits them.
process.once('SIGTERM', () => consumer.close());

await consumer.run(
  async ({ key, value, offset }) => {
    if (value === null) return;
    // Pass a decoded value, as here, or a copy of the bytes: `new Uint8Array(value)`. A record's Buffer shares up to
    // 64 KiB with other records, so it cannot be transferred, and posting it would clone all of that.
    const primes = await pool.run(value);
    console.log(JSON.stringify({ name: 'counted', key, offset, primes }));
  },
  // A record is done only when its task is, so `concurrency` bounds the pool's queue. Two for each thread keep all busy.
  { concurrency: 2 * threads, orderBy: 'key' },
);
