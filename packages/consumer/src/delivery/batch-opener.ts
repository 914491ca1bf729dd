import { openBatch, type RecordBatch, type RecordCursor } from '@x/protocol/records';
import { Alarm } from '@x/shared';
import type { ConsumerContext } from '../context.ts';
import type { OpenBatch } from '../fetching/fetch-buffer.ts';
import type { Lease } from '../fetching/memory-pool.ts';
import type { PartitionState } from '../positions/partition-state.ts';

/** Batches that may be decompressing at once: as many as Node has threads for. */
const MOST_DECOMPRESSING = 4;
/** How long a batch waits for those that fill the budget to be finished. Quick handlers need no more. */
const ROOM_WAIT_MS = 25;
/** A part of a batch has at least this many bytes, and a batch at most this many parts. */
const LEAST_PART_BYTES = 256 * 1024;
const MOST_PARTS = 16;

/**
 * Decompresses batches within the memory budget. Slow handlers on many partitions each need a batch open, and making
 * them wait for room would cost their concurrency. So once there is no room, only a part of each batch is kept, and
 * the batch is decompressed again for the next part.
 */
export class BatchOpener {
  readonly #context: ConsumerContext;
  readonly #alarm: Alarm;
  #decompressing = 0;
  /** Until when batches wait for room. Unset while there is room. */
  #waitUntil: number | undefined;

  constructor(context: ConsumerContext) {
    this.#context = context;
    this.#alarm = new Alarm(context.settings.cluster.clock, () => context.wakeup.wake(), {
      background: true,
    });
  }

  get isSaturated(): boolean {
    return this.#decompressing >= MOST_DECOMPRESSING;
  }

  /** Whether a compressed batch must wait for a thread or for memory. A wakeup follows. */
  mustWait(): boolean {
    const { subscriptions, settings } = this.#context;
    if (subscriptions.budget.hasRoomToDecompress) {
      this.#waitUntil = undefined;
      return this.isSaturated;
    }
    if (this.#decompressing > 0) return true;
    const now = settings.cluster.clock.now();
    this.#waitUntil ??= now + ROOM_WAIT_MS;
    if (now >= this.#waitUntil) return false;
    this.#alarm.ringBy(this.#waitUntil);
    return true;
  }

  /** Opens the first batch of the partition's buffer. It returns a promise if that takes the thread pool. */
  open(partition: PartitionState, batch: RecordBatch): Promise<void> | undefined {
    const { subscriptions, settings, wakeup } = this.#context;
    const { memory } = subscriptions.budget;
    const { buffer } = partition;
    let lease: Lease | undefined;
    const allocate = (bytes: number) => {
      lease = memory.take(bytes);
      return lease.bytes;
    };
    const adopt = (cursor: RecordCursor) => {
      cursor.skipTo(partition.progress.delivered);
      const whole = { cursor, lease, isPartial: false };
      buffer.open((batch.compression !== 'none' && this.#partOf(whole)) || whole);
    };
    const opened = openBatch(batch, settings.maxDecompressedBytes, allocate);
    if (batch.compression !== 'none') wakeup.recheckClock();
    if (!(opened instanceof Promise)) return void adopt(opened);
    this.#decompressing++;
    return opened
      .finally(() => this.#decompressing--)
      .then((cursor) => (partition.buffer === buffer ? adopt(cursor) : undefined));
  }

  /** Undefined if the whole batch is to be kept. */
  #partOf({ cursor, lease: whole }: OpenBatch): OpenBatch | undefined {
    const { budget } = this.#context.subscriptions;
    const partBytes = Math.max(LEAST_PART_BYTES, cursor.byteLength / MOST_PARTS);
    if (budget.hasRoomToDecompress || cursor.byteLength < 2 * partBytes) return undefined;
    let lease: Lease | undefined;
    const part = cursor.copy(partBytes, (bytes) => {
      lease = budget.memory.take(bytes);
      return lease.bytes;
    });
    if (!part) return undefined;
    if (whole) budget.memory.release(whole);
    return { cursor: part, lease, isPartial: part.remaining < cursor.remaining };
  }
}
