import { FetchSessions } from '../apis/fetch-sessions.ts';
import { Groups } from '../coordinators/groups.ts';
import { HOST, Listener } from '../network/listener.ts';
import { ReplicaFetchers } from '../replication/fetchers.ts';
import { ReplicaManager } from '../replication/replica-manager.ts';
import type { ClusterState, Node } from './state.ts';

/** One broker. Its logs outlast a stop, as a disk would; its sockets, sessions and coordinators do not. */
export class EmbeddedNode implements Node {
  readonly id: number;
  readonly cluster: ClusterState;
  readonly replicas: ReplicaManager;
  readonly groups: Groups;
  readonly sessions = new FetchSessions();
  readonly #fetchers: ReplicaFetchers;
  #listener: Listener | undefined;
  #port: number;

  constructor(id: number, cluster: ClusterState) {
    const { settings, controller, clock } = cluster;
    this.id = id;
    this.cluster = cluster;
    this.#port = settings.port === 0 ? 0 : settings.port + id - 1;
    this.replicas = new ReplicaManager(id, controller, clock, settings);
    this.groups = new Groups(this.replicas, settings.consumerSessionTimeoutMs);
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

  async start(): Promise<void> {
    if (this.#listener) return;
    const listener = new Listener(this);
    this.#port = await listener.listen(this.#port);
    this.#listener = listener;
    this.cluster.controller.nodeStarted(this.id);
  }

  /** Stops as in a crash: nothing more is answered or replicated. It is over before the promise settles. */
  async stop(): Promise<void> {
    const closed = this.#listener?.close();
    if (!closed) return;
    this.#listener = undefined;
    this.cluster.controller.nodeStopped(this.id);
    this.#fetchers.stop();
    this.replicas.stop();
    this.sessions.clear();
    await closed;
  }
}
