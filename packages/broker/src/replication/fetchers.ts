import { queueMicrotask } from '@x/shared';
import type { Node } from '../cluster/state.ts';
import type { Replica } from './replica.ts';
import { ReplicaFetcher } from './replica-fetcher.ts';

/** Keeps one fetcher for each node that leads a partition of which this node has a replica. */
export class ReplicaFetchers {
  readonly #node: Node;
  readonly #byLeader = new Map<number, ReplicaFetcher>();
  #refreshing = false;

  constructor(node: Node) {
    this.#node = node;
  }

  /** Tells the fetchers what has moved. Which fetchers are needed is decided once, after a whole run of changes. */
  refresh(moved: readonly Replica[]): void {
    for (const fetcher of this.#byLeader.values()) fetcher.reconsider(moved);
    if (this.#refreshing) return;
    this.#refreshing = true;
    queueMicrotask(() => {
      this.#refreshing = false;
      for (const leader of this.#node.cluster.nodes) this.#follow(leader);
    });
  }

  stop(): void {
    for (const fetcher of this.#byLeader.values()) fetcher.stop();
    this.#byLeader.clear();
  }

  #follow(leader: Node): void {
    const { id, replicas, running } = this.#node;
    const fetcher = this.#byLeader.get(leader.id);
    if (leader.id !== id && running && replicas.ledBy(leader.id).size > 0) {
      if (!fetcher) this.#byLeader.set(leader.id, new ReplicaFetcher(this.#node, leader.endpoint));
    } else {
      fetcher?.stop();
      this.#byLeader.delete(leader.id);
    }
  }
}
