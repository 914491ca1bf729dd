import type { ConsumerRecord } from '@x/protocol';
import type { RecordBatch, RecordCursor } from '@x/protocol/records';
import { type AnyRecord, consumerEvents, type Decoder, isPassing } from '@x/shared/consuming';
import type { ConsumerContext } from '../context.ts';
import type { FetchBuffer, ReadRecord } from '../fetching/fetch-buffer.ts';
import { NONE, type PartitionState } from '../positions/partition-state.ts';
import { BatchOpener } from './batch-opener.ts';
import type { RecordList } from './record-list.ts';

/** Partitions that may begin to wait for a serde in one turn of the event loop. One that is slow holds up no later one. */
const MOST_STARTS_PER_TURN = 4;
/** How far a serde that returns promises runs ahead of delivery, and how many records `readMany` reads at a time. */
const MOST_AHEAD = 500;

/**
 * Makes a partition's next record out of its buffer: decompresses the batch, reads the record and applies the serdes.
 * A step that needs a promise runs in the background, and the partition is busy until it has ended.
 */
export class RecordParser {
  /** The record that `next` returned last, as it was fetched. */
  lastRaw: ConsumerRecord | undefined;
  readonly #context: ConsumerContext;
  readonly #onDecoded: (partition: PartitionState) => void;
  readonly #opener: BatchOpener;
  /** How many waits for a serde have begun in the `Wakeup.turn` that is noted with them. */
  #starts = 0;
  #startsTurn = 0;

  constructor(context: ConsumerContext, onDecoded: (partition: PartitionState) => void) {
    this.#context = context;
    this.#onDecoded = onDecoded;
    this.#opener = new BatchOpener(context);
  }

  get isSaturated(): boolean {
    return this.#opener.isSaturated;
  }

  /** Whether the partition's next step must wait, to bound the threads and the memory in use. A wakeup follows. */
  mustWait({ buffer }: PartitionState): boolean {
    if (!buffer.cursor)
      return !!buffer.batch && buffer.batch.compression !== 'none' && this.#opener.mustWait();
    if (this.#starts < MOST_STARTS_PER_TURN || buffer.hasRead) return false;
    const { wakeup } = this.#context;
    if (this.#startsTurn !== wakeup.turn) this.#starts = 0;
    else wakeup.wake();
    return this.#starts > 0;
  }

  /** Takes one step with the partition, which may or may not yield a record. */
  next(partition: PartitionState): AnyRecord | undefined {
    const { cursor, batch, read } = partition.buffer;
    const leaderEpoch = batch?.leaderEpoch ?? NONE;
    try {
      const entry = read?.shift();
      const raw = entry ? entry.raw : cursor?.next();
      if (raw && !partition.progress.passIfDelivered(raw.offset, leaderEpoch)) {
        const record = entry ? this.#resume(partition, entry) : this.#decodeNow(partition, raw);
        if (record) this.lastRaw = raw;
        return record;
      }
      if (cursor) partition.finishBatch();
      else if (batch) this.#open(partition, batch);
      else if (partition.error) this.#fail(partition, partition.error);
    } catch (error) {
      this.#fail(partition, error as Error);
    }
    return undefined;
  }

  /**
   * The hot path of `runBatches`: reads from the open batch straight into `list`. It leaves whatever is unusual to
   * `next`, and returns false if that has to take the next step.
   */
  readMany(partition: PartitionState, list: RecordList): boolean {
    const { buffer } = partition;
    const { cursor } = buffer;
    if (!cursor || buffer.hasRead || partition.isRetryTopic || partition.progress.isRewound) return false;
    const decode = this.#context.decoder.of(partition);
    for (let count = 0; count < MOST_AHEAD && !list.isFull; count++) {
      const raw = nextOrNothing(cursor);
      if (!raw) return count > 0;
      if (!list.reserve(raw)) {
        buffer.putBack({ raw });
        break;
      }
      let record: ReturnType<Decoder>;
      try {
        record = decode ? decode(raw) : raw;
      } catch (error) {
        buffer.putBack({ raw, error });
        break;
      }
      if (decode && record instanceof Promise) {
        this.#awaitSerde(partition, raw, record, decode);
        break;
      }
      list.push(raw, record as AnyRecord);
    }
    return true;
  }

  /** The partition is fetched again from the failed record, so the next read meets the error again if it lasts. */
  #fail(partition: PartitionState, error: Error): void {
    this.#context.gate.raiseAt(partition, error);
    partition.discardBuffer();
  }

  #open(partition: PartitionState, batch: RecordBatch): void {
    const opening = this.#opener.open(partition, batch);
    if (opening) void this.#whileBusy(partition, () => opening);
  }

  #resume(partition: PartitionState, entry: ReadRecord): AnyRecord | undefined {
    if ('record' in entry) return entry.record;
    if (!('error' in entry)) return this.#decodeNow(partition, entry.raw);
    this.#serdeFailed(partition, entry.raw, entry.error);
    return undefined;
  }

  #decodeNow(partition: PartitionState, raw: ConsumerRecord): AnyRecord | undefined {
    const { decoder, delays } = this.#context;
    const decode = decoder.of(partition);
    if (!decode) return raw;
    if (partition.isRetryTopic && delays.delayUntilDue(partition, decoder.restore(partition, raw))) {
      partition.buffer.putBack({ raw });
      return undefined;
    }
    let record: ReturnType<Decoder>;
    try {
      record = decode(raw);
    } catch (error) {
      this.#serdeFailed(partition, raw, error);
      return undefined;
    }
    if (!(record instanceof Promise)) return record;
    this.#awaitSerde(partition, raw, record, decode);
    return undefined;
  }

  #awaitSerde(
    partition: PartitionState,
    raw: ConsumerRecord,
    record: Promise<AnyRecord>,
    decode: Decoder,
  ): void {
    const { buffer } = partition;
    const first = outcomeOf(raw, () => record);
    const decodeAhead = () => this.#decodeAhead(partition, buffer, first, decode);
    const { wakeup, userCode } = this.#context;
    this.#starts = this.#startsTurn === wakeup.turn ? this.#starts + 1 : 1;
    this.#startsTurn = wakeup.turn;
    void this.#whileBusy(partition, () => userCode.callHook(decodeAhead));
  }

  /** Decodes one record at a time, so that a cache behind the serde is filled by a single request. */
  async #decodeAhead(
    partition: PartitionState,
    buffer: FetchBuffer,
    first: Promise<ReadRecord>,
    decode: Decoder,
  ) {
    // The next record of a retry topic may not be due.
    const most = partition.isRetryTopic ? 1 : MOST_AHEAD;
    for (let entry = await first, count = 1; partition.buffer === buffer; count++) {
      buffer.pushRead(entry);
      this.#onDecoded(partition);
      const raw = 'record' in entry && count < most ? nextOrNothing(buffer.cursor) : null;
      if (!raw) return;
      entry = await outcomeOf(raw, decode);
    }
  }

  #serdeFailed(partition: PartitionState, raw: ConsumerRecord, error: unknown): void {
    const { settings, decoder, delays, failures, userCode } = this.#context;
    const { buffer, progress } = partition;
    const { record, attempts, rounds } = decoder.restore(partition, raw);
    if (isPassing(error)) {
      buffer.putBack({ raw });
      delays.delayForSerde(partition, record, error);
      return;
    }
    consumerEvents.undecodable.publish({ ...settings.source, record, error });
    const failure = { record, error, phase: 'deserialize', attempts: attempts + 1, rounds } as const;
    if (!failures.canSettle) {
      progress.stoppedAt(raw.offset);
      this.#fail(partition, failures.stop(failure));
      return;
    }
    const { offset } = raw;
    void this.#whileBusy(partition, async () => {
      await userCode.callHook(() => failures.settle(failure));
      if (partition.buffer === buffer) progress.consume(offset, buffer.batch?.leaderEpoch ?? NONE);
    });
  }

  async #whileBusy(partition: PartitionState, work: () => Promise<void>): Promise<void> {
    const { buffer } = partition;
    buffer.busy++;
    try {
      await work();
    } catch (error) {
      if (partition.buffer === buffer) this.#fail(partition, error as Error);
    }
    buffer.busy--;
    partition.finishBatch();
    partition.changed();
  }
}

async function outcomeOf(raw: ConsumerRecord, decode: Decoder): Promise<ReadRecord> {
  try {
    return { raw, record: await decode(raw) };
  } catch (error) {
    return { raw, error };
  }
}

/** A cursor stays at a corrupt record, so the error is met again once all before it have been delivered. */
function nextOrNothing(cursor: RecordCursor | undefined): ConsumerRecord | null {
  try {
    return cursor?.next() ?? null;
  } catch {
    return null;
  }
}
