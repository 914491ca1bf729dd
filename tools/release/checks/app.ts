import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, mkdtempSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { startBroker } from '@x/broker';
import { expect, inject, onTestFinished, vi } from 'vitest';
import { ROOT } from '../src/workspace.ts';
import type { Manager } from './managers.ts';
import { sh, userEnv, writeFiles } from './shell.ts';

export const OLDEST_NODE = inject('nodes')[0]?.path ?? '';

const MEMBER_NEEDS = '{ Cluster, Consumer, ConsumerGroup, Producer, serde }';

/** Installs other makers' packages once for several apps, which find them when they are made in the folder that this gives. */
export async function installTools(names: readonly string[]): Promise<string> {
  const folder = mkdtempSync(join(inject('scratch'), 'tools-'));
  writeFiles(folder, { 'package.json': '{}' });
  await sh(`pnpm add --ignore-scripts --prefer-offline ${names.join(' ')}`, folder);
  return folder;
}

/** A user's project outside the checkout, with the tarballs in `vendor` and the files of `programs`. */
export class App {
  readonly folder: string;
  #env: NodeJS.ProcessEnv;

  constructor(node: string, parent = inject('scratch')) {
    this.folder = mkdtempSync(join(parent, 'app-'));
    this.#env = userEnv(node);
    this.write({ 'package.json': '{}' });
    cpSync(inject('tarballs'), join(this.folder, 'vendor'), { recursive: true });
    cpSync(join(import.meta.dirname, 'programs'), this.folder, { recursive: true });
  }

  /** From now on its commands run on this Node, so that one install serves several. */
  on(node: string): this {
    this.#env = userEnv(node);
    return this;
  }

  /** From now on its commands find this package manager. */
  under({ env }: Manager): this {
    this.#env = { ...this.#env, ...env };
    return this;
  }

  write(files: Record<string, string>): void {
    writeFiles(this.folder, files);
  }

  sh(script: string, env?: NodeJS.ProcessEnv): Promise<string> {
    return sh(script, this.folder, { ...this.#env, ...env });
  }

  /** What a program prints, as JSON, when it is given a broker. */
  async outputOf(file: string, node = 'node'): Promise<unknown> {
    await using broker = await startBroker({ topics: [{ name: 'orders' }] });
    return JSON.parse(await this.sh(`${node} ${file}`, { KAFKA_BROKERS: broker.brokers.join() }));
  }

  /** Writes the package `old-library`, which depends on KafkaJS, into `library`. */
  writeOldLibrary(): void {
    const library = { name: 'old-library', version: '1.0.0', dependencies: { kafkajs: '^1.16.0' } };
    this.write({
      'library/package.json': JSON.stringify(library),
      'library/index.js': "module.exports = { ...require('kafkajs'), ...require('kafkajs/package.json') };",
    });
  }

  /** None of the package's peers was installed with it. */
  async expectNoPeersOf(name: string, node = 'node'): Promise<void> {
    const peers = JSON.parse(await this.sh(`${node} peers.cjs ${name}`));
    expect(peers).toHaveProperty('node-forge');
    expect(Object.keys(peers).filter((peer) => peers[peer])).toEqual([]);
  }

  /** Writes main.mjs and main.cjs, which run programs/member.cjs on the client of that name. */
  useClient(name: string): void {
    const run = `member(${MEMBER_NEEDS});`;
    this.write({
      'main.mjs': `import ${MEMBER_NEEDS} from '${name}'; import member from './member.cjs'; ${run}`,
      'main.cjs': `const ${MEMBER_NEEDS} = require('${name}'); const member = require('./member.cjs'); ${run}`,
    });
  }

  /** The member reads back what it wrote, and heartbeats go on while its event loop is blocked. */
  async expectMemberWorks(file: string, runtime = ['node']): Promise<void> {
    await using broker = await startBroker({ topics: [{ name: 'orders' }] });
    const [command = '', ...flags] = runtime;
    const env = { ...this.#env, KAFKA_BROKERS: broker.brokers.join() };
    const child = spawn(command, [...flags, file], { cwd: this.folder, env });
    onTestFinished(() => void child.kill());
    const closed = once(child, 'close');
    const errors = child.stderr.toArray().then((chunks) => chunks.join(''));

    const lines = [];
    for await (const line of createInterface({ input: child.stdout })) {
      lines.push(line);
      if (line !== 'blocked') continue;
      const heartbeats = broker.inject({ api: 'Heartbeat', delayMs: 1, times: Number.POSITIVE_INFINITY });
      await vi.waitUntil(() => heartbeats.hits >= 3, { timeout: 60_000 });
      child.stdin.end();
    }
    expect({ lines, errors: await errors, exit: await closed }).toEqual({
      lines: ['none', 'gzip', 'snappy', 'lz4', 'blocked'],
      errors: '',
      exit: [0, null],
    });
  }

  /** Checks `code` as an ES module and as CommonJS, and the declarations that it reaches too. */
  async typeCheck(code: string): Promise<void> {
    const typeRoots = [join(ROOT, 'node_modules/@types')];
    const compilerOptions = {
      module: 'node16',
      strict: true,
      declaration: true,
      noEmit: true,
      types: ['node'],
      typeRoots,
    };
    const project = { compilerOptions, files: ['typed.mts', 'typed.cts'] };
    this.write({ 'typed.mts': code, 'typed.cts': code, 'tsconfig.json': JSON.stringify(project) });
    await sh('tsc', this.folder);
  }

  /** Compiles as TypeScript 5 does under `module: commonjs`, where it reads no package's `exports`. */
  async compileCommonJs(file: string): Promise<void> {
    const old = '--module commonjs --moduleResolution node10 --ignoreDeprecations 6.0';
    const types = `--types node --typeRoots '${join(ROOT, 'node_modules/@types')}' --skipLibCheck`;
    await sh(`tsc6 ${old} ${types} --strict --ignoreConfig ${file}`, this.folder);
  }
}

/** Fails to compile if the types of `name` are missing, or have decayed to `any`. */
export const typedUse = (name: string) => `
import { Cluster, ConsumerGroup, Producer, serde } from '${name}';
const producer = new Producer({ cluster: new Cluster({ brokers: ['localhost:9092'] }), value: serde.int32 });
producer.send({ topic: 'counts', value: 1 });
// @ts-expect-error The serde takes numbers.
producer.send({ topic: 'counts', value: 'one' });
// The declarations of these must name the types in their signatures.
export const { json } = serde;
export const lane = Cluster.prototype.lane;
export const send = Cluster.prototype.send;
export const join = ConsumerGroup.prototype.join;
`;
