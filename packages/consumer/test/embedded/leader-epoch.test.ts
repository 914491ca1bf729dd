import { startBroker } from '@x/broker';
import { Consumer } from '@x/consumer';
import { Cluster } from '@x/net';
import { serde } from '@x/protocol';
import { range } from '@x/testkit';
import { expect, test } from 'vitest';

test("a record's leader epoch detects truncation where it is stored, and does no harm where it is only spread", async () => {
  await using broker = await startBroker({
    nodes: 2,
    topics: [{ name: 't', partitions: 1, replicationFactor: 2 }],
  });
  const five = range(5).map(() => ({ value: 'x' }));
  await broker.write('t', five);
  await broker.moveLeader({ topic: 't', partition: 0 });
  await broker.write('t', five);
  await using cluster = new Cluster({ brokers: broker.brokers });
  const place = { topic: 't', partition: 0 };
  const readFrom = async (start) => {
    await using consumer = new Consumer({
      cluster,
      value: serde.string,
      stopAt: 'end',
      onOutOfRange: 'error',
    });
    consumer.assign([start]);
    return { records: await Array.fromAsync(consumer), position: consumer.position(place) };
  };

  const { records, position } = await readFrom(place);
  expect(records.map(({ leaderEpoch }) => leaderEpoch)).toEqual([0, 0, 0, 0, 0, 1, 1, 1, 1, 1]);
  expect(position).toMatchObject({ done: 10, leaderEpoch: 1 });
  expect((await readFrom({ ...place, offset: 5, leaderEpoch: records[4].leaderEpoch })).records).toHaveLength(
    5,
  );
  // As if a sink had read three more records from the first leader, which the second never had.
  await expect(readFrom({ ...place, offset: 8, leaderEpoch: 0 })).rejects.toMatchObject({
    code: 'LOG_TRUNCATED',
  });
  expect((await readFrom({ ...records[0], offset: 8 })).records).toHaveLength(2);
});
