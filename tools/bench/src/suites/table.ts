import { randomUUID } from 'node:crypto';
import { fileURLToPath } from 'node:url';
import { Cluster } from '@x/net';
import { Producer } from '@x/producer';
import { runChild } from '../child.ts';
import type { Figures, Suite } from '../suite.ts';

const CLIENT = fileURLToPath(new URL('../../clients/table.js', import.meta.url));

function* users(topic: string, count: number) {
  for (let index = 0; index < count; index++)
    yield {
      topic,
      key: `user-${index}`,
      value: JSON.stringify({ name: `Customer ${index}`, tier: index % 3 }),
    };
}

export const suite: Suite = {
  about: 'Opening a table of a million small keys',
  async *cases(bench) {
    const { brokers, admin } = await bench.kafka();
    const [name, count] = [`bench-table-${randomUUID()}`, bench.scaled(1_000_000)];
    await admin.createTopics([{ name, partitions: 6, configs: { 'cleanup.policy': 'compact' } }]);
    try {
      await using cluster = new Cluster({ brokers });
      await using producer = new Producer({ cluster });
      await producer.sendMany(users(name, count));
      const run = async () =>
        (await runChild<Figures>([process.execPath, '--expose-gc', CLIENT], { brokers, name, count })).output;
      yield { title: 'Open a table', contenders: [{ name: 'xkafka', run }] };
    } finally {
      await admin.deleteTopics([name]);
    }
  },
};
