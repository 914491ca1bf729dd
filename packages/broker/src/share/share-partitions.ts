import type { Clock } from '@x/protocol';
import type { Controller, PartitionState, Placed, Topic } from '../cluster/controller.ts';
import type { GroupConfigs } from '../cluster/group-config.ts';
import { findByTimestamp } from '../log/timestamps.ts';
import type { Replica } from '../replication/replica.ts';
import { SharePartition } from './share-partition.ts';

interface ShareHost {
  readonly clock: Clock;
  readonly controller: Controller;
  readonly groupConfigs: GroupConfigs;
}

interface Entry extends Placed {
  readonly progress: SharePartition;
  leaderEpoch: number;
}

/** The progress of all share groups. The nodes share it, as if `__share_group_state` were always fully replicated. */
export class SharePartitions {
  readonly #cluster: ShareHost;
  readonly #groups = new Map<string, Map<PartitionState, Entry>>();

  constructor(cluster: ShareHost) {
    this.#cluster = cluster;
    cluster.controller.subscribe((topic, change, partitions) => {
      for (const [groupId, entries] of this.#groups) {
        if (change === 'deleted') this.delete(groupId, topic);
        for (const state of partitions) {
          const entry = entries.get(state);
          if (!entry || entry.leaderEpoch === state.leaderEpoch) continue;
          entry.leaderEpoch = state.leaderEpoch;
          entry.progress.leaderChanged();
        }
      }
    });
  }

  get(groupId: string, state: PartitionState): SharePartition | undefined {
    return this.#groups.get(groupId)?.get(state)?.progress;
  }

  /** The partitions in which the group has a start offset. */
  partitionsOf(groupId: string): Placed[] {
    return [...(this.#groups.get(groupId)?.values() ?? [])];
  }

  /** At the group's first fetch from a partition, `share.auto.offset.reset` decides where it starts. */
  open(groupId: string, leader: Replica): SharePartition {
    return this.get(groupId, leader.state) ?? this.reset(groupId, leader, this.#firstOffset(groupId, leader));
  }

  reset(groupId: string, { topic, state }: Placed, startOffset: number): SharePartition {
    const { clock, groupConfigs } = this.#cluster;
    const progress = new SharePartition(startOffset, clock, () => groupConfigs.forLeader(groupId));
    const entries = this.#groups.get(groupId) ?? new Map<PartitionState, Entry>();
    entries.get(state)?.progress.stop();
    this.#groups.set(groupId, entries.set(state, { topic, state, progress, leaderEpoch: state.leaderEpoch }));
    return progress;
  }

  /** Forgets a group's progress in one topic, or in all. */
  delete(groupId: string, topic?: Topic): void {
    const entries = this.#groups.get(groupId);
    for (const entry of entries?.values() ?? []) {
      if (topic && entry.topic !== topic) continue;
      entry.progress.stop();
      entries?.delete(entry.state);
    }
    if (entries?.size === 0) this.#groups.delete(groupId);
  }

  stop(): void {
    for (const groupId of this.#groups.keys()) this.delete(groupId);
  }

  #firstOffset(groupId: string, { log }: Replica): number {
    const { startFrom } = this.#cluster.groupConfigs.forLeader(groupId);
    if (startFrom === 'earliest') return log.startOffset;
    const found =
      startFrom === 'latest' ? undefined : findByTimestamp(log, this.#cluster.clock.wallTime() - startFrom);
    return found?.offset ?? log.highWatermark;
  }
}
