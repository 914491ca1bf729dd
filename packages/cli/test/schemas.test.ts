import { create, toBinary } from '@bufbuild/protobuf';
import { FileDescriptorProtoSchema } from '@bufbuild/protobuf/wkt';
import { RegistryStandIn } from '@x/testkit/fixtures/registry';
import { expect, onTestFinished, test } from 'vitest';
import { optional } from '../src/optional.ts';
import { setUp } from './embedded.ts';

const LONG = '9007199254740993';

const AVRO = {
  type: 'record',
  name: 'Order',
  fields: [
    { name: 'id', type: 'long' },
    { name: 'note', type: ['null', 'string'], default: null },
    { name: 'seal', type: ['null', 'bytes'], default: null },
    { name: 'rates', type: { type: 'array', items: 'double' }, default: [] },
    { name: 'total', type: ['null', 'Money'], default: null },
  ],
};
const MONEY = { type: 'record', name: 'Money', fields: [{ name: 'cents', type: ['int', 'long'] }] };

const field = (name, number, type, typeName) => ({ name, jsonName: name, number, type, label: 1, typeName });
const PROTOBUF = Buffer.from(
  toBinary(
    FileDescriptorProtoSchema,
    create(FileDescriptorProtoSchema, {
      name: 'order.proto',
      syntax: 'proto3',
      dependency: ['google/protobuf/timestamp.proto'],
      enumType: [{ name: 'State', value: ['NEW', 'PAID'].map((name, number) => ({ name, number })) }],
      messageType: [
        {
          name: 'Order',
          field: [
            field('id', 1, 3),
            field('state', 2, 14, '.State'),
            field('at', 3, 11, '.google.protobuf.Timestamp'),
          ],
        },
      ],
    }),
  ),
).toString('base64');

async function withRegistry() {
  const server = await RegistryStandIn.start();
  onTestFinished(() => server.close());
  const all = await setUp();
  const flags = ['--schema-registry', server.url];
  return {
    ...all,
    server,
    produce: (input, ...more) => all.cli(['produce', 'one', ...flags, ...more], { input }),
    consume: (...more) => all.cli(['consume', 'one', '-e', ...flags, ...more]),
    hex: async (offset) => (await all.cli(['consume', 'one', '--raw', '-f', offset])).bytes.toString('hex'),
  };
}

const saying = (code, words) => ({ code, stderr: expect.stringContaining(words) });

test('one topic takes all three formats as JSON, and gives them back with every digit', async () => {
  const { server, produce, consume, hex } = await withRegistry();
  const avro = `{"id":${LONG},"note":"\\u009b","seal":"/wA=","rates":["NaN",100000000000000000000],"total":{"cents":{"long":-${LONG}}}}`;
  const protobuf = `{"id":"${LONG}","state":"PAID","at":"2026-01-31T09:00:00Z"}`;
  const json = `{"id":${LONG},"rate":0.12345678901234567890}`;

  server.add('money', MONEY);
  server.add('one-value', AVRO, { references: [{ name: 'Money', subject: 'money', version: 1 }] });
  expect(await produce(`\ufeff${avro}\r\n\r\n`)).toMatchObject({ code: 0, stderr: '' });
  for (const [line, words] of [
    [
      '{"id":1,"nite":"x"}',
      'Line 1 has a value that does not match its schema: the schema has no field nite.',
    ],
    ['{"id":"1"}', 'field id must be long'],
    [`{"id":${LONG}.0}`, 'past 2^53'],
    ['{"id":1,"seal":"?"}', 'field seal must be bytes in Base64'],
    ['hello', 'is not valid JSON'],
  ])
    expect(await produce(line)).toMatchObject(saying(1, words));

  server.add('one-value', PROTOBUF, { schemaType: 'PROTOBUF' });
  expect(await produce(protobuf.replace(`"${LONG}"`, LONG))).toMatchObject({ code: 0, stderr: '' });
  expect(await produce('{"stat":"PAID"}')).toMatchObject(saying(1, '"stat" is unknown'));
  expect(await produce(`{"id":${LONG}.0}`)).toMatchObject(saying(1, 'past 2^53'));

  server.add('one-value', { required: ['id'] }, { schemaType: 'JSON' });
  expect(await produce(`${json}\n{}`)).toMatchObject(saying(1, 'Line 2 has a value that does not match'));

  // The prefix, and then 2^53 + 1 as Avro's zigzag varint and as Protobuf's first field.
  expect(await hex(0)).toMatch(/^00000000028280808080808020/);
  expect(await hex(1)).toMatch(/^000000000300088180808080808010/);
  expect(await consume()).toMatchObject({ code: 0, stdout: `${avro}\n${protobuf}\n${json}\n` });
  expect((await consume('--grep', '"PAID"', '--json')).stdout).toContain(
    `"key":null,"value":${protobuf},"headers":[]}\n`,
  );
});

test('keys follow their subject, and JSON Lines carry decoded, undecodable and null fields', async () => {
  const { server, producer, produce, consume, hex, cli, admin } = await withRegistry();
  server.add('one-value', '"string"');
  await producer.send({ topic: 'one', key: Buffer.alloc(8), value: Buffer.from('00000000010278', 'hex') });
  expect((await consume('--json')).stdout).toContain('"keyBase64":"AAAAAAAAAAA=","value":"x"');

  server.add('one-key', '"string"');
  await produce('"y"', '-k', 'eu-7');
  await producer.sendMany([
    { topic: 'one', value: 'plain' },
    { topic: 'one', value: null },
  ]);
  expect((await consume('-k', 'eu-7', '-K', '=')).stdout).toBe('"eu-7"="y"\n');
  const dump = await consume('--json', '--from', 1);
  expect(dump).toMatchObject(
    saying(1, 'value at partition 0, offset 2 cannot be decoded: it names no schema'),
  );
  expect((await produce(dump.stdout, '--json')).code).toBe(0);
  const records = (await cli.json(['consume', 'one', '-e', '-f', 1])).map(({ offset, ...rest }) => rest);
  expect(records.slice(3)).toEqual(records.slice(0, 3));
  expect(await hex(4)).toBe('00000000010279');

  await admin.setGroupOffsets('g', [{ topic: 'one', partition: 0, offset: 1 }]);
  expect(await consume('-g', 'g')).toMatchObject({ ...saying(1, 'has not passed it'), stdout: '"y"\n' });
  expect(await admin.listGroupOffsets('g')).toMatchObject([{ offset: 2 }]);
});

test('credentials reach the registry and never the terminal', async () => {
  const { server, cli, broker, producer } = await withRegistry();
  await producer.send({ topic: 'one', value: Buffer.from('00000000010278', 'hex') });
  const logins = [];
  server.fault = ({ headers }) => {
    logins.push(atob(headers.authorization.slice('Basic '.length)));
    return false;
  };
  const withLogin = (password) => server.url.replace('//', `//app:${password}@`);
  const run = async (command, url, env = {}) => {
    const result = await cli([...command, '--schema-registry', url, '-b', broker.brokers.join()], {
      input: '1',
      env,
    });
    expect(result.stdout + result.stderr).not.toContain('secret');
    return result;
  };
  const consume = ['consume', 'one', '-e'];
  expect(await run(['produce', 'one'], withLogin('a%2Fsecret'))).toMatchObject(
    saying(1, 'no subject "one-value"'),
  );
  expect(await run(consume, withLogin('a%2Fsecret'))).toMatchObject(saying(1, 'has no schema 1'));
  server.add('one-value', '"string"');
  expect(await run(consume, withLogin('a%2Fsecret'))).toMatchObject({ code: 0, stdout: '"x"\n' });
  expect(await run(consume, server.url, { SCHEMA_REGISTRY_AUTH: 'app:a/secret\r\n' })).toMatchObject({
    code: 0,
  });
  expect(new Set(logins)).toEqual(new Set(['app:a/secret']));

  for (const url of [
    withLogin('a/secret'),
    withLogin('%secret'),
    'app:secret@localhost',
    `${server.url}/secret@x`,
    '',
  ])
    expect(await run(consume, url)).toMatchObject(saying(2, 'must be a URL'));
  expect(await run(['produce', 'one', withLogin('secret')], server.url)).toMatchObject(
    saying(2, 'Cannot read'),
  );
  server.failWith(401);
  expect(await run(consume, withLogin('secret'))).toMatchObject({ ...saying(1, 'HTTP 401'), stdout: '' });
  await server.close();
  expect(await run(consume, withLogin('secret'))).toMatchObject(
    saying(1, 'Cannot reach the schema registry'),
  );
});

test('a missing package is named with the command that installs it', async () => {
  const missing = Promise.reject(Object.assign(new Error(), { code: 'ERR_MODULE_NOT_FOUND' }));
  await expect(optional(missing, 'Avro', 'avsc')).rejects.toMatchObject({
    exitCode: 2,
    hints: [expect.stringContaining('npm install avsc')],
  });
});
