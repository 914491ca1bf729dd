import {
  type Abortable,
  type Api,
  type BrokerMetadata,
  type Capabilities,
  type Clock,
  type ClusterHealth,
  type ClusterMetadata,
  type CoordinatorTarget,
  KafkaError,
  type Lane,
  type LeaderHint,
  type Logger,
  type MetadataInterest,
  type MetadataWatch,
  type Portable,
  type Reply,
  type RequestBody,
  type RequestOptions,
  type Target,
  type Transport,
} from '@x/protocol';
import { abortable, checkOptions, ignore, rule } from '@x/shared';
import { exportSettings } from './connection/portable.ts';
import { type LinkSettings, linkSettings } from './connection/settings.ts';
import { Credentials } from './credentials/credentials.ts';
import { type ClusterOptions, checkClusterOptions, defaultLogger } from './options.ts';
import { RoutedLane } from './routing/lane.ts';
import { Router } from './routing/router.ts';

/** The connections to one Kafka cluster, shared by its producers, consumers and admins. It connects on first use. */
export class Cluster implements Transport, AsyncDisposable {
  readonly clientId: string;
  readonly clock: Clock;
  readonly logger: Logger;
  // Private, so that `inspect` shows no credential.
  readonly #settings: LinkSettings;
  readonly #credentials: Credentials;
  readonly #router: Router;
  readonly #shared: RoutedLane;

  constructor(options: ClusterOptions) {
    checkClusterOptions(options);
    const { brokers, logger = defaultLogger, metadataMaxAgeMs = 10_000, autoCreateTopics = false } = options;
    const plain = linkSettings({ ...options, tls: undefined, sasl: undefined });
    this.#credentials = new Credentials(options, { ...plain, logger });
    this.#settings = { ...plain, tls: this.#credentials.tls, sasl: this.#credentials.sasl };
    this.clientId = this.#settings.clientId;
    this.clock = this.#settings.clock;
    this.logger = logger;
    this.#router = new Router({ ...this.#settings, brokers, logger, metadataMaxAgeMs, autoCreateTopics });
    this.#shared = new RoutedLane('general requests', this.#router);
  }

  random(): number {
    return this.#settings.random();
  }

  send<Request, Response>(
    target: Target,
    api: Api<Request, Response>,
    body: RequestBody<Request>,
    options?: RequestOptions,
  ): Promise<Reply<Response>> {
    return this.#shared.send(target, api, body, options);
  }

  lane(purpose: string): Lane {
    return new RoutedLane(purpose, this.#router);
  }

  capabilities(target: Target, options?: Abortable): Promise<Capabilities> {
    return this.#shared.capabilities(target, options);
  }

  metadata(): ClusterMetadata {
    return this.#router.metadata.current;
  }

  refreshMetadata(interest?: MetadataInterest, options?: Abortable): Promise<ClusterMetadata> {
    return abortable(this.#router.metadata.refresh(interest), options?.signal);
  }

  watchMetadata(interest: MetadataInterest, listener: (metadata: ClusterMetadata) => void): MetadataWatch {
    return this.#router.metadata.watch(interest, listener);
  }

  hintLeaders(hints: readonly LeaderHint[], brokers: readonly BrokerMetadata[]): void {
    this.#router.metadata.hint(hints, brokers);
  }

  forgetCoordinator(target: CoordinatorTarget): void {
    this.#router.coordinators.forget(target);
  }

  portable(): Portable {
    return exportSettings(this.#settings, this.#credentials);
  }

  refreshCredentials(maxAgeMs: number): Promise<void> {
    return this.#credentials.refresh(maxAgeMs);
  }

  /** The state for a readiness probe, from memory. It starts the first contact, which would otherwise wait for work. */
  health(): ClusterHealth {
    return this.#router.metadata.health();
  }

  /**
   * Refuses new requests, waits for those that brokers already have, and closes the sockets. Close producers
   * and consumers first. `signal`, or `requestTimeoutMs`, ends the wait and rejects what is pending.
   */
  async close(options: Abortable = {}): Promise<void> {
    checkOptions('Cluster.close', options, { signal: rule.signal });
    const closed = new KafkaError(
      'CLOSED',
      'The Cluster is closed. Close it after its producers, consumers and admins.',
    );
    const timer = this.clock.setTimer(this.#settings.requestTimeoutMs, () => this.#router.cut(closed));
    await abortable(this.#router.drain(closed), options.signal).catch(ignore);
    timer.cancel();
    this.#router.cut(closed);
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }
}
