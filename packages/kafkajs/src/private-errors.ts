// The entry `kafkajs/src/errors`, which programs import although KafkaJS does not document it.
import { KafkaJSError } from './errors.ts';

export * from './errors.ts';

export function isKafkaJSError(error: unknown): error is KafkaJSError {
  return error instanceof KafkaJSError;
}

/** Whether the error means that the member has to join its group again. */
export function isRebalancing({ type = '' }: { type?: string; message?: string }): boolean {
  return ['REBALANCE_IN_PROGRESS', 'NOT_COORDINATOR_FOR_GROUP', 'ILLEGAL_GENERATION'].includes(type);
}
