import { readFile, writeFile } from 'node:fs/promises';
import { delimiter, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { cachedFolder, resolveJars, runTool } from '@x/tool-kafka';

/** A program and its first arguments. A job follows, as JSON. */
export type Command = readonly [program: string, ...args: string[]];

const clientFile = (name: string) => fileURLToPath(new URL(`../clients/${name}`, import.meta.url));

/** KafkaJS has only gzip of its own, so it gets the fastest native codecs. */
const KAFKAJS = ['kafkajs@2.2.4', 'lz4-napi@2.10.0', 'snappy@7'];
const PLATFORMATIC = ['@platformatic/kafka@2.15.0'];
const CONFLUENT = ['@confluentinc/kafka-javascript@1.11.1'];
const CONFLUENT_REGISTRY = ['@confluentinc/schemaregistry@1.10.1'];
const KAFKAJS_REGISTRY = ['@kafkajs/confluent-schema-registry@4.1.0'];
const LIBRDKAFKA = '2.14.1';

/** Each installs its client in the user's cache, outside the workspace, unless it is there already. */
const INSTALLERS = {
  xkafka: async () => nodeClient('xkafka', clientFile('')),
  kafkajs: async () => nodeClient('kafkajs', await npmFolder('kafkajs', KAFKAJS)),
  // The program of `kafkajs`, run where that name is our adapter.
  adapter: async () => nodeClient('kafkajs', clientFile('../../kafkajs-compat')),
  platformatic: async () => nodeClient('platformatic', await npmFolder('platformatic', PLATFORMATIC)),
  confluent: async () => nodeClient('confluent', await npmFolder('confluent', CONFLUENT, buildConfluent)),
  'confluent-registry': async () =>
    avroClient('confluent', await npmFolder('confluent-registry', CONFLUENT_REGISTRY)),
  'kafkajs-registry': async () =>
    avroClient('kafkajs', await npmFolder('kafkajs-registry', KAFKAJS_REGISTRY)),
  java: installJava,
  'franz-go': installFranzGo,
} satisfies Record<string, () => Promise<Command>>;

export type Client = keyof typeof INSTALLERS;
export const CLIENTS = Object.keys(INSTALLERS) as Client[];

const commands = new Map<Client, Promise<Command>>();

/** How to run a client. Rejects if it cannot be installed here. */
export function commandFor(client: Client): Promise<Command> {
  const command = commands.get(client) ?? INSTALLERS[client]();
  commands.set(client, command);
  return command;
}

function nodeClient(name: string, home: string): Command {
  return [process.execPath, clientFile('main.js'), name, home];
}

/** Decodes Avro with a registry's client that is installed in `home`. */
export function avroClient(name: string, home = clientFile('')): Command {
  return [process.execPath, clientFile('avro.js'), name, home];
}

function npmFolder(
  name: string,
  packages: string[],
  build?: (folder: string) => Promise<unknown>,
): Promise<string> {
  return cachedFolder(`bench-${name}`, `${packages} ${process.versions.modules}`, async (draft) => {
    await writeFile(join(draft, 'package.json'), '{}');
    await runTool('npm', ['install', '--ignore-scripts', '--no-audit', '--no-fund', ...packages], draft);
    await build?.(draft);
  });
}

/** With micromamba, builds the addon on conda-forge's librdkafka. Otherwise its own script downloads one. */
async function buildConfluent(folder: string): Promise<unknown> {
  const hasMicromamba = await runTool('micromamba', ['--version']).then(Boolean, () => false);
  if (!hasMicromamba) return runTool('npm', ['rebuild'], folder);

  const packages = [`nodejs=${Number.parseInt(process.versions.node, 10)}`, `librdkafka=${LIBRDKAFKA}`];
  const home = await cachedFolder('bench-librdkafka', packages.join(), (draft) =>
    runTool('micromamba', [
      'create',
      '--yes',
      '--prefix',
      join(draft, 'env'),
      '--channel',
      'conda-forge',
      ...packages,
    ]),
  );
  const prefix = join(home, 'env');
  const nodeGyp = join(prefix, 'lib/node_modules/npm/node_modules/node-gyp/bin/node-gyp.js');
  const settings = [
    'BUILD_LIBRDKAFKA=0',
    `CXXFLAGS=-I${prefix}/include/librdkafka -I${prefix}/include`,
    `LDFLAGS=-L${prefix}/lib -Wl,-rpath,${prefix}/lib`,
    // Not the flag: node-gyp prefers the variable, which an .npmrc may have set to another Node's headers.
    `npm_config_nodedir=${prefix}`,
  ];
  const addon = join(folder, 'node_modules/@confluentinc/kafka-javascript');
  return runTool('env', [...settings, process.execPath, nodeGyp, 'rebuild'], addon);
}

async function installJava(): Promise<Command> {
  const { classpath } = await resolveJars();
  const source = clientFile('Bench.java');
  const classes = await cachedFolder('bench-java', classpath + (await readFile(source)), (draft) =>
    runTool('javac', ['--release', '17', '-proc:none', '-cp', classpath, '-d', draft, source]),
  );
  // Of the collectors, the parallel one costs the least CPU.
  const flags = ['-XX:+UseParallelGC', '-Xmx1g', '-Dorg.slf4j.simpleLogger.defaultLogLevel=error'];
  return ['java', ...flags, '-cp', classes + delimiter + classpath, 'Bench'];
}

async function installFranzGo(): Promise<Command> {
  const files = ['go.mod', 'go.sum', 'main.go'];
  const sources = await Promise.all(files.map((file) => readFile(clientFile(`franz-go/${file}`))));
  const folder = await cachedFolder('bench-franz-go', sources.join(), (draft) =>
    runTool('go', ['build', '-o', join(draft, 'bench'), '.'], clientFile('franz-go')),
  );
  return [join(folder, 'bench')];
}
