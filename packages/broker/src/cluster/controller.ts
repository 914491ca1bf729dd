import { randomBytes } from 'node:crypto';
import type { Configs } from './config-definitions.ts';
import { settingsOf, type TopicSettings } from './topic-config.ts';

export const NO_LEADER = -1;

/** Only the controller changes it. */
export interface PartitionState {
  readonly index: number;
  readonly replicas: readonly number[];
  isr: readonly number[];
  leader: number;
  leaderEpoch: number;
}

/** Only the controller changes it. */
export interface Topic {
  readonly name: string;
  readonly id: string;
  readonly partitions: PartitionState[];
  configs: Configs;
  settings: TopicSettings;
}

/** A partition, with its topic. */
export interface Placed {
  readonly topic: Topic;
  readonly state: PartitionState;
}

export type TopicChange = 'partitions' | 'leaders' | 'configs' | 'deleted';

/** `partitions` are those that the change may concern. */
export type TopicListener = (
  topic: Topic,
  change: TopicChange,
  partitions: readonly PartitionState[],
) => void;

function randomId(): string {
  const id = randomBytes(16).toString('base64url');
  // Kafka's tools would take it for a flag.
  return id.startsWith('-') ? randomId() : id;
}

/**
 * The cluster's metadata and its elections. It stands for Kafka's quorum of controllers: it never fails, and
 * every node learns of a change at once.
 */
export class Controller {
  readonly clusterId = randomId();
  readonly nodeIds: readonly number[];
  readonly #live = new Set<number>();
  readonly #topics = new Map<string, Topic>();
  readonly #topicsById = new Map<string, Topic>();
  readonly #listeners = new Set<TopicListener>();
  #placed = 0;

  constructor(nodes: number) {
    this.nodeIds = Array.from({ length: nodes }, (_, index) => index + 1);
  }

  get liveNodeIds(): number[] {
    return this.nodeIds.filter((id) => this.#live.has(id));
  }

  isLive(node: number): boolean {
    return this.#live.has(node);
  }

  topics(): Topic[] {
    return [...this.#topics.values()];
  }

  topic(name: string): Topic | undefined {
    return this.#topics.get(name);
  }

  topicById(id: string): Topic | undefined {
    return this.#topicsById.get(id);
  }

  /** Returns the function that ends the subscription. */
  subscribe(listener: TopicListener): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  /** Replicas for new partitions, round-robin over the live nodes; stopped ones only make up the number. */
  place(partitions: number, replicationFactor: number): number[][] {
    const live = this.liveNodeIds;
    const stopped = this.nodeIds.filter((id) => !this.#live.has(id));
    return Array.from({ length: partitions }, () => {
      const first = this.#placed++ % Math.max(live.length, 1);
      return [...live.slice(first), ...live.slice(0, first), ...stopped].slice(0, replicationFactor);
    });
  }

  createTopic(name: string, assignment: readonly (readonly number[])[], configs: Configs): Topic {
    const topic = { name, id: randomId(), partitions: [], configs, settings: settingsOf(configs) };
    this.#topics.set(name, topic);
    this.#topicsById.set(topic.id, topic);
    this.addPartitions(topic, assignment);
    return topic;
  }

  addPartitions(topic: Topic, assignment: readonly (readonly number[])[]): void {
    for (const replicas of assignment) {
      const live = replicas.filter((id) => this.#live.has(id));
      const isr = live.length > 0 ? live : replicas.slice(0, 1);
      const index = topic.partitions.length;
      topic.partitions.push({ index, replicas, isr, leader: live[0] ?? NO_LEADER, leaderEpoch: 0 });
    }
    this.#publish(topic, 'partitions');
  }

  deleteTopic(topic: Topic): void {
    this.#topics.delete(topic.name);
    this.#topicsById.delete(topic.id);
    this.#publish(topic, 'deleted');
  }

  configure(topic: Topic, configs: Configs): void {
    topic.configs = configs;
    topic.settings = settingsOf(configs);
    this.#publish(topic, 'configs');
    this.#elect(topic);
  }

  nodeStarted(node: number): void {
    this.#live.add(node);
    for (const topic of this.#topics.values()) this.#elect(topic);
  }

  nodeStopped(node: number): void {
    this.#live.delete(node);
    for (const topic of this.#topics.values()) {
      // The last in-sync replica stays on the list: nobody else is known to have every record.
      for (const partition of topic.partitions) {
        if (partition.isr.length > 1) partition.isr = partition.isr.filter((id) => id !== node);
      }
    }
    for (const topic of this.#topics.values()) this.#elect(topic);
  }

  /** Says whether `leader` now leads, which it may only when it is live and in sync. */
  moveLeader(topic: Topic, partition: PartitionState, leader: number): boolean {
    if (partition.leader === leader) return true;
    if (!this.#live.has(leader) || !partition.isr.includes(leader)) return false;
    partition.leader = leader;
    partition.leaderEpoch++;
    if (this.#topicsById.has(topic.id)) this.#publish(topic, 'leaders', [partition]);
    return true;
  }

  /** A leader's report of who keeps up with it. */
  alterIsr(partition: PartitionState, isr: readonly number[]): void {
    partition.isr = isr.filter((id) => this.#live.has(id));
  }

  #elect(topic: Topic): void {
    for (const partition of topic.partitions) {
      if (this.#live.has(partition.leader)) continue;
      const live = partition.replicas.filter((id) => this.#live.has(id));
      const clean = live.find((id) => partition.isr.includes(id));
      const leader = clean ?? (topic.settings.uncleanElection ? live[0] : undefined) ?? NO_LEADER;
      if (leader === partition.leader) continue;
      if (clean === undefined && leader !== NO_LEADER) partition.isr = [leader];
      partition.leader = leader;
      partition.leaderEpoch++;
    }
    this.#publish(topic, 'leaders');
  }

  #publish(topic: Topic, change: TopicChange, partitions = topic.partitions): void {
    for (const listener of this.#listeners) listener(topic, change, partitions);
  }
}
