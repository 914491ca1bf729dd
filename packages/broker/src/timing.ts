/** The delays and limits of a cluster, in ms. Each comment names the config of Kafka's that it stands for. */
export interface Timing {
  /** `broker.session.timeout.ms`: how long the controller takes to notice that a node has crashed. */
  readonly nodeSessionTimeoutMs: number;
  /** `group.initial.rebalance.delay.ms` */
  readonly initialRebalanceDelayMs: number;
  /** `group.min.session.timeout.ms`, for classic members. */
  readonly minClassicSessionTimeoutMs: number;
  /** `group.consumer.min.session.timeout.ms`. This and the next three hold for `group.share` too. */
  readonly minSessionTimeoutMs: number;
  /** `group.consumer.heartbeat.interval.ms` */
  readonly heartbeatIntervalMs: number;
  /** `group.consumer.min.heartbeat.interval.ms` */
  readonly minHeartbeatIntervalMs: number;
  /** `group.consumer.assignment.interval.ms` */
  readonly assignmentIntervalMs: number;
  /** `group.share.min.record.lock.duration.ms` */
  readonly minRecordLockMs: number;
  /** How long markers take to reach their partitions. Kafka has no config for it: it sends them after its reply. */
  readonly markerDelayMs: number;
  /** How long a reply waits for markers, which spares the client a round of CONCURRENT_TRANSACTIONS. */
  readonly markerWaitMs: number;
  /** `transaction.abort.timed.out.transaction.cleanup.interval.ms` */
  readonly transactionCheckIntervalMs: number;
  /** `log.cleaner.backoff.ms` */
  readonly cleanerBackoffMs: number;
}

export const TIMINGS: Readonly<Record<'quick' | 'kafka', Timing>> = {
  quick: {
    nodeSessionTimeoutMs: 0,
    initialRebalanceDelayMs: 0,
    minClassicSessionTimeoutMs: 1,
    minSessionTimeoutMs: 1000,
    heartbeatIntervalMs: 500,
    minHeartbeatIntervalMs: 1,
    assignmentIntervalMs: 0,
    minRecordLockMs: 1000,
    markerDelayMs: 0,
    markerWaitMs: 100,
    transactionCheckIntervalMs: 1,
    cleanerBackoffMs: 100,
  },
  kafka: {
    nodeSessionTimeoutMs: 9000,
    initialRebalanceDelayMs: 3000,
    minClassicSessionTimeoutMs: 6000,
    minSessionTimeoutMs: 45_000,
    heartbeatIntervalMs: 5000,
    minHeartbeatIntervalMs: 5000,
    assignmentIntervalMs: 1000,
    minRecordLockMs: 15_000,
    markerDelayMs: 20,
    markerWaitMs: 0,
    transactionCheckIntervalMs: 10_000,
    cleanerBackoffMs: 15_000,
  },
};
