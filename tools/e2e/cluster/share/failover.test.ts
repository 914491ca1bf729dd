import { expect, range, until } from '@x/testkit/fixtures';
import { test } from '../../scenarios/share/support.ts';

test('a share consumer reads from three leaders, and misses nothing when one is killed', async ({
  member,
  nodes,
  queue,
}) => {
  const topic = await queue(600, { partitions: 3, lockMs: 5000 });
  const reported = new Set();
  const onAcknowledgeError = (_error, records) => {
    for (const { value } of records) reported.add(Number(value));
  };
  const consumer = member(topic, { onAcknowledgeError });
  const handled = [];
  const partitions = new Set();
  let killed: Promise<void> | undefined;
  const running = consumer.run(
    async ({ value, partition }) => {
      partitions.add(partition);
      if (handled.push(Number(value)) >= 60 && partitions.size === 3) killed ??= nodes.kill(2);
      await killed;
    },
    { concurrency: 2 },
  );
  await Promise.race([running, until(() => new Set(handled).size === 600, 150_000)]);
  await consumer.close();
  expect(killed).toBeDefined();
  expect([...new Set(handled)].sort((a, b) => a - b)).toEqual(range(600));
  const repeated = handled.filter((value, index) => handled.indexOf(value) !== index);
  expect(repeated.filter((value) => !reported.has(value))).toEqual([]);
});
