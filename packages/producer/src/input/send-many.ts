import { type KafkaError, messageOf } from '@x/protocol';
import { onAbort, readAhead } from '@x/shared';
import { notWritten, unsent } from '../errors.ts';
import type { AnyRecord, AnySerializers, SendManyResult } from '../records.ts';
import { ArrayPart } from './array-part.ts';
import { Caller } from './caller.ts';
import type { RecordInput } from './record-input.ts';
import { SendManyProgress, type SourceReader } from './send-many-progress.ts';
import { TurnBudget } from './turn-budget.ts';

export type Records<Record> = Iterable<Record> | AsyncIterable<Record>;

/** One call of `sendMany`: it takes records from their source as there is room for them. */
class SendManyCall implements SourceReader {
  readonly progress: SendManyProgress = new SendManyProgress(this);
  readonly #input: RecordInput;
  readonly #serializers: AnySerializers;
  readonly #budget: TurnBudget;
  readonly #caller: Caller;
  /** What was left of an array when the call first had to pause. */
  #parts: ArrayPart[] | undefined;

  constructor(input: RecordInput, serializers: AnySerializers, budget: TurnBudget, caller: Caller) {
    this.#input = input;
    this.#serializers = serializers;
    this.#budget = budget;
    this.#caller = caller;
  }

  /** Takes what fits before it returns, and keeps a place in its topics' wait queues for the rest of an array. */
  async run(records: Records<AnyRecord>, signal: AbortSignal | undefined): Promise<SendManyResult> {
    if (signal?.aborted) this.progress.abandon(signal);
    const listener = signal && onAbort(signal, () => this.progress.abandon(signal));
    if (!this.progress.ended) void this.#read(records);
    try {
      return await this.progress.result;
    } finally {
      listener?.remove();
    }
  }

  firstUntaken(): number {
    return this.#parts?.reduce((least, { next }) => Math.min(least, next), Infinity) ?? this.progress.taken;
  }

  interrupt(): void {
    this.#caller.resume();
    for (const { caller } of this.#parts ?? []) caller.resume();
  }

  async #read(records: Records<AnyRecord>): Promise<void> {
    try {
      if (Array.isArray(records)) await this.#readArray(records);
      else if (Symbol.iterator in records) await this.#readIterable(records);
      else await this.#readAsync(records);
      this.progress.end();
    } catch (error) {
      this.progress.end(
        unsent('SOURCE_FAILED', `Reading the records failed: ${messageOf(error)}`, undefined, error),
      );
    }
  }

  /** Each topic's records go at their own pace, ahead of all that is sent to that topic later. */
  #readArray(records: readonly AnyRecord[]): Promise<unknown> | undefined {
    const { progress } = this;
    while (progress.taken < records.length && !progress.ended && this.#mayTake(this.#caller))
      this.#take(records[progress.taken] as AnyRecord, progress.taken, this.#caller);
    if (progress.taken === records.length || progress.ended) return undefined;
    const copy = records.slice();
    this.#parts = ArrayPart.split(copy, progress.taken);
    for (const { topic, caller } of this.#parts) this.#input.sender.waiting.reserve(topic, caller);
    return Promise.all(this.#parts.map((part) => this.#readPart(copy, part)));
  }

  /** After a failure it still takes the records before that one, so that all before `index` are written. */
  async #readPart(records: readonly AnyRecord[], part: ArrayPart): Promise<void> {
    while (part.next < Math.min(records.length, this.progress.stopAt)) {
      if (this.#mayTake(part.caller)) this.#takeFrom(records, part);
      else await this.#pause(part.caller);
    }
    this.#input.sender.waiting.release(part.topic, part.caller);
    this.#input.sender.wakeup();
  }

  /** This loop is kept out of `#readPart`, since V8 optimises it better in a function without `await`. */
  #takeFrom(records: readonly AnyRecord[], part: ArrayPart): void {
    while (part.next < records.length && part.next < this.progress.stopAt && this.#mayTake(part.caller)) {
      const index = part.take();
      this.#take(records[index] as AnyRecord, index, part.caller);
    }
  }

  async #readIterable(records: Iterable<AnyRecord>): Promise<void> {
    const { progress } = this;
    const caller = this.#caller;
    if (!this.#mayTake(caller)) await this.#room();
    for (const record of records) {
      if (!progress.ended) this.#take(record, progress.taken, caller);
      if (!this.#mayTake(caller)) await this.#room();
      if (progress.ended) return;
    }
  }

  #readAsync(records: AsyncIterable<AnyRecord>): Promise<void> {
    const { progress } = this;
    const caller = this.#caller;
    const take = (record: AnyRecord) => {
      if (!progress.ended) this.#take(record, progress.taken, caller);
      return !progress.ended;
    };
    return readAhead(records, (record) =>
      this.#mayTake(caller) ? take(record) : this.#room().then(() => take(record)),
    );
  }

  /** Resolves when the next record of an iterable may be taken, or the call has ended. */
  async #room(): Promise<void> {
    while (!this.progress.ended && !this.#mayTake(this.#caller)) await this.#pause(this.#caller);
  }

  #mayTake(caller: Caller): boolean {
    return this.#input.sender.waiting.hasRoom(caller) && !this.#budget.isSpent;
  }

  #take(record: AnyRecord, index: number, caller: Caller): void {
    this.progress.taken++;
    this.#budget.records--;
    this.#input.accept(record, this.#serializers, this.progress, index, caller);
  }

  /** Resolves when it is worth asking `mayTake` again, or when the call is to stop. */
  #pause(caller: Caller): Promise<void> {
    const { waiting } = this.#input.sender;
    return waiting.hasRoom(caller) ? this.#budget.nextTurn() : waiting.room(caller);
  }
}

/** The calls of `sendMany` that are under way, of a producer or of a transaction. */
export class SendManyCalls {
  readonly #input: RecordInput;
  readonly #budget: TurnBudget;
  readonly #running = new Map<SendManyProgress, { finite: boolean }>();

  constructor(input: RecordInput) {
    this.#input = input;
    this.#budget = new TurnBudget(input.sender.accumulator);
  }

  async start(
    records: Records<AnyRecord>,
    serializers: AnySerializers,
    signal?: AbortSignal,
  ): Promise<SendManyResult> {
    if (
      typeof records !== 'object' ||
      !(Symbol.iterator in Object(records) || Symbol.asyncIterator in Object(records))
    )
      throw unsent(
        'INVALID_RECORD',
        'sendMany takes an array or another iterable of records. For one, use send.',
      );
    const source = records instanceof Set ? [...records] : records;
    const finite = Array.isArray(source);
    const caller = new Caller(finite ? 'array' : 'iterable');
    const call = new SendManyCall(this.#input, serializers, this.#budget, caller);
    this.#budget.renew();
    const { flushes } = this.#input.sender.accumulator;
    // An array has an end, so a flush waits for all of it.
    const flushScope = finite ? flushes.add(flushes.current) : undefined;
    this.#running.set(call.progress, { finite });
    try {
      return await call.run(source, signal);
    } finally {
      this.#running.delete(call.progress);
      // An aborted call leaves records on their way, perhaps in batches with later ones. A flush must wait for them.
      if (flushScope) call.progress.whenSettled(() => flushes.remove(flushScope));
    }
  }

  /** Makes the calls take no more records and reject with `error`. With `spareArrays`, those of an array go on. */
  stop(error: KafkaError, { spareArrays = false } = {}): void {
    for (const [progress, { finite }] of this.#running)
      if (!(finite && spareArrays)) progress.end(notWritten(error));
  }
}
