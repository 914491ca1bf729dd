import type { Clock, CoordinatorTarget } from '@x/protocol';
import { ErrorCode } from '@x/protocol/messages';
import { buildMarker } from '@x/protocol/records';
import { Alarm, deferred } from '@x/shared';
import type { Controller, PartitionState, Placed, Topic } from '../cluster/controller.ts';
import type { Settings } from '../options.ts';
import { whenReplicated } from '../replication/purgatory.ts';
import type { ReplicaManager } from '../replication/replica-manager.ts';
import type { Groups } from './groups.ts';
import {
  type Answer,
  type Ending,
  type TransactionalProducer,
  TransactionCoordinator,
} from './transaction-coordinator.ts';

/** What the coordinator needs of the cluster, to write markers to each partition's leader. */
interface TransactionHost {
  readonly settings: Settings;
  readonly clock: Clock;
  readonly controller: Controller;
  node(id: number): { readonly replicas: ReplicaManager; readonly groups: Groups } | undefined;
  coordinating(target: CoordinatorTarget): Placed;
}

/** A marker that is not yet safe in its partition. */
interface Marker {
  readonly ending: Ending<PartitionState>;
  readonly state: PartitionState;
  /** When it reaches its partition. */
  readonly dueAt: number;
  /** The leader epoch in which it was last written. */
  writtenIn: number;
  settle(): void;
}

/**
 * Drives the transaction coordinator: its timer, and its markers, which are written again after an election until
 * they are replicated. The nodes share its state, as if `__transaction_state` were always fully replicated.
 */
export class Transactions {
  readonly #cluster: TransactionHost;
  readonly #coordinator: TransactionCoordinator<PartitionState>;
  readonly #topics = new WeakMap<PartitionState, Topic>();
  readonly #markers = new Set<Marker>();
  readonly #completions = new Map<string, Promise<void>>();
  readonly #alarm: Alarm;

  constructor(cluster: TransactionHost) {
    this.#cluster = cluster;
    this.#coordinator = new TransactionCoordinator(cluster.settings.transactionVersion);
    this.#alarm = new Alarm(cluster.clock, () => this.#advance(), { background: true });
    cluster.controller.subscribe(() => this.#writeMarkers());
  }

  /** Whether every transaction that has ended has all its markers replicated. */
  get isSettled(): boolean {
    return this.#completions.size === 0;
  }

  newProducer(): Answer {
    return this.#coordinator.newProducer();
  }

  init(producer: TransactionalProducer, timeoutMs: number): Promise<Answer> {
    return this.#afterMarkers(producer, this.#coordinator.init(producer, timeoutMs));
  }

  end(producer: TransactionalProducer, committed: boolean, bumps: boolean): Promise<Answer> {
    return this.#afterMarkers(producer, this.#coordinator.end(producer, committed, bumps));
  }

  add(producer: TransactionalProducer, partitions: readonly Placed[]): number {
    for (const { topic, state } of partitions) this.#topics.set(state, topic);
    const states = partitions.map(({ state }) => state);
    const errorCode = this.#coordinator.add(producer, states, this.#cluster.clock.now());
    this.#advance();
    return errorCode;
  }

  /** Lets a transactional write into a partition, or gives the error code for its reply. */
  admit(
    producer: TransactionalProducer,
    partition: Placed,
    client: { addsPartitions: boolean; knowsAbortable: boolean },
  ) {
    const errorCode = client.addsPartitions
      ? this.add(producer, [partition])
      : this.#coordinator.verify(producer, partition.state);
    if (errorCode === ErrorCode.PRODUCER_FENCED) return ErrorCode.INVALID_PRODUCER_EPOCH;
    if (errorCode === ErrorCode.TRANSACTION_ABORTABLE && !client.knowsAbortable)
      return ErrorCode.INVALID_TXN_STATE;
    return errorCode;
  }

  stop(): void {
    this.#markers.clear();
    this.#alarm.cancel();
  }

  async #afterMarkers({ transactionalId }: TransactionalProducer, answer: Answer): Promise<Answer> {
    this.#advance();
    const completion = this.#completions.get(transactionalId);
    const { markerWaitMs } = this.#cluster.settings.timing;
    if (!completion || markerWaitMs === 0) return answer;
    const patience = deferred();
    const timer = this.#cluster.clock.setTimer(markerWaitMs, patience.resolve, { background: true });
    await Promise.race([completion, patience.promise]);
    timer.cancel();
    return answer;
  }

  #advance(): void {
    const { clock, settings } = this.#cluster;
    // Transactions whose time is up are looked for only once in each interval.
    const interval = settings.timing.transactionCheckIntervalMs;
    const next = this.#coordinator.expire(Math.floor(clock.now() / interval) * interval);
    this.#alarm.ringBy(Math.ceil(next / interval) * interval);
    for (const ending of this.#coordinator.drain()) this.#track(ending);
    this.#writeMarkers();
  }

  #track(ending: Ending<PartitionState>): void {
    const { transactionalId, partitions } = ending;
    const completion = deferred();
    this.#completions.set(transactionalId, completion.promise);
    let missing = partitions.length;
    const complete = () => {
      this.#coordinator.complete(transactionalId);
      this.#completions.delete(transactionalId);
      completion.resolve();
    };
    if (missing === 0) complete();
    const dueAt = this.#cluster.clock.now() + this.#cluster.settings.timing.markerDelayMs;
    for (const state of partitions) {
      const settle = () => this.#markers.delete(marker) && --missing === 0 && complete();
      const marker: Marker = { ending, state, dueAt, writtenIn: -1, settle };
      this.#markers.add(marker);
    }
  }

  #writeMarkers(): void {
    for (const marker of this.#markers) {
      const topic = this.#topics.get(marker.state);
      if (marker.dueAt > this.#cluster.clock.now()) this.#alarm.ringBy(marker.dueAt);
      else if (topic && this.#cluster.controller.topicById(topic.id)) this.#write(marker, topic);
      else marker.settle();
    }
  }

  #write(marker: Marker, topic: Topic): void {
    const { state, ending } = marker;
    const node = this.#cluster.node(state.leader);
    const replica = node?.replicas.get(topic, state.index);
    if (!node || !replica?.isLeader || marker.writtenIn === replica.leaderEpoch) return;
    marker.writtenIn = replica.leaderEpoch;
    const { transactionalId: key, producerId, producerEpoch, committed } = ending;
    replica.write(
      buildMarker({
        type: committed ? 'commit' : 'abort',
        producerId,
        producerEpoch,
        coordinatorEpoch: this.#cluster.coordinating({ coordinator: 'transaction', key }).state.leaderEpoch,
        timestamp: this.#cluster.clock.wallTime(),
      }),
    );
    node.groups.markerWritten(replica, producerId, committed);
    whenReplicated(replica, (replicated) => replicated && marker.settle());
  }
}
