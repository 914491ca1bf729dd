import { expect, test, vi } from 'vitest';
import { setUp } from './embedded.ts';
import { PATIENT } from './support.ts';

const offsetsOf = async (admin, group) =>
  (await admin.listGroupOffsets(group)).map(({ partition, offset }) => `${partition}:${offset}`);

test('reading stops before an offset or a time, or at the end', async () => {
  const { cli, producer, fill } = await setUp();
  await producer.sendMany(
    [1, 2, 3, 4].map((day) => ({
      topic: 'three',
      toPartition: 1,
      value: 'x',
      timestamp: Date.UTC(2020, 0, day),
    })),
  );
  await fill('three', 1, 2);
  await fill('one', 5_000);
  const read = async (...flags) =>
    (await cli.json(['consume', 'three', ...flags])).map((each) => `${each.partition}:${each.offset}`).sort();
  expect(await read('--to', 2)).toEqual(['1:0', '1:1', '2:0']);
  expect(await read('--to', 0)).toEqual([]);
  expect(await read('--from', -3, '--to', -1)).toEqual(['1:1', '1:2']);
  expect(await read('--from', '2020-01-02T00:00Z', '--to', '2020-01-04T00:00Z')).toEqual(['1:1', '1:2']);
  expect(await read('--from', 3, '--to', 1_000)).toEqual(['1:3']);
  expect((await cli(['consume', 'one', '--from', 1_999, '--to', 2_001])).stdout).toBe('1999\n2000\n');
  for (const range of [
    ['--from', 3, '--to', 3],
    ['--from', '1h', '--to', '2h'],
  ])
    expect(await cli(['consume', 'three', ...range])).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('nothing between'),
    });
});

test('a group commits up to --to and no further, and nothing under a filter', async () => {
  const { cli, admin, fill } = await setUp();
  await Promise.all([fill('three', 3_000, 0), fill('three', 1, 1)]);
  expect(await cli.json(['consume', 'three', '-g', 'g', '--to', 2])).toHaveLength(3);
  expect(await offsetsOf(admin, 'g')).toEqual(['0:2', '1:1']);
  expect(await cli(['consume', 'three', '-g', 'g', '--to', 1])).toMatchObject({ code: 0, stdout: '' });
  expect(await cli(['consume', 'three', '-g', 'g', '-e', '--grep', '^[05]$'])).toMatchObject({
    code: 0,
    stdout: '5\n',
    stderr: expect.stringContaining('nothing is committed'),
  });
  expect(await offsetsOf(admin, 'g')).toEqual(['0:2', '1:1']);
  await cli(['consume', 'three', '-g', 'new', '-e', '-k', 'a', '--from', 'latest']);
  expect(await offsetsOf(admin, 'new')).toEqual([]);
});

test('filters combine, --count counts what matches, and --raw writes one value alone', async () => {
  const { cli, producer } = await setUp();
  await producer.sendMany([
    { topic: 'one', key: 'a', value: 'paid 1', headers: { source: 'till', shop: '7' } },
    { topic: 'one', key: 'ab', value: 'paid 2', headers: { source: 'till' } },
    { topic: 'one', key: 'a', value: 'refund 3', headers: { source: null } },
    { topic: 'one', key: 'gone', value: null },
    { topic: 'one', key: 'blob', value: Buffer.of(0xff, 0x1b, 0x0a) },
  ]);
  const read = (...flags) => cli(['consume', 'one', '-e', ...flags]);
  for (const [flags, output] of [
    [['-k', 'a'], 'paid 1\nrefund 3\n'],
    [['-k', 'ab', '-k', 'a', '--grep', '[23]'], 'paid 2\nrefund 3\n'],
    [['-H', 'source=till'], 'paid 1\npaid 2\n'],
    [['-H', 'source=till', '-H', 'shop=7'], 'paid 1\n'],
    [['--grep', 'null', '--grep', 'refund', '-n', 1], 'refund 3\n'],
    [['--grep', 'paid', '-n', 1], 'paid 1\n'],
    [['--from', 1, '--raw'], 'paid 2'],
  ])
    expect(await read(...flags), flags.join(' ')).toMatchObject({ code: 0, stdout: output, stderr: '' });
  expect((await read('-k', 'blob', '--raw')).bytes).toEqual(Buffer.of(0xff, 0x1b, 0x0a));
  expect((await cli(['consume', 'one', '-k', 'blob', '--raw'], { tty: true })).stdout).toBe(
    '\\xff\\x1b\\n\n',
  );
  for (const [flags, code, words] of [
    [['-k', 'gone', '--raw'], 0, 'value is null'],
    [['-k', 'none', '--raw'], 1, 'no such record'],
    [['--raw', '-n', 2], 2, 'one value'],
    [['--grep', 'a('], 2, 'not a regular expression: Unterminated group'],
  ])
    expect(await read(...flags)).toMatchObject({ code, stdout: '', stderr: expect.stringContaining(words) });
});

test('a Unix time is not taken for an offset past the end', async () => {
  const { cli, admin, fill } = await setUp();
  await fill('one', 2);
  const time = Date.UTC(2020, 0, 1);
  for (const command of [
    ['consume', 'one'],
    ['groups', 'reset', 'g', '-t', 'one', '-y'],
  ])
    for (const to of [time, time / 1000])
      expect(await cli([...command, '--to', to])).toMatchObject({
        code: 2,
        stdout: '',
        stderr: expect.stringContaining('--to 2020-01-01T00:00:00.000Z'),
      });
  expect(await offsetsOf(admin, 'g')).toEqual([]);
});

test('a search that cannot find what was meant says why', async () => {
  const { cli, fill } = await setUp();
  await fill('one', 1);
  for (const [flags, code, words] of [
    [['-k', 'a\r'], 2, 'CRLF'],
    [['-H', 'a=b\r'], 2, 'CRLF'],
    [['-g', '\ufeffg'], 2, 'BOM'],
    [['--grep', '/paid/i'], 0, 'no slashes or flags'],
    [['-g', 'typo', '-k', 'a'], 0, '"typo" has no offsets'],
  ])
    expect(await cli(['consume', 'one', '-e', ...flags])).toMatchObject({
      code,
      stderr: expect.stringContaining(words),
    });
  const waiting = cli.start(['consume', 'one', '-k', 'a', '--raw'], { tty: true });
  await vi.waitFor(() => expect(waiting.stderr.text).toContain('--until-end stops'), PATIENT);
});
