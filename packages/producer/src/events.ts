import type { KafkaEvents } from '@x/protocol';
import { eventChannel, queueMicrotask } from '@x/shared';
import {
  type BulkCallback,
  notifyFailed,
  notifyWritten,
  type SendCallback,
} from './accumulator/callbacks.ts';

type SendEvent = KafkaEvents['xkafka:producer:send'];
type SettledListener = Parameters<SendEvent['onSettled']>[0];

export const sendEvents = eventChannel('xkafka:producer:send');
export const batchEvents = eventChannel('xkafka:producer:batch');
export const retryEvents = eventChannel('xkafka:producer:retry');
export const bufferEvents = eventChannel('xkafka:producer:buffer');
export const transactionEvents = eventChannel('xkafka:producer:transaction');

/** Publishes a record's `send` event, and returns a callback that also calls the subscribers' `onSettled` listeners. */
export function publishSend(event: Omit<SendEvent, 'onSettled'>, callback: SendCallback): SendCallback {
  const listeners: SettledListener[] = [];
  sendEvents.publish({ ...event, onSettled: (listener) => void listeners.push(listener) });
  if (listeners.length === 0) return callback;
  // They are called later, so that a listener that throws cannot leave a batch half settled.
  const tell: SettledListener = (error, result) => {
    for (const listener of listeners) queueMicrotask(() => listener(error, result));
  };
  return {
    onWritten(result, _count, logStartOffset) {
      tell(undefined, result);
      notifyWritten(callback, result, logStartOffset);
    },
    onFailed(error, _count, index) {
      tell(error, undefined);
      notifyFailed(callback, index, error);
    },
  } satisfies BulkCallback;
}
