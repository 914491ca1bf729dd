import type { Timer } from '@x/protocol';
import { FetchSessions } from '../apis/fetch-sessions.ts';
import { Groups } from '../coordinators/groups.ts';
import { HOST, Listener } from '../network/listener.ts';
import { ReplicaFetchers } from '../replication/fetchers.ts';
import { ReplicaManager } from '../replication/replica-manager.ts';
import { type ShareSession, ShareSessions } from '../share/share-sessions.ts';
import type { ClusterState, Node } from './state.ts';

/** One broker. Its logs outlast a stop, as a disk would; its sockets, sessions and coordinators do not. */
export class EmbeddedNode implements Node {
  readonly id: number;
  readonly cluster: ClusterState;
  readonly replicas: ReplicaManager;
  readonly groups: Groups;
  readonly sessions = new FetchSessions();
  readonly shareSessions = new ShareSessions((session) => this.#releaseRecords(session));
  readonly #fetchers: ReplicaFetchers;
  #listener: Listener | undefined;
  #port: number;
  /** Runs from a crash until the controller notices it. */
  #unnoticed: Timer | undefined;

  constructor(id: number, cluster: ClusterState) {
    const { settings, controller, clock } = cluster;
    this.id = id;
    this.cluster = cluster;
    this.#port = settings.port === 0 ? 0 : settings.port + id - 1;
    this.replicas = new ReplicaManager(id, controller, clock, settings);
    this.groups = new Groups(this.replicas, cluster);
    this.#fetchers = new ReplicaFetchers(this);
    controller.subscribe((topic, change, partitions) => {
      const moved = this.replicas.apply(topic, change, partitions);
      this.groups.apply(topic, change);
      this.#fetchers.refresh(moved);
    });
  }

  get endpoint() {
    return { nodeId: this.id, host: HOST, port: this.#port, rack: null };
  }

  get running(): boolean {
    return this.#listener !== undefined;
  }

  async start(): Promise<void> {
    if (this.#listener) return;
    const listener = new Listener(this);
    this.#port = await listener.listen(this.#port);
    // The node registers anew, which ends its old session.
    this.#fence();
    this.#listener = listener;
    this.cluster.controller.nodeStarted(this.id);
  }

  /** Stops as in a crash: nothing more is answered or replicated. The controller notices after `noticeMs`. */
  async stop(noticeMs: number): Promise<void> {
    this.shareSessions.clear();
    const closed = this.#listener?.close();
    this.#listener = undefined;
    if (noticeMs === 0) this.#fence();
    else if (closed)
      this.#unnoticed = this.cluster.clock.setTimer(noticeMs, () => this.#fence(), { background: true });
    this.#fetchers.stop();
    this.replicas.stop();
    this.sessions.clear();
    await closed;
  }

  #fence(): void {
    this.#unnoticed?.cancel();
    if (this.cluster.controller.isLive(this.id)) this.cluster.controller.nodeStopped(this.id);
  }

  #releaseRecords({ groupId, memberId, partitions }: ShareSession): void {
    for (const { topicId, partitionIndex } of partitions.values()) {
      const state = this.cluster.controller.topicById(topicId)?.partitions[partitionIndex];
      if (state?.leader === this.id) this.cluster.shares.get(groupId, state)?.releaseAllOf(memberId);
    }
  }
}
