import type { GroupView } from '@x/group-coordinator/server';
import type { Abortable } from '@x/protocol';
import { openBatchSync } from '@x/protocol/records';
import type { PartitionState, Topic } from '../cluster/controller.ts';
import type { ClusterState } from '../cluster/state.ts';
import type { Log } from '../log/log.ts';
import { authorityOf, type TopicName } from './topics.ts';
import type { Writer } from './write.ts';

const MAX_PARTITIONS_NAMED = 5;

export interface ConsumedOptions extends Abortable {
  /** Default: those that the group subscribes to or, while it has no members, has offsets for. */
  topics?: readonly TopicName[] | undefined;
  /** Default: 15,000, which leaves time for a consumer's automatic commit. */
  timeoutMs?: number | undefined;
}

/**
 * The offset of the first record from `offset` on that a group has to read. Markers and aborted records do not count,
 * since clients differ in whether they commit past them. Nor do the records of a transaction that is still open.
 */
function firstUnread(log: Log, offset: number): number | undefined {
  const from = Math.max(offset, log.startOffset);
  for (const batch of log.dataBatches(from, log.endOffset)) {
    if (log.transactions.isUndecided(batch)) continue;
    const cursor = openBatchSync(batch);
    cursor.skipTo(from);
    if (cursor.remaining > 0) return cursor.peekOffset();
  }
  return undefined;
}

function adviceFor(group: GroupView, topics: readonly Topic[]): string {
  if (group.isEmpty) return 'It has no members.';
  const stuck = 'Is a handler stuck or failing?';
  const hasOffsets = ({ name, partitions }: Topic) =>
    partitions.every(({ index }) => group.committed(name, index) !== undefined);
  if (group.type === 'share' || topics.every(hasOffsets)) return stuck;
  return `${stuck} A KafkaJS consumer skips what was written before it joined, unless it subscribes with fromBeginning: true.`;
}

/** Follows one group for `broker.consumed`. */
export class GroupProgress {
  readonly #cluster: ClusterState;
  readonly #writer: Writer;
  readonly #groupId: string;
  readonly #asked: readonly string[] | undefined;
  /** Kept, so that a member that leaves too early does not take its topics with it. */
  readonly #subscribed = new Set<string>();

  constructor(cluster: ClusterState, writer: Writer, groupId: string, topics: readonly string[] | undefined) {
    this.#writer = writer;
    this.#cluster = cluster;
    this.#groupId = groupId;
    this.#asked = topics;
  }

  /** Says why the group has not consumed everything yet, or gives undefined when it has. */
  obstacle(): string | undefined {
    const { controller, transactions } = this.#cluster;
    const { topic, state } = this.#cluster.coordinating({ coordinator: 'group', key: this.#groupId });
    const node = this.#cluster.node(state.leader);
    const replica = node?.replicas.get(topic, state.index);
    if (!node || !replica) return 'Its coordinator is stopped.';
    const group = node.groups.of(replica).view(this.#groupId);
    if (!group) return 'It has not joined. Is its consumer reading, and with this group id?';

    for (const name of group.subscribedTopics) this.#subscribed.add(name);
    const names =
      this.#asked ?? (this.#subscribed.size > 0 ? [...this.#subscribed] : this.#topicsWithOffsets(group));
    const writing = names.find((name) => this.#writer.isWriting(name));
    if (writing !== undefined) return `A write to "${writing}" is still waiting for its serde.`;
    const topics = names.flatMap((name) => controller.topic(name) ?? []);
    if (topics.length === 0 || (this.#asked && topics.length < names.length)) {
      const missing = names.filter((name) => !controller.topic(name));
      return missing.length > 0 ? `The topics [${missing}] do not exist.` : 'It subscribes to no topic.';
    }
    const behind = topics.flatMap((each) =>
      each.partitions.flatMap((p) => this.#lagOf(group, each, p) ?? []),
    );
    if (behind.length === 0) return transactions.isSettled ? undefined : 'A transaction is still ending.';
    const more =
      behind.length > MAX_PARTITIONS_NAMED ? ` and ${behind.length - MAX_PARTITIONS_NAMED} more` : '';
    return `It has not committed ${behind.slice(0, MAX_PARTITIONS_NAMED).join(', ')}${more}. ${adviceFor(group, topics)}`;
  }

  #topicsWithOffsets(group: GroupView): readonly string[] {
    if (group.type !== 'share') return group.committedTopics;
    return [...new Set(this.#cluster.shares.partitionsOf(this.#groupId).map(({ topic }) => topic.name))];
  }

  #lagOf(group: GroupView, topic: Topic, state: PartitionState): string | undefined {
    const { log } = authorityOf(this.#cluster, topic, state);
    const offset =
      group.type === 'share'
        ? this.#cluster.shares.get(this.#groupId, state)?.startOffset
        : group.committed(topic.name, state.index);
    const unread = firstUnread(log, offset ?? 0);
    if (unread === undefined) return undefined;
    const held = unread >= log.transactions.firstUnstableOffset ? ' (behind an open transaction)' : '';
    return `${topic.name}-${state.index} from offset ${unread}${held}`;
  }
}
