import type { Codec, Init } from '@x/protocol';
import {
  ConsumerGroupCurrentMemberAssignmentKey,
  ConsumerGroupCurrentMemberAssignmentValue,
  ConsumerGroupMemberMetadataKey,
  ConsumerGroupMemberMetadataValue,
  ConsumerGroupMetadataKey,
  ConsumerGroupMetadataValue,
  ConsumerGroupTargetAssignmentMemberKey,
  ConsumerGroupTargetAssignmentMemberValue,
  ConsumerGroupTargetAssignmentMetadataKey,
  ConsumerGroupTargetAssignmentMetadataValue,
  GroupMetadataKey,
  GroupMetadataValue,
  OffsetCommitKey,
  OffsetCommitValue,
  ShareGroupCurrentMemberAssignmentKey,
  ShareGroupCurrentMemberAssignmentValue,
  ShareGroupMemberMetadataKey,
  ShareGroupMemberMetadataValue,
  ShareGroupMetadataKey,
  ShareGroupMetadataValue,
} from '@x/protocol/messages';

/** A record of `__consumer_offsets`. A null value is a tombstone. */
export interface CoordinatorRecord {
  readonly key: Buffer;
  readonly value: Buffer | null;
}

export interface Transaction {
  readonly producerId: bigint;
  readonly producerEpoch: number;
}

/** Records to append as one batch, which is transactional when it names a transaction. */
export interface CoordinatorBatch {
  readonly records: CoordinatorRecord[];
  readonly transaction?: Transaction | undefined;
}

/** One kind of record: its key begins with the kind's number, and its value with a version. */
class RecordKind<Key, Value> {
  readonly #type: number;
  readonly #key: Codec<Key>;
  readonly #value: Codec<Value>;
  readonly #version: number;

  constructor(type: number, key: Codec<Key>, value: Codec<Value>, version = 0) {
    this.#type = type;
    this.#key = key;
    this.#value = value;
    this.#version = version;
  }

  matches(record: CoordinatorRecord): boolean {
    return record.key.readInt16BE(0) === this.#type;
  }

  encode(key: Init<Key>, value: Init<Value> | null): CoordinatorRecord {
    return {
      key: prefixed(this.#type, this.#key.encode(key, 0)),
      value: value === null ? null : prefixed(this.#version, this.#value.encode(value, this.#version)),
    };
  }

  decode({ key, value }: CoordinatorRecord): [Key, Value | null] {
    return [
      this.#key.decode(key.subarray(2), 0),
      value && this.#value.decode(value.subarray(2), value.readInt16BE(0)),
    ];
  }
}

function prefixed(int16: number, chunks: Uint8Array[]): Buffer {
  return Buffer.concat([Uint8Array.of(int16 >> 8, int16), ...chunks]);
}

export const Records = {
  offset: new RecordKind(1, OffsetCommitKey, OffsetCommitValue, 4),
  classicGroup: new RecordKind(2, GroupMetadataKey, GroupMetadataValue, 3),
  groupEpoch: new RecordKind(3, ConsumerGroupMetadataKey, ConsumerGroupMetadataValue),
  member: new RecordKind(5, ConsumerGroupMemberMetadataKey, ConsumerGroupMemberMetadataValue),
  assignmentEpoch: new RecordKind(
    6,
    ConsumerGroupTargetAssignmentMetadataKey,
    ConsumerGroupTargetAssignmentMetadataValue,
  ),
  target: new RecordKind(7, ConsumerGroupTargetAssignmentMemberKey, ConsumerGroupTargetAssignmentMemberValue),
  current: new RecordKind(
    8,
    ConsumerGroupCurrentMemberAssignmentKey,
    ConsumerGroupCurrentMemberAssignmentValue,
  ),
  shareMember: new RecordKind(10, ShareGroupMemberMetadataKey, ShareGroupMemberMetadataValue),
  shareGroup: new RecordKind(11, ShareGroupMetadataKey, ShareGroupMetadataValue),
  shareAssignment: new RecordKind(
    14,
    ShareGroupCurrentMemberAssignmentKey,
    ShareGroupCurrentMemberAssignmentValue,
  ),
};

/** Adds a record to the last batch, or to a new one when that belongs to another transaction. */
export function addRecord(
  batches: CoordinatorBatch[],
  record: CoordinatorRecord,
  transaction?: Transaction,
): void {
  const last = batches.at(-1);
  if (last && last.transaction === transaction) last.records.push(record);
  else batches.push({ records: [record], transaction });
}

/** What is still to be appended, and what compaction would leave of the groups' records. */
export class Journal {
  #unwritten: CoordinatorBatch[] = [];
  readonly #latest = new Map<string, CoordinatorRecord>();

  append(record: CoordinatorRecord, transaction?: Transaction): void {
    addRecord(this.#unwritten, record, transaction);
    // Which offset is the latest depends on how transactions end, so the offset table keeps track of those.
    if (!Records.offset.matches(record)) this.remember(record);
  }

  remember(record: CoordinatorRecord): void {
    const key = record.key.toString('latin1');
    if (record.value) this.#latest.set(key, record);
    else this.#latest.delete(key);
  }

  compacted(): CoordinatorRecord[] {
    return [...this.#latest.values()];
  }

  /** The latest value of each key of one kind. */
  *read<Key, Value>(kind: RecordKind<Key, Value>): Iterable<[Key, Value]> {
    for (const record of this.#latest.values()) {
      if (!kind.matches(record)) continue;
      const [key, value] = kind.decode(record);
      if (value) yield [key, value];
    }
  }

  drain(): CoordinatorBatch[] {
    const batches = this.#unwritten;
    this.#unwritten = [];
    return batches;
  }
}
