import { Consumer } from '@x/consumer';
import { Producer } from '@x/producer';
import { serde } from '@x/protocol';
import { DeadLetters, readDeadLetter, replayDeadLetters } from '@x/retry';
import { range, rejection, until } from '@x/testkit';
import { uniqueName } from '@x/testkit/fixtures';
import { describe, expect } from 'vitest';
import { fail, test } from './support.ts';

describe.concurrent('DeadLetters', () => {
  test.for(['run', 'runBatches'])(
    'takes what fails under %s, with its own bytes and its origin',
    async (way, { cluster, own, topic, groupId, member, read, admin }) => {
      const producer = own(
        new Producer({ cluster, value: serde.json(), transactionalId: way === 'run' ? undefined : groupId }),
      );
      await using writer = new Producer({ cluster });
      const values = ['"good"', '"poison"', '{', null, '"good"'];
      const headers = { own: 'header' };
      await writer.sendMany(
        values.map((value) => ({ topic, toPartition: 1, key: 'k', value, headers, timestamp: 1e12 })),
      );
      const told = [];
      const onError = (_error, record, { phase }) => told.push(`${record.offset} ${phase}`);
      const consumer = member({
        recovery: new DeadLetters({ producer }),
        value: serde.json(),
        stopAt: 'end',
        onError,
      });
      const handled = [];
      const handle = (records) => {
        const offsets = records.map(({ offset }) => offset);
        const isGood = records.every(({ value }) => value === 'good');
        for (const { key } of records) key.fill(0);
        for (const record of records) Object.assign(record, { key: null, offset: 99 }).headers.length = 0;
        if (!isGood) throw new RangeError('é'.repeat(10_000));
        handled.push(...offsets);
      };
      const handler = way === 'run' ? (record) => handle([record]) : ({ records }) => handle(records);
      await consumer[way](handler, { retry: { attempts: 2, minDelayMs: 1 } });

      expect(handled).toEqual([0, 4]);
      expect(told.toSorted()).toEqual(['1 handle', '2 deserialize', '3 handle']);
      expect(await admin.listGroupOffsets(groupId)).toContainEqual(
        expect.objectContaining({ partition: 1, offset: 5 }),
      );
      const letters = await until(async () => {
        const all = await read(`${topic}.${groupId}.dlt`);
        return all.length === 3 && all;
      });
      expect(letters.every(({ timestamp, partition }) => timestamp > 1e12 && partition === 1)).toBe(true);
      const found = letters.map(readDeadLetter).toSorted((a, b) => a.record.offset - b.record.offset);
      expect(found.map(({ record }) => record)).toMatchObject(
        [1, 2, 3].map((offset) => ({
          ...{ topic, partition: 1, offset, timestamp: 1e12, key: Buffer.from('k') },
          value: values[offset] && Buffer.from(values[offset]),
          headers: [['own', Buffer.from('header')]],
        })),
      );
      expect(found[0]).toMatchObject({
        group: groupId,
        attempts: 2,
        error: { name: 'RangeError', message: 'é'.repeat(512) },
      });
      expect(found[1]).toMatchObject({
        attempts: 1,
        error: { message: expect.stringContaining('not JSON') },
      });
      expect(consumer.health().failures).toMatchObject({ deadLettered: 3, skipped: 0 });
    },
  );

  test('a dead letter that is too large stops the run, with its record not done', async ({
    createTopic,
    producer,
    member,
  }) => {
    const topic = await createTopic({ configs: { 'max.message.bytes': '2000' } });
    await producer.send({ topic, value: 'small' });
    await producer.send({ topic, value: 'x'.repeat(1_900) });
    const consumer = member({ topics: [topic], recovery: new DeadLetters({ producer }) });
    const error = await rejection(consumer.run(({ offset }) => offset === 1 && fail('It is poison.')));
    expect(error).toMatchObject({
      code: 'RECOVERY_FAILED',
      topic,
      offset: 1,
      cause: { cause: { code: 'MESSAGE_TOO_LARGE' } },
    });
    expect(error.message).toMatch(/\.dlt.*not done.*It is poison/);
    expect(consumer.position({ topic, partition: 0 })).toMatchObject({ done: 1, committed: 1 });
  });

  test('an onError that throws comes first, and no dead letter is written', async ({
    topic,
    groupId,
    producer,
    member,
    read,
  }) => {
    await producer.send({ topic, value: 'a' });
    const consumer = member({ recovery: new DeadLetters({ producer }), onError: () => fail('Stop.') });
    await expect(consumer.run(() => fail())).rejects.toMatchObject({
      code: 'HANDLER_FAILED',
      cause: { message: 'Stop.' },
    });
    expect(await read(`${topic}.${groupId}.dlt`)).toEqual([]);
  });

  test('a topic that cannot be created is an error before any record is handled', async ({
    topic,
    cluster,
    own,
    producer,
    createTopic,
  }) => {
    await producer.send({ topic, toPartition: 0, value: 'a' });
    // Kafka refuses a name that differs from another only in "." and "_".
    const name = uniqueName('dead');
    await createTopic({ name: `${name}_letters` });
    const recovery = new DeadLetters({ producer, deadLetterTopic: () => `${name}.letters` });
    const consumer = own(new Consumer({ cluster, recovery }));
    consumer.assign([{ topic, partition: 0 }]);
    await expect(consumer.run(() => expect.unreachable())).rejects.toMatchObject({
      code: 'RECOVERY_FAILED',
      message: expect.stringContaining(`could not be created: "${name}.letters"`),
    });
  });

  test('a replay sends each dead letter back once, as it first was', async ({
    topic,
    groupId,
    producer,
    member,
    read,
  }) => {
    const sent = range(4).map((index) => ({
      topic,
      toPartition: index % 2,
      value: `v${index}`,
      headers: { own: 'header' },
    }));
    await producer.sendMany(sent);
    await member({ recovery: new DeadLetters({ producer }), stopAt: 'end' }).run(() => fail());
    const replay = () => replayDeadLetters({ producer, topic: `${topic}.${groupId}.dlt` });
    expect(await replay()).toEqual({ count: 4 });
    expect(await replay()).toEqual({ count: 0 });
    const again = (await read(topic)).filter(({ offset }) => offset >= 2);
    expect(
      again.map(({ partition, value, headers }) => `${partition} ${value} ${headers}`).toSorted(),
    ).toEqual(['0 v0', '0 v2', '1 v1', '1 v3'].map((start) => `${start} own,header`));
    await expect(replayDeadLetters({ producer, topic })).rejects.toThrow('is no dead letter');
  });

  test('a dead-letter topic that has been deleted is made again', async ({
    topic,
    groupId,
    producer,
    member,
    admin,
    read,
  }) => {
    const consumer = member({ recovery: new DeadLetters({ producer }) });
    const run = consumer.run(() => fail());
    await until(() => consumer.health().ready);
    await admin.deleteTopics([`${topic}.${groupId}.dlt`]);
    await producer.send({ topic, value: 'v' });
    await Promise.race([run, until(() => consumer.health().failures.deadLettered === 1)]);
    await Promise.all([consumer.close(), run]);
    expect(await read(`${topic}.${groupId}.dlt`)).toHaveLength(1);
  });
});
