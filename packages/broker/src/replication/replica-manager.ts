import type { Clock } from '@x/protocol';
import { ErrorCode, ZERO_UUID } from '@x/protocol/messages';
import { Alarm } from '@x/shared';
import type { Controller, PartitionState, Topic, TopicChange } from '../cluster/controller.ts';
import type { Settings } from '../options.ts';
import { Refusal } from '../refusal.ts';
import { Replica, type ReplicaHost } from './replica.ts';

/** A topic as a request names it: by id in newer versions, which leave the name empty. */
export interface TopicRef {
  readonly name: string;
  readonly topicId?: string;
}

export function findTopic(controller: Controller, { name, topicId = ZERO_UUID }: TopicRef): Topic | Refusal {
  return topicId === ZERO_UUID
    ? (controller.topic(name) ?? new Refusal(ErrorCode.UNKNOWN_TOPIC_OR_PARTITION))
    : (controller.topicById(topicId) ?? new Refusal(ErrorCode.UNKNOWN_TOPIC_ID));
}

/** The replicas on one node. */
export class ReplicaManager implements ReplicaHost {
  readonly nodeId: number;
  readonly controller: Controller;
  readonly clock: Clock;
  readonly retentionBytes: number;
  readonly #replicaLagMs: number;
  readonly #byTopic = new Map<Topic, Map<number, Replica>>();
  readonly #byLeader = new Map<number, Set<Replica>>();
  readonly #lagCheck: Alarm;

  constructor(
    nodeId: number,
    controller: Controller,
    clock: Clock,
    settings: Pick<Settings, 'retentionBytes' | 'replicaLagMs'>,
  ) {
    this.nodeId = nodeId;
    this.controller = controller;
    this.clock = clock;
    this.retentionBytes = settings.retentionBytes;
    this.#replicaLagMs = settings.replicaLagMs;
    this.#lagCheck = new Alarm(clock, () => this.#dropLaggards(), { background: true });
  }

  /** Returns the replicas that are new, gone, or in a new leader epoch. */
  apply(
    topic: Topic,
    change: TopicChange,
    partitions: readonly PartitionState[] = topic.partitions,
  ): Replica[] {
    const replicas = this.#byTopic.get(topic) ?? new Map<number, Replica>();
    if (change === 'deleted') {
      this.#byTopic.delete(topic);
      for (const replica of replicas.values()) {
        this.#ledBy(replica.leader).delete(replica);
        replica.retire();
      }
      return [...replicas.values()];
    }
    this.#byTopic.set(topic, replicas);
    const moved: Replica[] = [];
    for (const state of partitions) {
      if (!state.replicas.includes(this.nodeId)) continue;
      const replica = replicas.get(state.index) ?? new Replica(topic, state, this);
      replicas.set(state.index, replica);
      if (replica.leaderEpoch !== state.leaderEpoch) {
        this.#ledBy(replica.leader).delete(replica);
        this.#ledBy(state.leader).add(replica);
        moved.push(replica);
      }
      replica.refresh();
    }
    return moved;
  }

  get(topic: Topic, partition: number): Replica | undefined {
    return this.#byTopic.get(topic)?.get(partition);
  }

  /** The replicas here whose partitions `leader` leads. */
  ledBy(leader: number): ReadonlySet<Replica> {
    return this.#ledBy(leader);
  }

  /** The replica that may serve a request, given the leader epoch that the sender knows (-1 for none). */
  leader(ref: TopicRef, partition: number, knownEpoch = -1): Replica | Refusal {
    const topic = findTopic(this.controller, ref);
    if (topic instanceof Refusal) return topic;
    if (!topic.partitions[partition]) return new Refusal(ErrorCode.UNKNOWN_TOPIC_OR_PARTITION);
    const replica = this.get(topic, partition);
    if (replica && knownEpoch >= 0 && knownEpoch !== replica.leaderEpoch) {
      const behind = knownEpoch < replica.leaderEpoch;
      return new Refusal(behind ? ErrorCode.FENCED_LEADER_EPOCH : ErrorCode.UNKNOWN_LEADER_EPOCH);
    }
    return replica?.isLeader ? replica : new Refusal(ErrorCode.NOT_LEADER_OR_FOLLOWER);
  }

  /** The check runs only while somebody is behind, so that an idle node has no timer. */
  followerBehind(): void {
    this.#lagCheck.ringBy(this.clock.now() + this.#replicaLagMs / 2);
  }

  stop(): void {
    this.#lagCheck.cancel();
  }

  #ledBy(leader: number): Set<Replica> {
    const replicas = this.#byLeader.get(leader) ?? new Set();
    this.#byLeader.set(leader, replicas);
    return replicas;
  }

  #dropLaggards(): void {
    for (const replica of this.ledBy(this.nodeId)) replica.dropLaggards(this.#replicaLagMs);
  }
}
