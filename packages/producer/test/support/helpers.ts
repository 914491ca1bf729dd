import { subscribe, unsubscribe } from 'node:diagnostics_channel';
import { onTestFinished } from 'vitest';

export const range = (length: number) => Array.from({ length }, (_, index) => index);

export function listen(name: string, onEvent = (_event: never) => {}) {
  const events: unknown[] = [];
  const listener = (event: unknown) => {
    events.push(event);
    onEvent(event as never);
  };
  subscribe(`xkafka:producer:${name}`, listener);
  onTestFinished(() => void unsubscribe(`xkafka:producer:${name}`, listener));
  return events;
}
