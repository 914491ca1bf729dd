import type { CoordinatorConfig } from '@x/group-coordinator/server';
import { ErrorCode } from '@x/protocol/messages';
import type { Settings } from '../options.ts';
import { Refusal } from '../refusal.ts';
import {
  type ConfigDefinitions,
  type Configs,
  ConfigType,
  configValue,
  flag,
  int,
  oneOf,
  parseConfigs,
} from './config-definitions.ts';

const NO_CONFIGS: Configs = new Map();
const TYPES = ['consumer', 'share'];
/** ISO 8601, as far as Java's `Duration` reads it. */
const BY_DURATION = /^by_duration:P(?=.)(?:(\d+)D)?(?:T(?=.)(?:(\d+)H)?(?:(\d+)M)?(?:(\d+(?:\.\d+)?)S)?)?$/i;
const UNITS_MS = [86_400_000, 3_600_000, 60_000, 1000];

/** What a share group's configs mean to the leader of a partition. */
export interface ShareSettings {
  /** Where the group starts in a partition that it has not read: at either end, or this many ms back. */
  readonly startFrom: 'earliest' | 'latest' | number;
  readonly readCommitted: boolean;
  readonly lockMs: number;
  readonly deliveryLimit: number;
  readonly maxLocks: number;
  readonly mayRenew: boolean;
}

function parseStart(value: string): ShareSettings['startFrom'] | undefined {
  if (value === 'earliest' || value === 'latest') return value;
  const parts = BY_DURATION.exec(value);
  return parts
    ? UNITS_MS.reduce((sum, unit, index) => sum + unit * Number(parts[index + 1] ?? 0), 0)
    : undefined;
}

function define({ timing, consumerSessionTimeoutMs }: Settings): ConfigDefinitions {
  return new Map([
    ...TYPES.flatMap((type) =>
      Object.entries({
        [`${type}.assignment.interval.ms`]: int(timing.assignmentIntervalMs, 0, 15_000),
        [`${type}.heartbeat.interval.ms`]: int(
          timing.heartbeatIntervalMs,
          timing.minHeartbeatIntervalMs,
          15_000,
        ),
        [`${type}.session.timeout.ms`]: int(consumerSessionTimeoutMs, timing.minSessionTimeoutMs, 60_000),
      }),
    ),
    ...Object.entries({
      'share.auto.offset.reset': {
        type: ConfigType.STRING,
        fallback: 'latest',
        expected: 'earliest, latest, or a time back such as by_duration:PT1H',
        accepts: (value: string) => parseStart(value) !== undefined,
      },
      'share.delivery.count.limit': int(5, 2, 10),
      'share.isolation.level': oneOf('read_uncommitted', 'read_committed'),
      'share.partition.max.record.locks': int(2000, 100, 4000),
      'share.record.lock.duration.ms': int(30_000, timing.minRecordLockMs, 60_000),
      'share.renew.acknowledge.enable': flag(true),
    }),
  ]);
}

/** The configs of groups. As in Kafka they belong to an id, so they may be set before the group exists, and outlast it. */
export class GroupConfigs {
  readonly definitions: ConfigDefinitions;
  readonly #byGroup = new Map<string, Configs>();

  constructor(settings: Settings) {
    this.definitions = define(settings);
  }

  get(groupId: string): Configs {
    return this.#byGroup.get(groupId) ?? NO_CONFIGS;
  }

  set(groupId: string, configs: Configs): void {
    if (configs.size > 0) this.#byGroup.set(groupId, configs);
    else this.#byGroup.delete(groupId);
  }

  check(entries: Iterable<readonly [string, string | null]>): Configs | Refusal {
    const configs = parseConfigs('group', this.definitions, entries);
    if (configs instanceof Refusal) return configs;
    const number = (name: string) => Number(configValue(this.definitions, configs, name));
    const wrong = TYPES.find(
      (type) => number(`${type}.session.timeout.ms`) <= number(`${type}.heartbeat.interval.ms`),
    );
    if (!wrong) return configs;
    const message = `${wrong}.session.timeout.ms must be greater than ${wrong}.heartbeat.interval.ms.`;
    return new Refusal(ErrorCode.INVALID_CONFIG, message);
  }

  forCoordinator(groupId: string): Partial<CoordinatorConfig> {
    const number = (name: string) => Number(this.#value(groupId, name));
    return {
      consumerSessionTimeoutMs: number('consumer.session.timeout.ms'),
      consumerHeartbeatIntervalMs: number('consumer.heartbeat.interval.ms'),
      consumerAssignmentIntervalMs: number('consumer.assignment.interval.ms'),
      shareSessionTimeoutMs: number('share.session.timeout.ms'),
      shareHeartbeatIntervalMs: number('share.heartbeat.interval.ms'),
      shareAssignmentIntervalMs: number('share.assignment.interval.ms'),
    };
  }

  forLeader(groupId: string): ShareSettings {
    const text = (name: string) => this.#value(groupId, name);
    return {
      startFrom: parseStart(text('share.auto.offset.reset')) ?? 'latest',
      readCommitted: text('share.isolation.level') === 'read_committed',
      lockMs: Number(text('share.record.lock.duration.ms')),
      deliveryLimit: Number(text('share.delivery.count.limit')),
      maxLocks: Number(text('share.partition.max.record.locks')),
      mayRenew: text('share.renew.acknowledge.enable') === 'true',
    };
  }

  #value(groupId: string, name: string): string {
    return configValue(this.definitions, this.get(groupId), name);
  }
}
