import { expect, test } from 'vitest';
import { header, serde, topic } from '../src/index.ts';

test('a topic has its name and serdes, and bytes where it was given none', () => {
  expect(topic('orders', { value: serde.string })).toEqual({
    name: 'orders',
    key: serde.bytes,
    value: serde.string,
  });
  expect(topic('raw').value).toBe(serde.bytes);
});

test.for([
  [['my orders'], 'the name must be'],
  [['..'], 'the name must be'],
  [[undefined], 'the name must be'],
  [['orders', serde.json()], 'as { key, value }'],
  [['orders', { values: serde.json() }], 'as { key, value }'],
  [['orders', { value: serde.json }], 'the value of "orders" must be a serde'],
  [['orders', { key: null }], 'the key of "orders" must be a serde'],
])('topic refuses %j', ([args, words]) => {
  expect(() => topic(...args)).toThrow(
    expect.objectContaining({ code: 'INVALID_OPTION', message: expect.stringContaining(words) }),
  );
});

test('header gives the last of a name as text, and tells null and empty from absent', () => {
  const headers = [
    ['via', Buffer.from('first')],
    ['via', Buffer.from('zürich')],
    ['null', null],
    ['empty', Buffer.alloc(0)],
  ];
  const values = ['via', 'null', 'empty', 'Via'].map((name) => header({ headers }, name));
  expect(values).toEqual(['zürich', null, '', undefined]);
});

test('header reads a record that was posted to a worker, and refuses what is no record', () => {
  const headers = [['via', Buffer.from('zürich')]];
  expect(header(structuredClone({ headers }), 'via')).toBe('zürich');
  expect(() => header(headers, 'via')).toThrow('takes a record');
});
