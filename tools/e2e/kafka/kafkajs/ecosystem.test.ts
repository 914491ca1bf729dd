import { once } from 'node:events';
import { cp, mkdir, mkdtemp, readFile, rm, symlink, writeFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import { test as base, describe, expect, Program } from '@x/testkit/fixtures';

const path = (relative: string) => fileURLToPath(new URL(`../../../../${relative}`, import.meta.url));
const COMPAT = path('tools/kafkajs-compat');
const THEIR_TYPES = path('tools/e2e/node_modules/kafkajs/types/index.d.ts');

const test = base.extend({
  /** Runs a program on the built packages, and waits for it to end by itself. */
  run: ({ brokers, groupId, own }, use) =>
    use(async (args: string[], env = {}) => {
      const program = own(
        new Program(process.execPath, args, { KAFKA_BROKERS: brokers.join(), GROUP: groupId, ...env }),
      );
      await program.succeeded();
      return program;
    }),
  compile: ({ own }, use) =>
    use((...args: string[]) => own(new Program(path('node_modules/.bin/tsc'), args)).succeeded()),
  folder: async ({ own }, use) => {
    const folder = await mkdtemp(join(tmpdir(), 'xkafka-kafkajs-'));
    own({ close: () => rm(folder, { recursive: true }) });
    await use(folder);
  },
});

describe.concurrent('under the name kafkajs', () => {
  test('a NestJS microservice does events, request and reply, and shuts down', async ({
    compile,
    run,
    createTopic,
    admin,
    groupId,
  }) => {
    const [EVENTS, REQUESTS] = await Promise.all([createTopic(), createTopic({ partitions: 2 })]);
    await Promise.all([
      createTopic({ name: `${REQUESTS}.reply`, partitions: 2 }),
      compile('--project', COMPAT),
    ]);
    const { events } = await run([join(COMPAT, 'dist/nest.js')], { EVENTS, REQUESTS });
    expect(events).toEqual([
      { name: 'event', value: { id: 7 } },
      { name: 'replies', value: [{ total: 3 }, { total: 12 }] },
      { name: 'refusal', value: { status: 'error', message: 'No prices' } },
      { name: 'shutdown' },
    ]);
    expect(await admin.describeGroups([`${groupId}-server`, `${groupId}-client`])).toMatchObject([
      { members: [] },
      { members: [] },
    ]);
    const offsets = await admin.listGroupOffsets(`${groupId}-server`);
    expect(offsets.reduce((sum, { offset }) => sum + offset, 0)).toBe(4);
  });

  test("one program compiles against KafkaJS's types and ours, which lack none of their names", async ({
    compile,
    folder,
  }) => {
    const names = [
      ...(await readFile(THEIR_TYPES, 'utf8')).matchAll(
        /^(?:export )?(?:type|interface|class|enum|const|var) (\w+)/gm,
      ),
    ]
      .map(([, name]) => name)
      .filter((name) => name !== 'Without' && name !== 'XOR');
    expect(names.length).toBeGreaterThan(150);
    await writeFile(join(folder, 'names.ts'), `export type { ${[...new Set(names)]} } from 'kafkajs';`);
    for (const types of [THEIR_TYPES, path('packages/kafkajs/dist/index.d.cts')]) {
      const compilerOptions = {
        strict: true,
        noEmit: true,
        module: 'node16',
        types: ['node'],
        typeRoots: [path('node_modules/@types')],
        paths: { kafkajs: [types] },
      };
      const files = [join(COMPAT, 'programs/typed.ts'), 'names.ts'];
      await writeFile(join(folder, 'tsconfig.json'), JSON.stringify({ compilerOptions, files }));
      expect(await compile('--project', folder)).toEqual([]);
    }
  });

  test('the schema registry package encodes and decodes, in an ES module', async ({
    run,
    createTopic,
    own,
  }) => {
    let schema: string;
    const registry = createServer(async (request, response) => {
      if (request.method === 'POST') ({ schema } = JSON.parse(await text(request)));
      const answers = {
        '/subjects/shop.Order/versions': { id: 1 },
        '/schemas/ids/1': { schema },
        '/config/shop.Order': { compatibilityLevel: 'BACKWARD' },
      };
      const answer = answers[request.url];
      response
        .writeHead(answer ? 200 : 404, { 'content-type': 'application/json', connection: 'close' })
        .end(JSON.stringify(answer));
    });
    own({ close: () => registry.close() });
    await once(registry.listen(0, '127.0.0.1'), 'listening');
    const env = { TOPIC: await createTopic(), REGISTRY: `http://127.0.0.1:${registry.address().port}` };
    const { events } = await run([join(COMPAT, 'programs/schema-registry.mjs')], env);
    expect(events).toEqual([{ order: { id: 7, city: 'Łódź' }, isOneCopy: true }]);
  });

  test("OpenTelemetry's KafkaJS instrumentation gives spans of one trace", async ({
    run,
    createTopic,
    folder,
  }) => {
    // This is what an install lays out.
    const installed = join(folder, 'node_modules/kafkajs');
    await mkdir(installed, { recursive: true });
    for (const name of ['dist', 'package.json'])
      await cp(path(`packages/kafkajs/${name}`), join(installed, name), { recursive: true });
    await symlink(path('packages/kafkajs/node_modules/@x'), join(folder, 'node_modules/@x'));
    await symlink(join(COMPAT, 'node_modules/@opentelemetry'), join(folder, 'node_modules/@opentelemetry'));
    await cp(join(COMPAT, 'programs'), folder, { recursive: true });
    const topic = await createTopic();
    const { events } = await run([join(folder, 'traced.js')], { TOPIC: topic });
    expect(events).toEqual([
      { name: `send ${topic}`, id: expect.any(String) },
      { name: `process ${topic}`, id: expect.any(String), parent: events[0].id },
    ]);
  });

  test('it works in Jest, which then exits by itself', async ({ run, createTopic }) => {
    const config = JSON.stringify({ rootDir: join(COMPAT, 'programs'), transform: {} });
    const { stderr } = await run(
      [join(COMPAT, 'node_modules/jest/bin/jest.js'), '--runInBand', '--config', config],
      { TOPIC: await createTopic() },
    );
    expect(stderr).toMatch(/Tests: +3 passed, 3 total/);
  });
});
