import { expect, test } from 'vitest';
import { headersOf, readDeadLetter, readRound } from '../src/headers.ts';

const record = {
  topic: 'orders',
  partition: 3,
  offset: 2 ** 40,
  timestamp: 1e12,
  key: null,
  value: null,
  headers: [],
  leaderEpoch: -1,
};
const hex = (text) => Buffer.from(text).toString('hex');

/** Users have stored these bytes. Whatever else changes, they must be read as they are here. */
const STORED = [
  ['kafka_dlt-original-topic', hex('orders')],
  ['kafka_dlt-original-partition', '00000003'],
  ['kafka_dlt-original-offset', '0000010000000000'],
  ['kafka_dlt-original-timestamp', '000000e8d4a51000'],
  ['kafka_dlt-original-consumer-group', hex('billing')],
  ['kafka_dlt-exception-fqcn', hex('Declined')],
  ['kafka_dlt-exception-cause-fqcn', hex('TypeError')],
  ['kafka_dlt-exception-message', hex('No funds.')],
  ['kafka_dlt-exception-stacktrace', hex('at charge')],
  ['kafka_deliveryAttempt', '00000005'],
  ['retry_topic-attempts', '00000002'],
  ['retry_topic-backoff-timestamp', '000000e8d4a5fa60'],
].map(([name, bytes]) => [name, Buffer.from(bytes, 'hex')]);

test('the stored format is written and read', () => {
  class Declined extends Error {
    stack = 'at charge';
  }
  const error = new Declined('No funds.', { cause: new TypeError() });
  const round = { rounds: 1, dueAt: 1e12 + 60_000 };
  expect(headersOf({ record, error, attempts: 5 }, 'billing', round)).toEqual(STORED);
  const letter = { ...record, topic: 'retries', partition: 0, offset: 0, timestamp: 0, headers: STORED };
  expect(readDeadLetter(letter)).toEqual({
    record,
    group: 'billing',
    attempts: 5,
    error: { name: 'Declined', message: 'No funds.', stack: 'at charge' },
  });
  expect(readRound(letter)).toEqual(round);
});

test("a dead letter that fails in its turn keeps its headers, and a tracer's stay", () => {
  const inner = { ...record, topic: 'orders.dlt', headers: STORED };
  const traced = ['traceparent', Buffer.from('00')];
  const headers = [...headersOf({ record: inner, error: 'text', attempts: 1 }, undefined, undefined), traced];
  expect(readDeadLetter({ ...record, headers })).toEqual({
    record: { ...inner, headers: [...STORED, traced] },
    group: undefined,
    attempts: 1,
    error: { name: 'string', message: 'text', stack: undefined },
  });
  expect(readRound({ ...record, headers })).toEqual({ rounds: 0, dueAt: undefined });
});

test.for([
  undefined,
  null,
  Symbol('odd'),
  new Proxy({}, { get: () => JSON.parse('{') }),
  Object.create(null),
  { message: 7, stack: {} },
  new Error('💥'.repeat(1e6)),
])('whatever is thrown makes headers of bounded, valid text: %#', (error) => {
  const headers = headersOf(
    { record: { ...record, timestamp: 2 ** 63 }, error, attempts: 2 ** 40 },
    'g',
    undefined,
  );
  expect(headers.reduce((sum, [name, value]) => sum + name.length + value.length, 0)).toBeLessThan(6_000);
  expect(JSON.stringify(readDeadLetter({ ...record, headers }).error)).not.toContain('\ufffd');
});

test('a record that names no original topic is no dead letter', () => {
  expect(readDeadLetter({ ...record, headers: [['kafka_dlt-original-topic', null]] })).toBeUndefined();
});

test.for([
  [{ status: 500, request: { secret: 1 } }, '{ status: 500, request: [Object] }'],
  [new AggregateError([new Error('a'), 'b']), 'a; b'],
])('what has no message is described: %#', ([error, message]) => {
  const headers = headersOf({ record, error, attempts: 1 }, 'g', undefined);
  expect(readDeadLetter({ ...record, headers }).error.message).toBe(message);
});
