import { serde } from '@x/protocol';
import { RetryTopics, readDeadLetter, replayDeadLetters } from '@x/retry';
import { until } from '@x/testkit';
import { describe, expect } from 'vitest';
import { fail, test } from './support.ts';

describe.concurrent('RetryTopics', () => {
  test.for(['run', 'runBatches'])(
    'has a record come again under %s after each delay, as it was, and ends in a dead letter',
    async (way, { topic, groupId, producer, member, read }) => {
      const recovery = new RetryTopics({ producer, delaysMs: [200, 200, 400] });
      const consumer = member({ recovery, value: serde.json() });
      const calls = { late: [], poison: [] };
      const handle = (record, _signal, { attempt }) => {
        calls[record.value].push({ record, attempt, at: Date.now() });
        return (record.value === 'poison' || attempt < 3) && fail();
      };
      const handler = way === 'run' ? handle : ({ records }, ...rest) => handle(records[0], ...rest);
      const run = consumer[way](handler, way === 'run' ? {} : { maxRecords: 1 });
      await producer.sendMany(['"late"', '"poison"', '{'].map((value) => ({ topic, toPartition: 1, value })));
      await until(() => consumer.health().failures.deadLettered === 2 && calls.late.length === 3);
      await Promise.all([consumer.close(), run]);

      expect(calls.poison.map(({ attempt }) => attempt)).toEqual([1, 2, 3, 4]);
      for (const [index, delayMs] of [200, 200, 400].entries()) {
        const [before, after] = calls.poison.slice(index);
        expect(after.at - before.at).toBeGreaterThanOrEqual(delayMs);
        expect(after.record).toMatchObject({
          topic,
          partition: 1,
          offset: 1,
          timestamp: before.record.timestamp,
          headers: [],
        });
      }
      const letters = (await read(`${topic}.${groupId}.dlt`)).map(readDeadLetter);
      expect(letters).toMatchObject([
        { record: { topic, offset: 2 }, attempts: 1 },
        { record: { topic, offset: 1, headers: [] }, attempts: 4 },
      ]);
    },
  );

  test('with ten minutes pending, other records flow, and a rebalance and a close do not wait', async ({
    topic,
    groupId,
    producer,
    member,
    admin,
  }) => {
    const handled = [];
    const hooked = new Set();
    const start = () => {
      const onAssign = (partitions) => partitions.forEach((each) => void hooked.add(each.topic));
      const consumer = member({
        recovery: new RetryTopics({ producer, delaysMs: [600_000] }),
        startFrom: 'latest',
        onAssign,
      });
      const run = consumer.run(({ value }) =>
        String(value) === 'bad' ? fail() : handled.push(String(value)),
      );
      return { consumer, close: () => Promise.all([consumer.close(), run]) };
    };
    const send = (value) => producer.sendMany([0, 1].map((toPartition) => ({ topic, toPartition, value })));
    const one = start();
    await until(() => one.consumer.health().ready);
    await send('bad');
    await send('a');
    await until(() => handled.length === 2 && one.consumer.health().delayed.length === 2);
    expect(one.consumer.health()).toMatchObject({ ready: true, failures: { postponed: 2 } });

    const two = start();
    await until(() => two.consumer.assignment().length === 2);
    await one.close();
    await until(() => two.consumer.health().delayed.length === 2);
    await send('b');
    await until(() => handled.length === 4);
    await two.close();
    const retryTopic = `${topic}.${groupId}.retry-600000`;
    const committed = await admin.listGroupOffsets(groupId);
    expect(committed.filter((each) => each.topic === retryTopic && each.offset > 0)).toEqual([]);
    expect([...hooked]).toEqual([topic]);
  });

  test("a pattern matches no group's retries or dead letters, and a pause covers the retries", async ({
    topic,
    groupId,
    producer,
    member,
  }) => {
    const seen = { a: [], b: [] };
    const recovery = new RetryTopics({ producer, delaysMs: [1] });
    const start = (name) => {
      const consumer = member({ id: `${groupId} ${name}`, topics: [new RegExp(`^${topic}`)], recovery });
      const run = consumer.run((record, _signal, { attempt }) => {
        seen[name].push(`${record.topic} ${attempt}`);
        if (attempt === 1) consumer.pause([topic]);
        return fail();
      });
      return { consumer, run };
    };
    await producer.send({ topic, value: 'v' });
    for (const name of ['a', 'b']) {
      const { consumer, run } = start(name);
      await until(() => consumer.health().failures.postponed === 1);
      expect(consumer.assignment().map((each) => consumer.position(each).paused)).toEqual([
        true,
        true,
        true,
        true,
      ]);
      consumer.resume([topic]);
      await until(() => consumer.health().failures.deadLettered === 1);
      await Promise.all([consumer.close(), run]);
    }
    const twice = [`${topic} 1`, `${topic} 2`];
    expect(seen).toEqual({ a: twice, b: twice });
  });

  test('`when` sends a record straight to the dead letters, and a replay brings it to that group alone', async ({
    topic,
    groupId,
    producer,
    member,
    read,
  }) => {
    const recovery = new RetryTopics({
      producer,
      delaysMs: [600_000],
      when: (error) => error.message !== 'A bug.',
    });
    const consumer = member({ recovery });
    const seen = [];
    const run = consumer.run((record) => seen.push(record) === 1 && fail('A bug.'));
    await producer.send({ topic, value: 'v' });
    await until(() => consumer.health().failures.deadLettered === 1);
    await replayDeadLetters({
      producer,
      topic: `${topic}.${groupId}.dlt`,
      to: `${topic}.${groupId}.retry-600000`,
    });
    await until(() => seen.length === 2);
    await Promise.all([consumer.close(), run]);
    const [{ partition, offset, value }] = seen;
    expect(seen[1]).toMatchObject({ topic, partition, offset, value });
    expect(await read(topic)).toHaveLength(1);
  });

  test.for(['rewind', 'seek'])(
    'done, commit and %s act on the retry topic, for a record from there',
    async (act, { topic, producer, member }) => {
      await producer.sendMany(
        ['good', 'a', 'b', 'c', 'good'].map((value) => ({ topic, toPartition: 0, value })),
      );
      const consumer = member({ recovery: new RetryTopics({ producer, delaysMs: [300] }) });
      const saved = [];
      const run = consumer.runBatches(async (batch, _signal, { attempt }) => {
        const [record, next] = batch.records;
        if (attempt === 1 && batch.records.some(({ value }) => String(value) !== 'good')) return fail();
        saved.push(record.offset);
        consumer.done(record);
        await consumer.commit([{ topic, partition: 0, offset: record.offset + 1 }]);
        if (next && act === 'seek') consumer.seek(next);
        else if (next) consumer.rewind({ partitions: [batch] });
      });
      await until(() => saved.length >= 5);
      expect(consumer.position({ topic, partition: 0 })).toMatchObject({ done: 5, committed: 5 });
      await Promise.all([consumer.close(), run]);
      expect(saved.toSorted()).toEqual([0, 1, 2, 3, 4]);
    },
  );

  test('the records that wait under an earlier delay still come', async ({ topic, producer, member }) => {
    await producer.send({ topic, value: 'v' });
    const earlier = member({ recovery: new RetryTopics({ producer, delaysMs: [100] }) });
    // If the retry comes before the close, it fails during the close, which gives nothing up.
    const run = earlier.run(async (_record, _signal, { attempt, stopping }) => {
      if (attempt > 1) await until(() => stopping.aborted);
      await fail();
    });
    await until(() => earlier.health().failures.postponed === 1);
    await Promise.all([earlier.close(), run]);
    const attempts = [];
    const later = member({ recovery: new RetryTopics({ producer, delaysMs: [600_000] }), stopAt: 'end' });
    await later.run((_record, _signal, { attempt }) => attempts.push(attempt));
    expect(attempts).toEqual([2]);
  });
});
