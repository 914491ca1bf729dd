import type { ConsumerRecord } from '@x/protocol';
import type { RecordBatch } from '@x/protocol/records';
import type { AnyRecord } from '@x/shared/consuming';
import type { ConsumerContext } from '../context.ts';
import type { BufferedFetch, FetchBuffer } from '../fetching/fetch-buffer.ts';
import type { PartitionState } from '../positions/partition-state.ts';
import type { DeliveryGate } from './delivery-gate.ts';
import { ReadyPartitions } from './ready-partitions.ts';
import type { RecordList } from './record-list.ts';
import { RecordParser } from './record-parser.ts';
import type { Wakeup } from './wakeup.ts';

/** After reading more records than this in one go, the clock is read. */
const FEW_RECORDS = 32;

/** Takes records out of the partitions' buffers, only when the reader asks. */
export class FetchCollector {
  readonly ready: ReadyPartitions;
  /** Where the record that `take` returned last came from. One object is reused for every record. */
  readonly taken = {} as {
    partition: PartitionState;
    buffer: FetchBuffer;
    fetch: BufferedFetch;
    batch: RecordBatch;
  };
  readonly #gate: DeliveryGate;
  readonly #wakeup: Wakeup;
  readonly #parser: RecordParser;
  readonly #onStarving: () => void;

  constructor(context: ConsumerContext, onStarving: () => void) {
    const offer = (partition: PartitionState) => {
      this.ready.offer(partition);
      context.wakeup.wake();
    };
    this.ready = new ReadyPartitions(context.subscriptions.budget);
    this.#gate = context.gate;
    this.#wakeup = context.wakeup;
    this.#parser = new RecordParser(context, offer);
    this.#onStarving = onStarving;
    context.subscriptions.observe(offer);
  }

  /** The record that `take` returned last, as it was fetched. */
  get lastRaw(): ConsumerRecord | undefined {
    return this.#parser.lastRaw;
  }

  /** Never waits. It returns nothing if no record is ready or the time slice is over, and a wakeup follows either. */
  take(): AnyRecord | undefined {
    const parser = this.#parser;
    for (let partition = this.nextPartition(); partition; partition = this.nextPartition()) {
      const record = parser.next(partition);
      if (!record) continue;
      this.#deliver(partition, parser.lastRaw as ConsumerRecord);
      return record;
    }
    return undefined;
  }

  /** The partition whose turn it is. There is none under the same conditions as for `take`. */
  nextPartition(): PartitionState | undefined {
    if (!this.#gate.isOpen || this.mustYield()) return undefined;
    const partition = this.ready.next();
    if (!partition) this.#noteStarving();
    if (!partition || !this.#parser.mustWait(partition)) return partition;
    // It may be waiting for memory that the partitions behind it have to free.
    this.ready.rotate();
    const other = this.ready.next();
    return other && !this.#parser.mustWait(other) ? other : undefined;
  }

  /** Adds the partition's records to `list`, until that is full, none is ready or the time slice is over. */
  fill(partition: PartitionState, list: RecordList): void {
    const parser = this.#parser;
    do {
      const { buffer } = partition;
      const start = list.raws.length;
      if (!parser.readMany(partition, list)) this.#readOne(partition, list);
      if (list.raws.length > start) {
        const batch = buffer.batch as RecordBatch;
        partition.progress.deliverMany(list.raws, start, batch.leaderEpoch);
        buffer.retain(batch, buffer.fetch as BufferedFetch);
        if (list.raws.length - start > FEW_RECORDS) this.#wakeup.recheckClock();
        partition.finishBatch();
      }
    } while (!list.isFull && this.#mayGoOn(partition));
  }

  /** Whether the time slice is over. If so, a wakeup follows, and another partition goes first then. */
  mustYield(): boolean {
    if (!this.#wakeup.isSliceOver()) return false;
    this.ready.rotate();
    this.#wakeup.wake();
    return true;
  }

  #readOne(partition: PartitionState, list: RecordList): void {
    const record = this.#parser.next(partition);
    if (!record) return;
    const raw = this.#parser.lastRaw as ConsumerRecord;
    if (list.admits(record) && list.reserve(raw)) list.push(raw, record);
    else partition.buffer.putBack({ raw, record });
  }

  #mayGoOn(partition: PartitionState): boolean {
    if (!this.#gate.isOpen || !partition.hasDelivery || this.#parser.mustWait(partition)) return false;
    return !this.#wakeup.isSliceOver();
  }

  #noteStarving(): void {
    if (this.ready.isStarving || this.#parser.isSaturated) return;
    this.ready.isStarving = true;
    this.#onStarving();
  }

  #deliver(partition: PartitionState, raw: ConsumerRecord): void {
    const { taken } = this;
    const { buffer } = partition;
    const batch = buffer.batch as RecordBatch;
    partition.progress.deliver(raw, batch.leaderEpoch);
    if (taken.batch !== batch || taken.buffer !== buffer) {
      taken.partition = partition;
      taken.buffer = buffer;
      taken.fetch = buffer.fetch as BufferedFetch;
      taken.batch = batch;
    }
    if (partition.finishBatch()) this.ready.rotate();
  }
}
