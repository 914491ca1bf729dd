import { coordinatorPartition, OFFSETS_PARTITIONS, OFFSETS_TOPIC } from '@x/group-coordinator/server';
import type { Clock, CoordinatorTarget } from '@x/protocol';
import { Transactions } from '../coordinators/transactions.ts';
import { Faults } from '../faults.ts';
import type { Settings } from '../options.ts';
import { SharePartitions } from '../share/share-partitions.ts';
import { Controller, type PartitionState, type Placed, type Topic } from './controller.ts';
import { GroupConfigs } from './group-config.ts';
import { LogCleaner } from './log-cleaner.ts';
import { EmbeddedNode } from './node.ts';
import type { ClusterState } from './state.ts';
import { defaultReplicationFactor, TRANSACTIONS_TOPIC } from './topic-rules.ts';

/** Makes the nodes and what they share, and stops them. */
export class EmbeddedCluster implements ClusterState {
  readonly settings: Settings;
  readonly clock: Clock;
  readonly controller: Controller;
  readonly faults = new Faults();
  readonly transactions: Transactions;
  readonly groupConfigs: GroupConfigs;
  readonly shares: SharePartitions;
  readonly cleaner: LogCleaner;
  readonly nodes: readonly EmbeddedNode[];

  constructor(settings: Settings, clock: Clock) {
    this.settings = settings;
    this.clock = clock;
    this.controller = new Controller(settings.nodes);
    this.groupConfigs = new GroupConfigs(settings);
    this.shares = new SharePartitions(this);
    this.nodes = this.controller.nodeIds.map((id) => new EmbeddedNode(id, this));
    // After the nodes, so that they have taken their roles when these hear of a change.
    this.transactions = new Transactions(this);
    this.cleaner = new LogCleaner(this);
  }

  node(id: number): EmbeddedNode | undefined {
    return this.nodes[id - 1];
  }

  get liveNodes(): EmbeddedNode[] {
    return this.nodes.filter((node) => this.controller.isLive(node.id));
  }

  async stop(): Promise<void> {
    this.transactions.stop();
    this.cleaner.stop();
    this.shares.stop();
    await Promise.all(this.nodes.map((node) => node.stop(0)));
  }

  coordinating({ coordinator, key }: CoordinatorTarget): Placed {
    const topic = this.internalTopic(coordinator === 'group' ? OFFSETS_TOPIC : TRANSACTIONS_TOPIC);
    return { topic, state: topic.partitions[coordinatorPartition(key)] as PartitionState };
  }

  internalTopic(name: string): Topic {
    const { controller } = this;
    return (
      controller.topic(name) ??
      controller.createTopic(
        name,
        controller.place(OFFSETS_PARTITIONS, defaultReplicationFactor(controller)),
        new Map([['cleanup.policy', 'compact']]),
      )
    );
  }
}
