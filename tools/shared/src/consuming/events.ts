import type { KafkaEvents } from '@x/protocol';
import { eventChannel } from '../events.ts';
import { throwUncaught } from '../real-time.ts';
import { isError } from '../realms.ts';
import { isPromiseLike } from '../waiting.ts';
import { completionOf } from './user-code.ts';

export const consumerEvents = {
  handle: eventChannel('xkafka:consumer:handle'),
  batch: eventChannel('xkafka:consumer:batch'),
  wait: eventChannel('xkafka:consumer:wait'),
  failure: eventChannel('xkafka:consumer:failure'),
  deliver: eventChannel('xkafka:consumer:deliver'),
  undecodable: eventChannel('xkafka:consumer:undecodable'),
  fetch: eventChannel('xkafka:consumer:fetch'),
  retry: eventChannel('xkafka:consumer:retry'),
  commit: eventChannel('xkafka:consumer:commit'),
  acknowledge: eventChannel('xkafka:consumer:acknowledge'),
  gap: eventChannel('xkafka:consumer:gap'),
  truncation: eventChannel('xkafka:consumer:truncation'),
  assignment: eventChannel('xkafka:consumer:assignment'),
};

type HandleEvent = KafkaEvents['xkafka:consumer:handle'];
type Hooks = Pick<HandleEvent, 'within' | 'onSettled'>;

/** Publishes `event`, and calls a handler inside the scopes that subscribers ask for. Whatever they do, it runs once. */
export function publishAround<Event>(
  channel: { publish(event: Event & Hooks): void },
  event: Event,
  handle: () => unknown,
): unknown {
  const scopes: Parameters<HandleEvent['within']>[0][] = [];
  const listeners: Parameters<HandleEvent['onSettled']>[0][] = [];
  channel.publish({
    ...event,
    within: (scope) => void scopes.push(scope),
    onSettled: (listener) => void listeners.push(listener),
  });

  let started = false;
  let result: unknown;
  const start = () => {
    if (started) return;
    started = true;
    try {
      result = completionOf(handle());
    } catch (error) {
      result = Promise.reject(error);
    }
  };
  const enter = scopes.reduceRight((inner: () => void, scope) => () => scope(inner), start);
  asSubscriber(enter);
  start();

  const tell = (error?: Error) => {
    for (const listener of listeners) asSubscriber(() => listener(error));
  };
  if (!isPromiseLike(result)) return tell();
  return Promise.resolve(result)
    .then(completionOf)
    .then(
      () => tell(),
      (cause: unknown) => {
        tell(isError(cause) ? cause : new Error('The handler threw what is no Error.', { cause }));
        throw cause;
      },
    );
}

/** Rethrows a subscriber's error as an uncaught exception, as `diagnostics_channel` does. */
function asSubscriber(call: () => void): void {
  try {
    call();
  } catch (error) {
    throwUncaught(error);
  }
}
