import type { Api, Init } from '@x/protocol';
import { ErrorCode } from '@x/protocol/messages';
import { ClassicGroup } from './classic/classic-group.ts';
import { restoreConsumerGroups } from './consumer/storage.ts';
import {
  type CoordinatorBatch,
  type CoordinatorRecord,
  Journal,
  Records,
  type Transaction,
} from './journal.ts';
import { eraseOffsetsOfDeletedTopics } from './offsets/delete.ts';
import { OffsetTable } from './offsets/offset-table.ts';
import { Purgatory } from './purgatory.ts';
import { servedRoutes } from './routes.ts';
import type { CoordinatorConfig, Shard, TopicDirectory } from './shard.ts';
import { findShareGroup } from './share/requests.ts';
import { ShareGroup } from './share/share-group.ts';

export interface CoordinatorOptions {
  readonly topics: TopicDirectory;
  /** A number from 0 up to 1. */
  random(): number;
  /** Milliseconds since the Unix epoch, for the timestamps in records. */
  wallTime(): number;
  readonly config?: Partial<CoordinatorConfig> | undefined;
  /** What one group has in place of `config`. It is asked each time, so a change applies at once. */
  configOf?(groupId: string): Partial<CoordinatorConfig>;
  /** The broker must forget which records the group has done. */
  shareGroupDeleted?(groupId: string): void;
}

export interface RequestContext<Response> {
  readonly version: number;
  readonly clientId: string | null;
  readonly clientHost: string;
  /** Called once, by the `send` or the `refuse` of a drained reply. */
  respond(response: Init<Response>): void;
}

/** An answer that may tell of state which is not replicated yet, and so must wait for the log. */
export interface HeldReply {
  /** Call once the high watermark has reached the end that the log had after this drain's batches. */
  send(): void;
  /** Call instead when that will not happen. */
  refuse(errorCode: number): void;
}

/** What a group reads, and how far it has got. */
export interface GroupView {
  readonly type: 'classic' | 'consumer' | 'share';
  readonly isEmpty: boolean;
  readonly subscribedTopics: readonly string[];
  /** A share group has none here: its offsets are with the partitions' leaders. */
  readonly committedTopics: readonly string[];
  committed(topic: string, partition: number): number | undefined;
}

const DEFAULTS: CoordinatorConfig = {
  initialRebalanceDelayMs: 0,
  minSessionTimeoutMs: 1,
  maxSessionTimeoutMs: 1_800_000,
  consumerSessionTimeoutMs: 45_000,
  consumerHeartbeatIntervalMs: 500,
  consumerAssignmentIntervalMs: 0,
  shareSessionTimeoutMs: 45_000,
  shareHeartbeatIntervalMs: 500,
  shareAssignmentIntervalMs: 0,
};

/**
 * The groups and offsets of one partition of `__consumer_offsets`, as a state machine without I/O.
 *
 * `replay` the partition's log, then `start`. After every later call, `drain` the records to append and the
 * replies to send. If an append fails or leadership moves, `stop`, and load a new coordinator from the log.
 * `now` is in ms and never goes back.
 */
export class GroupCoordinator {
  readonly #shard: Shard;
  #replies: HeldReply[] = [];
  #refusal: number = ErrorCode.COORDINATOR_LOAD_IN_PROGRESS;

  constructor(options: CoordinatorOptions) {
    const word = () =>
      Math.floor(options.random() * 2 ** 32)
        .toString(16)
        .padStart(8, '0');
    const config = { ...DEFAULTS, ...options.config };
    this.#shard = {
      config,
      configOf: (groupId) => ({ ...config, ...options.configOf?.(groupId) }),
      shareGroupDeleted: (groupId) => options.shareGroupDeleted?.(groupId),
      topics: options.topics,
      purgatory: new Purgatory(),
      journal: new Journal(),
      offsets: new OffsetTable(),
      groups: new Map(),
      wallTime: () => options.wallTime(),
      newId: () => word() + word() + word() + word(),
    };
  }

  /** Takes a record of the log, with the producer of its batch if that is transactional. */
  replay(record: CoordinatorRecord, transaction?: Transaction): void {
    const { journal, offsets } = this.#shard;
    if (!Records.offset.matches(record)) {
      journal.remember({ key: Buffer.from(record.key), value: record.value && Buffer.from(record.value) });
      return;
    }
    const [key, value] = Records.offset.decode(record);
    if (value) offsets.put(key, value, transaction);
    else offsets.delete(key);
  }

  /** Takes a transaction's marker, whether replayed or just appended. */
  completeTransaction(producerId: bigint, committed: boolean): void {
    this.#shard.offsets.completeTransaction(producerId, committed);
  }

  /** Ends loading. Every member gets a whole session in which to find its new coordinator. */
  start(now: number): void {
    const shard = this.#shard;
    shard.purgatory.advance(now);
    for (const groupId of shard.offsets.groupIds())
      shard.groups.set(groupId, new ClassicGroup(shard, groupId));
    for (const [key, stored] of shard.journal.read(Records.classicGroup)) {
      const group = new ClassicGroup(shard, key.group);
      group.restore(stored);
      shard.groups.set(group.id, group);
    }
    restoreConsumerGroups(shard);
    ShareGroup.restoreAll(shard);
    this.#refusal = ErrorCode.NONE;
    this.topicsChanged(now);
  }

  /** Takes a request of one of the `groupRoutes`. Its reply comes with this drain or, after a wait, a later one. */
  handle<Request, Response>(
    api: Api<Request, Response>,
    request: Request,
    context: RequestContext<Response>,
    now: number,
  ): void {
    const route = servedRoutes.find((each) => each.api.key === api.key);
    if (!route) throw new TypeError(`${api.name} is not a request for a group coordinator`);
    const { version, clientHost } = context;
    const respond = (response: unknown) => context.respond(response as Init<Response>);
    const reply = (response: unknown) => {
      this.#replies.push({
        send: () => respond(response),
        refuse: (errorCode) => respond(route.refuse(request, version, errorCode)),
      });
    };
    this.#shard.purgatory.now = now;
    if (this.#refusal) reply(route.refuse(request, version, this.#refusal));
    else route.serve(this.#shard, request, { version, clientId: context.clientId ?? '', clientHost, reply });
  }

  /** Makes an empty share group unless the id is taken, as setting a share group's offsets does. */
  createShareGroup(groupId: string): void {
    findShareGroup(this.#shard, groupId, true);
  }

  view(groupId: string): GroupView | undefined {
    const { groups, offsets } = this.#shard;
    const group = groups.get(groupId);
    return (
      group && {
        type: group.type,
        isEmpty: group.state === 'Empty',
        subscribedTopics: [...(group.subscribedTopics() ?? [])],
        committedTopics: [...new Set(offsets.keys(groupId).map(({ topic }) => topic))],
        committed: (topic, partition) => offsets.committed({ group: groupId, topic, partition })?.offset,
      }
    );
  }

  /** When `advance` is next due, in ms; `Infinity` when nothing waits. */
  nextDeadline(): number {
    return this.#refusal ? Number.POSITIVE_INFINITY : this.#shard.purgatory.wheel.nextDeadline();
  }

  /** Ends the sessions and the waits whose time is up. */
  advance(now: number): void {
    if (!this.#refusal) this.#shard.purgatory.advance(now);
  }

  /** Call after a topic was created, grown or deleted. */
  topicsChanged(now: number): void {
    if (this.#refusal) return;
    this.#shard.purgatory.now = now;
    eraseOffsetsOfDeletedTopics(this.#shard);
    for (const group of this.#shard.groups.values()) group.topicsChanged();
  }

  /** Answers all that waits, and all that comes later, with `NOT_COORDINATOR`. */
  stop(): void {
    this.#refusal = ErrorCode.NOT_COORDINATOR;
    for (const group of this.#shard.groups.values()) group.stop();
  }

  /** The batches to append, in order, and the replies that have become ready since the last call. */
  drain(): { batches: CoordinatorBatch[]; replies: HeldReply[] } {
    const replies = this.#replies;
    this.#replies = [];
    return { batches: this.#shard.journal.drain(), replies };
  }

  /** Batches that stand for the whole log so far. Once they are replicated, all before them can be dropped. */
  snapshot(): CoordinatorBatch[] {
    const records = this.#shard.journal.compacted();
    const batches: CoordinatorBatch[] = records.length > 0 ? [{ records }] : [];
    this.#shard.offsets.snapshot(batches);
    return batches;
  }
}
