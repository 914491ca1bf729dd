import { type ClusterMetadata, KafkaError, type LeaderHint } from '@x/protocol';
import { ErrorCode, Produce, type ProduceRequest } from '@x/protocol/messages';
import { BatchReader } from '@x/protocol/records';
import { sleep } from '@x/shared';
import { FakeClock, fakeTransport, seededRandom } from '@x/testkit';
import { ModelLog, recordsOf } from './model-log.ts';

export const BROKERS = [1, 2, 3];
/** A value that the model's logs refuse, as a compacted topic refuses a record without a key. */
export const POISON = 'poison';

/** The chance of each fault, for each request or partition. */
export interface Faults {
  refuseConnection?: number;
  loseRequest?: number;
  /** The request is given up for lost, and arrives much later. */
  lateRequest?: number;
  loseReply?: number;
  errorBeforeAppend?: number;
  errorAfterAppend?: number;
}

interface Socket {
  broken: boolean;
  /** Whether requests that were on their way when it broke still arrive. */
  delivers: boolean;
  busyUntil: number;
  pending: Set<(error: Error) => void>;
}

/** Three brokers and a network in memory, on a fake clock, behind as much of `Transport` as a producer uses. */
export class ModelCluster {
  readonly clock = new FakeClock();
  readonly random: () => number;
  readonly topics = new Map<string, ModelLog[]>();
  readonly requests: { broker: number; at: number; body: ProduceRequest }[] = [];
  /** Broken promises of the producer, other than those that the logs show. */
  readonly violations: string[] = [];
  faults: Faults = {};
  latencyMs = (_broker?: number) => 1 + this.random() * 10;
  maxMessageBytes = 1_000_000;
  metadataFails = false;
  mostInFlight = 0;
  producerIds = 0;
  firstEpoch = 0;
  watched: string[] = [];
  #known: ClusterMetadata = {
    clusterId: null,
    controllerId: 1,
    brokers: new Map(BROKERS.map((id) => [id, { id, host: 'model', port: id, rack: `rack-${id}` }])),
    topics: new Map(),
  };
  readonly #watchers = new Set<(metadata: ClusterMetadata) => void>();
  readonly #sockets = new Map<number, Socket>();

  constructor(seed: number, topics: Record<string, number>) {
    this.random = seededRandom(seed);
    for (const [name, partitions] of Object.entries(topics)) this.createTopic(name, partitions);
  }

  createTopic(name: string, partitions: number) {
    this.topics.set(
      name,
      Array.from({ length: partitions }, (_, index) => new ModelLog(1 + (index % 3))),
    );
  }

  log(topic: string, partition = 0) {
    return this.topics.get(topic)?.[partition] as ModelLog;
  }

  values(topic: string, partition = 0) {
    return this.log(topic, partition).records.map((record) => String(record.value));
  }

  moveLeader(log: ModelLog, to: number) {
    log.leader = to;
    log.leaderEpoch++;
  }

  readonly transport = fakeTransport({
    clientId: 'model',
    clock: this.clock,
    random: () => this.random(),
    metadata: () => this.#known,
    refreshMetadata: ({ topics = [] }) => this.#refresh(topics),
    watchMetadata: (interest: { topics: string[] }, listener: (metadata: ClusterMetadata) => void) => {
      const update = ({ topics }: typeof interest) => {
        this.watched = topics;
      };
      update(interest);
      this.#watchers.add(listener);
      return { update, close: () => this.#watchers.delete(listener) };
    },
    hintLeaders: (hints: LeaderHint[]) => this.#hint(hints),
    send: async () => {
      await sleep(this.clock, this.latencyMs());
      const errorCode = this.#happens('errorBeforeAppend') ? ErrorCode.COORDINATOR_LOAD_IN_PROGRESS : 0;
      return {
        body: {
          errorCode,
          producerId: errorCode ? -1n : BigInt(this.producerIds++),
          producerEpoch: this.firstEpoch,
        },
      };
    },
    lane: () => ({
      send: ({ broker }: { broker: number }, _api: unknown, body: ProduceRequest) =>
        this.#produce(broker, body),
      close: () => {
        for (const socket of this.#sockets.values()) this.#break(socket, false);
      },
    }),
  });

  #happens(fault: keyof Faults) {
    return this.random() < (this.faults[fault] ?? 0);
  }

  async #refresh(names: string[]) {
    await sleep(this.clock, 50);
    if (this.metadataFails)
      throw new KafkaError('CONNECTION_FAILED', 'No broker answers.', { retriable: true });
    const topics = new Map(this.#known.topics);
    for (const name of [...names, ...topics.keys()]) {
      const logs = this.topics.get(name);
      const partitions = (logs ?? []).map(({ leader, leaderEpoch }, partition) => ({
        partition,
        leader,
        leaderEpoch,
        replicas: BROKERS,
        isr: BROKERS,
      }));
      topics.set(name, {
        name,
        id: null,
        errorCode: logs ? 0 : ErrorCode.UNKNOWN_TOPIC_OR_PARTITION,
        internal: false,
        partitions,
      });
    }
    return this.#publish(topics);
  }

  #hint(hints: LeaderHint[]) {
    const topics = new Map(this.#known.topics);
    for (const { topic: name, partition, leader, leaderEpoch } of hints) {
      const topic = topics.get(name);
      const old = topic?.partitions[partition];
      if (topic && old && old.leaderEpoch < leaderEpoch)
        topics.set(name, {
          ...topic,
          partitions: topic.partitions.with(partition, { ...old, leader, leaderEpoch }),
        });
    }
    this.#publish(topics);
  }

  #publish(topics: ClusterMetadata['topics']) {
    this.#known = { ...this.#known, topics };
    for (const watcher of this.#watchers) watcher(this.#known);
    return this.#known;
  }

  async #produce(broker: number, request: ProduceRequest) {
    if (this.#happens('refuseConnection'))
      throw new KafkaError('CONNECTION_FAILED', 'Refused.', { retriable: true, outcome: 'not-written' });
    const encode = () => Buffer.concat(Produce.request.encode(request, 12));
    const bytes = encode();
    const body = Produce.request.decode(bytes, 12);
    this.requests.push({ broker, at: this.clock.now(), body });
    try {
      const reply = Buffer.concat(Produce.response.encode(await this.#carry(broker, body), 12));
      return {
        body: Produce.response.decode(reply, 12),
        version: 12,
        broker: { id: broker, host: 'model', port: broker },
      };
    } finally {
      if (!encode().equals(bytes)) this.violations.push('A batch changed while a socket held it.');
    }
  }

  #carry(broker: number, body: ProduceRequest) {
    let socket = this.#sockets.get(broker);
    if (!socket || socket.broken)
      socket = { broken: false, delivers: true, busyUntil: 0, pending: new Set() };
    this.#sockets.set(broker, socket);
    socket.busyUntil = Math.max(socket.busyUntil + 0.01, this.clock.now() + this.latencyMs(broker));
    return new Promise<object>((resolve, reject) => {
      socket.pending.add(reject);
      this.mostInFlight = Math.max(this.mostInFlight, socket.pending.size);
      this.clock.setTimer(socket.busyUntil - this.clock.now(), () => {
        if (!socket.broken && this.#happens('loseRequest')) this.#break(socket, false);
        if (!socket.broken && this.#happens('lateRequest')) {
          this.#break(socket, false);
          this.clock.setTimer(this.random() * 500, () => this.#handle(broker, body));
        }
        if (!socket.delivers) return;
        const reply = this.#handle(broker, body);
        if (!socket.broken && this.#happens('loseReply')) this.#break(socket, this.random() < 0.5);
        if (socket.pending.delete(reject)) resolve(reply);
      });
    });
  }

  #break(socket: Socket, delivers: boolean) {
    Object.assign(socket, { broken: true, delivers });
    const error = new KafkaError('CONNECTION_LOST', 'The socket broke.', {
      retriable: true,
      outcome: 'unknown',
    });
    for (const reject of socket.pending) reject(error);
    socket.pending.clear();
  }

  #handle(broker: number, { topicData }: ProduceRequest) {
    return {
      responses: topicData.map(({ name, partitionData }) => ({
        name,
        partitionResponses: partitionData.map(({ index, records }) => ({
          index,
          ...this.#write(broker, name, index, records as Buffer),
        })),
      })),
    };
  }

  #write(broker: number, topic: string, partition: number, bytes: Buffer) {
    const log = this.log(topic, partition);
    if (!log) return { errorCode: ErrorCode.UNKNOWN_TOPIC_OR_PARTITION };
    if (log.leader !== broker)
      return {
        errorCode: ErrorCode.NOT_LEADER_OR_FOLLOWER,
        currentLeader: { leaderId: log.leader, leaderEpoch: log.leaderEpoch },
      };
    if (this.#happens('errorBeforeAppend')) return { errorCode: ErrorCode.NOT_ENOUGH_REPLICAS };
    if (bytes.length > this.maxMessageBytes) return { errorCode: ErrorCode.MESSAGE_TOO_LARGE };
    const batch = new BatchReader(bytes, { topic, partition }).next();
    if (!batch) throw new Error('A request carried no whole batch.');
    const recordErrors = recordsOf(batch).flatMap(({ value }, batchIndex) =>
      String(value).endsWith(POISON) ? [{ batchIndex }] : [],
    );
    if (recordErrors.length > 0) return { errorCode: ErrorCode.INVALID_RECORD, recordErrors };
    const result = log.append(batch);
    if (result.errorCode !== 0 || !this.#happens('errorAfterAppend')) return result;
    return {
      errorCode: this.random() < 0.5 ? ErrorCode.REQUEST_TIMED_OUT : ErrorCode.NOT_LEADER_OR_FOLLOWER,
    };
  }

  /** Runs the clock until `promise` has settled. */
  async until<T>(promise: Promise<T>, limitMs = 600_000): Promise<T> {
    let settled = false;
    const done = () => {
      settled = true;
    };
    promise.then(done, done);
    for (let waited = 0; !settled; waited += 20) {
      if (waited > limitMs) throw new Error(`Not settled after ${limitMs} ms of simulated time.`);
      await this.clock.advance(20);
    }
    return promise;
  }
}
