interface Progress {
  /** The number of the first record that no member has had. */
  next: number;
  /** When it last advanced, and at which member. */
  at: number;
  member: string | undefined;
}

/** What a group's members have had of a topic whose records are numbered from 0 in each partition. */
export class Deliveries {
  readonly #partitions: Progress[];
  #skipped: string | undefined;
  /** The longest that a partition went without a new record. A record that comes again does not end a pause. */
  longestPauseMs = 0;
  repeated = 0;

  constructor(partitions: number) {
    this.#partitions = Array.from({ length: partitions }, () => ({ next: 0, at: 0, member: undefined }));
  }

  add(member: string, partition: number, number: number, now: number): void {
    const progress = this.#partitions[partition];
    if (!progress || number > progress.next) {
      this.#skipped ??= `It skipped record ${progress?.next} of partition ${partition}.`;
    } else if (number < progress.next) {
      this.repeated++;
    } else {
      this.longestPauseMs = Math.max(this.longestPauseMs, now - progress.at);
      Object.assign(progress, { next: number + 1, at: now, member });
    }
  }

  /** Whether every partition has delivered `count` records, the latest evenly among `members`. Throws after a skip. */
  isSettled(members: readonly string[], count: number): boolean {
    if (this.#skipped) throw new Error(this.#skipped);
    const current = this.#partitions.filter(({ next }) => next >= count);
    const share = this.#partitions.length / members.length;
    return members.every((name) => current.filter(({ member }) => member === name).length === share);
  }

  startMeasuring(): void {
    this.longestPauseMs = 0;
    this.repeated = 0;
  }
}
