import { atLeast, KAFKA_VERSION, OLDEST_KAFKA_VERSION, ZOOKEEPER_KAFKA_VERSION } from './versions.ts';

export const TIMINGS = ['quick', 'kafka'] as const;
export type Timing = (typeof TIMINGS)[number];

interface Address {
  readonly host: string;
  readonly port: number;
}

/** A listener that only other nodes use. */
export interface NodeLink {
  readonly node: number;
  readonly listener: 'peers' | 'controller';
}

export interface KafkaOptions {
  /** 1 (the default) or 3. Their ids count from 1. */
  nodes?: number | undefined;
  /** A release from 2.1.0 on. Default: the pinned 4.x, or the pinned 3.9 with `zookeeper`. */
  version?: string | undefined;
  /** Keeps the metadata in ZooKeeper, as releases before 3.3 always do here. A string is a chroot path. */
  zookeeper?: boolean | string | undefined;
  /** Adds listeners for TLS, mutual TLS and SASL, and turns the authorizer on. */
  secure?: boolean | undefined;
  /** With `secure`: also starts a KDC, and adds a listener for GSSAPI. */
  kerberos?: boolean | undefined;
  /** `quick` cuts failover, sessions and assignment down to seconds. `kafka` leaves every timing at Kafka's default. */
  timing?: Timing | undefined;
  /** Kafka's timings but for the wait before a group's first rebalance, a big heap and the full JIT compiler. */
  benchmark?: boolean | undefined;
  /** Broker settings, which override all others. */
  properties?: Properties | undefined;
  /** Feature levels to format with, such as `{ 'transaction.version': 1 }`. */
  features?: Readonly<Record<string, string | number>> | undefined;
  /**
   * Adds a listener that clients reach only through a proxy. The function is given that listener's address on
   * each node, and returns the loopback port to advertise for it. With `secure` it asks for SASL, without TLS.
   */
  proxy?: ((target: Address) => Promise<number>) | undefined;
  /** Likewise puts a proxy before the listeners on which the nodes replicate, and on which they reach the controllers. */
  nodeProxy?: ((target: Address, link: NodeLink) => Promise<number>) | undefined;
}

export interface Plan extends KafkaOptions {
  nodes: number;
  version: string;
  zookeeper: boolean | string;
  timing: Timing;
}

/** Fills in the defaults, and refuses what cannot run. */
export function plan(options: KafkaOptions): Plan {
  const { nodes = 1, version = options.zookeeper ? ZOOKEEPER_KAFKA_VERSION : KAFKA_VERSION } = options;
  if (nodes !== 1 && nodes !== 3) throw new Error(`A cluster has 1 node or 3, not ${nodes}.`);
  const { timing = options.benchmark ? 'kafka' : 'quick' } = options;
  if (!TIMINGS.includes(timing)) throw new Error(`The timing is ${TIMINGS.join(' or ')}, not ${timing}.`);
  if (!atLeast(version, 2, 1))
    throw new Error(`Kafka ${version} is too old. Name ${OLDEST_KAFKA_VERSION} or later.`);
  const zookeeper = options.zookeeper || !atLeast(version, 3, 3);
  if (zookeeper && atLeast(version, 4)) {
    throw new Error(`Kafka ${version} cannot use ZooKeeper. Name ${ZOOKEEPER_KAFKA_VERSION} or earlier.`);
  }
  if (zookeeper && (options.secure || Object.keys(options.features ?? {}).length > 0)) {
    throw new Error(
      'Secure listeners and feature levels need KRaft. Leave ZooKeeper out, and name a later version.',
    );
  }
  return { ...options, nodes, version, zookeeper, timing };
}

export type Properties = Readonly<Record<string, string | number | boolean>>;
