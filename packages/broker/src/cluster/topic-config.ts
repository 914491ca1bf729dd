import type { Compression } from '@x/protocol';
import { ErrorCode } from '@x/protocol/messages';
import { Refusal } from '../refusal.ts';
import {
  type ConfigDefinitions,
  type Configs,
  ConfigType,
  configValue,
  flag,
  int,
  long,
  MAX_LONG,
  oneOf,
  parseConfigs,
  splitList,
} from './config-definitions.ts';

const DAY = 86_400_000;
const WEEK = 7 * DAY;
/** A decimal number as Java reads it, which may end in the letter of its type. */
const DECIMAL = /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?[df]?$/i;

const throttledReplicas = {
  type: ConfigType.LIST,
  fallback: '',
  expected: '*, or a list of partition:node pairs',
  accepts: (value: string) => value === '*' || splitList(value).every((item) => /^(\d+:\d+)?$/.test(item)),
};

/** Topic configs that are checked and stored. `TopicSettings` has those that the broker acts on. */
export const TOPIC_CONFIGS: ConfigDefinitions = new Map(
  Object.entries({
    'cleanup.policy': {
      type: ConfigType.LIST,
      fallback: 'delete',
      expected: 'a list of compact and delete',
      accepts: (value: string) => splitList(value).every((item) => item === 'compact' || item === 'delete'),
    },
    'compression.gzip.level': {
      ...int(-1),
      expected: 'a whole number from 1 to 9, or -1',
      accepts: (value: string) => /^(-0*1|\+?0*[1-9])$/.test(value),
    },
    'compression.lz4.level': int(9, 1, 17),
    'compression.type': oneOf('producer', 'uncompressed', 'gzip', 'snappy', 'lz4', 'zstd'),
    'compression.zstd.level': int(3, -131_072, 22),
    'delete.retention.ms': long(DAY, 0),
    'errors.deadletterqueue.group.enable': flag(false),
    'file.delete.delay.ms': long(60_000, 0),
    'flush.messages': long(MAX_LONG, 1),
    'flush.ms': long(MAX_LONG, 0),
    'follower.replication.throttled.replicas': throttledReplicas,
    'index.interval.bytes': int(4096, 0),
    'leader.replication.throttled.replicas': throttledReplicas,
    'local.retention.bytes': long(-2, -2),
    'local.retention.ms': long(-2, -2),
    'max.compaction.lag.ms': long(MAX_LONG, 1),
    'max.decompressed.message.bytes': int(2_147_483_639, 1),
    'max.message.bytes': int(1_048_588, 0),
    'message.timestamp.after.max.ms': long(3_600_000, 0),
    'message.timestamp.before.max.ms': long(MAX_LONG, 0),
    'message.timestamp.type': oneOf('CreateTime', 'LogAppendTime'),
    'min.cleanable.dirty.ratio': {
      type: ConfigType.DOUBLE,
      fallback: '0.5',
      expected: 'a number from 0 to 1',
      accepts: (value: string) =>
        DECIMAL.test(value) && Number.parseFloat(value) >= 0 && Number.parseFloat(value) <= 1,
    },
    'min.compaction.lag.ms': long(0, 0),
    'min.insync.replicas': int(1, 1),
    preallocate: flag(false),
    'remote.copy.lag.bytes': long(-1, -1),
    'remote.copy.lag.ms': long(0, -1),
    'remote.log.copy.disable': flag(false),
    'remote.log.delete.on.disable': flag(false),
    'remote.storage.enable': {
      ...flag(false),
      expected: 'false, since the broker has no tiered storage',
      accepts: (value: string) => value.toLowerCase() === 'false',
    },
    'retention.bytes': long(-1),
    'retention.ms': long(WEEK, -1),
    'segment.bytes': int(2 ** 30, 2 ** 20),
    'segment.index.bytes': int(10_485_760, 4),
    'segment.jitter.ms': long(0, 0),
    'segment.ms': long(WEEK, 1),
    'unclean.leader.election.enable': flag(false),
  }),
);

export interface TopicSettings {
  readonly compacted: boolean;
  readonly deletable: boolean;
  /** `Infinity` when the topic sets no limit of its own. */
  readonly retentionBytes: number;
  readonly maxMessageBytes: number;
  /** Undefined when batches are kept as their producer compressed them. */
  readonly compression: Compression | undefined;
  readonly logAppendTime: boolean;
  readonly timestampBeforeMaxMs: number;
  readonly timestampAfterMaxMs: number;
  readonly minInsyncReplicas: number;
  readonly uncleanElection: boolean;
  readonly segmentMs: number;
  readonly segmentBytes: number;
  readonly minCleanableRatio: number;
  readonly minCompactionLagMs: number;
  readonly maxCompactionLagMs: number;
  readonly deleteRetentionMs: number;
}

export function settingsOf(configs: Configs): TopicSettings {
  const text = (name: string) => configValue(TOPIC_CONFIGS, configs, name);
  const number = (name: string) => Number.parseFloat(text(name));
  const policy = splitList(text('cleanup.policy'));
  const compression = text('compression.type').replace('uncompressed', 'none');
  return {
    compacted: policy.includes('compact'),
    deletable: policy.includes('delete'),
    retentionBytes: number('retention.bytes') < 0 ? Infinity : number('retention.bytes'),
    maxMessageBytes: number('max.message.bytes'),
    compression: compression === 'producer' ? undefined : (compression as Compression),
    logAppendTime: text('message.timestamp.type') === 'LogAppendTime',
    timestampBeforeMaxMs: number('message.timestamp.before.max.ms'),
    timestampAfterMaxMs: number('message.timestamp.after.max.ms'),
    minInsyncReplicas: number('min.insync.replicas'),
    uncleanElection: text('unclean.leader.election.enable') === 'true',
    segmentMs: number('segment.ms'),
    segmentBytes: number('segment.bytes'),
    minCleanableRatio: number('min.cleanable.dirty.ratio'),
    minCompactionLagMs: number('min.compaction.lag.ms'),
    maxCompactionLagMs: number('max.compaction.lag.ms'),
    deleteRetentionMs: number('delete.retention.ms'),
  };
}

export function checkConfigs(entries: Iterable<readonly [string, string | null]>): Configs | Refusal {
  const configs = parseConfigs('topic', TOPIC_CONFIGS, entries);
  if (configs instanceof Refusal) return configs;
  const { minCompactionLagMs, maxCompactionLagMs } = settingsOf(configs);
  if (minCompactionLagMs <= maxCompactionLagMs) return configs;
  return new Refusal(
    ErrorCode.INVALID_CONFIG,
    'min.compaction.lag.ms must not exceed max.compaction.lag.ms.',
  );
}
