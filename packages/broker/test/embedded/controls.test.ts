import { Admin } from '@x/admin';
import { Consumer } from '@x/consumer';
import { ConsumerGroup } from '@x/group-coordinator';
import { Producer } from '@x/producer';
import { serde, topic } from '@x/protocol';
import { describe, expect, range, rejection, until } from '@x/testkit/fixtures';
import { gate, readAll, textsOf } from '@x/testkit/fixtures/consumers';
import { test } from '@x/testkit/fixtures/own-broker';

const values = (...texts: string[]) => texts.map((value) => ({ value }));

describe('write and records', () => {
  test('write creates the topic, and records gives what a consumer reads', async ({ start, own }) => {
    const { broker, cluster } = await start({ nodes: 3 });
    const written = await broker.write('new', [
      { key: 'k', value: 'é', headers: { a: '1', none: undefined }, timestamp: 5 },
      { value: Uint8Array.of(0, 255), headers: [['b', null]] },
      { key: Buffer.from('k'), value: null },
    ]);
    expect(written).toEqual(range(3).map((offset) => ({ topic: 'new', partition: 0, offset })));
    const records = broker.records('new');
    expect(records).toMatchObject([
      { key: Buffer.from('k'), value: Buffer.from('é'), headers: [['a', Buffer.from('1')]], timestamp: 5 },
      { key: null, value: Buffer.of(0, 255), headers: [['b', null]] },
      { value: null },
    ]);
    const consumer = own(new Consumer({ cluster, stopAt: 'end' }));
    consumer.subscribe(['new']);
    expect(await readAll(consumer)).toEqual(records);
    records[0]?.value?.fill(0);
    expect(textsOf(broker.records('new'))[0]).toBe('é');
  });

  test('keys land where a producer puts them, and other records in turn', async ({ start, own }) => {
    const { broker, cluster } = await start({ topics: [{ name: 't', partitions: 7 }] });
    const producer = own(new Producer({ cluster }));
    const keyed = ['', 'é', ...range(30).map(String)].map((key) => ({ key, value: 'v' }));
    const sent = await Promise.all(keyed.map((record) => producer.send({ topic: 't', ...record })));
    const partitions = (written: { partition: number }[]) => written.map(({ partition }) => partition);
    expect(partitions(await broker.write('t', keyed))).toEqual(partitions(sent));
    const others = [...values('a', 'b'), { key: 'k', value: 'c', toPartition: 6 }, ...values('d')];
    expect(partitions(await broker.write('t', others))).toEqual([0, 1, 6, 2]);
  });

  test('many records are split to fit the topic, and are there before write resolves', async ({ start }) => {
    const { broker } = await start({ topics: [{ name: 't', configs: { 'max.message.bytes': '500' } }] });
    const texts = range(1000).map(String);
    const writing = broker.write('t', values(...texts));
    expect(textsOf(broker.records('t'))).toEqual(texts);
    await writing;
  });

  test("a topic's serdes apply both ways, async ones too", async ({ start }) => {
    const { broker } = await start();
    const value = {
      serialize: async (count: number) => 'x'.repeat(count),
      deserialize: async (bytes: Buffer) => bytes.length,
    };
    const counts = topic('counts', { key: serde.string, value });
    await broker.write(counts, [{ key: 'a', value: 3 }, { value: null }]);
    const records: { key: string | null; value: number | null }[] = await broker.records(counts);
    expect(records).toMatchObject([
      { key: 'a', value: 3 },
      { key: null, value: null },
    ]);
    expect(textsOf(await broker.records({ name: 'counts' }))).toEqual(['xxx', 'null']);
    const unwritable = broker.write(counts, [{ key: 1, value: 1 }]);
    expect(await rejection(unwritable)).toMatchObject({ code: 'SERIALIZATION_FAILED' });
    const unreadable = broker.records(topic('counts', { value: serde.json() }));
    expect(await rejection(unreadable)).toMatchObject({ code: 'DESERIALIZATION_FAILED', offset: 0 });
  });

  test.for([
    [{ key: 'k' }, 'INVALID_RECORD', 'record 1 must be an object with a `value`'],
    [{ key: 'k', value: {} }, 'INVALID_RECORD', 'a topic with serdes'],
    [{ key: 'k', value: 'v', partition: 0 }, 'INVALID_RECORD', 'toPartition'],
    [{ key: 'k', value: 'v', headers: { a: 1 } }, 'INVALID_RECORD', 'headers'],
    [{ key: 'k', value: 'v', timestamp: new Date() }, 'INVALID_RECORD', 'timestamp'],
    [{ key: 'k', value: 'v', toPartition: '0' }, 'INVALID_RECORD', 'of type string. Pass a number'],
    [{ key: 'k', value: 'v', toPartition: 2 }, 'UNKNOWN_TOPIC_OR_PARTITION', 'has 0 to 1'],
    [{ value: 'v', toPartition: 1 }, 'INVALID_RECORD', 'without a key'],
    [{ key: 'k', value: 'v'.repeat(2 ** 21) }, 'MESSAGE_TOO_LARGE', 'max.message.bytes'],
  ] as const)(
    'bad record %# is refused, and nothing is written',
    async ([record, code, words], { start }) => {
      const { broker } = await start({
        topics: [{ name: 't', partitions: 2, configs: { 'cleanup.policy': 'compact' } }],
      });
      const good = { key: 'k', value: 'v', toPartition: 0 };
      const error = await rejection(broker.write('t', [good, record as never]));
      expect(error).toMatchObject({ code, message: expect.stringContaining(words) });
      expect(broker.records('t')).toEqual([]);
    },
  );

  test('a stopped node takes no write, and its records can still be read', async ({ start }) => {
    const { broker } = await start();
    await broker.write('t', values('a'));
    await broker.stopNode(1);
    expect(await rejection(broker.write('t', values('b')))).toMatchObject({ code: 'LEADER_NOT_AVAILABLE' });
    expect(textsOf(broker.records('t'))).toEqual(['a']);
    expect(() => broker.records('u')).toThrow('no topic "u". It has [t]');
  });
});

describe('consumed', () => {
  test.for(['classic', 'consumer'] as const)(
    'waits for a %s group to join, and for its last handler',
    async (protocol, { start, own }) => {
      const { broker, cluster } = await start({ topics: [{ name: 't', partitions: 3 }] });
      const complaint = async () => (await rejection(broker.consumed('g', { timeoutMs: 10 }))).message;
      await broker.write('t', values('a', 'b'));
      expect(await complaint()).toContain('has not joined');

      const group = new ConsumerGroup({ id: 'g', protocol });
      const [handled, last] = [[] as string[], gate()];
      const consumed = broker.consumed(group).then(() => [...handled]);
      const consumer = own(new Consumer({ cluster, group, autoCommitIntervalMs: 10 }));
      consumer.subscribe(['t']);
      void consumer.run(
        async ({ value }) => {
          if (`${value}` === 'b') await last.opened;
          handled.push(`${value}`);
        },
        { concurrency: 2 },
      );
      await until(async () => /not committed t-1 from offset 0\. Is a handler stuck/.test(await complaint()));
      last.open();
      expect(await consumed).toEqual(['a', 'b']);
    },
  );

  test('goes by committed records, and not by markers or what a transaction may yet abort', async ({
    start,
    own,
  }) => {
    const { broker, cluster } = await start();
    const producer = own(new Producer({ cluster, transactionalId: 'p' }));
    const send = (value: string, end: () => unknown) =>
      producer.transaction(async (tx) => {
        await tx.send({ topic: 't', value });
        await end();
      });
    await send('kept', () => {});
    await rejection(send('aborted', () => Promise.reject(new Error('no'))));
    await new Admin({ cluster }).setGroupOffsets('g', [{ topic: 't', partition: 0, offset: 1 }]);
    const complaint = async (topics?: string[]) =>
      (await rejection(broker.consumed('g', { timeoutMs: 10, topics }))).message;
    await send('late', async () => {
      await broker.consumed('g');
      await broker.write('t', values('behind'));
      expect(textsOf(broker.records('t'))).toEqual(['kept']);
      expect(await complaint()).toContain('t-0 from offset 5 (behind an open transaction)');
    });
    expect(textsOf(broker.records('t'))).toEqual(['kept', 'late', 'behind']);
    expect(await complaint()).toContain('t-0 from offset 4. It has no members.');
    expect(await complaint(['t', 'other'])).toContain('[other] do not exist');
  });

  test('waits for writes that nobody awaits, which keep their order behind a slow serde', async ({
    start,
  }) => {
    const { broker, cluster } = await start({ topics: [{ name: 't' }] });
    await new Admin({ cluster }).setGroupOffsets('g', [{ topic: 't', partition: 0, offset: 0 }]);
    const slow = gate();
    const value = { ...serde.string, serialize: (text: string) => slow.opened.then(() => Buffer.from(text)) };
    const reused = values('b');
    const writes = Promise.allSettled([
      broker.write(topic('t', { value }), values('a')),
      broker.write('t', [{} as never]),
      broker.write('t', reused),
    ]);
    reused.length = 0;
    expect((await rejection(broker.consumed('g', { timeoutMs: 10 }))).message).toContain(
      'waiting for its serde',
    );
    slow.open();
    expect((await writes).map(({ status }) => status)).toEqual(['fulfilled', 'rejected', 'fulfilled']);
    expect(textsOf(broker.records('t'))).toEqual(['a', 'b']);
  });

  test('names fromBeginning to a member that started at the end and stored nothing', async ({
    start,
    own,
  }) => {
    const { broker, cluster } = await start();
    await broker.write('t', values('a'));
    const group = new ConsumerGroup({ id: 'g' });
    const consumer = own(
      new Consumer({ cluster, group, startFrom: 'latest', storeStarts: false, autoCommit: false }),
    );
    consumer.subscribe(['t']);
    await consumer.ready();
    expect((await rejection(broker.consumed('g', { timeoutMs: 10 }))).message).toContain(
      'fromBeginning: true',
    );
  });

  test('ends with its signal, and with the broker', async ({ start }) => {
    const { broker } = await start();
    const aborted = broker.consumed('g', { signal: AbortSignal.abort() });
    expect(await rejection(aborted)).toMatchObject({ code: 'ABORTED' });
    const waiting = rejection(broker.consumed('g'));
    await broker.close();
    expect(await waiting).toMatchObject({ code: 'CLOSED' });
  });
});
