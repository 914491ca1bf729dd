// The state that request handlers, listeners and replica fetchers work on. The classes that own them implement it.
import type { Clock, CoordinatorTarget } from '@x/protocol';
import type { FetchSessions } from '../apis/fetch-sessions.ts';
import type { Groups } from '../coordinators/groups.ts';
import type { Transactions } from '../coordinators/transactions.ts';
import type { Faults } from '../faults.ts';
import type { Settings } from '../options.ts';
import type { ReplicaManager } from '../replication/replica-manager.ts';
import type { SharePartitions } from '../share/share-partitions.ts';
import type { ShareSessions } from '../share/share-sessions.ts';
import type { Controller, Placed, Topic } from './controller.ts';
import type { GroupConfigs } from './group-config.ts';

/** One broker. */
export interface Node {
  readonly id: number;
  readonly cluster: ClusterState;
  readonly replicas: ReplicaManager;
  readonly groups: Groups;
  readonly sessions: FetchSessions;
  readonly shareSessions: ShareSessions;
  /** The controller may take a node that has crashed for live a while longer. */
  readonly running: boolean;
  /** The address, in the shape that replies have. */
  readonly endpoint: { nodeId: number; host: string; port: number; rack: null };
}

/** The nodes, and what they share. */
export interface ClusterState {
  readonly settings: Settings;
  readonly clock: Clock;
  readonly controller: Controller;
  readonly faults: Faults;
  readonly transactions: Transactions;
  readonly groupConfigs: GroupConfigs;
  readonly shares: SharePartitions;
  readonly nodes: readonly Node[];
  readonly liveNodes: readonly Node[];
  node(id: number): Node | undefined;
  /** The partition whose leader coordinates a key. As in Kafka, its topic is created on first use. */
  coordinating(target: CoordinatorTarget): Placed;
  internalTopic(name: string): Topic;
}
