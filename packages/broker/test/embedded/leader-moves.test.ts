import { expect, range } from '@x/testkit/fixtures';
import { test } from '@x/testkit/fixtures/own-broker';
import { vi } from 'vitest';
import { FetchSession } from '../../src/apis/fetch-session.ts';
import { Replica } from '../../src/replication/replica.ts';

const PARTITIONS = 200;

test('moving a leader costs work for that partition alone, and replication goes on', async ({
  start,
  onTestFinished,
}) => {
  const { broker } = await start({ nodes: 3, topics: [{ name: 't', partitions: PARTITIONS }] });
  const write = (toPartition: number) => broker.write('t', [{ value: 'v', toPartition }]);
  await Promise.all(range(PARTITIONS).map(write));
  const refreshes = vi.spyOn(Replica.prototype, 'refresh');
  const fetches = vi.spyOn(FetchSession.prototype, 'update');
  onTestFinished(() => void vi.restoreAllMocks());
  for (const partition of range(PARTITIONS)) {
    await broker.moveLeader({ topic: 't', partition });
    await write(partition);
  }
  const fetched = fetches.mock.calls.flatMap(([{ topics }]) =>
    topics.flatMap(({ partitions }) => partitions),
  );
  expect(refreshes.mock.calls.length).toBe(3 * PARTITIONS);
  expect(fetched.length).toBeLessThan(12 * PARTITIONS);
  expect(broker.records('t')).toHaveLength(2 * PARTITIONS);
});
