import type { Batch } from '@x/consumer';
import type { ConsumerRecord } from '@x/protocol';
import { toInteger } from '../client/checks.ts';
import { protocolError, translating } from '../client/translate.ts';
import { KafkaJSError } from '../errors.ts';
import type { EachBatchHandler, EachMessageHandler } from '../types/consumer.ts';
import type { IBatchProcessEvent } from '../types/events.ts';
import { describeBatch, toBatch, toMessage } from './messages.ts';
import { type Commits, flattenOffsets } from './offsets.ts';
import type { OwnedPartition } from './owned-partition.ts';
import type { RunContext } from './run-context.ts';

interface DeliveryContext extends RunContext {
  readonly commits: Commits;
}

/** One batch on its way through the application's handler. */
export class Delivery {
  readonly #run: DeliveryContext;
  readonly #owned: OwnedPartition;
  readonly #batch: Batch;
  readonly #lost: AbortSignal;
  readonly #stopping: AbortSignal;
  readonly #seeks: number;
  readonly #first: number;
  readonly #last: number;
  /** The offset after the records, and after the transaction markers that follow them. */
  readonly #end: number;
  readonly #facts: IBatchProcessEvent;
  /** How many of the records xkafka's consumer has been told are done. */
  #doneCount = 0;
  #hasEnded = false;

  constructor(
    run: DeliveryContext,
    owned: OwnedPartition,
    batch: Batch,
    lost: AbortSignal,
    stopping: AbortSignal,
  ) {
    const { records } = batch;
    const { delivered = 0, highWatermark } = run.native.position(owned) ?? {};
    this.#run = run;
    this.#owned = owned;
    this.#batch = batch;
    this.#lost = lost;
    this.#stopping = stopping;
    this.#seeks = owned.seeks;
    this.#first = (records[0] as ConsumerRecord).offset;
    this.#last = (records.at(-1) as ConsumerRecord).offset;
    this.#end = Math.max(delivered, this.#last + 1);
    this.#facts = describeBatch(
      owned,
      { first: this.#first, last: this.#end - 1 },
      records.length,
      highWatermark,
    );
    owned.beginBatch(this.#first, this.#end, stopping);
  }

  get mayGoOn(): boolean {
    return !this.#stopping.aborted && !this.#owned.paused && this.#owned.seeks === this.#seeks;
  }

  /** Whether the partition is now somewhere else than where the batch began. */
  get hasAdvanced(): boolean {
    return this.#owned.resolved !== this.#first;
  }

  get #isStale(): boolean {
    return this.#owned.seeks !== this.#seeks || this.#lost.aborted;
  }

  /** Rejects with what the handler threw. */
  async run(): Promise<void> {
    const { plan, connection, clock } = this.#run;
    const { eachMessage, eachBatch } = plan.config;
    const startedAt = clock.now();
    connection.emitter.emit('START_BATCH_PROCESS', this.#facts);
    if (eachMessage) await this.#eachMessage(eachMessage);
    else if (eachBatch) await this.#eachBatch(eachBatch);
    connection.emitter.emit('END_BATCH_PROCESS', {
      ...this.#facts,
      duration: Math.round(clock.now() - startedAt),
    });
  }

  /** Has the messages that were not resolved come again, after `delayMs`. Without this they would all count as done. */
  end(delayMs: number): void {
    const owned = this.#owned;
    this.#hasEnded = true;
    owned.isHandling = false;
    const hasLeftovers = !this.#isStale && owned.resolved <= this.#last;
    if (this.#lost.aborted || (!hasLeftovers && delayMs === 0)) return;
    if (!this.#isStale) this.#markDone(owned.resolved);
    this.#run.native.rewind({ partitions: [owned], delayMs });
  }

  #markDone(end: number): void {
    const { records } = this.#batch;
    for (
      let record = records[this.#doneCount];
      record && record.offset < end;
      record = records[++this.#doneCount]
    )
      this.#run.native.done(record);
  }

  #resolve(next: number): void {
    if (this.#isStale) return;
    this.#owned.hasMoved = true;
    this.#batch.keepAlive();
    if (this.#hasEnded) this.#markDone(next);
    else this.#run.commits.resolve(this.#owned, next);
  }

  readonly #pause = () => {
    const { topic, partition } = this.#owned;
    this.#run.setPaused(topic, [partition], true);
    return () => this.#run.setPaused(topic, [partition], false);
  };

  async #eachMessage(handler: EachMessageHandler): Promise<void> {
    const { commits } = this.#run;
    const { topic, partition, records, keepAlive } = this.#batch;
    const pause = this.#pause;
    // A rebalance waits for this one message, so there is no need to cut it short and have it handled twice.
    const heartbeat = async () => {
      keepAlive();
      if (this.#lost.aborted) throw rebalancing();
    };
    for (let index = 0; index < records.length && this.mayGoOn; index++) {
      const record = records[index] as ConsumerRecord;
      try {
        await handler({ topic, partition, message: toMessage(record), heartbeat, pause });
      } catch (error) {
        throw this.#logged('eachMessage', record.offset, error);
      }
      this.#resolve(index === records.length - 1 ? this.#end : record.offset + 1);
      if (commits.isAutomatic && commits.isDue) await commits.commitResolved();
    }
  }

  async #eachBatch(handler: EachBatchHandler): Promise<void> {
    const run = this.#run;
    const { commits, plan } = run;
    const { records, keepAlive } = this.#batch;
    /** A handler that was told to stop has probably left messages out, so nothing may be resolved for it. */
    let wasToldToStop = false;
    try {
      await handler({
        batch: toBatch(records, this.#facts),
        resolveOffset: (text) => {
          const offset = toInteger('offset', text, -1);
          this.#resolve(offset === this.#last ? this.#end : offset + 1);
        },
        heartbeat: async () => {
          keepAlive();
          if (!this.#stopping.aborted || (!run.isRunning && !this.#lost.aborted)) return;
          wasToldToStop = true;
          throw rebalancing();
        },
        pause: this.#pause,
        commitOffsetsIfNecessary: translating(plan.retry, async (offsets?) => {
          keepAlive();
          if (offsets?.topics) await commits.commit(flattenOffsets(offsets.topics));
          else if (offsets || commits.isDue) await commits.commitResolved();
        }),
        uncommittedOffsets: () => commits.uncommitted(),
        isRunning() {
          wasToldToStop ||= !run.isRunning;
          return run.isRunning;
        },
        isStale: () => this.#isStale,
      });
      if ((plan.config.eachBatchAutoResolve ?? true) && !wasToldToStop) this.#resolve(this.#end);
    } catch (error) {
      throw this.#logged('eachBatch', this.#first, error);
    } finally {
      // Resolving an offset outside the batch moves the consumer there.
      const { resolved } = this.#owned;
      if (!this.#isStale && (resolved < this.#first || resolved > this.#end)) this.#owned.seek(resolved);
    }
  }

  #logged(handler: string, offset: number, error: unknown): unknown {
    const { topic, partition } = this.#owned;
    const details = { topic, partition, offset: String(offset), stack: (error as Error)?.stack, error };
    if (!(error instanceof KafkaJSError)) this.#run.logger.error(`Error when calling ${handler}`, details);
    return error;
  }
}

function rebalancing(): Error {
  return protocolError('REBALANCE_IN_PROGRESS', 'The group is rebalancing, so this batch must end here.');
}
