import { availableParallelism } from 'node:os';
import { Consumer } from '@x/consumer';
import { Cluster } from '@x/net';
import { Producer } from '@x/producer';
import { serde } from '@x/protocol';
import { Piscina } from 'piscina';
import countPrimes, { type Task } from '../../../../examples/worker-threads.worker.ts';
import type { Figures, Suite } from '../suite.ts';
import { temporaryTopic } from '../workloads.ts';

const WORKER = new URL('../../../../examples/worker-threads.worker.ts', import.meta.url).href;
/** About a millisecond of work. */
const TASK: Task = { below: 30_000 };
const PRIMES = 3245;
const KEYS = 100;
const WARM_UP_TASKS = 50;

export const suite: Suite = {
  about: 'The CPU-heavy handler of examples/worker-threads.ts, on the main thread and on a pool',
  async *cases(bench) {
    const kafka = await bench.kafka();
    const count = bench.scaled(1000);
    await using cluster = new Cluster({ brokers: kafka.brokers });
    await using topic = await temporaryTopic(kafka, 1);
    await using producer = new Producer({ cluster, value: serde.json<Task>() });
    await producer.sendMany(
      Array.from({ length: count }, (_, index) => ({
        topic: topic.name,
        key: String(index % KEYS),
        value: TASK,
      })),
    );

    async function measure(
      handle: (task: Task) => number | Promise<number>,
      concurrency: number,
    ): Promise<Figures> {
      await Promise.all(Array.from({ length: WARM_UP_TASKS }, () => handle(TASK)));
      await using consumer = new Consumer({
        cluster,
        key: serde.string,
        value: serde.json<Task>(),
        stopAt: 'end',
      });
      consumer.subscribe([topic.name]);
      const latest = new Map<string | null, number>();
      let right = 0;
      const start = performance.now();
      await consumer.run(
        async ({ key, value, offset }) => {
          if (value && (await handle(value)) === PRIMES) right++;
          if (offset <= (latest.get(key) ?? -1)) throw new Error(`Key ${key} is out of order.`);
          latest.set(key, offset);
        },
        { concurrency, orderBy: 'key' },
      );
      const elapsedMs = performance.now() - start;
      if (right !== count) throw new Error(`${right} of ${count} records got the right answer.`);
      return { 'wall µs a record': (elapsedMs * 1000) / count, 'records/s': (count * 1000) / elapsedMs };
    }

    const threads = availableParallelism();
    yield {
      title: 'A CPU-heavy handler',
      contenders: [
        { name: 'main thread', run: () => measure(countPrimes, 1) },
        {
          name: 'worker threads',
          async run() {
            await using pool = new Piscina<Task, number>({
              filename: WORKER,
              minThreads: threads,
              maxThreads: threads,
            });
            return await measure((task) => pool.run(task), 2 * threads);
          },
        },
      ],
    };
  },
};
