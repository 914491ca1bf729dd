import type { Timing } from '@x/tool-kafka';
import { Random } from './random.ts';

export const PROTOCOLS = ['classic', 'consumer', 'share'] as const;
export const SABOTAGES = ['no-idempotence', 'early-commit'] as const;

/** The ways in which a misbehaving reader reads. */
export const WAYS = [
  'run',
  'poll',
  'destructure',
  'array',
  'iterate',
  'stream',
  'pipeline',
  'send-many',
] as const;
/** What else it does. */
export const ACTS = [
  'throw',
  'break',
  'done',
  'rewind',
  'seek',
  'early-seek',
  'pause',
  'commit',
  'exit',
] as const;

/** Writers fill `events`, copiers move that to `copies` in transactions, and readers read both. */
export const TOPICS = ['events', 'copies'] as const;
/** With misbehaving programs the readers also read this topic, which grows, and is deleted and made again. */
export const DRAFTS = 'drafts';
/** Where misbehaving readers send what they read. */
export const SINK = 'sink';
export const GROUPS = { reader: 'readers', copier: 'copiers' } as const;
export const CLIENTS = { writer: 2, copier: 2, reader: 2 } as const;

export type Way = (typeof WAYS)[number];
export type Act = (typeof ACTS)[number];
/** The history tells the topics that were called `drafts` apart by a number. */
export type Topic = (typeof TOPICS)[number] | `${typeof DRAFTS}#${number}`;
export type Role = keyof typeof CLIENTS;
export type Protocol = (typeof PROTOCOLS)[number];

export interface Choices {
  readonly seed: number;
  readonly seconds: number;
  /** Records a second, of all writers together. */
  readonly rate: number;
  /** Of `events`. */
  readonly partitions?: number | undefined;
  readonly beat?: number | undefined;
  readonly embedded?: boolean | undefined;
  /** Of real brokers. */
  readonly timing?: Timing | undefined;
  readonly protocol?: Protocol | undefined;
  readonly sabotage?: (typeof SABOTAGES)[number] | undefined;
  /** Has the readers misbehave in these ways. */
  readonly programs?: readonly (Way | Act)[] | undefined;
  /** Has some records fail, and the readers retry and recover them. */
  readonly failures?: boolean | undefined;
  /** Adds `sendMany`, TLS and SASL, static members, and more faults of brokers. */
  readonly wide?: boolean | undefined;
  /** Default: every kind that the other choices allow. */
  readonly faults?: readonly string[] | undefined;
}

export interface Plan extends Omit<Choices, 'failures'> {
  readonly failures: 'dead-letters' | 'retry-topics' | undefined;
  readonly partitions: number;
  readonly protocol: Protocol;
  readonly transactionVersion: 1 | 2;
  readonly assignor: 'cooperative-sticky' | 'range';
  /**
   * The unit of every timeout and fault. The embedded cluster recovers at once, so its time runs faster. Under Kafka's
   * own timings it runs slower, so that some faults outlast a failover.
   */
  readonly beatMs: number;
}

/** What a client process is told. */
export interface Brief {
  readonly plan: Plan;
  readonly role: Role;
  /** Such as `writer1`. Each process that fills the seat is one more life of it. */
  readonly seat: string;
  readonly life: number;
  readonly historyFile: string;
  readonly brokers: readonly string[];
  /** The proxy's port for each broker's, where the brokers cannot advertise the proxy. */
  readonly routes?: Readonly<Record<number, number>> | undefined;
  /** In PEM, when clients are to use TLS. */
  readonly ca?: string | undefined;
}

/** In beats. Faults last up to `fault`, so some outlast each of the shorter timeouts and some do not. */
export const BEATS = {
  request: 4,
  impatientDelivery: 5,
  session: 6,
  fault: 9,
  transaction: 15,
  processing: 25,
  /** How long the healthy partitions have to move beside a silent broker. */
  silence: 40,
  delivery: 60,
} as const;

/** Consecutive seeds go through every pairing of group protocol and transaction version. */
export function makePlan(choices: Choices): Plan {
  const { seed, embedded, timing } = choices;
  const served = PROTOCOLS.filter((protocol) => !embedded || protocol !== 'share');
  const protocol = choices.protocol ?? (served[seed % served.length] as Protocol);
  const recovery = seed % 2 === 1 && protocol !== 'share' ? 'retry-topics' : 'dead-letters';
  return {
    ...choices,
    partitions: choices.partitions ?? (choices.wide ? 48 : 6),
    protocol,
    failures: choices.failures ? recovery : undefined,
    transactionVersion: Math.floor(seed / served.length) % 2 === 0 ? 2 : 1,
    assignor: new Random(seed, 'assignor').pick(['cooperative-sticky', 'range']),
    beatMs: choices.beat ?? (embedded ? 400 : timing === 'kafka' ? 2000 : 1000),
  };
}

export function partitionsOf({ partitions }: Plan, topic: Topic): number {
  return topic === 'events' ? partitions : Math.ceil((partitions * 2) / 3);
}

/** How long the coordinator keeps a silent member. Under KIP-848 the broker decides that. */
export function sessionMs({ protocol, embedded, timing, beatMs }: Plan): number {
  if (protocol === 'classic' || embedded) return BEATS.session * beatMs;
  return timing === 'kafka' ? 45_000 : 6000;
}

/** The exit code of a client that failed in a way that its manual gives for an outage. */
export const GAVE_UP = 75;
