/** What a group coordinator keeps in its log. Each has a spec for its key and one for its value. */
const COORDINATOR_RECORDS = [
  'OffsetCommit',
  'GroupMetadata',
  'ConsumerGroupMetadata',
  'ConsumerGroupMemberMetadata',
  'ConsumerGroupTargetAssignmentMetadata',
  'ConsumerGroupTargetAssignmentMember',
  'ConsumerGroupCurrentMemberAssignment',
  'ShareGroupMetadata',
  'ShareGroupMemberMetadata',
  'ShareGroupCurrentMemberAssignment',
];

/** Messages that travel inside others, or lie in logs. */
export const DATA = [
  'ConsumerProtocolSubscription',
  'ConsumerProtocolAssignment',
  'EndTxnMarker',
  ...COORDINATOR_RECORDS.flatMap((record) => [`${record}Key`, `${record}Value`]),
];
