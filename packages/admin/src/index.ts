export { Admin, type AdminOptions } from './admin.ts';
export type {
  ConfigChange,
  ConfigDescription,
  ConfigEntry,
  ConfigQuery,
  ConfigReplacement,
  ConfigResource,
  ConfigResourceType,
  ConfigSource,
  ConfigValues,
} from './config-types.ts';
export type { DescribeConfigsOptions } from './configs.ts';
export type { CallOptions, ValidateOptions } from './core/call.ts';
export { AdminError, type ItemResult } from './core/results.ts';
export type { GroupDescription, GroupListing } from './groups/groups.ts';
export type { GroupLag } from './groups/lag.ts';
export type { MemberDescription } from './groups/members.ts';
export type { GroupOffset, ListGroupOffsetsOptions } from './groups/offsets.ts';
export type { OffsetReset, PlannedOffset } from './groups/reset.ts';
export type { Acl, AclFilter, AclOperation, AclResourceType, NewAcl } from './security/acls.ts';
export type { Quota, QuotaChange, QuotaEntity } from './security/quotas.ts';
export type { NewScramCredential, ScramCredential, ScramCredentialId } from './security/scram.ts';
export type { CreateTopicsOptions, DeleteTopicsOptions, NewPartitions, NewTopic } from './topics/change.ts';
export type {
  ClusterDescription,
  ListTopicsOptions,
  PartitionDescription,
  PartitionSelector,
  TopicDescription,
} from './topics/describe.ts';
export type { DescribeLogDirsOptions, LogDirDescription, LogDirReplica } from './topics/log-dirs.ts';
export type { IsolationOptions, ListedOffset, OffsetQuery } from './topics/offsets.ts';
export type { Election, ElectLeadersOptions, OngoingReassignment, Reassignment } from './topics/replicas.ts';
export type {
  HangingOptions,
  HangingTransaction,
  ListHangingOptions,
  TransactionStart,
} from './transactions/hanging.ts';
