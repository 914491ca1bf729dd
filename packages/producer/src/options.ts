import type { Compression, FromProducer, Transport } from '@x/protocol';
import { assertCompressionAvailable, COMPRESSIONS } from '@x/protocol/records';
import { checkOptions, invalidOption, rule } from '@x/shared';
import {
  BUILT_IN_PARTITIONERS,
  type Partitioner,
  type Placement,
  placementOf,
} from './input/partitioners.ts';
import type { AnySerializers, Bytes, Serializers } from './records.ts';

/** A type of key or value other than strings and bytes needs its serde. */
export type ProducerOptions<Key = Bytes, Value = Bytes> = BaseProducerOptions<Key, Value> &
  ([Key] extends [Bytes] ? unknown : { readonly key: object }) &
  ([Value] extends [Bytes] ? unknown : { readonly value: object });

interface BaseProducerOptions<Key, Value> extends Serializers<Key, Value> {
  /** A `Cluster`. Closing the producer leaves it open. */
  cluster: Transport;
  /** Who must have a record before it counts as written: all in-sync replicas, the leader, or nobody. Default: `'all'`. */
  acks?: 'all' | 1 | 0 | undefined;
  /**
   * Whether brokers drop the duplicates that retries make. Needs `acks: 'all'`. Default: true under that.
   * `'where-supported'` gives it up for a topic whose message format is from before Kafka 0.11.
   */
  idempotent?: boolean | 'where-supported' | undefined;
  /**
   * Places keys as Java does, as librdkafka does, or your way. Default: `'murmur2'`, which is Java's.
   *
   * A function is asked once about each record, including those with a null key.
   */
  partitioner?: 'murmur2' | 'crc32' | Partitioner | undefined;
  /** Sends records without a key to partitions whose leader is in this rack, while any can take them. Default: none. */
  rack?: string | undefined;
  /** How long a batch waits for more records, in ms. Default: 0, the end of this turn of the event loop. */
  lingerMs?: number | undefined;
  /** The most that a batch grows to before compression, in bytes. A larger record goes alone. Default: 240 KiB. */
  batchBytes?: number | undefined;
  /** The most memory for batches, in bytes. About as much again may wait for room in it. Default: 32 MiB. */
  bufferBytes?: number | undefined;
  /** The largest request that brokers take, in bytes. A record that would not fit is refused. Default: 100 MiB, as Kafka's. */
  maxRequestBytes?: number | undefined;
  /** A codec, or a function that is asked for one as each batch leaves. Default: `'none'`. */
  compression?: Compression | ((topic: string) => Compression) | undefined;
  /** How long a record may take from `send` to its result, retries included, in ms. Default: 120,000. */
  deliveryTimeoutMs?: number | undefined;
  /** How long records wait for a topic or partition that does not exist, as it may be new, in ms. Default: 2,000. */
  missingTopicWaitMs?: number | undefined;
  /** Makes the producer transactional, and fences any earlier producer with this id. Default: none. */
  transactionalId?: string | undefined;
  /** How long a transaction may stay open before the broker aborts it, in ms. Default: 60,000. */
  transactionTimeoutMs?: number | undefined;
}

/** The options, checked and with their defaults. */
export interface Settings {
  readonly transport: Transport;
  /** The members by which every event names this producer. */
  readonly source: FromProducer;
  /** As in a Produce request, where -1 means all. */
  readonly acks: -1 | 0 | 1;
  readonly idempotent: boolean | 'where-supported';
  readonly placement: Placement;
  readonly rack: string | undefined;
  readonly lingerMs: number;
  readonly batchBytes: number;
  readonly bufferBytes: number;
  /** What `maxRequestBytes` leaves for batches. */
  readonly payloadBytes: number;
  readonly compression: Compression | ((topic: string) => Compression);
  readonly deliveryTimeoutMs: number;
  readonly missingTopicWaitMs: number;
  readonly transactionalId: string | null;
  readonly transactionTimeoutMs: number;
}

const COMPRESSION_RULE = rule.oneOf(...COMPRESSIONS);
/** Four batches of this size fill a request. */
const DEFAULT_BATCH_BYTES = 240 * 1024;

const serializer = rule.withMethods('a serde, such as serde.string or serde.json()', 'serialize');
export const SERIALIZER_RULES = { key: serializer, value: serializer };

/** The serdes of one call: its own, or else the producer's. */
export function serializersFor(ofCall: AnySerializers, ofProducer: AnySerializers): AnySerializers {
  if (!ofCall.key && !ofCall.value) return ofProducer;
  return { key: ofCall.key ?? ofProducer.key, value: ofCall.value ?? ofProducer.value, areOfCall: true };
}

export function settingsOf(options: BaseProducerOptions<unknown, unknown>, producer: object): Settings {
  checkOptions('Producer', options, {
    cluster: rule.required(rule.transport),
    ...SERIALIZER_RULES,
    acks: rule.oneOf('all', 1, 0),
    idempotent: rule.oneOf(true, false, 'where-supported'),
    partitioner: rule.either(rule.oneOf(...Object.keys(BUILT_IN_PARTITIONERS)), rule.function),
    rack: rule.string,
    lingerMs: rule.integer(0),
    batchBytes: rule.integer(1),
    bufferBytes: rule.integer(1024),
    maxRequestBytes: rule.integer(100_000),
    compression: rule.either(COMPRESSION_RULE, rule.function),
    deliveryTimeoutMs: rule.integer(1),
    missingTopicWaitMs: rule.integer(0),
    transactionalId: rule.string,
    transactionTimeoutMs: rule.integer(1),
  });
  const { acks = 'all', bufferBytes = 32 * 1024 * 1024 } = options;
  const payloadBytes = payloadLimit(options);
  const settings: Settings = {
    transport: options.cluster,
    source: { clientId: options.cluster.clientId, transactionalId: options.transactionalId, producer },
    acks: acks === 'all' ? -1 : acks,
    idempotent: options.idempotent ?? acks === 'all',
    placement: placementOf(options.partitioner ?? 'murmur2'),
    rack: options.rack,
    lingerMs: options.lingerMs ?? 0,
    batchBytes: batchLimit(Math.min(options.batchBytes ?? DEFAULT_BATCH_BYTES, payloadBytes), bufferBytes),
    bufferBytes,
    payloadBytes,
    compression: options.compression ?? 'none',
    deliveryTimeoutMs: options.deliveryTimeoutMs ?? 120_000,
    missingTopicWaitMs: options.missingTopicWaitMs ?? 2_000,
    transactionalId: options.transactionalId ?? null,
    transactionTimeoutMs: options.transactionTimeoutMs ?? 60_000,
  };
  const conflict = conflictIn(settings);
  if (conflict) throw invalidOption('Producer', conflict);
  if (typeof settings.compression === 'string') assertCompressionAvailable(settings.compression);
  return settings;
}

/** The codec for a topic. Throws if the application's function does, or names no codec that this Node has. */
export function compressionFor({ compression }: Settings, topic: string): Compression {
  if (typeof compression === 'string') return compression;
  const chosen = compression(topic);
  if (!COMPRESSION_RULE.accepts(chosen))
    throw invalidOption(
      'Producer',
      `"compression" must return ${COMPRESSION_RULE.expected} for topic "${topic}".`,
    );
  assertCompressionAvailable(chosen);
  return chosen;
}

/** A hundredth is left for the request's header, and for what compression adds to bytes that it cannot shrink. */
function payloadLimit(
  options: Pick<ProducerOptions, 'cluster' | 'maxRequestBytes' | 'transactionalId'>,
): number {
  const { cluster, maxRequestBytes = 100 * 1024 * 1024, transactionalId = '' } = options;
  return Math.floor(maxRequestBytes * 0.99) - Buffer.byteLength(cluster.clientId + transactionalId);
}

/** Even a small buffer must hold a growing batch beside some that are in flight. */
function batchLimit(batchBytes: number, bufferBytes: number): number {
  return Math.min(batchBytes, Math.floor(bufferBytes / 4));
}

function conflictIn(settings: Settings): string | undefined {
  if (settings.idempotent && settings.acks !== -1) return `"idempotent: true" needs "acks: 'all'".`;
  if (settings.transactionalId !== null && settings.idempotent !== true)
    return `"transactionalId" needs "acks: 'all'" and "idempotent: true", which are the defaults.`;
  if (settings.lingerMs >= settings.deliveryTimeoutMs)
    return '"lingerMs" must be less than "deliveryTimeoutMs", or records expire before they are sent.';
  return undefined;
}
