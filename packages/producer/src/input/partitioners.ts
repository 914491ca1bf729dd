import { messageOf, type PartitionMetadata } from '@x/protocol';
import { murmur2 } from '@x/shared';
import { unsent } from '../errors.ts';
import { ANY_PARTITION, type Topic } from '../metadata/topic.ts';
import type { Bytes } from '../records.ts';

export interface PartitionerContext {
  readonly topic: string;
  /** The serialized key. Do not keep it: the caller of `send` may reuse its memory. */
  readonly key: Buffer | null;
  /** Indexed by partition number. */
  readonly partitions: readonly PartitionMetadata[];
}

/** Chooses a record's partition, or returns undefined to have it spread like a record without a key. */
export type Partitioner = (context: PartitionerContext) => number | undefined;

/** A partitioner as the hot path calls it, without an object per record. */
export type Placement = (
  key: Bytes | null,
  partitions: readonly PartitionMetadata[],
  topic: string,
) => number | undefined;

export { murmur2 };

let zlib: typeof import('node:zlib') | undefined;

function crc32(key: Bytes): number {
  zlib ??= process.getBuiltinModule('node:zlib');
  return zlib.crc32(key);
}

export const BUILT_IN_PARTITIONERS = {
  murmur2: (key, partitions) => (key === null ? undefined : (murmur2(key) & 0x7fffffff) % partitions.length),
  // librdkafka's `consistent_random` treats an empty key as no key.
  crc32: (key, partitions) => (key?.length ? crc32(key) % partitions.length : undefined),
} satisfies Record<string, Placement>;

export function placementOf(partitioner: keyof typeof BUILT_IN_PARTITIONERS | Partitioner): Placement {
  if (typeof partitioner === 'string') return BUILT_IN_PARTITIONERS[partitioner];
  return (key, partitions, topic) =>
    partitioner({ topic, key: key === null ? null : asBuffer(key), partitions });
}

/** Asks the partitioner. Returns `ANY_PARTITION` if it leaves the choice to the producer. */
export function choosePartition(
  placement: Placement,
  { name, partitions }: Topic,
  key: Bytes | null,
): number {
  try {
    const partition = placement(key, partitions, name);
    if (partition === undefined) return ANY_PARTITION;
    if (Number.isInteger(partition) && partition >= 0 && partition < partitions.length) return partition;
    throw new RangeError(`it chose ${partition}, and the partitions are 0 to ${partitions.length - 1}.`);
  } catch (error) {
    const message = `The partitioner failed for topic "${name}": ${messageOf(error)}`;
    throw unsent('PARTITIONER_FAILED', message, name, error);
  }
}

/** Shares the memory of bytes, and encodes a string. */
export function asBuffer(bytes: Bytes): Buffer {
  return typeof bytes === 'string'
    ? Buffer.from(bytes)
    : Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
}
