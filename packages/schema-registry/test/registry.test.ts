import { inspect } from 'node:util';
import { range, until } from '@x/testkit';
import { RegistryStandIn } from '@x/testkit/fixtures/registry';
import { describe, expect } from 'vitest';
import { SchemaRegistry } from '../src/index.ts';
import { context, framed, ORDER, read, record, test, write } from './support.ts';

const tea = { id: 3, item: 'tea' };
const TEA = framed(1, '0606746561');

describe('subjects', () => {
  test('a schema is registered only when that is asked for', async ({ server, registry }) => {
    const serde = registry.avro(ORDER);
    await expect(write(serde, tea)).rejects.toMatchObject({
      code: 'SCHEMA_NOT_FOUND',
      message: expect.stringMatching(/"orders-value".*"register: true"/),
    });
    expect(server.subjects).toEqual([]);
    await write(registry.avro(ORDER, { register: true }), tea);
    expect(await write(serde, tea)).toEqual(TEA);
  });

  test('each strategy names its subject, which stays text in the path', async ({ server, registry }) => {
    const odd = ({ topic, field, recordName }) => `../${topic}?${field}#${recordName} %`;
    for (const subject of ['topic', 'record', 'topic-record', odd])
      await write(registry.avro(ORDER, { register: true, subject }), tea, { field: 'key' });
    expect(server.subjects).toEqual([
      'orders-key',
      'shop.Order',
      'orders-shop.Order',
      '../orders?key#shop.Order %',
    ]);
    await expect(write(registry.avro(ORDER, { subject: () => '..' }), tea)).rejects.toThrow(
      'name of a subject',
    );
  });

  test('with no schema the latest version is written, or the one that is named', async ({
    server,
    registry,
  }) => {
    server.add('orders-value', ORDER);
    server.add('orders-value', record('Order', { id: 'long' }));
    expect(await write(registry.avro(), tea)).toEqual(framed(2, '06'));
    expect(await write(registry.avro(undefined, { version: 1 }), tea)).toEqual(TEA);
  });

  test('an incompatible schema fails at once, in the words of the registry', async ({ server, registry }) => {
    server.failWith(409, { error_code: 409, message: 'Schema is incompatible\u001b[2J' });
    await expect(write(registry.avro(ORDER, { register: true }), tea)).rejects.toMatchObject({
      code: 'SCHEMA_REFUSED',
      retriable: false,
      message: expect.stringContaining('Schema is incompatible [2J'),
    });
  });

  test('nothing is written in the clear under a schema that asks for encryption', async ({
    server,
    registry,
  }) => {
    server.add('orders-value', ORDER, { ruleSet: { domainRules: [{ kind: 'TRANSFORM', type: 'ENCRYPT' }] } });
    for (const serde of [registry.avro(ORDER), registry.avro()])
      await expect(write(serde, tea)).rejects.toThrow('a rule that encrypts');
  });
});

describe('framing', () => {
  test('the id may go in a header, and a forwarded record loses its old one', async ({
    server,
    registry,
  }) => {
    server.add('orders-value', ORDER);
    const headers = [['__value_schema_id', framed(99)]];
    const bytes = await write(registry.avro(ORDER, { schemaIdIn: 'header' }), tea, { headers });
    expect(bytes).toEqual(TEA.subarray(5));
    expect(headers.map(([name, value]) => [name, value[0], value.length])).toEqual([
      ['__value_schema_id', 1, 17],
    ]);
    expect(await read(registry.avro(), bytes, { headers })).toEqual(tea);
    expect(await write(registry.avro(ORDER), tea, { headers })).toEqual(TEA);
    expect(headers).toEqual([]);
  });

  test('a header needs a registry that has GUIDs', async ({ server, registry }) => {
    server.hasGuids = false;
    await expect(write(registry.avro(ORDER, { register: true, schemaIdIn: 'header' }), tea)).rejects.toThrow(
      'GUID',
    );
  });

  test.for([
    ['7b7d', 'magic byte is 0x7b, where a schema id begins with 0x00, and it looks like plain JSON'],
    ['', '0 bytes hold no schema id'],
    ['000000', '3 bytes hold no schema id'],
    ['00ffffffff', '5 bytes hold no schema id'],
  ])('the bytes "%s" fail with no request', async ([hex, words], { server, registry }) => {
    await expect(read(registry.avro(), Buffer.from(hex, 'hex'))).rejects.toMatchObject({
      code: 'DESERIALIZATION_FAILED',
      retriable: false,
      message: expect.stringContaining(words),
    });
    expect(server.requests).toEqual([]);
  });

  test('a schema of another format is named as such', async ({ server, registry }) => {
    server.add('s', '{}', { schemaType: 'JSON' });
    await expect(read(registry.avro(), TEA)).rejects.toThrow(
      'has the type "JSON", and the serde is for "AVRO"',
    );
  });
});

describe('the cache', () => {
  test('one request serves all who wait, and then the serde is synchronous', async ({ server, registry }) => {
    server.add('orders-value', ORDER);
    const [serde, other] = [registry.avro(ORDER), registry.avro()];
    await Promise.all(range(500).map(() => write(serde, tea)));
    await Promise.all(range(500).flatMap(() => [read(serde, TEA), read(other, TEA)]));
    expect(server.requests).toEqual(['POST /subjects/orders-value', 'GET /schemas/ids/1']);
    expect([serde.serialize(tea, context()), serde.deserialize(TEA, context())]).toEqual([TEA, tea]);
  });

  test('a value may be changed as soon as the call has returned', async ({ server, registry }) => {
    const schema = record('R', { parts: { type: 'array', items: 'bytes' } });
    server.add('orders-value', schema);
    for (const serde of [registry.avro(schema), registry.avro()]) {
      const value = { parts: [Buffer.of(7)] };
      const writing = write(serde, value);
      value.parts[0][0] = 8;
      value.parts.push(Buffer.of(9));
      expect(await writing).toEqual(framed(1, '02020700'));
    }
  });

  test('it holds maxSchemas, and drops the one that was used longest ago', async ({ server }) => {
    const serde = new SchemaRegistry({ url: server.url, maxSchemas: 2 }).avro();
    for (const name of ['A', 'B', 'C']) server.add(name, record(name, {}));
    for (const id of [1, 2, 3, 3, 2, 1]) await read(serde, framed(id));
    expect(server.requests.map((each) => each.at(-1))).toEqual(['1', '2', '3', '1']);
  });

  test('an unknown id belongs to the record, and a run of them costs two requests', async ({
    server,
    registry,
  }) => {
    const serde = registry.avro();
    for (const _ of range(20)) {
      await expect(read(serde, framed(7))).rejects.toMatchObject({
        code: 'SCHEMA_NOT_FOUND',
        retriable: false,
        message: expect.stringMatching(/schema 7 .* another registry/),
      });
    }
    expect(server.requests).toHaveLength(2);
  });

  test('a node that has not heard of a new schema yet is asked again', async ({ server, registry }) => {
    server.fault = () => {
      if (server.requests.length === 2) server.add('s', ORDER);
      return false;
    };
    expect(await read(registry.avro(), TEA)).toEqual(tea);
  });
});

describe('outages', () => {
  test.for([
    ['500', (server) => server.failWith(500, { error_code: 50001, message: 'Store error' }), 'UNAVAILABLE'],
    ['429', (server) => server.failWith(429), 'UNAVAILABLE'],
    ["a proxy's 404", (server) => server.failWith(404, '<html>'), 'UNAVAILABLE'],
    ["a wrong path's 404", (server) => server.failWith(404, { error_code: 404 }), 'UNAVAILABLE'],
    ['a login page', (server) => server.failWith(200, '<html>'), 'UNAVAILABLE'],
    ['a redirect', (server) => server.failWith(302), 'UNAVAILABLE'],
    [
      'a reset',
      (server) => Object.assign(server, { fault: ({ socket }) => socket.destroy() }),
      'UNAVAILABLE',
    ],
    ['401', (server) => server.failWith(401), 'UNAUTHORIZED'],
    ['403', (server) => server.failWith(403, { error_code: 40301 }), 'UNAUTHORIZED'],
  ])('%s is retriable for a reader, and is not remembered', async ([, fail, code], { server, registry }) => {
    server.add('s', ORDER);
    const serde = registry.avro();
    fail(server);
    await expect(read(serde, TEA)).rejects.toMatchObject({
      code: `SCHEMA_REGISTRY_${code}`,
      retriable: true,
    });
    server.fault = undefined;
    expect(await read(serde, TEA)).toEqual(tea);
  });

  test.for([() => {}, (_, response) => response.write('{')])(
    'silence ends at requestTimeoutMs',
    async (fault, { server }) => {
      server.fault = fault;
      const serde = new SchemaRegistry({ url: server.url, requestTimeoutMs: 50 }).avro();
      await expect(read(serde, TEA)).rejects.toMatchObject({
        retriable: true,
        message: expect.stringContaining('no reply came in 50 ms'),
      });
    },
  );

  test("a wrong reference of the serde's own does not count against the record", async ({
    server,
    registry,
  }) => {
    server.add('s', ORDER);
    const serde = registry.avro(ORDER, { references: [{ name: 'A', subject: 'misspelt', version: 1 }] });
    await expect(read(serde, TEA)).rejects.toMatchObject({ code: 'SCHEMA_NOT_FOUND', retriable: true });
  });

  test('a writer waits one out, with one request at a time for all its records', async ({
    server,
    registry,
  }) => {
    server.add('orders-value', ORDER);
    server.fault = (_, response) => server.requests.length <= 2 && response.writeHead(503).end();
    const serde = registry.avro(ORDER);
    expect(await Promise.all(range(100).map(() => write(serde, tea)))).toEqual(range(100).map(() => TEA));
    expect(server.requests).toHaveLength(3);
  });

  test('a writer gives up at writeTimeoutMs, or when the registry is closed', async ({
    server,
    registry,
  }) => {
    server.failWith(503);
    const impatient = new SchemaRegistry({ url: server.url, writeTimeoutMs: 60 });
    await expect(write(impatient.avro(ORDER), tea)).rejects.toMatchObject({
      code: 'SCHEMA_REGISTRY_UNAVAILABLE',
      retriable: true,
    });
    const before = server.requests.length;
    const writing = write(registry.avro(ORDER), tea);
    await until(() => server.requests.length > before);
    await registry.close();
    await expect(writing).rejects.toMatchObject({ code: 'CLOSED' });
    await expect(read(registry.avro(), TEA)).rejects.toMatchObject({ code: 'CLOSED', retriable: true });
  });

  test('a writer fails at once on a credential that has never worked, and waits for one that has', async ({
    server,
    registry,
  }) => {
    const serde = registry.avro(ORDER, { register: true });
    server.failWith(401);
    await expect(write(serde, tea)).rejects.toMatchObject({
      code: 'SCHEMA_REGISTRY_UNAUTHORIZED',
      retriable: false,
    });
    server.fault = (_, response) => server.requests.length === 3 && response.writeHead(401).end();
    await write(serde, tea);
    expect(await write(serde, tea, { topic: 'other' })).toEqual(TEA);
    expect(server.requests).toHaveLength(4);
  });

  test('the next node is asked when one is away, and stays the first choice', async ({ server }) => {
    await using away = await RegistryStandIn.start();
    away.failWith(503);
    const serde = new SchemaRegistry({ url: [away.url, `${server.url}/`] }).avro(ORDER, { register: true });
    expect(await read(serde, await write(serde, tea))).toEqual(tea);
    expect(away.requests).toHaveLength(1);
  });
});

describe('options', () => {
  test('credentials and headers are sent, and no error shows them', async ({ server }) => {
    const seen = [];
    server.fault = ({ headers }, response) => {
      seen.push([headers.authorization, headers['target-sr-cluster']].join(' ').trim());
      return response.writeHead(401).end();
    };
    for (const options of [
      { auth: { username: 'ann', password: 'sécret' } },
      { url: server.url.replace('//', '//ann:s%C3%A9cret@') },
      { auth: { token: async () => 'secret\n' }, headers: { 'target-sr-cluster': 'lsrc-1' } },
      { auth: { token: 'sec\0ret' } },
    ]) {
      const error = await read(new SchemaRegistry({ url: server.url, ...options }).avro(), TEA).catch(
        (each) => each,
      );
      expect(error.retriable).toBe(true);
      expect(error.message).not.toMatch(/cret|sec.ret/);
    }
    const basic = `Basic ${Buffer.from('ann:sécret').toString('base64')}`;
    expect(seen).toEqual([basic, basic, 'Bearer secret lsrc-1']);
  });

  test('an address and credentials may come from files', async ({ server }) => {
    const seen = [];
    server.fault = (request) => seen.push([request.url, request.headers.authorization]) && false;
    const auth = { username: '\uFEFFann\r\n', password: ' secret\n', token: undefined };
    await write(
      new SchemaRegistry({ url: `\uFEFF${server.url}//\r\n`, auth }).avro('int', { register: true }),
      1,
    );
    expect(seen).toEqual([
      ['/subjects/orders-value/versions?normalize=false', `Basic ${btoa('ann: secret')}`],
    ]);
  });

  test('no secret is in an error or its causes', async ({ server }) => {
    server.failWith(401, { message: `Neither hunter2 nor ${btoa('ann:hunter2')}` });
    for (const [options, words] of [
      [{ auth: { username: 'ann', password: 'hunter2' } }, 'Neither *** nor ***'],
      [
        { auth: { token: () => Promise.reject(Object.assign(new Error('denied'), { sent: 'hunter2' })) } },
        'denied',
      ],
      [{ auth: { token: () => JSON.parse('hunter2') } }, 'SyntaxError'],
      [{ url: `${server.url}/hunter2@registry` }, 'percent-encoded'],
      [{ url: `${server.url}?key=hunter2` }, 'no query'],
    ]) {
      const use = async () => read(new SchemaRegistry({ url: server.url, ...options }).avro(), TEA);
      const error = await use().catch((thrown) => thrown);
      expect(error.message).toContain(words);
      expect(inspect(error, { depth: null })).not.toContain('hunter2');
    }
  });

  test('a library may be handed over', async ({ server }) => {
    const Type = { forSchema: () => expect.unreachable('the given module') };
    const registry = new SchemaRegistry({ url: server.url, modules: { avsc: { Type } } });
    expect(() => registry.avro(ORDER)).toThrow('the given module');
  });

  test('wrong ones fail at once', ({ server, registry }) => {
    for (const make of [
      () => new SchemaRegistry({ url: 'localhost:8081' }),
      () => new SchemaRegistry({ url: `${server.url},${server.url}` }),
      () => new SchemaRegistry({ url: server.url, auth: { user: 'ann', password: '' } }),
      () => new SchemaRegistry({ url: server.url, headers: { name: 'line\nbreak' } }),
      () => registry.avro(undefined, { register: true }),
      () => registry.avro(ORDER, { register: true, version: 1 }),
      () => registry.avro('string', { subject: 'record' }),
      () => registry.json({}, { autoRegisterSchemas: true }),
    ])
      expect(make).toThrow(expect.objectContaining({ code: 'INVALID_OPTION' }));
  });
});
