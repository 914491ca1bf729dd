// Programs as people write them: calls are left unawaited, skipped, repeated or reordered, and numbers come as strings.
// A seed picks the habits. Each program works on KafkaJS, and must do the same on the adapter.
import { seededRandom } from '@x/testkit';
import { range, until, waitTogether } from '@x/testkit/fixtures';
import { differential, listen, shapeOf } from '@x/testkit/fixtures/differential';

waitTogether();

const SEEDS = 40;
const COUNT = 6;

/** The same seed gives both libraries the same program. */
function habitsOf(seed: number) {
  const random = seededRandom(seed);
  const pick = (...choices) => choices[Math.floor(random() * choices.length)];
  const whole = (number) => pick(number, String(number));
  const loose = (number) => pick(number, String(number), number + 0.5);
  return {
    consumer: {
      sessionTimeout: loose(30_000),
      rebalanceTimeout: loose(60_000),
      heartbeatInterval: pick(200, 200.5, Number.NaN),
      maxWaitTimeInMs: loose(50),
      minBytes: whole(1),
      maxBytes: loose(1_000_000),
      maxBytesPerPartition: loose(100_000),
      metadataMaxAge: pick(undefined, Number.NaN, loose(300_000)),
      retry: { retries: whole(8), initialRetryTime: pick(50, 50.5) },
    },
    send: { acks: pick(undefined, whole(1), whole(-1)), timeout: loose(30_000) },
    timestamp: pick(undefined, Number, String),
    sends: pick('awaited', 'together'),
    sendsFirst: pick(true, false),
    connect: pick('awaited', 'unawaited', 'twice', 'skipped', 'late'),
    subscribe: pick('awaited', 'unawaited', 'twice'),
    run: pick('awaited', 'unawaited', 'twice'),
    runOptions: {
      partitionsConsumedConcurrently: pick(undefined, whole(2)),
      autoCommitInterval: pick(null, Number.NaN, loose(100)),
      autoCommitThreshold: pick(null, whole(2)),
    },
    handler: pick('async', 'plain', 'batch', 'resolving'),
    offset: pick(Number, String),
    start: pick(0, 0, 2),
    pauses: pick(false, true),
    commitsEarly: pick(false, false, true),
    end: pick('disconnect', 'stop first', 'unawaited stop', 'twice'),
  };
}

async function program(habits, { newConsumer, producer: connect, topic, other, committed }) {
  const topics = [topic, await other()];
  const failures = [];
  const loose = [];
  const leave = (promise) => void loose.push(promise.catch((error) => failures.push(shapeOf(error))));
  const call = async (habit, make) => {
    if (habit === 'unawaited' || habit === 'together') leave(make());
    else await Promise.all(habit === 'twice' ? [make(), make()] : [make()]);
  };

  const producer = await connect();
  const sendAll = async () => {
    for (const topic of topics) {
      for (const n of range(COUNT)) {
        const message = { value: `m${n}`, partition: 0, timestamp: habits.timestamp?.(Date.now()) };
        await call(habits.sends, () => producer.send({ ...habits.send, topic, messages: [message] }));
      }
    }
    await Promise.all(loose);
  };
  // A seek past the end of the log would start it over.
  const sendsFirst = habits.sendsFirst || habits.start > 0;
  if (sendsFirst) await sendAll();

  const consumer = newConsumer(habits.consumer);
  const crashes = listen(consumer, 'CRASH');
  const seen = topics.map(() => []);
  const note = (topic, { offset }) => seen[topics.indexOf(topic)].push(Number(offset));
  const handlers = {
    async: {
      async eachMessage({ topic, message, heartbeat }) {
        note(topic, message);
        leave(heartbeat());
      },
    },
    plain: { eachMessage: ({ topic, message }) => note(topic, message) },
    batch: { eachBatch: ({ batch }) => batch.messages.map((message) => note(batch.topic, message)) },
    resolving: {
      eachBatchAutoResolve: false,
      async eachBatch({ batch, resolveOffset, commitOffsetsIfNecessary }) {
        for (const message of batch.messages.slice(0, 4)) {
          note(batch.topic, message);
          resolveOffset(habits.offset(message.offset));
        }
        leave(commitOffsetsIfNecessary());
      },
    },
  };
  if (habits.connect !== 'skipped' && habits.connect !== 'late') await call(habits.connect, consumer.connect);
  for (const topic of topics)
    await call(habits.subscribe, () => consumer.subscribe({ topic, fromBeginning: true }));
  if (habits.connect === 'late') await consumer.connect();
  const running = call(habits.run, () => consumer.run({ ...habits.runOptions, ...handlers[habits.handler] }));
  const place = { topic, partition: 0, offset: habits.offset(habits.start) };
  if (habits.start > 0) consumer.seek(place);
  if (habits.commitsEarly) leave(consumer.commitOffsets([{ ...place, offset: '1' }]));
  if (habits.pauses) consumer.pause([{ topic }]);
  await running;
  if (!sendsFirst) await sendAll();
  if (habits.pauses) {
    await until(() => seen[1].length === COUNT);
    seen.push([...seen[0]]);
    consumer.resume([{ topic }]);
  }
  await until(async () => seen[1].length >= COUNT && (await committed())[0] === String(COUNT));
  await Promise.all(loose);

  if (habits.end === 'stop first') await consumer.stop();
  if (habits.end === 'unawaited stop') leave(consumer.stop());
  await call(habits.end, consumer.disconnect);
  await Promise.all(loose);
  return { seen, failures, crashes: crashes.length, committed: await committed() };
}

for (const seed of range(SEEDS)) {
  const habits = habitsOf(seed);
  const seen = [range(COUNT).slice(habits.start), range(COUNT), ...(habits.pauses ? [[]] : [])];
  const expected = { seen, failures: [], crashes: 0, committed: [String(COUNT)] };
  differential(`sloppy program ${seed}`, { expected }, (stage) => program(habits, stage));
}
