import { misuse, toSetting } from '../client/checks.ts';
import type { ConsumerConfig } from '../types/consumer.ts';

const MIB = 1024 * 1024;
/** A resumed or moved partition waits for the fetch that a broker is holding, so that is kept short, in ms. */
const IDLE_FETCH_MS = 500;
/** How long a handler may give no sign of life, unless the session or a rebalance may take longer, in ms. */
const STUCK_MS = 300_000;

/** A KafkaJS consumer's options as those of xkafka's group and consumer. */
export function toSettings(config: ConsumerConfig) {
  const { sessionTimeout = 30_000, heartbeatInterval = 3_000 } = config;
  if (Number(heartbeatInterval) >= Number(sessionTimeout ?? Number.NaN)) {
    throw misuse(
      `heartbeatInterval (${heartbeatInterval}) must be lower than sessionTimeout (${sessionTimeout}). A third of it is usual.`,
    );
  }
  const sessionTimeoutMs = toSetting(sessionTimeout, 30_000, 2);
  const rebalanceTimeoutMs = toSetting(config.rebalanceTimeout, 60_000);
  const heartbeatIntervalMs = Math.min(
    toSetting(heartbeatInterval, Math.min(3_000, Math.ceil(sessionTimeoutMs / 3))),
    sessionTimeoutMs - 1,
  );
  const fetchMinBytes = toSetting(config.minBytes, 1);
  const maxWaitMs = toSetting(config.maxWaitTimeInMs, 5_000);
  return {
    group: { id: config.groupId, sessionTimeoutMs, rebalanceTimeoutMs, heartbeatIntervalMs },
    consumer: {
      isolation: config.readUncommitted ? 'read-uncommitted' : 'read-committed',
      rack: config.rackId ? String(config.rackId) : undefined,
      prefetchBytes: toSetting(config.maxBytes, 10 * MIB, 1024),
      partitionFetchBytes: toSetting(config.maxBytesPerPartition, MIB),
      fetchMinBytes,
      fetchMaxWaitMs: fetchMinBytes > 1 ? maxWaitMs : Math.min(maxWaitMs, IDLE_FETCH_MS),
      maxProcessingMs: Math.max(STUCK_MS, sessionTimeoutMs, rebalanceTimeoutMs),
    },
  } as const;
}

export type Settings = ReturnType<typeof toSettings>;
