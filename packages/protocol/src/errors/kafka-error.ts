import type { KafkaErrorCode } from './codes.ts';

const BRAND = Symbol.for('xkafka.KafkaError');

/** What became of a failed write: it is certainly not in the log, or it may be. */
export type Outcome = 'not-written' | 'unknown';

export interface KafkaErrorDetails {
  /** Whether the same call may succeed later. Default: false. */
  retriable?: boolean | undefined;
  cause?: unknown;
  outcome?: Outcome | undefined;
  topic?: string | undefined;
  partition?: number | undefined;
  offset?: number | undefined;
}

/** Every error of xkafka. Branch on `code`, which is stable; the message is for people. */
export class KafkaError extends Error {
  /** Kafka's name for a broker's error, such as `NOT_LEADER_OR_FOLLOWER`, or one of the client's own. */
  readonly code: KafkaErrorCode;
  /** Whether the same call may succeed later. */
  readonly retriable: boolean;
  /** Set on a failed send. */
  declare readonly outcome?: Outcome;
  declare readonly topic?: string;
  declare readonly partition?: number;
  declare readonly offset?: number;

  constructor(code: KafkaErrorCode, message: string, details: KafkaErrorDetails = {}) {
    const { cause, retriable = false, ...facts } = details;
    super(message, cause === undefined ? undefined : { cause });
    this.code = code;
    this.retriable = retriable;
    Object.assign(this, Object.fromEntries(Object.entries(facts).filter(([, fact]) => fact !== undefined)));
  }

  override get name(): string {
    return 'KafkaError';
  }

  get [BRAND](): true {
    return true;
  }

  /** Goes by a brand, since several copies of this package may share a process. */
  static override [Symbol.hasInstance](value: unknown): value is KafkaError {
    return typeof value === 'object' && value !== null && BRAND in value;
  }
}

/** The message of anything that was thrown. */
export function messageOf(error: unknown): string {
  try {
    return String(typeof error === 'object' && error !== null && 'message' in error ? error.message : error);
  } catch {
    return 'an object with no message';
  }
}

export function isRetriable(error: unknown): error is KafkaError & { retriable: true } {
  return error instanceof KafkaError && error.retriable;
}
