// Runs one job with one Node client and prints what it measured; `Job` in ../src/job.ts is the contract.
// These files are JavaScript, because stripping types would add to every client's memory and start-up.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { paced } from './pace.js';

const OUTSTANDING = 10_000;

const [name, home, json] = process.argv.slice(2);
const job = JSON.parse(json);
const adapter = await import(`./${name}.js`);
const importStart = performance.now();
const client = await adapter.load(createRequire(join(home, 'package.json')), job);
const importMs = performance.now() - importStart;

function startMeter() {
  const cpu = process.cpuUsage();
  const start = performance.now();
  return () => {
    const { user, system } = process.cpuUsage(cpu);
    return { cpuUs: user + system, seconds: (performance.now() - start) / 1000 };
  };
}

/** Gives the samples in turn, for ever. */
function sampleSource() {
  const bytes = readFileSync(job.samples);
  const samples = [];
  for (let at = 0; at < bytes.length; at += job.keyBytes + job.valueBytes) {
    const value = at + job.keyBytes;
    const text = bytes.subarray(value, value + job.valueBytes);
    samples.push({ key: bytes.subarray(at, value), value: job.json ? JSON.parse(text) : text });
  }
  let index = 0;
  return () => samples[index++ % samples.length];
}

function sendEach(producer, count, next) {
  return new Promise((resolve, reject) => {
    let sent = 0;
    let acknowledged = 0;
    const send = () => {
      sent++;
      producer.send(next()).then(onAcknowledged, reject);
    };
    const onAcknowledged = () => {
      if (++acknowledged === count) resolve();
      else if (sent < count) send();
    };
    while (sent < Math.min(count, OUTSTANDING)) send();
  });
}

async function produce() {
  const next = sampleSource();
  const producer = await client.producer();
  const send = (count) =>
    job.api === 'send' ? sendEach(producer, count, next) : producer.sendAll(count, next);
  const step = job.fullWarmUp ? job.count : Math.min(job.count, OUTSTANDING);
  await send(1);
  let warm = 0;
  const start = performance.now();
  for (; warm < job.count && performance.now() - start < job.warmUpMs; warm += step) await send(step);
  // A slow producer is given fewer records.
  const affordable = Math.ceil((warm * 2 * job.warmUpMs) / (performance.now() - start));
  const records = Math.min(job.count, Math.max(affordable, 2 * step));

  const stop = startMeter();
  await send(records);
  const measured = stop();
  await producer.close();
  return { ...measured, records, written: 1 + warm + records };
}

/** Reads the topic from its start in a new group, to its end or for `limitMs` from the first record. */
async function readTopic(group, limitMs) {
  const { promise, resolve } = Promise.withResolvers();
  let records = 0;
  let sum = 0;
  let timer;
  const { json } = job;
  const stop = startMeter();
  const finish = () => resolve({ ...stop(), records, [json ? 'cents' : 'bytes']: sum });
  const close = await client.consume(group, (key, value) => {
    if (records === 0 && limitMs) timer = setTimeout(finish, limitMs);
    sum += json ? value.cents : key.length + value.length;
    if (++records === job.count) finish();
  });
  const measured = await promise;
  clearTimeout(timer);
  await close();
  return measured;
}

async function consume() {
  await readTopic(`${job.group}-warm`, job.fullWarmUp ? 0 : job.warmUpMs);
  const delay = process.getBuiltinModule('node:perf_hooks').monitorEventLoopDelay({ resolution: 5 });
  delay.enable();
  return { ...(await readTopic(job.group)), stallMs: delay.max / 1e6 };
}

async function serial() {
  const next = sampleSource();
  const producer = await client.producer();
  for (let index = 0; index < job.count; index++) await producer.send(next());
  const latenciesMs = [];
  const stop = startMeter();
  for (let index = 0; index < job.count; index++) {
    const start = performance.now();
    await producer.send(next());
    latenciesMs.push(performance.now() - start);
  }
  const measured = stop();
  await producer.close();
  return { ...measured, records: job.count, written: 2 * job.count, latenciesMs };
}

/** A record every millisecond, whose key is its number. Those of the warm-up are sent one after another. */
async function endToEnd() {
  const next = sampleSource();
  const total = job.warmUpCount + job.count;
  const sentAt = [];
  const latenciesMs = [];
  let received = 0;
  const producer = await client.producer();
  const close = await client.consume(job.group, (key) => {
    const index = Number(key.toString());
    if (index > job.warmUpCount) latenciesMs.push(performance.now() - sentAt[index]);
    received++;
  });
  const send = () => {
    const index = sentAt.push(performance.now()) - 1;
    return producer.send({ key: Buffer.from(String(index)), value: next().value });
  };
  await send();
  while (received === 0) await sleep(1);
  while (sentAt.length <= job.warmUpCount) await send();
  await paced(job.count, send);
  while (received <= total) await sleep(1);
  await Promise.all([producer.close(), close()]);
  return { records: latenciesMs.length, written: total + 1, latenciesMs };
}

/** The pacing timer's CPU is a part of the figure, as that of a service's own events would be. */
async function trickleProduce() {
  const next = sampleSource();
  const producer = await client.producer();
  const send = () => producer.send(next());
  await send();
  let warm = 1;
  // The time limit is for clients that linger.
  const end = performance.now() + 2 * job.warmUpMs;
  for (; warm < job.warmUpCount && performance.now() < end; warm++) await send();
  const leadIn = Math.ceil(job.count / 10);
  await paced(leadIn, send);
  const stop = startMeter();
  await paced(job.count, send);
  const measured = stop();
  await producer.close();
  return { ...measured, records: job.count, written: warm + leadIn + job.count };
}

/** The runner feeds the topic once this has printed a line. */
function trickleConsume() {
  return new Promise((resolve) => {
    let records = -job.warmUpCount;
    let bytes = 0;
    let stop;
    client.consume(job.group, (key, value) => {
      if (bytes === 0) console.log('first');
      bytes += key.length + value.length;
      if (++records === 0) stop = startMeter();
      else if (records === job.count) resolve({ ...stop(), records, bytes });
    });
  });
}

async function firstSend() {
  const producer = await client.producer();
  await producer.send({ key: Buffer.alloc(job.keyBytes), value: Buffer.alloc(job.valueBytes) });
  console.log('first');
  return { records: 1, written: 1 };
}

async function firstRecord() {
  const bytes = await new Promise((resolve) =>
    client.consume(job.group, (key, value) => resolve(key.length + value.length)),
  );
  console.log('first');
  return { records: 1, bytes };
}

/** Each member is a client of its own, with its own connections. */
async function members() {
  const { createInterface } = await import('node:readline');
  const closers = new Map();
  for await (const line of createInterface(process.stdin)) {
    const [command, member] = line.split(' ');
    if (command === 'end') break;
    if (command === 'start') {
      closers.set(
        member,
        client.consume(job.group, (key) => console.log(`${member} ${key}`)),
      );
    } else {
      await (await closers.get(member))();
      console.log('stopped');
    }
  }
  return {};
}

// The runner reads this process's peak memory, and then ends it; so does the runner's own end.
process.stdin.on('end', () => process.exit());
if (job.work !== 'members') process.stdin.resume();
const works = {
  produce,
  consume,
  serial,
  'end-to-end': endToEnd,
  'trickle-produce': trickleProduce,
  'trickle-consume': trickleConsume,
  'first-send': firstSend,
  'first-record': firstRecord,
  members,
  import: () => ({ importMs }),
};
console.log(JSON.stringify(await works[job.work]()));
