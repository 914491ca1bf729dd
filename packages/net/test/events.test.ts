import { AsyncLocalStorage } from 'node:async_hooks';
import { consumerEvents, publishAround } from '@x/shared/consuming';
import { expect, onTestFinished, test, vi } from 'vitest';
import { onEvent } from '../src/index.ts';

const HANDLE = 'xkafka:consumer:handle';
const handle = (handler) =>
  publishAround(consumerEvents.handle, { clientId: 'c', record: { offset: 0 } }, handler);

test('one listener may subscribe twice, and the channel is free once both have closed', () => {
  const listener = vi.fn();
  const [first, second] = [onEvent(HANDLE, listener), onEvent(HANDLE, listener)];
  first.close();
  first.close();
  handle(() => {});
  expect(listener).toHaveBeenCalledOnce();
  second.close();
  expect(consumerEvents.handle.hasSubscribers).toBe(false);
});

test('a name that is no channel, or a missing listener, is refused', () => {
  expect(() => onEvent('consumer:handle', () => {})).toThrow('such as "xkafka:producer:batch"');
  expect(() => onEvent(HANDLE)).toThrow('must be a function');
});

test('a handler runs inside the scopes of all subscribers, and one that is synchronous stays so', () => {
  const [a, b] = [new AsyncLocalStorage(), new AsyncLocalStorage()];
  const steps = [];
  using _a = onEvent(HANDLE, ({ within }) => within((start) => a.run('a', start)));
  using _b = onEvent(HANDLE, ({ within, onSettled }) => {
    within((start) => b.run('b', start));
    onSettled((error) => steps.push(error));
  });
  expect(handle(() => steps.push(a.getStore(), b.getStore()))).toBeUndefined();
  expect(steps).toEqual(['a', 'b', undefined]);
});

test.each([
  ['never starts it', () => {}, 0],
  ['starts it twice', (start) => [start(), start()], 0],
  ['throws', () => JSON.parse('{'), 1],
])('a scope that %s changes nothing for the handler', async (_, scope, rethrown) => {
  using _subscription = onEvent(HANDLE, ({ within }) => within(scope));
  const handler = vi.fn(() => Promise.reject('its own reason'));
  const uncaught = [];
  process.setUncaughtExceptionCaptureCallback((error) => uncaught.push(error));
  onTestFinished(() => process.setUncaughtExceptionCaptureCallback(null));
  await expect(handle(handler)).rejects.toBe('its own reason');
  await new Promise(setImmediate);
  expect(handler).toHaveBeenCalledOnce();
  expect(uncaught).toEqual(Array(rethrown).fill(expect.any(SyntaxError)));
});
