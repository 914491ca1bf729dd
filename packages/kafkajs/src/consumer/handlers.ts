import type { ConsumerRecord } from '@x/protocol';
import { applicationTime } from '@x/shared';
import { toInteger } from '../client/checks.ts';
import type { Emitter } from '../client/events.ts';
import type { Retry } from '../client/retry.ts';
import { protocolError, translating } from '../client/translate.ts';
import { KafkaJSError } from '../errors.ts';
import type { Logger } from '../types/common.ts';
import type { ConsumerRunConfig, EachBatchHandler, EachMessageHandler } from '../types/consumer.ts';
import type { IBatchProcessEvent } from '../types/events.ts';
import type { Lane } from './lane.ts';
import { describeBatch, toBatch, toMessage } from './messages.ts';
import { type Commits, flattenOffsets } from './offsets.ts';

export interface HandlerHost {
  readonly config: ConsumerRunConfig;
  readonly commits: Commits;
  readonly emitter: Emitter;
  readonly logger: Logger;
  readonly retry: Retry;
  readonly isRunning: boolean;
  setPaused(topic: string, partitions: number[], paused: boolean): void;
  seekLane(lane: Lane, offset: number): void;
}

/** One batch on its way through the application's handler. */
export class Delivery {
  /** Set once what the handler left unresolved waits in the lane again. */
  hasEnded = false;
  readonly #host: HandlerHost;
  readonly #lane: Lane;
  readonly #records: readonly ConsumerRecord[];
  readonly #version: number;
  /** The offset after the records, and after the transaction markers that follow them. */
  readonly #end: number;
  readonly #facts: IBatchProcessEvent;

  constructor(host: HandlerHost, lane: Lane, records: readonly ConsumerRecord[], highWatermark: number) {
    this.#host = host;
    this.#lane = lane;
    this.#records = records;
    this.#version = lane.version;
    this.#end = Math.max(lane.waiting[0]?.offset ?? lane.end, (records.at(-1) as ConsumerRecord).offset + 1);
    this.#facts = describeBatch(records, this.#end - 1, Math.max(highWatermark, this.#end));
  }

  get isStale(): boolean {
    return this.#lane.version !== this.#version || this.#lane.phase === 'gone';
  }

  /** Rejects with what the handler threw. */
  async run(): Promise<void> {
    const { config, emitter } = this.#host;
    const startedAt = applicationTime();
    emitter.emit('START_BATCH_PROCESS', this.#facts);
    if (config.eachMessage) await this.#eachMessage(config.eachMessage);
    else if (config.eachBatch) await this.#eachBatch(config.eachBatch);
    emitter.emit('END_BATCH_PROCESS', { ...this.#facts, duration: applicationTime() - startedAt });
  }

  readonly #pause = () => {
    const { topic, partition } = this.#lane;
    this.#host.setPaused(topic, [partition], true);
    return () => this.#host.setPaused(topic, [partition], false);
  };

  async #eachMessage(handler: EachMessageHandler): Promise<void> {
    const { commits } = this.#host;
    const lane = this.#lane;
    const { topic, partition } = lane;
    const records = this.#records;
    const pause = this.#pause;
    // A rebalance waits for this one message, so there is no need to cut it short and have it handled twice.
    const heartbeat = async () => {
      lane.pulse++;
      if (lane.phase === 'gone') throw rebalancing();
    };
    for (let index = 0; index < records.length; index++) {
      if (lane.phase !== 'open' || lane.paused || this.isStale) return;
      const record = records[index] as ConsumerRecord;
      try {
        await handler({ topic, partition, message: toMessage(record), heartbeat, pause });
      } catch (error) {
        throw this.#logged('eachMessage', record.offset, error);
      }
      if (this.isStale) return;
      commits.resolve(lane, index === records.length - 1 ? this.#end : record.offset + 1);
      if (commits.isAutomatic && commits.isDue) await commits.commitResolved();
    }
  }

  async #eachBatch(handler: EachBatchHandler): Promise<void> {
    const host = this.#host;
    const { commits } = host;
    const lane = this.#lane;
    const first = (this.#records[0] as ConsumerRecord).offset;
    const last = (this.#records.at(-1) as ConsumerRecord).offset;
    /** A handler that was told to stop has probably left messages out, so nothing may be resolved for it. */
    let wasToldToStop = false;
    let resolved: number | undefined;
    const resolve = (next: number) => {
      resolved = next;
      if (this.isStale) return;
      commits.resolve(lane, next);
      if (this.hasEnded) lane.discardBefore(next);
    };
    try {
      await handler({
        batch: toBatch(this.#records, this.#facts),
        resolveOffset: (text) => {
          const offset = toInteger('offset', text, -1);
          resolve(offset === last ? this.#end : offset + 1);
        },
        async heartbeat() {
          lane.pulse++;
          if (lane.phase === 'open' || (!host.isRunning && lane.phase === 'closing')) return;
          wasToldToStop = true;
          throw rebalancing();
        },
        pause: this.#pause,
        commitOffsetsIfNecessary: translating(host.retry, async (offsets?) => {
          lane.pulse++;
          if (offsets?.topics) await commits.commit(flattenOffsets(offsets.topics));
          else if (offsets || commits.isDue) await commits.commitResolved();
        }),
        uncommittedOffsets: () => commits.uncommitted(),
        isRunning() {
          wasToldToStop ||= !host.isRunning;
          return host.isRunning;
        },
        isStale: () => this.isStale,
      });
      if ((host.config.eachBatchAutoResolve ?? true) && !wasToldToStop) resolve(this.#end);
    } catch (error) {
      throw this.#logged('eachBatch', first, error);
    } finally {
      // Resolving an offset outside the batch moves the consumer there.
      if (resolved !== undefined && (resolved < first || resolved > this.#end) && !this.isStale)
        host.seekLane(lane, resolved);
    }
  }

  #logged(handler: string, offset: number, error: unknown): unknown {
    const { topic, partition } = this.#lane;
    const details = { topic, partition, offset: String(offset), stack: (error as Error)?.stack, error };
    if (!(error instanceof KafkaJSError)) this.#host.logger.error(`Error when calling ${handler}`, details);
    return error;
  }
}

function rebalancing(): Error {
  return protocolError('REBALANCE_IN_PROGRESS', 'The group is rebalancing, so this batch must end here.');
}
