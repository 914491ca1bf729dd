import type { Clock } from '@x/protocol';
import { ErrorCode, type ShareFetchRequestAcknowledgementBatch } from '@x/protocol/messages';
import { AbortedFilter } from '@x/protocol/records';
import { Alarm, groupBy } from '@x/shared';
import type { ShareSettings } from '../cluster/group-config.ts';
import type { Log } from '../log/log.ts';
import { Refusal } from '../refusal.ts';
import { type AcquireLimits, Acquisition } from './acquisition.ts';

export const AcknowledgeType = { gap: 0, accept: 1, release: 2, reject: 3, renew: 4 } as const;

export type Acknowledgement = ShareFetchRequestAcknowledgementBatch;

/** An offset that has been acquired, and is not done. */
interface InFlight {
  readonly offset: number;
  /** Stands for the records that were first acquired with it, which Kafka calls an in-flight batch. */
  readonly cohort: { size: number };
  deliveryCount: number;
  /** The member that has it. Undefined while it is available. */
  owner: string | undefined;
  lockedUntil: number;
}

/**
 * One share group's progress in one partition. All offsets from `#nextOffset` on are new. One below it is done, whether
 * accepted, rejected or dropped at the delivery limit, unless it is in flight.
 */
export class SharePartition {
  /** Called when a member may be able to acquire more. */
  readonly watchers = new Set<() => void>();
  readonly #clock: Clock;
  readonly #settings: () => ShareSettings;
  readonly #alarm: Alarm;
  /** In ascending order. */
  readonly #inFlight = new Map<number, InFlight>();
  #nextOffset: number;
  /** The end of the last batch of which anything was acquired. The limit on locks does not hold back its rest. */
  #begunTo = 0;

  constructor(startOffset: number, clock: Clock, settings: () => ShareSettings) {
    this.#nextOffset = startOffset;
    this.#clock = clock;
    this.#settings = settings;
    this.#alarm = new Alarm(clock, () => this.#expireLocks(), { background: true });
  }

  /** The first offset that is not done. */
  get startOffset(): number {
    const [first = this.#nextOffset] = this.#inFlight.keys();
    return first;
  }

  /** How many offsets below `endOffset` are not done. */
  lag(endOffset: number): number {
    return Math.max(0, endOffset - this.#nextOffset) + this.#inFlight.size;
  }

  /** Locks records for a member: first those that have come back, then new ones. */
  acquire(member: string, log: Log, limits: AcquireLimits): Acquisition {
    const settings = this.#settings();
    const acquisition = new Acquisition(limits);
    this.#dropBefore(log.startOffset);
    const lock = { owner: member, lockedUntil: this.#clock.now() + settings.lockMs };
    if (this.#acquireAgain(acquisition, lock, log, settings))
      this.#acquireNew(acquisition, lock, log, settings, limits);
    if (acquisition.count > 0) this.#alarm.ringBy(lock.lockedUntil);
    return acquisition;
  }

  /** Applies all of a member's acknowledgements, or none. They are in ascending order, with valid types. */
  acknowledge(member: string, acknowledgements: readonly Acknowledgement[]): Refusal | undefined {
    const { mayRenew, lockMs } = this.#settings();
    const { startOffset } = this;
    const verdicts = new Map<InFlight, number | undefined>();
    for (const { firstOffset, lastOffset, acknowledgeTypes: types } of acknowledgements) {
      if (lastOffset >= Math.max(this.#nextOffset, this.#begunTo) && this.#inFlight.size > 0) {
        return new Refusal(ErrorCode.INVALID_REQUEST, `Offset ${lastOffset} is past the acquired records.`);
      }
      for (let offset = Math.max(firstOffset, startOffset); offset <= lastOffset; offset++) {
        const record = this.#inFlight.get(offset);
        const type = types[types.length > 1 ? offset - firstOffset : 0];
        if (record?.owner !== member) {
          return new Refusal(ErrorCode.INVALID_RECORD_STATE, `The member does not hold offset ${offset}.`);
        }
        if (type === AcknowledgeType.renew && !mayRenew) {
          // Clients know this refusal by Kafka's words.
          const message = 'Renewing acquisition locks is not enabled for the group.';
          return new Refusal(ErrorCode.INVALID_RECORD_STATE, message);
        }
        verdicts.set(record, type);
      }
    }
    const released: InFlight[] = [];
    for (const [record, type] of verdicts) {
      if (type === AcknowledgeType.renew) record.lockedUntil = this.#clock.now() + lockMs;
      else if (type === AcknowledgeType.release) released.push(record);
      else this.#inFlight.delete(record.offset);
    }
    this.#release(released);
    return undefined;
  }

  /** The member's session has ended. */
  releaseAllOf(member: string): void {
    this.#release(this.#acquired().filter(({ owner }) => owner === member));
  }

  /** Kafka stores verdicts and not acquisitions, so a new leader knows nothing of the deliveries that were under way. */
  leaderChanged(): void {
    const acquired = this.#acquired();
    for (const record of acquired) record.deliveryCount--;
    this.#release(acquired);
  }

  stop(): void {
    this.#alarm.cancel();
  }

  #acquired(): InFlight[] {
    return [...this.#inFlight.values()].filter(({ owner }) => owner !== undefined);
  }

  #release(records: readonly InFlight[]): void {
    const { deliveryLimit } = this.#settings();
    for (const record of records) {
      record.owner = undefined;
      if (record.deliveryCount >= deliveryLimit) this.#inFlight.delete(record.offset);
    }
    for (const watcher of this.watchers) watcher();
  }

  #expireLocks(): void {
    const now = this.#clock.now();
    this.#release(this.#acquired().filter(({ lockedUntil }) => lockedUntil <= now));
    this.#alarm.ringBy(
      this.#acquired().reduce((first, { lockedUntil }) => Math.min(first, lockedUntil), Infinity),
    );
  }

  /** Forgets the records that retention or DeleteRecords has taken. */
  #dropBefore(offset: number): void {
    this.#nextOffset = Math.max(this.#nextOffset, offset);
    for (const each of this.#inFlight.keys()) {
      if (each >= offset) return;
      this.#inFlight.delete(each);
    }
  }

  /**
   * Says whether new records may follow. Once a record has used half of its deliveries, Kafka hands it out with fewer
   * and fewer others, and alone at the last, so that one bad record does not take its neighbours with it.
   */
  #acquireAgain(acquisition: Acquisition, lock: Lock, log: Log, { deliveryLimit }: ShareSettings): boolean {
    const throttleFrom = Math.max(2, Math.ceil(deliveryLimit / 2));
    const available = [...this.#inFlight.values()].filter(({ owner }) => owner === undefined);
    for (const [cohort, records] of groupBy(available, (record) => record.cohort)) {
      const worn = records.find(({ deliveryCount }) => deliveryCount >= throttleFrom);
      if (worn && acquisition.count > 0) return false;
      const most = worn ? Math.max(1, cohort.size >> (worn.deliveryCount - throttleFrom + 1)) : Infinity;
      for (const record of records) {
        const [batch] = log.batches(record.offset);
        if (!batch || batch.baseOffset > record.offset) {
          // Compaction has removed it.
          this.#inFlight.delete(record.offset);
          continue;
        }
        const comesAlone = deliveryLimit > 2 && record.deliveryCount >= deliveryLimit - 1;
        if (!acquisition.admits(batch) || acquisition.count >= most || (comesAlone && acquisition.count > 0))
          return false;
        Object.assign(record, lock);
        acquisition.add(batch, record.offset, ++record.deliveryCount);
        if (comesAlone) return false;
      }
      if (worn && acquisition.count > 0) return false;
    }
    return true;
  }

  #acquireNew(
    acquisition: Acquisition,
    lock: Lock,
    log: Log,
    settings: ShareSettings,
    { exact }: AcquireLimits,
  ): void {
    const end = settings.readCommitted ? log.lastStableOffset : log.highWatermark;
    const aborted = new AbortedFilter(
      settings.readCommitted ? log.transactions.abortedBetween(this.#nextOffset, end) : [],
    );
    const cohort = { size: 0 };
    // Records that are done count towards the limit too, for as long as one before them is not.
    const isFull = () => this.#nextOffset - this.startOffset >= settings.maxLocks;
    for (const batch of log.batches(this.#nextOffset, end)) {
      const isBegun = batch.lastOffset < this.#begunTo;
      if (!isBegun && isFull()) return;
      if (aborted.hides(batch)) this.#nextOffset = batch.lastOffset + 1;
      for (let offset = Math.max(this.#nextOffset, batch.baseOffset); offset <= batch.lastOffset; offset++) {
        if (!acquisition.admits(batch) || (exact && !isBegun && isFull())) return;
        this.#inFlight.set(offset, { offset, cohort, deliveryCount: 1, ...lock });
        this.#nextOffset = offset + 1;
        this.#begunTo = batch.lastOffset + 1;
        cohort.size++;
        acquisition.add(batch, offset, 1);
      }
    }
  }
}

type Lock = Pick<InFlight, 'owner' | 'lockedUntil'>;
