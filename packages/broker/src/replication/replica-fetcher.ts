import { Link, linkSettings } from '@x/net/connection';
import { messageOf } from '@x/protocol';
import {
  brokerError,
  ErrorCode,
  Fetch,
  type FetchResponsePartitionData,
  ListOffsets,
} from '@x/protocol/messages';
import { groupBy, ignore, sleep } from '@x/shared';
import type { Node } from '../cluster/state.ts';
import { fetcherClientId } from '../faults.ts';
import { Log } from '../log/log.ts';
import type { Replica } from './replica.ts';

/** Long, so that an idle cluster is silent: the leader answers as soon as there is a record or a new partition. */
const MAX_WAIT_MS = 60_000;
const PARTITION_MAX_BYTES = 2 ** 20;
const MAX_BYTES = 10 * 2 ** 20;
const BACKOFF_MS = 20;
const EARLIEST = -2;

/** Where the leader's session believes a replica to be. */
interface Position {
  readonly partition: number;
  readonly currentLeaderEpoch: number;
  readonly fetchOffset: number;
  readonly lastFetchedEpoch: number;
  readonly partitionMaxBytes: number;
}

function positionOf({ state, leaderEpoch, log }: Replica): Position {
  return {
    partition: state.index,
    currentLeaderEpoch: leaderEpoch,
    fetchOffset: log.endOffset,
    lastFetchedEpoch: log.lastEpoch,
    partitionMaxBytes: PARTITION_MAX_BYTES,
  };
}

/** Pulls from one leader, over the wire, all the partitions that a node follows there. */
export class ReplicaFetcher {
  readonly #node: Node;
  readonly #leader: number;
  readonly #link: Link;
  readonly #stopped = new AbortController();
  readonly #positions = new Map<Replica, Position>();
  /** Those of which the next request must speak, because of the last reply or of an election. */
  #moved = new Set<Replica>();
  #inSession = false;
  #sessionId = 0;
  #sessionEpoch = 0;

  constructor(node: Node, { nodeId, ...address }: Node['endpoint']) {
    this.#node = node;
    this.#leader = nodeId;
    const settings = linkSettings({ clientId: fetcherClientId(node.id) });
    this.#link = new Link({ id: nodeId, ...address }, settings, 'replication');
    void this.#run();
  }

  reconsider(replicas: readonly Replica[]): void {
    for (const replica of replicas) {
      if (replica.leader === this.#leader || this.#positions.has(replica)) this.#moved.add(replica);
    }
  }

  stop(): void {
    this.#stopped.abort();
    this.#link.close();
  }

  async #run(): Promise<void> {
    const { clock, settings } = this.#node.cluster;
    const { signal } = this.#stopped;
    while (!signal.aborted) {
      try {
        await this.#fetch();
      } catch (error) {
        if (signal.aborted) return;
        settings.logger?.debug(`Node ${this.#node.id} will fetch again: ${messageOf(error)}`);
        this.#inSession = false;
        await sleep(clock, BACKOFF_MS, signal).catch(ignore);
      }
    }
  }

  async #fetch(): Promise<void> {
    const { body } = await this.#link.send(Fetch, this.#nextRequest(), { waitMs: MAX_WAIT_MS });
    this.#check(body.errorCode);
    this.#sessionId = body.sessionId;
    this.#inSession = body.sessionId !== 0;
    this.#sessionEpoch++;
    for (const { topicId, partitions } of body.responses) {
      for (const data of partitions) {
        const replica = this.#current(topicId, data.partitionIndex);
        if (!replica) continue;
        this.#moved.add(replica);
        if (data.errorCode === ErrorCode.OFFSET_OUT_OF_RANGE) await this.#startOver(replica);
        else this.#apply(replica, data);
      }
    }
  }

  #nextRequest() {
    const replicas = this.#node.replicas.ledBy(this.#leader);
    if (!this.#inSession) {
      this.#moved = new Set(replicas);
      this.#sessionEpoch = 0;
      this.#positions.clear();
    }
    const byTopicId = (listed: Replica[]) => [...groupBy(listed, (replica) => replica.topic.id)];
    const changed = [...this.#moved];
    this.#moved.clear();
    const topics = byTopicId(changed.filter((replica) => replicas.has(replica)));
    const forgotten = changed.filter((replica) => !replicas.has(replica) && this.#positions.delete(replica));
    return {
      replicaState: { replicaId: this.#node.id },
      maxWaitMs: MAX_WAIT_MS,
      minBytes: 1,
      maxBytes: MAX_BYTES,
      sessionId: this.#sessionId,
      sessionEpoch: this.#sessionEpoch,
      topics: topics.map(([topicId, moved]) => ({
        topicId,
        partitions: moved.map((replica) => {
          const position = positionOf(replica);
          this.#positions.set(replica, position);
          return position;
        }),
      })),
      forgottenTopicsData: byTopicId(forgotten).map(([topicId, gone]) => ({
        topicId,
        partitions: gone.map(({ state }) => state.index),
      })),
    };
  }

  /** The replica that a reply is for, unless there has been an election since the request. */
  #current(topicId: string, partition: number): Replica | undefined {
    const topic = this.#node.cluster.controller.topicById(topicId);
    const replica = topic && this.#node.replicas.get(topic, partition);
    if (!replica || this.#stopped.signal.aborted) return undefined;
    return this.#positions.get(replica)?.currentLeaderEpoch === replica.leaderEpoch ? replica : undefined;
  }

  #apply(replica: Replica, data: FetchResponsePartitionData): void {
    this.#check(data.errorCode);
    if (data.divergingEpoch.endOffset >= 0) replica.truncate(data.divergingEpoch);
    else replica.copy(data.records, data);
  }

  /** The leader no longer has what comes next, so the replica begins again where the leader's log does. */
  async #startOver(replica: Replica): Promise<void> {
    const { topic, state, leaderEpoch } = replica;
    const partitions = [
      { partitionIndex: state.index, currentLeaderEpoch: leaderEpoch, timestamp: EARLIEST },
    ];
    const { body } = await this.#link.send(ListOffsets, {
      replicaId: this.#node.id,
      topics: [{ name: topic.name, partitions }],
    });
    for (const { errorCode, offset } of body.topics.flatMap((each) => each.partitions)) {
      this.#check(errorCode);
      if (this.#current(topic.id, state.index)) replica.log = new Log(offset);
    }
  }

  #check(errorCode: number): void {
    if (errorCode !== ErrorCode.NONE)
      throw brokerError(errorCode, { what: 'Replication', broker: this.#leader });
  }
}
