import { Consumer } from '@x/consumer';
import { ConsumerGroup } from '@x/group-coordinator';
import { expect, range, test } from '@x/testkit/fixtures';
import { file, on } from '../../../packages/cli/test/support.ts';

const bytes = (text) => Buffer.from(text);

test("JSON Lines carry Java's records to another topic byte for byte", async ({
  brokers,
  createTopic,
  java,
}) => {
  const cli = on(brokers);
  const [source, copy] = await Promise.all([createTopic({ partitions: 3 }), createTopic({ partitions: 3 })]);
  const fields = [
    null,
    bytes(''),
    bytes('\ufeffé😀\r\n\x1b[2J\u2028'),
    Buffer.from(range(256)),
    bytes(' '),
    bytes('null'),
  ];
  const records = fields.flatMap((key, row) =>
    fields.map((value, column) => ({
      key,
      value,
      partition: (row + column) % 3,
      headers: [
        ['a', key],
        ['a', value],
        ['\x1b', null],
      ],
    })),
  );
  await java.produce({ topic: source, records });
  const dump = await cli(['consume', source, '--until-end', '--json']);
  expect(
    await cli(['produce', copy, file(dump.bytes, 'dump.jsonl'), '--json', '--keep-partitions']),
  ).toMatchObject({ code: 0, stderr: '' });
  const original = await java.dump(source);
  expect(original).toHaveLength(36);
  expect(await java.dump(copy)).toEqual(original.map((record) => ({ ...record, topic: copy })));
});

test('lines go to kcat and come from it', async ({ brokers, createTopic, kcat }) => {
  const cli = on(brokers);
  const topic = await createTopic();
  await cli(['produce', topic, '-K', ':', '-H', 'h=é', '--compression', 'lz4'], {
    input: '\ufeffa:1\r\n\r\nb:x:é',
  });
  expect(String(await kcat(['-C', '-t', topic, '-e', '-f', '%k|%s|%h\n']))).toBe('a|1|h=é\nb|x:é|h=é\n');
  await kcat(['-P', '-t', topic, '-K', ':'], 'c:3\nd:4\n');
  expect((await cli(['consume', topic, '--from', -2, '-e', '-K', '='])).stdout).toBe('c=3\nd=4\n');
});

test("Java sees a group's commits and its reset", async ({ brokers, createTopic, groupId, java }) => {
  const cli = on(brokers);
  const topic = await createTopic();
  await cli(['produce', topic], { input: range(10).join('\n') });
  expect((await cli(['consume', topic, '--group', groupId, '--count', 3])).stdout).toBe('0\n1\n2\n');
  expect(await java.committed(groupId)).toMatchObject([{ topic, offset: 3 }]);
  expect(await cli.json(['groups', 'lag', groupId])).toMatchObject([{ lag: 7 }]);
  expect((await cli(['groups', 'reset', groupId, '--shift-by', 5, '--yes'])).code).toBe(0);
  expect(await java.committed(groupId)).toMatchObject([{ topic, offset: 8 }]);
  expect((await cli(['consume', topic, '--group', groupId, '--until-end'])).stdout).toBe('8\n9\n');
});

test.for(['classic', 'consumer'])(
  'a %s group is reset once its stopped static member is removed',
  async (protocol, { brokers, cluster, createTopic, groupId }) => {
    const cli = on(brokers);
    const topic = await createTopic();
    await cli(['produce', topic], { input: range(10).join('\n') });
    const consumer = new Consumer({
      cluster,
      group: new ConsumerGroup({ id: groupId, instanceId: 'pod-0', protocol }),
    });
    consumer.subscribe([topic]);
    await consumer.ready();
    await consumer.close();
    const reset = () => cli(['groups', 'reset', groupId, '--topic', topic, '--to', 4, '--yes']);
    expect((await reset()).stderr).toContain(`xkafka groups remove-members --all ${groupId}\n`);
    expect((await cli(['groups', 'remove-members', '--all', groupId, '--yes'])).code).toBe(0);
    expect((await reset()).code).toBe(0);
    expect((await cli(['consume', topic, '--group', groupId, '--to', 6])).stdout).toBe('4\n5\n');
    expect(await cli.json(['groups', 'lag', groupId])).toMatchObject([{ lag: 4 }]);
  },
);

test('a change that the broker refuses leaves the rest of the topic as it was', async ({
  brokers,
  createTopic,
}) => {
  const cli = on(brokers);
  const topic = await createTopic();
  const alter = (config) => cli(['topics', 'alter', topic, '--partitions', 2, '--set', config, '--yes']);
  expect((await alter('retention.ms=soon')).code).toBe(1);
  expect((await cli.json(['topics', 'describe', topic]))[0].partitions).toHaveLength(1);
  expect((await alter('retention.ms=60000')).code).toBe(0);
  expect(await cli.json(['topics', 'describe', topic])).toMatchObject([
    { configs: { 'retention.ms': '60000' }, partitions: [{}, {}] },
  ]);
});
