import { type GroupIdentity, KafkaError, type PartitionOffset } from '@x/protocol';
import { Produce } from '@x/protocol/messages';
import { ignore, queueMicrotask } from '@x/shared';
import type { PartitionQueue } from '../accumulator/partition-queue.ts';
import { asKafkaError } from '../errors.ts';
import type { ProducerIdManager, SenderControl } from '../idempotence/producer-id-manager.ts';
import type { ProducerIdAndEpoch } from '../idempotence/sequence.ts';
import type { Settings } from '../options.ts';
import { Coordinator } from './coordinator.ts';
import { Epoch } from './epoch.ts';
import { commitOffsets, type TopicIds } from './group-offsets.ts';
import { PendingOffsets } from './pending-offsets.ts';

/** From version 12 on, Produce adds its partition to the transaction, which only KIP-890's protocol expects. */
const LAST_PRODUCE_OF_TRANSACTION_V1 = 11;
const STALE_MEMBER = ['ILLEGAL_GENERATION', 'STALE_MEMBER_EPOCH'];

/** One transaction, from its beginning to its end. */
export class OpenTransaction {
  readonly idAndEpoch: ProducerIdAndEpoch;
  /** Aborts with the first reason why the transaction cannot commit. */
  readonly failed = new AbortController();
  /** The partitions that AddPartitionsToTxn has added, and those for the next such request. */
  readonly partitions = new Set<PartitionQueue>();
  readonly newPartitions = new Set<PartitionQueue>();
  readonly groups = new Set<string>();
  /** The requests that must precede EndTxn, chained since a coordinator takes one at a time. Never rejects. */
  requests: Promise<void> = Promise.resolve();
  /** Whether the coordinator may have heard of it. */
  started = false;

  constructor(idAndEpoch: ProducerIdAndEpoch) {
    this.idAndEpoch = idAndEpoch;
  }

  get failure(): KafkaError | undefined {
    return this.failed.signal.reason;
  }
}

export type CommitResult =
  | { readonly outcome: 'committed' }
  /** After a refusal the transaction is still to be aborted. */
  | { readonly outcome: 'refused' | 'unknown'; readonly error: KafkaError };

/** Ties the sender to the open transaction: it adds partitions and groups to the transaction, and ends it. */
export class TransactionManager implements ProducerIdManager {
  readonly transactionalId: string;
  readonly epoch: Epoch;
  readonly #coordinator: Coordinator;
  readonly #pendingOffsets: PendingOffsets;
  readonly #sender: SenderControl;
  #open: OpenTransaction | undefined;

  constructor(settings: Settings, transactionalId: string, sender: SenderControl) {
    this.transactionalId = transactionalId;
    this.#coordinator = new Coordinator(settings, transactionalId, sender.signal);
    this.epoch = new Epoch(this.#coordinator);
    this.#pendingOffsets = new PendingOffsets(this.#coordinator);
    this.#sender = sender;
  }

  get maxProduceVersion(): number {
    return this.#coordinator.isTransactionV2 ? Produce.maxVersion : LAST_PRODUCE_OF_TRANSACTION_V1;
  }

  begin(idAndEpoch: ProducerIdAndEpoch): OpenTransaction {
    this.#open = new OpenTransaction(idAndEpoch);
    return this.#open;
  }

  idAndEpochFor(queue: PartitionQueue): ProducerIdAndEpoch | undefined {
    const open = this.#open;
    if (!open || open.failure) return undefined;
    open.started = true;
    if (this.#coordinator.isTransactionV2 || open.partitions.has(queue)) return open.idAndEpoch;
    if (open.newPartitions.size === 0) this.#request(open, () => this.#addPartitions(open)).catch(ignore);
    open.newPartitions.add(queue);
    return undefined;
  }

  /** Rules out a commit of the open transaction, and fails what it has not sent. */
  failTransaction(error: KafkaError): void {
    const open = this.#open;
    if (!open || open.failure) return;
    open.failed.abort(error);
    // This is put off, since the accumulator may be in the middle of failing a batch.
    queueMicrotask(() => this.#sender.cancel(abortedBy(error)));
  }

  requestLost(): void {
    this.epoch.retire();
  }

  /** `member` is called for each attempt, because even a rebalance that revokes nothing changes the generation. */
  sendOffsets(
    open: OpenTransaction,
    member: () => GroupIdentity,
    offsets: readonly PartitionOffset[],
    topicIds: TopicIds = new Map(),
  ): Promise<void> {
    const { idAndEpoch, failed, groups } = open;
    return this.#request(open, async () => {
      const { groupId } = member();
      open.started = true;
      if (!this.#coordinator.isTransactionV2 && !groups.has(groupId))
        await this.epoch.guard(this.#coordinator.addGroup(idAndEpoch, groupId, failed.signal));
      groups.add(groupId);
      await this.#pendingOffsets.settle(failed.signal);
      this.#pendingOffsets.add(groupId, offsets);
      for (let asked = member(); ; asked = member()) {
        try {
          return await commitOffsets(this.#coordinator, {
            idAndEpoch,
            member: asked,
            offsets,
            topicIds,
            giveUp: failed.signal,
          });
        } catch (error) {
          const now = member();
          const renewed = now.memberId === asked.memberId && now.generation > asked.generation;
          if (!(renewed && STALE_MEMBER.includes(asKafkaError(error).code))) throw error;
        }
      }
    });
  }

  async commit(open: OpenTransaction): Promise<CommitResult> {
    const before = this.#coordinator.inconclusiveAttempts;
    try {
      if (open.started) await this.epoch.end(open.idAndEpoch, true);
      return { outcome: 'committed' };
    } catch (thrown) {
      const error = asKafkaError(thrown);
      if (this.#coordinator.inconclusiveAttempts === before) return { outcome: 'refused', error };
      const message =
        `Transaction "${this.transactionalId}" may or may not have committed. Do not simply run it again: ` +
        `look at what it wrote, or go on from the offsets that the group holds. ${error.message}`;
      const unknown = new KafkaError('COMMIT_OUTCOME_UNKNOWN', message, { outcome: 'unknown', cause: error });
      return { outcome: 'unknown', error: unknown };
    }
  }

  /** Never rejects: a transaction that nobody commits is aborted sooner or later. */
  async abort(open: OpenTransaction): Promise<void> {
    await open.requests;
    for (const { sequence, batches } of open.partitions)
      if (sequence.broken || batches.length > 0) this.epoch.retire();
    if (open.started) await this.epoch.end(open.idAndEpoch, false).catch(ignore);
  }

  /** Forgets the transaction, however it ended. */
  finish(outcome: 'committed' | 'aborted' | 'unknown'): void {
    this.#pendingOffsets.ended(outcome);
    this.#open = undefined;
    this.epoch.renewIfRetired();
  }

  #request(open: OpenTransaction, request: () => Promise<void>): Promise<void> {
    const result = open.requests.then(() =>
      open.failure ? Promise.reject(abortedBy(open.failure)) : request(),
    );
    open.requests = result.catch((error) => this.failTransaction(asKafkaError(error)));
    return result;
  }

  async #addPartitions(open: OpenTransaction): Promise<void> {
    const queues = [...open.newPartitions].filter((queue) => !open.partitions.has(queue));
    open.newPartitions.clear();
    if (queues.length === 0) return;
    const partitions = queues.map(({ topic, partition }) => ({ topic: topic.name, partition }));
    await this.epoch.guard(this.#coordinator.addPartitions(open.idAndEpoch, partitions, open.failed.signal));
    for (const queue of queues) open.partitions.add(queue);
    this.#sender.resume();
  }
}

/** The error for a part of a transaction that fails because another has. */
export function abortedBy(cause: KafkaError): KafkaError {
  const message = `The transaction is being aborted. ${cause.message}`;
  return new KafkaError('TRANSACTION_ABORTED', message, { outcome: 'not-written', cause });
}
