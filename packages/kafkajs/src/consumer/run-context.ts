import type { Consumer } from '@x/consumer';
import type { Clock } from '@x/protocol';
import type { Connection } from '../client/connection.ts';
import type { Retry } from '../client/retry.ts';
import type { Assigner } from '../types/assigners.ts';
import type { Logger } from '../types/common.ts';
import type { ConsumerRunConfig } from '../types/consumer.ts';
import type { OwnedPartition } from './owned-partition.ts';
import type { Settings } from './settings.ts';

/** What the application has asked for, as of its call of `run`. */
export interface RunPlan {
  readonly settings: Settings;
  readonly assigners: readonly Assigner[];
  /** `fromBeginning`, by topic. */
  readonly topics: ReadonlyMap<string, boolean>;
  readonly retry: Retry;
  readonly config: ConsumerRunConfig;
}

/** What the parts of a `ConsumerRun` have in common. */
export interface RunContext {
  readonly connection: Connection;
  readonly plan: RunPlan;
  readonly clock: Clock;
  readonly logger: Logger;
  readonly native: Consumer;
  /** By `keyOf`. */
  readonly owned: ReadonlyMap<string, OwnedPartition>;
  /** False from the call of `stop`, or from a crash. */
  readonly isRunning: boolean;
  setPaused(topic: string, partitions: readonly number[] | undefined, paused: boolean): void;
}
