import { Consumer } from '@x/consumer';
import { ConsumerGroup } from '@x/group-coordinator';
import { DeadLetters } from '@x/retry';
import { expect, test, vi } from 'vitest';
import { setUp } from './embedded.ts';
import { PATIENT, xkafka } from './support.ts';

const saying = (code, words) => ({ code, stderr: expect.stringContaining(words) });

/** Starts a command at a terminal, and resolves when it has asked its question. */
async function asking(cli, args) {
  const command = cli.start(args, { tty: true });
  await vi.waitFor(() => expect(command.stderr.text).toContain('[y/N]'), PATIENT);
  return (answer) => {
    command.stdin.write(`${answer}\n`);
    return command.exited;
  };
}

test('a topic is altered as planned, or not at all', async () => {
  const { cli } = await setUp();
  const alter = (...flags) => cli(['topics', 'alter', 'three', ...flags]);
  const state = async () => {
    const [{ configs, partitions }] = await cli.json(['topics', 'describe', 'three']);
    return [configs, partitions.length];
  };
  const change = ['--set', 'retention.ms=1000', '--partitions', 4];
  for (const [flags, code, words] of [
    [change, 2, 'Add --yes'],
    [['-y'], 2, 'Say what to change'],
    [['--set', 'retention.ms=1000', '--partitions', 2, '-y'], 2, 'cannot take any away'],
    [['--set', 'retention.ms=soon', '--partitions', 4, '-y'], 1, 'retention.ms'],
    [['--unset', 'retention', '-y'], 2, 'no config "retention"'],
    [['--set', 'retention.ms=1', '--unset', 'retention.ms', '-y'], 2, 'given twice'],
  ])
    expect(await alter(...flags), flags.join(' ')).toMatchObject(saying(code, words));
  expect(await cli.json(['topics', 'alter', 'three', ...change, '--dry-run'])).toEqual([
    [
      { name: 'retention.ms', previous: '604800000', value: '1000' },
      { name: 'partitions', previous: 3, value: 4 },
    ],
  ]);
  expect(await state()).toEqual([{}, 3]);
  expect((await alter(...change, '-y')).code).toBe(0);
  expect(await state()).toEqual([{ 'retention.ms': '1000' }, 4]);
  expect(await alter(...change)).toMatchObject({ code: 0, stdout: '' });
  expect((await alter('--unset', 'retention.ms', '-y')).stdout).toMatch(/retention.ms +1000 +\(default\)/);
  expect(await state()).toEqual([{}, 4]);
});

test('the lag of all groups has the largest first', async () => {
  const { cli, admin, fill } = await setUp();
  await fill('one', 10);
  await admin.setGroupOffsets('a', [{ topic: 'one', partition: 0, offset: 9 }]);
  await admin.setGroupOffsets('b\x1b', [{ topic: 'one', partition: 0, offset: 3 }]);
  expect(await cli.json(['groups', 'lag', '--all'])).toMatchObject([
    { group: 'b\x1b', lag: 7 },
    { group: 'a', lag: 1, partitions: [{ topic: 'one', offset: 9 }] },
  ]);
  expect((await cli(['groups', 'lag', '--all'])).stdout).toMatch(/LAG\nb\\x1b +1 +0 +7\na +1 +0 +1\n$/);
  for (const flags of [[], ['a', '--all']])
    expect(await cli(['groups', 'lag', ...flags])).toMatchObject(saying(2, 'Name one group'));
});

test('a reset after static members have stopped names the command that frees the group', async () => {
  const { cli, cluster, broker, fill } = await setUp();
  await fill('one', 2);
  const id = "bill's group";
  const consumer = new Consumer({ cluster, group: new ConsumerGroup({ id, instanceId: 'pod-0' }) });
  consumer.subscribe(['one']);
  await consumer.ready();
  await consumer.close();
  const reset = () => cli(['groups', 'reset', id, '-t', 'one', '--to', 1, '-y', '-b', broker.brokers[0]]);
  expect(await reset()).toMatchObject(
    saying(1, `\n  xkafka --brokers ${broker.brokers[0]} groups remove-members --all 'bill'\\''s group'\n`),
  );
  expect((await cli(['groups', 'describe', id])).stdout).toMatch(/INSTANCE.*\n.* pod-0 /);
  for (const [flags, code, words] of [
    [['-y'], 2, 'Name the instances'],
    [['pod-0', 'pod-9', '-y'], 1, 'no static member "pod-9"'],
    [['pod-0'], 2, 'Add --yes'],
  ])
    expect(await cli(['groups', 'remove-members', id, ...flags])).toMatchObject(saying(code, words));
  expect(await cli.json(['groups', 'remove-members', '--all', id, '-y'])).toMatchObject([
    [{ instanceId: 'pod-0' }],
  ]);
  expect((await reset()).code).toBe(0);
});

test('dead letters are listed, and a replay sends those of its plan and no later ones', async () => {
  const { cli, cluster, producer, admin, fill, values } = await setUp();
  const topic = 'three.g.dlt';
  await fill('three', 3, 1);
  const recovery = new DeadLetters({ producer });
  const consumer = new Consumer({ cluster, group: new ConsumerGroup({ id: 'g' }), recovery, stopAt: 'end' });
  consumer.subscribe(['three']);
  await consumer.run(({ offset }) => {
    if (offset > 0) throw new TypeError('no\n\x1b[2Jcard');
  });
  await consumer.close();

  const list = (...flags) => cli.json(['dead-letters', 'list', topic, ...flags]);
  expect(await list('-n', 1)).toMatchObject([
    {
      partition: 1,
      offset: 0,
      group: 'g',
      attempts: 1,
      error: { name: 'TypeError', message: 'no\n\x1b[2Jcard' },
      record: { topic: 'three', partition: 1, offset: 1, value: '1', headers: [] },
    },
  ]);
  expect((await cli(['dead-letters', 'list', topic])).stdout).toMatch(
    /three:1@2 +- +1 +TypeError: no\\n\\x1b\[2Jcard\n$/,
  );
  for (const [args, code, words] of [
    [[topic], 2, 'Add --yes'],
    [['three', '-y'], 1, 'is no dead letter'],
    [[topic, '--to-topic', 'typo', '-y'], 1, '"typo"'],
  ])
    expect(await cli(['dead-letters', 'replay', ...args])).toMatchObject(saying(code, words));
  expect(await cli.json(['dead-letters', 'replay', topic, '--dry-run'])).toEqual([
    [{ partition: 1, firstOffset: 0, lastOffset: 1, toTopic: 'three', records: 2 }],
  ]);

  const [answer, answerLate] = await Promise.all(
    [1, 2].map(() => asking(cli, ['dead-letters', 'replay', topic])),
  );
  const headers = { 'kafka_dlt-original-topic': 'three' };
  await producer.sendMany([0, 1].map((toPartition) => ({ topic, toPartition, value: 'late', headers })));
  expect(await answer('y')).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('Replayed 2 records.'),
  });
  expect(await answerLate('y')).toMatchObject(saying(1, 'has moved after the plan'));
  expect(await values('three')).toEqual(['0', '1', '2', '1', '2']);
  expect(await admin.listGroupOffsets(`${topic}.replay`)).toMatchObject([{ partition: 1, offset: 2 }]);
  expect((await list()).map(({ record }) => record.value)).toEqual(['late', 'late']);
  expect(await list('--all')).toHaveLength(4);
});

test.for([
  [['create', '--principal', 'User:a', '--topic', 't'], 'needs --principal, --operation'],
  [['create', '--principal', 'user:a'], 'capital U'],
  [['create', '--operation', 'consume'], 'Give one of: read'],
  [['create', '--principal', 'User:a', '--operation', 'read', '--topic', 'orders-*'], '--prefixed'],
  [['create', '--principal', 'User:a,User:b', '--operation', 'read', '-t', 't'], 'Repeat --principal'],
  [['create', '--principal', 'User:CN=a,OU=b', '--operation', 'read', '-t', 'a,b'], 'Repeat --topic'],
  [
    ['create', '--principal', 'User:a', '--operation', 'read', '-t', '*', '--host', 'localhost'],
    'IP address',
  ],
  [['create', '--principal', 'User:a\r'], 'CRLF'],
  [['delete', '--operation', 'read', '--yes'], 'Say which ACLs'],
])('acls %j is refused before it connects', async ([args, words]) => {
  expect(await xkafka(['acls', ...args])).toMatchObject(saying(2, words));
});
