/** The delays and limits of a cluster, in ms. Each comment names the config of Kafka's that it stands for. */
export interface Timing {
  /** `log.cleaner.backoff.ms` */
  readonly cleanerBackoffMs: number;
}

export const TIMINGS = {
  quick: { cleanerBackoffMs: 100 },
} satisfies Record<string, Timing>;
