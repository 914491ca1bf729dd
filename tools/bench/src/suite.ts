import type { Admin } from '@x/admin';
import type { Client } from './peers.ts';

/** The figures of one run, by column heading, unit included. The first is the headline, and less is better. */
export type Figures = Record<string, number>;

/** One row of a table. */
export interface Contender {
  readonly name: string;
  /** It is installed first, and the row is reported as missing if that fails. Default: xkafka. */
  readonly client?: Client;
  /** Measures once. Throws if the work was not all done. */
  run(): Promise<Figures>;
}

/** One table: the same work, done by each contender in turn, round after round. */
export interface Case {
  readonly title: string;
  readonly contenders: readonly Contender[];
  /** Whether the contenders of a round run at once, which suits work that is nearly all waiting. */
  readonly together?: boolean;
}

/** How clients reach a broker. */
export interface Kafka {
  readonly brokers: readonly string[];
  /** For TLS: the certificate to trust. */
  readonly caFile?: string | undefined;
  /** Goes straight to the broker. */
  readonly admin: Admin;
}

/** TLS and the delaying proxy need listeners of their own, so they never use KAFKA_BROKERS. */
export type Route = 'direct' | 'tls' | 'delayed';

export interface Bench {
  /** Starts real Kafka on first use. */
  kafka(route?: Route): Promise<Kafka>;
  /** A count, multiplied by `--scale`. */
  scaled(count: number): number;
  /** Asks for shorter runs, and for each client's best API only. The suite `published` sets it. */
  readonly brief?: boolean;
  /** For files that last as long as the run. */
  readonly folder: string;
}

/** One line of a summary: one figure of one case, with each client at its best. */
export interface Highlight {
  /** With the unit. */
  readonly label: string;
  /** The case's title. */
  readonly title: string;
  readonly column: string;
  /** The name of xkafka's contender. Default: its best. */
  readonly ours?: string;
  readonly charted?: boolean;
}

/** The export `suite` of each file in `suites/`, whose name it goes by. */
export interface Suite {
  readonly about: string;
  /** Whether it runs when no suite is named. */
  readonly byDefault?: boolean;
  /** Whether it is too long or too heavy to be a part of `all`. */
  readonly onlyByName?: boolean;
  /** Printed last, as one table. `--chart` then draws those that are `charted`, in place of every case. */
  readonly summary?: readonly Highlight[];
  /** Each case is measured before the next is asked for, so a generator can set up and clean up around it. */
  cases(bench: Bench): AsyncIterable<Case> | Iterable<Case>;
}
