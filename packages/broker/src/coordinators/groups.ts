import { type CoordinatorOptions, OFFSETS_TOPIC, type TopicDirectory } from '@x/group-coordinator/server';
import type { Controller, Topic, TopicChange } from '../cluster/controller.ts';
import type { GroupConfigs } from '../cluster/group-config.ts';
import type { Settings } from '../options.ts';
import type { Replica } from '../replication/replica.ts';
import type { ReplicaManager } from '../replication/replica-manager.ts';
import type { SharePartitions } from '../share/share-partitions.ts';
import { OffsetsPartition } from './offsets-partition.ts';

interface GroupsHost {
  readonly settings: Settings;
  readonly groupConfigs: GroupConfigs;
  readonly shares: SharePartitions;
}

function directoryOf(controller: Controller): TopicDirectory {
  const describe = ({ name, id, partitions }: Topic) => ({ name, id, partitions: partitions.length });
  const maybe = (topic: Topic | undefined) => topic && describe(topic);
  return {
    byName: (name) => maybe(controller.topic(name)),
    byId: (id) => maybe(controller.topicById(id)),
    all: () => controller.topics().map(describe),
  };
}

/** The group coordinators of one node: one for each partition of `__consumer_offsets` that it leads and uses. */
export class Groups {
  readonly #replicas: ReplicaManager;
  readonly #options: CoordinatorOptions;
  readonly #loaded = new Map<Replica, OffsetsPartition>();

  constructor(replicas: ReplicaManager, { settings: { timing }, groupConfigs, shares }: GroupsHost) {
    this.#replicas = replicas;
    this.#options = {
      topics: directoryOf(replicas.controller),
      random: Math.random,
      wallTime: () => replicas.clock.wallTime(),
      config: {
        initialRebalanceDelayMs: timing.initialRebalanceDelayMs,
        minSessionTimeoutMs: timing.minClassicSessionTimeoutMs,
      },
      configOf: (groupId) => groupConfigs.forCoordinator(groupId),
      shareGroupDeleted: (groupId) => shares.delete(groupId),
    };
  }

  get all(): OffsetsPartition[] {
    return [...this.#loaded.values()];
  }

  /** The coordinator of a replica that this node leads. */
  of(replica: Replica): OffsetsPartition {
    const partition =
      this.#loaded.get(replica) ?? new OffsetsPartition(replica, this.#options, this.#replicas.clock);
    this.#loaded.set(replica, partition);
    return partition;
  }

  apply(topic: Topic, change: TopicChange): void {
    if (topic.name === OFFSETS_TOPIC) this.#followElection(topic);
    if (change === 'partitions' || change === 'deleted') {
      for (const partition of this.#loaded.values()) partition.topicsChanged();
    }
  }

  markerWritten(replica: Replica, producerId: bigint, committed: boolean): void {
    this.#loaded.get(replica)?.completeTransaction(producerId, committed);
  }

  #followElection(topic: Topic): void {
    for (const [replica, partition] of this.#loaded) {
      if (partition.leads) continue;
      this.#loaded.delete(replica);
      partition.stop();
    }
    // Loaded at once, since sessions must expire even when no request comes.
    for (const { index } of topic.partitions) {
      const replica = this.#replicas.get(topic, index);
      if (replica?.isLeader && replica.log.sizeBytes > 0) this.of(replica);
    }
  }
}
