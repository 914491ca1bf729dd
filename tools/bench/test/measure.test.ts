import { expect, test } from 'vitest';
import { drawChart } from '../src/chart.ts';
import { runChild } from '../src/child.ts';
import { Deliveries } from '../src/deliveries.ts';
import { verify } from '../src/job.ts';
import { measure } from '../src/measure.ts';
import { formatOverview, formatTable } from '../src/report.ts';
import { centsIn, jsonValue } from '../src/samples.ts';
import { formatSummaryTable, highlighted } from '../src/summary.ts';

const clients = ['xkafka', 'kafkajs', 'confluent', 'java'];
const plan = { rounds: 3, clients, install: async () => {}, onProgress() {} };

function contender(client, costs, order = []) {
  const run = async () => {
    order.push(client);
    if (costs.length === 0) throw new Error('It lost records.');
    return { CPU: costs.shift() };
  };
  return { name: client, client, run };
}

test('rounds are interleaved, and give a median with its spread', async () => {
  const order = [];
  const contenders = [
    contender('xkafka', [1, 9, 2], order),
    contender('kafkajs', [8, 7, 9], order),
    contender('java', [1, 1, 1]),
  ];
  const table = await measure({ title: 'Work', contenders }, plan);
  expect(order).toEqual(['xkafka', 'kafkajs', 'kafkajs', 'xkafka', 'xkafka', 'kafkajs']);
  expect(table.rows[0].figures.CPU).toEqual({ median: 2, min: 1, max: 9 });
  expect(formatTable(table)).toContain('xkafka: 4 times less CPU than the best Node peer, kafkajs');
});

test('the overview takes each peer at its best, where more of a rate is better', async () => {
  const api = (client, CPU, rate) => ({
    name: client,
    client,
    run: async () => ({ CPU, 'records/s': rate }),
  });
  const contenders = [
    api('xkafka', 1, 100),
    api('kafkajs', 8, 200),
    api('kafkajs', 4, 50),
    api('java', 2, 900),
  ];
  const overview = formatOverview([await measure({ title: 'Work', contenders }, plan)]).replace(/ +/g, ' ');
  expect(overview).toContain('| Work | 1 | 4 | 2 | 4.0× |');
  expect(overview).toContain('| Work | 100 | 200 | 900 | 0.5× |');
});

test('a loss is reported as one', async () => {
  const contenders = [contender('xkafka', [4]), contender('kafkajs', [2])];
  expect(formatTable(await measure({ title: 'Work', contenders }, { ...plan, rounds: 1 }))).toContain(
    '2 times more',
  );
});

test('a peer that cannot be installed is missing, and one that fails a round has no figures', async () => {
  const install = async (client) => client === 'confluent' && Promise.reject(new Error('No compiler.'));
  const contenders = [contender('xkafka', [1, 1, 1]), contender('kafkajs', [5]), contender('confluent', [])];
  const table = await measure({ title: 'A & B', contenders }, { ...plan, install });
  expect(table.rows.map(({ problem, figures }) => [problem?.kind, figures.CPU?.median])).toEqual([
    [undefined, 1],
    ['failed', undefined],
    ['missing', undefined],
  ]);
  expect(formatTable(table)).toContain('confluent: No compiler.');
  expect(drawChart([table])).toMatch(/A &#38; B.*failed.*missing/s);
});

test('counts must agree with what the topic holds', () => {
  const reading = { work: 'consume', count: 5, keyBytes: 1, valueBytes: 9 };
  verify(reading, { records: 5, bytes: 50 }, 5);
  expect(() => verify(reading, { records: 4, bytes: 50 }, 5)).toThrow('4 records');
  expect(() => verify(reading, { records: 5, bytes: 49 }, 5)).toThrow('49 bytes');
  expect(() => verify({ work: 'produce' }, { records: 5, written: 10 }, 9)).toThrow('10 records written');
});

test('a child that crashes or does not exist fails with the reason', async () => {
  await expect(runChild([process.execPath, '-e', 'throw new Error("no broker")'], {})).rejects.toThrow(
    'no broker',
  );
  await expect(runChild([`${import.meta.dirname}/absent`], {})).rejects.toThrow('ENOENT');
});

test('a failure beside the child ends it, and is the reason', async () => {
  const converse = () => Promise.reject(new Error('It skipped a record.'));
  await expect(
    runChild([process.execPath, '-e', 'process.stdin.resume()'], {}, { converse }),
  ).rejects.toThrow('skipped');
});

test('a reader of JSON must have parsed every value', () => {
  const values = [0, 1, 2].map((index) => jsonValue(index, 128));
  expect(values.map(({ length }) => length)).toEqual([128, 128, 128]);
  const cents = values.reduce((sum, text) => sum + JSON.parse(text).cents, 0);
  const job = { work: 'consume', count: 3, json: true };
  verify(job, { records: 3, cents }, 3);
  expect(() => verify(job, { records: 3, cents: centsIn(2) }, 3)).toThrow('cents');
});

test("a registry's client counts as a Node peer", async () => {
  const contenders = [contender('xkafka', [1]), contender('kafkajs-registry', [3])];
  const table = await measure(
    { title: 'Avro', contenders },
    { ...plan, rounds: 1, clients: ['xkafka', 'kafkajs-registry'] },
  );
  expect(formatOverview([table])).toContain('3.0×');
});

test('the summary has each maker at its best, a named API of ours, losses and failures', async () => {
  const contenders = [
    { ...contender('xkafka', [3]), name: 'xkafka run' },
    contender('xkafka', [2]),
    contender('kafkajs', [9]),
    contender('kafkajs', [8]),
    contender('confluent', []),
    contender('java', [1]),
  ];
  const tables = [await measure({ title: 'Work', contenders }, { ...plan, rounds: 1 })];
  const best = { label: 'Best, µs', title: 'Work', column: 'CPU' };
  const rows = [best, { ...best, label: 'By run, µs', ours: 'xkafka run' }].map((each) =>
    highlighted(tables, each),
  );
  const summary = formatSummaryTable(rows).replace(/ +/g, ' ');
  expect(summary).toContain('| Best, µs | 2 | 8 | | failed | 1 | |');
  expect(summary).toContain('| By run, µs | 3 | 8 | | failed | 1 | |');
  expect(drawChart(rows)).toMatch(/>Best, µs<.*>KafkaJS<.*>8</s);
  expect(() => highlighted(tables, { ...best, title: 'Other' })).toThrow('"Other"');
});

test('a pause lasts until a new record, and a skipped record fails the run', () => {
  const deliveries = new Deliveries(2);
  deliveries.add('a', 0, 0, 5000);
  deliveries.add('a', 1, 0, 5000);
  deliveries.startMeasuring();
  expect(deliveries.isSettled(['a', 'b'], 1)).toBe(false);
  deliveries.add('b', 1, 0, 5200);
  deliveries.add('b', 1, 1, 5300);
  expect(deliveries).toMatchObject({ longestPauseMs: 300, repeated: 1 });
  expect([1, 2].map((count) => deliveries.isSettled(['a', 'b'], count))).toEqual([true, false]);
  deliveries.add('a', 0, 2, 5400);
  expect(() => deliveries.isSettled(['a', 'b'], 1)).toThrow('record 1 of partition 0');
});
