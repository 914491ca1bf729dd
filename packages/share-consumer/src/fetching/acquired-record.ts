import type { ConsumerRecord, TopicPartition } from '@x/protocol';

/** A record of a share group. It is a plain object, but is acknowledged by identity: a copy will not do. */
export interface ShareRecord<Key = Buffer, Value = Buffer, Name extends string = string>
  extends ConsumerRecord<Key, Value, Name> {
  /** 1 the first time that any member acquires the record. The group drops it after its delivery limit. */
  deliveryCount: number;
}

export type AnyShareRecord = ShareRecord<unknown, unknown>;

/** A partition, as share requests name it. */
export interface TopicIdPartition extends TopicPartition {
  readonly topicId: string;
}

export type PartitionsByKey = ReadonlyMap<string, TopicIdPartition>;

export function partitionKey({ topicId, partition }: Omit<TopicIdPartition, 'topic'>): string {
  return `${topicId}:${partition}`;
}

export function recordKey(partitionId: Omit<TopicIdPartition, 'topic'>, offset: number): string {
  return `${partitionKey(partitionId)}:${offset}`;
}

/** The codes of ShareAcknowledge's `acknowledgeTypes`. A gap is an acquired offset that holds no record. */
export const AcknowledgeCode = { gap: 0, accept: 1, release: 2, reject: 3, renew: 4 } as const;

/** What the application can say of a record. The manual and the `acknowledge` event call it a verdict. */
export type AcknowledgeType = 'accept' | 'release' | 'reject';

/** One record that the broker has locked for this member. Times are on the clock's `now()` scale. */
export class AcquiredRecord {
  readonly broker: number;
  readonly partitionId: TopicIdPartition;
  record: ShareRecord;
  /** Kept apart from the record, which the application may change. */
  readonly offset: number;
  readonly deliveryCount: number;
  /**
   * A record goes from `waiting` to `delivered`, to `acknowledged` by us, and to `confirmed` by the broker. One that is
   * released is first `delayed`, and still locked. Until it is confirmed, it can be `lost`.
   */
  state: 'waiting' | 'delivered' | 'delayed' | 'acknowledged' | 'confirmed' | 'lost' = 'waiting';
  /** Whether the application has seen the record, and so must be told if the lock is lost. */
  seen = false;
  ackType: AcknowledgeType | undefined;
  /** `rewind()` was called while a handler ran on the record's last delivery, so it is to be handled once more. */
  isRewound = false;
  /** How often a handler or serde has failed on it in this delivery, and with what at last. */
  attempts = 0;
  lastError: unknown;
  /** A serde has failed on it with an error that says `retriable`. */
  hasAwaitedSerde = false;
  expiresAt = 0;
  /** When to renew the lock. `Infinity` while a renewal is in flight, and after one was refused. */
  renewAt = 0;
  /** When the record is released, whether or not the application has started on it. */
  dueAt = Number.POSITIVE_INFINITY;
  /** Why the lock was lost, if the application had seen the record. */
  error: Error | undefined;
  /** Aborts the signal of the handler that works on the record. */
  controller: AbortController | undefined;

  constructor(broker: number, partitionId: TopicIdPartition, record: ShareRecord) {
    this.broker = broker;
    this.partitionId = partitionId;
    this.record = record;
    this.offset = record.offset;
    this.deliveryCount = record.deliveryCount;
  }

  get key(): string {
    return recordKey(this.partitionId, this.offset);
  }

  /** Whether the record is still locked for us, and has not been accepted, released or rejected. */
  get isPending(): boolean {
    return this.state === 'waiting' || this.state === 'delivered';
  }

  noteFailure(error: unknown): void {
    this.attempts++;
    this.lastError = error;
  }

  /** Drops the key, value and headers, which would keep the whole fetch response in memory. */
  forgetContent(): void {
    this.record = { ...this.record, key: null, value: null, headers: [] };
  }

  /** The lock is renewed after a third of its time, since the renewal may have to wait behind a ShareFetch. */
  lock(now: number, lockMs: number): void {
    this.expiresAt = now + lockMs;
    this.renewAt = now + lockMs / 3;
  }
}
