import type { Abortable, AnyTopic, KafkaError, PartitionMetadata, Transport } from '@x/protocol';
import { abortable, abortError, checkOptions, onAbort, rule } from '@x/shared';
import { closedError, notWritten, unsent } from './errors.ts';
import { healthOf, type ProducerHealth } from './health.ts';
import { IdempotenceManager } from './idempotence/idempotence-manager.ts';
import { RecordInput } from './input/record-input.ts';
import { type Records, SendManyCalls } from './input/send-many.ts';
import { nameOf } from './input/serialize.ts';
import { type ProducerOptions, SERIALIZER_RULES, serializersFor, settingsOf } from './options.ts';
import type {
  AnyRecord,
  AnySerializers,
  Bytes,
  MixedRecord,
  ProducerRecord,
  SendManyResult,
  SendResult,
  Serializers,
  TypedRecord,
} from './records.ts';
import { Sender } from './sender/sender.ts';
import { type TransactionOptions, TransactionRunner } from './transactions/runner.ts';
import type { Transaction } from './transactions/transaction.ts';
import { TransactionManager } from './transactions/transaction-manager.ts';

/** Writes records to Kafka: batched, in order and, by default, once. It connects on first use. */
export class Producer<Key = Bytes, Value = Bytes> implements AsyncDisposable {
  /** The option of the same name. */
  readonly cluster: Transport;
  /** The option of the same name, with its default. */
  readonly acks: 'all' | 1 | 0;
  /** The option of the same name. */
  readonly transactionalId: string | undefined;
  readonly #serializers: AnySerializers;
  readonly #input: RecordInput;
  readonly #sender: Sender;
  readonly #sendManyCalls: SendManyCalls;
  readonly #transactions: TransactionRunner | undefined;
  #closed: Promise<void> | undefined;

  constructor(options: ProducerOptions<Key, Value>) {
    const settings = settingsOf(options, this);
    const { transport, transactionalId, idempotent } = settings;
    this.cluster = transport;
    this.acks = settings.acks === -1 ? 'all' : settings.acks;
    this.transactionalId = transactionalId ?? undefined;
    this.#serializers = { key: options.key, value: options.value };
    this.#sender = new Sender(settings, (sender) => {
      if (transactionalId !== null) return new TransactionManager(settings, transactionalId, sender);
      return idempotent ? new IdempotenceManager(transport, sender) : undefined;
    });
    this.#input = new RecordInput(this.#sender);
    this.#sendManyCalls = new SendManyCalls(this.#input);
    const { producerIds } = this.#sender;
    if (producerIds instanceof TransactionManager)
      this.#transactions = new TransactionRunner(this.#input, producerIds, this.#serializers);
  }

  /**
   * Resolves when the record has been written. Records for one partition are written in the order of the calls,
   * awaited or not, and the record's memory may be reused as soon as this returns. It never throws; it rejects
   * with a `KafkaError` whose `outcome` says whether the record may have been written. Serdes given here take the
   * place of the producer's.
   */
  send<K = Key, V = Value>(
    record: ProducerRecord<NoInfer<K>, NoInfer<V>>,
    serdes?: Serializers<K, V>,
  ): Promise<SendResult>;
  /** Sends a record to a typed topic, with that topic's serdes. */
  send<K, V>(record: TypedRecord<K, V>): Promise<SendResult>;
  send(record: AnyRecord, serdes?: Serializers<unknown, unknown>): Promise<SendResult> {
    const refusal = this.#refusal();
    if (refusal) return Promise.reject(refusal);
    if (serdes === undefined) return this.#input.send(record, this.#serializers);
    try {
      checkOptions('Producer.send', serdes, SERIALIZER_RULES);
    } catch (error) {
      return Promise.reject(notWritten(error));
    }
    return this.#input.send(record, serializersFor(serdes, this.#serializers));
  }

  /**
   * Sends the records of an array or any iterable, taking them only as there is room. Those of an array are written
   * before those of later calls. It stops at the first failure, waits for what it had taken, and rejects with a
   * `SendManyError`. Serdes given here take the place of the producer's.
   *
   * A `Set` counts as an array. The array itself may be reused as soon as this returns, but its records may not.
   * While a topic is missing or a broker is silent, an array's other records go on, and the values that it passed
   * over are serialized again later. Under a value serde that is async or adds a header, it pauses instead, and so
   * do later sends to that topic.
   *
   * Any other iterable's records are written as if each were given to `send` when it is yielded.
   */
  sendMany<K = Key, V = Value>(
    records: Records<ProducerRecord<NoInfer<K>, NoInfer<V>>>,
    options?: Serializers<K, V> & Abortable,
  ): Promise<SendManyResult>;
  /** Sends records to a typed topic, with that topic's serdes. */
  sendMany<K, V>(records: Records<TypedRecord<K, V>>, options?: Abortable): Promise<SendManyResult>;
  /** Sends records to several topics. Those that are typed use their own serdes, and the others the producer's. */
  sendMany<Given>(
    records: Records<MixedRecord<Given, Key, Value>>,
    options?: Abortable,
  ): Promise<SendManyResult>;
  async sendMany(
    records: Records<AnyRecord>,
    options: Serializers<unknown, unknown> & Abortable = {},
  ): Promise<SendManyResult> {
    const refusal = this.#refusal();
    if (refusal) throw refusal;
    checkOptions('sendMany', options, { ...SERIALIZER_RULES, signal: rule.signal });
    return this.#sendManyCalls.start(records, serializersFor(options, this.#serializers), options.signal);
  }

  /**
   * Resolves when there is room for more records: await it between sends whose results you do not await. A
   * transactional producer first takes its id, which aborts what an earlier holder left open.
   *
   * It cannot know where the next record will go, so it waits once the waiting sends take half of `bufferBytes`.
   */
  ready(options?: Abortable): Promise<void> {
    if (this.#closed && !this.#transactions?.calledFromWork) return Promise.reject(closedError());
    if (options === undefined) return this.#room();
    return waitFor('ready', options, () => this.#room());
  }

  /** Sends without lingering, and resolves when all that was sent before has settled, either way. */
  flush(options: Abortable = {}): Promise<void> {
    return waitFor('flush', options, () => this.#sender.flush());
  }

  /** The topic's partitions and their leaders, for placing records yourself with `toPartition`. */
  partitionsFor(topic: string | AnyTopic, options: Abortable = {}): Promise<readonly PartitionMetadata[]> {
    return this.#closed
      ? Promise.reject(closedError())
      : waitFor('partitionsFor', options, () => this.#sender.metadata.partitionsOf(nameOf(topic)));
  }

  /**
   * Runs `work` in a transaction, which commits when it resolves, and aborts when it throws or a send fails.
   * Calls run one after another. Needs the option `transactionalId`.
   */
  transaction<T>(
    work: (tx: Transaction<Key, Value>) => T | PromiseLike<T>,
    options: TransactionOptions = {},
  ): Promise<T> {
    if (this.#closed) return Promise.reject(closedError());
    if (this.#transactions) return this.#transactions.run(work, options);
    const message = 'This producer is not transactional. Give it the option "transactionalId".';
    return Promise.reject(unsent('NOT_TRANSACTIONAL', message));
  }

  /** The state for a readiness probe, from memory. It has the cluster connect, if nothing else has yet. */
  health(): ProducerHealth {
    const { producerIds } = this.#sender;
    return healthOf(
      this.#sender,
      producerIds instanceof TransactionManager ? producerIds.epoch.fenced : undefined,
    );
  }

  /**
   * Refuses new work and waits for what it has accepted. When `signal` aborts, that is rejected instead.
   *
   * It also waits for the transactions that were asked for. Called inside one, it resolves at once and finishes
   * after it.
   */
  async close(options: Abortable = {}): Promise<void> {
    checkOptions('Producer.close', options, { signal: rule.signal });
    const { signal } = options;
    this.#closed ??= this.#finish();
    // A transaction's function must not wait here, since the close waits for that transaction.
    if (this.#transactions?.calledFromWork) return;
    const listener = signal && onAbort(signal, () => this.#shutDown(abortError(signal)));
    await this.#closed;
    listener?.remove();
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }

  #room(): Promise<void> {
    return this.#transactions?.ready() ?? this.#input.room();
  }

  #refusal(): KafkaError | undefined {
    if (this.#closed) return closedError();
    if (this.#transactions === undefined) return undefined;
    const message =
      'A producer with a transactionalId sends only inside producer.transaction(), with tx.send.';
    return unsent('OUTSIDE_TRANSACTION', message);
  }

  async #finish(): Promise<void> {
    this.#sender.closing = true;
    this.#sendManyCalls.stop(closedError(), { spareArrays: true });
    await Promise.all([this.#transactions?.close(), this.#sender.flush()]);
    this.#shutDown(closedError());
  }

  #shutDown(error: KafkaError): void {
    this.#sendManyCalls.stop(error);
    this.#sender.shutDown(error);
  }
}

async function waitFor<T>(method: string, options: Abortable, start: () => Promise<T>): Promise<T> {
  checkOptions(`Producer.${method}`, options, { signal: rule.signal });
  return abortable(start(), options.signal);
}
