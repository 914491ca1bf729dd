import { mkdtemp, rm } from 'node:fs/promises';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { Producer } from '@x/producer';
import { eventually, expect, range, until } from '@x/testkit/fixtures';
import { take, test, textsOf } from '@x/testkit/fixtures/consumers';

const example = (name: string) => new URL(`../../../examples/${name}.ts`, import.meta.url);

test.concurrent('the HTTP service becomes ready, and commits on SIGTERM', async ({
  topicOf,
  groupId,
  runNode,
  committed,
}) => {
  const topic = await topicOf(10, { keyOf: (index) => (index < 7 ? 'a' : 'b') });
  const service = runNode(example('http-service'), { args: [topic, groupId, '0'] });
  const { address } = await service.waitFor('listening');
  const url = `http://127.0.0.1:${(address as AddressInfo).port}`;
  await until(async () => (await fetch(`${url}/ready`)).ok);
  await eventually(async () => expect(await (await fetch(url)).json()).toEqual({ a: 7, b: 3 }));
  expect(await service.stop()).toMatchObject({ code: 0 });
  expect(await committed(topic)).toBe(10);
});

test.concurrent('two copies of the batch sink store each record once across a crash, and show their lag', async ({
  admin,
  own,
  createTopic,
  fill,
  groupId,
  runNode,
}) => {
  const topic = await createTopic({ partitions: 2 });
  const folder = await mkdtemp(join(tmpdir(), 'xkafka-sink-'));
  own({ close: () => rm(folder, { recursive: true }) });
  const file = join(folder, 'events.db');
  const start = () => runNode(example('batch-sink'), { args: [topic, groupId, file] });
  const stored = () => {
    using database = new DatabaseSync(file, { timeout: 10_000 });
    return database
      .prepare('SELECT value FROM events')
      .all()
      .map(({ value }) => Number(value));
  };
  const [crashing, sink] = [start(), start()];
  await until(async () => {
    const [{ members }] = await admin.describeGroups([groupId]);
    return members.filter(({ assignment }) => assignment.length === 1).length === 2;
  });
  await fill(topic, 5_000, { partitions: 2 });
  await Promise.all([crashing.waitFor('stored'), sink.waitFor('stored')]);
  await crashing.kill();
  await fill(topic, 1_000, { partitions: 2, text: (index) => String(5_000 + index) });
  await until(() => stored().length >= 6_000);
  expect(await sink.stop()).toMatchObject({ code: 0 });
  expect(stored().sort((a, b) => a - b)).toEqual(range(6_000));
  await fill(topic, 2, { partitions: 2 });
  expect(await admin.listGroupLag(groupId)).toMatchObject([{ lag: 1 }, { lag: 1 }]);
});

test.concurrent('the worker retries, and forwards what fails or cannot be parsed', async ({
  createTopic,
  fill,
  groupId,
  runNode,
  consumerWith,
  committed,
}) => {
  const [topic, deadLetters] = await Promise.all([createTopic(), createTopic()]);
  const jobs = ['{"id":0,"failures":0}', '{"id":1,"failures":2}', '{"id":2,"failures":3}', 'not JSON'];
  await fill(topic, jobs.length, { text: (index) => jobs[index] ?? '' });
  const worker = runNode(example('dead-letters'), { args: [topic, deadLetters, groupId] });
  const consumer = consumerWith();
  consumer.subscribe([deadLetters]);
  const letters = await take(consumer, 2);
  expect(textsOf(letters).sort()).toEqual([jobs[3], jobs[2]]);
  expect(letters.map(({ headers }) => String(new Map(headers).get('kafka_dlt-original-topic')))).toEqual([
    topic,
    topic,
  ]);
  // Delays have jitter, so one job's last attempt may come after the other's dead letter. A stop would cancel it.
  await until(() => worker.named('done').length === 2);
  expect(await worker.stop()).toMatchObject({ code: 0 });
  expect(worker.named('done')).toMatchObject([
    { id: 0, attempt: 1 },
    { id: 1, attempt: 3 },
  ]);
  expect(await committed(topic)).toBe(4);
});

test.concurrent('the compacted table has the latest value of each key', async ({
  cluster,
  createTopic,
  runNode,
}) => {
  const topic = await createTopic({ partitions: 3, configs: { 'cleanup.policy': 'compact' } });
  await using producer = new Producer({ cluster });
  const changes = [
    ['a', '1'],
    ['b', '2'],
    ['a', '3'],
    ['b', null],
    ['c', ''],
  ] as const;
  await producer.sendMany(changes.map(([key, value]) => ({ topic, key, value })));
  const program = runNode(example('compacted-table'), { args: [topic] });
  expect((await program.waitFor('loaded')).settings).toEqual({ a: '3', c: '' });
  await producer.send({ topic, key: 'a', value: '4' });
  expect(await program.waitFor('changed')).toMatchObject({ key: 'a', value: '4', previous: '3' });
  expect(await program.stop()).toMatchObject({ code: 0 });
});

test.concurrent('worker threads keep each key in order, and a stop loses and repeats nothing', async ({
  createTopic,
  cluster,
  groupId,
  runNode,
  committed,
}) => {
  const topic = await createTopic();
  // Within a key, slow tasks alternate with quick ones that would overtake them on another thread.
  const tasks = range(60).map((offset) => ({
    offset,
    key: `key-${Math.floor(offset / 4) % 3}`,
    ...(offset % 2 ? { below: 10, primes: 4 } : { below: 100_000, primes: 9592 }),
  }));
  await using producer = new Producer({ cluster });
  await producer.sendMany(tasks.map(({ key, below }) => ({ topic, key, value: JSON.stringify({ below }) })));
  const start = () => runNode(example('worker-threads'), { args: [topic, groupId] });

  const first = start();
  await first.waitFor('counted');
  expect(await first.stop()).toMatchObject({ code: 0 });
  const before = first.named('counted');
  expect(await committed(topic)).toBe(before.length);

  await producer.send({ topic, key: 'last', value: '{"below":3}' });
  const second = start();
  await until(() => before.length + second.named('counted').length > tasks.length);
  expect(await second.stop()).toMatchObject({ code: 0 });
  const counted = [...before, ...second.named('counted')];
  for (const key of new Set(tasks.map((task) => task.key))) {
    expect(counted.filter((each) => each.key === key)).toMatchObject(
      tasks.filter((each) => each.key === key).map(({ offset, primes }) => ({ offset, primes })),
    );
  }
  expect(await committed(topic)).toBe(tasks.length + 1);
});
