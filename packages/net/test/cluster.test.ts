import { execFile } from 'node:child_process';
import { createServer as createHttpServer } from 'node:http';
import { connect, createServer } from 'node:net';
import { promisify } from 'node:util';
import { ErrorCode, Heartbeat, Produce } from '@x/protocol/messages';
import { retry } from '@x/shared';
import { FakeClock } from '@x/testkit';
import { describe, expect, test } from 'vitest';
import { Cluster } from '../src/index.ts';
import {
  closedPort,
  failure,
  listen,
  mockBroker,
  NEVER,
  openCluster,
  SILENCE,
  until,
} from './support/mock-broker.ts';

const GROUP = { coordinator: 'group', key: 'g' };
const persist = (cluster, target) =>
  retry(cluster, { what: 'Beating', timeoutMs: NEVER }, () => cluster.send(target, Heartbeat, {}));

function failsInHaste(brokers, call = (cluster) => cluster.refreshMetadata()) {
  const clock = new FakeClock();
  return clock.until(
    failure(call(openCluster(brokers, { clock, connectTimeoutMs: NEVER, requestTimeoutMs: NEVER }))),
  );
}

describe('a first contact that fails names the address, the cause and the fix', () => {
  test.for([
    ['a closed port', closedPort, /ECONNREFUSED.*`brokers` option/],
    ['an HTTP server', () => listen(createHttpServer()), /speaks HTTP/],
  ])('%s', async ([, start, cause]) => {
    const { address } = await start();
    const error = await failsInHaste([address]);
    expect(error).toMatchObject({ code: 'CLUSTER_UNREACHABLE', retriable: false });
    expect(error.message).toContain(address);
    expect(error.message).toMatch(cause);
  });

  test('a server that says nothing, within 10 s', async () => {
    const mock = await mockBroker({ ApiVersions: () => SILENCE });
    const clock = new FakeClock();
    const error = failure(openCluster([mock.address], { clock }).refreshMetadata());
    await until(() => mock.seen('ApiVersions').length === 1);
    await clock.advance(10_000);
    expect(await error).toMatchObject({
      code: 'CLUSTER_UNREACHABLE',
      message: expect.stringMatching(`${mock.address}: no answer within 8000 ms.*Kafka port`),
    });
  });

  test('an advertised address that refuses', async () => {
    const { port, address } = await closedPort();
    const seed = await mockBroker({
      Metadata: () => ({ brokers: [{ nodeId: 1, host: '127.0.0.1', port }] }),
    });
    const error = await failsInHaste([seed.address], (cluster) => persist(cluster, { broker: 1 }));
    expect(error).toMatchObject({ code: 'CLUSTER_UNREACHABLE', outcome: 'not-written' });
    expect(error.message).toMatch(new RegExp(`broker 1 at ${address}.*ECONNREFUSED.*advertised.listeners`));
  });

  test('an advertised address that says nothing, at the first connect timeout', async () => {
    const silent = await listen(createServer());
    const seed = await mockBroker({
      Metadata: () => ({ brokers: [{ nodeId: 1, host: '127.0.0.1', port: silent.port }] }),
    });
    const clock = new FakeClock();
    const cluster = openCluster([seed.address], { clock });
    let refreshes = 0;
    cluster.watchMetadata({}, () => refreshes++);
    const error = failure(cluster.send({ broker: 1 }, Heartbeat, {}));
    await until(() => silent.sockets.size === 1);
    await clock.advance(3_000);
    await until(() => refreshes === 2);
    await clock.advance(5_000);
    expect(await error).toMatchObject({
      code: 'CLUSTER_UNREACHABLE',
      message: expect.stringMatching(/no address that it advertises.*no answer within 8000 ms/),
    });
  });

  test.for([() => undefined, async () => ({ socket: {} })])(
    'a dial function that returns no socket: %s',
    async (dial) => {
      const { address } = await mockBroker();
      expect(await failure(openCluster([address], { dial }).refreshMetadata())).toMatchObject({
        code: 'INVALID_OPTION',
        message: expect.stringContaining('"dial" must return a net.Socket'),
      });
    },
  );

  test('a brokers function that throws', async () => {
    const error = await failsInHaste(() => Promise.reject(new Error('registry down')));
    expect(error.message).toMatch(/`brokers` function failed: registry down/);
  });
});

test('one live seed is enough, behind a silent and a closed one', async () => {
  const seeds = [await listen(createServer()), await closedPort(), await mockBroker()];
  const cluster = openCluster(
    seeds.map(({ address }) => address),
    { random: () => 0, connectTimeoutMs: 600_000 },
  );
  expect((await cluster.refreshMetadata()).brokers.get(1).port).toBe(seeds[2].port);
});

test.for([
  ['kafka.test', true, 'kafka.test'],
  ['kafka.test', { servername: undefined }, 'kafka.test'],
  ['kafka.test.', true, 'kafka.test'],
  ['kafka_1.test', true, undefined],
  ['kafka_1.test', { servername: 'kafka_1.test' }, 'kafka_1.test'],
])('for %s with tls %o, the SNI is %s', async ([host, tls, name]) => {
  let hello = '';
  const { port } = await listen(
    createServer((socket) =>
      socket.on('data', (bytes) => {
        hello += bytes.toString('latin1');
      }),
    ),
  );
  const dial = () => connect(port, '127.0.0.1');
  void failure(openCluster([`${host}:9093`], { tls, dial }).refreshMetadata());
  await until(() => hello !== '');
  expect(/kafka[\w.]*/.exec(hello)?.[0]).toBe(name);
});

test('a TLS handshake that is cut short brings no advice to do without TLS', async () => {
  const { address } = await listen(createServer((socket) => socket.destroy()));
  const clock = new FakeClock();
  const cluster = openCluster([address], { tls: true, clock, connectTimeoutMs: NEVER });
  const { message } = await clock.until(failure(cluster.refreshMetadata()));
  expect(message).toMatch(/port of a TLS listener/);
  expect(message).not.toMatch(/remove|plaintext/i);
});

test('an outage of a cluster that was reached is retriable', async () => {
  const mock = await mockBroker();
  const cluster = openCluster([mock.address]);
  await cluster.refreshMetadata();
  mock.stop();
  expect(await failure(cluster.refreshMetadata())).toMatchObject({
    code: 'CONNECTION_FAILED',
    retriable: true,
  });
});

test('when every known broker is replaced, the client follows through the seeds', async () => {
  let current = await mockBroker();
  const cluster = openCluster(() => [current.address]);
  await persist(cluster, GROUP);
  current.stop();
  current = await mockBroker();
  expect((await persist(cluster, { broker: 1 })).broker.port).toBe(current.port);
  expect((await persist(cluster, GROUP)).broker.port).toBe(current.port);
});

test('a broker that orders a rebootstrap is passed over', async () => {
  let current = await mockBroker();
  const cluster = openCluster(() => [current.address]);
  await cluster.refreshMetadata();
  current.on.Metadata = () => ({ errorCode: ErrorCode.REBOOTSTRAP_REQUIRED });
  current = await mockBroker({}, 2);
  expect([...(await cluster.refreshMetadata()).brokers.keys()]).toEqual([2]);
});

test('requests to a frozen broker fail as soon as the cluster drops it', async () => {
  const frozen = await mockBroker({ Heartbeat: () => SILENCE, Metadata: () => SILENCE }, 2);
  const nodes = [frozen.node];
  const live = await mockBroker({ Metadata: () => ({ brokers: [live.node, ...nodes] }) });
  const cluster = openCluster([live.address], { requestTimeoutMs: 600_000 });
  const error = failure(cluster.send({ broker: 2 }, Heartbeat, {}));
  await until(() => frozen.seen('Heartbeat').length === 1);
  nodes.pop();
  await cluster.refreshMetadata();
  expect(await error).toMatchObject({ code: 'CONNECTION_LOST', retriable: true, outcome: 'unknown' });
});

test('a request that waits holds up no other lane, and closing its lane ends it', async () => {
  const mock = await mockBroker({ Heartbeat: ({ generationId }) => (generationId === 1 ? SILENCE : {}) });
  const cluster = openCluster([mock.address]);
  const lane = cluster.lane('joins');
  const stuck = failure(lane.send(GROUP, Heartbeat, { generationId: 1 }));
  await until(() => mock.seen('Heartbeat').length === 1);
  await cluster.send(GROUP, Heartbeat, {});
  expect(new Set(mock.seen('Heartbeat').map(({ connection }) => connection)).size).toBe(2);
  lane.close();
  expect(await stuck).toMatchObject({ code: 'CLOSED', outcome: 'unknown' });
  expect(await failure(lane.send('any', Heartbeat, {}))).toMatchObject({
    code: 'CLOSED',
    outcome: 'not-written',
  });
});

test('a broker that refuses a post, by closing the socket, has the metadata read again', async () => {
  const mock = await mockBroker({
    Produce(_, { socket }) {
      socket.end();
      return SILENCE;
    },
  });
  const cluster = openCluster([mock.address]);
  await cluster.lane('produce').post({ broker: 1 }, Produce, { acks: 0 });
  await until(() => mock.seen('Metadata').length === 2);
});

test('callers share one coordinator lookup until it is forgotten', async () => {
  const mock = await mockBroker();
  const cluster = openCluster([mock.address]);
  await Promise.all(Array.from({ length: 20 }, () => cluster.send(GROUP, Heartbeat, {})));
  expect(mock.seen('FindCoordinator')).toHaveLength(1);
  cluster.forgetCoordinator(GROUP);
  await cluster.send(GROUP, Heartbeat, {});
  expect(mock.seen('FindCoordinator')).toHaveLength(2);
});

test('refreshes are merged, and a watch sees a topic appear', async () => {
  let errorCode = ErrorCode.UNKNOWN_TOPIC_OR_PARTITION;
  const mock = await mockBroker({
    Metadata: ({ topics }) => ({
      brokers: [mock.node],
      topics: topics.map(({ name }) => ({ name, errorCode })),
    }),
  });
  const cluster = openCluster([mock.address], { metadataMaxAgeMs: 600_000 });
  await Promise.all(['a', 'b', 'a'].map((topic) => cluster.refreshMetadata({ topics: [topic] })));
  expect(mock.seen('Metadata').map(({ request }) => request)).toMatchObject([
    { topics: [{ name: 'a' }, { name: 'b' }], allowAutoTopicCreation: false },
  ]);
  const codes = [];
  cluster.watchMetadata({ topics: ['c'] }, ({ topics }) => codes.push(topics.get('c').errorCode));
  await until(() => codes.length > 0);
  errorCode = ErrorCode.NONE;
  await until(() => codes.includes(ErrorCode.NONE));
  expect(codes[0]).toBe(ErrorCode.UNKNOWN_TOPIC_OR_PARTITION);
  expect([...cluster.metadata().topics.keys()]).toEqual(['c']);
});

describe('close', () => {
  test('lets a request that the broker has finish, refuses the next, and can be repeated', async () => {
    const gate = Promise.withResolvers();
    const mock = await mockBroker({ Heartbeat: () => gate.promise });
    const cluster = openCluster([mock.address]);
    const reply = cluster.send('any', Heartbeat, {});
    await until(() => mock.seen('Heartbeat').length === 1);
    const closing = cluster.close();
    expect(await failure(cluster.send('any', Heartbeat, {}))).toMatchObject({ code: 'CLOSED' });
    expect(await failure(cluster.refreshMetadata())).toMatchObject({ code: 'CLOSED' });
    gate.resolve({ errorCode: 27 });
    expect((await reply).body.errorCode).toBe(27);
    await Promise.all([closing, cluster.close()]);
    await until(() => mock.sockets.size === 0);
  });

  test.for(['ApiVersions', 'SaslAuthenticate', 'Metadata', 'Heartbeat'])(
    'settles all with a broker silent at %s',
    async (api) => {
      const mock = await mockBroker({ SaslAuthenticate: () => ({}), [api]: () => SILENCE });
      const sasl = { mechanism: 'plain', username: 'u', password: 'p' };
      const clock = new FakeClock();
      const cluster = openCluster([mock.address], { sasl, clock });
      const error = failure(cluster.send('any', Heartbeat, {}));
      await until(() => mock.seen(api).length === 1);
      await cluster.close({ signal: AbortSignal.timeout(1) });
      expect(await error).toMatchObject({ code: 'CLOSED' });
      await until(() => mock.sockets.size === 0 && clock.pendingTimers === 0);
    },
  );

  test('leaves no timer behind a brokers function that never answers', async () => {
    const clock = new FakeClock();
    const cluster = openCluster(() => new Promise(() => {}), { clock });
    const error = failure(cluster.refreshMetadata());
    await clock.advance(1);
    await cluster.close();
    expect(await error).toMatchObject({ code: 'CLOSED' });
    await until(() => clock.pendingTimers === 0);
  });

  test('refuses a misspelt option', async () => {
    const cluster = openCluster([(await mockBroker()).address]);
    await expect(cluster.close({ singal: AbortSignal.abort() })).rejects.toThrow(/Did you mean "signal"/);
  });
});

test('a request keeps the process alive, and idle sockets and watches do not', async () => {
  const mock = await mockBroker();
  const program = `
    import { Cluster } from ${JSON.stringify(new URL('../src/index.ts', import.meta.url).href)};
    const cluster = new Cluster({ brokers: [process.argv[1]] });
    cluster.watchMetadata({ topics: ['t'] }, () => {});
    await cluster.refreshMetadata();
    console.log((await cluster.refreshMetadata()).brokers.size);`;
  const args = ['--conditions=@x/source', '--input-type=module', '-e', program, mock.address];
  expect((await promisify(execFile)(process.execPath, args, { timeout: 50_000 })).stdout).toBe('1\n');
});

test.for([
  [{ brokers: ['b:1'], clientID: 'x' }, /unknown option "clientID". Did you mean "clientId"/],
  [{ brokers: ['b:1'], ssl: true }, /Did you mean "tls"/],
  [{}, /"brokers" is required/],
  [{ brokers: [] }, /at least one address/],
  [{ brokers: ['localhost'] }, /"localhost" in "brokers".*host:port/],
  [{ brokers: ['a:1,b:2'] }, /not one address/],
  [{ brokers: ['kafka://user:hunter2@b:1'] }, /"\*\*\*@b:1"/],
  [{ brokers: ['b:1', 'Endpoint=sb://a.test/;SharedAccessKey=hunter2='] }, /Entry 2 in "brokers"/],
  [{ brokers: ['b:1?password=p@hunter2'] }, /Entry 1 in "brokers"/],
  [{ brokers: ['user:hunter2'] }, /Entry 1 in "brokers"/],
  [{ brokers: ['hunter2hunter2hunter2hunter2'] }, /Entry 1 in "brokers"/],
  [{ brokers: [new URL('kafka://user:hunter2@b:1')] }, /Entry 1 in "brokers"/],
  [{ brokers: 'Endpoint=sb://a.test/;SharedAccessKey=hunter2=' }, /"brokers" must be an array/],
  [
    { brokers: ['b:1'], dial: 'socks5://user:hunter2@proxy:1080' },
    /"dial" must be a function, not this string/,
  ],
  [{ brokers: ['b:1'], requestTimeoutMs: '5' }, /"requestTimeoutMs" must be a whole number.*not "5"/],
  [{ brokers: ['b:1'], tls: { ca: './ca.pem' } }, /not its path/],
  [{ brokers: ['b:1'], tls: { key: 'hunter2' } }, /PEM text/],
  [{ brokers: ['b:1'], tls: { rejectUnauthorised: false } }, /Did you mean "rejectUnauthorized"/],
  [{ brokers: ['b:1'], sasl: { mechanism: 'scram' } }, /"scram-sha-256"/],
  [
    { brokers: ['b:1'], sasl: { mechanism: 'plain', username: 'u', password: 'hunter2\0' } },
    /"password" must be/,
  ],
  [{ brokers: ['b:1'], sasl: { mechanism: 'oauthbearer', token: 'hunter2' } }, /"token" must be a function/],
  [
    { brokers: ['b:1'], sasl: { mechanism: 'oauthbearer', token: String, extensions: { a: '\x01' } } },
    /"extensions"/,
  ],
])('bad options are refused at construction, showing no secret: %j', ([options, message]) => {
  expect(() => new Cluster(options)).toThrow(message);
  expect(() => new Cluster(options)).not.toThrow(/hunter2/);
});
