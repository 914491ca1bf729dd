import type { Api, Init } from './api.ts';
import type {
  BrokerMetadata,
  ClusterMetadata,
  LeaderHint,
  MetadataInterest,
  MetadataWatch,
  TopicPartition,
} from './metadata.ts';
import type { Abortable, Clock, Logger } from './runtime.ts';

/** The coordinator of a group id or of a transactional id. */
export interface CoordinatorTarget {
  readonly coordinator: 'group' | 'transaction';
  readonly key: string;
}

/** Where a request goes. */
export type Target =
  | 'any'
  | 'controller'
  | { readonly broker: number }
  | { readonly leader: TopicPartition }
  | CoordinatorTarget;

/** A request, or a function that makes it once the version has been agreed. */
export type RequestBody<Request> = Init<Request> | ((version: number) => Init<Request>);

export interface RequestOptions extends Abortable {
  /** How long the broker may rightly hold the request, in ms. It is added to the request timeout. */
  waitMs?: number | undefined;
  /**
   * Gives exactly this many bytes of memory for the reply to be read into, so that a caller can reuse its own. The
   * reply's `Buffer` fields are views of it. A transport may ignore this. Not for a `repeatable` request.
   */
  replyMemory?: ((bytes: number) => Buffer) | undefined;
  /** Below this version the request fails with `UNSUPPORTED_VERSION`. */
  minVersion?: number | undefined;
  maxVersion?: number | undefined;
  /** Words for that error: `{ feature: 'zstd compression', kafka: '2.1' }`. */
  requires?: { readonly feature: string; readonly kafka: string } | undefined;
  /**
   * For the target `'any'`: the request is harmless to repeat, so it goes to further brokers while those that were
   * asked are silent, fail or answer with an error code.
   */
  repeatable?: boolean | undefined;
  /**
   * With `repeatable`: prefer the reply of a second broker. For Metadata that is one which the first lists as running,
   * so it has not been cut off from the controller.
   */
  secondOpinion?: boolean | undefined;
}

/** A decoded reply. Its error codes are data: reading them is the caller's job. */
export interface Reply<Response> {
  readonly body: Response;
  readonly version: number;
  readonly broker: BrokerMetadata;
}

/**
 * Sends requests, each exactly once unless it is `repeatable`: retrying is the caller's decision.
 *
 * Requests to one `{ broker }` reach it in call order, and when its socket fails, all that were given to the
 * socket fail with it. A failure is a `KafkaError` whose `outcome` is `'not-written'` when the request never
 * reached a socket. Once the promise settles the request's bytes may be reused, unless `signal` settled it.
 */
export interface Requester {
  send<Request, Response>(
    target: Target,
    api: Api<Request, Response>,
    body: RequestBody<Request>,
    options?: RequestOptions,
  ): Promise<Reply<Response>>;
}

/** Sockets for one purpose, at most one per broker, so that a request that waits holds up no other purpose. */
export interface Lane extends Requester {
  /** Sends a request that gets no reply (`acks: 0`), and resolves when it has left the socket. */
  post<Request, Response>(
    target: Target,
    api: Api<Request, Response>,
    body: RequestBody<Request>,
    options?: RequestOptions,
  ): Promise<void>;
  /** Closes the sockets, and rejects what is pending and all later requests with `CLOSED`. */
  close(): void;
}

/** What one broker can do. */
export interface Capabilities {
  /** Version ranges by API key. */
  readonly apis: ReadonlyMap<number, { readonly minVersion: number; readonly maxVersion: number }>;
  /** The cluster's finalized feature levels, such as `transaction.version`. */
  readonly features: ReadonlyMap<string, number>;
}

/** Connection settings, credentials included, that survive `structuredClone`; or what keeps them from that. */
export type Portable = { readonly settings: unknown } | { readonly obstacle: string };

export interface ClusterHealth {
  /** Whether `state` is `'connected'`. */
  readonly ready: boolean;
  /** `'starting'` until a broker has answered; `'unreachable'` when none has answered for several seconds. */
  readonly state: 'starting' | 'connected' | 'unreachable' | 'closed';
  /** Why it is not ready, where that is known. */
  readonly error: Error | undefined;
}

/** The way to a cluster. Its own `send` shares sockets with everybody, so it is for quick requests. */
export interface Transport extends Requester {
  readonly clientId: string;
  readonly clock: Clock;
  readonly logger: Logger;
  /** A number from 0 up to 1. */
  random(): number;

  /** Opens a lane; its sockets connect on first use. `purpose` appears in diagnostics. */
  lane(purpose: string): Lane;
  capabilities(target: Target, options?: Abortable): Promise<Capabilities>;

  /** What is known now. */
  metadata(): ClusterMetadata;
  /**
   * Resolves after a Metadata request that was sent after this call, for the topics that `interest` names, or
   * for all that is watched if it names none. Calls are merged and paced, so call it on every sign of staleness.
   * It rejects when no broker answers; with `CLUSTER_UNREACHABLE`, which is not retriable, when none ever has.
   */
  refreshMetadata(interest?: MetadataInterest, options?: Abortable): Promise<ClusterMetadata>;
  /** Keeps `interest` fresh, and calls `listener` after every refresh and every accepted hint. */
  watchMetadata(interest: MetadataInterest, listener: (metadata: ClusterMetadata) => void): MetadataWatch;
  /** Adopts the hints whose epoch is newer than what is known, with the addresses that came with them. */
  hintLeaders(hints: readonly LeaderHint[], brokers: readonly BrokerMetadata[]): void;
  /** Makes the next request look the coordinator up again. A failed socket does that by itself. */
  forgetCoordinator(target: CoordinatorTarget): void;
  /** What a worker thread needs to reach the same brokers. It changes when the credentials do. */
  portable?(): Portable;
  /** Gets new values for `portable` of the credentials that may change, if they are older than `maxAgeMs`. It never rejects. */
  refreshCredentials?(maxAgeMs: number): Promise<void>;
  /** Whether brokers answer, from memory. */
  health?(): ClusterHealth;
}
