import type { BrokerMetadata, Clock, KafkaError } from '@x/protocol';
import { deferred } from '@x/shared';

/** A request that has been written to a socket, for a cluster's `onRequest`. Nothing in it may be changed. */
export interface SentRequest {
  readonly api: { readonly name: string; readonly key: number };
  readonly version: number;
  /** A bootstrap server has a negative id. */
  readonly broker: BrokerMetadata;
  readonly body: unknown;
  /** How long it waited for a connection, or for a quota's pause to end. */
  readonly queuedMs: number;
  /** Never rejects. */
  readonly ended: Promise<RequestEnd>;
}

export interface RequestEnd {
  /** Undefined after an error, and for a request that gets no reply. */
  readonly reply: unknown;
  readonly replyBytes: number;
  readonly durationMs: number;
  readonly error: KafkaError | undefined;
}

/** Tells `onRequest` of a request, apart from the caller's stack. Returns how to tell it of the request's end. */
export function reportRequest(
  onRequest: (request: SentRequest) => unknown,
  clock: Clock,
  queuedAt: number,
  request: Omit<SentRequest, 'queuedMs' | 'ended'>,
): (end: Omit<RequestEnd, 'durationMs'>) => void {
  const { promise: ended, resolve } = deferred<RequestEnd>();
  const sentAt = clock.now();
  void Promise.resolve({ ...request, queuedMs: sentAt - queuedAt, ended }).then(onRequest);
  return (end) => resolve({ ...end, durationMs: clock.now() - sentAt });
}
