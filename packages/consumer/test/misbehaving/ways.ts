// Each way reads for a while, as a careless program would, and may end by throwing. It tells the referee, through
// `program`, what it has finished or chosen to skip, and nothing else.
import { Readable, Writable } from 'node:stream';
import { pipeline } from 'node:stream/promises';

const poll = (program) => program.consumer.poll({ maxRecords: program.pick([1, 4, 20]), timeoutMs: 20 });

const pacing = (program) => ({
  retry: program.pick([undefined, { attempts: 2, minDelayMs: 5, maxDelayMs: 60 }]),
  rateLimit: program.pick([undefined, undefined, { perSecond: 300 }]),
});

async function runBatches(program) {
  const { consumer } = program;
  const stop = new AbortController();
  program.sleep(150).then(() => stop.abort());
  const handler = async ({ records }, _signal, context) => {
    const work = program.batch();
    for (const record of records.splice(0)) {
      if (program.chance(0.02)) return consumer.seek(record);
      if (program.chance(0.01)) return consumer.rewind();
      if (program.chance(0.1)) context.stopping.throwIfAborted();
      await work(record);
      if (program.chance(0.1)) consumer.done(record);
      if (program.chance(0.03)) await consumer.commit();
    }
  };
  const sizes = { maxRecords: program.pick([1, 4, 20]), maxWaitMs: program.pick([0, 30]) };
  const options = { ...sizes, ...pacing(program), concurrency: program.pick([1, 3]), signal: stop.signal };
  await consumer.runBatches(handler, options);
}

async function run(program) {
  const { consumer } = program;
  const stop = new AbortController();
  program.sleep(150).then(() => stop.abort());
  const handler = async (record) => {
    if (program.chance(0.04)) return consumer.seek(record);
    if (program.chance(0.02)) return program.rewind(record);
    await program.work(record);
    if (program.chance(0.05)) await consumer.commit();
    if (program.chance(0.02)) program.seekAbout(record);
  };
  const orderBy = program.pick(['partition', 'key', 'key', 'none']);
  const { tenure } = program;
  await consumer
    .run(handler, { concurrency: program.pick([1, 5]), orderBy, signal: stop.signal, ...pacing(program) })
    .catch((error) => {
      if (error.cause?.record && program.tenure === tenure && program.chance(0.5))
        program.skip(error.cause.record);
    });
}

async function forAwait(program) {
  const { consumer } = program;
  for await (const record of program.untilQuiet(consumer[Symbol.asyncIterator]())) {
    if (program.chance(0.05)) break;
    if (program.chance(0.03)) {
      consumer.seek(record);
      continue;
    }
    await program.work(record);
    if (program.chance(0.1)) await consumer.commit();
    else if (program.chance(0.2)) consumer.done?.(record);
    if (program.chance(0.02)) program.seekAbout(record);
    if (program.chance(0.05)) break;
  }
}

async function pollInTurn(program) {
  const { consumer } = program;
  const commitsEach = program.chance(0.2);
  while (!consumer.ended && program.chance(0.8)) {
    const records = await poll(program);
    const work = program.batch();
    let inHand = null;
    try {
      for (const record of program.chance(0.2)
        ? records.toSorted((a, b) => b.partition - a.partition)
        : records) {
        inHand = record;
        await work(record);
        inHand = null;
        if (commitsEach) await consumer.commit();
        if (program.chance(0.05)) break;
      }
    } catch {
      // To swallow the error and poll again is to give that one record up.
      if (inHand && program.chance(0.5)) program.referee.finish(inHand);
      else if (inHand) program.rewind(inHand);
    }
  }
}

async function pollFirstOnly(program) {
  while (!program.consumer.ended && program.chance(0.8)) {
    const [first] = await poll(program);
    if (first) await program.work(first).catch(() => program.rewind(first));
  }
}

async function pollAtOnce(program) {
  while (!program.consumer.ended && program.chance(0.8)) {
    const records = await poll(program);
    const results = await Promise.allSettled(records.map(program.batch()));
    const failed = results.flatMap(({ reason }) => reason?.record ?? []);
    for (const record of failed.toReversed()) program.rewind(record);
  }
}

/** Several records are at work at once, and finish in any order. One that fails is left as it is. */
async function streamOutOfOrder(program) {
  const { consumer } = program;
  const stream = consumer.stream();
  const working = new Set();
  const stop = program.sleep(150);
  const records = stream[Symbol.asyncIterator]();
  try {
    for (;;) {
      const { value: record } = (await Promise.race([records.next(), stop])) ?? {};
      if (!record) break;
      const work = program.work(record).then(
        () => consumer.done({ ...record }),
        () => {},
      );
      working.add(work);
      work.then(() => working.delete(work));
      if (working.size > 3) await Promise.race(working);
    }
  } finally {
    await Promise.all(working);
    stream.destroy();
  }
}

/** Only a stream is safe here, so the other sources must be refused or followed to the end. */
async function pipe(program) {
  const { consumer } = program;
  const kind = program.pick(consumer.stream ? ['stream', 'stream', 'from', 'bare'] : ['from', 'bare']);
  const loop = () => program.untilQuiet(consumer[Symbol.asyncIterator]());
  const source = { stream: () => consumer.stream(), from: () => Readable.from(loop()), bare: loop }[kind]();
  const workOn = new WeakMap();
  source.on?.('data', (record) => workOn.set(record, program.batch()));
  let writing = Promise.resolve();
  const sink = new Writable({
    objectMode: true,
    write(record, _, callback) {
      const write = async () => {
        await (workOn.get(record) ?? program.batch())(record);
        if (kind === 'stream') consumer.done(record);
        if (kind === 'stream' && program.chance(0.1)) await consumer.commit();
      };
      writing = write().then(() => callback(), callback);
    },
  });
  program.sleep(150).then(async () => {
    while (sink.writableLength > 0 && !sink.destroyed) await program.sleep(3);
    sink.destroy();
  });
  await pipeline(source, sink).finally(() => writing);
}

export const WAYS = {
  run,
  runBatches,
  forAwait,
  pollInTurn,
  pollFirstOnly,
  pollAtOnce,
  streamOutOfOrder,
  pipe,
};
