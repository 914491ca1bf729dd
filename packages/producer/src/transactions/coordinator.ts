import { byTopic, commitParts, retry, sleep } from '@x/net/internal';
import {
  type Api,
  type CoordinatorTarget,
  type GroupIdentity,
  KafkaError,
  type PartitionOffset,
  type RequestBody,
  type RequestOptions,
  type TopicPartition,
} from '@x/protocol';
import {
  AddOffsetsToTxn,
  AddPartitionsToTxn,
  brokerError,
  EndTxn,
  ErrorCode,
  InitProducerId,
  TxnOffsetCommit,
} from '@x/protocol/internal';
import type { Settings } from '../options.ts';
import type { ProducerIdentity } from '../sequence.ts';

/** The last transaction's markers are usually written within a few ms, and the next must not wait much longer. */
const CONCURRENT_DELAYS_MS = [2, 4, 8, 16];
const MOVED: readonly number[] = [ErrorCode.NOT_COORDINATOR, ErrorCode.COORDINATOR_NOT_AVAILABLE];
/** A coordinator also gives these when it has appended to its log and cannot tell whether the entry will last. */
const INCONCLUSIVE: readonly number[] = [
  ...MOVED,
  ErrorCode.COORDINATOR_LOAD_IN_PROGRESS,
  ErrorCode.REQUEST_TIMED_OUT,
  ErrorCode.UNKNOWN_SERVER_ERROR,
];
const ABOUT_A_TOPIC: readonly number[] = [
  ErrorCode.OFFSET_METADATA_TOO_LARGE,
  ErrorCode.TOPIC_AUTHORIZATION_FAILED,
  ErrorCode.UNKNOWN_TOPIC_OR_PARTITION,
];
const GROUP_FENCING = {
  minVersion: 3,
  requires: { feature: "committing a group member's offsets in a transaction", kafka: '2.5' },
};

/** What a reply says of the whole request, or of one partition. */
interface Verdict extends Partial<TopicPartition> {
  readonly errorCode: number;
}

interface Call<Request, Response> {
  readonly what: string;
  readonly api: Api<Request, Response>;
  readonly body: RequestBody<Request>;
  readonly versions: RequestOptions;
  verdicts(response: Response): Verdict[];
  readonly target?: CoordinatorTarget;
  /** Ends the retries, but lets a request that is under way finish. */
  readonly giveUp?: AbortSignal;
}

/** The requests of transactions, each repeated while it fails for passing reasons. */
export class Coordinator {
  /** Whether the cluster runs KIP-890's protocol: partitions enrol themselves, and every end bumps the epoch. */
  version2 = false;
  /** Counts the attempts whose effect is unknown, and which may even be still to come. */
  inconclusiveAttempts = 0;
  readonly transactionalId: string;
  readonly #settings: Settings;
  readonly #target: CoordinatorTarget;
  readonly #shutdown: AbortSignal;

  constructor(settings: Settings, transactionalId: string, shutdown: AbortSignal) {
    this.transactionalId = transactionalId;
    this.#settings = settings;
    this.#target = { coordinator: 'transaction', key: transactionalId };
    this.#shutdown = shutdown;
  }

  /** Fences earlier holders of the id. Given `current`, it bumps the epoch unless that is itself fenced (KIP-360). */
  async initProducerId(current: ProducerIdentity | undefined): Promise<ProducerIdentity> {
    const { transport, transactionTimeoutMs, deliveryTimeoutMs: timeoutMs } = this.#settings;
    const what = `Starting transactional id "${this.transactionalId}"`;
    const signal = this.#shutdown;
    const { apis, features } = await retry(transport, { what, timeoutMs, signal }, () =>
      transport.capabilities(this.#target, { signal }),
    );
    const { producerId, producerEpoch } = await this.#call({
      what,
      api: InitProducerId,
      body: (version) => ({ ...this.#fields(version >= 3 ? current : undefined), transactionTimeoutMs }),
      versions: { maxVersion: 5 },
      verdicts: (response) => [response],
    });
    this.version2 =
      (features.get('transaction.version') ?? 0) >= 2 && (apis.get(EndTxn.key)?.maxVersion ?? 0) >= 5;
    return { producerId, producerEpoch, transactional: true };
  }

  async addPartitions(
    identity: ProducerIdentity,
    partitions: TopicPartition[],
    giveUp: AbortSignal,
  ): Promise<void> {
    const topics = byTopic(partitions).map(([name, items]) => ({
      name,
      partitions: items.map((item) => item.partition),
    }));
    await this.#call({
      what: `Adding partitions to transaction "${this.transactionalId}"`,
      api: AddPartitionsToTxn,
      body: {
        v3AndBelowTransactionalId: this.transactionalId,
        v3AndBelowProducerId: identity.producerId,
        v3AndBelowProducerEpoch: identity.producerEpoch,
        v3AndBelowTopics: topics,
      },
      // Later versions are for brokers.
      versions: { maxVersion: 3 },
      verdicts: (response) =>
        response.resultsByTopicV3AndBelow.flatMap(({ name: topic, resultsByPartition }) =>
          resultsByPartition.map((each) => ({
            topic,
            partition: each.partitionIndex,
            errorCode: each.partitionErrorCode,
          })),
        ),
      giveUp,
    });
  }

  async addGroup(identity: ProducerIdentity, groupId: string, giveUp: AbortSignal): Promise<void> {
    await this.#call({
      what: `Adding group "${groupId}" to transaction "${this.transactionalId}"`,
      api: AddOffsetsToTxn,
      body: { ...this.#fields(identity), groupId },
      versions: {},
      verdicts: (response) => [response],
      giveUp,
    });
  }

  /** The group refuses the offsets if `member` has been replaced (KIP-447). */
  async commitOffsets(
    identity: ProducerIdentity,
    member: GroupIdentity,
    offsets: readonly PartitionOffset[],
    giveUp: AbortSignal,
  ): Promise<void> {
    for (const part of commitParts(member.groupId, offsets))
      await this.#commitPart(identity, member, part, giveUp);
  }

  async #commitPart(
    identity: ProducerIdentity,
    { groupId, memberId, generation, instanceId }: GroupIdentity,
    offsets: readonly PartitionOffset[],
    giveUp: AbortSignal,
  ): Promise<void> {
    const topics = byTopic(offsets).map(([name, items]) => ({
      name,
      partitions: items.map(({ partition, offset, leaderEpoch, metadata }) => ({
        partitionIndex: partition,
        committedOffset: offset,
        committedLeaderEpoch: leaderEpoch,
        committedMetadata: metadata ?? '',
      })),
    }));
    const member = { memberId, generationIdOrMemberEpoch: generation, groupInstanceId: instanceId };
    await this.#call({
      what: `Committing offsets of group "${groupId}" in transaction "${this.transactionalId}"`,
      api: TxnOffsetCommit,
      target: { coordinator: 'group', key: groupId },
      body: { ...this.#fields(identity), groupId, ...member, topics },
      versions: { maxVersion: this.version2 ? 5 : 4, ...(memberId === '' ? {} : GROUP_FENCING) },
      verdicts: (response) =>
        response.topics.flatMap(({ name: topic, partitions }) =>
          partitions.map(({ partitionIndex: partition, errorCode }) => ({ topic, partition, errorCode })),
        ),
      giveUp,
    });
  }

  /** Returns the identity for the next transaction. */
  async end(identity: ProducerIdentity, committed: boolean): Promise<ProducerIdentity> {
    const { producerId, producerEpoch } = await this.#call({
      what: `${committed ? 'Committing' : 'Aborting'} transaction "${this.transactionalId}"`,
      api: EndTxn,
      body: { ...this.#fields(identity), committed },
      versions: { maxVersion: this.version2 ? 5 : 4 },
      verdicts: (response) => [response],
    });
    return producerId < 0n ? identity : { producerId, producerEpoch, transactional: true };
  }

  #fields(identity: ProducerIdentity | undefined) {
    const { transactionalId } = this;
    return { transactionalId, producerId: identity?.producerId, producerEpoch: identity?.producerEpoch };
  }

  async #call<Request, Response>(call: Call<Request, Response>): Promise<Response> {
    const { transport, deliveryTimeoutMs: timeoutMs, missingTopicWaitMs } = this.#settings;
    const { what, giveUp: signal = this.#shutdown } = call;
    let missingSince: number | undefined;
    const result = await retry(transport, { what, timeoutMs, signal }, () =>
      this.#attemptInTurn(call, signal).catch((error: unknown) => {
        if (!(error instanceof KafkaError && error.code === 'UNKNOWN_TOPIC_OR_PARTITION')) throw error;
        missingSince ??= transport.clock.now();
        if (transport.clock.now() - missingSince < missingTopicWaitMs) throw error;
        return error;
      }),
    );
    if (result instanceof KafkaError) throw result;
    return result;
  }

  async #attemptInTurn<Request, Response>(
    call: Call<Request, Response>,
    signal: AbortSignal,
  ): Promise<Response> {
    for (const delayMs of CONCURRENT_DELAYS_MS) {
      try {
        return await this.#attempt(call);
      } catch (error) {
        if (!(error instanceof KafkaError && error.code === 'CONCURRENT_TRANSACTIONS')) throw error;
        await sleep(this.#settings.transport.clock, delayMs, signal);
      }
    }
    return this.#attempt(call);
  }

  async #attempt<Request, Response>(call: Call<Request, Response>): Promise<Response> {
    const { transport } = this.#settings;
    const { what, target = this.#target } = call;
    const options = { ...call.versions, signal: this.#shutdown };
    const { body, broker } = await transport
      .send(target, call.api, call.body, options)
      .catch((error: unknown) => {
        if (!(error instanceof KafkaError && error.outcome === 'not-written')) this.inconclusiveAttempts++;
        throw error;
      });
    const failures = call.verdicts(body).filter(({ errorCode }) => errorCode !== ErrorCode.NONE);
    const failure =
      failures.find(({ errorCode }) => errorCode !== ErrorCode.OPERATION_NOT_ATTEMPTED) ?? failures[0];
    if (!failure) return body;
    const { errorCode: code, topic, partition } = failure;
    if (MOVED.includes(code)) transport.forgetCoordinator(target);
    if (INCONCLUSIVE.includes(code)) this.inconclusiveAttempts++;
    if (!ABOUT_A_TOPIC.includes(code)) throw brokerError(code, { what, broker });
    throw brokerError(code, {
      what: `${what}, for partition ${partition} of topic "${topic}",`,
      broker,
      topic,
      partition,
    });
  }
}
