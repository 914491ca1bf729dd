import type { GroupIdentity, PartitionOffset } from '@x/protocol';
import { checkOptions, handled, rule, withoutRecordEpoch } from '@x/shared';
import { notWritten, unsent } from '../errors.ts';
import type { RecordInput } from '../input/record-input.ts';
import { type Records, SendManyCalls } from '../input/send-many.ts';
import { SERIALIZER_RULES, serializersFor } from '../options.ts';
import type {
  AnyRecord,
  AnySerializers,
  MixedRecord,
  ProducerRecord,
  SendManyResult,
  SendResult,
  Serializers,
  TypedRecord,
} from '../records.ts';
import { abortedBy, type OpenTransaction, type TransactionManager } from './transaction-manager.ts';

/**
 * An open transaction. It waits for its calls before it commits and aborts if any fails, so their promises need
 * not be awaited.
 */
export interface Transaction<Key, Value> {
  /** Aborts when the transaction can no longer commit, with the cause as its reason. */
  readonly signal: AbortSignal;
  /** As `Producer.send`. Serdes given here take the place of the producer's. */
  send<K = Key, V = Value>(
    record: ProducerRecord<NoInfer<K>, NoInfer<V>>,
    serdes?: Serializers<K, V>,
  ): Promise<SendResult>;
  send<K, V>(record: TypedRecord<K, V>): Promise<SendResult>;
  /** As `Producer.sendMany`. Serdes given here take the place of the producer's. */
  sendMany<K = Key, V = Value>(
    records: Records<ProducerRecord<NoInfer<K>, NoInfer<V>>>,
    serdes?: Serializers<K, V>,
  ): Promise<SendManyResult>;
  sendMany<K, V>(records: Records<TypedRecord<K, V>>): Promise<SendManyResult>;
  sendMany<Given>(records: Records<MixedRecord<Given, Key, Value>>): Promise<SendManyResult>;
  /**
   * Commits a group's offsets, each the next to read, with the transaction. A group given by its id alone cannot
   * refuse them from a member that has been replaced, so prefer the `consumer` option of `transaction`.
   */
  sendOffsets(group: string | GroupIdentity, offsets: readonly PartitionOffset[]): Promise<void>;
}

/** What a transaction's function is given. */
export class TransactionHandle implements Transaction<unknown, unknown> {
  readonly #input: RecordInput;
  readonly #manager: TransactionManager;
  readonly #open: OpenTransaction;
  readonly #serializers: AnySerializers;
  readonly #sendManyCalls: SendManyCalls;
  readonly #calls: Promise<unknown>[] = [];
  #sealed = false;

  constructor(
    input: RecordInput,
    manager: TransactionManager,
    open: OpenTransaction,
    serializers: AnySerializers,
  ) {
    this.#input = input;
    this.#manager = manager;
    this.#open = open;
    this.#serializers = serializers;
    this.#sendManyCalls = new SendManyCalls(input);
    this.signal.addEventListener('abort', () => this.#sendManyCalls.stop(abortedBy(this.signal.reason)));
  }

  get signal(): AbortSignal {
    return this.#open.failed.signal;
  }

  send(record: AnyRecord, serdes?: AnySerializers): Promise<SendResult> {
    if (this.#sealed || this.signal.aborted) return this.#refuse();
    try {
      // The transaction reports the failure, so a send that nobody awaits must not end the process too.
      return handled(this.#input.send(record, this.#serializersFor(serdes)));
    } catch (error) {
      return this.#call(() => Promise.reject(error));
    }
  }

  sendMany(records: Records<AnyRecord>, serdes?: AnySerializers): Promise<SendManyResult> {
    return this.#call(async () => this.#sendManyCalls.start(records, this.#serializersFor(serdes)));
  }

  sendOffsets(group: string | GroupIdentity, offsets: readonly PartitionOffset[]): Promise<void> {
    return this.#call(async () => {
      const member =
        typeof group === 'string'
          ? { groupId: group, memberId: '', generation: -1, instanceId: null }
          : group;
      checkOffsets(member, offsets);
      if (offsets.length > 0)
        await this.#manager.sendOffsets(this.#open, () => member, offsets.map(withoutRecordEpoch));
    });
  }

  /** Takes no more calls, and resolves when those that were made have settled. */
  async seal(): Promise<void> {
    this.#sealed = true;
    await Promise.all([...this.#calls, this.#input.sender.flush()]);
  }

  #call<T>(start: () => Promise<T>): Promise<T> {
    if (this.#sealed || this.signal.aborted) return this.#refuse();
    const result = start();
    this.#calls.push(result.catch((error) => this.#manager.failTransaction(notWritten(error))));
    return result;
  }

  #refuse(): Promise<never> {
    const { failure } = this.#open;
    if (failure) return handled(Promise.reject(abortedBy(failure)));
    const message = 'The transaction has ended. Make every call on it before its function returns.';
    return Promise.reject(unsent('OUTSIDE_TRANSACTION', message));
  }

  #serializersFor(serdes: Serializers<unknown, unknown> | undefined): AnySerializers {
    if (serdes === undefined) return this.#serializers;
    checkOptions('Transaction', serdes, SERIALIZER_RULES);
    return serializersFor(serdes, this.#serializers);
  }
}

function checkOffsets(member: GroupIdentity, offsets: readonly PartitionOffset[]): void {
  const whole = rule.integer(0, Number.MAX_SAFE_INTEGER).accepts;
  const isOffset = (each: PartitionOffset) =>
    rule.string.accepts(each?.topic) && rule.integer(0).accepts(each.partition) && whole(each.offset);
  if (rule.string.accepts(member?.groupId) && Array.isArray(offsets) && offsets.every(isOffset)) return;
  const message =
    'sendOffsets takes a group id and an array of { topic, partition, offset }, with whole numbers from 0 up.';
  throw unsent('INVALID_OPTION', message);
}
