import {
  type Abortable,
  KafkaError,
  type Lane,
  type PartitionOffset,
  type TopicPartition,
  type Transport,
} from '@x/protocol';
import { abortable, abortError, checkOptions, ignore, type Rules, rule } from '@x/shared';
import type {
  ConfigChange,
  ConfigDescription,
  ConfigQuery,
  ConfigReplacement,
  ConfigResource,
} from './config-types.ts';
import * as configs from './configs.ts';
import { CALL_RULES, Call, type CallOptions, VALIDATE_RULES, type ValidateOptions } from './core/call.ts';
import * as groups from './groups/groups.ts';
import * as lag from './groups/lag.ts';
import * as groupOffsets from './groups/offsets.ts';
import { removeGroupMembers } from './groups/remove-members.ts';
import * as reset from './groups/reset.ts';
import * as acls from './security/acls.ts';
import * as quotas from './security/quotas.ts';
import * as scram from './security/scram.ts';
import * as change from './topics/change.ts';
import * as describe from './topics/describe.ts';
import * as logDirs from './topics/log-dirs.ts';
import * as offsets from './topics/offsets.ts';
import * as replicas from './topics/replicas.ts';
import * as hanging from './transactions/hanging.ts';

export interface AdminOptions {
  cluster: Transport;
  /** The deadline of each call, retries included, in ms. Default: 60,000. */
  timeoutMs?: number | undefined;
}

/**
 * Administers a cluster. A method that takes a list resolves to a result for each item, in order. When any item
 * fails it rejects with an `AdminError`, whose `results` also say which items succeeded. An item that names a
 * topic but no partition counts as one item for each partition.
 */
export class Admin implements AsyncDisposable {
  readonly #transport: Transport;
  readonly #timeoutMs: number;
  /** Its own sockets, since the controller may hold a request for long. */
  readonly #lane: Lane;
  readonly #running = new Map<Call, Promise<unknown>>();
  #closed = false;

  constructor(options: AdminOptions) {
    checkOptions('Admin', options, { cluster: rule.required(rule.transport), timeoutMs: rule.integer(1) });
    this.#transport = options.cluster;
    this.#timeoutMs = options.timeoutMs ?? 60_000;
    this.#lane = options.cluster.lane('admin');
  }

  /** The cluster's id and its running brokers. */
  describeCluster(options: CallOptions = {}): Promise<describe.ClusterDescription> {
    return this.#run('describeCluster', options, CALL_RULES, describe.describeCluster);
  }

  /** The names of the topics that this user may describe, sorted. */
  listTopics(options: describe.ListTopicsOptions = {}): Promise<string[]> {
    return this.#run('listTopics', options, describe.LIST_TOPICS_RULES, (call) =>
      describe.listTopics(call, options),
    );
  }

  /** Partitions, leaders and replicas. It never creates a topic. */
  describeTopics(names: readonly string[], options: CallOptions = {}): Promise<describe.TopicDescription[]> {
    return this.#run('describeTopics', options, CALL_RULES, (call) => describe.describeTopics(call, names));
  }

  /** Resolves once every running broker knows the topics and their leaders serve them. */
  createTopics(
    topics: readonly change.NewTopic[],
    options: change.CreateTopicsOptions = {},
  ): Promise<{ name: string; created: boolean }[]> {
    return this.#run('createTopics', options, change.CREATE_TOPICS_RULES, (call) =>
      change.createTopics(call, topics, options),
    );
  }

  /** Grows topics, and resolves once the new partitions can be used. Keys then map to other partitions. */
  createPartitions(
    topics: readonly change.NewPartitions[],
    options: ValidateOptions = {},
  ): Promise<{ name: string; partitions: number }[]> {
    return this.#run('createPartitions', options, VALIDATE_RULES, (call) =>
      change.createPartitions(call, topics, options),
    );
  }

  /** Resolves once no running broker lists the topics. */
  deleteTopics(
    names: readonly string[],
    options: change.DeleteTopicsOptions = {},
  ): Promise<{ name: string; deleted: boolean }[]> {
    return this.#run('deleteTopics', options, change.DELETE_TOPICS_RULES, (call) =>
      change.deleteTopics(call, names, options),
    );
  }

  /** The configs of topics, brokers or groups, with where each value comes from. */
  describeConfigs(
    resources: readonly ConfigQuery[],
    options: configs.DescribeConfigsOptions = {},
  ): Promise<ConfigDescription[]> {
    return this.#run('describeConfigs', options, configs.DESCRIBE_CONFIGS_RULES, (call) =>
      configs.describeConfigs(call, resources, options),
    );
  }

  /** Changes the configs that are named, and keeps the others. */
  alterConfigs(changes: readonly ConfigChange[], options: ValidateOptions = {}): Promise<ConfigResource[]> {
    return this.#run('alterConfigs', options, VALIDATE_RULES, (call) =>
      configs.alterConfigs(call, changes, options),
    );
  }

  /** Sets the configs that are named, and puts all others back to their defaults. */
  replaceConfigs(
    replacements: readonly ConfigReplacement[],
    options: ValidateOptions = {},
  ): Promise<ConfigResource[]> {
    return this.#run('replaceConfigs', options, VALIDATE_RULES, (call) =>
      configs.replaceConfigs(call, replacements, options),
    );
  }

  /** The first offset, the end, or the offset at a time, with a result for each partition. */
  listOffsets(
    queries: readonly offsets.OffsetQuery[],
    options: offsets.IsolationOptions = {},
  ): Promise<offsets.ListedOffset[]> {
    return this.#run('listOffsets', options, offsets.ISOLATION_RULES, (call) =>
      offsets.listOffsets(call, queries, options),
    );
  }

  /** Deletes the records before each offset, and gives the offset at which each partition now starts. */
  deleteRecords(before: readonly PartitionOffset[], options: CallOptions = {}): Promise<PartitionOffset[]> {
    return this.#run('deleteRecords', options, CALL_RULES, (call) => offsets.deleteRecords(call, before));
  }

  /** The groups of every type, sorted by id. On failure, `results` has an item for each broker. */
  listGroups(options: CallOptions = {}): Promise<groups.GroupListing[]> {
    return this.#run('listGroups', options, CALL_RULES, groups.listGroups);
  }

  /** The state, members and assignments of classic, consumer and share groups. */
  describeGroups(ids: readonly string[], options: CallOptions = {}): Promise<groups.GroupDescription[]> {
    return this.#run('describeGroups', options, CALL_RULES, (call) => groups.describeGroups(call, ids));
  }

  /** Deletes groups that have no members, with their offsets. */
  deleteGroups(ids: readonly string[], options: CallOptions = {}): Promise<{ id: string }[]> {
    return this.#run('deleteGroups', options, CALL_RULES, (call) => groups.deleteGroups(call, ids));
  }

  /**
   * Removes static members by their `instanceId`, so that the others take their partitions before the session ends.
   * Stop them first: one that still runs either stops or joins again. A KIP-848 group needs Kafka 4.0.
   */
  removeGroupMembers(
    group: string,
    instanceIds: readonly string[],
    options: CallOptions = {},
  ): Promise<{ instanceId: string }[]> {
    return this.#run('removeGroupMembers', options, CALL_RULES, (call) =>
      removeGroupMembers(call, group, instanceIds),
    );
  }

  /** The offsets that a group holds, sorted; none for a group that does not exist. */
  listGroupOffsets(
    group: string,
    options: groupOffsets.ListGroupOffsetsOptions = {},
  ): Promise<groupOffsets.GroupOffset[]> {
    return this.#run('listGroupOffsets', options, groupOffsets.LIST_GROUP_OFFSETS_RULES, (call) =>
      groupOffsets.listGroupOffsets(call, group, options),
    );
  }

  /** How far a group is behind in each partition that it has an offset for or is assigned. */
  listGroupLag(group: string, options: offsets.IsolationOptions = {}): Promise<lag.GroupLag[]> {
    return this.#run('listGroupLag', options, offsets.ISOLATION_RULES, (call) =>
      lag.listGroupLag(call, group, options),
    );
  }

  /** Works a reset out and changes nothing. Give the plan to `setGroupOffsets` to apply it. */
  planGroupOffsets(
    group: string,
    resets: readonly reset.OffsetReset[],
    options: offsets.IsolationOptions = {},
  ): Promise<reset.PlannedOffset[]> {
    return this.#run('planGroupOffsets', options, offsets.ISOLATION_RULES, (call) =>
      reset.planGroupOffsets(call, group, resets, options),
    );
  }

  /** Sets the next offsets to read, for a group that has no members. */
  setGroupOffsets(
    group: string,
    next: readonly PartitionOffset[],
    options: CallOptions = {},
  ): Promise<TopicPartition[]> {
    return this.#run('setGroupOffsets', options, CALL_RULES, (call) =>
      groupOffsets.setGroupOffsets(call, group, next),
    );
  }

  /** Makes a group forget its offsets in topics that no member reads. A share group forgets only whole topics. */
  deleteGroupOffsets(
    group: string,
    partitions: readonly describe.PartitionSelector[],
    options: CallOptions = {},
  ): Promise<describe.PartitionSelector[]> {
    return this.#run('deleteGroupOffsets', options, CALL_RULES, (call) =>
      groupOffsets.deleteGroupOffsets(call, group, partitions),
    );
  }

  /** The ACLs that match a filter; by default all. */
  listAcls(filter: acls.AclFilter = {}, options: CallOptions = {}): Promise<acls.Acl[]> {
    return this.#run('listAcls', options, CALL_RULES, (call) => acls.listAcls(call, filter));
  }

  /** Adds ACLs. One that exists already counts as added. */
  createAcls(rules: readonly acls.NewAcl[], options: CallOptions = {}): Promise<acls.Acl[]> {
    return this.#run('createAcls', options, CALL_RULES, (call) => acls.createAcls(call, rules));
  }

  /** Deletes what each filter matches, and gives those ACLs. It refuses an empty filter. */
  deleteAcls(filters: readonly acls.AclFilter[], options: CallOptions = {}): Promise<acls.Acl[][]> {
    return this.#run('deleteAcls', options, CALL_RULES, (call) => acls.deleteAcls(call, filters));
  }

  /** Which users have a SCRAM password, and for which mechanisms. */
  listScramCredentials(options: CallOptions = {}): Promise<scram.ScramCredential[]> {
    return this.#run('listScramCredentials', options, CALL_RULES, scram.listScramCredentials);
  }

  /** Creates SCRAM users, or changes their passwords. A new password may take a moment longer to work on every broker. */
  setScramCredentials(
    credentials: readonly scram.NewScramCredential[],
    options: CallOptions = {},
  ): Promise<scram.ScramCredentialId[]> {
    return this.#run('setScramCredentials', options, CALL_RULES, (call) =>
      scram.setScramCredentials(call, credentials),
    );
  }

  /** Takes SCRAM passwords away. Connections that are open stay open. */
  deleteScramCredentials(
    ids: readonly scram.ScramCredentialId[],
    options: CallOptions = {},
  ): Promise<scram.ScramCredentialId[]> {
    return this.#run('deleteScramCredentials', options, CALL_RULES, (call) =>
      scram.deleteScramCredentials(call, ids),
    );
  }

  /** The quotas whose entity has the parts that the filter gives; by default all. */
  listQuotas(filter: quotas.QuotaEntity = {}, options: CallOptions = {}): Promise<quotas.Quota[]> {
    return this.#run('listQuotas', options, CALL_RULES, (call) => quotas.listQuotas(call, filter));
  }

  /** Changes the quotas that are named, and keeps the others. */
  alterQuotas(
    changes: readonly quotas.QuotaChange[],
    options: ValidateOptions = {},
  ): Promise<{ entity: quotas.QuotaEntity }[]> {
    return this.#run('alterQuotas', options, VALIDATE_RULES, (call) =>
      quotas.alterQuotas(call, changes, options),
    );
  }

  /** Starts moving partitions to other brokers. `listReassignments` shows them until they are done. */
  reassignPartitions(
    moves: readonly replicas.Reassignment[],
    options: CallOptions = {},
  ): Promise<TopicPartition[]> {
    return this.#run('reassignPartitions', options, CALL_RULES, (call) =>
      replicas.reassignPartitions(call, moves),
    );
  }

  /** The reassignments that are under way. */
  listReassignments(options: CallOptions = {}): Promise<replicas.OngoingReassignment[]> {
    return this.#run('listReassignments', options, CALL_RULES, replicas.listReassignments);
  }

  /** Puts partitions that are being moved back on their old replicas. */
  cancelReassignments(
    partitions: readonly TopicPartition[],
    options: CallOptions = {},
  ): Promise<TopicPartition[]> {
    return this.#run('cancelReassignments', options, CALL_RULES, (call) =>
      replicas.cancelReassignments(call, partitions),
    );
  }

  /** Hands each partition to its preferred replica, or a leaderless one to any that is running. */
  electLeaders(
    partitions: readonly describe.PartitionSelector[],
    options: replicas.ElectLeadersOptions = {},
  ): Promise<replicas.Election[]> {
    return this.#run('electLeaders', options, replicas.ELECT_LEADERS_RULES, (call) =>
      replicas.electLeaders(call, partitions, options),
    );
  }

  /** Each broker's log directories, with their free space and the size of each replica. */
  describeLogDirs(options: logDirs.DescribeLogDirsOptions = {}): Promise<logDirs.LogDirDescription[]> {
    return this.#run('describeLogDirs', options, logDirs.DESCRIBE_LOG_DIRS_RULES, (call) =>
      logDirs.describeLogDirs(call, options),
    );
  }

  /** The transactions that a partition holds open and no coordinator will end. They stop read-committed consumers. */
  listHangingTransactions(options: hanging.ListHangingOptions = {}): Promise<hanging.HangingTransaction[]> {
    return this.#run('listHangingTransactions', options, hanging.LIST_HANGING_RULES, (call) =>
      hanging.listHangingTransactions(call, options),
    );
  }

  /** Aborts what `listHangingTransactions` gave. It refuses one that is not hanging, and skips one that has ended. */
  abortHangingTransactions(
    transactions: readonly hanging.TransactionStart[],
    options: hanging.HangingOptions = {},
  ): Promise<(hanging.TransactionStart & { aborted: boolean })[]> {
    return this.#run('abortHangingTransactions', options, hanging.HANGING_RULES, (call) =>
      hanging.abortHangingTransactions(call, transactions, options),
    );
  }

  /** Refuses new calls and waits for those that are running; `signal` makes them reject. The `Cluster` stays open. */
  async close(options: Abortable = {}): Promise<void> {
    checkOptions('Admin.close', options, { signal: rule.signal });
    const { signal } = options;
    this.#closed = true;
    const drained = Promise.all(this.#running.values());
    await abortable(drained, signal).catch(ignore);
    if (signal?.aborted) for (const call of this.#running.keys()) call.abort(abortError(signal));
    await drained;
    this.#lane.close();
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }

  async #run<Options extends CallOptions, Result>(
    method: string,
    options: Options,
    rules: Rules<NoInfer<Options>>,
    work: (call: Call) => Promise<Result>,
  ): Promise<Result> {
    const name = `Admin.${method}`;
    if (this.#closed) throw new KafkaError('CLOSED', `${name} was called after close(). Make a new Admin.`);
    checkOptions(name, options, rules);
    const call = new Call(
      name,
      this.#transport,
      this.#lane,
      options.timeoutMs ?? this.#timeoutMs,
      options.signal,
    );
    try {
      const result = work(call);
      this.#running.set(call, result.catch(ignore));
      return await result;
    } finally {
      this.#running.delete(call);
      call.end();
    }
  }
}
