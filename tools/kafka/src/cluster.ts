import type { ChildProcess } from 'node:child_process';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { type Jars, resolveJars } from './jars.ts';
import { QUICK_JVM } from './jvm.ts';
import { configIn, kerberosProperties, startKdc } from './kdc.ts';
import { ServerNode } from './node.ts';
import type { Properties } from './options.ts';
import { type KafkaOptions, type NodeLink, type Plan, plan } from './options.ts';
import { HOST, type PortBlock, reservePorts } from './ports.ts';
import { coordinatorsAnswer, viewCluster } from './probe.ts';
import {
  makeCertificates,
  SECURE_LISTENERS,
  type Security,
  scramFlags,
  securityProperties,
  USERS,
} from './security.ts';
import {
  clusterSettings,
  type Listener,
  listenerSettings,
  rackSettings,
  tuningSettings,
  writeProperties,
} from './settings.ts';
import { formatStorage, quorumSettings, randomId } from './storage.ts';
import { removeOnExit } from './watchdog.ts';
import { prepareZooKeeper } from './zookeeper.ts';

/** Starts real Kafka, and resolves when every broker is listed and the coordinators answer. */
export async function startKafka(options: KafkaOptions = {}): Promise<KafkaCluster> {
  const planned = plan(options);
  const jars = await resolveJars(planned.version);
  const ports = await reservePorts();
  const cluster = new KafkaCluster(planned, jars, ports, await mkdtemp(join(tmpdir(), 'xkafka-')));
  try {
    await cluster.prepare();
    await cluster.heal();
    return cluster;
  } catch (error) {
    await cluster.close();
    throw error;
  }
}

/** Real brokers on loopback. They and their data go on `close`, or when this process ends. */
export class KafkaCluster {
  readonly version: string;
  /** Holds each node's settings, output and data. */
  readonly folder: string;
  readonly nodes: ServerNode[] = [];
  /** With the `zookeeper` option: its server, and the address for clients, chroot included. */
  zookeeper: { readonly server: ServerNode; readonly connect: string } | undefined;
  /** With the `secure` option. */
  security: Security | undefined;
  readonly #plan: Plan;
  readonly #jars: Jars;
  readonly #ports: PortBlock;
  readonly #listeners: Listener[] = [];
  readonly #cancelRemoval: () => void;
  #kdc: ChildProcess | undefined;

  constructor(planned: Plan, jars: Jars, ports: PortBlock, folder: string) {
    this.version = planned.version;
    this.folder = folder;
    this.#plan = planned;
    this.#jars = jars;
    this.#ports = ports;
    this.#cancelRemoval = removeOnExit(folder);
  }

  /** Plaintext addresses. */
  get brokers(): string[] {
    return this.#advertised('plaintext');
  }

  /** With the `proxy` option: addresses from which a client learns only of the proxy's ports. */
  get proxiedBrokers(): string[] {
    return this.#advertised('proxied');
  }

  node(id: number): ServerNode {
    const node = this.nodes[id - 1];
    if (!node) throw new Error(`There is no node ${id}. The ids run from 1 to ${this.nodes.length}.`);
    return node;
  }

  /** Starts or thaws whatever is down, and waits until every replica is in sync and the coordinators answer. */
  async heal(): Promise<void> {
    await this.zookeeper?.server.start();
    await Promise.all(this.nodes.map((node) => node.start()));
    for (const node of this.nodes) {
      await node.until('become ready', async () => {
        const view = await viewCluster(node.port);
        return view.brokers.length === this.nodes.length && view.inSync && coordinatorsAnswer(node.port);
      });
    }
  }

  async close(): Promise<void> {
    await Promise.all([...this.nodes, this.zookeeper?.server].map((node) => node?.retire()));
    this.#kdc?.kill('SIGKILL');
    this.#ports.release();
    await rm(this.folder, { recursive: true, force: true });
    this.#cancelRemoval();
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }

  /** Writes what the nodes need to start. `startKafka` calls it. */
  async prepare(): Promise<void> {
    const { nodes, zookeeper, secure } = this.#plan;
    if (zookeeper) {
      const server = await prepareZooKeeper(this.folder, this.#ports.take());
      this.zookeeper = { server, connect: server.address + (zookeeper === true ? '' : zookeeper) };
    }
    const controllers = await Promise.all(
      Array.from({ length: nodes }, (_, index) =>
        this.#nodeListener({ node: index + 1, listener: 'controller' }),
      ),
    );
    const voters = controllers
      .map(({ port, advertised = `${HOST}:${port}` }, index) => `${index + 1}@${advertised}`)
      .join();
    const clusterId = randomId();
    for (const [index, controller] of controllers.entries()) {
      const id = index + 1;
      if (this.zookeeper) {
        await this.#addNode(id, [], { 'broker.id': id, 'zookeeper.connect': this.zookeeper.connect });
      } else {
        await formatStorage(this.#jars, this.#formatFlags(), {
          id,
          clusterId,
          logFolder: this.#logFolder(id),
        });
        await this.#addNode(id, [controller], quorumSettings(id, voters));
      }
    }
    if (secure) this.security = await this.#makeSecurity();
  }

  async #addNode(id: number, controller: Listener[], role: Properties): Promise<void> {
    const { nodes, benchmark, secure, kerberos, nodeProxy, properties } = this.#plan;
    const port = this.#ports.take();
    const listeners = [...(await this.#clientListeners(port)), ...controller];
    if (nodeProxy) listeners.push(await this.#nodeListener({ node: id, listener: 'peers' }));
    this.#listeners.push(...listeners);
    const config = join(this.folder, `node-${id}.properties`);
    await writeProperties(config, {
      ...role,
      'log.dirs': this.#logFolder(id),
      ...listenerSettings(listeners),
      ...clusterSettings(nodes),
      ...(nodes > 1 && rackSettings(id)),
      ...tuningSettings(this.#plan),
      ...(secure ? securityProperties(this.folder) : {}),
      ...(kerberos && kerberosProperties(this.folder)),
      ...properties,
    });
    const jvm = benchmark ? ['-Xms1g', '-Xmx2g'] : ['-Xms256m', '-Xmx1g', ...QUICK_JVM];
    if (kerberos) jvm.push(`-Djava.security.krb5.conf=${configIn(this.folder)}`);
    const logging = '-Dorg.slf4j.simpleLogger.defaultLogLevel=warn';
    this.nodes.push(
      new ServerNode({
        name: `Kafka node ${id}`,
        id,
        port,
        javaArgs: [...jvm, logging, '-cp', this.#jars.classpath, 'kafka.Kafka', config],
        logFile: join(this.folder, `node-${id}.log`),
        isReady: async () => (await viewCluster(port)).brokers.includes(id),
      }),
    );
  }

  async #nodeListener(link: NodeLink): Promise<Listener> {
    const port = this.#ports.take();
    const proxied = await this.#plan.nodeProxy?.({ host: HOST, port }, link);
    const name = link.listener.toUpperCase();
    return { name, protocol: 'PLAINTEXT', port, ...(proxied && { advertised: `${HOST}:${proxied}` }) };
  }

  async #clientListeners(plaintextPort: number): Promise<Listener[]> {
    const { secure, kerberos, proxy } = this.#plan;
    const listeners: Listener[] = [
      {
        name: 'PLAINTEXT',
        protocol: 'PLAINTEXT',
        port: plaintextPort,
        advertised: `${HOST}:${plaintextPort}`,
      },
    ];
    if (proxy) {
      const port = this.#ports.take();
      const advertised = `${HOST}:${await proxy({ host: HOST, port })}`;
      listeners.push({
        name: 'PROXIED',
        protocol: secure ? 'SASL_PLAINTEXT' : 'PLAINTEXT',
        port,
        advertised,
      });
    }
    for (const [name, protocol] of secure ? Object.entries(SECURE_LISTENERS) : []) {
      const port = this.#ports.take();
      const host = protocol.endsWith('SSL') ? 'localhost' : HOST;
      listeners.push({ name: name.toUpperCase(), protocol, port, advertised: `${host}:${port}` });
    }
    if (kerberos) {
      const port = this.#ports.take();
      listeners.push({ name: 'KERBEROS', protocol: 'SASL_PLAINTEXT', port, advertised: `localhost:${port}` });
    }
    return listeners;
  }

  async #makeSecurity(): Promise<Security> {
    const brokers = {
      tls: this.#advertised('tls'),
      mtls: this.#advertised('mtls'),
      sasl: this.#advertised('sasl'),
      saslTls: this.#advertised('saslTls'),
    };
    const kdc = this.#plan.kerberos ? await startKdc(this.folder, this.#ports.take()) : undefined;
    this.#kdc = kdc?.server;
    const kerberos = kdc && { ...kdc.facts, brokers: this.#advertised('kerberos') };
    return { ...(await makeCertificates(this.folder)), folder: this.folder, brokers, users: USERS, kerberos };
  }

  #formatFlags(): string[] {
    const { features = {}, secure } = this.#plan;
    const levels = Object.entries(features).flatMap(([name, level]) => ['--feature', `${name}=${level}`]);
    return [...levels, ...(secure ? scramFlags() : [])];
  }

  #logFolder(id: number): string {
    return join(this.folder, `node-${id}`);
  }

  #advertised(listener: string): string[] {
    return this.#listeners.flatMap(({ name, advertised }) =>
      name === listener.toUpperCase() && advertised ? [advertised] : [],
    );
  }
}
