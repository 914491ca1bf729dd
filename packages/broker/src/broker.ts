import {
  type Abortable,
  type Clock,
  type ConsumerRecord,
  KafkaError,
  type Serde,
  type TopicPartition,
} from '@x/protocol';
import { applicationTime, checkOptions, invalidOption, rule, sleep, systemClock } from '@x/shared';
import { routes } from './apis/routes.ts';
import { EmbeddedCluster } from './cluster/cluster.ts';
import type { Placed } from './cluster/controller.ts';
import { isCompactable } from './cluster/log-cleaner.ts';
import type { EmbeddedNode } from './cluster/node.ts';
import { planTopic } from './cluster/topic-rules.ts';
import { type ConsumedOptions, GroupProgress } from './controls/consumed.ts';
import { committedRecords, deserialize } from './controls/records.ts';
import { describeTopic, existingTopic, type TopicName } from './controls/topics.ts';
import { type BrokerRecord, Writer, type WrittenRecord } from './controls/write.ts';
import { checkFault, type Fault, type InjectedFault } from './faults.ts';
import { type BrokerOptions, resolveOptions } from './options.ts';
import { Refusal } from './refusal.ts';

const POLL_MS = 2;
const SYNC_TIMEOUT_MS = 30_000;
const CONSUMED_TIMEOUT_MS = 15_000;

/** What the serde of a topic's keys or values writes, and what it reads. Without one, they are bytes. */
type Input<Topic, Field extends string> = Topic extends { readonly [_ in Field]: Serde<unknown, infer T> }
  ? T
  : string | Uint8Array;
type Output<Topic, Field extends string> = Topic extends { readonly [_ in Field]: Serde<infer T, never> }
  ? T
  : Buffer;

/** A group or a transactional producer. */
export type CoordinatorKey = { readonly group: string } | { readonly transactionalId: string };

/** A running cluster, and the controls that disturb it. Nodes are numbered from 1. */
export interface EmbeddedBroker extends AsyncDisposable {
  /** `host:port` of each node, in the order of their ids. A node keeps its address through a restart. */
  readonly brokers: string[];
  /**
   * Writes records as a producer would, and resolves when they are replicated. Records without a key go to the
   * partitions in turn. It creates a missing topic, with one partition. If one record is refused, none is written.
   */
  write<Topic extends TopicName>(
    topic: Topic,
    records: readonly BrokerRecord<Input<Topic, 'key'>, Input<Topic, 'value'>>[],
  ): Promise<WrittenRecord[]>;
  /** The topic's committed records, in the order of partition and offset. */
  records(topic: string): ConsumerRecord[];
  /** The same through the topic's serdes. It gives a promise, since a serde may. */
  records<Topic extends { readonly name: string }>(
    topic: Topic,
  ): Promise<ConsumerRecord<Output<Topic, 'key'>, Output<Topic, 'value'>>[]>;
  /**
   * Resolves when a group has joined and has committed every record of its topics, including those that came meanwhile.
   * It does not wait for the records of an open transaction. Rejects with `TIMED_OUT`.
   */
  consumed(group: string | { readonly id: string }, options?: ConsumedOptions): Promise<void>;
  /**
   * Compacts a topic that has `cleanup.policy=compact` now, up to its end or its first open transaction. Default: every
   * such topic. Compaction also runs by itself when Kafka's would, and whenever a log has grown by a quarter of
   * `retentionBytes`.
   */
  compact(topic?: TopicName): void;
  /** Stops a node as a crash would. Its partitions get new leaders, when `timing` says. It keeps its logs. */
  stopNode(node: number): Promise<void>;
  /** Starts a stopped node, which drops what its leaders never had and catches up in the background. */
  startNode(node: number): Promise<void>;
  /** Resolves when every replica on a running node is in sync; rejects with `TIMED_OUT` after 30 s. */
  inSync(options?: Abortable): Promise<void>;
  /** The node that leads a partition, or -1. */
  leader(partition: TopicPartition): number;
  /** Elects `to` (default: the next running replica) once it is in sync, and resolves to its id. */
  moveLeader(partition: TopicPartition, to?: number): Promise<number>;
  /** The node that coordinates a group or a transactional id, or -1. */
  coordinator(of: CoordinatorKey): number;
  /** As `moveLeader`, for a coordinator. */
  moveCoordinator(of: CoordinatorKey, to?: number): Promise<number>;
  /** Delays, drops or fails chosen requests or replies. Where several faults match, the oldest strikes. */
  inject(fault: Fault): InjectedFault;
  /** Stops every node. A second call does no harm. */
  close(options?: Abortable): Promise<void>;
}

class Broker implements EmbeddedBroker {
  readonly brokers: string[];
  readonly #cluster: EmbeddedCluster;
  readonly #writer: Writer;
  /** Starts and stops run one after the other. */
  #lifecycle: Promise<unknown> = Promise.resolve();
  #closing: Promise<void> | undefined;

  constructor(cluster: EmbeddedCluster) {
    this.#cluster = cluster;
    this.#writer = new Writer(cluster);
    this.brokers = cluster.nodes.map(({ endpoint }) => `${endpoint.host}:${endpoint.port}`);
  }

  async write(
    topic: TopicName,
    records: readonly BrokerRecord<unknown, unknown>[],
  ): Promise<WrittenRecord[]> {
    this.#assertOpen();
    return this.#writer.write(describeTopic('write', topic), records);
  }

  records(topic: string): ConsumerRecord[];
  records<Key, Value>(topic: { readonly name: string }): Promise<ConsumerRecord<Key, Value>[]>;
  records(topic: TopicName): ConsumerRecord[] | Promise<ConsumerRecord<unknown, unknown>[]> {
    this.#assertOpen();
    const described = describeTopic('records', topic);
    const records = committedRecords(this.#cluster, existingTopic(this.#cluster, 'records', described.name));
    return typeof topic === 'string' ? records : deserialize(described, records);
  }

  async consumed(group: string | { readonly id: string }, options: ConsumedOptions = {}): Promise<void> {
    const id = typeof group === 'string' ? group : group?.id;
    if (!rule.string.accepts(id)) throw invalidOption('consumed', "give a group's id, or the group.");
    checkOptions('consumed', options, {
      topics: rule.listOf(rule.either(rule.string, rule.object)),
      timeoutMs: rule.integer(1),
      signal: rule.signal,
    });
    const { timeoutMs = CONSUMED_TIMEOUT_MS, signal } = options;
    const topics = options.topics?.map((topic) => describeTopic('consumed', topic).name);
    const progress = new GroupProgress(this.#cluster, this.#writer, id, topics);
    await this.#until(
      () => progress.obstacle() === undefined,
      () => `Group "${id}" has not consumed its topics within ${timeoutMs} ms. ${progress.obstacle()}`,
      timeoutMs,
      signal,
    );
  }

  compact(named?: TopicName): void {
    this.#assertOpen();
    const { controller, cleaner } = this.#cluster;
    const topics =
      named === undefined
        ? controller.topics().filter(isCompactable)
        : [existingTopic(this.#cluster, 'compact', describeTopic('compact', named).name)];
    for (const topic of topics) {
      if (!isCompactable(topic)) {
        const fix = "Create it with configs: { 'cleanup.policy': 'compact' }.";
        throw invalidOption('compact', `"${topic.name}" is not a compacted topic of yours. ${fix}`);
      }
      for (const state of topic.partitions) cleaner.clean({ topic, state });
    }
  }

  async stopNode(id: number): Promise<void> {
    const node = this.#node('stopNode', id);
    await this.#serially(() => node.stop(this.#cluster.settings.timing.nodeSessionTimeoutMs));
  }

  async startNode(id: number): Promise<void> {
    const node = this.#node('startNode', id);
    await this.#serially(() => node.start());
  }

  async inSync(options: Abortable = {}): Promise<void> {
    checkOptions('inSync', options, { signal: rule.signal });
    const { controller } = this.#cluster;
    const partitions = () => controller.topics().flatMap((topic) => topic.partitions);
    const caughtUp = () =>
      partitions().every(({ replicas, isr }) =>
        replicas.every((id) => isr.includes(id) || !controller.isLive(id)),
      );
    await this.#untilInSync('The followers', caughtUp, options.signal);
  }

  leader(partition: TopicPartition): number {
    return this.#partition('leader', partition).state.leader;
  }

  async moveLeader(partition: TopicPartition, to?: number): Promise<number> {
    return this.#move('moveLeader', this.#partition('moveLeader', partition), to);
  }

  coordinator(of: CoordinatorKey): number {
    return this.#coordinating('coordinator', of).state.leader;
  }

  async moveCoordinator(of: CoordinatorKey, to?: number): Promise<number> {
    return this.#move('moveCoordinator', this.#coordinating('moveCoordinator', of), to);
  }

  inject(fault: Fault): InjectedFault {
    this.#assertOpen();
    const apis = routes.map(({ api }) => api.name);
    checkFault(fault, apis, this.brokers.length);
    return this.#cluster.faults.add(fault);
  }

  close(): Promise<void> {
    this.#closing ??= this.#serially(() => this.#cluster.stop());
    return this.#closing;
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }

  #serially(step: () => Promise<void>): Promise<void> {
    const done = this.#lifecycle.then(step);
    this.#lifecycle = Promise.allSettled([done]);
    return done;
  }

  #assertOpen(): void {
    if (this.#closing) throw new KafkaError('CLOSED', 'The embedded broker has been closed.');
  }

  #node(caller: string, id: number): EmbeddedNode {
    this.#assertOpen();
    const node = Number.isInteger(id) ? this.#cluster.node(id) : undefined;
    if (!node) throw invalidOption(caller, `the node must be a number from 1 to ${this.brokers.length}.`);
    return node;
  }

  #partition(caller: string, asked: TopicPartition): Placed {
    this.#assertOpen();
    if (!rule.string.accepts(asked?.topic) || !Number.isInteger(asked.partition)) {
      throw invalidOption(caller, 'name the partition as { topic, partition }.');
    }
    const topic = this.#cluster.controller.topic(asked.topic);
    const state = topic?.partitions[asked.partition];
    if (topic && state) return { topic, state };
    throw new KafkaError(
      'UNKNOWN_TOPIC_OR_PARTITION',
      `${caller}: the embedded broker has no partition ${asked.partition} of topic ${JSON.stringify(asked.topic)}.`,
      { topic: asked.topic, partition: asked.partition },
    );
  }

  #coordinating(caller: string, of: { group?: string; transactionalId?: string }): Placed {
    this.#assertOpen();
    checkOptions(caller, of, { group: rule.string, transactionalId: rule.string });
    const key = of.group ?? of.transactionalId;
    if (key === undefined || (of.group && of.transactionalId)) {
      throw invalidOption(caller, 'give either "group" or "transactionalId".');
    }
    return this.#cluster.coordinating({ coordinator: of.group ? 'group' : 'transaction', key });
  }

  async #move(caller: string, { topic, state }: Placed, to: number | undefined): Promise<number> {
    const { controller } = this.#cluster;
    const { replicas } = state;
    const running = this.#cluster.nodes.filter((node) => node.running).map(({ id }) => id);
    const place = replicas.indexOf(state.leader);
    const others = [...replicas.slice(place + 1), ...replicas.slice(0, Math.max(place, 0))];
    const target = to === undefined ? others.find((id) => running.includes(id)) : this.#node(caller, to).id;
    if (target === undefined || !replicas.includes(target) || !running.includes(target)) {
      throw new KafkaError(
        'ELIGIBLE_LEADERS_NOT_AVAILABLE',
        `${caller}: ${topic.name}-${state.index} has its replicas on the nodes [${replicas}] and is led by ` +
          `${state.leader}; [${running}] are running. The new leader must be a running replica.`,
      );
    }
    // Elected in the same step in which it is seen to be in sync.
    await this.#untilInSync(`Node ${target}`, () => controller.moveLeader(topic, state, target));
    return target;
  }

  #untilInSync(who: string, holds: () => boolean, signal?: AbortSignal): Promise<void> {
    const complaint = () =>
      `${who} did not get in sync within ${SYNC_TIMEOUT_MS} ms. Is a leader stopped, or a fault holding a follower?`;
    return this.#until(holds, complaint, SYNC_TIMEOUT_MS, signal);
  }

  async #until(
    holds: () => boolean,
    complaint: () => string,
    timeoutMs: number,
    signal: AbortSignal | undefined,
  ): Promise<void> {
    const { clock } = this.#cluster;
    const deadline = clock.now() + timeoutMs;
    for (this.#assertOpen(); !holds(); this.#assertOpen()) {
      if (clock.now() >= deadline) throw new KafkaError('TIMED_OUT', complaint());
      await sleep(clock, POLL_MS, signal);
    }
  }
}

/** Starts a Kafka cluster in this process, on loopback and in memory. It is for tests and local work. */
export function startBroker(options: BrokerOptions = {}): Promise<EmbeddedBroker> {
  // A test that sets the date sets the cluster's too, which would otherwise refuse records from the future.
  return startBrokerOn({ ...systemClock, wallTime: applicationTime }, options);
}

export async function startBrokerOn(clock: Clock, options: BrokerOptions): Promise<EmbeddedBroker> {
  const cluster = new EmbeddedCluster(resolveOptions(options), clock);
  try {
    for (const node of cluster.nodes) await node.start();
    for (const topic of cluster.settings.topics) {
      const plan = planTopic(cluster.controller, { ...topic, configs: Object.entries(topic.configs ?? {}) });
      if (plan instanceof Refusal) {
        throw invalidOption('startBroker', `topic ${JSON.stringify(topic.name)}: ${plan.errorMessage}`);
      }
      cluster.controller.createTopic(topic.name, plan.assignment, plan.configs);
    }
  } catch (error) {
    await cluster.stop();
    throw error;
  }
  return new Broker(cluster);
}
