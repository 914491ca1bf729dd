import { AsyncLocalStorage } from 'node:async_hooks';
import { type Abortable, type Enlistment, KafkaError, messageOf, type TransactionSource } from '@x/protocol';
import { abortable, abortError, checkOptions, deferred, ignore, onAbort, restate, rule } from '@x/shared';
import { notWritten, unsent } from '../errors.ts';
import { transactionEvents } from '../events.ts';
import type { RecordInput } from '../input/record-input.ts';
import type { AnySerializers } from '../records.ts';
import { TransactionHandle } from './transaction.ts';
import type { OpenTransaction, TransactionManager } from './transaction-manager.ts';

export interface TransactionOptions extends Abortable {
  /** A `Consumer` with `autoCommit: false`. What it has delivered commits with the transaction; an abort rewinds it. */
  consumer?: TransactionSource | undefined;
}

type Work<T> = (tx: TransactionHandle) => T | PromiseLike<T>;
type Ending<T> =
  | { readonly outcome: 'committed'; readonly value: T }
  | { readonly outcome: 'aborted' | 'unknown'; readonly error: unknown };

/** A request that fails with one of these cannot be retried, but the whole transaction can. */
const CURED_BY_ABORTING = new Set([
  'GROUP_ID_NOT_FOUND',
  'ILLEGAL_GENERATION',
  'INVALID_PRODUCER_EPOCH',
  'INVALID_PRODUCER_ID_MAPPING',
  'INVALID_TXN_STATE',
  'OUT_OF_ORDER_SEQUENCE_NUMBER',
  'REBALANCE_IN_PROGRESS',
  'STALE_MEMBER_EPOCH',
  'TRANSACTION_ABORTABLE',
  'UNKNOWN_MEMBER_ID',
  'UNKNOWN_PRODUCER_ID',
]);

/** Runs transactions one after another, each around its function, and tells the consumer how it ended. */
export class TransactionRunner {
  readonly #input: RecordInput;
  readonly #manager: TransactionManager;
  readonly #serializers: AnySerializers;
  /** Recognises a call from inside a transaction's function, which must not wait for that transaction. */
  readonly #caller = new AsyncLocalStorage<TransactionHandle>();
  #working: TransactionHandle | undefined;
  #last: Promise<void> = Promise.resolve();

  constructor(input: RecordInput, manager: TransactionManager, serializers: AnySerializers) {
    this.#input = input;
    this.#manager = manager;
    this.#serializers = serializers;
  }

  get calledFromWork(): boolean {
    return this.#working !== undefined && this.#caller.getStore() === this.#working;
  }

  async run<T>(work: Work<T>, options: TransactionOptions): Promise<T> {
    checkOptions('transaction', options, {
      consumer: rule.withMethods('a Consumer', 'enlist'),
      signal: rule.signal,
    });
    if (typeof work !== 'function')
      throw unsent('INVALID_OPTION', 'transaction() takes a function of the transaction.');
    if (this.calledFromWork)
      throw unsent(
        'NESTED_TRANSACTION',
        'Transactions do not nest. Use the one that is open, or a second producer.',
      );
    const previous = this.#last;
    const done = deferred();
    this.#last = previous.then(() => done.promise);
    try {
      await abortable(previous, options.signal);
      return await this.#runAlone(work, options);
    } finally {
      done.resolve();
    }
  }

  async ready(): Promise<void> {
    if (!this.#manager.epoch.taken) await this.#manager.epoch.current();
    await this.#input.room();
  }

  /** Resolves when every transaction that was asked for has ended. */
  async close(): Promise<void> {
    await this.#last;
    this.#caller.disable();
  }

  async #runAlone<T>(work: Work<T>, { consumer, signal }: TransactionOptions): Promise<T> {
    const { sender } = this.#input;
    if (sender.signal.aborted) throw abortError(sender.signal, { outcome: 'not-written' });
    const enlistment = consumer?.enlist();
    const idAndEpoch = await abortable(this.#manager.epoch.current(), signal).catch((error: unknown) => {
      enlistment?.rewind();
      throw notWritten(error);
    });
    const startedAt = sender.settings.transport.clock.now();
    const ending = await this.#runToEnd(this.#manager.begin(idAndEpoch), work, enlistment, signal);
    this.#manager.finish(ending.outcome);
    if (ending.outcome === 'committed') enlistment?.settle();
    else if (ending.outcome === 'aborted') enlistment?.rewind();
    else enlistment?.abandon();
    this.#publish(ending, startedAt);
    if (ending.outcome === 'committed') return ending.value;
    throw ending.error;
  }

  /** Runs the function, and then commits or aborts. Never rejects. */
  async #runToEnd<T>(
    open: OpenTransaction,
    work: Work<T>,
    enlistment: Enlistment | undefined,
    signal: AbortSignal | undefined,
  ): Promise<Ending<T>> {
    const tx = new TransactionHandle(this.#input, this.#manager, open, this.#serializers);
    const watch = this.#watch(enlistment, signal);
    let worked = false;
    try {
      const value = await this.#work(tx, work, watch.interrupted);
      worked = true;
      const offsets = open.failure ? [] : (enlistment?.prepare() ?? []);
      const topicIds = new Map(enlistment?.topicIds?.());
      await tx.seal();
      if (enlistment && offsets.length > 0)
        await this.#manager.sendOffsets(open, () => enlistment.identity(), offsets, topicIds);
      await open.requests;
      if (open.failure) throw open.failure;
      watch.stop();
      const result = await this.#manager.commit(open);
      if (result.outcome === 'refused') throw result.error;
      return result.outcome === 'unknown'
        ? { outcome: 'unknown', error: result.error }
        : { outcome: 'committed', value };
    } catch (error) {
      watch.stop();
      // The function's own error is passed on as it is: it may be a KafkaError of another client, with its own outcome.
      const own = !worked && !open.failure;
      const reason = await this.#abort(open, tx, error);
      return { outcome: 'aborted', error: own ? error : reason };
    }
  }

  async #work<T>(tx: TransactionHandle, work: Work<T>, interrupted: Promise<never>): Promise<T> {
    if (tx.signal.aborted) throw tx.signal.reason;
    this.#working = tx;
    try {
      return await Promise.race([this.#caller.run(tx, work, tx), interrupted]);
    } finally {
      this.#working = undefined;
    }
  }

  /** Fails the transaction on a lost partition, a timeout, a signal or a shutdown. The last three interrupt its function. */
  #watch(enlistment: Enlistment | undefined, signal: AbortSignal | undefined) {
    const { transport, transactionTimeoutMs } = this.#input.sender.settings;
    const interrupted = deferred<never>();
    const interrupt = (error: KafkaError) => {
      this.#manager.failTransaction(error);
      interrupted.reject(error);
    };
    const timer = transport.clock.setTimer(transactionTimeoutMs, () => {
      const message =
        `Transaction "${this.#manager.transactionalId}" was aborted, since it was open for longer than ` +
        `transactionTimeoutMs (${transactionTimeoutMs} ms). Do less in one transaction, or raise that.`;
      interrupt(new KafkaError('TRANSACTION_TIMED_OUT', message, { retriable: true }));
    });
    const listeners = [
      whenAborted(this.#input.sender.signal, (source) => interrupt(abortError(source))),
      whenAborted(signal, (source) => interrupt(abortError(source))),
      whenAborted(enlistment?.signal, (source) =>
        this.#manager.failTransaction(abortError(source, { retriable: true })),
      ),
    ];
    const stop = () => {
      timer.cancel();
      for (const stopListening of listeners) stopListening();
    };
    return { interrupted: interrupted.promise, stop };
  }

  /** Returns what to reject with: the function's own error as it is, or else the first cause of the failure. */
  async #abort(open: OpenTransaction, tx: TransactionHandle, thrown: unknown): Promise<unknown> {
    const { failure } = open;
    this.#manager.failTransaction(
      unsent('TRANSACTION_ABORTED', `Its function threw: ${messageOf(thrown)}`, undefined, thrown),
    );
    await tx.seal();
    await this.#manager.abort(open);
    if (!(thrown instanceof KafkaError)) return thrown;
    const error = this.#manager.epoch.fenced ?? failure ?? thrown;
    return restate(error, {
      outcome: 'not-written',
      retriable: error.retriable || CURED_BY_ABORTING.has(error.code),
    });
  }

  #publish(ending: Ending<unknown>, startedAt: number): void {
    if (!transactionEvents.hasSubscribers) return;
    const { source, transport } = this.#input.sender.settings;
    transactionEvents.publish({
      ...source,
      transactionalId: this.#manager.transactionalId,
      outcome: ending.outcome,
      durationMs: transport.clock.now() - startedAt,
      error: ending.outcome === 'committed' ? undefined : ending.error,
    });
  }
}

/** Unlike `onAbort`, it acts at once on a signal that has aborted already. Returns how to stop. */
function whenAborted(signal: AbortSignal | undefined, listener: (signal: AbortSignal) => void): () => void {
  if (signal?.aborted) listener(signal);
  if (!signal || signal.aborted) return ignore;
  const subscription = onAbort(signal, () => listener(signal));
  return () => subscription.remove();
}
