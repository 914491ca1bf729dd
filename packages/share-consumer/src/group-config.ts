import { isRetriable, KafkaError, messageOf, type Target } from '@x/protocol';
import {
  brokerError,
  DescribeConfigs,
  ErrorCode,
  IncrementalAlterConfigs,
  ShareGroupDescribe,
} from '@x/protocol/messages';
import { ignore, isError, retry } from '@x/shared';
import { DEFAULT_DELIVERY_LIMIT, DeliveryLimit } from './fetching/delivery-limit.ts';
import type { Settings } from './options.ts';

const OFFSET_RESET = 'share.auto.offset.reset';
const ISOLATION = 'share.isolation.level';
const DELIVERY_LIMIT = 'share.delivery.count.limit';
/** Kafka 4.2 has the limit only among the broker's configs. */
const BROKER_DELIVERY_LIMIT = 'group.share.delivery.count.limit';

const Resource = { broker: 4, group: 32 } as const;
/** The `configSource` of a value that was set on the group. */
const SET_ON_GROUP = 8;
const SET_OPERATION = 0;
/** How long a broker is given to learn of new configs. */
const PROPAGATION_MS = 10_000;
const MAX_AGE_MS = 5_000;

type Configs = ReadonlyMap<string, { readonly value: string | null; readonly isSetOnGroup: boolean }>;

/** The configs that the brokers keep for a share group. Sets them on a new group, and reads them in any case. */
export class GroupConfig {
  readonly deliveryLimit: DeliveryLimit;
  /** Whether the brokers may hand out aborted records that the application has not asked for. */
  mustFilterAborted: boolean;
  readonly #settings: Settings;
  /** `Infinity` while there is nothing to refresh. */
  #readAt = Number.POSITIVE_INFINITY;

  constructor(settings: Settings) {
    this.#settings = settings;
    this.deliveryLimit = new DeliveryLimit(settings.maxReleaseDelayMs);
    this.mustFilterAborted = settings.isolation !== 'read-uncommitted';
  }

  /** To be awaited before joining, since the first join creates the group. */
  async prepare(signal: AbortSignal): Promise<void> {
    const { cluster, group, startFrom } = this.#settings;
    const retrying = { timeoutMs: Number.POSITIVE_INFINITY, what: 'Preparing the share group', signal };
    /** Returns an error that is not retriable, such as for a missing ACL, instead of throwing it. */
    const attempt = <T>(request: () => Promise<T>) =>
      retry(cluster, retrying, request).catch((error: KafkaError) => {
        if (signal.aborted) throw error;
        return error;
      });

    const isNew = await retry(cluster, retrying, () => this.#isNew(signal));
    const configs = await attempt(() => this.#read('any', signal));
    if (isError(configs)) {
      const start = isNew ? `starts where its ${OFFSET_RESET} says, by default at the end, and it ` : '';
      cluster.logger.warn(
        `Share group "${group.id}" ${start}is assumed to drop a record after ${DEFAULT_DELIVERY_LIMIT} deliveries, ` +
          `because its configs cannot be read. Allow DescribeConfigs and AlterConfigs on the group. ${configs.message}`,
      );
      return;
    }
    this.#adopt(configs);
    if (this.deliveryLimit.known === undefined) await this.#readBrokerLimit(signal);

    const missing = this.#wanted().filter(({ name }) => !configs.get(name)?.isSetOnGroup);
    if (missing.length === 0) return;
    const refusal = isNew ? await attempt(() => this.#set(missing, signal)) : undefined;
    if (isNew && !refusal) return this.#awaitBrokers(missing, signal);
    if (startFrom === 'latest' || configs.get(OFFSET_RESET)?.isSetOnGroup) return;
    cluster.logger.warn(
      `Share group "${group.id}" starts at the end of each partition that it has not read before. Set its ` +
        `${OFFSET_RESET} to "earliest", or pass startFrom: 'latest'. ` +
        (refusal ? refusal.message : 'The consumer sets that only on a new group.'),
    );
  }

  /** Reads the configs again in the background unless they are fresh, since an operator may have changed them. */
  refresh(): void {
    if (this.#settings.cluster.clock.now() - this.#readAt < MAX_AGE_MS) return;
    this.#readAt = this.#settings.cluster.clock.now();
    this.#read('any').then((configs) => this.#adopt(configs), ignore);
  }

  #wanted(): { name: string; value: string }[] {
    const { startFrom, isolation } = this.#settings;
    return [
      { name: OFFSET_RESET, value: startFrom },
      { name: ISOLATION, value: isolation === 'read-uncommitted' ? 'read_uncommitted' : 'read_committed' },
    ];
  }

  #adopt(configs: Configs): void {
    const { cluster, isolation } = this.#settings;
    this.#readAt = cluster.clock.now();
    this.deliveryLimit.known = Number(configs.get(DELIVERY_LIMIT)?.value) || this.deliveryLimit.known;
    const level = configs.get(ISOLATION);
    // An operator who set the group to read_uncommitted has asked for aborted records, unless the option says otherwise.
    const isAskedFor = isolation ? isolation === 'read-uncommitted' : level?.isSetOnGroup;
    this.mustFilterAborted = !isAskedFor && level?.value?.toLowerCase() !== 'read_committed';
  }

  async #isNew(signal: AbortSignal): Promise<boolean> {
    const { cluster, group } = this.#settings;
    const coordinator = { coordinator: 'group', key: group.id } as const;
    const options = { signal, minVersion: 1, requires: { feature: 'share groups (KIP-932)', kafka: '4.2' } };
    const request = { groupIds: [group.id] };
    const { body, broker } = await cluster.send(coordinator, ShareGroupDescribe, request, options);
    const errorCode = body.groups[0]?.errorCode ?? ErrorCode.NONE;
    if (errorCode === ErrorCode.NONE) return false;
    const error = brokerError(errorCode, { what: `Describing share group "${group.id}"`, broker });
    // Any other lasting refusal is for the join to report.
    if (!isRetriable(error)) return errorCode === ErrorCode.GROUP_ID_NOT_FOUND;
    cluster.forgetCoordinator(coordinator);
    throw error;
  }

  #read(target: Target, signal?: AbortSignal): Promise<Configs> {
    const keys = [OFFSET_RESET, ISOLATION, DELIVERY_LIMIT];
    return this.#describe(target, 'group', this.#settings.group.id, keys, signal);
  }

  async #readBrokerLimit(signal: AbortSignal): Promise<void> {
    const { cluster, group } = this.#settings;
    const read = (broker: number) =>
      this.#describe({ broker }, 'broker', `${broker}`, [BROKER_DELIVERY_LIMIT], signal);
    try {
      const configs = await Promise.any([...cluster.metadata().brokers.keys()].map(read));
      this.deliveryLimit.known = Number(configs.get(BROKER_DELIVERY_LIMIT)?.value) || undefined;
    } catch (error) {
      if (signal.aborted) return;
      cluster.logger.warn(
        `Share group "${group.id}" is assumed to drop a record after ${DEFAULT_DELIVERY_LIMIT} deliveries, because ` +
          `the brokers' configs cannot be read. ${messageOf((error as AggregateError).errors[0])}`,
      );
    }
  }

  async #describe(
    target: Target,
    type: keyof typeof Resource,
    resourceName: string,
    configurationKeys: string[],
    signal: AbortSignal | undefined,
  ): Promise<Configs> {
    const resources = [{ resourceType: Resource[type], resourceName, configurationKeys }];
    const { cluster } = this.#settings;
    const { body, broker } = await cluster.send(target, DescribeConfigs, { resources }, { signal });
    const { errorCode = 0, errorMessage: brokerMessage, configs = [] } = body.results[0] ?? {};
    const what = `Describing the configs of ${type} "${resourceName}"`;
    if (errorCode) throw brokerError(errorCode, { what, broker, brokerMessage });
    return new Map(
      configs.map(({ name, value, configSource }) => [
        name,
        { value, isSetOnGroup: configSource === SET_ON_GROUP },
      ]),
    );
  }

  async #set(values: readonly { name: string; value: string }[], signal: AbortSignal): Promise<undefined> {
    const { cluster, group } = this.#settings;
    const configs = values.map((value) => ({ ...value, configOperation: SET_OPERATION }));
    const resources = [{ resourceType: Resource.group, resourceName: group.id, configs }];
    const { body, broker } = await cluster.send('any', IncrementalAlterConfigs, { resources }, { signal });
    const { errorCode, errorMessage: brokerMessage } = body.responses[0] ?? {};
    const what = `Setting the configs of group "${group.id}"`;
    if (errorCode) throw brokerError(errorCode, { what, broker, brokerMessage });
  }

  /** Waits until every broker has the configs: a leader applies `share.auto.offset.reset` at the first ShareFetch. */
  async #awaitBrokers(values: readonly { name: string }[], signal: AbortSignal): Promise<void> {
    const { cluster, group } = this.#settings;
    const retrying = { timeoutMs: PROPAGATION_MS, what: 'Spreading the configs', signal };
    const confirm = async (broker: number) => {
      const configs = await this.#read({ broker }, signal);
      if (values.every(({ name }) => configs.get(name)?.isSetOnGroup)) return configs;
      const message = `Broker ${broker} has not learnt of the configs of group "${group.id}".`;
      throw new KafkaError('NOT_PROPAGATED', message, { retriable: true });
    };
    const brokers = [...cluster.metadata().brokers.keys()];
    const answers = await Promise.all(
      brokers.map((broker) => retry(cluster, retrying, () => confirm(broker)).catch(ignore)),
    );
    // If a broker has not confirmed, the consumer goes on filtering aborted records itself.
    if (answers[0] && answers.every(Boolean)) this.#adopt(answers[0]);
  }
}
