import { Admin } from '@x/admin';
import { startBroker } from '@x/broker';
import { Cluster } from '@x/net';
import { KafkaError } from '@x/protocol';
import { type NodeLink, startKafka } from '@x/tool-kafka';
import { FaultProxy } from '@x/tool-proxy';
import {
  BEATS,
  type Brief,
  CLIENTS,
  GROUPS,
  type Plan,
  partitionsOf,
  SINK,
  TOPICS,
  type Topic,
} from './plan.ts';
import type { Random } from './random.ts';

export const NODES = [1, 2, 3];

const SHARE_APIS = ['ShareGroupHeartbeat', 'ShareFetch', 'ShareAcknowledge'];

/** The node that leads a partition when the leaders are spread evenly. */
export const homeOf = (partition: number) => (partition % NODES.length) + 1;

/** Three brokers, real or embedded, with the run's topics. */
export interface Brokers {
  /** Addresses that no fault of the proxy touches. */
  readonly direct: readonly string[];
  readonly forClients: Pick<Brief, 'brokers' | 'routes'>;
  /** On the direct addresses. */
  readonly cluster: Cluster;
  readonly admin: Admin;
  /** Where the proxy's connections to a node lead. */
  portOf(node: number): number;
  kill(node: number): Promise<void>;
  /** A controlled shutdown. */
  stop(node: number): Promise<void>;
  freeze(node: number): void;
  /** The node goes on answering clients. */
  cutOff(node: number, from: NodeLink['listener']): void;
  /** Brings every node back, and waits until all replicas are in sync. */
  heal(): Promise<void>;
  /** These resolve to how many moved. None moves to a node that is down or behind. */
  moveLeaders(topic: Topic, random: Random): Promise<number>;
  moveCoordinators(random: Random): Promise<number>;
  /** Moves each partition's leader towards `homeOf` it. */
  spreadLeaders(topic: Topic): Promise<number>;
}

export async function startBrokers(
  plan: Plan,
  proxy: FaultProxy,
  owned: AsyncDisposableStack,
): Promise<Brokers> {
  const brokers = await (plan.embedded ? embedded : real)(plan, proxy, owned);
  const configs = { 'min.insync.replicas': '2' };
  await brokers.admin.createTopics(
    TOPICS.map((name) => ({ name, partitions: partitionsOf(plan, name), replicationFactor: 3, configs })),
  );
  if (plan.programs)
    await brokers.admin.createTopics([{ name: SINK, partitions: 1, replicationFactor: 3, configs }]);
  if (plan.protocol === 'share') {
    const set = {
      'share.auto.offset.reset': 'earliest',
      'share.isolation.level': 'read_committed',
      // The broker drops a record after this many deliveries, which would look like a skip.
      'share.delivery.count.limit': '10',
      ...(plan.timing !== 'kafka' && { 'share.record.lock.duration.ms': '6000' }),
    };
    await brokers.admin.alterConfigs([{ type: 'group', name: GROUPS.reader, set }]);
  }
  return brokers;
}

function connect(brokers: readonly string[], owned: AsyncDisposableStack) {
  const quiet = () => {};
  const logger = { debug: quiet, info: quiet, warn: quiet, error: quiet };
  const cluster = owned.use(new Cluster({ brokers, clientId: 'chaos', logger }));
  return { cluster, admin: new Admin({ cluster }) };
}

/** A move that meets another fault is simply not made. */
function noMove(error: unknown): 0 {
  if (error instanceof KafkaError) return 0;
  throw error;
}

/** A node's own clients have its id in theirs: `2`, `raft-client-2`, `broker-2-fetcher-0`. */
function nodeOf(clientId: string): number {
  return Number(/\d+/.exec(clientId)?.[0]);
}

async function real(plan: Plan, proxy: FaultProxy, owned: AsyncDisposableStack): Promise<Brokers> {
  const ports: number[] = [];
  const betweenNodes = owned.adopt(await FaultProxy.start(), (started) => started.close());
  const nodeLinks = new Map<number, NodeLink>();
  const reconnects: (() => void)[] = [];
  const kafka = owned.use(
    await startKafka({
      nodes: NODES.length,
      timing: plan.timing,
      secure: plan.wide,
      proxy(target) {
        ports.push(target.port);
        return proxy.listen(target);
      },
      ...(plan.wide && {
        nodeProxy(target, link) {
          nodeLinks.set(target.port, link);
          return betweenNodes.listen(target);
        },
      }),
      features: { 'transaction.version': plan.transactionVersion },
    }),
  );
  const { cluster, admin } = connect(kafka.brokers, owned);
  const coordinating = ['__consumer_offsets', '__transaction_state'];
  if (plan.protocol === 'share') coordinating.push('__share_group_state');

  /** Makes another replica the preferred one, and elects it. */
  async function move(topic: string, choose: (leader: number, partition: number) => number): Promise<number> {
    const call = { signal: AbortSignal.timeout(BEATS.request * plan.beatMs) };
    const [described] = await admin.describeTopics([topic], call);
    const moves = (described?.partitions ?? []).flatMap(({ partition, leader, isr }) => {
      const replicas = NODES.map((_, index) => ((choose(leader, partition) - 1 + index) % NODES.length) + 1);
      return leader > 0 && isr.includes(replicas[0] as number) ? { topic, partition, replicas } : [];
    });
    if (moves.length === 0) return 0;
    const elections = await admin.electLeaders(await admin.reassignPartitions(moves, call), call);
    return elections.filter(({ elected }) => elected).length;
  }

  function moveOn(topic: string, random: Random): Promise<number> {
    const step = random.between(1, NODES.length - 1);
    return move(topic, (leader) => leader + step).catch(noMove);
  }

  return {
    direct: kafka.brokers,
    forClients: { brokers: kafka.proxiedBrokers },
    cluster,
    admin,
    portOf: (node) => ports[node - 1] as number,
    kill: (node) => kafka.node(node).kill(),
    stop: (node) => kafka.node(node).stop(),
    freeze: (node) => kafka.node(node).freeze(),
    cutOff(node, from) {
      const reconnect = betweenNodes.silence(({ target, clientId }) => {
        const to = nodeLinks.get(target.port);
        return to?.listener === from && (to.node === node || nodeOf(clientId) === node);
      });
      reconnects.push(reconnect);
    },
    heal() {
      for (const reconnect of reconnects.splice(0)) reconnect();
      return kafka.heal();
    },
    moveLeaders: moveOn,
    moveCoordinators: (random) => moveOn(random.pick(coordinating), random),
    spreadLeaders: (topic) => move(topic, (_, partition) => homeOf(partition)).catch(noMove),
  };
}

async function embedded(plan: Plan, proxy: FaultProxy, owned: AsyncDisposableStack): Promise<Brokers> {
  const broker = owned.use(
    await startBroker({
      nodes: NODES.length,
      transactionVersion: plan.transactionVersion,
      consumerSessionTimeoutMs: BEATS.session * plan.beatMs,
      replicaLagMs: BEATS.request * plan.beatMs,
    }),
  );
  const routes: Record<number, number> = {};
  for (const address of broker.brokers) {
    const { hostname: host, port } = new URL(`kafka://${address}`);
    routes[Number(port)] = await proxy.listen({ host, port: Number(port) });
  }
  const down = new Set<number>();
  const holds: { clear(): void }[] = [];
  const forever = { delayMs: Infinity, times: Infinity };
  const stop = (node: number) => broker.stopNode(node).then(() => void down.add(node));
  const count = async (moves: Promise<number>[]) =>
    (await Promise.all(moves.map((move) => move.catch(noMove)))).filter((leader) => leader > 0).length;
  const move = (topic: Topic, to?: (partition: number) => number) =>
    count(
      Array.from({ length: partitionsOf(plan, topic) }, (_, partition) =>
        broker.moveLeader({ topic, partition }, to?.(partition)),
      ),
    );
  const coordinated = [
    ...Object.values(GROUPS).map((group) => ({ group })),
    ...Array.from({ length: CLIENTS.copier }, (_, index) => ({ transactionalId: `copier${index + 1}` })),
  ];

  return {
    direct: broker.brokers,
    forClients: { brokers: broker.brokers, routes },
    ...connect(broker.brokers, owned),
    portOf: (node) => Number(broker.brokers[node - 1]?.split(':')[1]),
    kill: stop,
    stop,
    // A node has no process of its own to halt, so it stops replicating and holds what matters to the clients.
    freeze(node) {
      holds.push(broker.inject({ api: 'Fetch', on: 'reply', follower: node, ...forever }));
      for (const api of [
        'Produce',
        'Fetch',
        'Heartbeat',
        'ConsumerGroupHeartbeat',
        'OffsetCommit',
        'EndTxn',
        ...SHARE_APIS,
      ])
        holds.push(broker.inject({ api, node, ...forever }));
    },
    // Only from its peers, since the embedded controller is reached without a connection.
    cutOff(node) {
      for (const follower of NODES) {
        const leader = follower === node ? undefined : node;
        holds.push(broker.inject({ api: 'Fetch', on: 'reply', follower, node: leader, ...forever }));
      }
    },
    async heal() {
      for (const hold of holds.splice(0)) hold.clear();
      for (const node of down) await broker.startNode(node);
      down.clear();
      await broker.inSync();
    },
    moveLeaders: (topic) => move(topic),
    spreadLeaders: (topic) => move(topic, homeOf),
    moveCoordinators: (random) => count([broker.moveCoordinator(random.pick(coordinated))]),
  };
}
