import type {
  Abortable,
  AnyTopic,
  Enlistment,
  PartitionOffset,
  PollOptions,
  RecordStream,
  Resubscribable,
  Subscribable,
  TopicPartition,
  TransactionSource,
} from '@x/protocol';
import { abortable, checkOptions, handled, invalidOption, rule, withoutRecordEpoch } from '@x/shared';
import {
  ABORTABLE_RULES,
  checkTopics,
  closedError,
  isCalledByProcessListener,
  isCommitFromOutside,
  misuse,
  POLL_RULES,
} from '@x/shared/consuming';
import { Engine } from './engine.ts';
import { neverDelivered, notAssigned, offsetOfDeletedTopic } from './errors.ts';
import { BatchQueue } from './handling/batch-queue.ts';
import { Runner } from './handling/runner.ts';
import type { RunningRetries } from './handling/running-retries.ts';
import { WorkQueue } from './handling/work-queue.ts';
import { measureLag, type PartitionLag } from './offsets/lag.ts';
import {
  type AssignedPartition,
  type BatchHandler,
  type ConsumerOptions,
  checkAssigned,
  checkDelivered,
  checkOffsets,
  checkPartitions,
  checkSeekTargets,
  type DeliveredRecord,
  type Handler,
  READY_RULES,
  REWIND_RULES,
  type ReadyOptions,
  type RecordOf,
  type RewindOptions,
  RUN_BATCHES_RULES,
  RUN_RULES,
  type RunBatchesOptions,
  type RunOptions,
  resolveSettings,
  type SeekTarget,
} from './options.ts';
import { nameOnly, PartitionState } from './positions/partition-state.ts';
import { type ConsumerHealth, type PartitionPosition, positionOf } from './status.ts';

/** Reads records, at least once: no automatic commit passes a record that is not done. */
export class Consumer<Key = Buffer, Value = Buffer, Topics extends Subscribable = string | RegExp>
  implements AsyncIterable<RecordOf<Key, Value, Topics>>, AsyncDisposable, TransactionSource
{
  readonly #engine: Engine;

  constructor(options: ConsumerOptions<Key, Value, Topics>) {
    this.#engine = new Engine(resolveSettings(options, this));
    if (options.topics) this.#subscribe('Consumer', options.topics);
  }

  /**
   * Whether there is no need to poll again: all up to `stopAt` is done, or the consumer is closed. While a close waits
   * for the records of a poll it is still false, so that the loop polls once more, which marks them as done.
   */
  get ended(): boolean {
    const engine = this.#engine;
    if (engine.isClosing) return !engine.held.isAwaited;
    return !engine.held.hasRecords && !engine.runner && engine.stopAtEnd.report();
  }

  /** Reads these topics, in place of earlier ones: the group's share of them, or with no group all of them. */
  subscribe(topics: readonly Resubscribable<Key, Value, Topics>[]): void {
    this.#subscribe('Consumer.subscribe', topics as readonly Subscribable[]);
  }

  /** Reads exactly these partitions, in place of earlier ones. A `group` then only keeps the offsets. */
  assign(partitions: readonly AssignedPartition[]): void {
    checkAssigned('Consumer.assign', partitions);
    this.#checkOpen();
    this.#engine.resolver.assign(partitions.map(withoutRecordEpoch));
    this.#engine.startOver();
  }

  /**
   * Marks the last poll's records as done, and gives the next: none if time runs out. Those that a loop over them
   * never reached come again.
   *
   * A record counts as reached once a loop or an index has read it, so `const [first] = await consumer.poll()`
   * advances by one record. If the program reads none of them, all count as reached.
   */
  async poll(options: PollOptions = {}): Promise<RecordOf<Key, Value, Topics>[]> {
    const { held, poller } = this.#engine;
    checkOptions('Consumer.poll', options, POLL_RULES);
    this.#checkNoRecovery();
    if (!held.isAwaited) this.#checkReadable();
    return (await poller.poll(options)) as RecordOf<Key, Value, Topics>[];
  }

  /**
   * Asking for a record marks the one before it as done. After a `break` or a throw, the record in hand comes again.
   * The loop ends at `stopAt` and on `close`.
   *
   * Node cannot interrupt a bare iterable, so on a quiet topic `pipeline(consumer, ...)` may not notice its `signal`
   * or a failed stage until the next record. `stream()` notices at once.
   */
  [Symbol.asyncIterator](): AsyncIterableIterator<RecordOf<Key, Value, Topics>> {
    if (this.#engine.isClosing) throw closedError();
    this.#checkNoRecovery();
    const iterator = this.#engine.poller.iterator(() => this.#checkAssigned());
    return iterator as AsyncIterableIterator<RecordOf<Key, Value, Topics>>;
  }

  /**
   * A `Readable` of records, which are done only by `done(record)` or `commit()`. It ends at `stopAt` and on
   * `close`.
   *
   * Once `done` has been called for one of its records, `commit()` commits only what is done. Until then it also
   * marks the records that have been read from the stream, or that the one `Writable` it is piped to has written.
   * With more stages than that, `commit()` rejects until the pipeline has finished.
   *
   * A revocation waits for `done`, unless the reader has been idle for 4 s.
   */
  stream(): RecordStream<RecordOf<Key, Value, Topics>> {
    this.#checkOpen();
    this.#checkNoRecovery();
    const stream = this.#engine.poller.stream(() => this.#checkAssigned());
    return stream as RecordStream<RecordOf<Key, Value, Topics>>;
  }

  /**
   * The record is done. Commits pass it once all before it in its partition are. A copy will do, if its `topic`,
   * `partition`, `offset` and `timestamp` are unchanged. Nothing happens if the partition has left.
   */
  done(record: DeliveredRecord): void {
    const { subscriptions, held, poller, runner, conditions } = this.#engine;
    const retried = record && runner?.retries.find(record);
    const partition = record && subscriptions.get(retried ?? record);
    if (!partition || !Number.isInteger(record.offset)) {
      if (Array.isArray(record))
        throw invalidOption('Consumer.done', 'pass one record. Call it for each record of an array.');
      checkDelivered('Consumer.done', [record]);
      if (!subscriptions.everAssigned.has(record.topic)) throw neverDelivered(record);
    }
    held.finish(partition, retried ?? record);
    poller.noteActivity();
    conditions.check();
  }

  /** Every record that has been delivered and is not done comes again, at once or after `delayMs`. */
  rewind(options: RewindOptions = {}): void {
    checkOptions('Consumer.rewind', options, REWIND_RULES);
    const { partitions, delayMs = 0 } = options;
    if (partitions) checkPartitions('Consumer.rewind', partitions);
    const meant = partitions?.flatMap((name) => {
      const retried = this.#callersRetries()?.partitionsOf(name) ?? [];
      return retried.length > 0 ? retried : this.#engine.subscriptions.find([name]);
    });
    this.#engine.rewind(meant, delayMs);
  }

  /**
   * Calls `handler` for each record, until `close`, `stopAt`, the signal or a failure. Then it commits.
   *
   * Each handler starts in the async context in which `run` was called.
   */
  async run(handler: Handler<Key, Value, Topics>, options: RunOptions = {}): Promise<void> {
    const owner = 'Consumer.run';
    const engine = this.#engine;
    this.#checkHandler(owner, handler);
    checkOptions(owner, options, RUN_RULES);
    const runner = new Runner(owner, engine, new WorkQueue(engine, options), handler, options);
    this.#checkReadable();
    return engine.run(runner);
  }

  /** As `run`, but calls `handler` with batches. Each holds records of one partition, which has one batch at a time. */
  async runBatches(
    handler: BatchHandler<Key, Value, Topics>,
    options: RunBatchesOptions = {},
  ): Promise<void> {
    const owner = 'Consumer.runBatches';
    const engine = this.#engine;
    this.#checkHandler(owner, handler);
    checkOptions(owner, options, RUN_BATCHES_RULES);
    const runner = new Runner(owner, engine, new BatchQueue(engine, options), handler, options);
    this.#checkReadable();
    return engine.run(runner);
  }

  /**
   * Commits `offsets`, each the next to read; or else what is done, after marking as done the records that the
   * application has reached under `poll`, `for await` or `stream`. In a hook, timer or signal listener it marks
   * none. Commits take effect in the order of the calls, awaited or not.
   *
   * It rejects with `PARTITION_NOT_ASSIGNED` if the partition of a record that the application holds has been lost.
   */
  commit(offsets?: readonly PartitionOffset[], options: Abortable = {}): Promise<void> {
    return handled(this.#commit(offsets, options));
  }

  /**
   * Reading goes on from there. Earlier records that are not done still come, unless the seek goes past all that
   * were delivered. A seek before the first assignment applies to the partitions of that assignment.
   *
   * Handlers that are running on records from the new offset on no longer count. A seek to just past a record that
   * has failed skips that record alone. A record can serve as the target.
   */
  seek(targets: SeekTarget | readonly SeekTarget[]): void {
    const list: readonly SeekTarget[] = Array.isArray(targets) ? targets : [targets];
    checkSeekTargets('Consumer.seek', list);
    this.#checkRunning();
    if (!this.#engine.isClosing) this.#engine.stopAtEnd.reopen();
    const retries = this.#callersRetries();
    const meant = list.map(withoutRecordEpoch).map((target) => {
      const { offset } = target;
      if (typeof offset !== 'number') return target;
      return (
        retries?.find({ ...target, offset }) ??
        retries?.find({ ...target, offset }, { after: true }) ??
        target
      );
    });
    this.#engine.rebalancer.seek(meant);
  }

  /** Stops delivering these topics and partitions, or all. A pause outlasts rebalances. */
  pause(targets?: readonly (string | AnyTopic | TopicPartition)[]): void {
    this.#setPaused('Consumer.pause', targets, true);
  }

  /** Goes on delivering these topics and partitions, or all. */
  resume(targets?: readonly (string | AnyTopic | TopicPartition)[]): void {
    this.#setPaused('Consumer.resume', targets, false);
  }

  /** The partitions that the consumer owns now. */
  assignment(): TopicPartition[] {
    return this.#engine.subscriptions.all().map(nameOnly);
  }

  /** Where the consumer stands in a partition, from memory. Undefined when it does not own the partition. */
  position(partition: TopicPartition): PartitionPosition | undefined {
    const found = partition && this.#engine.subscriptions.get(partition);
    if (!found) checkPartitions('Consumer.position', [partition]);
    return found && positionOf(found);
  }

  /** How far each assigned partition is from its end, which the leaders are asked for. */
  async lag(options: Abortable = {}): Promise<PartitionLag[]> {
    checkOptions('Consumer.lag', options, ABORTABLE_RULES);
    const { settings, subscriptions, resolver } = this.#engine;
    const partitions = () => {
      this.#checkReadable();
      const all = subscriptions.all();
      return all.length > 0 || resolver.isSettled ? all : undefined;
    };
    return measureLag(settings, partitions, options.signal);
  }

  /**
   * Resolves when the consumer has its partitions and knows where it starts in each, so that it will read whatever is
   * written from then on. It need not be reading yet.
   */
  async ready(options: ReadyOptions = {}): Promise<void> {
    checkOptions('Consumer.ready', options, READY_RULES);
    this.#checkReadable();
    await this.#engine.readiness.wait(options);
  }

  /** A snapshot from memory, for a readiness probe. */
  health(): ConsumerHealth {
    return this.#engine.health.snapshot();
  }

  /** For `Producer.transaction(fn, { consumer })`; applications do not call it. */
  enlist(): Enlistment {
    const { settings, runner, transactions } = this.#engine;
    this.#checkReadable();
    if (!settings.group || settings.offsets || settings.autoCommit || runner) {
      throw misuse(
        'A consumer in a transaction needs a "group" that keeps its offsets and "autoCommit: false", ' +
          'and is read with poll or for await.',
      );
    }
    return transactions.enlist();
  }

  /**
   * Stops delivery, waits for running handlers or for a loop that holds records, calls `onRevoke`, commits what is
   * done and leaves the group. `signal` cuts that short, and rejects what is pending. Called from a handler or hook,
   * it resolves at once, and the close goes on behind its caller. If `onRevoke` or the commit fails, it rejects
   * after leaving.
   *
   * Called from a listener on `process`, as for SIGTERM, it waits for a loop for up to `maxProcessingMs`. Called
   * from anywhere else, it may be blocking that very loop, so it waits only until 4 s pass with no record begun or
   * done. A loop that calls `commit()` or `rewind()` first can close without that wait.
   */
  close(options: Abortable = {}): Promise<void> {
    try {
      checkOptions('Consumer.close', options, ABORTABLE_RULES);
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

  async #commit(offsets: readonly PartitionOffset[] | undefined, options: Abortable): Promise<void> {
    const engine = this.#engine;
    const { subscriptions, committer, resolver, settings } = engine;
    checkOptions('Consumer.commit', options, ABORTABLE_RULES);
    this.#checkRunning();
    engine.requireStore();
    // A hook, a timer or a signal's listener runs while the loop may still be at work on its records, so it must not mark them.
    const { caller } = engine.userCode;
    if (offsets === undefined) {
      const { holder } = engine.held;
      if (!caller && !(holder && isCommitFromOutside(holder))) engine.markDone();
      const lost = caller ? lostPartitionOf(caller) : engine.held.takeLost();
      await abortable(committer.commitDone(subscriptions.all()), options.signal);
      if (lost) throw notAssigned('commit', lost);
      return;
    }
    checkOffsets('Consumer.commit', offsets);
    const commits = offsets
      .map(
        (each): PartitionOffset =>
          this.#callersRetries()?.find(each, { after: true }) ?? withoutRecordEpoch(each),
      )
      .map(({ topic, partition, offset, leaderEpoch, metadata }) => {
        const owner = subscriptions.get({ topic, partition });
        if (!owner && settings.group && resolver.mode === 'subscribe')
          throw notAssigned('commit', { topic, partition });
        if (owner?.isRecreated && offset > Math.max(0, owner.progress.deliveredEnd))
          throw offsetOfDeletedTopic(owner, offset);
        const given = {
          ...(leaderEpoch !== undefined && { leaderEpoch }),
          ...(metadata !== undefined && { metadata }),
        };
        return { owner, offset: { topic, partition, offset, ...given } };
      });
    if (!caller && !engine.runner) {
      for (const { owner, offset } of commits) if (owner) engine.held.finishBefore(owner, offset.offset);
      engine.held.noteCommit();
    }
    return abortable(committer.commit(commits), options.signal);
  }

  #setPaused(
    owner: string,
    targets: readonly (string | AnyTopic | TopicPartition)[] | undefined,
    paused: boolean,
  ): void {
    checkOptions(owner, { targets }, { targets: rule.listOf(rule.either(rule.string, rule.object)) });
    const named = targets?.map((target) => (isTypedTopic(target) ? target.name : target));
    checkPartitions(owner, named?.filter((target) => typeof target !== 'string') ?? []);
    this.#engine.subscriptions.setPaused(named, paused);
  }

  /** Passes while a close is under way, since handlers, loops and `onRevoke` may still seek and commit then. */
  #checkRunning(): void {
    if (this.#engine.signal.aborted) throw this.#engine.failure ?? closedError();
  }

  #subscribe(owner: string, topics: readonly Subscribable[]): void {
    checkTopics(owner, topics);
    this.#checkOpen();
    this.#engine.resolver.subscribe(this.#engine.settings.serdes.adopt(owner, topics));
    this.#engine.startOver();
  }

  #checkOpen(): void {
    if (this.#engine.isClosing) throw closedError();
    if (this.#engine.failure) throw this.#engine.failure;
  }

  #checkAssigned(): void {
    if (!this.#engine.resolver.mode)
      throw misuse('The consumer has nothing to read. Call subscribe or assign first.');
  }

  /** Set if the caller may have its records from a retry topic: it is a handler of one, or a hook such as `onError`. */
  #callersRetries(): RunningRetries | undefined {
    const { caller } = this.#engine.userCode;
    const mayHaveRetries = caller instanceof PartitionState ? caller.isRetryTopic : caller !== undefined;
    return mayHaveRetries ? this.#engine.runner?.retries : undefined;
  }

  #checkHandler(owner: string, handler: unknown): void {
    if (typeof handler !== 'function') throw invalidOption(owner, 'the handler must be a function.');
  }

  #checkNoRecovery(): void {
    if (this.#engine.settings.recovery) {
      throw misuse(
        'A consumer with a "recovery" is read with run or runBatches. Under poll, for await and stream it cannot ' +
          'see which record has failed.',
      );
    }
  }

  #checkReadable(): void {
    this.#checkOpen();
    this.#checkAssigned();
  }
}

/** The partition of the calling handler, if it has been lost. */
function lostPartitionOf(caller: object | true): PartitionState | undefined {
  return caller instanceof PartitionState && caller.isRemoved ? caller : undefined;
}

function isTypedTopic(target: unknown): target is AnyTopic {
  return rule.typedTopic.accepts(target);
}
