import type { Member, OffsetStore } from '@x/protocol';
import type { Conditions, Failures, ReadAccess, UserCode } from '@x/shared/consuming';
import type { DelayedPartitions } from './delivery/delayed-partitions.ts';
import type { DeliveryGate } from './delivery/delivery-gate.ts';
import type { RecordDecoder } from './delivery/record-decoder.ts';
import type { Wakeup } from './delivery/wakeup.ts';
import type { Committer } from './offsets/committer.ts';
import type { Settings } from './options.ts';
import type { SubscriptionState } from './positions/subscription-state.ts';

/** What the parts of one consumer have in common. The `Engine` provides it. */
export interface ConsumerContext {
  readonly settings: Settings;
  readonly subscriptions: SubscriptionState;
  readonly conditions: Conditions;
  readonly userCode: UserCode;
  readonly wakeup: Wakeup;
  readonly gate: DeliveryGate;
  readonly decoder: RecordDecoder;
  readonly delays: DelayedPartitions;
  readonly failures: Failures;
  readonly committer: Committer;
  readonly readAccess: ReadAccess;
  /** Set once the consumer has subscribed in a group. */
  readonly member: Member | undefined;
  /** Set for good when the consumer has failed, or its close was aborted. */
  readonly failure: Error | undefined;
  readonly isClosing: boolean;
  /** Aborts when the consumer has stopped for good. */
  readonly signal: AbortSignal;
  store(): OffsetStore | undefined;
  /** Makes the reader reject with this error, once. The consumer goes on. */
  raise(error: Error): void;
  /** Stops the consumer for good, without committing. */
  fail(error: Error): void;
}
