import { globSync, readFileSync } from 'node:fs';
import { Admin } from '@x/admin';
import { startBroker } from '@x/broker';
import { Consumer } from '@x/consumer';
import { ConsumerGroup, ShareGroup } from '@x/group-coordinator';
import { Cluster } from '@x/net';
import { instrument } from '@x/otel';
import { Producer } from '@x/producer';
import { ErrorCode } from '@x/protocol/messages';
import { RetryTopics, replayDeadLetters } from '@x/retry';
import { SchemaRegistry } from '@x/schema-registry';
import { ShareConsumer } from '@x/share-consumer';
import { Table } from '@x/table';
import { migrateOffsets, ZooKeeperGroup } from '@x/zookeeper';
import { expect, test } from 'vitest';

const root = new URL('../../../', import.meta.url);
const read = (path) => readFileSync(new URL(path, root), 'utf8');
const matches = (text, pattern) => [...new Set(Array.from(text.matchAll(pattern), ([, found]) => found))];
/** What is in backticks in the first cells of a page's tables. */
const listedIn = (page) => matches(matches(page, /^\|([^|]+)\|/gm).join(), /`([^`]+)`/g);

/** The type of `error.code`, which names codes without raising them. */
const CODES = 'packages/protocol/src/errors/codes.ts';
/** The two packages report in terms of their own. */
const exclude = ['packages/{cli,kafkajs}/**', CODES];
const source = globSync('{packages/*,tools/shared}/src/**/*.ts', { cwd: root, exclude }).map(read).join('\n');
/** Names of Node, ZooKeeper and listeners, which look like codes. */
const FOREIGN =
  /^(ERR_\w+|SASL_(SSL|PLAINTEXT)|NO_NODE|NODE_EXISTS|BAD_VERSION|NO_AUTH|CONNECTION_LOSS|SESSION_EXPIRED)$/;

test('errors.md has every code that the packages raise, and no other', () => {
  const raised = matches(source, /(?:new KafkaError|unsent)\(\s*'(\w+)'/g);
  // Some codes get to the constructor through a variable.
  const ownNames = matches(source, /'([A-Z]+(?:_[A-Z]+)+)'/g).filter(
    (name) => !(name in ErrorCode) && !FOREIGN.test(name),
  );
  const codes = new Set([...raised, ...ownNames]);
  const listed = listedIn(read('docs/errors.md')).filter((name) => name === name.toUpperCase());
  expect(codes).toContain('HANDLER_FAILED');
  expect([...codes].filter((code) => !listed.includes(code))).toEqual([]);
  expect(listed.filter((code) => !codes.has(code) && !(code in ErrorCode))).toEqual([]);
  expect(matches(read(CODES), /'(\w+)'/g).filter((code) => !codes.has(code))).toEqual([]);
});

test.each([
  ['Cluster', (options) => new Cluster(options)],
  ['Producer', (options) => new Producer(options)],
  ['Consumer', (options) => new Consumer(options)],
  ['ConsumerGroup', (options) => new ConsumerGroup(options)],
  ['ConsumerGroup', (options) => new ShareGroup(options)],
  ['ShareConsumer', (options) => new ShareConsumer(options)],
  ['Recovery', (options) => new RetryTopics(options)],
  ['Recovery', replayDeadLetters],
  ['Admin', (options) => new Admin(options)],
  ['ZooKeeper', (options) => new ZooKeeperGroup(options)],
  ['ZooKeeper', migrateOffsets],
  ['SchemaRegistry', (options) => new SchemaRegistry(options)],
  ...['avro', 'protobuf', 'json'].map((format) => [
    'SchemaRegistry',
    (options) => new SchemaRegistry({ url: 'http://localhost' })[format](undefined, options),
  ]),
  ['Table', Table.open],
  ['startBroker', startBroker],
  ['instrument', instrument],
])('configuration.md has every option under %s', async (heading, make) => {
  const { message } = await Promise.resolve({ unheardOf: true })
    .then(make)
    .catch((error) => error);
  const known = /Known: (.+)\.$/.exec(message)[1].split(', ');
  const section = read('docs/configuration.md')
    .split(/^## /m)
    .find((text) => text.split(/\s/)[0] === heading);
  expect(known.filter((name) => !listedIn(section).includes(name))).toEqual([]);
});

test('observability.md has every channel', () => {
  const channels = matches(source, /eventChannel\('(.+?)'\)/g);
  const listed = read('docs/observability.md')
    .split('\n\n')
    .flatMap((block) => {
      const [prefix, ...names] = listedIn(block);
      return prefix?.startsWith('xkafka:') ? names.map((name) => prefix + name) : [];
    });
  expect(listed.sort()).toEqual(channels.sort());
  expect(channels.sort()).toEqual(
    matches(read('packages/protocol/src/contracts/events.ts'), /'(xkafka:.+?)'/g).sort(),
  );
});
