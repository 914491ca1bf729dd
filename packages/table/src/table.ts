import { type Abortable, type AnyTopic, KafkaError, messageOf, type Topic } from '@x/protocol';
import { checkOptions, ignore, invalidOption, isPromiseLike, rule, sleep } from '@x/shared';
import { keyId } from './key-id.ts';
import { type Settings, settingsOf, type TableOptions } from './options.ts';
import type { AnyChange, Rows, TableChange } from './rows.ts';
import { isOutdated, TableReader } from './table-reader.ts';

/** Between two tries to finish reading a topic again. */
const RETRY_MS = 1_000;
/** Keeps the constructor private in JavaScript too. */
const OPENING = Symbol('opening');

/** A key to look up. Keys that are bytes may also be given as a string, which stands for its UTF-8. */
export type TableKey<Key> = Key extends Uint8Array ? Uint8Array | string : Key;

/** The latest value of each key of a compacted topic, in memory and kept up to date. It shows committed records only. */
export class Table<Key = Buffer, Value = Buffer> implements Iterable<[Key, Value]>, AsyncDisposable {
  readonly #settings: Settings;
  /** Each with the number of changes that had begun when it was added. It hears only later ones. */
  readonly #listeners = new Map<(change: AnyChange) => unknown, number>();
  #changes = 0;
  /** Aborts when the table is closed or fails. */
  readonly #ended = new AbortController();
  #reader: TableReader;
  /** What the program sees. While the topic is read again, these are still the rows of the reader before. */
  #visible: Rows | undefined;

  private constructor(settings: Settings, opening: symbol) {
    if (opening !== OPENING) throw invalidOption('Table', 'use `await Table.open(options)`, and not `new`.');
    this.#settings = settings;
    this.#reader = this.#startReader();
  }

  /** Reads the topic, and resolves when the table has caught up. `signal` abandons the opening, and has no effect after it. */
  static open<Key, Value>(
    options: TableOptions<Topic<string, Key, Value, never, never>>,
  ): Promise<Table<Key, Value>>;
  static open(options: TableOptions): Promise<Table>;
  static async open(options: TableOptions<string | AnyTopic>): Promise<Table<unknown, unknown>> {
    const table = new Table<unknown, unknown>(settingsOf(options), OPENING);
    try {
      await table.caughtUp({ signal: options.signal });
      return table;
    } catch (error) {
      await table.close();
      throw error;
    }
  }

  get size(): number {
    return this.#rows.byId.size;
  }

  /** The estimate of the rows' memory that `maxBytes` limits. */
  get bytes(): number {
    return this.#rows.bytes;
  }

  /** Keys are compared by their contents. The value is the table's own, so do not change it. */
  get(key: TableKey<Key>): Value | undefined {
    return this.#rows.byId.get(keyId(key))?.value as Value | undefined;
  }

  has(key: TableKey<Key>): boolean {
    return this.#rows.byId.has(keyId(key));
  }

  *entries(): IterableIterator<[Key, Value]> {
    for (const { key, value } of this.#rows.byId.values()) yield [key as Key, value as Value];
  }

  *keys(): IterableIterator<Key> {
    for (const { key } of this.#rows.byId.values()) yield key as Key;
  }

  *values(): IterableIterator<Value> {
    for (const { value } of this.#rows.byId.values()) yield value as Value;
  }

  [Symbol.iterator](): IterableIterator<[Key, Value]> {
    return this.entries();
  }

  /**
   * Calls `listener` just after each later change, and returns a function that ends that. The table does not wait for
   * it, and logs what it throws.
   */
  onChange(listener: (change: TableChange<Key, Value>) => unknown): () => void {
    if (typeof listener !== 'function')
      throw invalidOption('Table.onChange', 'the listener must be a function.');
    this.#ended.signal.throwIfAborted();
    const entry = (change: AnyChange) => listener(change as TableChange<Key, Value>);
    this.#listeners.set(entry, this.#changes);
    return () => void this.#listeners.delete(entry);
  }

  /**
   * Resolves when the table has every record that was committed before the call. An open transaction hides the later records
   * of its partition, and is waited for only as long as `transactionWaitMs`.
   */
  async caughtUp(options: Abortable = {}): Promise<void> {
    checkOptions('Table.caughtUp', options, { signal: rule.signal });
    for (;;) {
      this.#ended.signal.throwIfAborted();
      const reader = this.#reader;
      try {
        await reader.catchUp(options.signal);
        this.#show(reader);
        return;
      } catch (error) {
        if (!isOutdated(error)) throw error;
        // By then the next reader has started.
        await reader.ended;
      }
    }
  }

  /** Stops following the topic, and frees the rows. */
  async close(): Promise<void> {
    this.#end(new KafkaError('CLOSED', 'The table is closed. Open another to read again.'));
    await this.#reader.ended;
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }

  /** A table that has stopped following its topic throws the reason, since its answers would grow ever more wrong. */
  get #rows(): Rows {
    if (this.#visible) return this.#visible;
    throw this.#ended.signal.reason;
  }

  #startReader(): TableReader {
    const reader = new TableReader(this.#settings);
    void reader.ended.then((reason) => this.#onReaderEnded(reason));
    return reader;
  }

  #onReaderEnded(reason: unknown): void {
    if (this.#ended.signal.aborted) return;
    const { cluster, topic } = this.#settings;
    if (isOutdated(reason)) {
      const cause = reason.code === 'UNKNOWN_TOPIC_ID' ? 'was made again' : 'has lost records';
      cluster.logger.warn(`Topic "${topic.name}" ${cause}, so its table reads it again from the start.`);
      this.#reader = this.#startReader();
      if (this.#visible) void this.#reload(this.#reader);
      return;
    }
    // A table that is still opening has a caller to tell, and a closed cluster was the program's own doing.
    if (this.#visible && Object(reason).code !== 'CLOSED')
      cluster.logger.error(`The table of topic "${topic.name}" has stopped. ${messageOf(reason)}`);
    this.#end(reason);
  }

  async #reload(reader: TableReader): Promise<void> {
    const { signal } = this.#ended;
    while (this.#reader === reader && this.#visible !== reader.rows && !signal.aborted) {
      await reader.catchUp().then(
        () => this.#show(reader),
        () => sleep(this.#settings.cluster.clock, RETRY_MS, signal).catch(ignore),
      );
    }
  }

  /** Puts a reader's rows in place of the earlier ones in one step, so that the program never sees a table half loaded. */
  #show({ rows }: TableReader): void {
    const earlier = this.#visible;
    if (earlier === rows || this.#ended.signal.aborted) return;
    this.#visible = rows;
    rows.onChange = (change) => this.#notify(change);
    if (earlier && this.#listeners.size > 0)
      for (const change of rows.changesSince(earlier)) this.#notify(change);
  }

  #notify(change: AnyChange): void {
    const number = ++this.#changes;
    for (const listener of this.#listeners.keys()) {
      if (this.#listeners.get(listener) === number) continue;
      try {
        const result = listener(change);
        if (isPromiseLike(result)) result.then(undefined, this.#listenerFailed);
      } catch (error) {
        this.#listenerFailed(error);
      }
    }
  }

  readonly #listenerFailed = (error: unknown): void => {
    const { cluster, topic } = this.#settings;
    cluster.logger.error(`A listener of the table of topic "${topic.name}" failed: ${messageOf(error)}`);
  };

  #end(reason: unknown): void {
    this.#ended.abort(reason);
    this.#reader.stop(reason);
    this.#reader.rows.clear();
    this.#visible = undefined;
    this.#listeners.clear();
  }
}
