import type { KafkaError, Lane } from '@x/protocol';
import { Alarm, setImmediate } from '@x/shared';
import type { Arrival } from '../accumulator/flush-tracker.ts';
import type { ProducerBatch } from '../accumulator/producer-batch.ts';
import { RecordAccumulator } from '../accumulator/record-accumulator.ts';
import { asKafkaError } from '../errors.ts';
import { bufferEvents } from '../events.ts';
import type { ProducerIdManager, SenderControl } from '../idempotence/producer-id-manager.ts';
import { WaitingRecords } from '../input/waiting-records.ts';
import { ProducerMetadata } from '../metadata/producer-metadata.ts';
import type { Topic } from '../metadata/topic.ts';
import type { Settings } from '../options.ts';
import { groupByTopic, sendProduceRequest } from './produce-request.ts';
import { handleProduceResponse } from './produce-response.ts';
import { Scheduler } from './scheduler.ts';

/** How often records are checked against `deliveryTimeoutMs`. */
const EXPIRY_CHECK_MS = 250;

/** The clocks are read once for all the records of one turn of the event loop. */
export interface TurnArrival extends Arrival {
  readonly wallTime: number;
}

/**
 * The producer's loop, which is a thread in Java. Here, whatever happens in one turn of the event loop calls `wakeup`,
 * and at the end of that turn one `#drain` sends all that can go.
 */
export class Sender implements SenderControl {
  readonly settings: Settings;
  /** Undefined unless the producer is idempotent. */
  readonly producerIds: ProducerIdManager | undefined;
  readonly metadata: ProducerMetadata;
  readonly accumulator: RecordAccumulator;
  readonly waiting: WaitingRecords;
  /** Set once the producer has begun to close. */
  closing = false;
  readonly #scheduler: Scheduler;
  /** The producer's own connections, one to each leader. */
  readonly #lane: Lane;
  /** Rings when a linger or a retry backoff ends. */
  readonly #drainAlarm: Alarm;
  /** Runs on while the producer is idle, so that sending one record at a time sets no timer for each. */
  readonly #expiryAlarm: Alarm;
  readonly #shutdown = new AbortController();
  #arrival: TurnArrival | undefined;
  #drainScheduled = false;

  constructor(settings: Settings, makeProducerIds: (sender: SenderControl) => ProducerIdManager | undefined) {
    const { transport } = settings;
    this.settings = settings;
    this.producerIds = makeProducerIds(this);
    this.metadata = new ProducerMetadata(settings, {
      hasWaitingRecords: () => this.waiting.count > 0,
      refreshed: () => this.resume(),
      shrunk: (topic) => this.waiting.placeAgain(topic),
      unavailable: (topic, count, error) => this.#failPartitions(topic, count, error),
    });
    this.accumulator = new RecordAccumulator(settings, this.producerIds);
    this.waiting = new WaitingRecords(settings, this.accumulator, this.metadata, this.producerIds);
    this.#scheduler = new Scheduler(settings, this.accumulator, this.producerIds);
    this.#lane = transport.lane('produce');
    this.#drainAlarm = new Alarm(transport.clock, () => this.#drain());
    this.#expiryAlarm = new Alarm(transport.clock, () => this.#expire(), { background: true });
  }

  get signal(): AbortSignal {
    return this.#shutdown.signal;
  }

  /** Wakes the sender for a new record, and returns the times to give that record. */
  wakeupForRecord(): TurnArrival {
    return this.#arrival ?? this.#beginTurn();
  }

  /** Makes sure of a drain at the end of this turn of the event loop. */
  wakeup(): void {
    if (this.#drainScheduled) return;
    this.#drainScheduled = true;
    setImmediate(this.#endTurn);
  }

  #beginTurn(): TurnArrival {
    const { clock } = this.settings.transport;
    const flushScope = this.accumulator.flushes.current;
    const wallTime = Math.floor(clock.applicationTime?.() ?? clock.wallTime());
    this.#arrival = { sentAt: clock.now(), wallTime, flushScope };
    this.wakeup();
    return this.#arrival;
  }

  readonly #endTurn = (): void => {
    this.#drainScheduled = false;
    this.#arrival = undefined;
    this.#drain();
  };

  #drain(): void {
    if (this.signal.aborted) return;
    const { accumulator, waiting, metadata } = this;
    const { flushes, fullBrokers } = accumulator;
    const { transport, lingerMs, deliveryTimeoutMs } = this.settings;
    const now = transport.clock.now();
    waiting.advance(now);

    const { requests, compressing, leaderless, nextDrainAt } = this.#scheduler.drain({
      now,
      lingerMs,
      poolExhausted: !fullBrokers.isEmpty,
      flushing: flushes.flushing,
      closing: this.closing,
    });
    for (const { broker, batches } of requests) void this.#send(broker, batches);
    for (const { batch, done } of compressing) void this.#awaitCompression(batch, done);
    for (const { topic, partition } of leaderless) metadata.requestUpdate(topic, partition);
    metadata.refresh();

    if (accumulator.hasChangedQueues) this.wakeup();
    if (nextDrainAt === Number.POSITIVE_INFINITY || flushes.idle) this.#drainAlarm.cancel();
    else this.#drainAlarm.ringBy(nextDrainAt);
    if (!flushes.idle) this.#expiryAlarm.ringBy(now + Math.min(EXPIRY_CHECK_MS, deliveryTimeoutMs / 4));
    waiting.resumeCallers();
    this.#publishBufferUse();
  }

  async #send(broker: number, batches: readonly ProducerBatch[]): Promise<void> {
    const topics = groupByTopic(batches);
    const request = sendProduceRequest(this.#lane, broker, topics, this.settings, this.producerIds);
    const result = await request.catch(asKafkaError);
    const now = this.settings.transport.clock.now();
    this.#scheduler.requestEnded(broker, now);
    this.wakeup();
    handleProduceResponse(this, topics, result, now);
  }

  async #awaitCompression(batch: ProducerBatch, done: Promise<void>): Promise<void> {
    const error = (await done.catch(asKafkaError)) ?? batch.cancellation;
    batch.compression = 'done';
    if (error) this.accumulator.fail(batch, error);
    else this.accumulator.markChanged(this.accumulator.queueOf(batch));
    this.wakeup();
  }

  #expire(): void {
    const now = this.settings.transport.clock.now();
    this.accumulator.expire(now, (broker) => this.#scheduler.lastResponseAt(broker));
    this.waiting.expire(now);
    this.#drain();
  }

  /** Resolves when all that has been accepted so far has settled, and never rejects. */
  flush(): Promise<void> {
    const { flushes } = this.accumulator;
    return new Promise((resolve) => {
      flushes.flush(resolve);
      // Later records of this turn belong to the next flush.
      this.#arrival = undefined;
      if (flushes.flushing) this.wakeup();
    });
  }

  /** When a request to `broker` last ended, with a response or with an error. */
  lastResponseAt(broker: number): number {
    return this.#scheduler.lastResponseAt(broker);
  }

  resume(): void {
    this.#scheduler.reconsider();
    this.wakeup();
  }

  cancel(error: KafkaError): void {
    this.waiting.failAll(error);
    this.accumulator.cancel(error);
    this.wakeup();
  }

  /** Fails whatever is left with `error`, and lets go of sockets and timers. */
  shutDown(error: KafkaError): void {
    if (this.signal.aborted) return;
    this.#shutdown.abort(error);
    this.waiting.close(error);
    this.accumulator.failWhere(() => error);
    this.#drainAlarm.cancel();
    this.#expiryAlarm.cancel();
    this.metadata.close(error);
    this.#lane.close();
    this.#publishBufferUse();
  }

  #failPartitions(topic: Topic, from: number, error: KafkaError): void {
    this.waiting.failPartitions(topic, from, error);
    this.accumulator.failWhere((batch) => batch.topic === topic && batch.partition >= from && error);
  }

  #publishBufferUse(): void {
    if (!bufferEvents.hasSubscribers) return;
    bufferEvents.publish({
      ...this.settings.source,
      usedBytes: this.accumulator.pool.used,
      capacityBytes: this.signal.aborted ? 0 : this.settings.bufferBytes,
      waitingRecords: this.waiting.count,
    });
  }
}
