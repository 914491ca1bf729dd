import { AbortedFilter, placeBatch, type RecordBatch } from '@x/protocol/records';
import { LeaderEpochs } from './leader-epochs.ts';
import { ProducerStates } from './producer-states.ts';
import { firstIndex } from './search.ts';
import { TransactionIndex } from './transaction-index.ts';

/** Retention frees a slice of the limit at a time, as Kafka drops segments, so that appends stay cheap. */
const RETAINED_SHARE = 7 / 8;

interface Entry {
  readonly batch: RecordBatch;
  /** The bytes of all batches before this one, deleted ones included. */
  readonly position: number;
}

export interface ReadLimits {
  /** The first offset that must not be read. */
  readonly endOffset: number;
  readonly maxBytes: number;
  /** Gives the first batch even when it is too large, so that a reader always gets on. */
  readonly atLeastOne: boolean;
}

/** One replica's batches, in memory, with the state that follows from them. */
export class Log {
  readonly epochs = new LeaderEpochs();
  producers = new ProducerStates();
  transactions = new TransactionIndex();
  /** Where the last compaction ended. */
  firstDirtyOffset = 0;
  /** By base offset, the wall time from which compaction may remove a marker, or a batch's tombstones. */
  deleteHorizons: ReadonlyMap<number, number> = new Map();
  #entries: Entry[] = [];
  #endPosition = 0;
  #startOffset: number;
  #endOffset: number;
  #highWatermark: number;

  constructor(startOffset = 0) {
    this.#startOffset = startOffset;
    this.#endOffset = startOffset;
    this.#highWatermark = startOffset;
  }

  get startOffset(): number {
    return this.#startOffset;
  }

  get endOffset(): number {
    return this.#endOffset;
  }

  /** All below it is on every in-sync replica. */
  get highWatermark(): number {
    return this.#highWatermark;
  }

  /** All below it is replicated and belongs to no undecided transaction. */
  get lastStableOffset(): number {
    return Math.max(this.#startOffset, Math.min(this.#highWatermark, this.transactions.firstUnstableOffset));
  }

  /** The leader epoch of the last batch, or -1. */
  get lastEpoch(): number {
    return this.#entries.at(-1)?.batch.leaderEpoch ?? -1;
  }

  get sizeBytes(): number {
    return this.#endPosition - this.#positionOf(0);
  }

  /** Gives the batch the next offsets, as a leader does, and returns it as stored. */
  append(batch: RecordBatch, leaderEpoch: number): RecordBatch {
    const baseOffset = this.#endOffset;
    const lastOffset = baseOffset + batch.lastOffset - batch.baseOffset;
    const stored = this.appendCopy({ ...batch, baseOffset, lastOffset, leaderEpoch });
    placeBatch(stored.bytes, baseOffset, leaderEpoch);
    return stored;
  }

  /** Keeps the batch's offsets and epoch, as a follower does. */
  appendCopy(source: RecordBatch): RecordBatch {
    // A view would keep the whole frame that it came in alive, unseen by retention.
    const batch = { ...source, bytes: Buffer.from(source.bytes) };
    this.#entries.push({ batch, position: this.#endPosition });
    this.#endPosition += batch.bytes.length;
    this.#endOffset = batch.lastOffset + 1;
    this.epochs.assign(batch.leaderEpoch, batch.baseOffset);
    this.#derive(batch);
    return batch;
  }

  /** Whole batches, from the one that holds `offset`. */
  read(offset: number, { endOffset, maxBytes, atLeastOne }: ReadLimits): RecordBatch[] {
    const batches: RecordBatch[] = [];
    if (offset >= endOffset) return batches;
    let room = maxBytes;
    for (const batch of this.batches(offset, endOffset)) {
      room -= batch.bytes.length;
      if (room < 0 && !(atLeastOne && batches.length === 0)) break;
      batches.push(batch);
    }
    return batches;
  }

  *batches(offset = this.#startOffset, endOffset = this.#endOffset): Generator<RecordBatch> {
    for (let index = this.#indexOf(offset); ; index++) {
      const batch = this.#entries[index]?.batch;
      if (!batch || batch.lastOffset >= endOffset) return;
      yield batch;
    }
  }

  /** As `batches`, without markers and aborted transactions. */
  *dataBatches(offset: number, endOffset: number): Generator<RecordBatch> {
    const aborted = new AbortedFilter(this.transactions.abortedBetween(offset, endOffset));
    for (const batch of this.batches(offset, endOffset)) {
      if (!aborted.hides(batch) && !batch.control) yield batch;
    }
  }

  bytesBetween(offset: number, endOffset: number): number {
    if (offset >= endOffset) return 0;
    return this.#positionOf(this.#indexOf(endOffset)) - this.#positionOf(this.#indexOf(offset));
  }

  /** Never moves it back, nor past the end. */
  raiseHighWatermark(offset: number): void {
    this.#highWatermark = Math.max(this.#highWatermark, Math.min(offset, this.#endOffset));
    this.transactions.replicatedTo(this.#highWatermark);
  }

  /** Drops the batch that holds `offset` and all later ones, and forgets what they said of producers. */
  truncateTo(offset: number): void {
    const [first] = this.#entries.splice(this.#indexOf(offset));
    if (!first) return;
    this.#endPosition = first.position;
    // Compaction may have left a gap before the first batch that goes.
    const last = this.#entries.at(-1)?.batch;
    this.#endOffset = last ? last.lastOffset + 1 : Math.min(first.batch.baseOffset, offset);
    this.firstDirtyOffset = Math.min(this.firstDirtyOffset, this.#endOffset);
    this.#startOffset = Math.min(this.#startOffset, this.#endOffset);
    this.#highWatermark = Math.min(this.#highWatermark, this.#endOffset);
    this.epochs.dropFrom(this.#endOffset);
    this.producers = new ProducerStates();
    this.transactions = new TransactionIndex();
    for (const { batch } of this.#entries) this.#derive(batch);
    this.transactions.replicatedTo(this.#highWatermark);
  }

  /** Puts what compaction has left in place of the batches before `offset`. Producers stay known. */
  replaceBefore(offset: number, cleaned: readonly RecordBatch[]): void {
    const batches = [...cleaned, ...this.batches(offset)];
    this.firstDirtyOffset = offset;
    this.#entries = [];
    this.#endPosition = 0;
    // A reader that is told of an aborted transaction whose marker is gone would skip that producer's later records.
    this.transactions = new TransactionIndex();
    for (const batch of batches) {
      this.#entries.push({ batch, position: this.#endPosition });
      this.#endPosition += batch.bytes.length;
      this.transactions.apply(batch);
    }
    this.transactions.replicatedTo(this.#highWatermark);
  }

  /** Moves the start up to `offset`, but never past the high watermark. Producers stay known. */
  deleteBefore(offset: number): void {
    const start = Math.min(offset, this.#highWatermark);
    if (start <= this.#startOffset) return;
    this.#startOffset = start;
    this.#entries.splice(0, this.#indexOf(start));
    this.epochs.dropBefore(start);
    this.transactions.dropBefore(start);
  }

  /** Deletes the oldest batches once the log is over `limitBytes`. The newest batch always stays. */
  retain(limitBytes: number): void {
    if (this.sizeBytes <= limitBytes) return;
    const from = this.#endPosition - limitBytes * RETAINED_SHARE;
    const kept = this.#entries[firstIndex(this.#entries, ({ position }) => position >= from)];
    this.deleteBefore((kept ?? this.#entries.at(-1))?.batch.baseOffset ?? 0);
  }

  #derive(batch: RecordBatch): void {
    this.producers.apply(batch);
    this.transactions.apply(batch);
  }

  #indexOf(offset: number): number {
    return firstIndex(this.#entries, ({ batch }) => batch.lastOffset >= offset);
  }

  #positionOf(index: number): number {
    return this.#entries[index]?.position ?? this.#endPosition;
  }
}
