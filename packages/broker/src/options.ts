import type { Logger } from '@x/protocol';
import { checkOptions, invalidOption, rule } from '@x/shared';
import { MAX_PARTITIONS } from './cluster/topic-rules.ts';
import { TIMINGS } from './timing.ts';

const MAX_NODES = 16;
const MAX_PORT = 65_535;

export interface BrokerTopic {
  name: string;
  /** Default: 1. */
  partitions?: number | undefined;
  /** Default: the number of nodes, up to 3. */
  replicationFactor?: number | undefined;
  /** Kafka's topic configs, such as `{ 'min.insync.replicas': '2' }`. */
  configs?: Readonly<Record<string, string>> | undefined;
}

export interface BrokerOptions {
  /** How many nodes to start, up to 16. Their ids count from 1. Default: 1. */
  nodes?: number | undefined;
  /** `'kafka'` has Kafka's own delays and limits for elections, groups and transactions. Default: `'quick'`. */
  timing?: 'quick' | 'kafka' | undefined;
  /** Topics that exist from the start. */
  topics?: readonly BrokerTopic[] | undefined;
  /** The port of node 1 on 127.0.0.1; the other nodes take the ports after it. Default: free ports. */
  port?: number | undefined;
  /** The most bytes that a partition keeps; past it the oldest records go. Default: 256 MiB. */
  retentionBytes?: number | undefined;
  /** Creates a missing topic, with one partition, for a client that asks for that. Default: false. */
  autoCreateTopics?: boolean | undefined;
  /** The cluster's `transaction.version`: 2 is KIP-890's protocol, 1 the older one. Default: 2. */
  transactionVersion?: 1 | 2 | undefined;
  /** How long a silent member of a KIP-848 or share group keeps its partitions, in ms, from 1,000. Default: 45,000. */
  consumerSessionTimeoutMs?: number | undefined;
  /** How long a follower may be behind and still count as in sync, in ms. Default: 30,000. */
  replicaLagMs?: number | undefined;
  /** A larger request closes its connection, in bytes. Default: 100 MiB. */
  maxRequestBytes?: number | undefined;
  /** Hears why a connection was closed. Takes pino or `console`. Default: nothing is printed. */
  logger?: Logger | undefined;
}

export function resolveOptions(options: BrokerOptions) {
  checkOptions('startBroker', options, {
    nodes: rule.integer(1, MAX_NODES),
    timing: rule.oneOf('quick', 'kafka'),
    topics: rule.listOf(rule.object),
    port: rule.integer(0, MAX_PORT),
    retentionBytes: rule.integer(1, Number.MAX_SAFE_INTEGER),
    autoCreateTopics: rule.boolean,
    transactionVersion: rule.oneOf(1, 2),
    consumerSessionTimeoutMs: rule.integer(1000),
    replicaLagMs: rule.integer(1),
    maxRequestBytes: rule.integer(1024),
    logger: rule.withMethods('a logger, such as console', 'debug', 'info', 'warn', 'error'),
  });
  const { nodes = 1, topics = [], port = 0 } = options;
  if (port + nodes - 1 > MAX_PORT) {
    throw invalidOption('startBroker', `${nodes} nodes from port ${port} on would pass port ${MAX_PORT}.`);
  }
  const timing = TIMINGS[options.timing ?? 'quick'];
  if ((options.consumerSessionTimeoutMs ?? Infinity) < timing.minSessionTimeoutMs) {
    const least = timing.minSessionTimeoutMs;
    throw invalidOption(
      'startBroker',
      `with Kafka's timing, "consumerSessionTimeoutMs" must be at least ${least}.`,
    );
  }
  for (const [index, topic] of topics.entries()) {
    checkOptions(`startBroker, topics[${index}]`, topic, {
      name: rule.required(rule.string),
      partitions: rule.integer(1, MAX_PARTITIONS),
      replicationFactor: rule.integer(1, nodes),
      configs: rule.custom(
        'an object of strings',
        (value) =>
          rule.object.accepts(value) && Object.values(value as object).every((v) => typeof v === 'string'),
      ),
    });
  }
  return {
    nodes,
    timing,
    topics,
    port,
    retentionBytes: options.retentionBytes ?? 256 * 2 ** 20,
    autoCreateTopics: options.autoCreateTopics ?? false,
    transactionVersion: options.transactionVersion ?? 2,
    consumerSessionTimeoutMs: options.consumerSessionTimeoutMs ?? 45_000,
    replicaLagMs: options.replicaLagMs ?? 30_000,
    maxRequestBytes: options.maxRequestBytes ?? 100 * 2 ** 20,
    logger: options.logger,
  };
}

export type Settings = Readonly<ReturnType<typeof resolveOptions>>;
