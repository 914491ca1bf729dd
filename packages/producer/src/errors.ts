import { KafkaError, type KafkaErrorCode, messageOf } from '@x/protocol';
import { restate } from '@x/shared';

/** The error of a record that never reached a batch. */
export function unsent(code: KafkaErrorCode, message: string, topic?: string, cause?: unknown): KafkaError {
  return new KafkaError(code, message, { outcome: 'not-written', topic, cause });
}

/** Whatever a transport or a codec threw, as a `KafkaError`. */
export function asKafkaError(error: unknown): KafkaError {
  return error instanceof KafkaError
    ? error
    : new KafkaError('SEND_FAILED', `Sending failed: ${messageOf(error)}`, { cause: error });
}

export function notWritten(error: unknown, topic?: string): KafkaError {
  const known = asKafkaError(error);
  return known.outcome === 'not-written' ? known : restate(known, { outcome: 'not-written', topic });
}

export function closedError(): KafkaError {
  return unsent('CLOSED', 'The producer is closed. Make a new one.');
}

export function deliveryTimedOut(where: string, timeoutMs: number, reason: KafkaError | string): KafkaError {
  const cause = typeof reason === 'string' ? undefined : reason;
  const message = `Records for ${where} were not acknowledged within deliveryTimeoutMs (${timeoutMs} ms). ${messageOf(reason)}`;
  return new KafkaError('DELIVERY_TIMED_OUT', message, { retriable: true, cause });
}
