import type { RequestContext } from '@x/group-coordinator/server';
import {
  type CoordinatorBatch,
  type CoordinatorOptions,
  GroupCoordinator,
  type GroupView,
} from '@x/group-coordinator/server';
import type { Api, Clock } from '@x/protocol';
import { ErrorCode } from '@x/protocol/messages';
import { buildBatch, controlType, openBatchSync } from '@x/protocol/records';
import { Alarm } from '@x/shared';
import { whenReplicated } from '../replication/purgatory.ts';
import type { Replica } from '../replication/replica.ts';

/** The log is replaced by a snapshot once it has grown by this much past twice the last one. */
const COMPACTION_SLACK_BYTES = 256 * 1024;

/** Drives the group coordinator of one partition of `__consumer_offsets`, for one term of its leader. */
export class OffsetsPartition {
  readonly #replica: Replica;
  readonly #leaderEpoch: number;
  readonly #clock: Clock;
  readonly #coordinator: GroupCoordinator;
  readonly #alarm: Alarm;
  #compactAtBytes = COMPACTION_SLACK_BYTES;

  constructor(replica: Replica, options: CoordinatorOptions, clock: Clock) {
    this.#replica = replica;
    this.#leaderEpoch = replica.leaderEpoch;
    this.#clock = clock;
    this.#coordinator = new GroupCoordinator(options);
    this.#alarm = new Alarm(clock, () => this.#advance(), { background: true });
    this.#replay();
    this.#coordinator.start(clock.now());
    this.#drain();
  }

  get leads(): boolean {
    return this.#replica.leadsIn(this.#leaderEpoch);
  }

  handle(
    api: Api<unknown, unknown>,
    request: unknown,
    context: Omit<RequestContext<unknown>, 'respond'>,
  ): Promise<unknown> {
    return new Promise((respond) => {
      this.#coordinator.handle(api, request, { ...context, respond }, this.#clock.now());
      this.#drain();
    });
  }

  createShareGroup(groupId: string): void {
    this.#coordinator.createShareGroup(groupId);
    this.#drain();
  }

  view(groupId: string): GroupView | undefined {
    return this.#coordinator.view(groupId);
  }

  completeTransaction(producerId: bigint, committed: boolean): void {
    this.#coordinator.completeTransaction(producerId, committed);
    this.#drain();
  }

  topicsChanged(): void {
    this.#coordinator.topicsChanged(this.#clock.now());
    this.#drain();
  }

  stop(): void {
    this.#alarm.cancel();
    this.#coordinator.stop();
    for (const reply of this.#coordinator.drain().replies) reply.send();
  }

  #replay(): void {
    for (const batch of this.#replica.log.batches()) {
      if (batch.control) {
        this.#coordinator.completeTransaction(batch.producerId, controlType(batch) === 'commit');
        continue;
      }
      const { producerId, producerEpoch } = batch;
      const transaction = batch.transactional ? { producerId, producerEpoch } : undefined;
      const cursor = openBatchSync(batch);
      for (let record = cursor.next(); record?.key; record = cursor.next()) {
        this.#coordinator.replay({ key: record.key, value: record.value }, transaction);
      }
    }
  }

  #advance(): void {
    this.#coordinator.advance(this.#clock.now());
    this.#drain();
  }

  /** No reply may tell of anything that an election could take back. */
  #drain(): void {
    const { batches, replies } = this.#coordinator.drain();
    this.#append(batches);
    whenReplicated(this.#replica, (replicated) => {
      for (const reply of replies) {
        if (replicated) reply.send();
        else reply.refuse(ErrorCode.NOT_COORDINATOR);
      }
    });
    if (this.#replica.log.sizeBytes > this.#compactAtBytes) this.#compact();
    this.#alarm.ringBy(this.#coordinator.nextDeadline());
  }

  #append(batches: readonly CoordinatorBatch[]): void {
    for (const { records, transaction } of batches) {
      const timestamp = this.#clock.wallTime();
      const stamp = transaction && { ...transaction, baseSequence: 0, transactional: true };
      const stamped = records.map((record) => ({ ...record, timestamp }));
      this.#replica.write(buildBatch(stamped, { stamp }));
    }
  }

  #compact(): void {
    const { log } = this.#replica;
    const snapshotOffset = log.endOffset;
    this.#compactAtBytes = Infinity;
    this.#append(this.#coordinator.snapshot());
    whenReplicated(this.#replica, (replicated) => {
      if (replicated) log.deleteBefore(snapshotOffset);
      this.#compactAtBytes = 2 * log.sizeBytes + COMPACTION_SLACK_BYTES;
    });
  }
}
