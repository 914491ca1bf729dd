import { ErrorCode, KafkaError } from '@x/protocol';
import {
  KafkaJSConnectionError,
  KafkaJSError,
  KafkaJSNonRetriableError,
  KafkaJSProtocolError,
  KafkaJSRequestTimeoutError,
  KafkaJSSASLAuthenticationError,
} from '../errors.ts';
import type { Retry } from './retry.ts';

/** The broker errors that KafkaJS knows by an older name. */
const TYPES: Readonly<Record<string, string>> = {
  UNKNOWN_SERVER_ERROR: 'UNKNOWN',
  NOT_LEADER_OR_FOLLOWER: 'NOT_LEADER_FOR_PARTITION',
  COORDINATOR_LOAD_IN_PROGRESS: 'GROUP_LOAD_IN_PROGRESS',
  COORDINATOR_NOT_AVAILABLE: 'GROUP_COORDINATOR_NOT_AVAILABLE',
  NOT_COORDINATOR: 'NOT_COORDINATOR_FOR_GROUP',
};

/** What a broker would have told KafkaJS in the same situation. */
const SAME_AS: Readonly<Record<string, keyof typeof ErrorCode>> = {
  PRODUCER_FENCED: 'INVALID_PRODUCER_EPOCH',
  PARTITION_NOT_ASSIGNED: 'ILLEGAL_GENERATION',
};

const CONNECTION = [
  'CLUSTER_UNREACHABLE',
  'CONNECTION_FAILED',
  'CONNECTION_LOST',
  'TLS_FAILED',
  'INVALID_FRAME',
];
const SASL = ['SASL_AUTHENTICATION_FAILED', 'TOKEN_PROVIDER_FAILED'];
/** xkafka has retried for as long as it was allowed to. */
const EXHAUSTED = ['DELIVERY_TIMED_OUT', 'TIMED_OUT', ...CONNECTION];

export function protocolError(
  name: keyof typeof ErrorCode,
  message: string,
  retriable = false,
): KafkaJSProtocolError {
  return new KafkaJSProtocolError({ message, retriable, type: TYPES[name] ?? name, code: ErrorCode[name] });
}

/** One of xkafka's errors as the KafkaJS class for the same fault, with xkafka's message. */
export function toKafkaJS(error: KafkaError): KafkaJSError {
  const { code, message, retriable, cause } = error;
  const broker = brokerIn(error);
  if (SASL.includes(code)) return new KafkaJSSASLAuthenticationError(message);
  if (CONNECTION.includes(code))
    return new KafkaJSConnectionError(message, { broker, code: systemCode(error) });
  if (code === 'REQUEST_TIMED_OUT') return new KafkaJSRequestTimeoutError(message, { broker });
  const name = SAME_AS[code] ?? code;
  if (name in ErrorCode) {
    return protocolError(
      name as keyof typeof ErrorCode,
      message,
      retriable || code === 'UNKNOWN_TOPIC_OR_PARTITION',
    );
  }
  if (EXHAUSTED.includes(code)) {
    return cause instanceof KafkaError
      ? toKafkaJS(cause)
      : new KafkaJSRequestTimeoutError(message, { broker });
  }
  return retriable ? new KafkaJSError(message, { cause }) : new KafkaJSNonRetriableError(message, { cause });
}

/** What a KafkaJS call rejects with. Errors that are not xkafka's pass unchanged. */
export function translate(error: unknown, retry: Retry): unknown {
  if (!(error instanceof KafkaError)) return error;
  const plain = toKafkaJS(error);
  const result = EXHAUSTED.includes(error.code) ? retry.exceeded(plain) : plain;
  return error.outcome ? Object.assign(result, { outcome: error.outcome }) : result;
}

/** As KafkaJS wraps an error that comes up inside its retry loop, and that it does not retry. */
export function notRetried(error: Error): KafkaJSNonRetriableError {
  return new KafkaJSNonRetriableError(error, { cause: error.cause ?? error });
}

/** For the calls in which KafkaJS retries a missing topic, and so ends up out of retries. */
export function retriedIfMissing(error: unknown, retry: Retry): unknown {
  if (!(error instanceof KafkaJSProtocolError && error.type === 'UNKNOWN_TOPIC_OR_PARTITION')) return error;
  return Object.assign(retry.exceeded(error), error.outcome && { outcome: error.outcome });
}

/** Makes an async function reject with KafkaJS's errors. */
export function translating<Args extends unknown[], Result>(
  retry: Retry,
  call: (...args: Args) => Promise<Result>,
): (...args: Args) => Promise<Result> {
  return async (...args) => {
    try {
      return await call(...args);
    } catch (error) {
      throw translate(error, retry);
    }
  };
}

function systemCode(error: unknown): string | undefined {
  return error instanceof KafkaError ? systemCode(error.cause) : (error as NodeJS.ErrnoException)?.code;
}

/** The address of the broker, which xkafka gives only in the message. */
export function brokerIn({ message }: KafkaError): string | undefined {
  return / at (\S+?:\d+)\b/.exec(message)?.[1];
}
