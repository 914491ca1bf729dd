import type {
  Abortable,
  PollOptions,
  RecordStream,
  Resubscribable,
  Subscribable,
  TopicPartition,
} from '@x/protocol';
import { abortable, checkOptions, handled, invalidOption } from '@x/shared';
import {
  ABORTABLE_RULES,
  checkTopics,
  closedError,
  isCalledByProcessListener,
  isCommitFromOutside,
  misuse,
  POLL_RULES,
} from '@x/shared/consuming';
import { Poller } from './delivery/poller.ts';
import { Runner } from './delivery/runner.ts';
import { Engine } from './engine.ts';
import {
  type AcknowledgeType,
  AcquiredRecord,
  type AnyShareRecord,
  type ShareRecord,
} from './fetching/acquired-record.ts';
import { healthOf, type ShareConsumerHealth } from './health.ts';
import {
  RUN_RULES,
  resolveSettings,
  type ShareConsumerOptions,
  type ShareHandler,
  type ShareRecordOf,
  type ShareRunOptions,
} from './options.ts';

/**
 * Reads topics as a queue (KIP-932): any number of members take records from the same partitions, and each record
 * is accepted, released or rejected by itself. Delivery is at least once, up to the group's delivery limit.
 */
export class ShareConsumer<Key = Buffer, Value = Buffer, Topics extends Subscribable = string | RegExp>
  implements AsyncIterable<ShareRecordOf<Key, Value, Topics>>, AsyncDisposable
{
  readonly #engine: Engine;
  readonly #poller: Poller;

  constructor(options: ShareConsumerOptions<Key, Value, Topics>) {
    this.#engine = new Engine(resolveSettings(options, this));
    this.#poller = new Poller(this.#engine);
    if (options.topics) this.#subscribe('ShareConsumer', options.topics);
  }

  /**
   * Whether there is no need to poll again, because the consumer is closed or has failed. While a close waits for the
   * records of a poll it is still false, so that the loop polls once more, which accepts them.
   */
  get ended(): boolean {
    return this.#engine.isEnding && !this.#engine.held.isAwaited;
  }

  /** Reads these topics, in place of earlier ones. */
  subscribe(topics: readonly Resubscribable<Key, Value, Topics>[]): void {
    this.#subscribe('ShareConsumer.subscribe', topics as readonly Subscribable[]);
  }

  /** The partitions that the consumer fetches from now. Other members may fetch from them too. */
  assignment(): TopicPartition[] {
    return this.#engine.assignment.partitions();
  }

  /**
   * Accepts the last poll's records that have no verdict, and gives the next: none if time runs out. Those that a loop
   * over them never reached come again.
   */
  async poll(options: PollOptions = {}): Promise<ShareRecordOf<Key, Value, Topics>[]> {
    checkOptions('ShareConsumer.poll', options, POLL_RULES);
    if (this.ended) this.#checkOpen();
    return (await this.#poller.poll(options)) as ShareRecordOf<Key, Value, Topics>[];
  }

  /**
   * Asking for a record accepts the one before it, unless that has a verdict. After a `break` or a throw, the record
   * in hand comes again. The loop ends on `close`.
   */
  [Symbol.asyncIterator](): AsyncIterableIterator<ShareRecordOf<Key, Value, Topics>> {
    this.#checkOpen();
    return this.#poller.iterator() as AsyncIterableIterator<ShareRecordOf<Key, Value, Topics>>;
  }

  /** A `Readable` of records, which are accepted only by `done`, `accept` or `commit()`. It ends on `close`. */
  stream(): RecordStream<ShareRecordOf<Key, Value, Topics>> {
    this.#checkOpen();
    return this.#poller.stream() as RecordStream<ShareRecordOf<Key, Value, Topics>>;
  }

  /**
   * Accepts the record, unless it has a verdict or its lock is lost. A copy will do, if its `topic`, `partition`,
   * `offset` and `timestamp` are unchanged.
   */
  done(record: Pick<ShareRecord, 'topic' | 'partition' | 'offset' | 'timestamp'>): void {
    const engine = this.#engine;
    if (![record?.partition, record?.offset, record?.timestamp].every((field) => typeof field === 'number'))
      throw invalidOption(
        'ShareConsumer.done',
        'pass a record, with its topic, partition, offset and timestamp.',
      );
    const acquired = engine.findAcquired(record);
    if (acquired) {
      engine.fetcher.acknowledge(acquired, 'accept');
      engine.held.noteAcknowledged(acquired, 'accept');
    } else if (!engine.topicsRead.has(record.topic)) {
      throw misuse(
        `This consumer has delivered no record of topic "${record.topic}". Pass done() a record that it gave you.`,
      );
    }
  }

  /**
   * Every record that has been delivered and has no verdict comes again. Those that the application has reached are
   * released; one on its last delivery stays with this consumer instead.
   */
  rewind(): void {
    this.#engine.rewind();
  }

  /** Calls `handler` for each record, until `close`, the signal or a failure. */
  async run(handler: ShareHandler<Key, Value, Topics>, options: ShareRunOptions = {}): Promise<void> {
    if (typeof handler !== 'function')
      throw invalidOption('ShareConsumer.run', 'the handler must be a function.');
    checkOptions('ShareConsumer.run', options, RUN_RULES);
    const runner = new Runner(this.#engine, handler as ShareHandler<unknown, unknown>, options);
    this.#checkOpen();
    this.#engine.checkIdle();
    this.#engine.held.takeOver(undefined);
    return runner.run();
  }

  /** A snapshot from memory, for a readiness probe. */
  health(): ShareConsumerHealth {
    return healthOf(this.#engine);
  }

  /**
   * The record is done, and no member gets it again. A record takes one verdict. The promise, which
   * need not be awaited, settles with the broker's answer.
   */
  accept(record: ShareRecord<unknown, unknown>): Promise<void> {
    return this.#acknowledge(record, 'accept');
  }

  /**
   * The record is to be delivered again, to any member, after a delay that grows with its delivery count. The
   * promise does not wait for that delay. On its last delivery the record is dropped, and goes to `onDrop`.
   */
  release(record: ShareRecord<unknown, unknown>): Promise<void> {
    return this.#acknowledge(record, 'release');
  }

  /** The record cannot be processed, and no member gets it again. See `accept`. */
  reject(record: ShareRecord<unknown, unknown>): Promise<void> {
    return this.#acknowledge(record, 'reject');
  }

  /**
   * Keeps the record for another `maxProcessingMs` from now. Up to that limit its lock is renewed without this
   * call. Throws when the lock has been lost.
   */
  renew(record: ShareRecord<unknown, unknown>): void {
    const acquired = this.#engine.acquiredOf(record);
    if (acquired.error) throw acquired.error;
    if (acquired.isPending) this.#engine.fetcher.allow(acquired);
  }

  /**
   * Accepts the records that the application has reached under `poll`, `for await` or `stream`; in a hook or handler,
   * none. Waits for the brokers' answers to every verdict under way, and rejects if one fails or a record in hand is lost.
   */
  commit(options: Abortable = {}): Promise<void> {
    const commit = async () => {
      checkOptions('ShareConsumer.commit', options, ABORTABLE_RULES);
      const { fetcher, held, userCode } = this.#engine;
      // A hook, a timer or a signal's listener runs while the loop may still be at work on its records, so it must not accept them.
      const { caller } = userCode;
      if (fetcher.isFinished) this.#checkOpen();
      const own = caller instanceof AcquiredRecord ? [caller] : [];
      const isOutside = caller || (held.holder && isCommitFromOutside(held.holder));
      const covered = isOutside ? own : held.markDone();
      await abortable(this.#confirm([...covered, ...fetcher.records()]), options.signal);
    };
    return handled(commit());
  }

  /**
   * Stops delivery, waits for running handlers or for a loop that holds records, sends the verdicts, releases every
   * other record and leaves the group.
   * `signal` cuts that short, and rejects what is pending. Called from a handler or hook, it resolves at
   * once, and the close goes on behind its caller.
   */
  close(options: Abortable = {}): Promise<void> {
    try {
      checkOptions('ShareConsumer.close', options, ABORTABLE_RULES);
    } catch (error) {
      return Promise.reject(error);
    }
    const isOutside = this.#engine.held.hasRecords && isCalledByProcessListener();
    return this.#engine.close(isOutside ? 'process listener' : 'unknown', options.signal);
  }

  /** Closes without waiting for a loop, since the block that held it has ended. */
  [Symbol.asyncDispose](): Promise<void> {
    return this.#engine.close('end of block');
  }

  /** Misuse throws at once, since nobody may be waiting for the promise. */
  #acknowledge(record: AnyShareRecord, ackType: AcknowledgeType): Promise<void> {
    const acquired = this.#engine.acquiredOf(record);
    const earlier = acquired.ackType ?? ackType;
    if (earlier !== ackType && acquired.state !== 'lost') {
      throw misuse(
        `Cannot ${ackType} the record at offset ${acquired.offset} of "${acquired.partitionId.topic}": its verdict is already "${earlier}".`,
      );
    }
    this.#engine.fetcher.acknowledge(acquired, ackType);
    this.#engine.held.noteAcknowledged(acquired, ackType);
    return handled(this.#confirm([acquired]));
  }

  async #confirm(records: readonly AcquiredRecord[]): Promise<void> {
    const error = await this.#engine.confirmation(records);
    if (error) throw error;
  }

  #subscribe(owner: string, topics: readonly Subscribable[]): void {
    checkTopics(owner, topics);
    this.#checkOpen();
    this.#engine.assignment.subscribe(this.#engine.settings.serdes.adopt(owner, topics));
  }

  #checkOpen(): void {
    if (this.#engine.isEnding) throw this.#engine.failure ?? closedError();
  }
}
