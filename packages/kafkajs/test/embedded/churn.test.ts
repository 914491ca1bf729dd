import { setImmediate as turn } from 'node:timers/promises';
import { seededRandom } from '@x/testkit';
import { eventually, expect, range, test, until, waitTogether } from '@x/testkit/fixtures';
import { listen, numbered, ours, stageFor } from '@x/testkit/fixtures/differential';

waitTogether();

const PARTITIONS = 4;
const ROUNDS = 6;
const PER_ROUND = 60;

test.concurrent.for(range(4))(
  'members come, go and crash while handlers fail, pause and stop short, and each message is handled once: seed %i',
  async (seed, { brokers, createTopic, own }) => {
    const {
      consumer: connect,
      send,
      committed,
    } = await stageFor(ours, { brokers, createTopic, own }, PARTITIONS);
    const random = seededRandom(seed);
    const handled = range(PARTITIONS).map(() => []);
    const eachMessage = async ({ partition, message, pause }) => {
      if (random() < 0.3) await turn();
      if (random() < 0.015) throw new Error('Down');
      if (random() < 0.03) void turn().then(pause());
      handled[partition].push(Number(message.offset));
    };
    const eachBatch = async ({ batch, resolveOffset, heartbeat, pause }) => {
      for (const message of batch.messages) {
        if (random() < 0.05) return;
        await eachMessage({ partition: batch.partition, message, pause });
        resolveOffset(message.offset);
        await heartbeat();
      }
    };
    const join = async () => {
      const retry = { retries: seed % 2, initialRetryTime: 2, maxRetryTime: 10 };
      const consumer = await connect({
        retry,
        heartbeatInterval: 20,
        maxWaitTimeInMs: 20,
        maxBytesPerPartition: 100,
      });
      const events = listen(consumer, 'GROUP_JOIN', 'STOP');
      await consumer.run({
        ...(random() < 0.5 ? { eachMessage } : { eachBatch, eachBatchAutoResolve: false }),
        partitionsConsumedConcurrently: 1 + (seed % 3),
      });
      // One that goes before the coordinator has told it its id holds up the group for a session.
      const leave = () => events.at(-1)[0] === 'GROUP_JOIN' && consumer.disconnect().then(() => true);
      return { leave };
    };

    const members = [await join()];
    for (const round of range(ROUNDS)) {
      await send(range(PARTITIONS).flatMap((partition) => numbered(PER_ROUND, partition)));
      if (round % 3 === 2) await until(members.shift().leave);
      else members.push(await join());
    }
    const count = ROUNDS * PER_ROUND;
    await until(() => handled.every((offsets) => offsets.at(-1) === count - 1));
    expect(handled).toEqual(range(PARTITIONS).map(() => range(count)));
    await eventually(async () =>
      expect(await committed()).toEqual(range(PARTITIONS).map(() => String(count))),
    );
  },
);
