import { expect, test } from 'vitest';
import { check, VIOLATIONS } from '../src/checks/index.ts';

const stored = (topic, offset, id, key = 'k') => ({ topic, partition: 0, offset, id, key });
const acknowledged = (by, record) => ({ type: 'acknowledged', by, ...record });
const done = (record, more = {}) => ({
  type: 'done',
  by: 'reader1.1',
  order: 'partition',
  tenure: 1,
  ...record,
  ...more,
});
const commit = (from, to) => ({ type: 'commit', by: 'reader1.1', topic: 'events', partition: 0, from, to });

/** Two records are written and a third refused. One transaction copies them and aborts, and the next commits. */
function soundRun() {
  const events = [stored('events', 0, 'a'), stored('events', 1, 'b')];
  const aborted = [stored('copies', 0, 'a@t0'), stored('copies', 1, 'b@t0')];
  const copies = [stored('copies', 3, 'a@t1'), stored('copies', 4, 'b@t1')];
  const transaction = (name, records, outcome) => [
    { type: 'sending', by: 'copier1.1', transaction: name, ids: records.map(({ id }) => id) },
    ...records.map((record) => acknowledged('copier1.1', record)),
    { type: 'ended', by: 'copier1.1', transaction: name, outcome },
  ];
  const history = [
    { type: 'sending', by: 'writer1.1', ids: ['a', 'b', 'c'] },
    ...events.map((record) => acknowledged('writer1.1', record)),
    { type: 'failed', by: 'writer1.1', id: 'c', outcome: 'not-written', code: 'DELIVERY_TIMED_OUT' },
    ...transaction('t0', aborted, 'aborted'),
    ...transaction('t1', copies, 'committed'),
    done(events[0]),
    commit(0, 1),
    done(events[1]),
    commit(0, 2),
    ...copies.map((record) => done(record)),
  ];
  const find = (type, id) =>
    history.find((entry) => entry.type === type && (entry.id ?? entry.transaction) === id);
  const remove = (entry) => history.splice(history.indexOf(entry), 1)[0];
  const insertBefore = (entry, added) => history.splice(history.indexOf(entry), 0, added);
  return { history, log: { events, copies, aborted, drafts: [], deleted: [] }, find, remove, insertBefore };
}

function kindsAfter(change) {
  const run = soundRun();
  change(run);
  return [...new Set(check(run.history, run.log).map(([kind]) => kind))];
}

/** The second record is written by `sendMany`. */
function bySendMany({ remove, find, history }, lastOffset = 1) {
  remove(find('acknowledged', 'b'));
  history.push({
    type: 'written',
    by: 'writer1.1',
    ids: ['b'],
    spans: [{ partition: 0, baseOffset: 0, lastOffset }],
  });
}

/** The second record is not handled, and the program notes a skip in its place. */
function skipping({ history, find }, skip) {
  const at = history.indexOf(find('done', 'b'));
  history[at] = { type: 'skip', by: 'reader1.1', topic: 'events', partition: 0, ...skip };
}

/** `drafts` is made twice, and has a record each time. The first is handled before `between`, and the second after. */
function remade({ history, log }, ...between) {
  const [first, second] = [1, 2].map((number) => stored(`drafts#${number}`, 0, `drafts#${number}:0`));
  const created = ({ topic }) => ({ type: 'created', topic, topicId: `id of ${topic}` });
  log.deleted.push(first);
  log.drafts.push(second);
  history.push({ type: 'sending', by: 'chaos', ids: [first.id, second.id] });
  history.push(created(first), done(first), created(second), ...between, done(second));
}

/** A second member takes the partition over and handles a record, and then the first finishes one. */
function overlap({ history, log }, { meanwhile = [], afterwards = [], at = 2000 } = {}) {
  const [first, second] = ['reader3.1', 'reader4.1'];
  const heartbeat = (by, time) => ({ type: 'heartbeat', by, at: time, sessionMs: 6000 });
  const assigned = (by) => ({ type: 'assigned', by, partitions: ['events/0'] });
  history.push(heartbeat(first, 0), assigned(first), ...meanwhile, heartbeat(second, at), assigned(second));
  history.push(
    done(log.events[0], { by: second, at }),
    done(log.events[1], { by: first, at }),
    ...afterwards,
  );
}

/** A broker is silent while the records of `events` are sent, acknowledged and read. */
function silence({ history }, more = {}) {
  history.unshift({ type: 'silent', node: 2, healthy: [[0]], writers: ['writer1'], ...more });
  history.push({ type: 'audible' });
}

const FAULTS = [
  ['lost', 'a record of sendMany is missing', (run) => [bySendMany(run), run.log.events.pop()]],
  ['misplaced', 'sendMany reports other offsets', (run) => bySendMany(run, 0)],
  ['reordered', 'a send overtakes sendMany', (run) => [bySendMany(run), run.history[0].ids.reverse()]],
  ['early-commit', 'a commit passes more than was skipped', (run) => skipping(run, { from: 0, to: 1 })],
  [
    'early-commit',
    'only another process chose to skip to the latest offset',
    (run) => skipping(run, { by: 'reader2.1', from: 0, to: 'latest' }),
  ],
  [
    'early-commit',
    'an old position lands on a new topic',
    (run) => remade(run, { ...commit(0, 1), topic: 'drafts' }),
  ],
  [
    'early-commit',
    "an old position goes out under the new topic's id",
    (run) => remade(run, { ...commit(0, 1), topic: 'id of drafts#2' }),
  ],
  ['skipped', 'a record of a new topic is never handled', (run) => [remade(run), run.history.pop()]],
  ['two-owners', 'a live member finishes a record after the next owner', overlap],
  [
    'two-owners',
    'the member is frozen only afterwards',
    (run) => overlap(run, { afterwards: [{ type: 'frozen', by: 'reader3.1', at: 2001 }] }),
  ],
  [
    'held-up',
    'a writer stops beside a silent broker',
    (run) => silence(run, { writers: ['writer1', 'writer2'] }),
  ],
  ['held-up', 'a healthy partition is not read', (run) => silence(run, { healthy: [[0, 1]] })],
  [
    'held-up',
    'records are read only after the silence',
    (run) => [silence(run), run.insertBefore(run.find('done', 'a'), { type: 'audible' })],
  ],

  ['lost', 'an acknowledged record is missing', ({ log }) => log.events.pop()],
  ['duplicated', 'a record is there twice', ({ log }) => log.events.push(stored('events', 2, 'b'))],
  ['reordered', 'records are not in the order of their sends', ({ history }) => history[0].ids.reverse()],
  [
    'reordered',
    "copies are not in their key's order",
    ({ log }) => Object.assign(log.copies[0], { offset: 5 }),
  ],
  [
    'misplaced',
    'the reported offset is wrong',
    ({ find }) => Object.assign(find('acknowledged', 'b'), { offset: 7 }),
  ],
  [
    'not-written-but-there',
    'a refused record is there',
    ({ log }) => log.events.push(stored('events', 2, 'c')),
  ],
  ['never-sent', 'the log has a stranger', ({ log }) => log.events.push(stored('events', 2, 'z'))],
  ['skipped', 'a record is never handled', ({ remove, find }) => remove(find('done', 'b@t1'))],
  [
    'handled-out-of-order',
    'a record overtakes one of its partition',
    ({ history, remove, find }) => history.push(remove(find('done', 'a@t1'))),
  ],
  [
    'handled-out-of-order',
    'a record overtakes one of its key',
    ({ insertBefore, find, log }) =>
      insertBefore(find('done', 'a'), done(log.events[1], { order: 'key', tenure: 0 })),
  ],
  ['handled-twice', 'an owner gets a record again', ({ history, log }) => history.push(done(log.events[0]))],
  ['misread', 'a record has the wrong offset', ({ find }) => Object.assign(find('done', 'a'), { offset: 1 })],
  [
    'early-commit',
    'a commit comes before its record is done',
    ({ insertBefore, find }) => insertBefore(find('done', 'b'), commit(0, 2)),
  ],
  [
    'early-commit',
    'an accept comes before its record is done',
    ({ insertBefore, find }) => insertBefore(find('done', 'b'), commit(1, 2)),
  ],
  [
    'torn-transaction',
    'a committed transaction does not show',
    ({ log }) => log.aborted.push(...log.copies.splice(0)),
  ],
  [
    'torn-transaction',
    'half of a transaction with no outcome shows',
    ({ log, remove, find }) => remove(find('ended', 't1')) && log.aborted.push(log.copies.pop()),
  ],
  [
    'aborted-but-visible',
    'an aborted transaction shows',
    ({ log }) => log.copies.unshift(...log.aborted.splice(0)),
  ],
  [
    'aborted-read',
    'a reader gets an aborted record',
    ({ history, log }) => history.push(done(log.aborted[0])),
  ],
  ['not-copied-once', 'a record has no copy', ({ log }) => log.copies.pop()],
  ['not-copied-once', 'a record has two copies', ({ log }) => log.copies.push(stored('copies', 6, 'b@t2'))],
  [
    'wrong-dead-letter',
    'a dead letter names the place of another record',
    ({ log }) => Object.assign(log, { deadLetters: [stored('events', 1, 'a')] }),
  ],
  [
    'wrong-dead-letter',
    'a healthy record is given up',
    ({ log }) => Object.assign(log, { deadLetters: [log.events[0]] }),
  ],
  [
    'skipped',
    'a record is forwarded and never seen again',
    ({ find }) => Object.assign(find('done', 'b'), { type: 'forwarded' }),
  ],
  ['stalled', 'the run does not drain', ({ history }) => history.push({ type: 'stalled', text: '' })],
  ['crashed', 'a client fails', ({ history }) => history.push({ type: 'crashed', text: '' })],
];

test.for(FAULTS)('reports %s when %s', ([kind, , change]) => {
  expect(kindsAfter(change)).toContain(kind);
});

test('every kind of violation is shown to be found', () => {
  expect(new Set(FAULTS.map(([kind]) => kind))).toEqual(new Set(VIOLATIONS));
});

test.for([
  ['nothing is changed', () => {}],
  ['sendMany wrote a record', bySendMany],
  ['a program chose to skip a record', (run) => skipping(run, { from: 1, to: 2 })],
  ['a program chose to skip to the latest offset', (run) => skipping(run, { from: 0, to: 'latest' })],
  [
    'a program that seeks gets a record again',
    ({ history, log }) => history.push(done(log.events[0], { mayRepeat: true })),
  ],
  ["a commit has the deleted topic's id", (run) => remade(run, { ...commit(0, 1), topic: 'id of drafts#1' })],
  [
    'the earlier owner was frozen',
    (run) => overlap(run, { meanwhile: [{ type: 'frozen', by: 'reader3.1', at: 1 }] }),
  ],
  ["the earlier owner's session had run out", (run) => overlap(run, { at: 7000 })],
  [
    'the earlier owner was fenced',
    (run) => overlap(run, { afterwards: [{ type: 'lost', by: 'reader3.1', partitions: ['events/0'] }] }),
  ],
  ['the healthy partitions move beside a silent broker', silence],
  [
    'a send of unknown outcome is not in the log',
    ({ find }) => Object.assign(find('failed', 'c'), { outcome: 'unknown' }),
  ],
  ['a writer died before it heard of its record', ({ remove, find }) => remove(find('acknowledged', 'b'))],
  [
    'transactions of unknown outcome went either way',
    ({ remove, find }) => ['t0', 't1'].map((name) => remove(find('ended', name))),
  ],
  [
    'a record comes again after a rebalance',
    ({ history, log }) => history.push(done(log.events[0], { tenure: 2 })),
  ],
  [
    'a share group accepts a later record first',
    ({ insertBefore, find, log }) => {
      insertBefore(find('done', 'a'), done(log.events[1], { order: 'none', tenure: undefined }));
      insertBefore(find('done', 'a'), commit(1, 2));
    },
  ],
])('reports nothing when %s', ([, change]) => {
  expect(kindsAfter(change)).toEqual([]);
});
